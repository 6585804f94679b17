//! Exact cells of the hits-to-kill table, held to sampled battles of an ordinary encounter.

use counterweight::analysis::{Cell, Count, TableRequest, hits_to_kill};
use counterweight::battle::{Battle, Detail, Event, Observer, Rules, Seeded, State};
use counterweight::project::Project;

use crate::support::{parse, rules};

const BATTLES: u64 = 400;

/// Counts, as a player would, up to the rat's fall.
struct Tally<'a> {
    rules: &'a Rules,
    hits: u64,
    fell_in: u32,
}

impl Observer for Tally<'_> {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        match *event {
            Event::Hit { actor, .. } if state.label(self.rules, actor) == "rat" => self.hits += 1,
            Event::Fell { actor, .. } | Event::Left { actor, .. }
                if state.label(self.rules, actor) == "rat" =>
            {
                self.fell_in = state.round();
            }
            _ => {}
        }
    }
}

/// The rat's hits taken and last round, if it falls. A round with no hit counts as one.
fn battle(rules: &Rules, seed: u64) -> Option<[u64; 2]> {
    let (mut state, mut chance) = (State::new(rules), Seeded::new(seed));
    let (mut tally, mut hits, mut before) = (Tally { rules, hits: 0, fell_in: 0 }, 0, (1, 0));
    loop {
        Battle::new(rules, &mut state, &mut chance, &mut tally).step().ok()?;
        let has_fallen = !state.is_standing(state.find(rules, "rat")?);
        if has_fallen || state.round() > before.0 {
            hits += (tally.hits - before.1).max(1);
            before = (state.round(), tally.hits);
        }
        if has_fallen || state.outcome().is_some() {
            return has_fallen.then_some([hits, tally.fell_in.into()]);
        }
    }
}

/// Gives whether the cell is exact and left to chance, once the battles are seen to agree with it.
#[track_caller]
fn agrees(what: &str, cell: &Cell, samples: &[Option<u64>]) -> bool {
    let fell = Vec::from_iter(samples.iter().flatten().copied());
    let spread = match &cell.count {
        Count::Hits(only) | Count::Rounds(only) => {
            assert!(
                samples.iter().all(|it| *it == Some(*only)),
                "{what}: {only} against {samples:?}"
            );
            return false;
        }
        Count::Never => {
            assert_eq!(fell, [0; 0], "{what}");
            return false;
        }
        Count::Varies(spread) if spread.trials.is_none() => spread,
        _ => return false,
    };
    let range = spread.least..=spread.most.unwrap_or(u64::MAX);
    assert!(fell.iter().all(|count| range.contains(count)), "{what}: {range:?} against {fell:?}");
    // By the Dvoretzky–Kiefer–Wolfowitz bound, a true cell fails this once in 100,000.
    let (tolerance, mut chance) = ((2e5_f64.ln() / 2.0 / samples.len() as f64).sqrt(), 0.0);
    for &(count, own) in &spread.chances {
        chance += own;
        let seen = fell.iter().filter(|it| **it <= count).count() as f64 / samples.len() as f64;
        assert!((seen - chance).abs() < tolerance, "{what}: by {count}, {chance} against {seen}");
    }
    assert!((chance + spread.never - 1.0).abs() < 1e-8, "{what}: the chances add up to {chance}");
    true
}

#[test]
fn exact_times_agree_with_battles_in_generated_projects() {
    let duel = r#"encounters: { "cell": (
        level: 2, party: ["fox"], enemies: [(actor: "rat", brain: Wait)], no_set_bonuses: true, turns: (limit: 200),
    ),"#;
    let (mut request, mut compared) = (TableRequest::default(), 0);
    (request.is_timed, request.units) = (true, vec!["fox".into()]);
    // An enemy on a clock has turns in a battle, and none in the table.
    for seed in (0..200).step_by(2) {
        let text = super::text(seed)
            .replacen("encounters: {", duel, 1)
            .replace(r#"constants: { "power": 1 },"#, "");
        let text =
            text.replace(r#""base": (template"#, r#""base": (measure: Hits("jab"), template"#);
        let project = Project::parse(&text).unwrap();
        let (Ok(table), Ok(rules)) =
            (hits_to_kill(&project, &request), Rules::compile(&project, "cell"))
        else {
            continue;
        };
        let cell = table
            .cells()
            .find(|(row, it)| row.kind.noun() == "rounds" && (it.merge, it.arena) == (1, 2));
        // The table keeps a fallen unit standing, and plays for longer.
        let is_comparable = |cell: &Cell| {
            cell.unit_falls_at.is_none() && cell.count.top().is_none_or(|it| it < 100.0)
        };
        if let Some((_, cell)) =
            cell.filter(|(_, cell)| is_comparable(cell) && cell.count.error().is_none())
        {
            let samples = Vec::from_iter((0..BATTLES).map(|seed| Some(battle(&rules, seed)?[1])));
            compared += u32::from(agrees(&format!("project {seed}"), cell, &samples));
        }
    }
    assert!(compared >= 5, "only {compared} exact cells were left to chance");
}

#[test]
fn exact_hits_agree_with_battles_for_each_roll_rule_and_defence() {
    let attacks = [
        r#"damage: "2d4 + 1""#,
        r#"damage: "between(2, 4)", hits: "d3""#,
        r#"damage: "if(proc(1, 3), 12, 3)""#,
        r#"damage: "3 + rage", then: [If("chance(40%)", [Add("rage")])]"#,
        r#"then: [If("chance(60%)", [Damage("d8")], [Lose(1)])]"#,
        r#"damage: 4, on_hit: [If("chance(30%)", [Give("soft", 999)])]"#,
    ];
    let rules_of_damage = [
        "base",
        "base * if(target.hp_share < 50%, 2, 1) + target.soft",
        "base * chance(70%) + target.soft",
    ];
    let defences = [
        "",
        r#"(on: WhileHit, then: [Let("soak", "min(amount, shield)"), Add("shield", "-soak"), SetAmount("amount - soak")])"#,
        r#"(on: Fall, once: true, then: [Revive("d10", User)])"#,
        r#"(on: AfterHit, when: "chance(25%)", then: [Heal(3, User)])"#,
        r#"(on: AfterHit, when: "chance(10%)", then: [Give("frail", 999, User)])"#,
    ];
    let mut compared = 0;
    for (attack, (rule, defence)) in attacks.iter().flat_map(|it| {
        std::iter::repeat(it)
            .zip(rules_of_damage.iter().flat_map(|it| std::iter::repeat(it).zip(defences)))
    }) {
        let project = parse(&format!(
            r#"(
            format: 1,
            hit: {{ "dealt": "{rule}" }},
            statuses: {{ "soft": (), "frail": (multiply: {{ "max_hp": 0.5 }}) }},
            actors: {{
                "fox": (stats: {{ "hp": 9 }}, counters: ["rage"], brain: Use("bite"), measure: Hits("bite")),
                "rat": (stats: {{ "hp": "28 + d4", "shield": 7 }}, hooks: [{defence}], brain: Wait),
            }},
            moves: {{ "bite": ({attack}) }},
            encounters: {{ "cell": (party: ["fox"], enemies: ["rat"]) }},
            progression: (enemies: {{ "rat": () }}, arenas: 1),
        )"#
        ));
        let (table, rules) =
            (hits_to_kill(&project, &TableRequest::default()).unwrap(), rules(&project, "cell"));
        let samples = Vec::from_iter((0..BATTLES).map(|seed| Some(battle(&rules, seed)?[0])));
        compared += u32::from(agrees(
            &format!("{attack}; {rule}; {defence}"),
            &table.rows[0].cells[0],
            &samples,
        ));
    }
    assert!(compared >= 85, "only {compared} of 90 were exact");
}
