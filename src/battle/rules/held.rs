//! Sets of statuses as bits, to tell at once that an actor has none of them.

/// An actor's cell has the bit of each status that it holds, and perhaps more. So a match still
/// has to be confirmed by the status's own flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Held(pub i64);

impl Held {
    pub const NONE: Self = Self(0);
    /// Everyone has it. It stands for each status that no bit is left for.
    pub const ALWAYS: Self = Self(i64::MIN);
    pub const LAST_POSITION: usize = 63;

    pub fn at(position: usize) -> Self {
        Self(1 << position.min(Self::LAST_POSITION))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }
}

impl FromIterator<Self> for Held {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        Self(sets.into_iter().fold(0, |all, set| all | set.0))
    }
}
