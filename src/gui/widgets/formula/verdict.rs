//! What is wrong with a formula, or what it comes to, worked out in the background.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use egui::Ui;
use indexmap::IndexSet;

use crate::battle::{self, Label, Values};
use crate::formula::{self, Number, Syntax};
use crate::gui::context::ViewContext;
use crate::gui::jobs::Job;
use crate::gui::widgets::{field, format};
use crate::project::model::Formula;
use crate::project::{Id, Place, Problem, Project, typed_value};

const SEED: u64 = 1;

#[derive(Clone, Default)]
pub struct Verdict {
    pub problem: Option<Problem>,
    /// The bytes of the typed text to underline.
    pub span: Option<Range<usize>>,
    pub value: Option<String>,
}

#[derive(Clone, PartialEq)]
struct Question {
    project: Project,
    encounter: Option<Id>,
    place: Place,
    text: String,
    /// The problems of text that the project already has are known, and needn't be looked for.
    is_new: bool,
}

impl Verdict {
    /// The verdict on `typed`, as far as it is known yet. Each `asker` has a job of its own.
    pub fn of(
        ui: &Ui,
        cx: &ViewContext,
        asker: &str,
        place: &Place,
        typed: &str,
        is_new: bool,
    ) -> Self {
        let text = match typed_value(typed) {
            Ok(text) => text,
            Err(_) if typed.trim().is_empty() => return Self::default(),
            Err(message) => return Self::unreadable(place, typed, message),
        };
        let known = cx.live.problems().iter().find(|problem| !is_new && problem.place == *place);
        let mut verdict = Self { problem: known.cloned(), ..Self::default() };
        if is_new || text.parse::<Number>().is_err() {
            let question = Question {
                project: cx.project.clone(),
                encounter: cx.live.encounter.clone(),
                place: place.clone(),
                text: text.clone(),
                is_new,
            };
            let job: Arc<Mutex<Job<Question, Self>>> = ui.data_mut(|data| {
                Arc::clone(data.get_temp_mut_or_default::<Arc<_>>(egui::Id::unique(asker)))
            });
            let mut job = job.lock().unwrap_or_else(PoisonError::into_inner);
            job.ask(cx.jobs, question, |question, _| Ok(question.answer()));
            if let Some(Ok(found)) = job.answer().filter(|it| !it.is_stale).map(|it| it.outcome) {
                verdict.problem = verdict.problem.or(found.problem.clone());
                verdict.value.clone_from(&found.value);
            }
        }
        let span = verdict.problem.as_ref().and_then(|problem| problem.span.clone());
        verdict.span = span.zip(typed.find(&text)).map(|(at, by)| at.start + by..at.end + by);
        verdict
    }

    fn unreadable(place: &Place, typed: &str, message: String) -> Self {
        let bare = typed.trim_start().trim_start_matches('=').trim();
        let start = typed.find(bare).unwrap_or(0);
        let span = match formula::parse(bare) {
            // What is missing at the end has no letters of its own to underline.
            Err(error) if error.message == message && error.span.is_empty() => {
                bare.char_indices().next_back().map_or(0, |(last, _)| last)..bare.len()
            }
            Err(error) if error.message == message => error.span,
            _ => 0..bare.len(),
        };
        let (problem, span) =
            (Problem::error(place, message), start + span.start..start + span.end);
        Self { problem: Some(problem), span: Some(span), value: None }
    }
}

impl Question {
    fn answer(&self) -> Verdict {
        let project = match self.project.apply(&field::set(&self.place, &self.text)) {
            Ok(project) => project,
            Err(problem) => return Verdict { problem: Some(problem), ..Verdict::default() },
        };
        let problems = match self.place.is_within(&project.model().variants.place) {
            _ if !self.is_new => Vec::new(),
            true => battle::check(&project),
            false => battle::check_without_variants(&project).to_vec(),
        };
        let problem = problems.into_iter().find(|problem| problem.place == self.place);
        let is_plain = self.text.parse::<Number>().is_ok();
        let has_value = !is_plain && !problem.as_ref().is_some_and(Problem::is_error);
        Verdict { problem, span: None, value: has_value.then(|| self.value(&project)).flatten() }
    }

    fn value(&self, project: &Project) -> Option<String> {
        let formula = Formula { text: self.text.as_str().into(), place: self.place.clone() };
        let values = Values::new(project);
        if let Ok(value) = values.evaluate(&formula, &[]) {
            return Some(format!("= {}", exactly(&value)));
        }
        let at_first = |name: &str| {
            let value = values.evaluate(&formula, &[(name, Number::ONE)]).ok()?;
            Some(format!("= {} at {name} 1", exactly(&value)))
        };
        let is_curve = self.place.is_within(&project.model().curves.place);
        (if is_curve { None } else { self.opening_value(project, &formula) })
            .or_else(|| at_first("level"))
            .or_else(|| constants_read(&values, &self.text))
    }

    fn opening_value(&self, project: &Project, formula: &Formula) -> Option<String> {
        let (model, id) = (project.model(), self.encounter.as_ref()?);
        let found = battle::opening_value(project, id, formula, SEED)?;
        let actor = |id: &Id| Some(Label::display_name(id, &model.actors.get(id)?.name));
        let mut has_target = false;
        formula::parse(&self.text).ok()?.walk(&mut |part| {
            has_target |= matches!(&part.syntax, Syntax::Member(who, _) if who.text == "target");
        });
        let mut words = format!("= {} for {}", exactly(&found.value), actor(&found.user)?);
        if has_target {
            words += &format!(" against {}", actor(&found.target)?);
        }
        words += &format!(" at the start of {}", format::name(&model.encounters.get(id)?.name, id));
        Some(if found.is_rolled { format!("{words}, with seed {SEED}") } else { words })
    }
}

fn constants_read(values: &Values, text: &str) -> Option<String> {
    let mut read = IndexSet::new();
    formula::parse(text).ok()?.walk(&mut |part| {
        if let Some(name) = part.as_name()
            && let Ok(value) = values.constant(&name.text)
        {
            read.insert(format!("{} = {}", name.text, exactly(&value)));
        }
    });
    (!read.is_empty())
        .then(|| format!("Depends on the battle; {}", Vec::from_iter(read).join(", ")))
}

fn exactly(value: &Number) -> String {
    match value.decimal_places() {
        Some(_) => value.to_string(),
        None => format!("{value} (about {})", format::figure(value.to_f64())),
    }
}
