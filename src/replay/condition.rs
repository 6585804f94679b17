//! Who takes part in a recorded battle, and the condition that each is in.

use serde::{Deserialize, Serialize};

use super::Exact;
use crate::battle::{ActorId, ActorSnapshot, Presence, Rules, StatId, State, Team};
use crate::formula::Number;
use crate::project::Id;

/// Numbers by id, sorted by id.
pub type Figures = Vec<(Id, Exact)>;

/// One actor of a recorded battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Its id in the battle: `rat`, `rat#2`.
    pub label: String,
    /// The name that people see: `Rat`, `Rat 2`.
    pub name: String,
    /// Its id in the project.
    pub kind: Id,
    /// Its side.
    pub team: Team,
}

impl Member {
    /// Its name in two parts: `Rat` and ` 2`. The first of a kind has no second part.
    pub(crate) fn name_and_number(&self) -> (&str, &str) {
        let number = self.label.rsplit_once('#').map(|(_, number)| format!(" {number}"));
        let name = number.and_then(|number| self.name.strip_suffix(&number));
        self.name.split_at(name.unwrap_or(&self.name).len())
    }

    pub(super) fn of(rules: &Rules, state: &State, actor: ActorId) -> Self {
        let (kind, label) = (rules.kind(state.kind(actor)), state.label(rules, actor));
        let name = format!("{}{}", kind.name, label[kind.id.len()..].replace('#', " "));
        Self { label, name, kind: kind.id.clone(), team: state.team(actor) }
    }
}

/// A status that an actor has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeldStatus {
    /// Which one.
    pub id: Id,
    /// The rounds or turns left, or on a clock the time at which it ends. `None` lasts until removed.
    pub ends: Option<Exact>,
    /// Whether its duration counts turns.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub counts_turns: bool,
    /// How many stacks, if it stacks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stacks: Option<i64>,
}

/// An actor's condition at one frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Condition {
    /// Whether it is in the fight.
    pub presence: Presence,
    /// Whether it is in no group, as a turret might be.
    pub is_untargetable: bool,
    /// Whether it waits on the bench.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_benched: bool,
    /// Its place in its side's line, from 1, if it is in one and the rules have a use for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<i64>,
    /// The move that it has chosen and is yet to play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub planned: Option<Id>,
    /// On a gauge, the time at which its next turn is due at its present rate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_turn: Option<Exact>,
    /// Its HP.
    pub hp: i64,
    /// Its maximum HP, with modifiers.
    pub max_hp: i64,
    /// Its actions left in this round.
    pub actions_left: i64,
    /// Its other stats, with modifiers.
    pub stats: Figures,
    /// Its counters.
    pub counters: Figures,
    /// Its statuses.
    pub statuses: Vec<HeldStatus>,
    /// Its tags, items and set bonuses.
    pub marks: Vec<Id>,
    /// Its moves that are cooling down: the actions or rounds left, or the time at which each is
    /// ready.
    pub cooldowns: Figures,
}

impl Condition {
    pub(super) fn of(rules: &Rules, snapshot: &ActorSnapshot) -> Self {
        let mut marks: Vec<Id> =
            snapshot.marks.iter().map(|&id| rules.status(id).id.clone()).collect();
        marks.sort();
        Self {
            presence: snapshot.presence,
            is_untargetable: snapshot.is_untargetable,
            is_benched: snapshot.is_benched,
            position: snapshot.position,
            planned: snapshot.planned.map(|id| rules.move_label(id).id.clone()),
            next_turn: snapshot.next_turn.as_ref().map(Exact::from),
            hp: snapshot.hp,
            max_hp: snapshot.max_hp,
            actions_left: snapshot.actions_left,
            stats: stat_figures(rules, &snapshot.stats),
            counters: stat_figures(rules, &snapshot.counters),
            statuses: (snapshot.statuses.iter())
                .map(|status| HeldStatus {
                    id: rules.status(status.id).id.clone(),
                    ends: status.ends.as_ref().map(Exact::from),
                    counts_turns: status.counts_turns,
                    stacks: status.stacks,
                })
                .collect(),
            marks,
            cooldowns: figures(&snapshot.cooldowns, |id| rules.move_label(id).id.clone()),
        }
    }
}

pub(super) fn stat_figures(rules: &Rules, values: &[(StatId, Number)]) -> Figures {
    figures(values, |id| rules.stat(id).id.clone())
}

/// Sorted, since the engine's own order changes when a project is only rearranged.
fn figures<T: Copy>(values: &[(T, Number)], id: impl Fn(T) -> Id) -> Figures {
    let mut figures: Figures = values.iter().map(|(key, value)| (id(*key), value.into())).collect();
    figures.sort_by(|a, b| a.0.cmp(&b.0));
    figures
}
