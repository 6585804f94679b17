//! `odds`: the exact chance of each move that an actor can pick.

use clap::Args;

use crate::analysis::{self, Progress, Stopped, percent};
use crate::battle::{Adjustment, Rules, Values};
use crate::cli::input::{Assignment, Input, ProjectArgs};
use crate::cli::output::About;
use crate::cli::table::Table;
use crate::cli::{Answer, Failure, Output};
use crate::formula::Number;
use crate::json::{Json, json};
use crate::project::typed_value;

#[derive(Args)]
pub(in crate::cli) struct Odds {
    /// The encounter that it fights in [default: the only one]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// The actor; a repeated one is written as `rat#2`
    #[arg(long, value_name = "ID")]
    actor: String,
    /// Change the start of the battle, as in `round=3`, `rat.hp=0`, `rat.history=bite,claw`,
    /// `rat.cooldown.bite=2` or `rat.actions_left=2`; can be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    state: Vec<Assignment>,
    #[command(flatten)]
    source: ProjectArgs,
}

impl Odds {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let input = self.source.read()?.checked()?;
        let encounter = input.encounter(self.encounter.as_deref())?;
        let state = self.state(&input, encounter)?;
        let odds =
            analysis::odds(&input.project, encounter, &self.actor, &state, &Progress::default())
                .map_err(|stopped| self.absent_actor(&stopped).unwrap_or(input.stopped(stopped)))?;
        let none = Some(("(none)", &odds.none)).filter(|(_, chance)| !chance.is_zero());
        let chances = || odds.moves.iter().map(|(id, chance)| (&**id, chance)).chain(none);
        let json = || {
            let odds = chances().map(|(id, chance)| (id.to_owned(), json!(chance.to_fraction())));
            json!({ "odds": odds.collect::<Json>() })
        };
        output.marked(&input.project, About::Encounter(encounter.clone())).show(json, || {
            let mut table = Table::new(1);
            table.row(["Move", "Odds", "Chance"]);
            for (id, chance) in chances() {
                table.row([id, &chance.to_fraction(), &percent(chance.to_f64())]);
            }
            table.to_string()
        })?;
        Ok(Answer::Yes)
    }

    /// Tries each `--state` alone, so that a mistake names its argument.
    fn state(&self, input: &Input, encounter: &str) -> Result<Vec<(String, Number)>, Failure> {
        let rules = Rules::compile_whole(&input.project, encounter);
        let rules = rules.map_err(|problems| input.stopped(problems))?;
        let read = |Assignment { key, value: text }: &Assignment| -> Result<Vec<_>, String> {
            // A project may have a stat or a status of that name.
            let is_history =
                key.ends_with(".history") && Adjustment::new(&rules, key, &Number::ONE).is_err();
            let changes = if is_history {
                let moves = text.split(',').map(str::trim).filter(|id| !id.is_empty());
                moves.map(|id| (format!("{key}.{id}"), Number::ONE)).collect()
            } else {
                let value = Values::new(&input.project).typed(&typed_value(text)?)?;
                vec![(key.clone(), value)]
            };
            changes
                .iter()
                .try_for_each(|(key, value)| Adjustment::new(&rules, key, value).map(drop))?;
            Ok(changes)
        };
        let blame = |state, cause| Failure::of_argument(format!("--state {state}"), cause);
        let all = self.state.iter().map(|state| read(state).map_err(|cause| blame(state, cause)));
        Ok(all.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Blames the argument that names someone who isn't there.
    fn absent_actor(&self, stopped: &Stopped) -> Option<Failure> {
        let Stopped::NoSuchActor { label, .. } = stopped else { return None };
        let is_about = |state: &&Assignment| state.key.split('.').next() == Some(label);
        let argument = match self.state.iter().find(is_about) {
            Some(state) => format!("--state {state}"),
            None => format!("--actor {label}"),
        };
        Some(Failure::of_argument(argument, stopped.to_string()))
    }
}
