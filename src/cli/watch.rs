//! Spells out the `record` command that shows a battle, for a fault or a finding.

use super::Failure;
use super::input::{Input, ProjectArgs, quoted};
use crate::analysis::{Stopped, VaryStopped};
use crate::battle::Fault;
use crate::project::model::Player;
use crate::replay::EXTENSION;

/// A fault of a run in a `variant` or else in the arguments' own, and the way to watch it.
pub(super) fn fault(
    input: &Input,
    source: &ProjectArgs,
    encounter: &str,
    variant: Option<&str>,
    fault: &Fault,
) -> Failure {
    let failure = input.refuse(&[fault.to_problem()]);
    with_way_to_watch(
        failure,
        &(source.spelled(variant) + &player(input.project.player())),
        encounter,
        fault,
    )
}

/// Names the values at which a sweep or a tuning stopped, and for a fault the way to watch it.
pub(super) fn stopped_at_values(
    input: &Input,
    source: &ProjectArgs,
    encounter: Option<&str>,
    stopped: &VaryStopped,
) -> Failure {
    let problems = stopped.cause.problems().into_iter();
    let failure = Failure(
        problems.map(|it| format!("with {}: {}", stopped.point(), input.explain(&it))).collect(),
    );
    let (Stopped::Fault(fault), Some(encounter)) = (&stopped.cause, encounter) else {
        return failure;
    };
    let values: String = stopped.values.iter().map(|(path, value)| set(path, value)).collect();
    with_way_to_watch(
        failure,
        &(source.spelled(None) + &values + &player(input.project.player())),
        encounter,
        fault,
    )
}

/// The command that records one battle of the project that `arguments` give.
pub(super) fn command(arguments: &str, encounter: &str, seed: u64, file_stem: &str) -> String {
    let (encounter, file) = (quoted(encounter), format!("{file_stem}.{EXTENSION}"));
    format!("counterweight record {arguments} --encounter {encounter} --seed {seed} --out {file}")
}

fn with_way_to_watch(failure: Failure, arguments: &str, encounter: &str, fault: &Fault) -> Failure {
    let Some(seed) = fault.seed else { return failure };
    let record = command(arguments, encounter, seed, "fault");
    failure.with_hint(format!("To watch that battle up to the fault, record it:\n  {record}"))
}

/// The argument that names a player, if one has to.
pub(super) fn player(player: Player) -> String {
    if player == Player::Script { String::new() } else { format!(" --player {}", player.id()) }
}

fn set(path: &str, value: impl std::fmt::Display) -> String {
    format!(" --set {}", quoted(&format!("{path}={value}")))
}
