//! Plays the cells of the hits-to-kill table.

use super::{Count, TableRequest};
use crate::battle::{
    Battle, Chance, Detail, Event, Fault, GridMeasure, MoveId, Observer, Options, Pairing,
    PerSecond, Rules, Seeded, State, Team,
};
use crate::formula::Number;

/// Seeds that a cell is played with, once its count is seen to depend on chance.
const SAMPLES: u64 = 100;

pub(super) fn hp_over_damage(hp: &Number, damage: &Number) -> Option<Number> {
    hp.max(&Number::ZERO).over(damage).ok().filter(|_| *damage > Number::ZERO)
}

pub(super) struct Trial<'a> {
    rules: &'a Rules,
    state: State,
    request: &'a TableRequest,
}

impl<'a> Trial<'a> {
    pub fn new(rules: &'a Rules, request: &'a TableRequest) -> Self {
        Self { rules, state: State::new(rules), request }
    }

    /// The enemy's HP, and the unit's damage each second.
    pub fn steady_damage(
        &mut self,
        pairing: Pairing,
        rate: &PerSecond,
    ) -> Result<(i64, Number), Fault> {
        self.state.restart(self.rules);
        Battle::new(self.rules, &mut self.state, &mut Seeded::new(0), &mut ())
            .steady_damage(pairing, rate)
    }

    /// Plays a cell once, and gives whether the enemy fell.
    pub fn play(
        &mut self,
        pairing: Pairing,
        id: MoveId,
        chance: &mut impl Chance,
        observer: &mut impl Observer,
    ) -> Result<bool, Fault> {
        self.state.restart(self.rules);
        let mut battle = Battle::new(self.rules, &mut self.state, chance, observer);
        if self.request.is_whole_battle() {
            battle.duel(pairing)
        } else {
            battle.repeat_move(pairing, id)
        }
    }

    pub fn count(&mut self, measure: &GridMeasure, pairing: Pairing) -> Result<Count, Fault> {
        let id = match measure {
            GridMeasure::Support => return Ok(Count::Never),
            GridMeasure::Hits(id) => *id,
            GridMeasure::Seconds(rate) => {
                let (hp, damage) = self.steady_damage(pairing, rate)?;
                return Ok(hp_over_damage(&hp.into(), &damage).map_or(Count::Never, Count::Seconds));
            }
        };
        let (is_timed, is_on_clock) = (self.request.is_timed, self.rules.is_on_clock());
        let (mut least, mut most, mut sum) = (u64::MAX, 0, 0);
        for seed in 0..SAMPLES {
            let mut chance = Noticed { seeded: Seeded::new(seed), had_a_choice: false };
            let mut hits = HitsTaken(0);
            if !self.play(pairing, id, &mut chance, &mut hits)? {
                return Ok(Count::Never);
            }
            let taken = match (is_timed, is_on_clock) {
                (false, _) => hits.0,
                (true, false) => self.state.round().into(),
                (true, true) => self.state.microseconds().unsigned_abs(),
            };
            (least, most, sum) = (least.min(taken), most.max(taken), sum + taken);
            if !chance.had_a_choice {
                break;
            }
        }
        let mean = if least == most { least as f64 } else { sum as f64 / SAMPLES as f64 };
        Ok(match (is_timed, is_on_clock) {
            (false, _) if least == most => Count::Hits(least),
            (false, _) => Count::Varies { least, most, mean },
            (true, false) => Count::Rounds { least, most, mean },
            (true, true) if least == most => Count::Seconds(self.state.seconds()),
            (true, true) => {
                let [least, most, mean] = [least as f64, most as f64, mean].map(|time| time / 1e6);
                Count::SecondsVary { least, most, mean }
            }
        })
    }
}

/// Notices whether any roll could have gone another way.
struct Noticed {
    seeded: Seeded,
    had_a_choice: bool,
}

impl Chance for Noticed {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        self.had_a_choice |= match options {
            Options::Even(count) => count > 1,
            Options::Weighted { weights, total } => !weights.contains(&total),
        };
        self.seeded.choose(options)
    }

    fn begin(&mut self, stream: u64) {
        self.seeded.begin(stream);
    }
}

/// Counts the hits that the enemy takes.
struct HitsTaken(u64);

impl Observer for HitsTaken {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        if let Event::Hit { actor, .. } = *event {
            self.0 += u64::from(state.team(actor) == Team::Enemies);
        }
    }
}
