//! The project that a battle was played on: what its places are called, and which of them count.

use crate::project::model::is_bookkeeping;
use crate::project::{Place, Project, diff};

/// The sections that no battle reads. A variant has been applied before one begins.
const UNREAD: [&str; 6] = ["format", "name", "description", "progression", "variants", "targets"];

pub fn is_read_by_battles(place: &Place) -> bool {
    !is_bookkeeping(place)
        && !UNREAD.into_iter().any(|section| place.is_within(&Place::of([section])))
}

/// Whether the edits from `old` to `new` touch what battles in `variant` are played on.
pub fn is_edited(old: &Project, new: &Project, variant: Option<&str>) -> bool {
    let in_variant =
        |it: &Place| variant.is_some_and(|id| it.is_within(&Place::of(["variants", id])));
    diff(old, new).iter().any(|it| is_read_by_battles(&it.place) || in_variant(&it.place))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_counts_if_the_battle_or_its_variant_reads_it() {
        let old = Project::parse(
            r#"(format: 1, constants: { "luck": 1 }, progression: (arenas: 3),
                targets: { "short": (goal: Length("den", 1, 9)) },
                variants: {
                    "hard": (set: { "constants.luck": 2 }),
                    "easy": (set: { "constants.luck": 3 }),
                })"#,
        );
        let old = old.unwrap();
        for value in old.values(None).unwrap() {
            let node = crate::project::Node::text("7");
            let new = old.apply(&crate::project::Edit::Set { place: value.place, node }).unwrap();
            let unread = ["progression", "targets", "variants.easy"];
            let counts = !unread.iter().any(|start| value.path.starts_with(start));
            assert_eq!(is_edited(&old, &new, Some("hard")), counts, "{}", value.path);
        }
    }
}
