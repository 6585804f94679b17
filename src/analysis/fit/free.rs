//! The values that a fit may change, each counted in its steps.

use indexmap::IndexMap;

use super::FitRequest;
use crate::formula::{Number, Round};
use crate::project::{Edit, Key, Node, Place, Problem, Project, Value};

/// A value is searched up to this many times today's, and over this many steps at least.
const REACH: i64 = 16;
const LEAST_STEPS: i64 = 100;
const MOST_STEPS: i64 = 1_000_000_000;
const MOST_VALUES: usize = 1_000;

type ByPath = Vec<(String, Number)>;

/// One free value.
pub(super) struct Knob {
    pub path: String,
    pub place: Place,
    today: Number,
    step: Number,
    /// The multiple of the step that is nearest to today's value.
    pub start: i64,
    pub range: [i64; 2],
}

impl Knob {
    fn new(value: Value, today: Number, step: Option<&Number>) -> Result<Self, Problem> {
        let last_digit = || {
            let places = today.decimal_places().unwrap_or(2).min(6);
            Number::ratio(1, 10_i64.pow(places as u32)).unwrap_or(Number::ONE)
        };
        let step = step.cloned().unwrap_or_else(last_digit);
        let start = today.over(&step).ok().and_then(|it| it.round(Round::Nearest).to_integer());
        let start =
            start.filter(|it| (-MOST_STEPS..=MOST_STEPS).contains(it)).ok_or_else(|| {
                Problem::error(&value.place, format!("a step of {step} is too small for {today}"))
            })?;
        let top = (start.abs() * REACH).max(LEAST_STEPS);
        let range = [if today < Number::ZERO { -top } else { 0 }, top];
        Ok(Self { path: value.path, place: value.place, today, step, start, range })
    }

    pub fn value(&self, steps: i64) -> Number {
        self.step.times(&steps.into()).unwrap_or_else(|_| self.today.clone())
    }

    /// How far that is from today's value, in millionths, so that sums are exact.
    pub fn distance(&self, steps: i64) -> i128 {
        ((steps as f64 * self.step.to_f64() - self.today.to_f64()).abs() * 1e6).round() as i128
    }
}

pub(super) struct Free {
    pub knobs: Vec<Knob>,
    /// Free and held numbers that an actor inherits.
    inherited: ByPath,
    /// The project with those written out, so that no free value drags another along.
    base: Project,
}

impl Free {
    pub fn choose(project: &Project, request: &FitRequest) -> Result<Self, Problem> {
        let refuse = |message: String| Err(Problem::error(&Place::root(), message));
        let is_usable = |step: &Number| *step > Number::ZERO && step.to_f64() <= MOST_STEPS as f64;
        if let Some(step) = request.step.as_ref().filter(|step| !is_usable(step)) {
            return refuse(format!(
                "the step must be above 0 and at most {MOST_STEPS}, not {step}"
            ));
        }
        let numbers = |pattern: &str| -> Result<Vec<_>, Problem> {
            let values = project.values(Some(pattern))?.into_iter();
            let with_number = |value: Value| {
                let number = value.text.parse::<Number>().ok()?;
                Some((value.place.clone(), (value, number)))
            };
            Ok(values.filter(|value| !is_layout(&value.place)).filter_map(with_number).collect())
        };
        let (mut free, mut held) = (IndexMap::new(), IndexMap::new());
        for pattern in &request.vary {
            let found = numbers(pattern)?;
            if found.is_empty() {
                let advice = "for a formula, vary the constants or the curve that it reads";
                return refuse(format!("`{pattern}` holds no number that can be fitted; {advice}"));
            }
            free.extend(found);
        }
        for pattern in &request.hold {
            held.extend(numbers(pattern)?);
        }
        free.retain(|place, _| !held.contains_key(place));
        match free.len() {
            0 => return refuse("no value is free: vary one that isn't held".into()),
            count if count > MOST_VALUES => {
                return refuse(format!("a fit takes {MOST_VALUES} values at most, not {count}"));
            }
            _ => {}
        }
        let inherited: ByPath = (free.values().chain(held.values()))
            .filter(|(value, _)| value.path.starts_with("actors."))
            .filter(|(value, _)| project.get(&value.place).is_none())
            .map(|(value, number)| (value.path.clone(), number.clone()))
            .collect();
        let base = project.apply_all(&project.edits_to_set(&inherited, None)?)?;
        let knob = |(value, today)| Knob::new(value, today, request.step.as_ref());
        Ok(Self { knobs: free.into_values().map(knob).collect::<Result<_, _>>()?, inherited, base })
    }

    /// The project with some knobs at these steps, and the others as today.
    pub fn with(&self, settings: &[(usize, i64)]) -> Result<Project, Problem> {
        let edit = |&(at, steps): &(usize, i64)| Edit::Set {
            place: self.knobs[at].place.clone(),
            node: Node::text(self.knobs[at].value(steps).to_string()),
        };
        self.base.apply_all(&settings.iter().map(edit).collect::<Vec<_>>())
    }

    /// The project with `values`, and the inherited ones that had to be written to stay the same.
    pub fn write(&self, today: &Project, values: &ByPath) -> Result<(Project, ByPath), Problem> {
        let changed = today.differing(values);
        let fitted = today.apply_all(&today.edits_to_set(&changed, None)?)?;
        let mut pinned = fitted.differing(&self.inherited);
        pinned.retain(|(path, _)| changed.iter().all(|(other, _)| other != path));
        Ok((fitted.apply_all(&fitted.edits_to_set(&pinned, None)?)?, pinned))
    }
}

/// Whether a value says which cells or levels there are, or what is wanted of them.
fn is_layout(place: &Place) -> bool {
    let is_within = |names| place.is_within(&Place::of(names));
    [["progression", "merges"], ["progression", "arenas"], ["progression", "enemies"]]
        .into_iter()
        .any(is_within)
        || place.is_within(&Place::of(["targets"]))
        || place.is_within(&Place::of(["curves"]))
            && place.keys().last() == Some(&Key::from("levels"))
}
