use counterweight::project::{Edit, Node, Project};

use super::{CAVE, at, cave, insert, remove, rename, set, shift, source};

fn saved(text: &str, edits: &[Edit]) -> String {
    let source = source(text);
    let edited = source.project().apply_all(edits).unwrap();
    let saved = String::from_utf8(source.render(&edited)).unwrap();
    assert_eq!(Project::parse(&saved).as_ref(), Ok(&edited), "{saved}");
    saved
}

fn node(steps: &str) -> Node {
    cave().get(&at(steps)).unwrap().clone()
}

/// Each case gives the edits, a part of the text, and what that part becomes.
fn assert_replacements(text: &str, cases: &[(Vec<Edit>, &str, &str)]) {
    let styles: [fn(&str) -> String; 2] =
        [str::to_owned, |text| text.replace('\n', "\r\n").replace("    ", "\t")];
    for (edits, old, new) in cases {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        for style in styles {
            assert_eq!(saved(&style(text), edits), style(&text.replace(old, new)), "{edits:?}");
        }
    }
}

#[test]
fn setting_any_value_changes_one_line() {
    let source = source(CAVE);
    let values = source.project().values(None).unwrap();
    for value in values.iter().filter(|value| !value.path.starts_with("turns")) {
        let text = saved(CAVE, &[Edit::Set { place: value.place.clone(), node: Node::text("9") }]);
        assert_eq!(text.lines().count(), CAVE.lines().count(), "{}", value.path);
        let changed = text.lines().zip(CAVE.lines()).filter(|(new, old)| new != old);
        let changed = changed.filter(|(new, _)| new.trim() != "format: 2,");
        assert_eq!(changed.count(), 1, "{}", value.path);
    }
}

#[test]
fn structural_edits_touch_only_what_they_change() {
    let user = Node::Choice("User", Default::default());
    let crit = "        // Tuned by hand.\n        \"crit\": 0.10, // per hit\n";
    let growth = "        \"growth\": (value: \"1 + 15%\", description: \"Per level.\"),\n";
    let levels = "curves.hp.shape.values";
    let level = |index: usize| format!("{levels}.#{index}");
    let cases = [
        (vec![remove("constants.crit")], crit, ""),
        (vec![shift("constants.crit", 1)], &format!("{crit}{growth}"), &format!("{growth}{crit}")),
        (vec![rename("constants.crit", "luck")], "\"crit\"", "\"luck\""),
        (
            vec![rename("constants.crit", "luck"), set("constants.luck.value", "1")],
            "\"crit\": 0.10",
            "\"luck\": 1",
        ),
        (
            vec![set("constants.crit.description", "It's \"rare\".")],
            "0.10",
            r#"(value: 0.10, description: "It's \"rare\".")"#,
        ),
        (vec![set("constants.new.value", "2")], growth, &format!("{growth}        \"new\": 2,\n")),
        (
            vec![
                Edit::Set { place: at("moves.bite.on_hit.#0.to"), node: user.clone() },
                remove("moves.bite.on_hit.#0.duration"),
            ],
            r#"Give("stun", 2)"#,
            r#"Give(status: "stun", to: User)"#,
        ),
        (vec![remove("moves.bite.on_hit.#0.duration")], r#"Give("stun", 2)"#, r#"Give("stun")"#),
        (vec![set("moves.bite.cooldown", "1")], "damage: 3,", "damage: 3, cooldown: 1,"),
        (vec![remove("moves.bite.damage")], "damage: 3, ", ""),
        (
            vec![Edit::Set { place: at("actors.bat.target"), node: user }],
            "target: None",
            "target: User",
        ),
        (vec![set("actors.bat.like", "other")], "Some(\"beast\")", "Some(\"other\")"),
        (vec![remove(&level(0))], "[10, 20", "[20"),
        (vec![remove(&level(2))], " /* boss */ 30,", ""),
        (vec![remove(&level(3))], "40, 50", "50"),
        (vec![insert(levels, 9, None, Node::text("60"))], "50]", "50, 60]"),
        (
            vec![set(&level(1), "30"), set(&level(2), "40")],
            "20, /* boss */ 30",
            "30, /* boss */ 40",
        ),
        (vec![remove("stats.armor")], "{ \"armor\": (default: 2) }", "{}"),
        (
            vec![shift("tables.bat.bite", 1)],
            r#""bite": 3, "swoop": (weight: 1, needs: true)"#,
            r#""swoop": (weight: 1, needs: true), "bite": 3"#,
        ),
        (
            vec![insert("routines", 0, Some("r"), node("moves.bite.on_hit"))],
            "// shared\n",
            "// shared\n        \"r\": [Give(\"stun\", 2), Clear],\n",
        ),
        (
            vec![insert("actors", 9, Some("rat"), node("actors.héros 勇者"))],
            "30 }),\n",
            "30 }),\n\n        \"rat\": (stats: { \"hp\": 30 }),\n",
        ),
        (
            vec![remove("actors.beast")],
            "        \"beast\": (template: true, stats: { \"hp\": 10, \"name\": 3 }),\n\n",
            "",
        ),
    ];
    assert_replacements(CAVE, &cases);
}

#[test]
fn headings_stay_while_entries_come_and_go() {
    let text = "(format: 1, constants: {\n    // Early\n\n    \"a\": 1,\n\n    // Late\n\n    \"b\": 2,\n    \"c\": 3 // last\n})";
    let cases = [
        (vec![remove("constants.b")], "    \"b\": 2,\n", ""),
        (vec![remove("constants.c")], "2,\n    \"c\": 3 // last", "2"),
        (vec![set("constants.d.value", "4")], "3 // last", "3, // last\n    \"d\": 4"),
        (
            vec![shift("constants.c", 0)],
            "\"a\": 1,\n\n    // Late\n\n    \"b\": 2,\n    \"c\": 3 // last",
            "\"c\": 3, // last\n    \"a\": 1,\n\n    // Late\n\n    \"b\": 2",
        ),
    ];
    assert_replacements(text, &cases);
}

#[test]
fn new_text_is_laid_out_tidily() {
    let rule = node("actors.bat.brain.rules.#0");
    let mut edits = vec![set("moves.bite.damage", "3"), set("actors.bat.stats.hp", "5")];
    edits.push(Edit::Set { place: at("actors.bat.brain"), node: node("actors.bat.brain") });
    edits.extend([0; 3].map(|index| insert("actors.bat.brain.rules", index, None, rule.clone())));
    let expected = r#"(
    format: 1,

    actors: {
        "bat": (
            stats: { "hp": 5 },
            brain: First([
                If("hp < 5", Use("bite")),
                If("hp < 5", Use("bite")),
                If("hp < 5", Use("bite")),
                If("hp < 5", Use("bite")),
                Table("bat"),
            ]),
        ),
    },

    moves: {
        "bite": (damage: 3),
    },
)
"#;
    assert_eq!(Project::empty().apply_all(&edits).unwrap().to_ron(), expected);
    assert_eq!(saved(&Project::empty().to_ron(), &edits), expected);
    assert_eq!(saved("(format: 1)\n", &edits), expected);
}

#[test]
fn comments_follow_a_rule_that_is_wrapped_unwrapped_or_moved_to_another_list() {
    let rules = r#"(format: 1, brains: {
    "a": First([
        // Only when hurt.
        If("hp < 5", Use("heal")), // Once was enough.
        Use("bite"),
    ]),
    "b": Sequence([
        Wait,
    ]),
})"#;
    let (above, after) = ("// Only when hurt.", "// Once was enough.");
    let wrap = |then: &Node| {
        let fields = [("when".into(), Node::text("round > 1")), ("then".into(), then.clone())];
        Node::Choice("If", std::sync::Arc::new(fields.into()))
    };
    for text in [rules.to_owned(), rules.replace('\n', "\r\n")] {
        let source = source(&text);
        let node = |steps| source.project().get(&at(steps)).unwrap().clone();
        let put = |steps, node| Edit::Set { place: at(steps), node };
        let (rule, gone) = (node("brains.a.rules.#0"), remove("brains.a.rules.#0"));
        let moved = vec![gone.clone(), insert("brains.b.rules", 1, None, rule)];
        let moved_and_changed = [&moved[..], &[set("brains.b.rules.#1.when", "hp < 4")]].concat();
        for (edits, is_kept) in [
            (vec![put("brains.a", wrap(&node("brains.a")))], true),
            (vec![put("brains.a", node("brains.a.rules.#0.then"))], true),
            (moved, true),
            (moved_and_changed, true),
            (vec![gone], false),
        ] {
            let edited = source.project().apply_all(&edits).unwrap();
            let saved = String::from_utf8(source.render(&edited)).unwrap();
            assert_eq!(Project::parse(&saved).as_ref(), Ok(&edited), "{saved}");
            assert_eq!(saved.matches("//").count(), if is_kept { 2 } else { 0 }, "{saved}");
            let lines: Vec<&str> = saved.lines().map(str::trim).collect();
            let heads_the_rule =
                |it: &[&str]| it[..2] == [above, after] && it[2].contains(r#"Use("heal")"#);
            assert_eq!(lines.windows(3).any(heads_the_rule), is_kept, "{saved}");
        }
    }
}
