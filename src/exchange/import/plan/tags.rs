//! Turns columns such as `Zone` into tags.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Plan;
use crate::battle::Values;
use crate::exchange::import::columns::Subject;
use crate::exchange::import::compare::flag;
use crate::exchange::import::number::refuse_broken;
use crate::exchange::import::rows::TaggedRow;
use crate::exchange::sheets::names::{folded, id_for};
use crate::project::{Edit, Entries, Kind, Node, Place};

impl Plan<'_> {
    /// `Mines` under `Zone` is the tag `zone_mines`, which takes the place of the entry's other zone.
    pub(super) fn tag(&mut self, rows: Vec<TaggedRow<'_>>) {
        let (values, mut new) = (Values::new(self.project), IndexSet::new());
        let symbols = values.resolver().symbols();
        let free = |id: String| match symbols.kind(&id) {
            Some(Kind::Tag) => id,
            _ if symbols.is_taken(&id) => format!("{id}_tag"),
            _ => id,
        };
        for TaggedRow { subject, id, cells } in rows {
            let place = Place::of([subject.section(), &id, "tags"]);
            let old = self.project.get(&place).map_or(&[][..], Node::items);
            let mut tags = old.to_vec();

            let (mut wanted, mut replaced, mut unwanted) =
                (IndexSet::new(), Vec::new(), Vec::new());
            for (spot, cell) in cells {
                let title = id_for(&folded(spot.title.text()));
                if let Err(cause) = refuse_broken(cell) {
                    self.faults.push(format!("{spot}: {cause}"));
                }
                let is_bare = ["", "tag", "tags"].contains(&&*title);
                match flag(cell.text()).filter(|_| !is_bare) {
                    Some(true) => _ = wanted.insert(free(title)),
                    Some(false) => unwanted.push(free(title)),
                    None => {
                        let prefix = if is_bare { String::new() } else { format!("{title}_") };
                        let words =
                            cell.text().split([',', ';', '/']).map(|it| id_for(&folded(it)));
                        let words = words.filter(|it| !["", "none"].contains(&&**it));
                        wanted.extend(words.map(|word| free(format!("{prefix}{word}"))));
                        replaced.extend((!is_bare).then_some(prefix));
                    }
                }
            }
            tags.retain(|tag| {
                let id = id_of(tag).to_owned();
                wanted.contains(&id)
                    || !(unwanted.contains(&id) || replaced.iter().any(|it| id.starts_with(it)))
            });
            for id in wanted {
                if !tags.iter().any(|tag| id_of(tag) == id) {
                    tags.push(match (subject, Node::text(&*id)) {
                        (Subject::Actors, tag) => {
                            Node::Record(Entries::from([("tag".into(), tag)]).into())
                        }
                        (_, tag) => tag,
                    });
                    new.extend((!self.project.model().tags.contains_key(&id)).then_some(id));
                }
            }
            if tags != old {
                self.edits.push(Edit::Set { place, node: Node::List(Arc::new(tags)) });
            }
        }
        self.edits.extend(new.iter().map(|id| Edit::Set {
            place: Place::of(["tags", id]),
            node: Node::Record(Arc::default()),
        }));
    }
}

fn id_of(tag: &Node) -> &str {
    tag.field("tag").unwrap_or(tag).as_text().unwrap_or_default()
}
