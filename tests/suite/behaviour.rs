//! The odds of rules, weights from shares, and how rules are used, on cases worked out by hand.

use counterweight::analysis::{
    Obstacle, Progress, Run, Situation, Stopped, odds, rule_use, weight_for_share,
};
use counterweight::formula::{self, Number};
use counterweight::project::{Place, Project};

/// The rat acts 4 times, at 8, 6, 4 and 2 HP.
fn den(brain: &str, table: &str) -> Project {
    let text = format!(
        r#"(
        format: 1,
        actors: {{
            "fox": (stats: {{ "hp": 99 }}, brain: Use("bite")),
            "rat": (stats: {{ "hp": 10 }}, brain: {brain}),
            "owl": (stats: {{ "hp": 5 }}),
            "bat": (stats: {{ "hp": 5 }}),
        }},
        moves: {{ "bite": (damage: 2), "claw": (damage: 1), "leap": (damage: 1, cooldown: 2) }},
        tables: {{ "t": {{ {table} }} }},
        encounters: {{
            "den": (party: ["fox"], enemies: ["rat"]),
            "barn": (party: ["fox"], enemies: ["owl"]),
        }},
    )"#
    );
    Project::parse(&text).unwrap()
}

const DRAW: &str = r#"Table("t")"#;
const FALLBACK: &str = r#""bite": 3, "claw": 2,
    "leap": (weight: 1, needs: "hp < 5", otherwise: Instead(Use("claw")))"#;

fn rat(project: &Project) -> Situation {
    Situation::new(project, "den", "rat").unwrap()
}

#[test]
fn a_fallback_has_its_own_odds_which_add_to_its_move() {
    let odds = rat(&den(DRAW, FALLBACK)).rule_odds(&Progress::default()).unwrap();
    let entry = |id| Place::of(["tables", "t", id]);
    let fallback = entry("leap").child("otherwise").child("rule");
    let found = [entry("bite"), entry("claw"), entry("leap"), fallback];
    assert_eq!(found.map(|place| odds.of(&place).to_fraction()), ["1/2", "1/3", "0", "1/6"]);
    assert_eq!(odds.moves.of("claw").to_fraction(), "1/2");
}

#[test]
fn odds_by_hp_change_exactly_at_a_threshold_and_keep_both_ends() {
    let situation = rat(&den(DRAW, FALLBACK));
    let leaps = |situation: &Situation| {
        let points = situation.odds_by_hp(10, &Progress::default()).unwrap();
        let shown =
            points.iter().map(|(hp, odds)| format!("{hp}:{}", odds.of("leap").to_fraction()));
        shown.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(leaps(&situation), "1:1/6 2:1/6 3:1/6 4:1/6 5:0 6:0 7:0 8:0 9:0 10:0");
    assert_eq!(leaps(&situation.with_max_paths(12)), "1:1/6 4:1/6 7:0 10:0");
}

#[test]
fn odds_can_be_cancelled_and_name_whoever_is_absent() {
    let (project, progress) = (den(DRAW, FALLBACK), Progress::default());
    let absent = |label: &str| {
        Err(Stopped::NoSuchActor { label: label.into(), present: vec!["fox".into(), "rat".into()] })
    };
    assert_eq!(odds(&project, "den", "owl", &[], &progress), absent("owl"));
    let state = [("bat.hp".to_owned(), Number::ONE)];
    assert_eq!(odds(&project, "den", "rat", &state, &progress), absent("bat"));
    progress.cancel();
    assert_eq!(odds(&project, "den", "rat", &[], &progress), Err(Stopped::Cancelled));
}

#[test]
fn an_actor_is_found_in_an_encounter_that_has_it() {
    let project = den(DRAW, FALLBACK);
    for (actor, expected) in [("fox", Some("barn")), ("rat", Some("den")), ("bat", None)] {
        let found = Situation::find(&project, Some(&"barn".into()), actor).unwrap();
        assert_eq!(found.as_ref().map(|found| &**found.encounter()), expected, "{actor}");
    }
}

#[test]
fn a_share_gives_the_weight_that_has_it_or_says_why_not() {
    let left_out = r#""bite": 1, "claw": 0.5, "leap": (weight: 9, needs: "hp < 5")"#;
    for (brain, table, share, expected) in [
        (DRAW, FALLBACK, "25%", "1"),
        (DRAW, FALLBACK, "30%", "9/7"),
        (DRAW, FALLBACK, "0%", "0"),
        (DRAW, left_out, "80%", "2"),
        (DRAW, r#""bite": 0, "claw": "hp""#, "50%", "10"),
        ("Wait", left_out, "50%", "19/2"),
        (DRAW, FALLBACK, "100%", "for 100%, set the other weights to 0"),
        (DRAW, FALLBACK, "-5%", "a share is from 0% to 100%"),
        (DRAW, r#""bite": 1"#, "50%", "nothing else is in the draw"),
        ("Wait", r#""bite": 1, "claw": "hp""#, "50%", "the weight of `claw` depends on the battle"),
        (
            r#"Do([Set("hp", "d2")], Table("t"))"#,
            r#""bite": 1, "claw": "hp""#,
            "50%",
            "the weights depend on rolls",
        ),
    ] {
        let project = den(brain, table);
        let odds = rat(&project).rule_odds(&Progress::default()).unwrap();
        let share = formula::constant(share).unwrap();
        match weight_for_share(&project, Some(&odds), (&"t".into(), &"bite".into()), &share) {
            Ok(weight) => assert_eq!(weight.to_fraction(), expected, "{table}"),
            Err(cause) => assert!(expected.len() > 9 && cause.starts_with(expected), "{cause}"),
        }
    }
}

#[test]
fn rules_count_how_often_they_are_reached_and_passed_and_what_blocks_them() {
    let brain = r#"First([
        If("round > 1 and hp < 3", Use("claw")),
        With(First(FallenAllies), Wait),
        Table("t"),
        Use("bite"),
    ])"#;
    let project = den(brain, r#""leap": 1"#);
    // More than one batch, so that tallies are merged.
    let battles = 130;
    let used = rule_use(&project, "den", "rat", &Run::new(0, battles), &Progress::default());
    let used = used.unwrap();
    let rule = |index: usize| Place::of(["actors", "rat", "brain", "rules"]).child(index);
    let other = |words: &str, count| Some((Obstacle::Other(words.into()), count));
    for (place, expected, blocker) in [
        (rule(0), [4, 1, 1], Some((Obstacle::Condition("hp < 3".into()), 2))),
        (rule(1), [3, 0, 0], other("there is no one to find", 3)),
        (Place::of(["tables", "t", "leap"]), [3, 1, 1], other("it is cooling down", 2)),
        (rule(3), [2, 2, 2], None),
    ] {
        let counts = &used.rules[&place];
        let found = [counts.reached, counts.passed(), counts.chose];
        assert_eq!(found, expected.map(|count| count * battles), "{place}");
        let most = counts.most_blocked_by().map(|(what, count)| (what.clone(), count / battles));
        assert_eq!(most, blocker, "{place}");
    }
    assert_eq!(used.per_battle(used.moves["bite"]), 2.0, "the fox's bites are its own");
}
