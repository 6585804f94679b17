//! `tune`: finds the values that give a win rate, or that meet the project's targets.

use clap::{ArgGroup, Args};

use crate::analysis::{self, Aim, Confirmed, Interval, Tuned, Vary, percent, typed_number};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::{Changes, Input, ProjectArgs};
use crate::cli::output::{About, counted, note};
use crate::cli::table::Table;
use crate::cli::values::values_json;
use crate::cli::{Answer, Failure, Output, watch};
use crate::json::{Json, json};
use crate::project::Project;
use crate::project::model::Goal;

#[derive(Args)]
#[command(group(ArgGroup::new("aim").required(true).args(["win_rate", "targets"])))]
pub(in crate::cli) struct Tune {
    /// The encounter to play. Targets name their own
    #[arg(long, value_name = "ID", required_unless_present = "targets")]
    encounter: Option<String>,
    /// A value that may change, and its range, ends included; can be repeated
    #[arg(long, value_name = "PATH=FROM..TO[:STEP]", required = true)]
    vary: Vec<Vary>,
    /// The win rate to reach, such as 0.6 or 60%
    #[arg(long, value_name = "R", value_parser = rate, allow_negative_numbers = true)]
    win_rate: Option<f64>,
    /// How far from that rate counts as reached; 2% is 2 percentage points
    #[arg(long, value_name = "T", default_value = "2%", conflicts_with = "targets")]
    #[arg(value_parser = rate, allow_negative_numbers = true)]
    tolerance: f64,
    /// Meet all of the project's targets instead
    #[arg(long)]
    targets: bool,
    /// Save the values if they reach the aim: in the variant, if there is one
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

fn rate(text: &str) -> Result<f64, String> {
    typed_number(text).map(|number| number.to_f64())
}

impl Tune {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let mut input = self.battles.read(&self.source)?;
        self.encounter.iter().try_for_each(|id| input.require_encounter(id))?;
        let variant = &self.source.changes.variant;
        let (aim, played) = match (self.win_rate, self.encounter.as_deref()) {
            (Some(rate), Some(id)) => {
                (Aim::WinRate { encounter: id.into(), rate, tolerance: self.tolerance }, Some(id))
            }
            _ => {
                // Each target applies its own variant.
                input.project = input.before_variants(&self.source.changes)?;
                (Aim::Targets { variant: variant.as_deref().map(Into::into) }, None)
            }
        };
        let tune = analysis::Tune::new(&input.project, &self.vary, aim, self.battles.run())?;
        let tuned = with_progress(None, |progress| tune.play(progress, |_| {}))
            .map_err(|stopped| watch::stopped_at_values(&input, &self.source, played, &stopped))?;
        let is_written = self.write && tuned.is_reached && self.save(&input, &tuned)?;
        let ending = match (self.write, tuned.is_reached) {
            _ if is_written => format!("Saved in {}.", self.source.project.display()),
            (true, true) => "The file has these values already.".into(),
            (false, true) => "Nothing was saved. Add --write to save these values.".into(),
            (_, false) => "Nothing was saved.".into(),
        };
        let json = || self.to_json(&input.project, &tuned, is_written);
        output
            .marked(
                &input.project,
                self.encounter
                    .as_deref()
                    .map_or(About::Everything, |id| About::Encounter(id.into())),
            )
            .show(json, || format!("{}\n{ending}", to_text(&tune, &tuned)))?;
        Ok(tuned.is_reached.into())
    }

    /// Returns whether the file changed.
    fn save(&self, input: &Input, tuned: &Tuned) -> Result<bool, Failure> {
        let (project, Changes { variant, set }) = (input.written(), &self.source.changes);
        let now = variant.as_ref().map_or(Ok(project.clone()), |id| project.with_variant(id))?;
        let changed: Vec<_> = (self.vary.iter().zip(&tuned.values))
            .filter(|(vary, (_, value))| vary.today(&now).as_ref() != Some(value))
            .map(|(_, value)| value.clone())
            .collect();
        if !set.is_empty() {
            note("warning: the answer depends on the values of --set, which aren't saved");
        }
        if !changed.is_empty() {
            input.save(&changed, &self.source)?;
        }
        Ok(!changed.is_empty())
    }

    fn to_json(&self, project: &Project, tuned: &Tuned, is_written: bool) -> Json {
        let mut json = json!({
            "values": values_json(&tuned.values),
            "win_rate": Json::Null,
            "reached": tuned.is_reached,
            "confirmed_from_seed": tuned.confirmed_from,
            "tried": tuned.tried.len(),
            "written": is_written,
        });
        let sample = match &tuned.confirmed {
            Confirmed::WinRate(all) => {
                Some((all.win_rate(), all.win_rate_interval(), all.battles()))
            }
            Confirmed::Targets(results) => {
                json["targets"] = results.iter().map(super::check::to_json).collect();
                let is_asked = |id: &str| self.encounter.as_deref().is_none_or(|it| it == id);
                let mut goals = project.model().targets.values().zip(results);
                goals.find_map(|(target, result)| match &*target.goal.value {
                    Goal::WinRate { encounter, .. } if is_asked(&encounter.id) => result.sample,
                    _ => None,
                })
            }
        };
        if let Some((rate, interval, battles)) = sample {
            json["win_rate"] = json!(rate);
            json["win_rate_interval"] = json!([interval.low, interval.high]);
            json["battles"] = json!(battles);
        }
        json
    }
}

fn to_text(tune: &analysis::Tune, tuned: &Tuned) -> String {
    let mut table = Table::new(1);
    table.row(["Value", "Today", "Tuned"]);
    for ((vary, today), (path, value)) in tune.varied.iter().zip(&tune.today).zip(&tuned.values) {
        let today = today.as_ref().map_or("-".into(), |today| vary.shown(today));
        table.row([path, &today, &vary.shown(value)]);
    }
    let figures = match &tuned.confirmed {
        Confirmed::Targets(results) => super::check::to_text(results, tuned.confirmed_from),
        Confirmed::WinRate(summary) => {
            let Interval { low, high } = summary.win_rate_interval();
            let [rate, low, high] = [summary.win_rate(), low, high].map(percent);
            let battles = counted(summary.battles(), "battle");
            format!("Win rate {rate} (95% interval: {low} to {high}), in {battles}")
        }
    };
    format!(
        "{}\n\n{table}\nTried {}. On seeds that the search didn't use, from {}:\n{figures}\n",
        tune.verdict(tuned),
        counted(tuned.tried.len() as u64, "candidate"),
        tuned.confirmed_from,
    )
}
