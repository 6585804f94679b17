//! `rename`: gives something another id everywhere, and saves the project in place.

use std::path::PathBuf;

use clap::Args;

use crate::cli::{Answer, Failure, Output};
use crate::json::json;
use crate::project::Source;

#[derive(Args)]
pub(in crate::cli) struct Rename {
    /// The project's file
    project: PathBuf,
    /// What to rename, such as moves.<id>, or stats.<id> for a stat, a counter or a pool
    path: String,
    /// Its new id
    new_id: String,
}

impl Rename {
    pub fn run(self, output: &Output) -> Result<Answer, Failure> {
        let Self { project: file, path, new_id } = self;
        let source = Source::open(&file)?;
        let project = source.project();
        let place = project.resolve_entry(&path)?;
        let edits = project.rename(&place, &new_id)?;
        let mut followed = Vec::new();
        if !edits.is_empty() {
            source.save_in_place(&project.apply_all(&edits)?, &file)?;
            followed.extend(project.uses(&place).iter().map(|found| found.place.to_string()));
        }
        let json = || json!({ "path": path, "id": new_id, "uses": followed });
        output.show(json, || {
            let places: String = followed.iter().map(|place| format!("  {place}\n")).collect();
            let also = if places.is_empty() { "." } else { ", also in:" };
            format!("Renamed {path} to {new_id}{also}\n{places}")
        })?;
        Ok(Answer::Yes)
    }
}
