//! Compiles the values of moves, each into one column of whole numbers.

use super::Compiler;
use crate::battle::fixed::common_scale;
use crate::battle::rules::{MoveValue, ValueId};
use crate::formula::Number;
use crate::project::Id;
use crate::project::model::Formula;

impl Compiler<'_> {
    pub(super) fn value_id(&mut self, id: &Id) -> ValueId {
        if let Some(known) = self.rules.move_values.0.iter().position(|it| it.id == *id) {
            return ValueId(known as u32);
        }
        let rule = self.model.move_values.get(id).map(|rule| &rule.default);
        // Which moves the encounter reaches isn't known yet, so the scale has to suit them all.
        let given = self.model.moves.values().filter_map(|it| it.values.get(id));
        let numbers = rule.into_iter().chain(given).map(|it| self.setting.values.evaluate(it, &[]));
        let scale = common_scale(&Vec::from_iter(numbers.flatten())).unwrap_or(1);
        let default = rule.map_or(0, |default| self.value_cell(default, scale));
        self.rules.move_values.add(MoveValue {
            id: id.clone(),
            scale,
            default,
            by_move: Vec::new(),
        })
    }

    fn value_cell(&mut self, formula: &Formula, scale: i64) -> i64 {
        let value = self.setting.values.evaluate(formula, &[]);
        let cell = self.reported(value).unwrap_or(Number::ZERO).times(&scale.into());
        cell.ok().and_then(|cell| cell.to_integer()).unwrap_or_else(|| {
            self.error(&formula.place, "this value has too many digits for 64 bits; round it");
            0
        })
    }

    pub(super) fn finish_values(&mut self) {
        let mut columns = std::mem::take(&mut self.rules.move_values);
        for column in &mut columns.0 {
            for id in self.rules.move_ids() {
                let given = self.model.moves[&self.rules.move_label(id).id].values.get(&column.id);
                column
                    .by_move
                    .push(given.map_or(column.default, |it| self.value_cell(it, column.scale)));
            }
        }
        self.rules.move_values = columns;
    }
}
