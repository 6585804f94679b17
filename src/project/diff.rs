//! The differences between two projects.

use std::sync::Arc;

use super::model::{Data, Model};
use super::node::is_same_id;
use super::{Edit, Entries, Form, Key, Kind, Node, Place, Project, Shape};

/// One difference between two projects. It displays as `path: old -> new`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// Where they differ.
    pub place: Place,
    /// What that place holds.
    pub shape: Shape,
    /// What the old project has written there.
    pub old: Option<Node>,
    /// What the new project has written there.
    pub new: Option<Node>,
}

impl Change {
    /// Whether it says only that a map's entries stand in another order.
    pub(crate) fn is_reorder(&self) -> bool {
        matches!((&self.old, &self.new), (Some(Node::Map(_)), Some(Node::Map(_))))
    }

    /// The old and the new for people to read: a text as it is, and anything else as RON. What is
    /// long and no formula is cut down to the part where the two begin to differ.
    pub(crate) fn in_brief(&self) -> [Option<String>; 2] {
        if self.place.keys().last() == Some(&"portrait".into()) && matches!(self.shape, Shape::Text)
        {
            let new = if self.old.is_some() { "(another picture)" } else { "(a picture)" };
            return [(&self.old, "(a picture)"), (&self.new, new)]
                .map(|(node, words)| node.as_ref().map(|_| words.to_owned()));
        }
        let whole = [&self.old, &self.new].map(|node| {
            let node = node.as_ref()?;
            Some(node.as_text().map_or_else(|| node.to_ron(self.shape), str::to_owned))
        });
        let [old, new] = whole.each_ref().map(|text| text.as_deref().unwrap_or_default().chars());
        let shared = old.zip(new).take_while(|(old, new)| old == new).count();
        match self.shape {
            Shape::Formula => whole,
            _ => whole.map(|text| Some(excerpt(text?, shared))),
        }
    }

    /// The edits that take this one change of `diff(old, new)` back out of `new`.
    pub fn revert(&self, old: &Project, new: &Project) -> Vec<Edit> {
        let place = self.place.clone();
        match (&self.old, &self.new) {
            (Some(Node::Map(was)), Some(Node::Map(is))) => {
                let kept = was.keys().filter(|id| is.contains_key(*id));
                kept.enumerate().map(|(to, id)| Edit::Move { place: place.child(id), to }).collect()
            }
            (Some(node), Some(_)) => vec![Edit::Set { place, node: node.clone() }],
            (Some(node), None) => put_back(&place, node, old, new).into_iter().collect(),
            (None, _) => {
                // What was made only to hold it goes too.
                let is_only_for_it = |above: &Place| {
                    old.get(above).is_none()
                        && new.get(above).is_some_and(|node| node.children().count() == 1)
                };
                let above = std::iter::successors(place.parent(), Place::parent);
                let place = above.take_while(is_only_for_it).last().unwrap_or(place);
                vec![Edit::Remove { place }]
            }
        }
    }
}

/// `text` if it is short, or else the part of it around the character `at`.
fn excerpt(text: String, at: usize) -> String {
    const LONGEST: usize = 120;
    const SHOWN: usize = 80;
    let length = text.chars().count();
    if length <= LONGEST {
        return text;
    }
    let start = at.saturating_sub(SHOWN / 4);
    let part: String = text.chars().skip(start).take(SHOWN).collect();
    let [before, after] = [start > 0, start + SHOWN < length].map(|cut| if cut { "…" } else { "" });
    format!("{before}{part}{after} ({length} characters)")
}

/// Puts an entry or a field back after the one that it followed. It sets the whole parent, since a
/// field that is set to its default would stay absent.
fn put_back(place: &Place, node: &Node, old: &Project, new: &Project) -> Option<Edit> {
    let (above, Some(Key::Name(id))) = (place.parent()?, place.keys().last()) else { return None };
    let mut parent = new.get(&above).cloned().or_else(|| Some(new.shape_at(&above)?.blank()))?;
    let (Node::Map(entries) | Node::Record(entries) | Node::Choice(_, entries)) = &mut parent
    else {
        return None;
    };
    let earlier = old.get(&above)?.entries()?.keys().take_while(|other| *other != id);
    let index = earlier.filter_map(|other| entries.get_index_of(other)).last();
    Arc::make_mut(entries).shift_insert(index.map_or(0, |i| i + 1), id.clone(), node.clone());
    Some(Edit::Set { place: above, node: parent })
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let show = |node: &Option<Node>, brief: Option<String>| match (node, brief) {
            (Some(Node::Text(_)), Some(text)) => Node::text(text).to_ron(self.shape),
            (_, brief) => brief.unwrap_or("(not set)".into()),
        };
        let [old, new] = self.in_brief();
        if self.is_reorder() {
            write!(f, "{}: reordered", self.place)
        } else {
            write!(f, "{}: {} -> {}", self.place, show(&self.old, old), show(&self.new, new))
        }
    }
}

/// The smallest parts in which two projects differ. It is empty exactly when they are equal.
///
/// A list whose length differs is one change. A map whose entries stand in another order is one
/// too, after the changes within it. What the projects share is passed over unread.
pub fn diff(old: &Project, new: &Project) -> Vec<Change> {
    let mut changes = Changes(Vec::new());
    changes.compare(&Place::root(), Model::shape(), Some(old.root()), Some(new.root()));
    changes.0
}

/// The differences, if all are in formulas. Then both projects declare the same entries and stats.
pub(crate) fn diff_of_formulas(old: &Project, new: &Project) -> Option<Vec<Change>> {
    // A variant's path can only name what is declared already.
    let is_path = |change: &Change| {
        let map = change.place.parent().and_then(|map| new.shape_at(&map));
        matches!(map, Some(Shape::Map(Kind::Path, _)))
    };
    let is_in_formula = |change: &Change| {
        matches!(change.shape, Shape::Formula)
            && (change.old.is_some() && change.new.is_some()
                || new.field_at(&change.place).is_some()
                || is_path(change))
    };
    Some(diff(old, new)).filter(|changes| changes.iter().all(is_in_formula))
}

struct Changes(Vec<Change>);

impl Changes {
    fn push(&mut self, place: &Place, shape: Shape, old: Option<&Node>, new: Option<&Node>) {
        self.0.push(Change { place: place.clone(), shape, old: old.cloned(), new: new.cloned() });
    }

    fn compare(&mut self, place: &Place, shape: Shape, old: Option<&Node>, new: Option<&Node>) {
        if old == new {
            return;
        }
        match (shape, old, new) {
            (Shape::List(item), Some(Node::List(a)), Some(Node::List(b))) if a.len() == b.len() => {
                for (index, (a, b)) in a.iter().zip(b.iter()).enumerate() {
                    self.compare(&place.child(index), item(), Some(a), Some(b));
                }
            }
            (Shape::Map(_, entry), Some(Node::Map(a)), Some(Node::Map(b))) => {
                // Those in the same positions need no search, which matters in a section of thousands.
                let paired = a.keys().zip(b.keys()).take_while(|(a, b)| is_same_id(a, b)).count();
                for ((id, a), b) in a[..paired].iter().zip(b.values()).filter(|((_, a), b)| a != b)
                {
                    self.compare(&place.child(id), entry(), Some(a), Some(b));
                }
                let added = b[paired..].keys().filter(|id| !a.contains_key(*id));
                for id in a[paired..].keys().chain(added) {
                    self.compare(&place.child(id), entry(), a.get(id), b.get(id));
                }
                if !b[paired..].keys().filter_map(|id| a.get_index_of(id)).is_sorted() {
                    self.push(place, shape, old, new);
                }
            }
            (Shape::Record(form), Some(Node::Record(a)), Some(Node::Record(b))) => {
                self.fields(place, form, a, b);
            }
            (Shape::Choice(_), Some(Node::Choice(was, a)), Some(Node::Choice(is, b)))
                if was == is
                    && let Some(form) = shape.form(old) =>
            {
                self.fields(place, form, a, b);
            }
            _ => self.push(place, shape, old, new),
        }
    }

    fn fields(&mut self, place: &Place, form: &Form, old: &Entries, new: &Entries) {
        for field in form.fields {
            let (place, shape) = (place.child(field.name), (field.shape)());
            let (old, new) = (old.get(field.name), new.get(field.name));
            let found = self.0.len();
            // An absent map or record counts as empty, so that its first entry is named itself.
            if !field.is_optional && matches!(shape, Shape::Map(..) | Shape::Record(_)) {
                let blank = shape.blank();
                self.compare(&place, shape, old.or(Some(&blank)), new.or(Some(&blank)));
            }
            if self.0.len() == found {
                self.compare(&place, shape, old, new);
            }
        }
    }
}
