//! An export that has been asked for, and the work of writing it.

use std::path::PathBuf;

use super::Document;
use super::ExchangeCommand;
use crate::exchange::{Delivery, DeliveryError, Destination, Loss};
use crate::gui::command::{Command, Commands};
use crate::gui::jobs::Outcome;
use crate::gui::names::{entry_name, place_name};
use crate::gui::widgets::format;
use crate::project::{Kind, Project};

#[derive(Clone, PartialEq)]
pub enum Order {
    Remembered,
    One {
        destination: Destination,
        remember: bool,
    },
    /// Another order, for which the user has agreed to lose these.
    Replacing(Box<Order>, Vec<Loss>),
}

/// What a job needs of the open document.
#[derive(Clone, PartialEq)]
pub struct ExportSubject {
    project: Project,
    file: Option<PathBuf>,
    file_name: String,
}

impl ExportSubject {
    pub fn of(document: &Document) -> Self {
        Self {
            project: document.project().clone(),
            file: document.path().map(PathBuf::from),
            file_name: document.file_name().into(),
        }
    }

    pub fn plan(&self, order: &Order) -> Result<Delivery, DeliveryError> {
        let destinations = match order {
            Order::Remembered => Destination::remembered(&self.project)
                .map_err(|problem| DeliveryError::Invalid(problem.into()))?,
            Order::One { destination, .. } => vec![destination.clone()],
            Order::Replacing(order, _) => return self.plan(order),
        };
        match &self.file {
            Some(file) => Delivery::plan(&self.project, file, &destinations),
            None => Delivery::plan_unsaved(&self.project, &self.file_name, &destinations),
        }
    }

    pub fn explain(&self, error: &DeliveryError) -> String {
        match error {
            DeliveryError::Invalid(problems) if let [first, rest @ ..] = &problems.0[..] => {
                let more = match rest.len() {
                    0 => String::new(),
                    count => format!(" (and {})", format::counted(count as u64, "more error")),
                };
                format!("{}: {}{more}", place_name(&self.project, &first.place), first.message)
            }
            DeliveryError::NoHome(_) => format!("{error}. Choose a folder, or save the project"),
            _ => error.to_string(),
        }
    }

    /// Writes the files, and gives the edit that remembers them, if one is wanted, and a summary.
    fn export(
        &self,
        order: &Order,
        named: &[PathBuf],
    ) -> Result<(Option<Command>, String), DeliveryError> {
        let delivery = self.plan(order)?;
        let edit = match (order.as_asked(), &self.file) {
            (Order::One { destination, remember: true }, Some(file)) => {
                destination.remember(&self.project, file)?.map(|it| Command::as_written(vec![it]))
            }
            _ => None,
        };
        delivery
            .write(named, |loss| matches!(order, Order::Replacing(_, it) if it.contains(loss)))?;
        let written: Vec<_> = delivery.files().iter().filter(|file| !file.is_current).collect();
        let of_variant = match order.as_asked() {
            Order::One { destination: Destination { variant: Some(id), .. }, .. } => {
                format!(", as {}", entry_name(&self.project, Kind::Variant, id))
            }
            _ => String::new(),
        };
        let summary = match written[..] {
            [] => "The export is up to date already".into(),
            [only] => format!("Exported {}{of_variant}", only.path.display()),
            _ => format!("Exported {}{of_variant}", format::counted(written.len() as u64, "file")),
        };
        Ok((edit, summary))
    }
}

impl Order {
    pub fn as_asked(&self) -> &Self {
        if let Self::Replacing(order, _) = self { order } else { self }
    }

    /// A whole path that the user typed or picked needs no second look.
    pub fn named_folder(&self) -> Option<PathBuf> {
        let Self::One { destination, .. } = self else { return None };
        Some(destination.folder.clone()).filter(|folder| folder.is_absolute())
    }

    /// The work for another thread. Outside the project's folder, it writes only in `named`.
    pub fn work(
        self,
        document: &Document,
        named: Vec<PathBuf>,
    ) -> impl FnOnce() -> Outcome<Commands> + use<> {
        let subject = ExportSubject::of(document);
        move || {
            let (edit, report) = match subject.export(&self, &named) {
                Ok((edit, summary)) => (edit, ExchangeCommand::Exported(self, Ok(summary))),
                Err(DeliveryError::Outside(folders)) => {
                    (None, ExchangeCommand::NeedsConsent(self, folders))
                }
                Err(DeliveryError::WouldLose(losses)) => {
                    (None, ExchangeCommand::WouldLose(self.as_asked().clone(), losses))
                }
                Err(error) => {
                    let message = format!("Nothing was exported: {}.", subject.explain(&error));
                    (None, ExchangeCommand::Exported(self, Err(message)))
                }
            };
            Ok(edit.into_iter().chain([report.into()]).collect())
        }
    }
}
