//! Works out a formula of the reference model for each cell of a table, and each value only once.

use foldhash::HashMap;

use super::Values;
use super::lookup::Lookup;
use crate::formula::Number;
use crate::project::Problem;
use crate::project::model::Formula;
use crate::project::resolve::Lineage;

/// What sets one cell apart from another against the same enemy.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    Unit,
    Level,
    Merge,
}

type ByCell = HashMap<[u32; 3], Number>;

/// One formula's values so far. One that didn't read an axis holds all along that axis.
pub(crate) struct ReferenceFigure<'a> {
    values: &'a Values,
    formula: &'a Formula,
    enemy: &'a Lineage<'a>,
    /// Each set of axes that has been read, with its values.
    known: Vec<([bool; 3], ByCell)>,
}

impl<'a> ReferenceFigure<'a> {
    pub fn new(values: &'a Values, formula: &'a Formula, enemy: &'a Lineage<'a>) -> Self {
        Self { values, formula, enemy, known: Vec::new() }
    }

    /// `cell` holds a number that stands for `unit`, the level and the merge level.
    pub fn at(&mut self, unit: &Lineage<'_>, cell: [u32; 3]) -> Result<Number, Problem> {
        let key =
            |read: [bool; 3]| std::array::from_fn(|axis| if read[axis] { cell[axis] } else { 0 });
        if let Some(value) = self.known.iter().find_map(|(read, values)| values.get(&key(*read))) {
            return Ok(value.clone());
        }
        self.values.axes_read.take();
        let value = self.values.reference(self.formula, [unit, self.enemy], cell[1], cell[2])?;
        let read = self.values.axes_read.take();
        match self.known.iter_mut().find(|known| known.0 == read) {
            Some((_, values)) => _ = values.insert(key(read), value.clone()),
            None => self.known.push((read, HashMap::from_iter([(key(read), value.clone())]))),
        }
        Ok(value)
    }
}

impl Values {
    /// A formula of the reference model, over the `reference` figures of `user` and `target`.
    pub(crate) fn reference(
        &self,
        formula: &Formula,
        roles: [&Lineage<'_>; 2],
        level: u32,
        merge: u32,
    ) -> Result<Number, Problem> {
        let given = super::level_and_merge(level, merge);
        let mut lookup = Lookup::new(self, &given);
        lookup.roles = roles.map(Some);
        lookup.formula(formula)
    }

    pub(super) fn note_read(&self, axis: Axis) {
        self.axes_read.update(|mut read| {
            read[axis as usize] = true;
            read
        });
    }
}
