//! States in few bytes, so that millions can be held and equal ones found.

use super::rules::cell;
use super::state::Stage;
use super::{Rules, State};

impl State {
    /// Forgets what no rule reads, so that states with the same future under [`Paths`](super::Paths)
    /// are equal. A seeded battle can't go on from it.
    pub(crate) fn reduce_to_key(&mut self, rules: &Rules) {
        for actor in self.actors(rules) {
            for offset in [cell::KEY, cell::STREAMS_USED, cell::SUMMONS_MADE] {
                *self.at(actor, offset) = 0;
            }
            for (back, &offset) in rules.history.iter().enumerate() {
                if !rules.remembered.contains(&self.get(actor, offset)) {
                    *self.at(actor, offset) = 0;
                    rules.streak.filter(|_| back == 0).inspect(|&at| *self.at(actor, at) = 0);
                }
            }
        }
    }

    /// Calls this round the first. What is due in later ones stays as far off.
    pub(super) fn forget_round(&mut self, rules: &Rules) {
        let past = self.round.saturating_sub(1);
        self.round -= past;
        for actor in self.actors(rules) {
            let last = self.at(actor, cell::LAST_ROUND);
            *last = (*last - i64::from(past)).max(0);
        }
        self.waiting.iter_mut().for_each(|it| it.due.ticks -= i64::from(past));
        for plan in &mut self.plans {
            if let Stage::Windup(round) | Stage::Recovery(round) = &mut plan.stage {
                *round = round.saturating_sub(past);
            }
        }
    }
}

/// A state, less what only decides the streams of chance. Two battles that pack the same have the
/// same future under [`Paths`](super::Paths).
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Packed {
    /// For each cell that differs from the packer's: how many before it don't, and its value.
    cells: Box<[u8]>,
    /// Its position among the packer's rests.
    rest: usize,
}

type Bytes = smallvec::SmallVec<[u8; 256]>;

/// Packs states as their differences from one.
pub(crate) struct Packer {
    usual: Vec<i64>,
    /// All but the cells, which most states share.
    rests: indexmap::IndexSet<State, foldhash::fast::RandomState>,
    held: usize,
}

impl Packer {
    pub fn like(state: &State) -> Self {
        Self { usual: state.cells.clone(), rests: Default::default(), held: 0 }
    }

    /// Roughly the memory that it holds for the states that it has packed.
    pub fn bytes_held(&self) -> usize {
        self.held
    }

    pub fn pack(&mut self, rules: &Rules, state: &mut State) -> Packed {
        state.reduce_to_key(rules);
        self.usual.resize(self.usual.len().max(state.cells.len()), 0);
        let bytes = self.differences(state);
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
        Packed { cells: bytes[..].into(), rest }
    }

    /// As [`Packer::pack`], unless the state is unlike all that it has packed.
    pub fn find(&self, rules: &Rules, mut state: State) -> Option<Packed> {
        state.reduce_to_key(rules);
        let cells = self.differences(&state)[..].into();
        state.cells.clear();
        Some(Packed { cells, rest: self.rests.get_index_of(&state)? })
    }

    fn differences(&self, state: &State) -> Bytes {
        let (mut bytes, mut last) = (Bytes::new(), 0);
        write(&mut bytes, state.cells.len() as u64);
        for (at, (&value, &usual)) in state.cells.iter().zip(&self.usual).enumerate() {
            if value != usual {
                write(&mut bytes, (at - last) as u64);
                write(&mut bytes, value as u64);
                last = at;
            }
        }
        bytes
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
fn write(bytes: &mut Bytes, mut value: u64) {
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
