//! Finds the tables and moves that an actor's brain can lead to.

use indexmap::{IndexMap, IndexSet};

use crate::battle::Lineage;
use crate::project::Id;
use crate::project::model::{Brain, Entry, Model, Otherwise, Table};

/// What a brain can lead to, in the order in which its rules are tried.
#[derive(Default)]
pub struct Reach<'a> {
    pub tables: IndexMap<Id, &'a Table>,
    /// The moves that a rule names. Those that tables draw are in the tables.
    pub moves: IndexSet<Id>,
    brains: IndexSet<Id>,
}

impl<'a> Reach<'a> {
    pub fn of(model: &'a Model, actor: &Id) -> Self {
        let mut reach = Self::default();
        match Lineage::of(model, actor)
            .ok()
            .and_then(|lineage| lineage.nearest(|actor| actor.brain.as_ref()))
        {
            Some(brain) => reach.follow(model, &brain.value),
            None => reach.follow_table(model, actor),
        }
        for (id, entry) in reach.tables.values().flat_map(|table| table.iter()) {
            if let Some(drawn) = move_of(id, entry) {
                reach.moves.shift_remove(drawn);
            }
        }
        reach
    }

    fn follow(&mut self, model: &'a Model, brain: &'a Brain) {
        let next = match brain {
            Brain::Use { id } => {
                self.moves.insert(id.id.clone());
                return;
            }
            Brain::Table { id } => return self.follow_table(model, &id.id),
            Brain::Brain { id } if self.brains.insert(id.id.clone()) => {
                model.brains.get(&id.id).into_iter().collect()
            }
            Brain::First { rules } | Brain::Sequence { rules, .. } => rules.iter().collect(),
            Brain::If { then, otherwise, .. } => [then].into_iter().chain(otherwise).collect(),
            Brain::With { then, .. } => vec![then],
            Brain::Do { then, .. } => then.iter().collect(),
            Brain::Brain { .. } | Brain::Wait => Vec::new(),
        };
        next.into_iter().for_each(|rule| self.follow(model, &rule.value));
    }

    fn follow_table(&mut self, model: &'a Model, id: &Id) {
        let Some(table) = model.tables.get(id) else { return };
        if self.tables.insert(id.clone(), table).is_some() {
            return;
        }
        for entry in table.values() {
            let fallback = match &entry.otherwise {
                Otherwise::Instead { rule } => Some(rule),
                Otherwise::Redraw { fallback, .. } => fallback.as_ref(),
                Otherwise::LeaveOut | Otherwise::FallThrough => None,
            };
            entry.then.iter().chain(fallback).for_each(|rule| self.follow(model, &rule.value));
        }
    }
}

/// The move that a table's entry stands for, unless it leads to further rules.
pub fn move_of<'a>(id: &'a Id, entry: &'a Entry) -> Option<&'a Id> {
    match entry.then.as_ref().map(|rule| &*rule.value) {
        None => Some(id),
        Some(Brain::Use { id }) => Some(&id.id),
        Some(_) => None,
    }
}
