//! `htk --plot`.

use super::Folder;

const LADDER: &str = r#"(
    format: 1,
    actors: {
        "fox": (stats: { "hp": 9 }, measure: Hits("bite")),
        "owl": (like: "fox"),
        "rat": (stats: { "hp": "6 * level" }),
    },
    moves: { "bite": (damage: "3 * user.merge") },
    progression: (enemies: { "rat": () }, merges: 2, arenas: 2),
)"#;

#[test]
fn htk_plots_every_unit_or_the_chosen_ones() {
    let folder = Folder::new();
    folder.write("ladder.ron", LADDER);
    folder.text("htk ladder.ron --plot all.svg", 0);
    assert!(folder.read("all.svg").contains(">Owl, merge 2</text>"));
    folder.text("htk ladder.ron --unit fox --plot fox.csv", 0);
    let csv = "\u{feff}Arena,\"Fox, merge 1\",\"Fox, merge 2\"\r\n1,2,1\r\n2,4,2\r\n";
    assert_eq!(folder.read("fox.csv"), csv);

    for (arguments, cause) in
        [("--plot a.png", ".svg or .csv"), ("--unit fix --plot a.svg", "`fox`")]
    {
        let ran = folder.run(&format!("htk ladder.ron {arguments}"));
        assert!(ran.status == Some(2) && ran.stderr.contains(cause), "{}", ran.stderr);
    }
    assert!(!folder.path("a.png").exists() && !folder.path("a.svg").exists());
}
