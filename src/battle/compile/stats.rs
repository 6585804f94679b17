//! Gives stats their cells, limits and modifiers.

use indexmap::IndexMap;

use super::{Compiler, Pending};
use crate::battle::fast::Value;
use crate::battle::limits::{MAX_DECIMALS, MAX_WINDOW};
use crate::battle::rules::{Int, Limit, Reading, Stat, StatHome};
use crate::battle::{Label, StatId, StatusId};
use crate::formula::{Number, Term};
use crate::project::model::{self};
use crate::project::resolve::words::BUILT_IN_STATS;
use crate::project::{Id, Kind, Place};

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
            if let Some(rule) = rule.filter(|rule| {
                rule.decimals > 0 || rule.window.is_some() || rule.for_each.is_some()
            }) {
                self.error(&rule.place, format!("`{name}` is always one whole number"));
            }
            self.add_stat(name, StatHome::Own(offset));
        }
    }

    /// The stat, counter or pool of a name that is known to be one.
    pub(super) fn declared_stat(&mut self, name: &str) -> StatId {
        if let Some(&id) = self.stats.get(name) {
            return id;
        }
        let is_pool = self.setting.symbols.names.get(name).is_some_and(|symbol| symbol.is_pool);
        let home = match self.model.stat_rule(name).and_then(|rule| rule.window) {
            _ if is_pool => StatHome::Pool(self.add_globals(2)),
            None => StatHome::Own(self.add_cells(1)),
            Some(size) => {
                let size = size.clamp(1, MAX_WINDOW);
                StatHome::Window { offset: self.add_cells(size + 1), size }
            }
        };
        self.add_stat(name, home)
    }

    /// The stat, counter or pool of that name, if there is one.
    pub(super) fn stat_id(&mut self, name: &str) -> Option<StatId> {
        (self.setting.symbols.kind(name) == Some(Kind::Stat)).then(|| self.declared_stat(name))
    }

    /// As [`Compiler::stat_id`], for a stat that holds one value, with the problem reported.
    pub(super) fn plain_stat(&mut self, name: &str, place: &Place) -> Option<StatId> {
        let Some(id) = self.stat_id(name) else {
            self.error(place, self.setting.symbols.not_a_stat(name));
            return None;
        };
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
        let (name, rule): (Id, _) = (name.into(), self.model.stat_rule(name));
        let scale = self.setting.values.scale(&name);
        let default = rule.map_or(0, |rule| self.checked_default(rule, scale));
        let limit = rule.and_then(|rule| rule.limit.as_ref());
        let place = self.setting.symbols.names.get(&*name).map(|symbol| symbol.place.clone());
        let split = self.model.split_stat(&name).map(|(stat, member)| format!("{member} {stat}"));
        let spelt_out = split.map(|words| Label::display_name(&words, "")).unwrap_or_default();
        let id = self.rules.stats.add(Stat {
            label: Label::new(&name, &spelt_out, &place.unwrap_or_default()),
            home,
            scale,
            default,
            limit: None,
            is_limited: limit.is_some(),
            additions: Vec::new(),
            factors: Vec::new(),
            is_modified: &*name != "hp" && self.setting.symbols.modified.contains(&name),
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
        let term = Term::number(self.reported(value).unwrap_or(Number::ZERO));
        let code = self.scaled(&formula.place, term, scale);
        if let Int::Const(cell) = self.rounded(code).value { cell } else { 0 }
    }

    /// Notes that a stat is read with its modifiers, to find those that depend on themselves.
    pub(super) fn note_read(&mut self, id: StatId) {
        if let Some((reader, place)) =
            self.modifiers.compiling.as_ref().filter(|_| self.rules.stats[id].is_modified)
        {
            self.modifiers.reads.entry(*reader).or_default().push((id, place.clone()));
        }
    }

    pub(super) fn limit(&mut self, id: StatId, source: &model::Limit) -> Limit {
        let (site, scale) = (self.site(&source.place), self.rules.stats[id].scale);
        let [low, high] = match source.width {
            Some(width) => width.range().map(Term::number),
            None if id == StatId::HP => {
                [Term::number(0), Term::read(Reading::Stat(StatId::MAX_HP), Vec::new())]
            }
            None => [i64::MIN, i64::MAX].map(Term::number),
        };
        let [min, max] =
            [(&source.min, low), (&source.max, high)].map(|(formula, open)| match formula {
                Some(formula) => self.cell_value(formula, scale),
                None => {
                    let code = self.code(site, open);
                    self.rounded(code)
                }
            });
        if matches!((&min.value, &max.value), (Int::Const(low), Int::Const(high)) if low > high) {
            self.error(&source.place, "the lowest value is above the highest");
        }
        self.rules.stats[id].is_limited = true;
        Limit { site, min, max, overflow: source.overflow }
    }

    pub(super) fn compile_modifiers(&mut self, status: StatusId, source: &'m model::Status) {
        let additions = source.add.iter().map(|entry| (true, entry));
        for (is_addition, (name, formula)) in
            additions.chain(source.multiply.iter().map(|entry| (false, entry)))
        {
            let Some(id) = self.plain_stat(name, &formula.place) else { continue };
            if id == StatId::HP {
                self.error(&formula.place, "a modifier can't change current `hp`; modify `max_hp`");
            }
            self.modifiers.compiling = Some((id, formula.place.clone()));
            let term = self.term(formula);
            self.modifiers.compiling = None;
            let scale = if is_addition { self.rules.stats[id].scale } else { 1 };
            let code = self.scaled(&formula.place, term, scale).map(Value::into_amount);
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
