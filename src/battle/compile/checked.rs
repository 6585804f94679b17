//! The problems of a project and of its variants. A variant or an edit has only what it touches checked.

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;

use super::check::problems_of;
use super::slips;
use super::touched::{Touched, Users};
use crate::battle::Values;
use crate::formula::Number;
use crate::project::model::Variant;
use crate::project::{Change, Place, Portrait, Problem, Project, diff_of_formulas};

/// Every error and warning of a project and of its variants, the errors first.
pub fn check(project: &Project) -> Vec<Problem> {
    Checked::of(project).problems
}

/// As [`check`], with no variant applied. It is worked out once for all clones of a project.
pub(crate) fn check_without_variants(project: &Project) -> &[Problem] {
    project.problems(|| {
        let values = Values::new(project);
        with_slips(&values, problems_of(&values, &Touched::Everything))
    })
}

fn with_slips(values: &Values, mut problems: IndexSet<Problem>) -> Vec<Problem> {
    problems.extend(slips::find(values.resolver()));
    let actors = values.project().model().actors.values();
    problems.extend(actors.filter(|actor| !actor.portrait.is_empty()).filter_map(|actor| {
        let message = Portrait::parse(&actor.portrait).err()?;
        Some(Problem::error(&actor.place.child("portrait"), message))
    }));
    problems.sort_by_key(|problem| problem.severity);
    problems.into_iter().collect()
}

/// A project with what [`check`] finds in it.
#[derive(Clone)]
pub struct Checked {
    project: Project,
    /// The errors come first.
    pub problems: Vec<Problem>,
    users: Arc<OnceLock<Users>>,
}

impl Checked {
    /// Checks all of it.
    pub fn of(project: &Project) -> Self {
        let (project, problems) = (project.clone(), check_without_variants(project).to_vec());
        Self { project, problems, users: Arc::default() }.with_variants(None)
    }

    /// Checks a later state of the project. That takes little where only numbers have changed.
    pub fn again(&self, project: &Project) -> Self {
        let is_number = |change: &Change| {
            project.text_at(&change.place).is_some_and(|text| text.parse::<Number>().is_ok())
        };
        let changes =
            diff_of_formulas(&self.project, project).filter(|it| it.iter().all(is_number));
        // An error hides those of the variants.
        let Some(changes) = changes.filter(|_| !self.problems.iter().any(Problem::is_error)) else {
            return Self::of(project);
        };
        let changed = Vec::from_iter(changes.into_iter().map(|change| change.place));
        let values = Values::new(project);
        let mut problems = problems_of(&values, &self.users().touched_by(&changed));
        let slips = OnceLock::new();
        let was_slip = |problem: &Problem| {
            slips
                .get_or_init(|| slips::find(Values::new(&self.project).resolver()))
                .contains(problem)
        };
        let stays = |it: &&Problem| !changed.contains(&it.place) && !was_slip(it);
        problems.extend(self.problems.iter().filter(stays).cloned());
        let (project, problems) = (project.clone(), with_slips(&values, problems));
        Self { project, problems, users: self.users.clone() }.with_variants(Some(&changed))
    }

    fn users(&self) -> &Users {
        self.users.get_or_init(|| Users::of(&self.project))
    }

    /// Adds the errors of the variants, which had none before the places in `edited` changed.
    fn with_variants(mut self, edited: Option<&[Place]>) -> Self {
        let has_errors = self.problems.iter().any(Problem::is_error);
        let by_edit = edited.map(|places| self.users().touched_by(places));
        let mut found = IndexSet::new();
        for (id, variant) in self.project.model().variants.iter() {
            let by_edit = by_edit.as_ref().filter(|it| !it.has(&variant.place));
            if self.is_sound_in_part(id, variant, by_edit, has_errors) {
                continue;
            }
            let (varied, entries) = match self.project.apply_variant(id) {
                // A variant would repeat the errors that are known already.
                Ok(_) if has_errors => continue,
                Ok(applied) => applied,
                Err(problem) => {
                    found.insert(problem);
                    continue;
                }
            };
            let own = || self.users().touched_by(entries.iter().flat_map(|entry| &entry.places));
            let problems = match by_edit {
                Some(touched) => problems_of(&Values::new(&varied), touched),
                None => problems_of(&Values::new(&varied), &own()),
            };
            found.extend(problems.into_iter().filter(Problem::is_error).map(|problem| Problem {
                message: format!("in variant `{id}`: {}", problem.message),
                span: None,
                ..problem
            }));
        }
        self.problems.extend(found);
        self.problems.sort_by_key(|problem| problem.severity);
        self
    }

    /// Whether a part of the project shows that a variant has no error. Errors are told from the whole,
    /// since their hints name what a part lacks.
    fn is_sound_in_part(
        &self,
        id: &str,
        variant: &Variant,
        by_edit: Option<&Touched>,
        is_only_applied: bool,
    ) -> bool {
        let places = variant.set.keys().map(|path| self.project.resolve(path).ok());
        let places = places.collect::<Option<Vec<_>>>();
        // A pattern has to see all that it may match.
        let Some(places) = places.filter(|_| !variant.set.keys().any(|it| it.contains('*'))) else {
            return false;
        };
        let own;
        let touched = match by_edit {
            Some(touched) => touched,
            None => {
                own = self.users().touched_by(places.iter().filter(|_| !is_only_applied));
                &own
            }
        };
        let part = self.users().part(&self.project, &variant.place, touched);
        part.and_then(|part| part.with_variant(id).ok()).is_some_and(|varied| {
            is_only_applied
                || !problems_of(&Values::new(&varied), touched).iter().any(Problem::is_error)
        })
    }
}
