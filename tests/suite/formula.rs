//! The expression language, outside a battle and inside one.

use counterweight::battle::{Battle, Detail, Observer, Rules, Seeded, State};
use counterweight::formula::{self, Number};
use counterweight::project::Project;
use proptest::prelude::*;

#[test]
fn formulas_give_a_value_or_explain_why_not() {
    let names = [("attack", Number::from(12)), ("armor", 5.into()), ("2nd wind", 3.into())];
    for (source, expected) in [
        ("attack - armor * 2", "2"),
        ("100 * 1.15", "115"),
        ("0.1 + 0.2 == 0.3", "1"),
        ("1 / 3", "1/3"),
        ("37.5% * 8", "3"),
        ("-2 ^ 2", "-4"),
        ("2 ^ 3 ^ 2", "512"),
        ("2 ^ -2", "0.25"),
        ("floor(100 * 1.15 ^ 100)", "117431345"),
        ("1_000 + 2e3 + .5", "3000.5"),
        ("not 1 < 0 and 2 or 0", "1"),
        ("0 and 1 / 0", "0"),
        ("if(armor, 1, 1 / 0)", "1"),
        ("MAX(1, armor − attack) × 2", "2"),
        ("clamp(attack, 1, 10) + abs(-3)", "13"),
        ("mod(-1, 3)", "2"),
        ("floor(-2.5) * 100 + ceil(-2.5) * 10 + trunc(-2.5)", "-322"),
        ("round(-2.5) * 10 + round(2.5)", "-27"),
        ("round_even(2.5) * 10 + round_even(3.5)", "24"),
        ("`2nd wind` + 1", "4"),
        ("attack / 0", "0: division by zero"),
        ("1 + atack", "4: unknown name `atack`; did you mean `attack`?"),
        ("flor(1)", "0: unknown function `flor`; did you mean `floor`?"),
        ("clamp(1, 2)", "0: wrong number of values; write `clamp(value, low, high)`"),
        ("", "0: a number or a formula is needed here"),
        ("(1 +", "4: expected a value, but the formula ends here"),
        ("1 2", "2: expected an operator, found `2`"),
        ("1,5", "1: unexpected `,`; a formula's decimal mark is `.`"),
        ("1 < 2 < 3", "6: comparisons don't chain; write `a < b and b < c`"),
        ("1 && 2", "2: write `and` instead of `&&`"),
        ("1.2.3", "0: `1.2.3` isn't a number"),
        ("sqrt(16) + pow(4, 1.5) + exp(0) + log(1)", "13"),
        ("sqrt(1 / 9)", "1/3"),
        ("(8 / 27) ^ (-2 / 3)", "2.25"),
        ("sqrt(1e40 + 2e20 + 1)", "100000000000000000001"),
        ("log(1000, 10)", "3"),
        ("log(2, 8)", "1/3"),
        ("log(8, 1 / 4)", "-1.5"),
        ("0 ^ 0.5 + 0 ^ 0 + 1 ^ 1e30 + 0.5 ^ 1e9", "2"),
        ("1.0025 ^ 1800 * 400 ^ 1800 == 401 ^ 1800", "1"),
        // From Python's `decimal`, at 60 digits and then rounded to 12.
        ("2 ^ 0.5", "1.41421356237"),
        ("sqrt(1e-7)", "0.000316227766017"),
        ("pow(7, 2.3)", "87.8467081635"),
        ("0.3 ^ -1.5", "6.0858061945"),
        ("log(10)", "2.30258509299"),
        ("log(0.999999)", "-0.0000010000005"),
        ("log(7, 3)", "1.77124374916"),
        ("exp(-2.5)", "0.0820849986239"),
        ("exp(40)", "235385266837000000"),
        ("1.0025 ^ 2000", "147.490002994"),
        ("(-1.0025) ^ 2001", "-147.858728002"),
        ("1.000000001 ^ 1e10", "22026.4656847"),
        ("sqrt(-1)", "0: a negative number has no root, and no fractional power"),
        ("log(2, 1)", "0: a logarithm needs a number above 0, and a base above 0 that isn't 1"),
        (
            "9 ^ 9 ^ 9",
            "0: overflow: the number is too large to hold exactly; the most is 1000 digits as \
             written, 4900 digits for a power, 65536 bits as worked out, and 64 bits in a battle",
        ),
        ("2d6", "0: `dice` works only in a battle, not in a fixed value"),
    ] {
        let value = formula::parse(source).and_then(|expr| formula::evaluate(&expr, &names));
        let actual = value.map_or_else(
            |error| format!("{}: {error}", error.span.start),
            |value| value.to_string(),
        );
        assert_eq!(actual, expected, "formula: {source}");
    }
}

#[test]
fn a_formula_too_deep_or_too_long_is_refused() {
    for source in
        ["(".repeat(5_000), "-".repeat(5_000), "1+".repeat(2_000) + "1", "1".repeat(20_000)]
    {
        assert!(formula::parse(&source).unwrap_err().message.contains("at most"));
    }
}

#[test]
fn chains_in_brackets_count_together() {
    let chains = |count| "(".repeat(count) + "1" + &("+1".repeat(45) + ")").repeat(count);
    assert_eq!(formula::constant(&chains(2)), Ok(91.into()));
    for count in [3, 50] {
        let message = formula::parse(&chains(count)).unwrap_err().message;
        assert_eq!(message, "a formula can chain or nest 100 operations at most");
    }
}

const NUMBERS: [&str; 12] =
    ["a", "b", "c", "target.a", "0", "1", "2", "7", "0.5", "1.15", "(1/3)", "0.0000001"];
/// Those with instructions of their own, for a battle that tells no reasons.
const TESTS: [&str; 10] = [
    "a",
    "b",
    "0",
    "1",
    "fox.a",
    "round",
    "chance(40%)",
    "move.calm",
    "move.wild",
    "(hp_share < 50%)",
];

fn formulas(leaves: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(4, 24, 3, |inner| {
        let operators = ["+", "-", "*", "/", "<", "<=", "==", "!=", ">", ">=", "and", "or"];
        let unary = ["-", "not ", "abs", "floor", "ceil", "round", "round_even", "trunc"];
        let pick = |words: &[&'static str]| prop::sample::select(words.to_vec());
        prop_oneof![
            4 => (inner.clone(), pick(&operators), inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            2 => (pick(&unary), inner.clone()).prop_map(|(f, a)| format!("({f}({a}))")),
            1 => (pick(&["min", "max", "mod"]), inner.clone(), inner.clone()).prop_map(|(f, a, b)| format!("{f}({a}, {b})")),
            1 => (pick(&["if", "clamp"]), [inner.clone(), inner.clone(), inner]).prop_map(|(f, [a, b, c])| format!("{f}({a}, {b}, {c})")),
        ]
    })
}

/// What a move works `source` out to, in thousandths.
fn in_battle(source: &str, [a, b, c]: &[Number; 3]) -> Option<Number> {
    let project = Project::parse(&format!(
        r#"(format: 1,
            stats: {{ "c": (decimals: 2), "result": (decimals: 3) }},
            actors: {{ "fox": (stats: {{ "hp": 1, "a": {a}, "b": {b}, "c": {c}, "result": 0 }}, brain: Use("think")) }},
            moves: {{ "think": (then: [Set("result", "{source}")]) }},
            encounters: {{ "den": (party: ["fox"], enemies: ["fox"]) }})"#
    ));
    let rules = Rules::compile(&project.unwrap(), "den").ok()?;
    let (mut state, mut chance, mut nobody) = (State::new(&rules), Seeded::new(0), ());
    let mut battle = Battle::new(&rules, &mut state, &mut chance, &mut nobody);
    battle.step().and_then(|()| battle.step()).ok()?;
    let stats = state.snapshots(&rules, &[state.find(&rules, "fox")?]).remove(0).stats;
    stats.into_iter().find(|(id, _)| &*rules.stat(*id).id == "result").map(|(_, value)| value)
}

struct Wanting(Detail);

impl Observer for Wanting {
    fn detail(&self) -> Detail {
        self.0
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3_000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The compiled code takes many short cuts, and the plain evaluator none.
    #[test]
    fn a_battle_works_a_formula_out_as_the_plain_evaluator_does(source in formulas(&NUMBERS), a in -9..9_i64, b in -90..90_i64, c in -500..500_i64) {
        let stats = [a.into(), b.into(), Number::ratio(c, 100).unwrap()];
        let names = [("a", stats[0].clone()), ("b", stats[1].clone()), ("c", stats[2].clone())];
        let plain = |source: &str| formula::evaluate(&formula::parse(&source.replace("target.", "")).unwrap(), &names).ok();
        let is_sound = |part: &formula::Expr| plain(&source[part.span.clone()]).is_some_and(|value| value.abs().unwrap() < 1_000_000_000.into());
        let mut all_sound = true;
        formula::parse(&source).unwrap().walk(&mut |part| all_sound &= is_sound(part));
        let expected = plain(&format!("floor({source} * 1000) / 1000"));
        // Compiling may refuse a division by zero that this one battle would have stepped round.
        if all_sound || expected.is_none() {
            prop_assert_eq!(in_battle(&source, &stats), expected);
        }
    }

    #[test]
    fn conditions_and_named_values_are_the_same_with_reasons_and_without(source in formulas(&TESTS), a in -1..3_i64, b in -1..3_i64, hp in 1..4_i64) {
        let project = Project::parse(&format!(
            r#"(format: 1,
                tags: {{ "calm": (), "wild": () }},
                actors: {{ "fox": (stats: {{ "hp": {hp}, "max_hp": 4, "a": {a}, "b": {b} }}, counters: ["kept", "held"], brain: Use("think")) }},
                moves: {{ "think": (tags: ["calm"], then: [Let("it_is", "{source}"), Set("kept", "it_is"), If("{source}", [Set("held", 1)], [Set("held", 2)])]) }},
                encounters: {{ "den": (party: ["fox"], enemies: ["fox"]) }})"#
        ));
        let rules = match Rules::compile(&project.unwrap(), "den") {
            Ok(rules) => rules,
            Err(problems) => {
                prop_assert!(problems.to_string().contains("by zero"), "{problems}");
                return Ok(());
            }
        };
        let [without, with] = [Detail::Nothing, Detail::Reasons].map(|detail| {
            let (mut state, mut chance, mut observer) = (State::new(&rules), Seeded::new(b as u64), Wanting(detail));
            let mut battle = Battle::new(&rules, &mut state, &mut chance, &mut observer);
            (battle.step().and_then(|()| battle.step()), state)
        });
        prop_assert_eq!(without, with);
    }
}
