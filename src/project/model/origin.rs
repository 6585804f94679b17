//! How a project stands to the game that it models.

use super::{Map, Name, kind};
use crate::project::Id;

record! {
    /// Something that the real game does, and the project doesn't. Each result that can reach one of
    /// the entries named here is marked with it. With none named, all are.
    #[short]
    pub struct Caveat {
        /// What isn't modelled.
        text: String,
        /// The encounters that it touches.
        encounters: Vec<Name<kind::Encounter>>,
        /// The actors that it touches.
        actors: Vec<Name<kind::Actor>>,
        /// The moves that it touches.
        moves: Vec<Name<kind::Move>>,
        /// The statuses that it touches.
        statuses: Vec<Name<kind::Status>>,
        /// The items that it touches.
        items: Vec<Name<kind::Item>>,
    }
}

record! {
    /// The game that the project was made from. Each entry has its record there, and the values
    /// that the two last agreed on, so that only edits are sent back.
    pub struct Origin {
        /// The game's folder, from the one that holds the project's file.
        folder: String,
        /// The classes, heroes and enemies.
        actors: Map<kind::Actor, String>,
        /// The classes' parameters by level.
        curves: Map<kind::Curve, String>,
        /// The enemies' actions.
        tables: Map<kind::Table, String>,
        /// The skills.
        moves: Map<kind::Move, String>,
        /// The states.
        statuses: Map<kind::Status, String>,
        /// The weapons and armors.
        items: Map<kind::Item, String>,
        /// The troops.
        encounters: Map<kind::Encounter, String>,
    }
}

impl Caveat {
    /// The section and the id of each entry that it touches.
    pub(crate) fn touched(&self) -> impl Iterator<Item = (&'static str, &Id)> {
        fn ids<'a, K>(section: &'static str, names: &'a [Name<K>]) -> Vec<(&'static str, &'a Id)> {
            names.iter().map(|name| (section, &name.id)).collect()
        }
        let Self { encounters, actors, moves, statuses, items, .. } = self;
        [
            ids("encounters", encounters),
            ids("actors", actors),
            ids("moves", moves),
            ids("statuses", statuses),
            ids("items", items),
        ]
        .into_iter()
        .flatten()
    }

    /// Its text, with the first of the entries that it touches.
    pub(crate) fn in_full(&self) -> String {
        const SHOWN: usize = 8;
        let mut ids = Vec::from_iter(self.touched().take(SHOWN).map(|(_, id)| format!("`{id}`")));
        let more = self.touched().count() - ids.len();
        ids.extend((more > 0).then(|| format!("{more} more")));
        if ids.is_empty() {
            self.text.clone()
        } else {
            format!("{} It touches {}.", self.text, ids.join(", "))
        }
    }
}
