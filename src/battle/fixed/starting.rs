//! The stats that an actor enters a battle with, where they are fixed.

use super::Values;
use super::lookup::{Lookup, Stats};
use crate::battle::limits::MAX_DECIMALS;
use crate::formula::{Number, unknown};
use crate::project::model::{Formula, Limit, Overflow};
use crate::project::resolve::{Lineage, Rank, Reference, Trait, Who};
use crate::project::{Id, Place, Problem};

impl Values {
    /// An actor's starting value of a stat, before modifiers. One that is rolled has none.
    pub fn stat(&self, actor: &str, stat: &str, level: u32, merge: u32) -> Result<Number, Problem> {
        let mut stats = self.starting_stats(actor, Some(level), Some(merge))?;
        stats.swap_remove(stat).unwrap_or_else(|| self.default_of(stat))
    }

    /// Each stat that an actor gives, before modifiers, or why it has no fixed value.
    /// Without a level or a merge level, the actor has its own, or else 1.
    pub(crate) fn starting_stats(
        &self,
        actor: &str,
        level: Option<u32>,
        merge: Option<u32>,
    ) -> Result<Stats, Problem> {
        let [level, merge] =
            [level, merge].map(|it| Rank { forced: it.map(i64::from), usual: Some(1) });
        let lineage = Lineage::of(self.model(), actor)?;
        let starting = self.resolver.starting(&lineage, None, level, merge);
        let mut stats = Stats::new();
        for (id, (place, term)) in &starting.stats {
            let value = match starting.problems.iter().find(|problem| problem.place == *place) {
                Some(problem) => Err(problem.clone()),
                None => Lookup::new(self, &[]).with_stats(&stats).term(term, place),
            };
            stats.insert(id.clone(), value.and_then(|value| self.stored(id, &value, place)));
        }
        if starting.is_full {
            stats["hp"] = stats["max_hp"].clone();
        }
        let limits = lineage.merged(|actor| &actor.limits);
        for id in [&Id::from("hp")].into_iter().chain(starting.given.keys()) {
            let usual = self.model().stat_rule(id).and_then(|rule| rule.limit.as_ref());
            if let Some(value) = self.limited(id, limits.get(id).copied().or(usual), &stats) {
                stats[id] = Ok(value);
            }
        }
        Ok(stats)
    }

    /// The curve that an actor's starting HP follows at a level, and the level at which it is read.
    pub(crate) fn curve_behind_hp(&self, actor: &str, level: u32) -> Option<(Id, u32)> {
        let stats = self.starting_stats(actor, Some(level), None).ok()?;
        let [level, merge] =
            [Some(level.into()), None].map(|forced| Rank { forced, usual: Some(1) });
        let lineage = Lineage::of(self.model(), actor).ok()?;
        let starting = self.resolver.starting(&lineage, None, level, merge).stats;
        // A stat reads only those before it, so one pass backwards meets all that HP rests on.
        let mut wanted = vec!["hp"];
        for (id, (place, term)) in starting.iter().rev() {
            if !wanted.contains(&&**id) {
                continue;
            }
            let mut lookup = Lookup::new(self, &[]).with_stats(&stats);
            // A roll stops it, but a curve before the roll still counts.
            _ = lookup.term(term, place);
            if let Some((curve, level)) = lookup.first_curve {
                return Some((curve, level.to_integer()? as u32));
            }
            for (reference, _) in term.readings() {
                if let Reference::Of(Who::User, Trait::Stat(read)) = reference {
                    wanted.push(read);
                }
            }
        }
        None
    }

    /// A starting stat within its limit, if both are fixed.
    fn limited(&self, stat: &Id, limit: Option<&Limit>, stats: &Stats) -> Option<Number> {
        let scale = self.scale(stat);
        let cell =
            |value: &Number| value.times(&scale.into()).ok()?.round(self.rounding()).to_integer();
        let known = |id: &str| cell(stats.get(id)?.as_ref().ok()?);
        let open = match limit.and_then(|limit| limit.width) {
            Some(width) => width.range(),
            None if &**stat == "hp" => [0, known("max_hp").unwrap_or(i64::MAX)],
            None => [i64::MIN, i64::MAX],
        };
        let end = |formula: Option<&Formula>, open| match formula {
            Some(formula) => cell(&Lookup::new(self, &[]).with_stats(stats).formula(formula).ok()?),
            None => Some(open),
        };
        let min = end(limit.and_then(|limit| limit.min.as_ref()), open[0])?;
        let max = end(limit.and_then(|limit| limit.max.as_ref()), open[1])?;
        let overflow = limit.map_or(Overflow::Saturate, |limit| limit.overflow);
        Number::ratio(overflow.apply(known(stat)?, [min, max])?, scale).ok()
    }

    /// The value of a stat for an actor who gives none.
    pub(in crate::battle) fn default_of(&self, stat: &str) -> Result<Number, Problem> {
        let symbols = self.resolver.symbols();
        match (self.model().stat_rule(stat), symbols.names.get(stat)) {
            (_, Some(pool)) if pool.is_pool => Err(Problem::error(
                &pool.place,
                format!("`{stat}` is a pool, which each side starts"),
            )),
            (Some(rule), _) => self.stored(stat, &self.evaluate(&rule.default, &[])?, &rule.place),
            (None, Some(_)) => Ok(Number::ZERO),
            (None, None) => {
                let known = symbols.names.keys().map(|id| &**id);
                Err(Problem::error(&self.model().stats.place, unknown("stat", stat, known)))
            }
        }
    }

    /// `value`, rounded to the stat's decimals.
    fn stored(&self, stat: &str, value: &Number, place: &Place) -> Result<Number, Problem> {
        let scale = Number::from(self.scale(stat));
        let rounded = value.times(&scale).and_then(|cell| cell.round(self.rounding()).over(&scale));
        rounded.map_err(|error| Problem::error(place, error.to_string()))
    }

    /// What a stat's cell is divided by, to give its value.
    pub(in crate::battle) fn scale(&self, stat: &str) -> i64 {
        let decimals = self.model().stat_rule(stat).map_or(0, |rule| rule.decimals);
        10_i64.pow(decimals.min(MAX_DECIMALS))
    }
}
