//! Gives each actor one seat for its whole stay, so that cards never jump about.

use crate::battle::{Presence, Team};
use crate::replay::{Condition, Happening, Replay};

/// An actor's time in a seat.
struct Stay {
    actor: usize,
    entry: usize,
    /// The frame from which its seat can go to another.
    exit: usize,
    /// The frame from which it is out of the battle for good, unless it is a hero.
    departure: usize,
}

pub struct Seated<'a> {
    pub seat: usize,
    pub actor: usize,
    pub condition: &'a Condition,
}

pub struct Seating {
    /// For each side, each seat's occupants in turn. A newcomer takes over from one who is done.
    seats: [Vec<Vec<Stay>>; 2],
}

impl Seating {
    pub fn of(replay: &Replay) -> Self {
        let mut stays: Vec<Option<Stay>> = replay.cast().iter().map(|_| None).collect();
        let mut is_hero = Vec::from_iter(replay.cast().iter().map(|it| it.team == Team::Party));
        for (at, frame) in replay.frames().iter().enumerate() {
            if let Happening::Summoned { actor, .. } = frame.happening {
                is_hero[actor] = false;
            }
            let is_wave = matches!(
                frame.happening,
                Happening::WaveEntered { .. } | Happening::StageEntered { .. }
            );
            for &(actor, ref condition) in &frame.changes {
                let stay = stays[actor].get_or_insert(Stay {
                    actor,
                    entry: at,
                    exit: usize::MAX,
                    departure: usize::MAX,
                });
                // A wave replaces the fallen in the frame that brings it.
                let out = if is_wave { at.saturating_sub(1) } else { at };
                match condition.presence {
                    Presence::Standing => stay.exit = usize::MAX,
                    Presence::Fallen | Presence::Gone if is_hero[actor] && !is_wave => {}
                    Presence::Fallen => stay.exit = stay.exit.min(out),
                    Presence::Gone => {
                        (stay.exit, stay.departure) = (stay.exit.min(out), stay.departure.min(out))
                    }
                }
            }
        }
        let team = |stay: &Stay| replay.cast()[stay.actor].team as usize;
        let mut entries = [Vec::new(), Vec::new()];
        stays.iter().flatten().for_each(|stay| entries[team(stay)].push(stay.entry));
        let mut seats: [Vec<Vec<Stay>>; 2] = Default::default();
        for mut stay in stays.into_iter().flatten() {
            let (side, entries) = (&mut seats[team(&stay)], &entries[team(&stay)]);
            // Those who are done leave as the next ones come, whether or not their seat is needed.
            if let Some(next) = entries.get(entries.partition_point(|&entry| entry <= stay.exit)) {
                stay.departure = stay.departure.min(next - 1);
            }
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

    /// Those of a side who are on the stage at `frame`, in the order of their seats.
    pub fn at<'a>(&self, replay: &'a Replay, team: Team, frame: usize) -> Vec<Seated<'a>> {
        let taken = self.seats[team as usize].iter().enumerate().filter_map(|(seat, stays)| {
            let stay = stays[..stays.partition_point(|stay| stay.entry <= frame)].last()?;
            let condition =
                replay.condition(stay.actor, frame).filter(|_| frame <= stay.departure)?;
            Some(Seated { seat, actor: stay.actor, condition })
        });
        let mut seated = Vec::from_iter(taken);
        // Where places in a line matter, the seats go to them in order from the front.
        if seated.iter().any(|it| it.condition.position.is_some()) {
            let seats = Vec::from_iter(seated.iter().map(|it| it.seat));
            seated.sort_by_key(|it| it.condition.position.unwrap_or(i64::MAX));
            seated.iter_mut().zip(seats).for_each(|(it, seat)| it.seat = seat);
        }
        seated
    }
}
