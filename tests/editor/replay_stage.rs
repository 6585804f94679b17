//! The stage, the timeline and the transport of the Replay tab, and actors' portraits.

use counterweight::battle::check;
use counterweight::project::{Portrait, Project};
use counterweight::replay::{Happening, Replay};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;
use crate::painted;

/// Nothing is left to chance: the mage's third bolt fells the rat.
const DEN: &str = r#"(
    format: 1,
    statuses: { "wet": () },
    actors: {
        "mage": (stats: { "hp": 30, "mana": 9, "wit": 4 }, counters: ["casts"], brain: Use("bolt")),
        "rat": (stats: { "hp": 12 }, brain: Use("bite")),
        "pup": (like: "rat"),
    },
    moves: {
        "bolt": (damage: 4, cost: { "mana": 2 }, on_hit: [Give("wet", 3)], after: [Add("casts", 1)]),
        "bite": (damage: 3, cooldown: 2),
    },
    encounters: { "den": (party: (members: ["mage"], pools: { "berries": 4 }), enemies: ["pup"]) },
)"#;

fn record(text: &str) -> Replay {
    Replay::record(&Project::parse(text).unwrap(), "den", None, 0).unwrap()
}

fn watch(replay: &Replay) -> Designer {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("den.cwreplay");
    replay.save(&path).unwrap();
    Designer::with_file(&path)
}

fn frame(designer: &Designer) -> usize {
    designer.read("Frame").split(' ').nth(1).unwrap().replace(',', "").parse().unwrap()
}

#[test]
fn cards_plots_and_lanes_follow_the_cursor() {
    let replay = record(DEN).with_note(4, "Look here");
    let mut designer = watch(&replay);
    designer.press(Modifiers::NONE, Key::Home);
    assert_eq!(designer.read("Card of Mage"), "Mana 9");
    assert_eq!(designer.read("Party on stage"), "Berries 4 · 1 standing");
    assert_eq!(designer.read("Lane of Mage"), "3 actions, 0 falls, 0 phases");
    assert!(designer.read("Lane of Pup").contains("1 fall,"));

    designer.click("Next round");
    assert_eq!(frame(&designer), replay.frames().iter().position(|it| it.round == 2).unwrap());
    assert_eq!(designer.read("Card of Mage"), "Mana 7, Casts 1");
    assert_eq!(designer.read("Card of Pup"), "Wet 2, Bite in 2");
    assert_eq!(designer.read("Party HP at the cursor"), "27");
    assert_eq!(designer.read("Enemy HP at the cursor"), "8");
    assert_eq!(designer.read("Chance to win at the cursor"), "100%");

    designer.click("Note: Look here");
    assert_eq!(frame(&designer), 4);
    designer.click("Previous round");
    assert_eq!(frame(&designer), 0);
    designer.click("Hide the lanes");
    assert!(!designer.sees("Lane of"));
}

#[test]
fn the_turning_point_is_the_roll_that_decides() {
    let text =
        DEN.replace("damage: 3, cooldown: 2", r#"damage: "if(round == 2 and chance(50%), 99, 0)""#);
    let replay = record(&text);
    let is_bite = |it: &counterweight::replay::Frame| {
        it.round == 2 && matches!(it.happening, Happening::Used { actor: 1, .. })
    };
    let mut designer = watch(&replay);
    designer.click("Turning point");
    assert_eq!(Some(frame(&designer)), replay.frames().iter().position(is_bite));
    designer.press(Modifiers::NONE, Key::Home);
    let chance: f64 =
        designer.read("Chance to win at the cursor").replace('%', "").parse().unwrap();
    assert!((42.0..58.0).contains(&chance), "{chance}");
}

#[test]
fn a_pin_at_the_start_of_a_round_leaves_its_number_clear() {
    let replay = record(DEN);
    let start = replay.frames().iter().position(|it| it.round == 2).unwrap();
    let designer = watch(&replay.with_note(start, "Here"));
    let pins = designer.window.get_all_by_label("Note: Here").map(|node| node.rect());
    let pin = pins.min_by(|a, b| a.width().total_cmp(&b.width())).unwrap();
    let numbers = painted::texts(&designer, "Round 2");
    let number = numbers.iter().find(|it| it.expand(20.0).contains(pin.center())).unwrap();
    assert!(number.bottom() <= pin.top() + 0.5, "{number:?} is under {pin:?}");
}

#[test]
fn a_crowd_is_all_on_stage_and_summons_share_a_lane() {
    let text = include_str!("../suite/replay/crowd.ron")
        .replace(r#""owl"]"#, r#"(actor: "owl", count: 5)]"#);
    let mut designer = watch(&record(&text.replace("count: 10", "count: 7")));
    designer.window.set_size(egui::vec2(1280.0, 720.0));
    designer.wait();
    // A card that is scrolled out of view isn't drawn.
    assert_eq!(designer.read("Rat 34 on stage"), "12 / 12 HP");
    assert_eq!(designer.read("Card of Fox 7"), "");
    designer.window.set_size(egui::vec2(1440.0, 1400.0));
    designer.wait();
    assert!(designer.sees("Lane of Chick ×5"));
}

fn picture(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = [200, 40, 10].repeat((width * height) as usize);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn a_chosen_portrait_is_scaled_down_inherited_and_carried_by_replays() {
    let mut designer = Designer::with_text(DEN);
    let path = designer.data.path().join("rat.png");
    let choose = |designer: &mut Designer, bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        designer.will_choose(&path);
        designer.activate("Choose a portrait…");
    };
    let carried = |designer: &Designer| {
        let replay = Replay::record(designer.window.state().project().unwrap(), "den", None, 0);
        let replay = Replay::from_bytes(&replay.unwrap().to_bytes()).unwrap();
        replay.portrait("pup").map(|text| Portrait::parse(text).unwrap())
    };
    designer.click("Rat");
    choose(&mut designer, &picture(300, 150)[..60]);
    assert!(designer.sees("rat.png: this picture is a damaged PNG"));
    choose(&mut designer, &picture(300, 150));
    let portrait = carried(&designer).unwrap();
    assert_eq!((portrait.size, portrait.pixels[70]), ([64, 32], [200, 40, 10, 255]));
    designer.activate("Remove the portrait");
    assert_eq!(carried(&designer), None);
}

#[test]
fn a_bad_portrait_is_an_error_at_its_place() {
    let long = "A".repeat(50_000);
    for (text, cause) in [("rat.png", "isn't base64"), ("AAAA", "isn't a PNG"), (&long, "32 KB")] {
        let text = DEN.replace(r#"like: "rat""#, &format!(r#"like: "rat", portrait: "{text}""#));
        let problem = &check(&Project::parse(&text).unwrap())[0];
        assert_eq!(problem.place.to_string(), "actors.pup.portrait");
        assert!(problem.message.contains(cause), "{}", problem.message);
    }
}

#[test]
fn keys_leave_the_cursor_alone_while_a_field_is_typed_in() {
    let mut designer = watch(&record(DEN));
    designer.press(Modifiers::NONE, Key::ArrowRight);
    if !designer.sees("Search the log") {
        designer.open_tab("Log");
    }
    designer.start_typing("Search the log", "bolt");
    for key in [Key::ArrowRight, Key::End, Key::Space] {
        designer.press(Modifiers::NONE, key);
    }
    assert_eq!(frame(&designer), 1);
}

#[test]
fn the_plot_says_why_a_battle_cannot_be_played_on() {
    let designer = watch(&record(&DEN.replace("damage: 4", r#"damage: "4 / (mana - 5)""#)));
    let words = designer.read("Chance to win at the cursor");
    assert!(words.starts_with("Not known: ") && words.contains("moves.bolt.damage"), "{words}");
}
