//! `export --format rpgmaker`: sends edits back to a game, and says what became of each.

use std::path::Path;

use super::input::Input;
use super::output::counted;
use super::table::Table;
use super::{Answer, Failure, Output};
use crate::exchange::rpg_maker::{Fate, REMINDER, Sending};
use crate::json::{Json, json};

/// Without the project and its file, nothing is written.
pub(super) fn run(
    sending: &Sending,
    from: Option<(&Input, &Path)>,
    output: &Output,
) -> Result<Answer, Failure> {
    if let Some((input, file)) = from {
        sending.write().map_err(Failure::new)?;
        if !sending.edits.is_empty() {
            let hint = "The game has the edits, but the project couldn't note that. Send again once it can be saved.";
            input.save_edits(&sending.edits, file).map_err(|failure| failure.with_hint(hint))?;
        }
    }
    let (is_written, count) = (from.is_some(), sending.count(Fate::Sent));
    let with_fate = |fate| sending.differences.iter().filter(move |it| it.fate == fate);
    let reminder = (is_written && count > 0).then_some(REMINDER);
    let json = || {
        let [changes, conflicts, behind] = [Fate::Sent, Fate::Conflict, Fate::Behind].map(|fate| {
            Json::from_iter(with_fate(fate).map(|it| {
                json!({ "path": it.place.to_string(), "record": it.record, "game": it.in_game, "project": it.in_project })
            }))
        });
        let status = if is_written { "written" } else { "stale" };
        let files =
            sending.files().map(|it| json!({ "path": it.display().to_string(), "status": status }));
        let kept = sending
            .kept
            .iter()
            .map(|(place, cause)| json!({ "path": place.to_string(), "cause": cause }));
        json!({
            "files": files.collect::<Json>(), "changes": changes, "conflicts": conflicts, "changed_in_game": behind,
            "not_sent": kept.collect::<Json>(), "notes": Vec::from_iter(reminder),
        })
    };
    output.show(json, || {
        let headings = [
            (Fate::Sent, if is_written { "Sent back:" } else { "To be sent back:" }),
            (Fate::Conflict, "Changed in RPG Maker too, and not overwritten without --force:"),
            (Fate::Behind, "Changed only in RPG Maker, and left as they are:"),
        ];
        let mut parts = Vec::new();
        for (fate, heading) in headings.into_iter().filter(|(fate, _)| sending.count(*fate) > 0) {
            let mut table = Table::new(4);
            table.row(["", "row", "game", "project"]);
            with_fate(fate).for_each(|it| {
                table.row([&*it.place.to_string(), &it.record, &it.in_game, &it.in_project])
            });
            parts.push(format!("{heading}\n{table}"));
        }
        let kept: String =
            sending.kept.iter().map(|(place, cause)| format!("{place}: {cause}\n")).collect();
        parts.extend((!kept.is_empty()).then(|| format!("These can't go back:\n{kept}")));
        parts.push(match (count, reminder) {
            (0, _) => "Nothing is written.".into(),
            (_, Some(reminder)) => {
                format!("{} written. {reminder}", counted(count as u64, "value"))
            }
            (_, None) => format!("{} would be written.", counted(count as u64, "value")),
        });
        parts.join("\n")
    })?;
    Ok((sending.count(Fate::Conflict) == 0 && (is_written || count == 0)).into())
}
