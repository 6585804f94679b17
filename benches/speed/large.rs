//! A project far larger than any sample.

use counterweight::battle;
use counterweight::project::Project;

use crate::{medians, milliseconds};

/// Each actor has four moves in a table of its own. Every tenth is a hero, and meets four others.
pub fn project(actors: usize) -> String {
    let each =
        |count: usize, entry: &dyn Fn(usize) -> String| (0..count).map(entry).collect::<String>();
    let actor = |n: usize| {
        let measure = if n.is_multiple_of(10) {
            format!(r#", measure: Hits("move_{}")"#, 4 * n)
        } else {
            String::new()
        };
        format!(
            r#""actor_{n}": (stats: {{ "hp": "base_hp[level] + {}", "attack": {}, "defense": {} }},
                brain: First([If("hp_share < 30% and round > 2", Use("move_{}")), Table("table_{n}")]){measure}),
            "#,
            n % 40,
            3 + n % 7,
            n % 3,
            4 * n + 3,
        )
    };
    let moves = |n: usize| {
        let (damage, cooldown, rider) = (1 + n % 9, n % 4, 5 + n % 30);
        format!(
            r#""move_{n}": (damage: "attack + {damage}", cooldown: {cooldown}, on_hit: [If("chance({rider}%)", [Give("poison", 2)])]),
            "#
        )
    };
    let table = |n: usize| {
        let entries = each(4, &|k| format!(r#""move_{}": {}, "#, 4 * n + k, 4 - k));
        format!("\"table_{n}\": {{ {entries}}},\n")
    };
    let encounter = |n: usize| {
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|k| format!("\"actor_{}\"", 10 * n + k));
        format!("\"fight_{n}\": (party: [{a}, {b}], enemies: [{c}, {d}, {e}]),\n")
    };
    format!(
        r#"(
            format: 1,
            constants: {{ "poison_damage": 2 }},
            curves: {{ "base_hp": (shape: Formula("20 + 5 * level", 25)) }},
            hit: {{ "dealt": "max(1, base - target.defense)" }},
            statuses: {{ "poison": (hooks: [(on: RoundEnd, then: [Lose("poison_damage")])]) }},
            actors: {{ {} }},
            moves: {{ {} }},
            tables: {{ {} }},
            encounters: {{ {} }},
            progression: (arenas: 25, merges: 3, enemies: {{ "actor_1": () }}),
        )"#,
        each(actors, &actor),
        each(4 * actors, &moves),
        each(actors, &table),
        each(actors / 10, &encounter),
    )
}

pub fn opening() {
    let texts = [500, 5_000].map(project);
    let [small, large] = medians(3, |_| {
        texts.each_ref().map(|text| {
            milliseconds(|| assert_eq!(battle::check(&Project::parse(text).unwrap()), []))
        })
    });
    println!(
        "  read and checked: 500 actors {small:.0} ms, 5,000 {large:.0} ms: {:.1} times",
        large / small
    );
}
