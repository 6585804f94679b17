//! What is worked out about an actor's brain, in the background.

use std::num::NonZeroUsize;

use super::outline::{Origin, Root};
use crate::analysis::{Member, Odds, RuleOdds, RuleUse, Run, Situation, Stopped, rule_use};
use crate::formula::Number;
use crate::gui::context::ViewContext;
use crate::gui::form;
use crate::gui::jobs::{Job, Outcome, Reporter};
use crate::project::model::Order;
use crate::project::{Id, Project};

/// A debug build, as in tests, is this many times slower.
const SLOWNESS: u32 = if cfg!(debug_assertions) { 100 } else { 1 };
/// The sequences of rolls that can be walked in a second or so.
const MAX_PATHS: u32 = 400_000 / SLOWNESS;
/// Explaining every decision is slow, and a battle on a clock has tens of times as many.
const BATTLES_IN_ROUNDS: u32 = 1000;
const BATTLES_ON_CLOCK: u32 = 20;

#[derive(Default)]
pub struct Figures {
    odds: Job<Question, Option<Scene>>,
    by_hp: Job<Question, Vec<(i64, Odds)>>,
    uses: Job<Question, RuleUse>,
}

#[derive(Clone, PartialEq)]
struct Question {
    project: Project,
    encounter: Option<Id>,
    actor: Id,
    state: Vec<(String, Number)>,
}

/// The encounter in which an actor is tested, and its odds there.
pub struct Scene {
    pub encounter: Id,
    pub cast: Vec<Member>,
    odds: Outcome<RuleOdds>,
}

/// The newest figures of one actor. Each flag says whether its figures are out of date.
pub struct Known<'a> {
    pub scene: Option<&'a Scene>,
    pub odds: Option<(&'a RuleOdds, bool)>,
    pub by_hp: Option<(&'a Vec<(i64, Odds)>, bool)>,
    pub uses: Option<(&'a RuleUse, bool)>,
    outcome: Option<&'a Outcome<Option<Scene>>>,
    /// Why there is no plot, although there are odds.
    pub plot_failure: Option<&'a String>,
}

impl Question {
    /// The situation before the state's changes, and who is in it.
    fn situation(&self) -> Result<Option<(Situation, Vec<Member>)>, Stopped> {
        let found = Situation::find(&self.project, self.encounter.as_ref(), &self.actor)?;
        found
            .map(|found| found.cast().map(|cast| (found.with_max_paths(MAX_PATHS), cast)))
            .transpose()
    }

    fn odds(&self, reporter: &Reporter<Option<Scene>>) -> Outcome<Option<Scene>> {
        let brief = |stopped| brief(&self.project, &stopped);
        let Some((situation, cast)) = self.situation().map_err(brief)? else { return Ok(None) };
        let encounter = situation.encounter().clone();
        match situation.with_state(&self.state).and_then(|it| it.rule_odds(reporter.progress())) {
            Err(Stopped::Cancelled) => Err(brief(Stopped::Cancelled)),
            odds => Ok(Some(Scene { encounter, cast, odds: odds.map_err(brief) })),
        }
    }

    fn by_hp(&self, reporter: &Reporter<Vec<(i64, Odds)>>) -> Outcome<Vec<(i64, Odds)>> {
        let brief = |stopped| brief(&self.project, &stopped);
        let Some((situation, cast)) = self.situation().map_err(brief)? else {
            return Ok(Vec::new());
        };
        let own = cast.iter().find(|member| member.id == self.actor);
        let max_hp = own.map_or(0, |member| member.max_hp);
        (situation.with_state(&self.state))
            .and_then(|situation| situation.odds_by_hp(max_hp, reporter.progress()))
            .map_err(brief)
    }

    fn uses(&self, reporter: &Reporter<RuleUse>) -> Outcome<RuleUse> {
        let Some(encounter) = &self.encounter else { return Ok(RuleUse::default()) };
        let is_on_clock = matches!(self.project.model().turns.order, Order::Clock { .. });
        let battles = if is_on_clock { BATTLES_ON_CLOCK } else { BATTLES_IN_ROUNDS };
        // One thread leaves the others to the live results.
        let run =
            Run::new(1, battles.div_ceil(SLOWNESS).into()).on_threads(Some(NonZeroUsize::MIN));
        rule_use(&self.project, encounter, &self.actor, &run, reporter.progress())
            .map_err(|stopped| brief(&self.project, &stopped))
    }
}

/// The first problem alone, since the problems list has them all. Its place is put in words.
fn brief(project: &Project, stopped: &Stopped) -> String {
    match stopped.problems().first() {
        None => stopped.to_string(),
        // The page says already which encounter its figures come from.
        Some(problem)
            if problem.place.parent().is_none_or(|it| it == project.model().encounters.place) =>
        {
            problem.message.clone()
        }
        Some(problem) => {
            format!("{} (in {})", problem.message, form::control_name(project, &problem.place))
        }
    }
}

fn newest<'a, T: Send + 'static>(
    job: &'a Job<Question, T>,
    actor: &Id,
) -> Option<(&'a Outcome<T>, bool)> {
    let answer = job.answer().filter(|answer| answer.question.actor == *actor)?;
    Some((answer.outcome, answer.is_stale))
}

fn value<T>((outcome, is_stale): (&Outcome<T>, bool)) -> Option<(&T, bool)> {
    Some((outcome.as_ref().ok()?, is_stale))
}

impl Figures {
    pub fn refresh(
        &mut self,
        cx: &ViewContext,
        actor: &Id,
        encounter: Option<&Id>,
        state: Vec<(String, Number)>,
    ) {
        let mut question = Question {
            project: cx.project.clone(),
            encounter: encounter.cloned(),
            actor: actor.clone(),
            state,
        };
        self.odds.ask(cx.jobs, question.clone(), Question::odds);
        let own_hp = format!("{actor}.hp");
        question.state.retain(|(key, _)| *key != own_hp);
        self.by_hp.ask(cx.jobs, question.clone(), Question::by_hp);

        let Some((Ok(scene), _)) = newest(&self.odds, actor) else { return };
        // One who is in no line-up may still be summoned in the picked encounter.
        let encounter = scene.as_ref().map(|scene| scene.encounter.clone()).or(question.encounter);
        self.uses.ask(
            cx.jobs,
            Question { encounter, state: Vec::new(), ..question },
            Question::uses,
        );
    }

    pub fn of(&self, actor: &Id) -> Known<'_> {
        let (outcome, is_stale) = newest(&self.odds, actor).unzip();
        let scene = outcome.and_then(|outcome| outcome.as_ref().ok()?.as_ref());
        let uses = newest(&self.uses, actor).and_then(value);
        let by_hp = newest(&self.by_hp, actor);
        Known {
            scene,
            odds: scene.and_then(|scene| scene.odds.as_ref().ok()).zip(is_stale),
            by_hp: by_hp.and_then(value),
            plot_failure: by_hp.and_then(|(outcome, _)| outcome.as_ref().err()),
            uses: uses.filter(|(uses, _)| {
                !uses.rules.is_empty() && outcome.is_some_and(|outcome| outcome.is_ok())
            }),
            outcome,
        }
    }

    /// The odds in exactly this project, if it has any. It is an error if they aren't known yet.
    pub fn odds_for(&self, project: &Project, actor: &Id) -> Outcome<Option<&RuleOdds>> {
        match self.odds.answer() {
            Some(answer) if !answer.is_stale && answer.question.project == *project => {
                Ok(self.of(actor).odds.map(|(odds, _)| odds))
            }
            _ => Err("the odds are still being worked out; try again in a moment".into()),
        }
    }
}

impl Known<'_> {
    /// Why the rules show no odds, and what to do about it.
    pub fn why_no_odds(&self, cx: &ViewContext, actor: &Id, root: Option<&Root>) -> Option<String> {
        let name = cx.actor_name(actor);
        match self.outcome? {
            Ok(None) if cx.model.actors.get(actor)?.template => Some(format!(
                "{name} is a template and never fights. For odds, open an actor who is like it."
            )),
            Ok(None) => {
                Some(format!("{name} is in no line-up. Add it to an encounter to see its odds."))
            }
            Err(cause) | Ok(Some(Scene { odds: Err(cause), .. })) => {
                Some(format!("No odds: {cause}"))
            }
            Ok(Some(Scene { odds: Ok(odds), encounter, .. })) => {
                let root = root?;
                let place = match root.origin {
                    Origin::OwnTable => &cx.model.tables.get(actor)?.place,
                    Origin::Own | Origin::Template(_) => &root.rule.place,
                };
                let is_fresh = self.odds.is_some_and(|(_, is_stale)| !is_stale);
                let is_replaced = !odds.moves.moves.is_empty() && odds.of(place).is_zero();
                (is_fresh && is_replaced).then(|| {
                    let encounter = cx.encounter_name(encounter);
                    format!(
                        "{encounter} gives {name} another brain, so these rules aren't used there."
                    )
                })
            }
        }
    }
}
