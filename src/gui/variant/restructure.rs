//! Takes a change of structure from the project in view to the project as it is written.
//!
//! Such an edit copies, wraps and moves parts of the project in view, with the variant's values in
//! them. A copied node shares its text, so the address of the text says which override it was. Each
//! gets its base value back, and the variant sets it at its new place.

use std::collections::{HashMap, HashSet};

use super::Varied;
use super::route::Values;
use crate::project::{Edit, Node, Place, Problem, Project};

fn address(node: &Node) -> Option<*const u8> {
    node.as_text().map(str::as_ptr)
}

impl Varied {
    pub(super) fn restructured(&self, edits: &[&Edit]) -> Result<Project, Problem> {
        let edited = self.project.apply_all(edits.iter().copied())?;
        let carried = self.overrides_in(&edited);
        let written = self.with_base_values(&edited, &carried)?;
        if edited.get(&self.set()) != self.project.get(&self.set()) {
            // The variant itself was edited or deleted, and is to stay as it was left.
            return Ok(written);
        }
        let stayed: HashSet<_> =
            carried.iter().filter(|(now, was)| now == *was).map(|(_, was)| *was).collect();
        let left = (self.setters.keys())
            .filter(|place| self.project.get(place).is_some() && !stayed.contains(place));
        let removals: Vec<_> = left.flat_map(|place| self.removing(place)).collect();
        let mut written = written.apply_all(&removals)?;
        let varied = loop {
            match Self::new(&written, &self.id) {
                Ok(varied) => break varied,
                Err(problem) if self.is_spent(&problem.place) => {
                    written = written.apply(&Edit::Remove { place: problem.place })?
                }
                // It is listed as a problem, as it would be with no variant picked.
                Err(_) => return Ok(written),
            }
        };
        let missing: Values = (carried.into_iter())
            .filter_map(|(now, _)| Some((edited.get(&now)?.clone(), now)))
            .filter(|(node, now)| varied.project.value_at(now) != node.as_text())
            .map(|(node, now)| (now, node))
            .collect();
        let edits = missing.iter().flat_map(|(place, node)| varied.setting(place, node));
        self.tidied(varied.written.apply_all(&edits.collect::<Vec<_>>())?)
    }

    /// Whether an entry that no longer applies has lost all that it set: it is a pattern, or gave a
    /// field its default, which leaves no node to follow.
    fn is_spent(&self, entry: &Place) -> bool {
        let found = self.entries.iter().find(|it| self.set().child(&it.path) == *entry);
        found.is_some_and(|it| it.is_pattern() || self.project.get(&it.places[0]).is_none())
    }

    /// Each place of `edited` that holds a value of the variant, and the place that it came from.
    fn overrides_in(&self, edited: &Project) -> Vec<(Place, &Place)> {
        let address_at = |place: &Place| address(self.project.get(place)?);
        let origins: HashMap<_, _> =
            self.setters.keys().filter_map(|place| Some((address_at(place)?, place))).collect();
        let mut found = Vec::new();
        edited.walk(&mut |place, _, node| {
            let Some(origin) = address(node).and_then(|it| origins.get(&it)) else { return };
            // An override that equals its base value keeps the base's text, which an earlier copy shares.
            let origin = match address_at(place) == address(node) {
                true => self.setters.get_key_value(place).map(|(own, _)| own),
                false => Some(*origin),
            };
            found.extend(origin.map(|origin| (place.clone(), origin)));
        });
        found
    }

    fn with_base_values(
        &self,
        edited: &Project,
        carried: &[(Place, &Place)],
    ) -> Result<Project, Problem> {
        let restore = |(now, was): &(Place, &Place)| match self.written.get(was) {
            Some(base) => Edit::Set { place: now.clone(), node: base.clone() },
            None => Edit::Remove { place: now.clone() },
        };
        let mut written = edited.apply_all(&carried.iter().map(restore).collect::<Vec<_>>())?;
        // What was made only to hold a value of the variant goes too.
        let above = |place: &Place| std::iter::successors(place.parent(), Place::parent);
        for (now, was) in carried {
            for (place, was) in above(now).zip(above(was)) {
                let is_empty = written.get(&place).is_some_and(|it| it.children().next().is_none());
                if !is_empty || self.written.get(&was).is_some() {
                    break;
                }
                written = written.apply(&Edit::Remove { place })?;
            }
        }
        // An entry of a table that only the variant has stays out of the base's draw.
        for (now, was) in carried {
            let is_weight =
                was.is_within(&Place::of(["tables"])) && was.keys()[3..] == ["weight".into()];
            let is_kept = now.parent().is_some_and(|entry| written.get(&entry).is_some());
            let is_new = was.parent().is_some_and(|entry| self.written.get(&entry).is_none());
            if is_weight && is_kept && is_new {
                written =
                    written.apply(&Edit::Set { place: now.clone(), node: Node::text("0") })?;
            }
        }
        Ok(written)
    }
}
