//! The exact odds of each rule and table entry, and the weight that gives an entry a share.

use std::collections::{HashMap, HashSet};

use super::odds::PathObserver;
use super::{Odds, Progress, Situation, Stopped};
use crate::battle::{Detail, DrawOption, Observer, Reason, Values};
use crate::formula::{ArithmeticError, Number};
use crate::project::{Id, Place, Project};

/// How one decision comes about, rule by rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleOdds {
    /// The chance of each move, by whatever rule.
    pub moves: Odds,
    chose: HashMap<Place, Number>,
    /// By table, the different sets of weights that it can be drawn with. Two are enough to know
    /// that they vary.
    draws: HashMap<Place, Vec<Vec<Number>>>,
}

impl RuleOdds {
    /// The chance that the rule or the table's entry at `place` makes the choice. What an entry
    /// hands to its fallback counts for the fallback.
    pub fn of(&self, place: &Place) -> Number {
        self.chose.get(place).cloned().unwrap_or(Number::ZERO)
    }
}

#[derive(Default)]
struct Watcher {
    chose: HashMap<Place, Number>,
    draws: HashMap<Place, Vec<Vec<Number>>>,
    chosen_on_path: Vec<Place>,
    drawn_on_path: HashSet<Place>,
}

impl Observer for Watcher {
    fn detail(&self) -> Detail {
        Detail::Reasons
    }

    fn reason(&mut self, reason: Reason) {
        match reason {
            Reason::Tried { place, chose: true } => self.chosen_on_path.push(place),
            // A later draw of the same table has lost the entries that failed.
            Reason::Drew { place, options, .. } if self.drawn_on_path.insert(place.clone()) => {
                let weights = options.iter().map(DrawOption::value).collect();
                let known = self.draws.entry(place).or_default();
                if known.len() < 2 && !known.contains(&weights) {
                    known.push(weights);
                }
            }
            _ => {}
        }
    }
}

impl PathObserver for Watcher {
    fn finish(&mut self, chance: &Number) -> Result<(), ArithmeticError> {
        self.drawn_on_path.clear();
        for place in self.chosen_on_path.drain(..) {
            let sum = self.chose.entry(place).or_insert(Number::ZERO);
            *sum = sum.plus(chance)?;
        }
        Ok(())
    }
}

impl Situation {
    /// The chance of each rule and entry, as well as of each move.
    pub fn rule_odds(&self, progress: &Progress) -> Result<RuleOdds, Stopped> {
        let mut watcher = Watcher::default();
        let moves = self.odds_watched(&mut watcher, progress)?;
        Ok(RuleOdds { moves, chose: watcher.chose, draws: watcher.draws })
    }
}

/// The weight that gives `entry` this share of the draws from `table`, or why none does.
///
/// It is weighed against the entries that are in the draw in `odds`, or against all the others if
/// the table isn't drawn from there.
pub fn weight_for_share(
    project: &Project,
    odds: Option<&RuleOdds>,
    (table, entry): (&Id, &Id),
    share: &Number,
) -> Result<Number, String> {
    let (_, table) = (project.model().tables.find("table", table, &Place::root()))
        .map_err(|problem| problem.message)?;
    table.find("entry", entry, &table.place).map_err(|problem| problem.message)?;
    if share.is_zero() {
        return Ok(Number::ZERO);
    }
    if *share < Number::ZERO || *share > Number::ONE {
        return Err("a share is from 0% to 100%".into());
    }
    if *share == Number::ONE {
        return Err("for 100%, set the other weights to 0".into());
    }
    let others: Vec<Number> = match odds.and_then(|odds| odds.draws.get(&table.place)) {
        Some(draws) if draws.len() > 1 => {
            return Err(
                "the weights depend on rolls; fix the rolled stats in the test state".into()
            );
        }
        Some(draws) => (table.keys().zip(draws.concat()))
            .filter_map(|(id, weight)| (id != entry).then_some(weight))
            .collect(),
        None => {
            let values = Values::new(project);
            let weights = table.iter().filter(|(id, _)| *id != entry).map(|(id, other)| {
                values.evaluate(&other.weight, &[]).map_err(|_| {
                    format!(
                        "the weight of `{id}` depends on the battle; set a test state in which \
                         this table is drawn from"
                    )
                })
            });
            weights.collect::<Result<_, _>>()?
        }
    };
    let weight = (others.iter().try_fold(Number::ZERO, |sum, weight| sum.plus(weight)))
        .and_then(|sum| sum.times(share)?.over(&Number::ONE.minus(share)?))
        .map_err(|error| error.to_string())?;
    if weight <= Number::ZERO {
        return Err("nothing else is in the draw, so any weight gives 100%".into());
    }
    Ok(weight)
}
