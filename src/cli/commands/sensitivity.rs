//! `sensitivity`: which numbers move the win rate most.

use clap::Args;

use crate::analysis::{self, Evidence, Nudge, Nudges, Progress, percent};
use crate::cli::battles::{RunArgs, with_progress};
use crate::cli::input::ProjectArgs;
use crate::cli::output::{About, counted};
use crate::cli::table::Table;
use crate::cli::values::exact;
use crate::cli::{Answer, Failure, Output};
use crate::json::{Json, json};

const GROUPS: [(Evidence, &str); 3] = [
    (Evidence::Clear, "Effects"),
    (Evidence::Noise, "Within noise, allowing for how many numbers were tried"),
    (Evidence::NoBattleChanged, "Changed no battle's outcome or length"),
];

#[derive(Args)]
pub(in crate::cli) struct Sensitivity {
    /// The encounter to play [default: the only one]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// Try only these numbers, where `*` matches any one part; can be repeated [default: all]
    #[arg(long, value_name = "PATH")]
    vary: Vec<String>,
    #[command(flatten)]
    source: ProjectArgs,
    #[command(flatten)]
    battles: RunArgs,
}

impl Sensitivity {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let (input, run) = (self.battles.read(&self.source)?, self.battles.run());
        let encounter = input.encounter(self.encounter.as_deref())?;
        for path in &self.vary {
            let named = input.project.values(Some(path));
            named.map_err(|problem| {
                Failure::of_argument(format!("--vary {path}"), problem.message)
            })?;
        }
        let nudges = Nudges::find(&input.project, encounter, &self.vary, &Progress::default())
            .map_err(|stopped| input.stopped(stopped))?;
        let found = with_progress(Some(nudges.battles(&run)), |progress| {
            nudges.play(&run, progress, |_| {})
        })
        .map_err(|stopped| input.stopped(stopped))?;
        let text = || {
            let (rate, battles) = (percent(found.win_rate), counted(run.battles, "battle"));
            format!("Win rate {rate}, in {battles} from seed {}\n{}", run.seed, to_text(&found))
        };
        output
            .marked(&input.project, About::Encounter(encounter.clone()))
            .show(|| to_json(&found), text)?;
        Ok(Answer::Yes)
    }
}

fn step(nudge: &Nudge) -> String {
    format!("{} -> {}", nudge.value.text, nudge.to)
}

fn to_text(found: &analysis::Sensitivity) -> String {
    if found.effects.is_empty() && found.refused.is_empty() {
        return "\nThere is no plain number to try that this encounter reads.".to_owned();
    }
    let mut text = String::new();
    for (evidence, title) in GROUPS {
        let mut table = Table::new(2);
        table.row(["Number", "Step", "Points of win rate (95% interval)"]);
        for effect in found.with(evidence) {
            let nudge = &effect.nudge;
            table.row([&nudge.value.path, &step(nudge), &effect.change.spelled(100.0)]);
        }
        match found.with(evidence).count() {
            0 => text += &format!("\n{title}: none\n"),
            count => text += &format!("\n{title}: {count}\n{table}"),
        }
    }
    if !found.refused.is_empty() {
        text += "\nCan't be played after the step\n";
    }
    for (nudge, why) in &found.refused {
        text += &format!("{}  {}  {why}\n", nudge.value.path, step(nudge));
    }
    text
}

fn to_json(found: &analysis::Sensitivity) -> Json {
    let entry = |nudge: &Nudge| json!({ "path": nudge.value.path, "old": exact(&nudge.value.text), "new": exact(&nudge.to) });
    let effects = found.effects.iter().map(|effect| {
        let (mut entry, interval) = (entry(&effect.nudge), effect.change.interval);
        entry["difference"] = json!(effect.change.mean);
        entry["interval"] = json!([interval.low, interval.high]);
        entry["evidence"] = json!(match effect.evidence {
            Evidence::Clear => "clear",
            Evidence::Noise => "noise",
            Evidence::NoBattleChanged => "no_battle_changed",
        });
        entry
    });
    let refused = found.refused.iter().map(|(nudge, why)| {
        let mut entry = entry(nudge);
        entry["error"] = json!(why);
        entry
    });
    json!({
        "win_rate": found.win_rate,
        "effects": effects.collect::<Json>(),
        "refused": refused.collect::<Json>(),
    })
}
