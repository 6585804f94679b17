//! Chooses a method for each set of knobs that share cells.

use super::landscape::Landscape;
use super::{boxes, nearby};
use crate::analysis::Stopped;

/// Up to this many knobs that share cells are searched over their whole ranges together.
const MOST_JOINT: usize = 4;
const JOINT_TABLES: u64 = 2_500;
const SINGLE_TABLES: u64 = 400;
const MOST_ROUNDS: usize = 8;

pub(super) struct Found {
    /// The steps of every knob.
    pub point: Vec<i64>,
    pub is_proven: bool,
}

pub(super) fn best(land: &mut Landscape) -> Result<Found, Stopped> {
    let mut point: Vec<i64> = land.evaluator.free.knobs.iter().map(|knob| knob.start).collect();
    loop {
        let (few, many): (Vec<_>, Vec<_>) =
            connected(land).into_iter().partition(|block| block.len() <= MOST_JOINT);
        let mut is_proven = many.is_empty();
        // A good point to beat rules out most boxes.
        let shared: Vec<usize> = few.iter().filter(|it| it.len() > 1).flatten().copied().collect();
        alternate(land, &apart(land, &shared), &mut point)?;
        is_proven &= boxes::settle(land, &few, &mut point, JOINT_TABLES)?;
        for block in &many {
            explore(land, block, &mut point)?;
        }
        if !activate_broken_levels(land, &point)? {
            return Ok(Found { point, is_proven });
        }
    }
}

/// The best answer without a level of a target is also the best with it, if it holds there.
fn activate_broken_levels(land: &mut Landscape, point: &[i64]) -> Result<bool, Stopped> {
    let waiting = land.groups.iter().enumerate().filter(|(_, it)| it.is_level && !it.is_active);
    let mut waiting: Vec<_> = waiting.map(|(group, _)| land.setting(group, point)).collect();
    land.fetch(waiting.clone())?;
    waiting.retain(|setting| land.outcome(setting).score.broken > 0);
    waiting.iter().for_each(|(group, _)| land.groups[*group].is_active = true);
    Ok(!waiting.is_empty())
}

/// The sets of knobs that are linked through their groups, each sorted.
fn connected(land: &Landscape) -> Vec<Vec<usize>> {
    let mut blocks: Vec<Vec<usize>> = Vec::new();
    for (_, group) in land.active().filter(|(_, group)| !group.knobs.is_empty()) {
        let linked = blocks.extract_if(.., |block| group.knobs.iter().any(|at| block.contains(at)));
        let mut joined: Vec<usize> = linked.flatten().chain(group.knobs.clone()).collect();
        joined.sort_unstable();
        joined.dedup();
        blocks.push(joined);
    }
    blocks
}

/// Sorts knobs into classes within which none share a group, each knob as a block of its own.
fn apart(land: &Landscape, knobs: &[usize]) -> Vec<Vec<Vec<usize>>> {
    let mut classes: Vec<Vec<Vec<usize>>> = Vec::new();
    for &at in knobs {
        let groups = land.moved_by(&[at]);
        let shares =
            |other: &Vec<usize>| groups.iter().any(|&it| land.groups[it].knobs.contains(&other[0]));
        match classes.iter_mut().find(|class| !class.iter().any(shares)) {
            Some(class) => class.push(vec![at]),
            None => classes.push(vec![vec![at]]),
        }
    }
    classes
}

/// Gives each class in turn its best values, until none moves.
fn alternate(
    land: &mut Landscape,
    classes: &[Vec<Vec<usize>>],
    point: &mut [i64],
) -> Result<(), Stopped> {
    let mut settled = 0;
    for class in classes.iter().cycle().take(classes.len() * MOST_ROUNDS) {
        let before = point.to_vec();
        boxes::settle(land, class, point, SINGLE_TABLES)?;
        settled = if point == before { settled + 1 } else { 1 };
        if settled == classes.len() {
            break;
        }
    }
    Ok(())
}

/// Alternates from both ends, since the class that goes first takes up the others' errors, and then
/// makes joint moves from the better point.
fn explore(land: &mut Landscape, block: &[usize], point: &mut [i64]) -> Result<(), Stopped> {
    let (mut classes, groups) = (apart(land, block), land.moved_by(block));
    let mut other = point.to_vec();
    alternate(land, &classes, point)?;
    classes.reverse();
    alternate(land, &classes, &mut other)?;
    if land.score(&groups, block, &other)? < land.score(&groups, block, point)? {
        point.copy_from_slice(&other);
    }
    for _ in 0..MOST_ROUNDS {
        if !nearby::improve(land, block, point)? {
            break;
        }
        alternate(land, &classes, point)?;
    }
    Ok(())
}
