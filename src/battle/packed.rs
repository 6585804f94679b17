//! States in few bytes, so that millions can be held and equal ones found.

use super::{Rules, State};

/// A state, less what only decides the streams of chance. Two battles that pack the same have the
/// same future under [`Paths`](super::Paths).
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Packed {
    /// For each cell that differs from the packer's: how many before it don't, and its value.
    cells: Box<[u8]>,
    /// Its position among the packer's rests.
    rest: usize,
}

/// Packs states as their differences from one.
pub(crate) struct Packer {
    usual: Vec<i64>,
    /// All but the cells, which most states share.
    rests: indexmap::IndexSet<State>,
    bytes: Vec<u8>,
    held: usize,
}

impl Packer {
    pub fn like(state: &State) -> Self {
        Self { usual: state.cells.clone(), rests: Default::default(), bytes: Vec::new(), held: 0 }
    }

    /// Roughly the memory that it holds for the states that it has packed.
    pub fn bytes_held(&self) -> usize {
        self.held
    }

    pub fn pack(&mut self, rules: &Rules, state: &mut State) -> Packed {
        state.reduce_to_key(rules);
        self.usual.resize(self.usual.len().max(state.cells.len()), 0);
        self.bytes.clear();
        write(&mut self.bytes, state.cells.len() as u64);
        let mut last = 0;
        for (at, (&value, &usual)) in state.cells.iter().zip(&self.usual).enumerate() {
            if value != usual {
                write(&mut self.bytes, (at - last) as u64);
                write(&mut self.bytes, value as u64);
                last = at;
            }
        }
        let cells = std::mem::take(&mut state.cells);
        let rest = self.rests.get_index_of(state).unwrap_or_else(|| {
            self.held += size_of::<State>()
                + size_of_val(&state.roster[..])
                + size_of_val(&state.timers[..])
                + size_of_val(&state.fractions[..])
                + size_of_val(&state.plans[..])
                + size_of_val(&state.layers[..])
                + size_of_val(&state.waiting[..]);
            self.rests.insert_full(state.clone()).0
        });
        state.cells = cells;
        Packed { cells: self.bytes[..].into(), rest }
    }

    pub fn unpack(&self, packed: &Packed, state: &mut State) {
        let mut bytes = packed.cells.iter().copied();
        state.clone_from(&self.rests[packed.rest]);
        state.cells.extend_from_slice(&self.usual[..read(&mut bytes).unwrap_or(0) as usize]);
        let mut at = 0;
        while let Some((skipped, value)) = read(&mut bytes).zip(read(&mut bytes)) {
            at += skipped as usize;
            state.cells[at] = value as i64;
        }
    }
}

impl Packed {
    /// Roughly the memory that it takes as the key of a map.
    pub fn size(&self) -> usize {
        self.cells.len() + 4 * size_of::<Self>()
    }
}

/// Seven bits to a byte, from the lowest. The eighth says that more follow.
fn write(bytes: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
}

fn read(bytes: &mut impl Iterator<Item = u8>) -> Option<u64> {
    let mut value = 0;
    for (shift, byte) in (0..64).step_by(7).zip(bytes) {
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}
