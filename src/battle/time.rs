//! Exact times on the clock, and exact waits between them.

use std::sync::Arc;

use crate::formula::{Binary, Number, Round, Unreduced};

/// Nearly every time that a designer writes is a whole number of microseconds.
pub(super) const TICKS_PER_SECOND: i64 = 1_000_000;

/// Waits with ever new denominators would add up to fractions of any length. A fraction of a tick
/// whose denominator has more bits than this is rounded to [`FINEST`].
const MAX_FRACTION_BITS: u64 = 1024;
const FINEST: i64 = 1_000_000_000_000;

/// A formula's 64 bits leave no room to work with a longer denominator.
const MAX_READ_DENOMINATOR: i64 = 1_000_000_000;

/// A time or a wait: whole ticks, and a fraction of one more. In a battle of rounds, a tick is a
/// round.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Time {
    pub ticks: i64,
    /// Above 0 and below 1.
    pub fraction: Option<Arc<Number>>,
}

impl Time {
    pub const ZERO: Self = Self::whole(0);
    /// The end of a status that lasts until it is removed.
    pub const NEVER: Self = Self::whole(i64::MAX);

    #[inline(always)]
    pub const fn whole(ticks: i64) -> Self {
        Self { ticks, fraction: None }
    }

    /// Gives nothing if the whole ticks don't fit in 64 bits.
    pub fn of_ticks(ticks: &Number) -> Option<Self> {
        let whole = ticks.round(Round::Down);
        let fraction = ticks.minus(&whole).ok()?;
        if fraction.denominator_bits() > MAX_FRACTION_BITS {
            let finest = Number::from(FINEST);
            let steps = ticks.times(&finest).ok()?.round(Round::Nearest);
            return Self::of_ticks(&steps.over(&finest).ok()?);
        }
        let fraction = (!fraction.is_zero()).then(|| Arc::new(fraction));
        Some(Self { ticks: whole.to_integer()?, fraction })
    }

    #[inline(always)]
    pub fn of_unreduced(ticks: Unreduced) -> Option<Self> {
        match ticks {
            Unreduced::Small(top, bottom @ 1..) => {
                let rest = Some(top.rem_euclid(bottom)).filter(|rest| *rest != 0);
                let fraction = rest.map(|rest| Arc::new(Unreduced::Small(rest, bottom).reduced()));
                Some(Self { ticks: top.div_euclid(bottom), fraction })
            }
            _ => Self::of_ticks(&ticks.reduced()),
        }
    }

    /// In ticks.
    #[inline]
    pub fn unreduced(&self) -> Unreduced {
        let whole = Unreduced::Small(self.ticks, 1);
        let Some(fraction) = &self.fraction else { return whole };
        whole.clone().with(Binary::Add, (**fraction).clone().into()).unwrap_or(whole)
    }

    /// The sum, which stops at [`Time::NEVER`].
    #[inline(always)]
    pub fn plus(&self, wait: &Self) -> Self {
        let ticks = self.ticks.saturating_add(wait.ticks);
        if self.fraction.is_none() && wait.fraction.is_none() {
            Self::whole(ticks)
        } else {
            self.plus_fractions(wait, ticks)
        }
    }

    #[inline(never)]
    fn plus_fractions(&self, wait: &Self, ticks: i64) -> Self {
        let sum = match (&self.fraction, &wait.fraction) {
            (Some(one), Some(other)) => {
                let [one, other] = [one, other].map(|it| Unreduced::from((**it).clone()));
                one.with(Binary::Add, other).ok().and_then(Self::of_unreduced)
            }
            (one, other) => {
                Some(Self { ticks: 0, fraction: one.clone().or_else(|| other.clone()) })
            }
        };
        match sum.map(|sum| (ticks.saturating_add(sum.ticks), sum.fraction)) {
            Some((ticks, fraction)) if ticks < i64::MAX => Self { ticks, fraction },
            _ => Self::NEVER,
        }
    }

    /// In rounds or seconds, of which one has `ticks_in_unit`.
    pub fn in_units(&self, ticks_in_unit: i64) -> Number {
        let whole = Number::from(self.ticks);
        let ticks = self.fraction.as_ref().map_or(Ok(whole.clone()), |it| whole.plus(it));
        ticks.and_then(|ticks| ticks.over(&ticks_in_unit.into())).unwrap_or(Number::ZERO)
    }

    /// The `seconds` of a formula.
    pub fn as_read(&self) -> Number {
        let exact = self.in_units(TICKS_PER_SECOND);
        match exact.to_ratio() {
            Some((_, ..=MAX_READ_DENOMINATOR)) => exact,
            _ => Self::whole(self.ticks).in_units(TICKS_PER_SECOND),
        }
    }
}
