//! Gives each actor one seat for its whole stay, so that cards never jump about.

use crate::battle::{Presence, Team};
use crate::replay::Replay;

/// An actor's time in a seat.
struct Stay {
    actor: usize,
    entry: usize,
    /// The frame from which it never stands again.
    exit: usize,
}

pub struct Seating {
    /// For each side, each seat's occupants in turn. A newcomer takes over from one who is done.
    seats: [Vec<Vec<Stay>>; 2],
}

impl Seating {
    pub fn of(replay: &Replay) -> Self {
        let mut stays: Vec<Option<Stay>> = replay.cast().iter().map(|_| None).collect();

        for (at, frame) in replay.frames().iter().enumerate() {
            for &(actor, ref condition) in &frame.changes {
                let stay = stays[actor].get_or_insert(Stay { actor, entry: at, exit: usize::MAX });
                let is_standing = condition.presence == Presence::Standing;
                stay.exit = if is_standing { usize::MAX } else { stay.exit.min(at) };
            }
        }
        let mut seats: [Vec<Vec<Stay>>; 2] = Default::default();
        for stay in stays.into_iter().flatten() {
            let side = &mut seats[replay.cast()[stay.actor].team as usize];
            let is_free = |seat: &Vec<Stay>| seat.last().is_some_and(|last| last.exit < stay.entry);
            match side.iter().position(is_free) {
                Some(seat) => side[seat].push(stay),
                None => side.push(vec![stay]),
            }
        }
        Self { seats }
    }

    pub fn count(&self, team: Team) -> usize {
        self.seats[team as usize].len()
    }

    /// Each seat of a side that is taken at `frame`, with its actor.
    pub fn at(&self, team: Team, frame: usize) -> impl Iterator<Item = (usize, usize)> {
        self.seats[team as usize].iter().enumerate().filter_map(move |(seat, stays)| {
            Some((seat, stays[..stays.partition_point(|stay| stay.entry <= frame)].last()?.actor))
        })
    }
}
