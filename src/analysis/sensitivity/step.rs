//! The numbers that an encounter depends on, and one step of each.

use rayon::prelude::*;

use crate::analysis::{Progress, Stopped};
use crate::battle::Rules;
use crate::formula::Number;
use crate::project::{Key, Place, Project, Value};

/// The sections that no battle reads.
const OUT_OF_BATTLE: [&str; 3] = ["progression", "variants", "targets"];

/// One number, moved by one step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nudge {
    /// The number as it is.
    pub value: Value,
    /// The number after the step.
    pub to: String,
}

impl Nudge {
    pub(super) fn rules(&self, project: &Project, encounter: &str) -> Result<Rules, Stopped> {
        Ok(Rules::compile(&project.with_value(&self.value.path, &self.to)?, encounter)?)
    }
}

/// The steps that change the encounter's rules or break them, in the project's order.
pub(super) fn within_reach(
    project: &Project,
    rules: &Rules,
    patterns: &[String],
    progress: &Progress,
) -> Result<Vec<Nudge>, Stopped> {
    let mut values = indexmap::IndexMap::new();
    for pattern in patterns {
        values.extend(project.values(Some(pattern))?.into_iter().map(|it| (it.path.clone(), it)));
    }
    let mut values: Vec<Value> = values.into_values().collect();
    if patterns.is_empty() {
        values = project.values(None)?;
        values.retain(|value| is_given(project, &value.place));
    }
    values.retain(|it| !OUT_OF_BATTLE.iter().any(|part| it.place.is_within(&Place::of([part]))));
    let nudges = values.into_par_iter().filter_map(|value| {
        progress.go_on().ok()?;
        let nudge = Nudge { to: stepped(&value.text)?, value };
        let stepped = nudge.rules(project, &rules.encounter().id);
        (!stepped.is_ok_and(|stepped| stepped == *rules)).then_some(nudge)
    });
    let nudges = nudges.collect();
    progress.go_on().map(|()| nudges)
}

/// Whether the designer has written it, or it is a stat that an actor inherits. The rest are
/// defaults, such as every move's cooldown of 0, which would crowd the ranking.
fn is_given(project: &Project, place: &Place) -> bool {
    project.get(place).is_some()
        || matches!(place.keys(), [_, _, Key::Name(field), _] if &**field == "stats")
}

/// A plain number after one step. A formula has none.
fn stepped(text: &str) -> Option<String> {
    let number: Number = text.trim().parse().ok()?;
    let (size, is_percentage) = (number.to_f64().abs(), text.trim().ends_with('%'));
    let hundredths = match size {
        _ if number.is_integer() && !is_percentage => 100,
        ..0.1 => 1,
        _ if is_percentage || size < 1.0 => 5,
        _ => 10,
    };
    let step = Number::ratio(hundredths, 100).ok()?;
    let mut next = number.plus(&step).ok()?;
    // What may be a chance stays one.
    if hundredths == 5 && size <= 1.0 && next.to_f64() > 1.0 {
        next = number.minus(&step).ok()?;
    }
    Some(match is_percentage {
        true => format!("{}%", next.times(&Number::from(100_i64)).ok()?),
        false => next.to_string(),
    })
}
