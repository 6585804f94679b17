//! The player who looks ahead: by the solved table of a small fight, or else by playing each option
//! out many times.

use super::{Daydream, Verdict, highest};
use crate::battle::rules::cell;
use crate::battle::{Battle, Decision, Outcome, Rules, State, Team};

const STEPS_PER_TURN: u64 = 20_000;
/// What it takes to overrule the script, in score after one play. It shrinks as noise does.
const TRUST: f64 = 0.25;
/// A battle on a clock has many more turns.
const STEPS_PER_TURN_ON_CLOCK: u64 = 1_500;
/// However many options there are, each is played out at least this far.
const LEAST_HORIZON: u64 = 24;
/// A step costs more for each so many actors.
const CROWD: usize = 12;

pub(super) fn steps_per_turn(rules: &Rules) -> u64 {
    if rules.is_on_clock() { STEPS_PER_TURN_ON_CLOCK } else { STEPS_PER_TURN }
}

/// An option, and a way to go on from it.
#[derive(Clone, Copy)]
struct Line {
    option: usize,
    /// Whether the actor keeps at it whenever it can. That finds what only pays when it is repeated,
    /// and what no brain of the party would follow up.
    persists: bool,
    score: f64,
    wins: u64,
    plays: u64,
}

pub(super) fn weigh(dream: &Daydream, options: &[Decision]) -> Verdict {
    let table = dream.rules.best_play().and_then(|it| it.advise(dream.rules, &dream.state));
    // Where all is lost, the table has no advice, and it still puts up a fight.
    if let Some((picked, chances)) = table.filter(|(picked, chances)| chances[*picked] > 0.0) {
        return Verdict { picked, figures: chances.into_iter().map(thousandths).collect() };
    }
    let line = |option, persists| Line { option, persists, score: 0.0, wins: 0, plays: 0 };
    let mut lines =
        Vec::from_iter((0..options.len()).flat_map(|it| [line(it, false), line(it, true)]));
    let budget = steps_per_turn(dream.rules) / dream.state.roster.len().div_ceil(CROWD) as u64;
    let horizon = (budget / lines.len() as u64).max(LEAST_HORIZON);
    // The worse half is dropped again and again, so most of the work goes into telling the best apart.
    let halvings = u64::from(lines.len().next_power_of_two().ilog2());
    let scripted = dream.scripted();
    let (mut left, mut scratch) = (lines.len(), State::EMPTY);
    while lines[..left].iter().any(|it| it.option != lines[0].option) {
        let mut steps = 0;
        while steps < budget / halvings {
            for line in &mut lines[..left] {
                let (option, actor) = (options[line.option], dream.state.acting);
                let habit = line.persists.then_some((actor, option));
                let play_on = |battle: &mut Battle<'_>| {
                    battle.play_steps(horizon, habit).map(|played| steps += played)
                };
                if dream.play(&mut scratch, (option, line.plays), play_on) {
                    line.score += score(dream.rules, &scratch);
                    line.wins += u64::from(scratch.outcome() == Some(Outcome::Win));
                }
                (line.plays, steps) = (line.plays + 1, steps + 1);
            }
        }
        let merit = |it: &Line| {
            let is_scripted = !it.persists && Some(options[it.option]) == scripted;
            it.score + f64::from(is_scripted) * TRUST * (it.plays as f64).sqrt()
        };
        lines[..left].sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        left = left.div_ceil(2);
    }
    let chance = |option| {
        let own = Vec::from_iter(lines.iter().filter(|it| it.option == option));
        let best = own[highest(own.iter().map(|it| it.plays as f64))];
        thousandths(best.wins as f64 / best.plays as f64)
    };
    Verdict { picked: lines[0].option, figures: (0..options.len()).map(chance).collect() }
}

fn thousandths(chance: f64) -> i64 {
    (chance * 1000.0).round() as i64
}

/// From 0 to 1. A win is above all else, and HP tells near things apart with few samples.
fn score(rules: &Rules, state: &State) -> f64 {
    let share = |team: Team| {
        let most = state.members(team).iter().map(|&it| state.get(it, cell::MAX_HP).max(1) as f64);
        (state.side_hp(team) as f64 / most.sum::<f64>().max(1.0)).min(1.0)
    };
    let (waves, stages) =
        (rules.at(state).sides[1].waves.len() as f64, rules.stages().len().max(1) as f64);
    let of_stage = (f64::from(state.waves[1]) - share(Team::Enemies)).max(0.0) / waves;
    let (party, progress) = (share(Team::Party), (state.stage as f64 + of_stage) / stages);
    match state.outcome() {
        Some(Outcome::Win) => 0.7 + 0.3 * party,
        Some(Outcome::Loss | Outcome::Draw) => 0.5 * progress,
        None => 0.5 * progress + 0.3 * party,
    }
}
