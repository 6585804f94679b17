//! The Progression tab, and saving its plots.

use std::fs;

use egui::{Role, vec2};

use crate::designer::{Designer, SMALL_PROJECT};

/// The rat has 10, 20, 30 and 40 HP. The fox bites for 4 at merge 1, and for 8 at merge 2.
pub const LADDER: &str = r#"(
    format: 1,
    curves: { "rat_hp": (shape: List([10, 20, 30, 40]), reference: "12 * level") },
    actors: {
        "fox": (stats: { "hp": 50, "damage": 4 }, brain: Use("bite"), measure: Hits("bite"), reference: { "damage": 5 }),
        "owl": (like: "fox", stats: { "damage": 10 }),
        "rat": (stats: { "hp": "rat_hp[level]" }, brain: Use("gnaw"), reference: { "hp": "10 * level" }),
        "king": (stats: { "hp": 100 }),
    },
    moves: { "bite": (damage: "user.damage * user.merge"), "gnaw": (damage: 7) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    progression: (enemies: { "rat": (), "king": (arenas: [3]) }, merges: 2, arenas: 4, reference: (name: "Draft")),
)
"#;

pub fn open(text: &str) -> (tempfile::TempDir, Designer) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ladder.ron");
    fs::write(&path, text).unwrap();
    (folder, Designer::with_file(&path))
}

#[test]
fn a_plot_is_saved_in_each_format() {
    let (folder, mut designer) = open(LADDER);
    let mut saved = |entry: &str, name: &str| {
        designer.will_choose(&folder.path().join(name));
        designer.menu("Save the plot of hits to kill", entry);
        fs::read(folder.path().join(name)).unwrap()
    };
    let csv = String::from_utf8(saved("Numbers (CSV)…", "a.csv")).unwrap();
    assert_eq!(csv.lines().nth(4), Some("4,10,8,5,8"));
    let svg = String::from_utf8(saved("Drawing (SVG)…", "a.svg")).unwrap();
    assert!(svg.contains(">Hits to kill Rat</text>") && svg.contains(">King</text>"));

    let bytes = saved("Picture (PNG)…", "a.png");
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    for (part, color) in [("title", [0x11, 0x15, 0x1a]), ("first line", [0, 114, 178])] {
        assert!(pixels.chunks(3).filter(|pixel| *pixel == color).count() > 100, "{part}");
    }
}

#[test]
fn lines_follow_the_units_the_enemy_and_the_measure() {
    let (_folder, mut designer) = open(LADDER);
    assert_eq!(designer.read("Hits to kill by arena"), "3, 5, 8, 10\n2, 3, 4, 5");
    designer.pick("Compare with", "Add Owl");
    designer.pick("Merge level", "Merge 1");
    let plots =
        |designer: &Designer| ["Fox by arena", "Owl by arena"].map(|plot| designer.read(plot));
    assert_eq!(plots(&designer), ["3, 5, 8, 10", "1, 2, 3, 4"]);
    designer.pick("Against", "King");
    designer.pick("Measure", "Time to kill");
    assert_eq!(plots(&designer), ["25", "10"]);
}

#[test]
fn a_loadout_with_luck_in_it_is_plotted_as_a_band() {
    let lucky = LADDER
        .replace("format: 1,", r#"format: 1, constants: { "luck": 0 },"#)
        .replace("* user.merge", "* user.merge + between(0, luck)")
        .replace("merges: 2,", r#"merges: 1, loadouts: { "lucky": (constants: { "luck": 1 }) },"#);
    let (folder, mut designer) = open(&lucky);
    assert!(!designer.sees("Range, around the mean"));
    designer.pick("Loadout", "Lucky");
    assert!(designer.sees("Range, around the mean"));
    // Each bite deals 4 or 5.
    let plotted = designer.read("Hits to kill by arena");
    let ranges: Vec<_> = plotted.split(", ").filter_map(|cell| cell.split(' ').next()).collect();
    assert_eq!(ranges, ["2–3", "4–5", "6–8", "8–10"]);

    let path = folder.path().join("band.csv");
    designer.will_choose(&path);
    designer.menu("Save the plot of hits to kill", "Numbers (CSV)…");
    let csv = fs::read_to_string(path).unwrap();
    assert!(csv.lines().nth(3).unwrap().contains(",6,8"), "{csv}");
}

#[test]
fn the_heat_map_shows_differences_and_explains_a_cell() {
    let (_folder, mut designer) = open(LADDER);
    designer.click("Heat map");
    assert_eq!(designer.read("Owl in the heat map"), "1, 2, 3, 4\n1, 1, 2, 2");
    designer.find(Role::CheckBox, "Difference from Draft").click();
    designer.wait();
    assert_eq!(designer.read("Fox in the heat map"), "+1, +1, +2, +2\n0, −1, −2, −3");

    let last_of_merge_one = designer.find(Role::Figure, "Fox in the heat map").rect().right_top();
    designer.window.hover_at(last_of_merge_one + vec2(-8.0, 8.0));
    designer.wait();
    let figures = ["Cell", "Arithmetic", "Reference damage", "Higher damage", "Lower HP"];
    assert_eq!(
        figures.map(|figure| designer.read(figure)),
        [
            "10 hits",
            "The first hit deals 4, against Rat's 40 HP.",
            "Damage = 5",
            "5: 8 hits",
            "36: 9 hits"
        ]
    );
}

#[test]
fn a_cells_arithmetic_does_not_cover_the_search() {
    let (_folder, mut designer) = open(LADDER);
    designer.click("Heat map");
    let cells = designer.find(Role::Figure, "Fox in the heat map").rect();
    designer.window.hover_at(cells.right_top() + vec2(-8.0, 8.0));
    designer.wait();
    assert!(designer.sees("It changes at"));
    designer.press(egui::Modifiers::COMMAND, egui::Key::K);
    assert!(!designer.sees("It changes at"));
}

#[test]
fn differences_leave_out_units_that_the_reference_lacks() {
    let bat = r#""bat": (stats: { "hp": 5, "damage": 2 }, brain: Use("bite"), measure: Hits("bite")), "owl":"#;
    let (_folder, mut designer) = open(&LADDER.replace(r#""owl":"#, bat));
    designer.click("Heat map");
    assert!(!designer.sees("Left out"));
    designer.find(Role::CheckBox, "Difference from Draft").click();
    designer.wait();
    assert!(designer.sees("Left out: 1 unit with"));
    assert_eq!(designer.read("Fox in the heat map"), "+1, +1, +2, +2\n0, −1, −2, −3");
}

#[test]
fn an_armys_arenas_lead_to_their_battles() {
    let (_folder, mut designer) = open(LADDER);
    designer.click("Army");
    assert_eq!(designer.read("Win rate by arena"), "100, 100, 100, 0");
    assert_eq!(designer.read("Bosses fought"), "No boss is lined up in these battles.");
    assert_eq!(designer.read("Clear time by arena"), "3, 5, 8, none");
    designer.pick("Arena to watch", "Arena 4");
    designer.click("Watch a loss");
    assert_eq!(designer.read("Rat on stage"), "40 / 40 HP");
}

#[test]
fn a_party_with_no_attack_to_count_is_told_so() {
    let (_folder, mut designer) = open(include_str!("../../projects/duel.ron"));
    designer.open_tab("Progression");
    designer.click("Set up a progression");
    assert!(designer.sees("There are no units yet"));
    assert!(designer.sees("is left out"));
}

#[test]
fn one_click_sets_up_a_progression() {
    let (_folder, mut designer) = open(SMALL_PROJECT);
    designer.open_tab("Progression");
    designer.click("Set up a progression");
    assert_eq!(designer.read("Hits to kill by arena"), ["3"; 10].join(", "));
    designer.click("Undo the last change");
    assert!(designer.sees("This project has no progression"));
}
