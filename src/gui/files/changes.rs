//! What has changed since the last save, with a rename and all that followed it as one change.

use crate::gui::jobs::{Job, Jobs};
pub(crate) use crate::project::Rename;
use crate::project::{Change, Edit, Project, diff};

impl Rename {
    pub fn revert(&self, now: &Project) -> Result<Vec<Edit>, String> {
        now.rename(&self.place(), &self.old).map_err(|problem| problem.message)
    }
}

type WithRenames<T> = (T, Vec<Rename>);

#[derive(Default)]
pub struct Changes {
    pub renames: Vec<Rename>,
    pub others: Vec<Change>,
    /// The saved project with `renames` made, which `others` are measured from.
    renamed: Option<Project>,
    /// The saved and the edited project that the lists are up to date for.
    between: Option<[Project; 2]>,
    /// Renaming reads every formula, which is too slow for a frame.
    renaming: Job<WithRenames<[Project; 2]>, WithRenames<Project>>,
}

impl Changes {
    pub fn count(&self) -> usize {
        self.renames.len() + self.others.len()
    }

    /// The edits that take back one of `others`.
    pub fn revert(&self, change: &Change, saved: &Project, now: &Project) -> Vec<Edit> {
        change.revert(self.renamed.as_ref().unwrap_or(saved), now)
    }

    /// It is quick, since it passes over all that the edits left alone.
    pub fn refresh(&mut self, saved: &Project, now: &Project, jobs: &Jobs) {
        let between = Some([saved.clone(), now.clone()]);
        if between == self.between {
            return;
        }
        (self.renames, self.others, self.renamed) = (Vec::new(), diff(saved, now), None);
        let likely = Rename::likely(saved, now);
        if !likely.is_empty() {
            let question = ([saved.clone(), now.clone()], likely.clone());
            self.renaming.ask(jobs, question, |([saved, now], likely), _| {
                Ok(Rename::confirmed(saved, now, likely))
            });
            let Some(answer) = self.renaming.answer() else { return };
            // While an edit is being looked at, the renames that were found before it still hold.
            let is_current = answer.question.0[0] == *saved && answer.question.1 == likely;
            if is_current && let Ok((renamed, renames)) = answer.outcome {
                (self.renames, self.others) = (renames.clone(), diff(renamed, now));
                self.renamed = Some(renamed.clone());
            }
            if answer.is_stale {
                return;
            }
        }
        self.between = between;
    }
}
