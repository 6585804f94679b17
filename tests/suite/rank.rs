//! Ranking moves, units and items, in a game of one round whose odds are worked out by hand.

use counterweight::analysis::{Progress, Ranked, Run, rank};

use crate::support::{assert_near, parse};

/// A blow of `d10 + attack` has to reach 9. The rat bites first, and its bite is needed for the win.
const DEN: &str = r#"(format: 1, turns: (limit: 1, order: Speed("not in_party")),
    items: { "claws": (add: { "attack": 3 }), "hat": () },
    actors: {
        "fox": (stats: { "hp": 9, "attack": 3 }, brain: First([Use("bite"), Use("paw"), Use("yawn")])),
        "wolf": (like: "fox", stats: { "attack": 7 }),
        "rat": (stats: { "hp": 9 }, brain: Use("bite"), untargetable: false),
    },
    moves: {
        "bite": (damage: "if(in_party, (d10 + attack) * (hp < 9), 1)"),
        "paw": (damage: "d10 * (hp < 9)"),
        "yawn": (target: User),
    },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) })"#;

#[track_caller]
fn assert_ranks(ranked: Ranked, expected: &[(&str, &str)]) {
    let found = rank(&parse(DEN), "den", ranked, &Run::new(0, 4_000), &Progress::default(), |_| {})
        .unwrap();
    assert_near("today", found.win_rate, 0.008, "0.5000");
    assert_eq!(found.rows.len(), expected.len());
    for (row, (id, rate)) in found.rows.iter().zip(expected) {
        let (found_rate, change) = row.effect.clone().unwrap();
        assert_eq!(&*row.label.id, *id);
        assert_near(id, found_rate, 0.008, rate);
        assert!((found_rate - found.win_rate - change.mean).abs() < 1e-12);
        // On paired seeds, what changes nothing changes no battle.
        assert_eq!(change.mean == 0.0, *rate == "0.5000", "{id}");
    }
}

#[test]
fn a_move_is_barred_to_the_party_alone() {
    assert_ranks(Ranked::Moves, &[("bite", "0.2000"), ("paw", "0.5000"), ("yawn", "0.5000")]);
}

#[test]
fn each_unit_and_each_item_is_tried_in_the_slot() {
    assert_ranks(Ranked::Units(1), &[("wolf", "0.9000"), ("fox", "0.5000")]);
    assert_ranks(Ranked::Items(1), &[("claws", "0.8000"), ("hat", "0.5000")]);
    let refused =
        rank(&parse(DEN), "den", Ranked::Units(2), &Run::new(0, 1), &Progress::default(), |_| {});
    assert!(refused.unwrap_err().to_string().contains("no slot 2; it has 1"));
}
