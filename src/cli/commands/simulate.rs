//! `simulate`: plays a run of battles.

use clap::Args;

use crate::analysis::{
    Interval, Solution, StageFigures, Stopped, Summary, percent, simulate, solve, solve_best,
    why_we_lose,
};
use crate::battle::{Outcome, Rules};
use crate::cli::battles::{RunArgs, with_progress, with_progress_of};
use crate::cli::input::ProjectArgs;
use crate::cli::output::{About, Marked, counted, grouped, note};
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output, contrast, watch};
use crate::json::{Json, json};
use crate::project::model::Battles;

const OUTCOMES: [(&str, Outcome); 3] =
    [("Wins", Outcome::Win), ("Losses", Outcome::Loss), ("Draws", Outcome::Draw)];

#[derive(Args)]
pub(in crate::cli) struct Simulate {
    /// The encounter to play [default: the only one]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// Solve over every branch, in place of sampling; for small battles
    #[arg(long, conflicts_with_all = ["battles", "seed"])]
    exact: bool,
    /// Also say what sets the losses apart from the wins
    #[arg(long, conflicts_with = "exact")]
    why: bool,
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

impl Simulate {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let (is_best, run) = (self.exact && self.battles.player.is_best(), self.battles.run());
        let input = if is_best {
            self.source.read()?.checked()?
        } else {
            self.battles.read(&self.source)?
        };
        let encounter = input.encounter(self.encounter.as_deref())?;
        let rules = Rules::compile(&input.project, encounter).map_err(|p| input.stopped(p))?;
        if self.exact {
            let solve = if is_best { solve_best } else { solve };
            let solution = with_progress_of("states", None, |progress| solve(&rules, progress));
            let output = output.marked(&input.project, About::Encounter(encounter.clone()));
            return show_solution(&rules, &solution.map_err(|it| input.stopped(it))?, output);
        }
        let summary = with_progress(Some(run.battles), |progress| simulate(&rules, &run, progress))
            .map_err(|stopped| match &stopped {
                Stopped::Fault(fault) => watch::fault(&input, &self.source, encounter, None, fault),
                _ => input.stopped(stopped),
            })?;
        for (actor, lost) in summary.stuck() {
            let lost = counted(lost, "action");
            note(format!("warning: `{}` lost {lost}, since it had no move available", actor.id));
        }
        let why = self.why.then(|| {
            with_progress(Some(run.battles), |progress| why_we_lose(&rules, &run, progress))
        });
        let why = why.transpose().map_err(|stopped| input.stopped(stopped))?;
        let text = || {
            let (name, battles) = (&rules.encounter().name, counted(run.battles, "battle"));
            let (figures, moves) = (figures(&summary), moves(&summary));
            let (stages, why) = (stages(&summary), contrast::to_text(why.as_ref()));
            format!("{name}: {battles} from seed {}\n\n{figures}\n{stages}{moves}{why}", run.seed)
        };
        output
            .marked(&input.project, About::Encounter(encounter.clone()))
            .show(|| contrast::added_to(to_json(&summary), why.as_ref()), text)?;
        Ok(Answer::Yes)
    }
}

fn show_solution(rules: &Rules, solution: &Solution, output: Marked) -> Result<Answer, Failure> {
    let unit = if rules.is_on_clock() { "seconds" } else { "rounds" };
    let json = || {
        json!({
            "win_rate": solution.rate(Outcome::Win),
            "loss_rate": solution.rate(Outcome::Loss),
            "draw_rate": solution.rate(Outcome::Draw),
            (format!("mean_{unit}")): solution.mean_length,
            (format!("mean_{unit}_won")): solution.mean_length_of(Outcome::Win),
            (format!("mean_{unit}_lost")): solution.mean_length_of(Outcome::Loss),
            "states": solution.states,
        })
    };
    output.show(json, || {
        let mut table = Table::new(3);
        for (name, outcome) in OUTCOMES {
            let rate = solution.rate(outcome);
            table.row([name, &percent(rate), &format!("{rate:.9}")]);
        }
        let (name, states) = (&rules.encounter().name, counted(solution.states, "state"));
        let length = solution.mean_length;
        format!("{name}: solved over {states}\n\n{table}\nMean length: {length:.6} {unit}")
    })?;
    Ok(Answer::Yes)
}

pub(super) fn length_unit(summary: &Summary) -> &'static str {
    if summary.is_on_clock() { "seconds" } else { "rounds" }
}

fn to_json(summary: &Summary) -> Json {
    let ends = |interval: Interval| [interval.low, interval.high];
    let uses = summary.move_totals().map(|(used, total)| (used.id.to_string(), json!(total)));
    let lost = summary.stuck().map(|(actor, total)| (actor.id.to_string(), json!(total)));
    let unit = length_unit(summary);
    json!({
        "battles": summary.battles(),
        "wins": summary.count(Outcome::Win),
        "losses": summary.count(Outcome::Loss),
        "draws": summary.count(Outcome::Draw),
        "win_rate": summary.win_rate(),
        "win_rate_interval": ends(summary.win_rate_interval()),
        (format!("mean_{unit}")): summary.mean_length(),
        (format!("mean_{unit}_interval")): ends(summary.mean_length_interval()),
        (format!("mean_{unit}_won")): summary.mean_length_of(Battles::Wins),
        (format!("mean_{unit}_lost")): summary.mean_length_of(Battles::Losses),
        "stages": summary.stages().iter().map(stage_json).collect::<Vec<_>>(),
        "move_uses": uses.collect::<Json>(),
        "lost_actions": lost.collect::<Json>(),
    })
}

fn figures(summary: &Summary) -> Table {
    let Interval { low, high } = summary.win_rate_interval();
    let rate = match summary.count(Outcome::Win) {
        0 => format!("no wins: below {}, with 95% confidence", percent(high)),
        wins if wins == summary.battles() => {
            format!("all won: above {}, with 95% confidence", percent(low))
        }
        _ => {
            let [rate, low, high] = [summary.win_rate(), low, high].map(percent);
            format!("{rate} (95% interval: {low} to {high})")
        }
    };
    let mut table = Table::new(2);
    table.row(["Win rate", &rate]);
    table.row(["Mean length", &format!("{:.2} {}", summary.mean_length(), length_unit(summary))]);
    for (name, battles) in [("  of wins", Battles::Wins), ("  of losses", Battles::Losses)] {
        summary.mean_length_of(battles).inspect(|mean| table.row([name, &format!("{mean:.2}")]));
    }
    for (name, outcome) in OUTCOMES {
        let typical = summary.typical(outcome).map(|seed| format!(" (a typical one: seed {seed})"));
        table.row([name, &(grouped(summary.count(outcome)) + &typical.unwrap_or_default())]);
    }
    table
}

fn stage_json(stage: &StageFigures) -> Json {
    let supplies = stage.supplies.iter().map(|(stat, mean)| (stat.id.to_string(), json!(*mean)));
    json!({
        "encounter": &*stage.encounter.id,
        "reached": stage.reached,
        "won": stage.won,
        "standing": (stage.reached > 0).then_some(stage.standing),
        "left": supplies.filter(|_| stage.reached > 0).collect::<Json>(),
    })
}

fn stages(summary: &Summary) -> String {
    let mut table = Table::new(1);
    let stages = summary.stages();
    let Some(first) = stages.first() else { return String::new() };
    let supplies = first.supplies.iter().map(|(stat, _)| &*stat.name);
    table.row(["Stage", "Reached", "Won", "Standing"].into_iter().chain(supplies));
    for stage in &stages {
        let means = [stage.standing].into_iter().chain(stage.supplies.iter().map(|it| it.1));
        let means = means.filter(|_| stage.reached > 0).map(|mean| format!("{mean:.1}"));
        let counts = [stage.encounter.id.to_string(), grouped(stage.reached), grouped(stage.won)];
        table.row(counts.into_iter().chain(means));
    }
    format!("{table}\n")
}

fn moves(summary: &Summary) -> Table {
    let mut table = Table::new(2);
    table.row(["Actor", "Move", "Uses", "Per battle"]);
    for uses in summary.move_uses() {
        let mean = match summary.per_battle(uses.total) {
            ..0.01 => "< 0.01".to_owned(),
            mean => format!("{mean:.2}"),
        };
        table.row([&*uses.actor.id, &uses.used.id, &grouped(uses.total), &mean]);
    }
    table
}
