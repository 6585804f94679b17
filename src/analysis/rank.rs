//! What each of the party's moves, or each unit or item in a slot, does to the win rate.

use super::run::fold_seeds;
use super::sums::Sums;
use super::{Change, Progress, Run, Stopped};
use crate::battle::{Battle, Label, Outcome, Rules, Seeded, State, Values};
use crate::project::model::{Model, Slot};
use crate::project::resolve::{Lineage, Setup};
use crate::project::{Edit, Id, Node, Place, Problem, Project};

/// What is ranked. A slot is one of the party's, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranked {
    /// Each move of the party's brains, barred to the party.
    Moves,
    /// Each unit, in place of the slot's.
    Units(usize),
    /// Each item, given to the slot.
    Items(usize),
}

/// One move, unit or item.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankRow {
    /// Which one.
    pub label: Label,
    /// The win rate with the change and its difference from today's, or why it can't be played.
    pub effect: Result<(f64, Change), String>,
}

/// A ranking, on the same seeds throughout.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rank {
    /// Today's.
    pub win_rate: f64,
    /// From the strongest: the move whose loss costs most, or the unit or item that adds most.
    pub rows: Vec<RankRow>,
    /// How many rows are yet to be played.
    pub left: usize,
}

/// Plays the run as it is, and once for each row. `so_far` sees the ranking after each.
pub fn rank(
    project: &Project,
    encounter: &str,
    ranked: Ranked,
    run: &Run,
    progress: &Progress,
    so_far: impl Fn(&Rank),
) -> Result<Rank, Stopped> {
    let rules = Rules::compile(project, encounter)?;
    let changes = changes(project, &rules, ranked)?;
    let today = wins(&rules, run, progress)?;
    let rate =
        |wins: &[bool]| wins.iter().filter(|&&won| won).count() as f64 / wins.len().max(1) as f64;
    let mut rank = Rank { win_rate: rate(&today), rows: Vec::new(), left: changes.len() };
    for (label, edits) in changes {
        let play = || wins(&Rules::compile(&project.apply_all(&edits)?, encounter)?, run, progress);
        let effect = match play() {
            Err(Stopped::Cancelled) => return Err(Stopped::Cancelled),
            Err(stopped) => Err(stopped.to_string()),
            Ok(changed) => {
                let mut sums = Sums::default();
                for (number, (&before, &after)) in (0..).zip(today.iter().zip(&changed)) {
                    sums.add([before, after].map(u64::from), run.seed.wrapping_add(number));
                }
                Ok((rate(&changed), sums.rate_change(run.battles)))
            }
        };
        rank.rows.push(RankRow { label, effect });
        let sign = if ranked == Ranked::Moves { 1.0 } else { -1.0 };
        let key = |row: &RankRow| row.effect.as_ref().map_or(f64::INFINITY, |it| sign * it.0);
        rank.rows.sort_by(|a, b| key(a).total_cmp(&key(b)));
        rank.left -= 1;
        so_far(&rank);
    }
    Ok(rank)
}

/// Whether each battle of the run is won.
fn wins(rules: &Rules, run: &Run, progress: &Progress) -> Result<Vec<bool>, Stopped> {
    rules.prepare();
    let play = |(wins, state): &mut (Vec<bool>, State), seed| {
        state.restart(rules);
        let outcome = Battle::new(rules, state, &mut Seeded::new(seed), &mut ()).play();
        wins.push(outcome.map_err(|fault| fault.with_seed(seed))? == Outcome::Win);
        Ok::<_, Stopped>(())
    };
    let empty = || (Vec::new(), State::new(rules));
    Ok(fold_seeds(run, progress, empty, play, |earlier, later| earlier.0.extend(later.0))?.0)
}

fn changes(
    project: &Project,
    rules: &Rules,
    ranked: Ranked,
) -> Result<Vec<(Label, Vec<Edit>)>, Problem> {
    let model = project.model();
    let party = Setup::of(model, &rules.encounter().id)?.line_up(0);
    let slot = |number: usize| {
        let message = format!("the party has no slot {number}; it has {}", party.members.len());
        party
            .members
            .get(number.wrapping_sub(1))
            .ok_or_else(|| Problem::error(&party.place, message))
    };
    Ok(match ranked {
        Ranked::Moves if Values::new(project).resolver().symbols().kind("in_party").is_some() => {
            let message =
                "moves are barred by `in_party`, which this project names itself; rename that";
            return Err(Problem::error(&Place::root(), message));
        }
        Ranked::Moves => Vec::from_iter(rules.party_moves().into_iter().map(|id| {
            let label = rules.move_label(id);
            let own = model.moves[&label.id].needs.as_ref().map_or("true", |it| &it.text);
            let needs = Node::text(format!("not in_party and ({own})"));
            (label.clone(), vec![Edit::Set { place: label.place.child("needs"), node: needs }])
        })),
        Ranked::Units(number) => {
            let slot = slot(number)?;
            let units = model.actors.iter().filter(|(id, _)| is_unit(project, model, id));
            units
                .map(|(id, it)| (Label::new(id, &it.name, &it.place), replacing(project, slot, id)))
                .collect()
        }
        Ranked::Items(number) => {
            let slot = slot(number)?;
            Vec::from_iter(model.items.iter().map(|(id, item)| {
                let (place, node) = (slot.place.child("items"), Node::text(id.clone()));
                let is_new = slot.items.iter().all(|held| held.id != *id);
                let edit =
                    is_new.then_some(Edit::Insert { place, index: usize::MAX, id: None, node });
                (Label::new(id, &item.name, &item.place), Vec::from_iter(edit))
            }))
        }
    })
}

/// One that some party lines up, or that has no other part: as an enemy, a summons or a template.
fn is_unit(project: &Project, model: &Model, id: &Id) -> bool {
    let (mut is_in_party, mut has_other_part) = (false, false);
    for encounter in model.encounters.values() {
        for (side, found) in
            [(&encounter.party, &mut is_in_party), (&encounter.enemies, &mut has_other_part)]
        {
            let later = side.waves.iter().flat_map(|wave| &wave.members);
            *found |= side.members.iter().chain(later).any(|slot| slot.actor.id == *id);
        }
    }
    project.walk(&mut |_, _, node| {
        let is_summoned = matches!(node, Node::Choice("Summon", _));
        has_other_part |= is_summoned && node.field("actor").and_then(Node::as_text) == Some(id);
    });
    has_other_part |= model.progression.as_ref().is_some_and(|it| it.enemies.contains_key(id));
    is_in_party || !has_other_part && Lineage::of(model, id).is_ok_and(|it| !it.own().1.template)
}

/// The slot keeps its count, levels, tags and items. Its stats, brain and aim were the old unit's.
fn replacing(project: &Project, slot: &Slot, id: &Id) -> Vec<Edit> {
    let own = ["stats", "brain", "target"].map(|field| slot.place.child(field));
    let own = own.into_iter().filter(|place| slot.actor.id != *id && project.get(place).is_some());
    let actor = Edit::Set { place: slot.place.child("actor"), node: Node::text(id.clone()) };
    own.map(|place| Edit::Remove { place }).chain([actor]).collect()
}
