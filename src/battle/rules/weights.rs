//! The weights of one draw.

use num_integer::Integer;
use smallvec::SmallVec;

use super::{Amount, Code, Int};

/// Weights as whole numbers on a common scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub values: SmallVec<[u64; 12]>,
    pub total: u64,
    pub scale: i64,
}

impl Weights {
    #[inline]
    pub fn new() -> Self {
        Self { values: SmallVec::new(), total: 0, scale: 1 }
    }

    /// The weights worked out ahead, if all are constant and sound.
    pub fn constant<'a>(codes: impl IntoIterator<Item = &'a Code<Amount>>) -> Option<Box<Self>> {
        let mut weights = Box::new(Self::new());
        for code in codes {
            let Amount::Scaled(Int::Const(numerator @ 0..), denominator) = code.value else {
                return None;
            };
            weights.push(numerator, denominator)?;
        }
        Some(weights)
    }

    pub fn leave_out(&mut self, option: usize) {
        self.total -= std::mem::take(&mut self.values[option]);
    }

    /// Gives nothing if the weights no longer fit.
    #[inline(always)]
    pub fn push(&mut self, numerator: i64, denominator: i64) -> Option<()> {
        let weight = if denominator == self.scale {
            numerator
        } else {
            self.rescale(numerator, denominator)?
        };
        self.total = (self.total as i64).checked_add(weight)? as u64;
        self.values.push(weight as u64);
        Some(())
    }

    #[inline(never)]
    fn rescale(&mut self, numerator: i64, denominator: i64) -> Option<i64> {
        let shared = numerator.gcd(&denominator);
        let (numerator, denominator) = (numerator / shared, denominator / shared);
        let growth = denominator / self.scale.gcd(&denominator);
        self.scale = self.scale.checked_mul(growth)?;
        self.total = (self.total as i64).checked_mul(growth)? as u64;
        self.values.iter_mut().for_each(|weight| *weight *= growth as u64);
        numerator.checked_mul(self.scale / denominator)
    }
}
