//! The engine's reasons, in terms that outlive the compiled rules.

use serde::{Deserialize, Serialize};

use super::{Exact, Site};
use crate::battle::{
    Aiming, Blocker, DrawOption, Picking, Reason, RuleKind, Rules, Shortfall, Working,
};
use crate::project::Id;
use crate::project::model::CooldownUnit;

/// A formula, with the values that it read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Calculation {
    /// The field that holds it.
    pub place: Site,
    /// Its text. For a condition, only the part between two `and`.
    pub text: Id,
    /// Each name in it, with its value.
    pub values: Vec<Reading>,
}

/// A name in a formula, with its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// The name, as the formula has it.
    pub name: Id,
    /// Its value.
    pub value: Exact,
    /// The constant, the actor's stat or the other entry that it stands for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Site>,
    /// For a stat with modifiers, its value without them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plain: Option<Exact>,
    /// Those modifiers, in the order in which they apply.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
}

/// What a status does to a stat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Modifier {
    /// The status, tag, item or set bonus.
    pub status: Id,
    /// The field that holds it.
    pub place: Site,
    /// Whether it multiplies, and doesn't add.
    pub is_factor: bool,
    /// By how much.
    pub value: Exact,
}

/// How targets were picked. An actor is a position in the cast.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aim {
    /// The target rule.
    pub place: Site,
    /// How it picks.
    pub picking: Picking,
    /// The formula that ranks the candidates, if one does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub by: String,
    /// Its filter, if it has one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub filter: String,
    /// Those who failed the filter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<usize>,
    /// Those who passed it.
    pub candidates: Vec<usize>,
    /// The value by which each of those was ranked, if they were.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Exact>,
    /// The targets.
    pub picked: Vec<usize>,
    /// The raw value, out of 2^64, if one target was picked evenly.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<u64>,
}

/// One option of a weighted draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// An entry's id, an actor's label, or a branch's number.
    pub label: Id,
    /// The field that holds its weight.
    pub place: Site,
    /// Its weight, as its formula gave it. One that is left out has 0.
    pub weight: Exact,
    /// That formula, if it reads anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub working: Option<Calculation>,
}

/// One thing that a player could have done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prospect {
    /// The move. Without one, it waits.
    pub id: Option<Id>,
    /// Whom it would aim at, as a position in the cast.
    pub target: Option<usize>,
    /// For the skilled player, its estimate of the chance of winning, in thousandths. For the greedy
    /// one, the HP that the party would gain on the enemies.
    pub figure: Option<i64>,
}

/// A recorded [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each case's comment covers its fields")]
pub enum Why {
    /// The rule or entry at `place` is tried. The reasons up to its [`Why::Tried`] are inside it.
    Trying { place: Site, rule: RuleKind<Id> },
    /// That rule has chosen something, or has failed.
    Tried { chose: bool },
    /// The `moment`, such as `after_hit`, of the hook at `place` has come. `holder` has it from
    /// `status`, or as its own. The reasons up to its [`Why::Hooked`] are inside it. If no
    /// `Hooked` follows, the event is inside it too.
    Hooking { place: Site, holder: usize, status: Option<Id>, moment: String },
    /// That hook has run, or its condition has failed.
    Hooked { ran: bool },
    /// The effect at `place` has brought the event about.
    Applying { place: Site },
    /// A target rule has picked.
    Aimed(Box<Aim>),
    /// `status` has forced the target.
    Forced { status: Id },
    /// `status` chooses for its holder, by the rules that follow.
    TakenOver { status: Id },
    /// The move was chosen earlier.
    Planned,
    /// The `player` with this id has `picked` one of its `options`.
    Weighed { player: Id, options: Vec<Prospect>, picked: usize },
    /// A part of a condition was tested. A roll that it made comes just before.
    Checked { working: Calculation, passed: bool },
    /// The move `id` wasn't available, `because` of something said in words, which `place` sets.
    Unavailable { id: Id, because: String, place: Site },
    /// A weighted draw at `place` has `picked` an option. `roll` is the raw value, out of 2^64.
    Drew { place: Site, options: Vec<Choice>, picked: usize, roll: Option<u64> },
    /// A `chance` or a `proc` with these `odds` was rolled. `roll` is the raw value, out of 2^64.
    Chanced { odds: Exact, passed: bool, roll: Option<u64> },
    /// Dice were rolled, for a `result` from `low` to `high`.
    Rolled { low: i64, high: i64, result: i64 },
    /// A hit's base, a step of the damage rule or an amount was worked out.
    Worked { name: Id, working: Calculation, result: Exact },
}

impl Why {
    pub(super) fn of(reason: Reason, rules: &Rules) -> Option<Self> {
        Some(match reason {
            Reason::Tied { .. } => return None,
            Reason::Planned => Self::Planned,
            Reason::Weighed { player, options, picked } => {
                let options = options.into_iter().map(|(id, target, figure)| Prospect {
                    id: id.map(|id| rules.move_label(id).id.clone()),
                    target,
                    figure,
                });
                Self::Weighed { player: player.id().into(), options: options.collect(), picked }
            }
            Reason::TakenOver { status } => {
                Self::TakenOver { status: rules.status(status).id.clone() }
            }
            Reason::Trying { place, rule } => {
                Self::Trying { place: Site(place), rule: rule_kind(rule, rules) }
            }
            Reason::Tried { chose, .. } => Self::Tried { chose },
            Reason::Hooking { place, holder, status, moment } => {
                let status = status.map(|id| rules.status(id).id.clone());
                Self::Hooking { place: Site(place), holder, status, moment: moment.to_owned() }
            }
            Reason::Hooked { ran } => Self::Hooked { ran },
            Reason::Applying { place } => Self::Applying { place: Site(place) },
            Reason::Aimed(aiming) => Self::Aimed(Box::new(aim(*aiming))),
            Reason::Forced { status } => Self::Forced { status: rules.status(status).id.clone() },
            Reason::Checked { working, passed } => {
                Self::Checked { working: calculation(working, rules), passed }
            }
            Reason::Unavailable { id, blocker, shortfall } => {
                let label = rules.move_label(id);
                let place = match (&shortfall, blocker) {
                    (Some(shortfall), _) => shortfall.place.clone(),
                    (_, Blocker::Forbidden(status)) => rules.status(status).place.clone(),
                    (_, Blocker::Needs) => label.place.child("needs"),
                    _ => label.place.child("target"),
                };
                let because = because(blocker, shortfall, rules);
                Self::Unavailable { id: label.id.clone(), because, place: Site(place) }
            }
            Reason::Drew { place, options, picked, roll } => {
                let options = options.into_iter().map(|it| choice(it, rules)).collect();
                Self::Drew { place: Site(place), options, picked, roll }
            }
            Reason::Chanced { odds, passed, roll } => {
                Self::Chanced { odds: Exact(odds), passed, roll }
            }
            Reason::Rolled { low, high, result } => Self::Rolled { low, high, result },
            Reason::Worked { name, working, result } => {
                Self::Worked { name, working: calculation(working, rules), result: Exact(result) }
            }
        })
    }
}

fn calculation(Working { place, text, values, sources }: Working, rules: &Rules) -> Calculation {
    let mut values: Vec<Reading> = (values.into_iter())
        .map(|(name, value)| Reading {
            name,
            value: Exact(value),
            place: None,
            plain: None,
            modifiers: Vec::new(),
        })
        .collect();
    for source in sources {
        let reading = &mut values[source.value];
        (reading.place, reading.plain) = (Some(Site(source.place)), source.plain.map(Exact));
        reading.modifiers.extend(source.modifiers.into_iter().map(|it| Modifier {
            status: rules.status(it.status).id.clone(),
            place: Site(it.place),
            is_factor: it.is_factor,
            value: Exact(it.value),
        }));
    }
    Calculation { place: Site(place), text, values }
}

fn choice(option: DrawOption, rules: &Rules) -> Choice {
    let (weight, DrawOption { label, place, working, .. }) = (Exact(option.value()), option);
    Choice { label, place: Site(place), weight, working: working.map(|it| calculation(it, rules)) }
}

fn aim(aiming: Aiming) -> Aim {
    let Aiming { place, picking, by, filter, refused, candidates, values, picked, roll } = aiming;
    let (place, by, values) =
        (Site(place), by.to_string(), values.into_iter().map(Exact).collect());
    Aim { place, picking, by, filter, refused, candidates, values, picked, roll }
}

fn rule_kind(rule: RuleKind<crate::battle::MoveId>, rules: &Rules) -> RuleKind<Id> {
    match rule {
        RuleKind::Use(id) => RuleKind::Use(rules.move_label(id).id.clone()),
        RuleKind::Table => RuleKind::Table,
        RuleKind::Entry(id) => RuleKind::Entry(id),
        RuleKind::First => RuleKind::First,
        RuleKind::Phase(name) => RuleKind::Phase(name),
        RuleKind::If => RuleKind::If,
        RuleKind::Sequence => RuleKind::Sequence,
        RuleKind::With => RuleKind::With,
        RuleKind::Each => RuleKind::Each,
        RuleKind::Do => RuleKind::Do,
        RuleKind::Wait => RuleKind::Wait,
    }
}

fn because(blocker: Blocker, shortfall: Option<Shortfall>, rules: &Rules) -> String {
    let Some(Shortfall { figure, bound, .. }) = shortfall else { return rules.describe(blocker) };
    match (blocker, bound) {
        (Blocker::Cost(stat), Some(cost)) => {
            format!("it costs {cost} {}, and its user has {figure}", rules.stat(stat).name)
        }
        (Blocker::UseLimit, Some(limit)) => format!("its uses are spent ({figure} of {limit})"),
        (Blocker::Cooldown, _) => {
            let unit = match rules.cooldown_unit() {
                CooldownUnit::Seconds => "second",
                CooldownUnit::Actions => "action",
                CooldownUnit::Rounds => "round",
            };
            format!("it is cooling down, with {} left", super::narrate::counted(figure, unit))
        }
        _ => rules.describe(blocker),
    }
}
