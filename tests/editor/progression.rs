//! The Progression tab, and saving its plots.

use std::fs;

use crate::designer::Designer;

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
