//! One visible event, and the words that frames refer to.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use smallvec::SmallVec;

use super::{Condition, Exact, Figures, Happening, Site, Why};
use crate::battle::{Label, Rules};
use crate::formula::Number;
use crate::project::Id;
use crate::project::model::Model;

/// One visible event: a decision, a hit, a status, a fall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The round, from 1. On a clock, the second that is running.
    pub round: u32,
    /// The time on the clock. A battle in rounds stays at 0.
    pub seconds: Exact,
    /// What happened.
    pub happening: Happening,
    /// The same, as a sentence.
    pub text: String,
    /// The rules, rolls and arithmetic that led to it, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "snug")]
    pub why: Vec<Why>,
    /// The bookkeeping that came with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "snug")]
    pub asides: Vec<Aside>,
    /// The new condition of each actor that has entered or changed, in order of entry.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "snug")]
    pub changes: Vec<(usize, Condition)>,
    /// The party's pools and the enemies', if they have changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pools: Option<[Figures; 2]>,
}

/// An event too small for a frame of its own, such as a counter's change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aside {
    /// What happened.
    pub happening: Happening,
    /// The same, as a sentence.
    pub text: String,
    /// What led to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "snug")]
    pub why: Vec<Why>,
}

/// A remark pinned to a frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The frame, from 0.
    pub frame: usize,
    /// The remark.
    pub text: String,
}

/// What a move, a stat or a status is called, and where it is defined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The name that people see.
    pub name: Id,
    /// Where it is defined.
    pub place: Site,
}

/// The terms of a recorded battle, by id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Glossary {
    /// The moves.
    pub moves: BTreeMap<Id, Term>,
    /// The stats, counters and pools.
    pub stats: BTreeMap<Id, Term>,
    /// The statuses, tags, items and set bonuses.
    pub statuses: BTreeMap<Id, Term>,
    /// For each stat or value of moves that holds one of a kind, the names of that kind, from 1.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub kinds: BTreeMap<Id, Vec<Id>>,
}

impl Glossary {
    pub(super) fn of(rules: &Rules, model: &Model) -> Self {
        let stats = model.stats.iter().map(|(id, rule)| (id, &rule.holds));
        let holders = stats.chain(model.move_values.iter().map(|(id, rule)| (id, &rule.holds)));
        let names = |kind: &Id| model.members(kind).cloned().collect();
        let entry = |label: &Label| {
            (label.id.clone(), Term { name: label.name.clone(), place: (&label.place).into() })
        };
        Self {
            moves: rules.move_ids().map(|id| entry(rules.move_label(id))).collect(),
            stats: rules.stat_ids().map(|id| entry(rules.stat(id))).collect(),
            statuses: rules.status_ids().map(|id| entry(rules.status(id))).collect(),
            kinds: holders
                .filter_map(|(id, it)| Some((id.clone(), names(&it.as_ref()?.id))))
                .collect(),
        }
    }

    /// The name that this value of a stat or of a move's value stands for, if it holds one of a kind.
    pub fn member(&self, id: &str, value: &Number) -> Option<&str> {
        let position = usize::try_from(value.to_integer()?).ok()?.checked_sub(1);
        let names = self.kinds.get(id)?;
        position.map_or(Some("none"), |position| names.get(position).map(|name| &**name))
    }

    /// A move's name.
    pub fn move_name<'a>(&'a self, id: &'a str) -> &'a str {
        name(&self.moves, id)
    }

    /// The name of a stat, a counter or a pool.
    pub fn stat_name<'a>(&'a self, id: &'a str) -> &'a str {
        name(&self.stats, id)
    }

    /// The name of a status, a tag, an item or a set bonus.
    pub fn status_name<'a>(&'a self, id: &'a str) -> &'a str {
        name(&self.statuses, id)
    }
}

fn name<'a>(terms: &'a BTreeMap<Id, Term>, id: &'a str) -> &'a str {
    terms.get(id).map_or(id, |term| &term.name)
}

/// Reads a short list with no room to spare, which would be half of a long replay's memory.
fn snug<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    let items = SmallVec::<[T; 4]>::deserialize(from)?;
    let mut list = Vec::with_capacity(items.len());
    list.extend(items);
    Ok(list)
}
