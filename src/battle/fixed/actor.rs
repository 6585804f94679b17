//! An actor's figures outside a battle: its starting stats, and its reference model.

use super::lookup::{Figures, Lookup};
use super::reference::Axis;
use super::{Lineage, Values};
use crate::battle::limits::MAX_DECIMALS;
use crate::formula::{ArithmeticError, Number, unknown};
use crate::project::Problem;
use crate::project::model::Formula;

impl Values {
    /// An actor's starting value of a stat, before modifiers. One that is rolled has none.
    pub fn stat(&self, actor: &str, stat: &str, level: u32, merge: u32) -> Result<Number, Problem> {
        let given = level_and_merge(level, merge);
        let lineage = Lineage::of(self.model(), actor)?;
        let place = &lineage.own().1.place;
        let mut lookup = Lookup::new(self, &given);
        lookup.actor = Some((lineage, Figures::Stats));
        (lookup.figure(stat)).unwrap_or_else(|| {
            Err(Problem::error(place, unknown("stat", stat, lookup.figure_names())))
        })
    }

    /// A formula of the reference model, over the `reference` figures of `user` and `target`.
    pub(crate) fn reference(
        &self,
        formula: &Formula,
        [user, target]: [&Lineage<'_>; 2],
        level: u32,
        merge: u32,
    ) -> Result<Number, Problem> {
        let (given, roles) = (level_and_merge(level, merge), [("user", user), ("target", target)]);
        let mut lookup = Lookup::new(self, &given);
        lookup.roles = &roles;
        lookup.formula(formula)
    }

    /// What a stat's cell is divided by, to give its value.
    pub(in crate::battle) fn scale(&self, stat: &str) -> i64 {
        let decimals = self.model().stats.get(stat).map_or(0, |rule| rule.decimals);
        10_i64.pow(decimals.min(MAX_DECIMALS))
    }
}

fn level_and_merge(level: u32, merge: u32) -> [(&'static str, Number); 3] {
    let level = Number::from(i64::from(level));
    [("level", level.clone()), ("arena", level), ("merge", i64::from(merge).into())]
}

impl<'a> Lookup<'a> {
    /// The value of one of the actor's figures, if it has one of that name.
    pub(super) fn figure(&mut self, name: &str) -> Option<Result<Number, Problem>> {
        let (lineage, figures) = self.actor.as_ref()?;
        let stat_named = |name: &str| lineage.nearest(|actor| actor.stats.get(name));
        let stat = stat_named(name).or_else(|| match name {
            "max_hp" => stat_named("hp"),
            "hp" => stat_named("max_hp"),
            _ => None,
        });
        let factor = lineage.nearest(|actor| actor.per_merge.get(name));
        let reference = lineage.nearest(|actor| actor.reference.get(name));
        match (*figures, stat, reference) {
            (Figures::Stats, Some(stat), _) => {
                Some(self.once(stat, |l| l.start(name, stat, factor)))
            }
            (outer, _, Some(reference)) => {
                self.read_as(Figures::Reference);
                let value = self.once(reference, |lookup| lookup.formula(reference));
                self.read_as(outer);
                Some(value)
            }
            _ if matches!(name, "level" | "merge") => Some(Ok(Number::ONE)),
            (Figures::Stats, None, None) => self.unset_stat(name),
            (Figures::Reference, _, None) => None,
        }
    }

    pub(super) fn figure_names(&self) -> Vec<&'a str> {
        let members = self.actor.iter().flat_map(|(lineage, _)| lineage.members());
        members
            .flat_map(|(_, a)| a.stats.keys().chain(a.reference.keys()))
            .map(|id| &**id)
            .collect()
    }

    fn read_as(&mut self, figures: Figures) {
        if let Some((_, current)) = &mut self.actor {
            *current = figures;
        }
    }

    /// A stat that the actor doesn't set has its default, as long as the project knows it.
    fn unset_stat(&self, name: &str) -> Option<Result<Number, Problem>> {
        let model = self.values.model();
        if model.constants.contains_key(name) {
            return None;
        }
        if let Some(rule) = model.stats.get(name) {
            return Some(self.values.evaluate(&rule.default, &[]));
        }
        let is_known = (model.actors.values())
            .any(|a| a.stats.contains_key(name) || a.counters.iter().any(|c| &*c.id == name));
        is_known.then_some(Ok(Number::ZERO))
    }

    fn once(
        &mut self,
        formula: &Formula,
        work: impl FnOnce(&mut Self) -> Result<Number, Problem>,
    ) -> Result<Number, Problem> {
        if let Some(known) = self.known.get(&formula.place) {
            return Ok(known.clone());
        }
        let value = self.values.defining(&formula.place, || work(self))?;
        self.known.insert(formula.place.clone(), value.clone());
        Ok(value)
    }

    fn start(
        &mut self,
        name: &str,
        stat: &Formula,
        factor: Option<&Formula>,
    ) -> Result<Number, Problem> {
        let plain = self.formula(stat)?;
        let factor = factor.map_or(Ok(Number::ONE), |factor| self.values.evaluate(factor, &[]))?;
        self.values.note_read(Axis::Merge);
        let merge = self.given.iter().find(|(given, _)| *given == "merge");
        let merge = merge.map_or(&Number::ONE, |(_, merge)| merge).clone();
        let scale = Number::from(self.values.scale(name));
        let rounded = || -> Result<Number, ArithmeticError> {
            let merged = plain.times(&factor.power(&merge.minus(&Number::ONE)?)?)?;
            merged.times(&scale)?.round(self.values.rounding()).over(&scale)
        };
        rounded().map_err(|error| Problem::error(&stat.place, error.to_string()))
    }
}
