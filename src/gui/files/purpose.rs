//! What a path can be wanted for: how to ask for it, and what to do with it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::ExchangeCommand;
use super::plot::PlotFormat;
use super::{Destination, Document, FileCommand, FileRequest, Outside, SheetSource};
use crate::exchange;
use crate::exchange::rpg_maker::{Fate, REMINDER, Sending};
use crate::gui::command::{Command, Commands};
use crate::gui::fresh;
use crate::gui::jobs::Outcome;
use crate::gui::widgets::{format, portrait};
use crate::project::{Place, Project, Source, write_atomically};
use crate::replay::{self, Replay};

/// Reading or writing to do on another thread, which gives the commands that follow from it.
type Work = Box<dyn FnOnce() -> Outcome<Commands> + Send>;

/// Why a path is wanted.
#[derive(Clone)]
pub enum Purpose {
    Open,
    OpenGame,
    SendBack,
    SaveReplay(Arc<Replay>),
    SavePage(Arc<Replay>),
    Report,
    SavePlot(Arc<exchange::Chart>, PlotFormat),
    SaveProject {
        then: Option<Destination>,
    },
    ExportFolder,
    Import,
    /// A project to compare with. It is left here, with its file's name, once it has been read.
    Compare(Arc<OnceLock<(String, Project)>>),
    /// A picture for the portrait at this place.
    Portrait(Place),
}

impl Purpose {
    pub(super) fn request(&self, document: Option<&Document>) -> FileRequest {
        let (title, kind, extensions): (_, _, &[&str]) = match self {
            Self::Open => ("Open", "Projects, replays and spreadsheets", OPENED),
            Self::SaveReplay(_) => {
                ("Save the replay", "Counterweight replays", &[replay::EXTENSION])
            }
            Self::SavePage(_) => ("Save the replay as a web page", "Web pages", &["html"]),
            Self::Report => ("Save the report", "Web pages", &["html"]),
            Self::SavePlot(_, format) => {
                ("Save the plot", format.file_type().0, format.file_type().1)
            }
            Self::SaveProject { .. } => ("Save the project", "Counterweight projects", &["ron"]),
            Self::Compare(_) => ("Compare with", "Counterweight projects", &["ron"]),
            Self::ExportFolder => ("Export to a folder", "Folders", &[]),
            Self::OpenGame => ("Open the folder of an RPG Maker game", "Folders", &[]),
            Self::SendBack => ("Choose the game's folder", "Folders", &[]),
            Self::Import => ("Import a spreadsheet", "Spreadsheets", SPREADSHEETS),
            Self::Portrait(_) => ("Choose a portrait", "PNG pictures", &["png"]),
        };
        let name = match self {
            Self::SaveReplay(replay) => Some(replay.file_name().into()),
            Self::SavePage(replay) => Some(Path::new(&replay.file_name()).with_extension("html")),
            Self::Report => Some(
                Path::new(document.map_or("untitled", Document::file_name)).with_extension("html"),
            ),
            Self::SavePlot(chart, _) => {
                Some(Path::new(&fresh::id_for(chart.title())).with_extension(extensions[0]))
            }
            Self::SaveProject { .. } => Some(
                Path::new(document.map_or("untitled", Document::file_name))
                    .with_extension(extensions[0]),
            ),
            Self::Open
            | Self::OpenGame
            | Self::SendBack
            | Self::Compare(_)
            | Self::Portrait(_)
            | Self::ExportFolder
            | Self::Import => None,
        };
        FileRequest {
            title,
            kind,
            extensions,
            folder: document.and_then(Document::path).and_then(Path::parent).map(Path::to_owned),
            save_as: name.map(|name| name.to_string_lossy().into_owned()),
            wants_folder: matches!(self, Self::ExportFolder | Self::OpenGame | Self::SendBack),
        }
    }

    pub(super) fn work(self, path: PathBuf, document: Option<&Document>) -> Work {
        match (self, document) {
            (Self::SaveReplay(replay), _) => Box::new(move || {
                replay.save(&path).map_err(|error| error.to_string())?;
                Ok(vec![
                    Command::ReplaySaved(replay),
                    Command::done(format!("Saved {}", path.display())),
                ])
            }),
            (Self::SavePage(replay), _) => Box::new(move || {
                let page = exchange::pages::replay_page(&replay, &Default::default());
                write_atomically(&path, page).map_err(|error| error.to_string())?;
                Ok(vec![
                    Command::ReplaySaved(replay),
                    Command::done(format!("Saved {}", path.display())),
                ])
            }),
            (Self::Report, _) => Box::new(|| Ok(vec![ExchangeCommand::WriteReport(path).into()])),
            (Self::SavePlot(chart, format), _) => Box::new(move || {
                format.save(&chart, &path)?;
                Ok(vec![Command::done(format!("Saved {}", path.display()))])
            }),
            (Self::Portrait(place), _) => Box::new(move || portrait::read(&path, place)),
            (Self::Compare(slot), _) => Box::new(move || {
                let source = Source::open(&path).map_err(|error| error.to_string())?;
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                slot.get_or_init(|| (name, source.project().clone()));
                Ok(vec![Command::done(format!("Read {}", path.display()))])
            }),
            (Self::Open, _) => {
                Box::new(|| Ok(vec![FileCommand::Leave(Destination::File(path)).into()]))
            }
            (Self::OpenGame, _) => {
                Box::new(|| Ok(vec![FileCommand::Leave(Destination::Game(path)).into()]))
            }
            (Self::SendBack, _) => {
                Box::new(|| Ok(vec![ExchangeCommand::ShowSendBack(Some(path)).into()]))
            }
            (Self::SaveProject { then }, Some(document)) => save(document, path, true, then),
            (Self::ExportFolder, _) => {
                Box::new(|| Ok(vec![ExchangeCommand::FolderChosen(path).into()]))
            }
            (Self::Import, _) => {
                Box::new(|| Ok(vec![ExchangeCommand::Preview(SheetSource::File(path)).into()]))
            }
            (Self::SaveProject { .. }, None) => Box::new(|| Err("No project is open.".into())),
        }
    }
}

pub(super) fn save(
    document: &Document,
    path: PathBuf,
    has_chosen: bool,
    then: Option<Destination>,
) -> Work {
    let (project, write) = (document.project().clone(), document.saver(has_chosen));
    Box::new(move || {
        if let Some(source) = write(&path)? {
            return Ok(vec![
                FileCommand::Changed(Outside { source, is_saving: true, then }, None).into(),
            ]);
        }
        let done = Command::done(format!("Saved {}", path.display()));
        let mut commands = vec![FileCommand::Saved(project, path).into(), done];
        commands.extend(then.map(|next| FileCommand::Leave(next).into()));
        Ok(commands)
    })
}

pub(super) fn send_back(sending: &Sending) -> Outcome<Commands> {
    sending.write().map_err(|error| error.to_string())?;
    let count = format::counted(sending.count(Fate::Sent) as u64, "value");
    Ok(vec![
        Command::as_written(sending.edits.clone()),
        Command::done(format!("Sent {count} back. {REMINDER}")),
    ])
}

/// The extensions of the files that can be opened, which end in those that can be imported.
const OPENED: &[&str] =
    &["ron", replay::EXTENSION, "html", "csv", "tsv", "json", "xlsx", "ods", "xls"];
const SPREADSHEETS: &[&str] = OPENED.split_at(3).1;

pub fn is_spreadsheet(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    SPREADSHEETS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
