//! Time to kill, and what a cell says of itself.

use counterweight::analysis::{
    CellAddress, Lever, Progress, TableRequest, explain_cell, hits_to_kill,
};
use counterweight::project::Project;

fn project(damage: &str, rule: &str, hp: u32) -> Project {
    Project::parse(&format!(
        r#"(
        format: 1,
        hit: {{ "dealt": "{rule}" }},
        actors: {{
            "fox": (stats: {{ "hp": 9, "damage": {damage} }}, per_merge: {{ "damage": 2 }}, brain: Use("bite"), measure: Hits("bite")),
            "mole": (stats: {{ "hp": 9, "damage": 1 }}, measure: Hits("bite")),
            "rat": (stats: {{ "hp": {hp} }}),
        }},
        moves: {{ "bite": (damage: "user.damage", cooldown: 0) }},
        progression: (enemies: {{ "rat": () }}, merges: 2, arenas: 1),
    )"#
    ))
    .unwrap()
}

fn tips(lever: Option<Lever>) -> String {
    let lever = lever.unwrap();
    let ends = [lever.down, lever.up];
    ends.map(|end| end.map_or("none".into(), |end| format!("{}:{}", end.value, end.count)))
        .join(" ")
}

#[test]
fn tipping_points_are_the_nearest_numbers_that_change_the_count() {
    for (damage, rule, hp, merge, by_damage, by_hp) in [
        ("100", "base * 1.15", 230, 1, "99:3 200:1", "115:1 231:3"),
        ("10", "base - 4", 100, 2, "9:8 11:6", "96:6 113:8"),
        ("10", "if(target.hp <= 50, base / 2, base)", 100, 1, "9:18 11:14", "95:14 106:16"),
        ("50", "base", 10, 1, "9:2 none", "none 51:2"),
    ] {
        let address = CellAddress { unit: "fox".into(), merge, arena: 1 };
        let (project, request) = (project(damage, rule, hp), TableRequest::default());
        let story = explain_cell(&project, &request, &address, &Progress::default()).unwrap();
        assert_eq!((story.enemy_hp, &*story.steps[1].formula), (hp.into(), rule));
        assert_eq!([tips(story.damage), tips(story.hp)], [by_damage, by_hp], "{rule}");
    }
}

#[test]
fn time_to_kill_is_a_battle_on_the_projects_turns() {
    let mut request = TableRequest::default();
    request.is_timed = true;
    let table = hits_to_kill(&project("10", "base", 45), &request).unwrap();
    let counts: Vec<_> = table.cells().map(|(_, cell)| cell.count.to_string()).collect();
    // The mole has no brain, so it never attacks.
    assert_eq!(counts, ["5", "3", "never", "never"]);
}
