//! Finds the values that give a win rate, or that meet a project's targets.

mod aim;
mod search;

pub use aim::{Aim, Confirmed};

use super::vary::{check_paths, values_at};
use super::{Progress, Run, Stopped, Vary, VaryStopped};
use crate::formula::Number;
use crate::project::Project;

const MOST_VALUES: usize = 12;
/// How often a step may be made ten times finer.
const MOST_REFINEMENTS: usize = 4;

/// A tuning whose paths exist, and that has something to aim at.
#[derive(Clone, Debug, PartialEq)]
pub struct Tune {
    project: Project,
    pub(crate) varied: Vec<Vary>,
    pub(crate) aim: Aim,
    run: Run,
    /// For each range, the number that the project has now, unless that is a formula.
    pub(crate) today: Vec<Option<Number>>,
}

/// A candidate of the search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tried {
    /// The values, by path.
    pub values: Vec<(String, Number)>,
    /// The size of its largest run.
    pub battles: u64,
    /// Its win rate, or how far it is outside of the targets, added up.
    pub figure: f64,
}

/// The best values found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuned {
    /// The values, by path.
    pub values: Vec<(String, Number)>,
    /// Whether the confirmed figures are what was asked for.
    pub is_reached: bool,
    /// How the values did on seeds that the search didn't use.
    pub confirmed: Confirmed,
    /// The first of those seeds.
    pub confirmed_from: u64,
    /// Every candidate.
    pub tried: Vec<Tried>,
}

impl Tune {
    /// Checks the request, and plays nothing yet. The best candidates get all of `run`.
    pub fn new(
        project: &Project,
        varied: &[Vary],
        aim: Aim,
        run: Run,
    ) -> Result<Self, VaryStopped> {
        if !(1..=MOST_VALUES).contains(&varied.len()) {
            let message = format!("tune from 1 to {MOST_VALUES} values, and not {}", varied.len());
            return Err(VaryStopped::refusal(message));
        }
        aim.check(project).map_err(VaryStopped::refusal)?;
        let now = match &aim {
            Aim::Targets { variant: Some(id) } => {
                project.with_variant(id).map_err(Stopped::from)?
            }
            _ => project.clone(),
        };
        check_paths(&now, varied)?;
        let today = varied.iter().map(|vary| vary.today(&now)).collect();
        Ok(Self { project: project.clone(), varied: varied.to_vec(), aim, run, today })
    }

    /// Searches, tells `so_far` after each stage, and confirms the answer on the seeds that follow.
    /// If that falls short, it looks around the answer in finer steps, where those are left to it.
    pub fn play(
        &self,
        progress: &Progress,
        mut so_far: impl FnMut(Vec<Tried>),
    ) -> Result<Tuned, VaryStopped> {
        let (mut tuned, mut miss) = self.play_once(progress, &mut so_far)?;
        let mut current = self.clone();
        for _ in 0..MOST_REFINEMENTS {
            let Some(finer) = current.around(&tuned).filter(|_| !tuned.is_reached) else { break };
            let with_earlier = |tried: Vec<Tried>| so_far([&tuned.tried[..], &tried].concat());
            let (mut next, next_miss) = match finer.play_once(progress, with_earlier) {
                Err(stopped) if stopped.cause == Stopped::Cancelled => return Err(stopped),
                // The value may have to be whole, as a count is.
                Err(_) => break,
                Ok(next) => next,
            };
            let is_nearer = next.is_reached || next_miss < miss;
            tuned.tried.retain(|old| next.tried.iter().all(|new| new.values != old.values));
            tuned.tried.append(&mut next.tried);
            tuned.tried.sort_by(|a, b| a.values.cmp(&b.values));
            if !is_nearer {
                break;
            }
            (tuned, miss, current) = (Tuned { tried: tuned.tried, ..next }, next_miss, finer);
        }
        Ok(tuned)
    }

    /// The answer, and by how much it missed in the search.
    fn play_once(
        &self,
        progress: &Progress,
        so_far: impl FnMut(Vec<Tried>),
    ) -> Result<(Tuned, f64), VaryStopped> {
        let (best, miss, tried) = search::search(self, progress, so_far)?;
        let (values, run) =
            (values_at(&self.varied, &best), self.run.followed_by(self.run.battles));
        let (confirmed, is_reached) =
            self.aim.at(&self.project, &values, |it| self.aim.confirm(&it, &run, progress))?;
        Ok((Tuned { values, is_reached, confirmed, confirmed_from: run.seed, tried }, miss))
    }

    /// The same tuning in finer steps around an answer, unless every step was asked for.
    fn around(&self, tuned: &Tuned) -> Option<Self> {
        let finer =
            self.varied.iter().zip(&tuned.values).map(|(vary, (_, value))| vary.around(value));
        let varied = finer.collect::<Option<Vec<_>>>()?;
        (!varied.iter().all(Vary::is_step_given)).then(|| Self { varied, ..self.clone() })
    }

    /// Whether the aim was reached, and if not what may help, in sentences.
    pub fn verdict(&self, tuned: &Tuned) -> String {
        let Aim::WinRate { rate, tolerance, .. } = self.aim else {
            return if tuned.is_reached {
                "Reached: every target is met.".into()
            } else {
                "Out of reach: nothing that was tried meets every target. This is the nearest."
                    .into()
            };
        };
        let [wanted, points] = [rate, tolerance].map(|it| (it * 1e8).round() / 1e6);
        let within =
            format!("within {points} point{} of {wanted}%", if points == 1.0 { "" } else { "s" });
        let seemed_reached =
            |it: &Tried| it.values == tuned.values && (it.figure - rate).abs() <= tolerance;
        let figures = || tuned.tried.iter().map(|tried| tried.figure);
        if tuned.is_reached {
            format!("Reached: the win rate is {within}.")
        } else if tuned.tried.iter().any(seemed_reached) {
            format!(
                "Not reached: the win rate was {within} in the search, but not on fresh seeds. \
                 More battles may help."
            )
        } else if figures().any(|it| it < rate) && figures().any(|it| it > rate) {
            let has_given_step = self.varied.iter().any(Vary::is_step_given);
            let help = if has_given_step { "A finer step, another" } else { "Another" };
            format!(
                "Out of reach: the win rate steps past the target, and the nearest isn't {within}. \
                 {help} value or more battles may help."
            )
        } else {
            format!(
                "Out of reach: nothing that was tried is {within}, and this is the nearest. \
                 A wider range or another value may help."
            )
        }
    }
}
