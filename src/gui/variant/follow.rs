//! Keeps a variant applied through the edit of one value, which is far quicker than applying it anew.

use super::Varied;
use crate::formula;
use crate::project::{Change, Edit, Key, Node, Place, Project, Shape, VariantEntry, diff};

impl Varied {
    /// The same variant of a later state of the project. Gives nothing if that takes applying it anew.
    pub fn following(mut self, written: &Project) -> Option<Self> {
        let [change] = &diff(&self.written, written)[..] else { return None };
        matches!(change.shape, Shape::Formula).then_some(())?;
        let mut edits = vec![as_in(written, &change.place)?];
        if change.place.parent() == Some(self.set()) {
            edits.push(self.follow_entry(change, written)?);
        } else if change.old.is_none() || change.new.is_none() {
            // A path may name it, or a pattern match it.
            return None;
        } else if self.setters.contains_key(&change.place) {
            edits.clear();
        }
        (self.project, self.written) = (self.project.apply_all(&edits).ok()?, written.clone());
        debug_assert!(Self::new(written, &self.id).is_ok_and(|anew| {
            (anew.project, anew.setters) == (self.project.clone(), self.setters.clone())
        }));
        Some(self)
    }

    /// The edit that carries out a change to one of the variant's own entries.
    fn follow_entry(&mut self, change: &Change, written: &Project) -> Option<Edit> {
        let Some(Key::Name(path)) = change.place.keys().last() else { return None };
        let (listed, count) = (written.get(&self.set())?.entries()?, self.entries.len());
        if self.entries.iter().any(VariantEntry::is_pattern) || path.contains('*') {
            return None;
        }
        let index = self.entries.iter().rposition(|entry| entry.path == *path).unwrap_or(count);
        if index == count {
            let places = written.places_to_set(path).ok()?;
            self.setters.entry(places[0].clone()).or_default().push(index);
            self.entries.push(VariantEntry { path: path.clone(), places });
        }
        let place = self.entries[index].places[0].clone();
        (self.setters[&place] == [index]).then_some(())?;
        match change.new.as_ref().and_then(Node::as_text) {
            Some(text)
                if listed.get_index_of(path) == Some(index) && formula::parse(text).is_ok() =>
            {
                Some(Edit::Set { place, node: Node::text(text) })
            }
            None if index + 1 == count && written.get(&place).is_some() => {
                self.entries.pop();
                self.setters.remove(&place);
                as_in(written, &place)
            }
            _ => None,
        }
    }
}

/// The edit that gives `place` what `project` has there, if it has what holds that place.
fn as_in(project: &Project, place: &Place) -> Option<Edit> {
    project.get(&place.parent()?)?;
    Some(match project.get(place) {
        Some(node) => Edit::Set { place: place.clone(), node: node.clone() },
        None => Edit::Remove { place: place.clone() },
    })
}
