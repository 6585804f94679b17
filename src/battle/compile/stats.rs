//! Gives stats their cells, limits and modifiers.

use indexmap::IndexMap;

use super::algebra::Value;
use super::formulas::{Compiled, Spot};
use super::scope::Scope;
use super::symbols::{BUILT_IN_STATS, Symbol};
use super::{Compiler, Pending};
use crate::battle::limits::{MAX_DECIMALS, MAX_WINDOW};
use crate::battle::rules::{Base, Cell, Code, Int, Limit, Stat, StatHome};
use crate::battle::{Label, StatId, StatusId};
use crate::formula::{Binary, Word};
use crate::project::model::{self, Width};
use crate::project::{Id, Place};

/// Which stats' modifiers read which modified stats.
#[derive(Default)]
pub(super) struct ModifierReads {
    compiling: Option<(StatId, Place)>,
    reads: IndexMap<StatId, Vec<(StatId, Place)>>,
}

impl<'m> Compiler<'m> {
    pub(super) fn add_built_in_stats(&mut self) {
        for (offset, name) in (0..).zip(BUILT_IN_STATS) {
            let rule = self.model.stats.get(name);
            if let Some(rule) = rule.filter(|rule| rule.decimals > 0 || rule.window.is_some()) {
                self.error(&rule.place, format!("`{name}` is always one whole number"));
            }
            self.add_stat(name, StatHome::Own(offset));
        }
    }

    /// The stat, counter or pool of that name, or else why there is none.
    pub(super) fn stat_id(&mut self, name: &str) -> Result<StatId, String> {
        if let Some(&id) = self.stats.get(name) {
            return Ok(id);
        }
        let rule = self.model.stats.get(name);
        let home = match (self.setting.symbols.get(name), rule.and_then(|rule| rule.window)) {
            (Some(Symbol::Pool), _) => StatHome::Pool(self.add_globals(2)),
            (Some(Symbol::Stat), None) => StatHome::Own(self.add_cells(1)),
            (Some(Symbol::Stat), Some(size)) => {
                let size = size.clamp(1, MAX_WINDOW);
                StatHome::Window { offset: self.add_cells(size + 1), size }
            }
            _ => return Err(self.setting.symbols.not_a_stat(name)),
        };
        Ok(self.add_stat(name, home))
    }

    /// As [`Compiler::stat_id`], for a stat that holds one value, with the problem reported.
    pub(super) fn plain_stat(&mut self, name: &str, place: &Place) -> Option<StatId> {
        let id = self.stat_id(name).map_err(|message| self.error(place, message)).ok()?;
        if matches!(self.rules.stats[id].home, StatHome::Window { .. }) {
            self.error(
                place,
                format!("`{name}` is a rolling window, which only `Remember` can fill"),
            );
            return None;
        }
        Some(id)
    }

    fn add_stat(&mut self, name: &str, home: StatHome) -> StatId {
        let (name, rule): (Id, _) = (name.into(), self.model.stats.get(name));
        let scale = self.setting.values.scale(&name);
        let default = rule.map_or(0, |rule| self.checked_default(rule, scale));
        let limit = rule.and_then(|rule| rule.limit.as_ref());
        let place = self.setting.symbols.names.get(&*name).map(|(_, place)| place.clone());
        let id = self.rules.stats.add(Stat {
            label: Label::new(&name, "", &place.unwrap_or_default()),
            home,
            scale,
            default,
            limit: None,
            is_limited: limit.is_some(),
            additions: Vec::new(),
            factors: Vec::new(),
            modified_by: Default::default(),
        });
        self.stats.insert(name, id);
        self.pending.extend(limit.map(|limit| Pending::Limit(id, limit)));
        id
    }

    fn checked_default(&mut self, rule: &model::StatRule, scale: i64) -> i64 {
        if rule.decimals > MAX_DECIMALS {
            self.error(
                &rule.place.child("decimals"),
                format!("a stat keeps {MAX_DECIMALS} decimal places at most"),
            );
        }
        if rule.window.is_some_and(|size| !(1..=MAX_WINDOW).contains(&size)) {
            self.error(
                &rule.place.child("window"),
                format!("a window holds from 1 to {MAX_WINDOW} values"),
            );
        }
        self.fixed_cell(&rule.default, scale)
    }

    /// A formula of constants, for a cell that holds it times `scale`.
    pub(super) fn fixed_cell(&mut self, formula: &model::Formula, scale: i64) -> i64 {
        let value = self.setting.values.evaluate(formula, &[]);
        let value = self.reported(value).map_or(Value::ZERO, Value::Const);
        if let Int::Const(cell) = self.in_cell(&formula.place, value, scale) { cell } else { 0 }
    }

    /// Reads a stat's cell, with any modifiers.
    pub(super) fn stat_code(&mut self, base: Base, id: StatId) -> Int {
        let stat = &self.rules.stats[id];
        let is_modified =
            id != StatId::HP && self.setting.symbols.modified.contains(&*stat.label.id);
        if is_modified && let Some((reader, place)) = &self.modifiers.compiling {
            self.modifiers.reads.entry(*reader).or_default().push((id, place.clone()));
        }
        match stat.home {
            StatHome::Own(offset) if !is_modified => Int::Load(Cell { base, offset }),
            _ => Int::Stat(base, id),
        }
    }

    pub(super) fn stat_reading(&mut self, base: Base, word: &Word, spot: Spot<'_>) -> Compiled {
        let name = word.text.as_str();
        let id = self.stat_id(name).map_err(|message| spot.error(&word.span, message))?;
        let Stat { home, scale, .. } = self.rules.stats[id];
        match (home, spot.scope.starting.as_ref().filter(|_| base == Base::User)) {
            (StatHome::Window { .. }, _) => {
                let message = format!(
                    "`{name}` is a rolling window; read `recent_sum({name})` or `recent({name}, 1)`"
                );
                Err(spot.error(&word.span, message))
            }
            (StatHome::Own(offset), Some(known)) => Ok(match known.get(name) {
                Some(value) => Value::Const(value.clone()),
                None => Value::Scaled(Int::Load(Cell { base, offset }), scale),
            }),
            _ => Ok(Value::Scaled(self.stat_code(base, id), scale)),
        }
    }

    pub(super) fn limit(&mut self, id: StatId, source: &model::Limit) -> Limit {
        let (site, scale) = (self.site(&source.place), self.rules.stats[id].scale);
        let (low, high) = match source.width {
            Some(width) => width_range(width).map(Int::Const).into(),
            None if id == StatId::HP => (Int::Const(0), self.stat_code(Base::User, StatId::MAX_HP)),
            None => (Int::Const(i64::MIN), Int::Const(i64::MAX)),
        };
        let scope = Scope::user().without_dice("a limit");
        let [min, max] =
            [(&source.min, low), (&source.max, high)].map(|(formula, value)| match formula {
                Some(formula) => self.cell_value(formula, &scope, scale),
                None => Code { site, value },
            });
        if matches!((&min.value, &max.value), (Int::Const(low), Int::Const(high)) if low > high) {
            self.error(&source.place, "the lowest value is above the highest");
        }
        self.rules.stats[id].is_limited = true;
        Limit { site, min, max, overflow: source.overflow }
    }

    pub(super) fn compile_modifiers(&mut self, status: StatusId, source: &'m model::Status) {
        let scope = Scope { status: Some(status), ..Scope::user().without_dice("a modifier") };
        let additions = source.add.iter().map(|entry| (true, entry));
        for (is_addition, (name, formula)) in
            additions.chain(source.multiply.iter().map(|entry| (false, entry)))
        {
            let Some(id) = self.plain_stat(name, &formula.place) else { continue };
            if id == StatId::HP {
                self.error(&formula.place, "a modifier can't change current `hp`; modify `max_hp`");
            }
            self.modifiers.compiling = Some((id, formula.place.clone()));
            let value = self.value(formula, &scope);
            self.modifiers.compiling = None;
            let scale = if is_addition { self.rules.stats[id].scale } else { 1 };
            let value = Value::binary(Binary::Multiply, value, Value::Const(scale.into()));
            let code = Code {
                site: self.site(&formula.place),
                value: value.unwrap_or(Value::ZERO).into_amount(),
            };
            let (flag, stat) = (self.rules.statuses[status].flag, &mut self.rules.stats[id]);
            (if is_addition { &mut stat.additions } else { &mut stat.factors }).push((flag, code));
        }
    }

    pub(super) fn refuse_modifier_cycles(&mut self) {
        let reads = std::mem::take(&mut self.modifiers.reads);
        for (&stat, own_reads) in &reads {
            for (first, place) in own_reads {
                let mut reached = indexmap::IndexSet::from([*first]);
                let mut visited = 0;
                while let Some(next) = reached.get_index(visited).copied() {
                    reached.extend(reads.get(&next).into_iter().flatten().map(|(read, _)| *read));
                    visited += 1;
                }
                if reached.contains(&stat) {
                    let name = &self.rules.stat(stat).id;
                    self.error(place, format!("this modifier of `{name}` depends on `{name}` itself, in a cycle; `multiply` scales a stat by itself"));
                }
            }
        }
    }
}

fn width_range(width: Width) -> [i64; 2] {
    match width {
        Width::Signed8 => [i8::MIN.into(), i8::MAX.into()],
        Width::Signed16 => [i16::MIN.into(), i16::MAX.into()],
        Width::Signed32 => [i32::MIN.into(), i32::MAX.into()],
        Width::Unsigned8 => [0, u8::MAX.into()],
        Width::Unsigned16 => [0, u16::MAX.into()],
        Width::Unsigned32 => [0, u32::MAX.into()],
    }
}
