//! Two sides' edits of one project, joined value by value.

use counterweight::project::{Project, Side, merge};

const BASE: &str = r#"(
    format: 1,
    constants: { "a": 1, "b": 2, "c": 3 },
    curves: { "xp": List([10, 20, 30]), "gold": Points({ 1: 5, 9: 45 }) },
    actors: {
        "fox": (stats: { "hp": 9 }, brain: First([If("hp < 2", Use("nip")), If("hp < 5", Use("bite")), Use("nip")])),
        "rat": (name: "Rat", stats: { "hp": 7 }),
        "owl": (stats: { "hp": 4 }),
    },
    moves: { "bite": (damage: 6), "nip": (damage: "a") },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)"#;

/// Replacements in the text of `BASE`.
type Edits<'a> = &'a [(&'a str, &'a str)];

fn edited(edits: Edits) -> Project {
    let replace = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    Project::parse(&edits.iter().fold(BASE.into(), replace)).unwrap()
}

const FIRST_RULE: &str = r#"If("hp < 2", Use("nip")), "#;
const NO_OWL: (&str, &str) = (r#""owl": (stats: { "hp": 4 }),"#, "");

#[test]
fn changes_that_do_not_overlap_are_all_kept_whichever_side_made_them() {
    let cases: [[Edits; 2]; _] = [
        // Two values of one entry, and fields or sections that neither had.
        [&[(": 7", ": 8")], &[("\"Rat\"", "\"Big rat\"")]],
        [&[("damage: 6", "damage: 6, cooldown: 1")], &[("\"bite\": (", "\"bite\": (hits: 2, ")]],
        // Entries added, removed and moved, beside an edit.
        [&[NO_OWL], &[(": 7", ": 8")]],
        [&[("\"a\": 1,", "\"a\": 1, \"x\": 0,")], &[("\"b\": 2, ", "")]],
        [&[("\"c\": 3", "\"c\": 4")], &[("\"a\": 1, \"b\": 2", "\"b\": 2, \"a\": 1")]],
        [&[("1: 5,", "1: 5, 3: 6,")], &[("9: 45", "7: 8, 9: 45")]],
        // An edit follows its item, and a curve's levels stay where they are.
        [&[(FIRST_RULE, "")], &[("hp < 5", "hp < 6")]],
        [&[("First([", "First([Use(\"bite\"), ")], &[("hp < 5", "hp < 6")]],
        [&[("[\"rat\"", "[\"owl\", \"rat\"")], &[("\"rat\"]", "\"rat\", \"fox\"]")]],
        [&[("30]", "30, 40]")], &[("[10", "[11")]],
        [&[(", 30]", "]")], &[("[10", "[11")]],
        // An edit follows a rename, and so does a new use of the old id.
        [&[(": 7", ": 8"), ("[\"fox\"]", "[\"fox\", \"rat\"]")], &[("\"rat\"", "\"vole\"")]],
        [&[("damage: 6", "damage: \"a\"")], &[("\"a\"", "\"z\"")]],
    ];
    for [one, other] in cases {
        let both = edited(&[one, other].concat());
        for [ours, theirs] in [[one, other], [other, one]] {
            let merged = merge(&edited(&[]), &edited(ours), &edited(theirs), |_| Side::Ours);
            assert_eq!(merged, (both.clone(), Vec::new()), "{ours:?} {theirs:?}");
        }
    }
}

#[test]
fn what_both_sides_add_is_kept_once_and_theirs_comes_first() {
    let adding = |constants: &str, enemies: &str| {
        edited(&[
            ("\"c\": 3", &format!("\"c\": 3, {constants}")),
            ("\"rat\"]", &format!("\"rat\", {enemies}]")),
        ])
    };
    let ours = adding(r#""both": 1, "our": 2"#, r#""owl", "fox""#);
    let theirs = adding(r#""both": 1, "their": 3"#, r#""owl""#);
    let both = adding(r#""both": 1, "their": 3, "our": 2"#, r#""owl", "fox""#);
    assert_eq!(merge(&edited(&[]), &ours, &theirs, |_| Side::Ours), (both, Vec::new()));
}

#[test]
fn a_conflict_has_both_values_and_either_side_can_win_it() {
    let constants = r#""a": 1, "b": 2, "c": 3"#;
    let cases: [(Edits, Edits, &str); _] = [
        (&[(": 7", ": 8")], &[(": 7", ": 30")], "actors.rat.hp: 8 here, and 30 in the file"),
        (&[NO_OWL], &[(": 4 ", ": 5 ")], r#"actors.owl: (removed) here, and (stats: { "hp": 5 })"#),
        (&[NO_OWL], &[("owl", "hawk")], "actors.owl: (removed) here, and renamed to hawk"),
        (&[(FIRST_RULE, "")], &[("hp < 2", "hp < 3")], "rules.1: (removed) here, and If("),
        (&[("30]", "30, 40]")], &[("30]", "30, 50]")], ".4: 40 here, and 50"),
        (&[(", 30]", "]")], &[("30]", "30, 40]")], "[10, 20] here, and [10, 20, 30, 40]"),
        (
            &[("\"rat\"", "\"vole\"")],
            &[("\"rat\"", "\"mole\"")],
            "renamed to vole here, and renamed to mole",
        ),
        (
            &[(constants, r#""b": 2, "a": 1, "c": 3"#)],
            &[(constants, r#""a": 1, "c": 3, "b": 2"#)],
            "in the order b, a, c here, and in the order a, c, b",
        ),
    ];
    let [our_other, their_other] = [("damage: 6", "damage: 1"), ("\"hp\": 9", "\"hp\": 2")];
    for (ours, theirs, words) in cases {
        for (side, winner) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
            let ours = edited(&[ours, &[our_other]].concat());
            let theirs = edited(&[theirs, &[their_other]].concat());
            let (merged, conflicts) = merge(&edited(&[]), &ours, &theirs, |_| side);
            assert!(
                matches!(&conflicts[..], [it] if it.to_string().contains(words)),
                "{conflicts:?}"
            );
            assert_eq!(merged, edited(&[winner, &[our_other, their_other]].concat()), "{words}");
        }
    }
}
