//! What a plan says about itself: notes, and the cell behind a problem.

use indexmap::IndexSet;

use super::Plan;
use crate::exchange::import::held::Held;
use crate::exchange::import::log::Imported;
use crate::exchange::import::rows::{has_entry, listed};
use crate::exchange::import::three_way::Changed;
use crate::exchange::sheets::{Cell, KEPT_DIGITS};
use crate::formula::Number;
use crate::project::{Place, Problem, Project};

impl Plan<'_> {
    /// A problem of the changed project, at the cell that is nearest to it.
    pub fn explain(&self, problem: &Problem) -> String {
        let spelt =
            |place: &Place| place.keys().iter().map(ToString::to_string).collect::<Vec<_>>();
        let steps = spelt(&problem.place);
        let shared = |place: &Place| {
            spelt(place).iter().zip(&steps).take_while(|(one, other)| one == other).count()
        };
        let nearest = self.written.iter().rev().max_by_key(|(place, _)| shared(place));
        match nearest.filter(|(place, _)| shared(place) >= 2 || self.written.len() == 1) {
            Some((_, (spot, _))) => format!("{spot}: {problem}"),
            None => format!("this would give the project an error: {problem}"),
        }
    }

    pub(super) fn note_what_stays(&mut self, unused: IndexSet<String>) {
        let (mut newer, mut gone) = (IndexSet::new(), IndexSet::new());
        for (reading, _) in self.readings.iter().filter(|(_, by)| *by == Changed::Project) {
            let address = &reading.address;
            if !has_entry(self.project, address.subject, &address.row) {
                gone.insert(format!("`{}`", address.row.join(".")));
            } else if let Some((place, _)) = reading.place() {
                newer.insert(place.to_string());
            }
        }
        let unused = unused.into_iter().filter(|_| self.held.is_exported());
        let rounded = format!("Kept exact, where the cell is rounded to {KEPT_DIGITS} digits");
        for (words, items) in [
            ("Kept what only the project has changed since the export", listed(newer)),
            ("Passed over unedited rows that the project doesn't have", listed(gone)),
            ("Ignored changes in columns that can't be imported", listed(unused)),
            (&rounded, listed(self.rounded.clone())),
        ] {
            self.notes.extend((!items.is_empty()).then(|| format!("{words}: {items}.")));
        }
    }

    /// Ends the plan, given the project that it leads to. Returns what to log.
    pub fn conclude(&mut self, changed: &Project) -> Imported {
        let after = (changed != self.project).then(|| Held::of(changed));
        if let Some(after) = &after {
            self.note_what_follows(after);
        }
        self.three_way().log(&self.readings, after.as_ref().unwrap_or(&self.held))
    }

    /// Says which numbers end up other than their cells, since they follow one that has changed.
    fn note_what_follows(&mut self, after: &Held) {
        let differing = self.readings.iter().filter_map(|(reading, _)| {
            let Cell::Number(now) = after.at(&reading.address)? else { return None };
            let (place, _) = reading.place()?;
            let has_moved = self.written.contains_key(&place)
                || self.held.at(&reading.address) != after.at(&reading.address);
            let text = self.convention.read(reading.input, reading.spot.sheet).ok()?;
            (has_moved && *now != text.parse::<Number>().ok()?).then(|| format!("{place} is {now}"))
        });
        let differing = listed(differing);
        if !differing.is_empty() {
            let is_export = self.readings.iter().all(|(reading, _)| reading.spot.sheet.is_export);
            let advice = if is_export { "" } else { " Export again before the next import." };
            self.notes.push(format!(
                "Some values are inherited, worked out or rounded, and now differ from their \
                 cells: {differing}.{advice}"
            ));
        }
    }
}
