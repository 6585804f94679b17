//! Plays the cells of the hits-to-kill table.
//!
//! A cell with no choice in it is played once. One that depends on chance is solved exactly, and is
//! sampled only if that is out of reach.

mod certain;
mod exact;
mod graph;
mod sampled;
mod toll;

use super::{Count, RowKind, TableRequest};
use crate::battle::{
    ActorId, Battle, Chance, Fault, GridMeasure, MoveId, Observer, Options, Outcome, Pairing,
    PerSecond, Rules, Seeded, State,
};
use crate::formula::Number;
pub(super) use sampled::Loaded;
use toll::Toll;

const MAX_USES: u64 = 1_000_000;
/// Uses running that take the enemy's HP to no new low, after which the counting stops.
const MAX_FRUITLESS_USES: u64 = 100_000;
/// The same for a whole battle, in rounds or seconds.
const MAX_FRUITLESS_TIME: u64 = 1_000;

pub(super) fn hp_over_damage(hp: &Number, damage: &Number) -> Option<Number> {
    hp.max(&Number::ZERO).over(damage).ok().filter(|_| *damage > Number::ZERO)
}

/// What a cell comes to.
pub(super) struct Counted {
    pub count: Count,
    /// The earliest count at which the unit itself can fall.
    pub unit_falls_at: Option<u64>,
}

impl From<Count> for Counted {
    fn from(count: Count) -> Self {
        Self { count, unit_falls_at: None }
    }
}

impl From<Fault> for Counted {
    fn from(fault: Fault) -> Self {
        Count::Failed(fault.to_problem().into()).into()
    }
}

/// One cell, and how it is played.
#[derive(Clone, Copy)]
struct Bout<'a> {
    rules: &'a Rules,
    pairing: Pairing,
    measured: MoveId,
    kind: RowKind,
    is_whole_battle: bool,
    /// The unit and the enemy.
    pair: [ActorId; 2],
}

impl Bout<'_> {
    fn is_open(state: &State) -> bool {
        state.round() > 0
    }

    fn toll(&self, before: &State) -> Toll {
        let is_use = !self.is_whole_battle && Self::is_open(before);
        Toll::new(self.kind, self.pair, self.measured, before, is_use)
    }

    /// Plays the opening, or else one use of the move or one step of a whole battle.
    fn step(&self, battle: &mut Battle<'_>) -> Result<(), Fault> {
        match (Self::is_open(battle.state()), self.is_whole_battle) {
            (false, false) => battle.open_drill(self.pairing),
            (false, true) => battle.open_duel(self.pairing),
            (true, false) => battle.repeat_move(self.measured),
            (true, true) => battle.step(),
        }
    }

    fn over(&self, count: u64) -> Count {
        Count::Over(
            if self.kind == RowKind::Seconds { count / 1_000_000 } else { count },
            self.kind,
        )
    }
}

/// How one play of a cell ends.
enum Ending {
    Fell(u64),
    Never,
    /// The enemy still stands at this count.
    Stopped(u64),
}

/// A source of chance for one play of a cell.
trait Dice: Chance {
    /// How many rolls so far could have gone another way.
    fn choices(&self) -> u64;

    /// Whether the play is to stop after so many steps.
    fn has_had_enough(&self, steps: u64) -> bool;
}

pub(super) struct Trial<'a> {
    rules: &'a Rules,
    state: State,
    request: &'a TableRequest,
    /// The steps of all plays so far.
    steps: u64,
    unit_falls_at: Option<u64>,
}

impl<'a> Trial<'a> {
    pub fn new(rules: &'a Rules, request: &'a TableRequest) -> Self {
        Self { rules, state: State::new(rules), request, steps: 0, unit_falls_at: None }
    }

    /// What a row of this measure counts.
    pub fn kind(&self, measure: &GridMeasure) -> RowKind {
        match measure {
            GridMeasure::Support => RowKind::Support,
            GridMeasure::Hits(_) if !self.request.is_timed => RowKind::Hits,
            GridMeasure::Hits(_) if !self.rules.is_on_clock() => RowKind::Rounds,
            GridMeasure::Hits(_) | GridMeasure::Seconds(_) => RowKind::Seconds,
        }
    }

    fn bout(&self, measured: MoveId, pairing: Pairing) -> Bout<'a> {
        let (rules, kind) = (self.rules, self.kind(&GridMeasure::Hits(measured)));
        let is_whole_battle = self.request.is_whole_battle();
        Bout { rules, pairing, measured, kind, is_whole_battle, pair: State::pair(rules) }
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

    /// Shows `observer` the start of a cell with seed 0, until it `has_seen` enough.
    pub fn show<O: Observer>(
        &mut self,
        id: MoveId,
        pairing: Pairing,
        observer: &mut O,
        has_seen: fn(&O) -> bool,
    ) {
        const MOST_STEPS: usize = 1_000;
        let (bout, mut chance) = (self.bout(id, pairing), Seeded::new(0));
        self.state.restart(self.rules);
        for _ in 0..MOST_STEPS {
            let played =
                bout.step(&mut Battle::new(self.rules, &mut self.state, &mut chance, observer));
            if played.is_err() || has_seen(observer) || self.state.outcome().is_some() {
                break;
            }
        }
    }

    pub fn count(&mut self, measure: &GridMeasure, pairing: Pairing) -> Counted {
        let counted = match measure {
            GridMeasure::Support => Ok(Count::Never.into()),
            GridMeasure::Hits(id) => self.count_bout(self.bout(*id, pairing)),
            GridMeasure::Seconds(rate) => self.steady_damage(pairing, rate).map(|(hp, damage)| {
                hp_over_damage(&hp.into(), &damage).map_or(Count::Never, Count::Seconds).into()
            }),
        };
        counted.unwrap_or_else(Counted::from)
    }

    fn count_bout(&mut self, bout: Bout<'a>) -> Result<Counted, Fault> {
        if let Some(hits) = self.count_certain(&bout) {
            return Ok(Count::certain(hits, bout.kind).into());
        }
        self.unit_falls_at = None;
        let mut dice = Noticed { seeded: Seeded::new(0), choices: 0, stops_at_a_choice: true };
        let ending = self.play(&bout, &mut dice)?;
        if dice.choices > 0 {
            let hp = self.state.hp(bout.pair[1]);
            return exact::solve(&bout, hp).map_or_else(|| self.sample(&bout), Ok);
        }
        let count = match ending {
            Ending::Fell(_) if bout.kind == RowKind::Seconds => {
                Count::Seconds(self.state.seconds())
            }
            Ending::Fell(count) => Count::certain(count, bout.kind),
            Ending::Never => Count::Never,
            Ending::Stopped(count) => bout.over(count),
        };
        Ok(Counted { count, unit_falls_at: self.unit_falls_at })
    }

    fn play(&mut self, bout: &Bout, dice: &mut impl Dice) -> Result<Ending, Fault> {
        let (enemy, most_fruitless) = (
            bout.pair[1],
            if bout.is_whole_battle { MAX_FRUITLESS_TIME } else { MAX_FRUITLESS_USES },
        );
        let (mut count, mut lowest, mut since) = (0, i64::MAX, 0);
        let mut earlier: Option<(State, u64)> = None;
        self.state.restart(self.rules);
        for steps in 0.. {
            let mut toll = bout.toll(&self.state);
            bout.step(&mut Battle::new(self.rules, &mut self.state, dice, &mut toll))?;
            self.steps += 1;
            if let Some(at) = toll.unit_fell.map(|mark| count + mark.count) {
                self.unit_falls_at = Some(self.unit_falls_at.map_or(at, |known| known.min(at)));
            }
            if !self.state.is_standing(enemy) {
                return Ok(Ending::Fell(count + toll.enemy_fell_at));
            }
            count += toll.mark(&self.state).count;
            let now = match (bout.is_whole_battle, self.rules.is_on_clock()) {
                (false, _) => steps,
                (true, false) => self.state.round().into(),
                (true, true) => self.state.microseconds().unsigned_abs() / 1_000_000,
            };
            match self.state.outcome() {
                Some(Outcome::Win | Outcome::Loss) => return Ok(Ending::Never),
                Some(Outcome::Draw) => break,
                None if self.state.hp(enemy) < lowest => {
                    (lowest, since) = (self.state.hp(enemy), now)
                }
                None if now - since >= most_fruitless => break,
                // Time never comes round again.
                None if bout.is_whole_battle => {}
                None if earlier
                    .as_ref()
                    .is_some_and(|it| it.1 == dice.choices() && it.0 == self.state) =>
                {
                    return Ok(Ending::Never);
                }
                None if (now - since).is_power_of_two() => {
                    earlier = Some((self.state.clone(), dice.choices()))
                }
                None => {}
            }
            if now >= MAX_USES || dice.has_had_enough(steps) {
                break;
            }
        }
        // In a whole battle, the enemy may yet fall in the round or the second that is under way.
        Ok(Ending::Stopped(count.saturating_sub((bout.kind != RowKind::Hits).into())))
    }
}

/// A seed's rolls, and how many of them could have gone another way.
struct Noticed {
    seeded: Seeded,
    choices: u64,
    stops_at_a_choice: bool,
}

impl Chance for Noticed {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        self.choices += u64::from(match options {
            Options::Even(count) => count > 1,
            Options::Weighted { weights, total } => !weights.contains(&total),
        });
        self.seeded.choose(options)
    }

    fn begin(&mut self, stream: u64) {
        self.seeded.begin(stream);
    }
}

impl Dice for Noticed {
    fn choices(&self) -> u64 {
        self.choices
    }

    fn has_had_enough(&self, _: u64) -> bool {
        self.stops_at_a_choice && self.choices > 0
    }
}
