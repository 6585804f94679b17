//! Picks what an actor's card says besides its HP.

use std::collections::BTreeSet;

use crate::battle::{Label, Presence, Team};
use crate::formula::Number;
use crate::project::Id;
use crate::replay::{Condition, Exact, Frame, Happening, Replay};

/// The stats that everyone has. They are 1 unless a game uses them.
pub const RANKS: [&str; 2] = ["level", "merge"];

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    Absence,
    Status,
    Figure,
    Cooldown,
}

#[derive(serde::Serialize)]
pub struct Fact {
    pub sort: Sort,
    pub name: String,
    pub value: String,
}

impl Fact {
    pub fn words(&self) -> String {
        format!("{} {}", self.name, self.value).trim_end().to_owned()
    }
}

/// What is worth showing in one battle.
#[derive(Clone, Default)]
pub struct Facts {
    /// For each actor, the stats that its moves spend, as they do mana.
    spent: Vec<BTreeSet<Id>>,
    /// For each actor, its stats on entering, and what the opening has made of them.
    first: Vec<[Vec<(Id, Exact)>; 2]>,
    /// For each side, whether each of [`RANKS`] tells its starting actors apart.
    ranks_differ: [[bool; 2]; 2],
    /// For each side, about the most facts that one actor has at once.
    pub most: [usize; 2],
}

impl Facts {
    pub fn of(replay: &Replay) -> Self {
        let count = replay.cast().len();
        let (spent, first) = (vec![BTreeSet::new(); count], vec![Default::default(); count]);
        let mut facts = Self { spent, first, ..Self::default() };
        let mut seen = vec![false; count];
        let first_decision = replay.frames().iter().take_while(|it| !it.happening.is_decision());
        let first_decision = first_decision.count();
        for (at, frame) in replay.frames().iter().enumerate() {
            // A cost is no event. It shows only as a stat that drops with a move.
            if let Happening::Used { actor, .. } = frame.happening
                && let Some(before) = replay.condition(actor, at.saturating_sub(1))
                && let Some(after) = replay.condition(actor, at)
            {
                let spent = (before.stats.iter())
                    .filter(|(id, was)| value(&after.stats, id).is_some_and(|is| is.0 < was.0));
                facts.spent[actor].extend(spent.map(|(id, _)| id.clone()));
            }
            for (actor, now) in &frame.changes {
                if !std::mem::replace(&mut seen[*actor], true) {
                    facts.first[*actor].fill(now.stats.clone());
                } else if at < first_decision {
                    facts.first[*actor][1].clone_from(&now.stats);
                }
            }
        }
        for team in Team::BOTH {
            let side = || replay.conditions(0).filter(|it| replay.cast()[it.0].team == team);
            facts.ranks_differ[team as usize] = RANKS.map(|rank| {
                let mut values = side().map(|(_, condition)| value(&condition.stats, rank));
                values.next().is_some_and(|first| values.any(|other| other != first))
            });
        }
        for (actor, now) in replay.frames().iter().flat_map(|frame| &frame.changes) {
            let count = now.statuses.len()
                + now.cooldowns.len()
                + usize::from(now.planned.is_some())
                + usize::from(now.position.is_some());
            let count = count + facts.figures(replay, *actor, now).count();
            let most = &mut facts.most[replay.cast()[*actor].team as usize];
            *most = count.max(*most);
        }
        facts
    }

    /// An actor's facts, the most telling first.
    pub fn at(&self, replay: &Replay, actor: usize, now: &Condition, frame: &Frame) -> Vec<Fact> {
        let mut facts = states(replay, now, frame);
        if now.presence != Presence::Standing {
            return facts;
        }
        let figure = |(id, amount): &(Id, Exact)| {
            let most = value(&now.stats, &format!("max_{id}"));
            let most = most.map(|most| format!("/{}", most.0.to_decimal(2))).unwrap_or_default();
            let member =
                replay.glossary().member(id, &amount.0).map(|it| Label::display_name(it, ""));
            let value = member.unwrap_or_else(|| format!("{}{most}", amount.0.to_decimal(2)));
            Fact { sort: Sort::Figure, name: stat_name(replay, id), value }
        };
        let (ranks, figures): (Vec<_>, Vec<_>) =
            self.figures(replay, actor, now).partition(|(id, _)| RANKS.contains(&&**id));
        facts.extend(figures.into_iter().map(figure));
        facts.extend(cooldowns(replay, now, frame));
        facts.extend(now.position.map(|it| Fact {
            sort: Sort::Figure,
            name: "Position".into(),
            value: it.to_string(),
        }));
        facts.extend(ranks.into_iter().map(figure));
        facts
    }

    /// What moves spend always shows, a counter while it is above 0, and any other stat while it
    /// differs from its first values.
    fn figures<'a>(
        &'a self,
        replay: &Replay,
        actor: usize,
        now: &'a Condition,
    ) -> impl Iterator<Item = &'a (Id, Exact)> + use<'a> {
        let (spent, first) = (&self.spent[actor], &self.first[actor]);
        let ranks_differ = self.ranks_differ[replay.cast()[actor].team as usize];
        let is_spent = move |(id, _): &&(Id, Exact)| spent.contains(id);
        let stands_out = move |figure: &&(Id, Exact)| {
            let (id, amount) = figure;
            let is_rank =
                RANKS.iter().zip(ranks_differ).any(|(rank, differs)| differs && **rank == **id);
            let is_telling = is_rank && amount.0 != Number::ONE;
            !is_spent(figure)
                && (is_telling || first.iter().all(|it| value(it, id) != Some(amount)))
        };
        let counting = now.counters.iter().filter(|(_, count)| count.0 > Number::ZERO);
        now.stats.iter().filter(is_spent).chain(counting).chain(now.stats.iter().filter(stands_out))
    }
}

fn value<'a>(figures: &'a [(Id, Exact)], id: &str) -> Option<&'a Exact> {
    figures.iter().find(|figure| *figure.0 == *id).map(|figure| &figure.1)
}

/// Whether it is out of the fight, and its statuses with their time left.
pub fn states(replay: &Replay, now: &Condition, frame: &Frame) -> Vec<Fact> {
    let absence = match now.presence {
        Presence::Standing => now.is_benched.then_some("On the bench"),
        Presence::Gone if now.hp > 0 || now.is_untargetable => Some("Gone"),
        Presence::Fallen | Presence::Gone => Some("Fallen"),
    };
    let absence =
        absence.map(|name| Fact { sort: Sort::Absence, name: name.into(), value: String::new() });
    let planned = now.planned.as_ref().map(|id| Fact {
        sort: Sort::Figure,
        name: "Next".into(),
        value: replay.glossary().move_name(id).into(),
    });
    let statuses = now.statuses.iter().map(|status| {
        let unit = if replay.is_on_clock() && !status.counts_turns { " s" } else { "" };
        let left = replay.status_left(status, frame);
        let value = left.map(|left| format!("{}{unit}", left.to_decimal(1))).unwrap_or_default();
        let name = replay.glossary().status_name(&status.id);
        match status.stacks {
            Some(stacks) => {
                Fact { sort: Sort::Status, name: name.into(), value: format!("×{stacks}") }
            }
            None => Fact { sort: Sort::Status, name: name.into(), value },
        }
    });
    absence.into_iter().chain(planned).chain(statuses).collect()
}

pub fn cooldowns(replay: &Replay, now: &Condition, frame: &Frame) -> Vec<Fact> {
    let unit = if replay.cooldowns_are_on_clock() { " s" } else { "" };
    let waiting = now.cooldowns.iter().filter_map(|(id, cooldown)| {
        let left =
            Some(replay.cooldown_left(cooldown, frame)).filter(|left| *left > Number::ZERO)?;
        let value = format!("in {}{unit}", left.to_decimal(1));
        Some(Fact { sort: Sort::Cooldown, name: replay.glossary().move_name(id).into(), value })
    });
    waiting.collect()
}

/// A recorded name that only spells out the id gets the editor's capitals.
pub fn stat_name(replay: &Replay, id: &str) -> String {
    let recorded = replay.glossary().stat_name(id);
    Label::display_name(id, if recorded.eq_ignore_ascii_case(id) { "" } else { recorded })
}
