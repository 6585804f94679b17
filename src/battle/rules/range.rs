//! Keeps a stat within its limit.

use crate::project::model::{Overflow, Width};

impl Width {
    pub(in crate::battle) fn range(self) -> [i64; 2] {
        match self {
            Self::Signed8 => [i8::MIN.into(), i8::MAX.into()],
            Self::Signed16 => [i16::MIN.into(), i16::MAX.into()],
            Self::Signed32 => [i32::MIN.into(), i32::MAX.into()],
            Self::Unsigned8 => [0, u8::MAX.into()],
            Self::Unsigned16 => [0, u16::MAX.into()],
            Self::Unsigned32 => [0, u32::MAX.into()],
        }
    }
}

impl Overflow {
    /// What a cell holds once `wanted` is written to it. Gives nothing if that is an error.
    #[inline]
    pub(in crate::battle) fn apply(self, wanted: i64, [min, max]: [i64; 2]) -> Option<i64> {
        match self {
            _ if (min..=max).contains(&wanted) => Some(wanted),
            Self::Wrap if min <= max => {
                let size = i128::from(max) - i128::from(min) + 1;
                let above_min = (i128::from(wanted) - i128::from(min)).rem_euclid(size);
                Some((i128::from(min) + above_min) as i64)
            }
            Self::Wrap | Self::Saturate => Some(wanted.min(max).max(min)),
            Self::Error => None,
        }
    }
}
