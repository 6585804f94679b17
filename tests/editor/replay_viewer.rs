//! Following a long or crowded battle: seats, lanes, gauges, zoom and loops, and saving it for others.

use counterweight::project::Project;
use counterweight::replay::Replay;
use counterweight::samples;
use egui::{Key, Modifiers, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

fn watching(text: &str, encounter: &str) -> Designer {
    let data = std::sync::Arc::new(tempfile::tempdir().unwrap());
    let path = data.path().join("battle.cwreplay");
    Replay::record(&Project::parse(text).unwrap(), encounter, None, 0)
        .unwrap()
        .save(&path)
        .unwrap();
    Designer::with_data(data, Some(path))
}

fn step_until(designer: &mut Designer, words: &str) {
    while !designer.read("What happens").contains(words) {
        let frame = designer.read("Frame");
        designer.press(Modifiers::NONE, Key::ArrowRight);
        assert_ne!(designer.read("Frame"), frame, "`{words}` never happens");
    }
}

/// The first rat fells the squire. The mage fells a foe in each round, and summons in the second.
const WAVES: &str = r#"(
    format: 1,
    actors: {
        "squire": (stats: { "hp": 1 }, brain: Wait),
        "mage": (stats: { "hp": 99 }, brain: First([If("round == 2", Use("call")), Use("zap")])),
        "turret": (stats: { "hp": 9 }, brain: Wait),
        "rat": (stats: { "hp": 1 }, brain: Use("zap")),
        "king": (stats: { "hp": 2 }, brain: Wait),
    },
    moves: { "zap": (target: First(Foes), damage: 1), "call": (target: User, then: [Summon("turret")]) },
    encounters: { "den": (party: ["squire", "mage"], enemies: (members: [(actor: "rat", count: 3)], waves: [["king"]])) },
)"#;

#[test]
fn heroes_keep_their_seats_and_the_dead_of_past_waves_go() {
    let mut designer = watching(WAVES, "den");
    step_until(&mut designer, "Rat 3 falls");
    assert!(
        ["Squire", "Turret", "Rat 2"].iter().all(|it| designer.sees(&format!("{it} on stage")))
    );
    designer.press(Modifiers::NONE, Key::End);
    assert!(designer.sees("Squire on stage") && designer.sees("King on stage"));
    assert!(
        !designer.sees("Rat on stage")
            && !designer.sees("Rat 2 on stage")
            && !designer.sees("Rat 3 on stage")
    );
    let top = |lane: &str| designer.window.get_by_label(&format!("Lane of {lane}")).rect().top();
    assert!(top("King") < top("Rat ×3") && top("Rat ×3") < top("Squire"));
}

#[test]
fn a_gauge_fills_at_its_rate() {
    let text = r#"(
        format: 2,
        turns: (order: Clock(interval: 4, rate: "pace"), limit: 9),
        statuses: { "slow": (multiply: { "pace": 0.5 }) },
        actors: {
            "hare": (stats: { "hp": 9, "pace": 8 }, brain: Sequence([Use("snare"), Use("nip")])),
            "toad": (stats: { "hp": 9, "pace": 2 }, brain: Wait),
        },
        moves: { "snare": (then: [Give("slow")]), "nip": (damage: 1) },
        encounters: { "den": (party: ["hare"], enemies: ["toad"]) },
    )"#;
    let mut designer = watching(text, "den");
    // Half a second at 2 of 4, and then half a second at 1.
    step_until(&mut designer, "Snare");
    assert_eq!(designer.read("Gauge of Toad"), "25%");
    step_until(&mut designer, "Nip");
    assert_eq!(designer.read("Gauge of Toad"), "38%");
}

#[test]
fn the_timeline_zooms_pans_and_loops() {
    let mut designer = watching(&WAVES.replace(r#""hp": 2 }"#, r#""hp": 30 }"#), "den");
    let last: usize = designer.read("Frame").rsplit(' ').next().unwrap().parse().unwrap();
    let half = last.div_ceil(2);
    designer.click("Zoom in");
    let bar = format!("Frames 0 to {half}");
    designer.drag(Role::ScrollBar, &bar, vec2(2000.0, 0.0));
    assert!(designer.sees(&format!(" to {last}")) && !designer.sees(&bar));
    // The view follows the cursor once that moves.
    designer.press(Modifiers::NONE, Key::ArrowRight);
    assert!(designer.sees(&bar));

    designer.click("Loop what is in view");
    designer.pick("Speed", "16×");
    designer.window.key_press(Key::Space);
    let frames = Vec::from_iter((0..4 * half).map(|_| {
        designer.window.step();
        designer.read("Frame").split(' ').nth(1).unwrap().parse::<usize>().unwrap()
    }));
    assert!(frames.iter().all(|it| *it <= half) && !frames.is_sorted(), "{frames:?}");
    designer.press(Modifiers::NONE, Key::Space);
    designer.click("Zoom out");
    assert!(!designer.sees("Frames "));
}

#[test]
fn the_boss_s_lane_shows_in_a_small_window() {
    let mut designer = watching(samples::find("snkrx").unwrap().text, "late");
    designer.window.set_size(vec2(1280.0, 720.0));
    designer.wait();
    let first = designer.window.query_all_by_label_contains("Lane of").next().unwrap();
    assert!(egui_kittest::kittest::NodeT::accesskit_node(&first).label().unwrap().contains("Boss"));
}

#[test]
fn the_tabs_stay_where_they_are() {
    let mut designer = Designer::with_text(WAVES);
    let places = ["Edit", "Progression", "Replay", "Balance"].map(|tab| {
        designer.open_tab(tab);
        designer.find(Role::Tab, "Balance").rect()
    });
    assert_eq!(places, [places[0]; 4]);
}

#[test]
fn a_replay_is_saved_as_a_page_that_opens_again() {
    let mut designer = watching(WAVES, "den");
    let page = designer.data.path().join("battle.html");
    designer.will_choose(&page);
    designer.menu("More for this replay", "Save as a web page…");
    assert_eq!(Designer::with_file(&page).read("Battle"), designer.read("Battle"));
}

#[test]
fn a_report_starts_with_the_changes_since_the_baseline() {
    let mut designer = Designer::with_text(WAVES);
    designer.click("Pin baseline");
    designer.click("King");
    designer.enter("King hp", "5");
    let page = designer.data.path().join("report.html");
    designer.will_choose(&page);
    designer.menu("File", "Save a report…");
    designer.click("Save…");
    let page = std::fs::read_to_string(page).unwrap();
    assert!(
        page.contains("Against the pinned baseline")
            && page.contains("<td>actors.king.hp</td><td>2</td><td>5</td>")
    );
}

#[test]
fn the_dead_go_when_summons_come_even_if_no_one_needs_their_seat() {
    let text = r#"(
        format: 1,
        actors: {
            "mage": (stats: { "hp": 9 }, brain: Sequence([Use("blast"), Wait, Wait])),
            "rat": (stats: { "hp": 1 }, brain: Wait),
            "bat": (like: "rat"),
            "king": (stats: { "hp": 9 }, brain: Use("call")),
        },
        moves: {
            "blast": (target: All(Foes), damage: 1),
            "call": (target: User, then: [Summon("bat")]),
        },
        encounters: { "den": (party: ["mage"], enemies: ["rat", "rat", "king"], turns: (limit: 1)) },
    )"#;
    let mut designer = watching(text, "den");
    step_until(&mut designer, "Rat 2 falls");
    assert!(designer.sees("Rat on stage") && designer.sees("Rat 2 on stage"));
    designer.press(Modifiers::NONE, Key::End);
    assert!(designer.sees("Bat on stage") && !designer.sees("Rat 2 on stage"));
}

#[test]
fn a_card_leaves_out_a_stat_until_the_fight_itself_changes_it() {
    let text = r#"(
        format: 1,
        stats: { "armor": () },
        statuses: { "escorted": (add: { "armor": 3 }), "cracked": (add: { "armor": -1 }) },
        actors: {
            "squire": (
                stats: { "hp": 9, "armor": 1 },
                brain: Wait,
                hooks: [(on: BattleStart, then: [Give(status: "escorted", to: User)])],
            ),
            "rat": (stats: { "hp": 9 }, brain: Use("gnaw")),
        },
        moves: { "gnaw": (then: [Give(status: "cracked")]) },
        encounters: { "den": (party: ["squire"], enemies: ["rat"], turns: (limit: 1)) },
    )"#;
    let mut designer = watching(text, "den");
    assert!(!designer.read("Card of Squire").contains("Armor"));
    step_until(&mut designer, "Escorted");
    assert!(!designer.read("Card of Squire").contains("Armor"));
    designer.press(Modifiers::NONE, Key::End);
    assert!(designer.read("Card of Squire").contains("Armor 3"));
}
