//! `new`: starts a project.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::input::quoted;
use crate::cli::{Answer, Failure, Output};
use crate::exchange::remembered_folder;
use crate::exchange::rpg_maker::{self, Made, Party};
use crate::json::{Object, json};
use crate::{formula, samples};

#[derive(Args)]
pub(in crate::cli) struct New {
    /// The file to create, which must not exist
    file: PathBuf,
    /// Start from a bundled starter or sample, or from the folder of an RPG Maker MV or MZ game
    #[arg(long, value_name = "SAMPLE|FOLDER")]
    from: Option<String>,
    /// The numbers of the game's actors who fight [default: its starting party]
    #[arg(long, value_name = "1,2", value_delimiter = ',', requires = "from")]
    party: Vec<usize>,
    /// The level of that party [default: their starting levels]
    #[arg(long, value_name = "N", requires = "from")]
    level: Option<usize>,
}

impl New {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let game = self.game()?;
        let text = match &game {
            Some(game) => game.project.to_ron(),
            None => self.from.as_deref().map_or(Ok(samples::STARTER), sample_text)?.to_owned(),
        };
        let shown = self.file.display().to_string();
        let refuse = |error: std::io::Error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => {
                Failure::new(format!("{shown} exists already; choose another name"))
            }
            _ => Failure::new(format!("{shown}: can't be created: {error}")),
        };
        let mut file = std::fs::File::create_new(&self.file).map_err(refuse)?;
        if let Err(error) = file.write_all(text.as_bytes()) {
            // Half a project would only stand in the way of another try.
            _ = std::fs::remove_file(&self.file);
            return Err(refuse(error));
        }
        let notes = Vec::from_iter(game.iter().flat_map(|game| {
            let caveats = game.project.model().caveats.iter().map(|it| it.in_full());
            game.notes.iter().cloned().chain(caveats)
        }));
        let json = || {
            let Some(game) = &game else { return json!({ "file": shown }) };
            let [troops, enemies, skills] =
                [&game.troops, &game.enemies, &game.skills].map(|ids| {
                    Object::from_iter(
                        ids.iter().map(|(number, id)| (number.to_string(), json!(id))),
                    )
                });
            json!({ "file": shown, "troops": troops, "enemies": enemies, "skills": skills, "notes": notes })
        };
        output.show(json, || {
            let notes: String = notes.iter().map(|it| format!("{it}\n")).collect();
            format!("{notes}Created {shown}. Open it with: counterweight {}", quoted(&shown))
        })?;
        Ok(Answer::Yes)
    }

    /// The game that `--from` names. A folder that holds none gives way to a sample of its name.
    fn game(&self) -> Result<Option<Made>, Failure> {
        let Some(from) = &self.from else { return Ok(None) };
        let (folder, party) =
            (Path::new(from), Party { members: self.party.clone(), level: self.level });
        let may_be_sample =
            sample_text(from).is_ok() || !folder.exists() && !from.contains(['/', '\\']);
        if rpg_maker::data_folder(folder).is_some() || !may_be_sample {
            let remembered = remembered_folder(folder, &self.file);
            let remembered =
                remembered.map_err(|error| Failure::of_argument(self.file.display(), error))?;
            return rpg_maker::make_project(folder, &remembered, &party)
                .map(Some)
                .map_err(Failure::new);
        } else if party != Party::default() {
            return Err(Failure::new("--party and --level only apply to an RPG Maker game"));
        }
        Ok(None)
    }
}

fn sample_text(name: &str) -> Result<&'static str, Failure> {
    let id = name.strip_suffix(".ron").unwrap_or(name).to_lowercase();
    samples::find(&id).map(|sample| sample.text).ok_or_else(|| {
        let known: Vec<&str> =
            samples::STARTERS.iter().chain(samples::ALL).map(|sample| sample.id).collect();
        Failure::of_argument(
            format!("--from {name}"),
            formula::unknown("sample", &id, known.clone()),
        )
        .with_hint(format!("the samples: {}", known.join(", ")))
    })
}
