//! `find`: lists the battles of a run for which a formula holds.

use clap::{Args, ValueEnum};

use crate::analysis::{FindStopped, Finder, Interval, Keep, Matches, Ranking, Stopped, percent};
use crate::battle::{Outcome, Rules};
use crate::cli::battles::{RunArgs, whole, with_progress};
use crate::cli::input::ProjectArgs;
use crate::cli::output::{About, counted, grouped};
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output, contrast, watch};
use crate::formula::Span;
use crate::json::{Json, json};

#[derive(Args)]
pub(in crate::cli) struct Find {
    /// The encounter to play [default: the only one]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// What has to hold of the finished battle, as in "lost and rat.times_revived >= 3"
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    formula: String,
    /// List only the first N matches; all are still counted
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole(text, 0, u64::MAX))]
    limit: Option<u64>,
    /// Which matches come first
    #[arg(long, value_enum, default_value_t = Sort::Seed)]
    sort: Sort,
    /// Also say what sets the matches apart from the other battles
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sort {
    Seed,
    Closest,
    Shortest,
    Longest,
}

impl Find {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let (input, run) = (self.battles.read(&self.source)?, self.battles.run());
        let encounter = input.encounter(self.encounter.as_deref())?;
        let finder = Finder::new(&input.project, encounter).map_err(|p| input.stopped(p))?;
        let query = finder.query(&self.formula).map_err(|e| self.mistake(&e.span, &e.message))?;
        let failure = |stopped| match &stopped {
            FindStopped::Formula { error, .. } => self.mistake(&error.span, &stopped.to_string()),
            FindStopped::Run(Stopped::Fault(fault)) => {
                watch::fault(&input, &self.source, encounter, None, fault)
            }
            FindStopped::Run(stopped) => input.stopped(stopped.clone()),
        };
        let total = Some(run.battles);
        let matches = with_progress(total, |progress| query.find(&run, self.keep(), progress))
            .map_err(failure)?;
        let why = self.why.then(|| with_progress(total, |progress| query.contrast(&run, progress)));
        let why = why.transpose().map_err(failure)?;
        output.marked(&input.project, About::Encounter(encounter.clone())).show(
            || contrast::added_to(to_json(&matches), why.as_ref()),
            || to_text(finder.rules(), &matches) + &contrast::to_text(why.as_ref()),
        )?;
        Ok(Answer::Yes)
    }

    fn keep(&self) -> Keep {
        let ranking = match self.sort {
            Sort::Seed => Ranking::Seed,
            Sort::Closest => Ranking::Closest,
            Sort::Shortest => Ranking::Shortest,
            Sort::Longest => Ranking::Longest,
        };
        let limit = self.limit.and_then(|limit| limit.try_into().ok());
        Keep::first(limit.unwrap_or(usize::MAX), ranking)
    }

    fn mistake(&self, span: &Span, cause: &str) -> Failure {
        let width = |span: Span| self.formula.get(span).map_or(0, |text| text.chars().count());
        let (before, marks) = (width(0..span.start), "^".repeat(width(span.clone()).max(1)));
        let line = self.formula.replace(char::is_control, " ");
        Failure::of_argument(format!("--where, column {}", before + 1), cause)
            .with_hint(format!("  {line}\n  {}{marks}", " ".repeat(before)))
    }
}

fn to_json(matches: &Matches) -> Json {
    let Interval { low, high } = matches.share_interval();
    json!({
        "battles": matches.battles(),
        "matches": matches.count(),
        "share": matches.share(),
        "share_interval": [low, high],
        "seeds": matches.kept().iter().map(|found| found.seed).collect::<Vec<_>>(),
    })
}

fn to_text(rules: &Rules, matches: &Matches) -> String {
    let Interval { low, high } = matches.share_interval();
    let [share, low, high] = [matches.share(), low, high].map(percent);
    let (count, battles) = (grouped(matches.count()), counted(matches.battles(), "battle"));
    let name = &rules.encounter().name;
    let heading = format!("{name}: {count} of {battles}, {share} (95% interval: {low} to {high})");
    if matches.kept().is_empty() {
        return heading;
    }
    let (unit, places) = if rules.is_on_clock() { ("Seconds", 2) } else { ("Rounds", 0) };
    let mut table = Table::new(2);
    table.row(["Seed", "Outcome", unit, "Winner's HP"]);
    for found in matches.kept() {
        let outcome = match found.outcome {
            Outcome::Win => "win",
            Outcome::Loss => "loss",
            Outcome::Draw => "draw",
        };
        let (length, hp) = (format!("{:.places$}", found.length), found.hp_left.map(percent));
        table.row([&found.seed.to_string(), outcome, &length, &hp.unwrap_or_default()]);
    }
    match matches.count() - matches.kept().len() as u64 {
        0 => format!("{heading}\n\n{table}"),
        more => format!("{heading}\n\n{table}and {} more", grouped(more)),
    }
}
