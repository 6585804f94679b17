//! What sets one group of battles apart from another, such as losses from wins.

mod signs;

use std::collections::BTreeMap;
use std::mem::discriminant;

use indexmap::IndexMap;

use super::run::{Tally, play_all};
use super::{Progress, Run, Stopped, percent};
use crate::battle::{Cause, Detail, Event, Observer, Outcome, Rules, State, Team};
pub(super) use signs::Signs;
use signs::{Sign, Who};

/// The chance that any claim of one contrast is noise.
const RISK: f64 = 0.01;
/// A smaller difference of shares may be sure, and still explains little.
const LEAST_GAP: f64 = 0.05;
const MOST_OF_A_SORT: usize = 3;

/// Holds losses against wins. Draws are in neither. Of a run, it takes the stage with the most losses,
/// since only those who win a stage meet what comes after it.
pub fn why_we_lose(rules: &Rules, run: &Run, progress: &Progress) -> Result<Contrast, Stopped> {
    let stages = || (0..rules.stages().len().max(1)).map(|_| Counts::default()).collect();
    let empty = || ByOutcome { signs: Signs::new(rules), won: Vec::new(), stages: stages() };
    let stages = play_all(rules, run, progress, empty)?.stages;
    let worst = (0..stages.len()).rev().max_by_key(|&it| stages[it].battles[0]).unwrap_or(0);
    let stage = rules.stages().nth(worst).map(|it| it.name.to_string());
    Ok(Contrast { stage, ..stages[worst].contrast(rules, ["losses", "wins"]) })
}

/// Something that is commoner in one group of battles than in the other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// What holds, as in `Cleric was out of Mana by round 6`.
    pub claim: String,
    /// The share of each group for which it does.
    pub shares: [f64; 2],
    /// A battle for which it does, of the group in which it is commoner.
    pub seed: u64,
}

/// The differences between two groups of battles that are beyond noise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contrast {
    /// What each group is called, and how many battles it has.
    pub groups: [(&'static str, u64); 2],
    /// The name of the one stage of a run that it is about.
    pub stage: Option<String>,
    /// From the largest.
    pub differences: Vec<Difference>,
}

impl Contrast {
    /// A difference with its figures.
    pub fn sentence(&self, Difference { claim, shares, .. }: &Difference) -> String {
        let ([(one, _), (other, _)], [share, other_share]) = (self.groups, shares.map(percent));
        let at = self.stage.as_ref().map(|stage| format!(" at {stage}")).unwrap_or_default();
        format!("In {share} of {one}{at}, {claim}; in {other_share} of {other}.")
    }

    /// What to say in place of differences, if there are none.
    pub fn remark(&self) -> Option<String> {
        let [(one, _), (other, _)] = self.groups;
        self.differences.is_empty().then(|| match self.groups.iter().find(|group| group.1 == 0) {
            Some((lacking, _)) => format!("There are no {lacking} to compare."),
            None => format!("Nothing sets {one} apart from {other}, beyond noise."),
        })
    }
}

/// How many battles there are, and the seed of the first.
type Found = (u64, Option<u64>);

fn join(own: &mut Found, later: Found) {
    *own = (own.0 + later.0, own.1.or(later.1));
}

#[derive(Default)]
pub(super) struct Counts {
    battles: [u64; 2],
    /// By value above 0, and then by group.
    signs: IndexMap<Sign, BTreeMap<u32, [Found; 2]>>,
}

impl Counts {
    pub fn add(&mut self, group: usize, seed: u64, signs: IndexMap<Sign, u32>) {
        self.battles[group] += 1;
        for (sign, value) in signs.into_iter().filter(|(_, value)| *value > 0) {
            join(
                &mut self.signs.entry(sign).or_default().entry(value).or_default()[group],
                (1, Some(seed)),
            );
        }
    }

    pub fn merge(&mut self, later: Self) {
        self.battles = [0, 1].map(|group| self.battles[group] + later.battles[group]);
        for (sign, values) in later.signs {
            for (value, groups) in values {
                let own = self.signs.entry(sign).or_default().entry(value).or_default();
                own.iter_mut().zip(groups).for_each(|(own, later)| join(own, later));
            }
        }
    }

    pub fn contrast(&self, rules: &Rules, names: [&'static str; 2]) -> Contrast {
        // Each value of each sign is a chance to be fooled, so the bar rises with their number.
        let tests: usize = self.signs.values().map(BTreeMap::len).sum();
        let bar = (2.0 * tests as f64 / RISK).ln();
        let gap = |it: &Difference| (it.shares[0] - it.shares[1]).abs();
        let mut found = Vec::from_iter(self.signs.iter().filter_map(|(sign, values)| {
            let noted: u64 = values.values().flatten().map(|found| found.0).sum();
            // Otherwise it would only tell those who got there from those who didn't.
            if matches!(sign, Sign::Arrived(..)) && noted < self.battles[0] + self.battles[1] {
                return None;
            }
            let mut at_least = [Found::default(); 2];
            let cuts = values.iter().rev().filter_map(|(&value, groups)| {
                at_least.iter_mut().zip(groups).for_each(|(all, more)| join(all, *more));
                let counts = at_least.map(|it| it.0);
                let shares = [0, 1].map(|it| counts[it] as f64 / self.battles[it].max(1) as f64);
                let seed = at_least[usize::from(shares[1] > shares[0])].1?;
                let claim = (surprise(counts, self.battles) > bar)
                    .then(|| self.claim(rules, *sign, value))?;
                Some(Difference { claim, shares, seed })
            });
            Some((discriminant(sign), cuts.max_by(|a, b| gap(a).total_cmp(&gap(b)))?))
        }));
        found.retain(|(_, it)| gap(it) >= LEAST_GAP);
        found.sort_by(|(_, a), (_, b)| {
            gap(b).total_cmp(&gap(a)).then_with(|| a.claim.cmp(&b.claim))
        });
        let mut sorts = Vec::new();
        found.retain(|(sort, _)| {
            sorts.push(*sort);
            sorts.iter().filter(|it| *it == sort).count() <= MOST_OF_A_SORT
        });
        Contrast {
            stage: None,
            groups: [0, 1].map(|group| (names[group], self.battles[group])),
            differences: found.into_iter().map(|(_, difference)| difference).collect(),
        }
    }

    fn claim(&self, rules: &Rules, sign: Sign, value: u32) -> String {
        let name = |(team, kind): Who| {
            let is_twin =
                |it: &Sign| matches!(it, Sign::Used(who, _) if *who == (Team::Party, kind));
            let is_mirrored = team == Team::Enemies && self.signs.keys().any(is_twin);
            format!("{}{}", if is_mirrored { "the enemies' " } else { "" }, rules.kind(kind).name)
        };
        let side = |team| if team == Team::Party { "the party's" } else { "the enemies'" };
        let unit = if rules.is_on_clock() { "second" } else { "round" };
        let tenths = if value == 10 { "all".to_owned() } else { format!("at least {value}0%") };
        match sign {
            Sign::RanOut(who, stat) => {
                format!(
                    "{} was out of {} by {unit} {}",
                    name(who),
                    rules.stat(stat).name,
                    u32::MAX - value
                )
            }
            Sign::FellFirst(who) => format!("{} was the first of its side to fall", name(who)),
            Sign::Felled(who, cause) => match cause {
                Cause::Move(id) => {
                    format!("{}'s {} felled one of the party", name(who), rules.move_label(id).name)
                }
                Cause::Status(id) => format!("{} felled one of the party", rules.status(id).name),
                Cause::Own => format!("{} felled one of the party, with no move", name(who)),
            },
            Sign::Held(who, id) => {
                format!("{} had {} for {tenths} of the battle", name(who), rules.status(id).name)
            }
            Sign::Used(who, id) => format!(
                "{} spent {tenths} of its moves on {}",
                name(who),
                rules.move_label(id).name
            ),
            Sign::Arrived(stage, supply) => {
                let stat = rules.supply_labels().nth(supply).map_or("", |(it, _)| &it.name);
                format!(
                    "the party reached stage {} with at most {} {stat}",
                    stage + 1,
                    u32::MAX - value
                )
            }
            Sign::Overhealed(team) => format!("{tenths} of {} healing was overhealing", side(team)),
            Sign::Overkilled(team) => format!("{tenths} of {} damage was overkill", side(team)),
        }
    }
}

/// The log of how much likelier these counts are if the groups differ than if they don't. Chance
/// passes `x` about once in `e^x / 2` tries at most, in small groups too.
fn surprise(counts: [u64; 2], battles: [u64; 2]) -> f64 {
    let likelihood = |count: u64, of: u64| -> f64 {
        let parts = [count, of - count].into_iter().filter(|&part| part > 0);
        parts.map(|part| part as f64 * (part as f64 / of as f64).ln()).sum()
    };
    likelihood(counts[0], battles[0]) + likelihood(counts[1], battles[1])
        - likelihood(counts[0] + counts[1], battles[0] + battles[1])
}

struct ByOutcome<'a> {
    signs: Signs<'a>,
    /// The signs of each stage that the battle under way has won.
    won: Vec<IndexMap<Sign, u32>>,
    stages: Vec<Counts>,
}

impl Observer for ByOutcome<'_> {
    fn detail(&self) -> Detail {
        self.signs.detail()
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        if matches!(event, Event::StageEntered { stage: 1.., .. }) {
            self.won.push(self.signs.take(state));
        }
        self.signs.event(event, state);
    }
}

impl Tally for ByOutcome<'_> {
    fn finish(&mut self, seed: u64, outcome: Outcome, state: &State) {
        self.stages
            .iter_mut()
            .zip(self.won.drain(..))
            .for_each(|(stage, signs)| stage.add(1, seed, signs));
        let signs = self.signs.take(state);
        if outcome != Outcome::Draw {
            self.stages[state.stage()].add(usize::from(outcome == Outcome::Win), seed, signs);
        }
    }

    fn merge(&mut self, later: Self) {
        self.stages.iter_mut().zip(later.stages).for_each(|(own, later)| own.merge(later));
    }
}
