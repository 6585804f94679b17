//! The audit finds the faults that are there, calls proven only what is, and is otherwise quiet.

use std::num::NonZeroUsize;

use counterweight::analysis::{self, Audit, Finding, FindingKind, Grounds, Progress, Run};
use counterweight::battle::{Battle, Outcome, Seeded, State};
use counterweight::project::Project;

use crate::support::{parse, rules, sample, with};

const CLEAN: &str = r#"(
    format: 1,
    constants: { "power": 3 },
    actors: {
        "beast": (template: true, stats: { "hp": 12 }, counters: ["rage"]),
        "fox": (like: "beast", brain: First([If("rage >= 2", Use("maul")), Use("bite")])),
        "rat": (like: "beast", brain: Use("nip")),
    },
    moves: {
        "bite": (damage: "power", after: [Add("rage", 1)]),
        "maul": (damage: 5, after: [Set("rage", 0)]),
        "nip": (damage: "d4"),
    },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)"#;

fn run(project: &Project, run: Run) -> Audit {
    let variants: Vec<_> = project.model().variants.keys().cloned().collect();
    analysis::audit(project, &variants, &run, &Progress::default()).unwrap()
}

/// The findings of the clean project with these pieces of its text replaced.
fn planted(changes: &[(&str, &str)]) -> Vec<Finding> {
    let text = changes.iter().fold(CLEAN.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    });
    run(&parse(&text), Run::new(0, 120)).findings
}

fn brief(findings: &[Finding]) -> String {
    let line = |finding: &Finding| {
        let is_unseen = matches!(finding.evidence, Grounds::Unseen { .. });
        format!("{} {}{}", finding.kind.id(), finding.place, if is_unseen { " unseen" } else { "" })
    };
    findings.iter().map(line).collect::<Vec<_>>().join("; ")
}

const NIP: &str = r#"Use("nip")"#;
const POWER: &str = r#""power": 3"#;
const SPIT: (&str, &str) = (r#""nip": ("#, r#""spit": (damage: 1), "nip": ("#);

#[test]
fn a_clean_project_has_no_findings() {
    assert_eq!(brief(&planted(&[])), "");
    assert_eq!(brief(&run(&sample("snkrx"), Run::new(0, 2)).findings), "");
}

#[test]
fn each_planted_fault_is_one_finding() {
    let cases: [(&[(&str, &str)], &str); 11] = [
        (&[SPIT], "move_never_used moves.spit"),
        (
            &[SPIT, (NIP, r#"First([Use("nip"), Use("spit")])"#)],
            "move_never_used moves.spit unseen",
        ),
        (
            &[SPIT, (NIP, r#"If("hp > 50", Use("spit"), Use("nip"))"#)],
            "condition_never_held actors.rat.brain.when unseen",
        ),
        (
            &[SPIT, (NIP, r#"First([If("hp < 50", Use("nip")), Use("spit")])"#)],
            "condition_always_held actors.rat.brain.rules.1.when unseen",
        ),
        (
            &[(NIP, r#"If("power > 5", Wait, Use("nip"))"#)],
            "condition_never_held actors.rat.brain.when",
        ),
        (
            &[SPIT, (NIP, r#"If("rage > 0", Use("spit"), Use("nip"))"#)],
            "counter_never_raised actors.rat",
        ),
        (
            &[(r#"damage: "d4""#, r#"damage: "d4", after: [Add("rage", 1)]"#)],
            "counter_never_read actors.rat",
        ),
        (
            &[(r#"Add("rage", 1)"#, r#"Add("target.rage", 1)"#)],
            "counter_never_raised actors.fox unseen; counter_never_read actors.rat",
        ),
        (&[(POWER, r#""power": 3, "luck": 1"#)], "unused_value constants.luck"),
        (&[(r#""hp": 12"#, r#""hp": 12, "wit": 1"#)], "unused_value actors.beast.wit"),
        (&[(POWER, r#""power": 3, "a": 1, "b": 1, "c": 1, "e": 1"#)], "unused_value constants.a"),
    ];
    let found = cases.map(|(changes, _)| brief(&planted(changes)));
    assert_eq!(found, cases.map(|(_, expected)| expected));
}

#[test]
fn what_is_hardly_reached_is_not_called_dead() {
    let rare = r#"If("chance(3%) and hp > 50", Use("spit"), Use("nip"))"#;
    assert_eq!(brief(&planted(&[SPIT, (NIP, rare)])), "");
}

#[test]
fn a_variant_can_bring_a_rule_to_life_or_a_battle_to_a_stall() {
    let gated = (NIP, r#"If("power > 5", Use("spit"), Use("nip"))"#);
    let variant = |set: &str| format!(r#"variants: {{ "odd": (set: {{ {set} }}) }}, encounters:"#);
    let findings = |set: &str| planted(&[SPIT, gated, ("encounters:", &variant(set))]);
    assert_eq!(brief(&findings(r#""constants.power": 6"#)), "");
    assert_eq!(
        brief(&findings(r#""constants.power": 4"#)),
        "condition_never_held actors.rat.brain.when unseen"
    );

    let stalled = planted(&[("encounters:", &variant(r#""actors.beast.hp": 9999"#))]);
    assert_eq!(brief(&stalled), "stall encounters.den");
    let Grounds::Seen { scenario, .. } = &stalled[0].evidence else { panic!("no battle") };
    assert_eq!(scenario.variant.as_deref(), Some("odd"));
}

#[test]
fn two_sides_that_fall_together_have_not_stalled() {
    let blast = r#"target: User, then: [Lose(99, All(Everyone))]"#;
    let project = parse(&CLEAN.replace(r#"damage: "d4""#, blast));
    let findings = run(&project, Run::new(0, 5)).findings;
    assert!(findings.iter().all(|it| it.kind != FindingKind::Stall), "{findings:?}");
}

#[test]
fn stratos_shows_its_two_shipped_bugs() {
    let findings = run(&sample("stratos"), Run::new(7000, 60)).findings;
    assert!(findings.len() <= 10, "{findings:#?}");
    let about = |name: &str| {
        brief(&Vec::from_iter(findings.iter().filter(|it| it.message.contains(name)).cloned()))
    };
    assert_eq!(about("`revives`"), "counter_never_raised actors.delilah");
    assert_eq!(about("just_jumped"), "condition_always_held tables.stratos.wind_up.needs unseen");
}

#[test]
fn the_duel_stalls_at_the_seed_given_on_any_number_of_threads() {
    let (project, battles) = (sample("duel"), Run::new(500, 200));
    let audit = run(&project, battles);
    assert_eq!(brief(&audit.findings), "stall encounters.rigid");
    assert_eq!(audit, run(&project, battles.on_threads(NonZeroUsize::new(1))));

    let Grounds::Seen { seed, .. } = audit.findings[0].evidence else { panic!("no battle") };
    let rules = rules(&project, "rigid");
    let mut state = State::new(&rules);
    let outcome = Battle::new(&rules, &mut state, &mut Seeded::new(seed), &mut ()).play();
    assert_eq!(outcome, Ok(Outcome::Draw));
}

#[test]
fn a_fault_names_its_encounter() {
    let project = with(&parse(CLEAN), &[("moves.bite.damage", "power / rage")]);
    let stopped = analysis::audit(&project, &[], &Run::new(0, 5), &Progress::default());
    assert!(stopped.unwrap_err().to_string().starts_with("in encounter `den`: "));
}
