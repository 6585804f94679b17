//! Projects with more of something than the engine's shortcuts have room for.

use counterweight::replay::Replay;

use crate::support::parse;

#[test]
fn a_hundred_statuses_all_fire_and_wear_off_in_order() {
    let each = |entry: &dyn Fn(usize) -> String| (0..100).map(entry).collect::<String>();
    let statuses =
        each(&|n| format!(r#""ail_{n}": (hooks: [(on: RoundEnd, then: [Lose({n})])]),"#));
    // Every third is given, from the last.
    let gifts = each(&|n| {
        if n % 3 == 0 { format!(r#"Give("ail_{}", 1),"#, 99 - n) } else { String::new() }
    });
    let project = parse(&format!(
        r#"(
            format: 1,
            turns: (limit: 2),
            statuses: {{ {statuses} }},
            actors: {{ "fox": (stats: {{ "hp": 1 }}, brain: Use("curse")), "rat": (stats: {{ "hp": 9999 }}, brain: Wait) }},
            moves: {{ "curse": (use_limit: 1, then: [{gifts}]) }},
            encounters: {{ "den": (party: ["fox"], enemies: ["rat"]) }},
        )"#
    ));
    let replay = Replay::record(&project, "den", None, 0).unwrap();
    let ended = replay.frames().iter().filter_map(|it| it.text.strip_suffix(" runs out on Rat."));
    let expected: Vec<String> = (0..100).step_by(3).map(|n| format!("Ail {n}")).collect();
    assert_eq!(ended.collect::<Vec<_>>(), expected);
    let rat = replay.condition(1, replay.frames().len() - 1).unwrap();
    assert_eq!(rat.hp, 9999 - (0..100).step_by(3).sum::<i64>());
}
