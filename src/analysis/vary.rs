//! The numbers that a value takes in a sweep or a tuning.

use std::fmt;
use std::str::FromStr;

use super::Stopped;
use crate::formula::{ArithmeticError, Number, Round};
use crate::project::{Place, Problem, Project, typed_value};

const MOST_STEPS: i64 = 1_000_000_000;
/// A range of decimals that names no step is cut into this many at most.
const DEFAULT_STEPS: i64 = 20;

/// A value path and a range of exact numbers, with both of its ends.
///
/// ```
/// let vary: counterweight::analysis::Vary = "constants.luck=10%..35%:10%".parse().unwrap();
/// let shown: Vec<_> = vary.values().map(|value| vary.shown(&value)).collect();
/// assert_eq!(shown, ["10%", "20%", "30%", "35%"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vary {
    path: String,
    from: Number,
    to: Number,
    step: Number,
    count: u64,
    is_percentage: bool,
    /// Whether the step was asked for, and not chosen to suit the range.
    is_step_given: bool,
}

/// A number as a person types it, such as `1,5` or `35%`.
pub(crate) fn typed_number(text: &str) -> Result<Number, String> {
    let number = typed_value(text).ok().and_then(|text| text.parse().ok());
    number.ok_or_else(|| match text.trim() {
        "" => "a number is missing".to_owned(),
        text => format!("`{text}` isn't a number such as 12, 0.5 or 35%"),
    })
}

/// The smallest of 1, 2, 5, 10 and so on, fractions too, that cuts `span` into `steps` at most.
pub(crate) fn round_step(span: &Number, steps: i64) -> Result<Number, ArithmeticError> {
    let least = span.over(&steps.into())?;
    let exponent = least.to_f64().log10().floor().clamp(-30.0, 30.0) as i64;
    let power = Number::from(10).power(&exponent.into())?;
    let mut round = [1, 2, 5].into_iter().filter_map(|factor| power.times(&factor.into()).ok());
    round.find(|step| *step >= least).map_or_else(|| power.times(&10.into()), Ok)
}

impl Vary {
    /// Reads typed numbers. Without a step it is 1 between whole numbers, and otherwise a round
    /// one that gives up to 20 steps.
    pub fn new(path: &str, from: &str, to: &str, step: Option<&str>) -> Result<Self, String> {
        let is_written_with = |marks: &[char]| from.contains(marks) || to.contains(marks);
        let (low, high) = (typed_number(from)?, typed_number(to)?);
        if low > high {
            return Err(format!(
                "the range is empty, since {} is above {}",
                from.trim(),
                to.trim()
            ));
        }
        let failed = |error: ArithmeticError| error.to_string();
        let span = high.minus(&low).map_err(failed)?;
        let is_whole = low.is_integer() && high.is_integer() && !is_written_with(&['%', '.', ',']);
        let is_step_given = step.is_some();
        let step = match step {
            Some(text) => typed_number(text)?,
            None if is_whole || span.is_zero() => Number::ONE,
            None => round_step(&span, DEFAULT_STEPS).map_err(failed)?,
        };
        if step <= Number::ZERO {
            return Err("the step has to be above 0".into());
        }
        let steps = span.over(&step).map_err(failed)?.round(Round::Up).to_integer();
        let steps = (steps.filter(|steps| *steps <= MOST_STEPS))
            .ok_or("the range is too large, with over a billion steps; take a larger step")?;
        let (count, is_percentage) = (steps as u64 + 1, is_written_with(&['%']));
        Ok(Self {
            path: path.trim().into(),
            from: low,
            to: high,
            step,
            count,
            is_percentage,
            is_step_given,
        })
    }

    /// The same, with a step that was only proposed.
    pub(crate) fn with_open_step(self) -> Self {
        Self { is_step_given: false, ..self }
    }

    pub(crate) fn is_step_given(&self) -> bool {
        self.is_step_given
    }

    /// One step to each side of `value`, in steps a tenth as long, or of 1 if that comes first. A
    /// step that was asked for stays.
    pub(super) fn around(&self, value: &Number) -> Option<Self> {
        let from = value.minus(&self.step).ok()?.max(self.from.clone());
        let to = value.plus(&self.step).ok()?.min(self.to.clone());
        let step = match self.step.over(&10.into()).ok()? {
            _ if self.is_step_given => return Some(self.clone()),
            tenth if self.step > Number::ONE => tenth.round(Round::Down).max(Number::ONE),
            tenth => tenth,
        };
        let count =
            to.minus(&from).ok()?.over(&step).ok()?.round(Round::Up).to_integer()? as u64 + 1;
        Some(Self { from, to, step, count, ..self.clone() })
    }

    /// The value path.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its numbers, from the lowest. The last step is shorter if the range ends within it.
    pub fn values(&self) -> impl Iterator<Item = Number> {
        (0..self.count).map(|index| self.value(index))
    }

    /// A number as the range was written: as a percentage or plain.
    pub fn shown(&self, value: &Number) -> String {
        let hundredths = value.times(&100.into()).ok().filter(|_| self.is_percentage);
        hundredths.map_or_else(|| value.to_string(), |hundredths| format!("{hundredths}%"))
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn value(&self, index: u64) -> Number {
        let value = self.step.times(&(index as i64).into()).and_then(|far| far.plus(&self.from));
        value.ok().filter(|value| *value < self.to).unwrap_or_else(|| self.to.clone())
    }

    /// How many steps from the start `value` lies. It may be between two, or beyond an end.
    pub(crate) fn position(&self, value: &Number) -> f64 {
        if *value == self.to {
            return (self.count - 1) as f64;
        }
        value.minus(&self.from).and_then(|far| far.over(&self.step)).map_or(0.0, |it| it.to_f64())
    }

    /// The one number that the project has at the path. A formula is none.
    pub(crate) fn today(&self, project: &Project) -> Option<Number> {
        let values = project.values(Some(&self.path)).ok()?;
        let mut numbers = values.iter().map(|value| value.text.parse::<Number>().ok());
        let first = numbers.next()??;
        numbers.all(|other| other.as_ref() == Some(&first)).then_some(first)
    }
}

/// Reads `PATH=FROM..TO` or `PATH=FROM..TO:STEP`.
impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORM: &str = "expected PATH=FROM..TO or PATH=FROM..TO:STEP";
        let (path, range) =
            text.split_once('=').filter(|(path, _)| !path.is_empty()).ok_or(FORM)?;
        let (from, rest) = range.split_once("..").filter(|_| !range.contains("...")).ok_or(FORM)?;
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
        Self::new(path, from, to, step)
    }
}

/// Why a sweep or a tuning has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VaryStopped {
    /// The values, by path, at which it stopped. There are none if it never began.
    pub values: Vec<(String, Number)>,
    /// The cause.
    pub cause: Stopped,
}

impl VaryStopped {
    pub(super) fn refusal(message: impl Into<String>) -> Self {
        Stopped::from(Problem::error(&Place::root(), message)).into()
    }

    /// The values, as `a=1, b=2`.
    pub(crate) fn point(&self) -> String {
        let values = self.values.iter().map(|(path, value)| format!("{path}={value}"));
        values.collect::<Vec<_>>().join(", ")
    }
}

impl From<Stopped> for VaryStopped {
    fn from(cause: Stopped) -> Self {
        Self { values: Vec::new(), cause }
    }
}

impl fmt::Display for VaryStopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.values.is_empty() {
            write!(f, "with {}: ", self.point())?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for VaryStopped {}

/// Refuses a path that can't be set, and a value that is varied twice under any spelling.
pub(super) fn check_paths(project: &Project, varied: &[Vary]) -> Result<(), VaryStopped> {
    let mut places = Vec::new();
    for Vary { path, from, .. } in varied {
        let values = (project.with_value(path, &from.to_string()))
            .and_then(|changed| changed.values(Some(path)))
            .map_err(|it| VaryStopped::refusal(format!("can't vary `{path}`: {}", it.message)))?;
        for value in values {
            if places.contains(&value.place) {
                return Err(VaryStopped::refusal(format!("`{}` is varied twice", value.path)));
            }
            places.push(value.place);
        }
    }
    Ok(())
}

/// The values, by path, at an index along each range.
pub(super) fn values_at(varied: &[Vary], indices: &[u64]) -> Vec<(String, Number)> {
    varied.iter().zip(indices).map(|(vary, &at)| (vary.path.clone(), vary.value(at))).collect()
}

/// The indices of the point with this number, where the last range changes fastest.
pub(super) fn indices_of(varied: &[Vary], mut number: u64) -> Vec<u64> {
    let mut indices = vec![0; varied.len()];
    for (index, vary) in indices.iter_mut().zip(varied).rev() {
        (*index, number) = (number % vary.count, number / vary.count);
    }
    indices
}

pub(super) fn point_count(varied: &[Vary]) -> u64 {
    varied.iter().fold(1, |points, vary| points.saturating_mul(vary.count))
}

/// Does `work` on the project with `values` set, in `variant` if any. A failure names the values.
pub(crate) fn with_values<T>(
    project: &Project,
    variant: Option<&str>,
    values: &[(String, Number)],
    work: impl FnOnce(Project) -> Result<T, Stopped>,
) -> Result<T, VaryStopped> {
    let changed = project.edits_to_set(values, variant).and_then(|edits| project.apply_all(&edits));
    (changed.map_err(Stopped::from).and_then(work))
        .map_err(|cause| VaryStopped { values: values.to_vec(), cause })
}
