//! Tells an observer why things happen. None of this may change a battle.

use std::sync::Arc;

use super::roll::Weights;
use super::{Battle, Flow};
use crate::battle::rules::{Code, Condition, Int, Local, SiteId, Store, scaled};
use crate::battle::{Blocker, Detail, DrawOption, Reason, Rules, Working};

impl Battle<'_> {
    #[inline]
    pub(super) fn is_explaining(&self) -> bool {
        self.detail == Detail::Reasons
    }

    #[inline]
    pub(super) fn explain(&mut self, reason: impl FnOnce(&mut Self) -> Reason) {
        if self.is_explaining() {
            let reason = reason(self);
            self.observer.reason(reason);
        }
    }

    /// The formula at `site`, with the values that it would read now.
    #[cold]
    fn working(&mut self, site: SiteId) -> Working {
        let site = &self.rules.sites[site];
        let work_left = self.work_left;
        // A branch that the formula doesn't take may have no value.
        let values = (site.watches.iter())
            .filter_map(|(name, amount)| Some((name.clone(), self.number(amount).ok()?)))
            .collect();
        (self.fault, self.work_left) = (None, work_left);
        Working { place: site.place.clone(), text: site.text.clone(), values }
    }

    #[inline]
    pub(super) fn holds(&mut self, condition: &Condition) -> Flow<bool> {
        if self.is_explaining() {
            self.holds_aloud(condition)
        } else {
            self.holds_quietly(condition)
        }
    }

    #[cold]
    fn holds_aloud(&mut self, condition: &Condition) -> Flow<bool> {
        for clause in condition {
            let working = self.working(clause.site);
            let passed = self.whole(clause)? != 0;
            self.observer.reason(Reason::Checked { working, passed });
            if !passed {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Works a value out, and keeps it in its local.
    #[inline]
    pub(super) fn store(&mut self, store: &Store) -> Flow {
        if self.is_explaining() { self.store_aloud(store) } else { self.store_quietly(store) }
    }

    #[inline]
    fn store_quietly(&mut self, store: &Store) -> Flow {
        let (numerator, denominator) = self.exact(&store.code)?;
        *self.local(store.local.offset) = numerator;
        if store.local.scale.is_none() {
            *self.local(store.local.offset + 1) = denominator;
        }
        Ok(())
    }

    #[cold]
    fn store_aloud(&mut self, store: &Store) -> Flow {
        let working = self.working(store.code.site);
        self.store_quietly(store)?;
        let (numerator, denominator) = self.stored(store.local);
        let result = scaled(numerator, denominator);
        self.observer.reason(Reason::Worked { name: store.name.clone(), working, result });
        Ok(())
    }

    #[inline]
    pub(super) fn stored(&mut self, local: Local) -> (i64, i64) {
        let numerator = *self.local(local.offset);
        (numerator, local.scale.unwrap_or_else(|| *self.local(local.offset + 1)))
    }

    /// Works out an effect's amount.
    #[inline]
    pub(super) fn amount(&mut self, code: &Code<Int>) -> Flow<i64> {
        if !self.is_explaining() {
            return self.whole(code);
        }
        let working = self.working(code.site);
        let result = self.whole(code)?;
        self.observer.reason(Reason::Worked {
            name: "amount".into(),
            working,
            result: result.into(),
        });
        Ok(result)
    }

    /// `describe` gives an option's label, and the site of its weight.
    #[inline]
    pub(super) fn explain_draw(
        &mut self,
        site: SiteId,
        weights: &Weights,
        picked: usize,
        describe: impl Fn(&Self, usize) -> (Arc<str>, SiteId),
    ) {
        self.explain(|battle| {
            let place_of = |site| battle.rules.sites[site].place.clone();
            let options = (weights.values.iter().enumerate())
                .map(|(option, &weight)| {
                    let (label, site) = describe(battle, option);
                    DrawOption { label, place: place_of(site), weight, scale: weights.scale }
                })
                .collect();
            Reason::Drew { place: place_of(site), options, picked, roll: battle.chance.last_roll() }
        });
    }
}

impl Rules {
    /// Why a move isn't available, in words.
    pub fn describe(&self, blocker: Blocker) -> String {
        match blocker {
            Blocker::Cooldown => "it is cooling down".to_owned(),
            Blocker::UseLimit => "its uses are spent".to_owned(),
            Blocker::Cost(stat) => format!("there isn't enough {}", self.stat(stat).id),
            Blocker::Forbidden(status) => format!("{} forbids it", self.status(status).name),
            Blocker::Needs => "its condition doesn't hold".to_owned(),
            Blocker::NoTarget => "there is no one to aim at".to_owned(),
        }
    }
}
