//! Finds the battles of a run for which a formula holds once they are over.

mod guide;
mod matches;
mod records;
mod resolve;
mod term;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use guide::Hint;
pub use matches::{Found, Keep, Matches, Ranking};

use super::contrast::{Counts, Signs};
use super::run::fold_seeds;
use super::{Contrast, Progress, Run, Stopped};
use crate::battle::{
    Battle, CurveValues, Detail, Event, Observer, Problems, Rules, Seeded, State, StateReader,
    Values,
};
use crate::formula::{self, Number, Term};
use crate::project::resolve::NameKind;
use crate::project::{Id, Problem, Project};
use records::Records;
use term::{Ending, Form};

/// One encounter, ready to be searched.
///
/// ```
/// use counterweight::analysis::{Finder, Keep, Progress, Run};
/// use counterweight::project::Project;
///
/// let project = Project::parse(r#"(
///     format: 1,
///     actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (like: "fox") },
///     moves: { "bite": (damage: 3) },
///     encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
/// )"#)?;
/// let finder = Finder::new(&project, "den")?;
/// let query = finder.query("won and used(rat.bite) == 2")?;
/// let matches = query.find(&Run::new(0, 10), Keep::ALL, &Progress::default())?;
/// assert_eq!(matches.count(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Finder {
    rules: Rules,
    project: Project,
    /// The project's own names, whether or not the encounter reaches them.
    declared: Vec<(Id, NameKind)>,
    constants: BTreeMap<Id, Result<Number, Problem>>,
    curves: BTreeMap<Id, Result<Arc<CurveValues>, Problem>>,
    phases: Vec<Arc<str>>,
}

impl Finder {
    /// Compiles an encounter.
    pub fn new(project: &Project, encounter: &str) -> Result<Self, Problems> {
        let (rules, model) = (Rules::compile(project, encounter)?, project.model());
        let values = Values::in_encounter(project, encounter)?;
        Ok(Self {
            declared: values.resolver().vocabulary(),
            constants: model.constants.keys().map(|id| (id.clone(), values.constant(id))).collect(),
            curves: model.curves.keys().map(|id| (id.clone(), values.curve(id))).collect(),
            phases: rules.phases(),
            project: project.clone(),
            rules,
        })
    }

    /// The encounter's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Checks a formula about a finished battle, without playing any.
    pub fn query(&self, formula: &str) -> Result<Query<'_>, formula::Error> {
        let term = self.resolve(&formula::parse(formula)?, false)?;
        Ok(Query { finder: self, term })
    }
}

/// A formula that is fit to search with.
#[derive(Debug)]
pub struct Query<'a> {
    finder: &'a Finder,
    term: Term<Form>,
}

impl Query<'_> {
    /// Plays a run, counts the battles that match, and keeps some or all of them.
    pub fn find(&self, run: &Run, keep: Keep, progress: &Progress) -> Result<Matches, FindStopped> {
        let play = |(matches, state, records): &mut (Matches, State, Records<'_>), seed| {
            self.play(state, records, &mut (), seed).map(|found| matches.add(found))
        };
        let empty = || (Matches::new(keep), State::new(&self.finder.rules), self.records());
        let (mut matches, ..) =
            fold_seeds(run, progress, empty, play, |earlier, later| earlier.0.merge(later.0))?;
        matches.settle();
        Ok(matches)
    }

    /// Plays a run, and finds what sets the battles that match apart from the others.
    pub fn contrast(&self, run: &Run, progress: &Progress) -> Result<Contrast, FindStopped> {
        let rules = &self.finder.rules;
        let play =
            |(counts, state, records, signs): &mut (Counts, State, Records<'_>, Signs<'_>),
             seed| {
                let found = self.play(state, records, signs, seed)?;
                counts.add(usize::from(found.is_none()), seed, signs.take(state));
                Ok::<_, FindStopped>(())
            };
        let empty = || (Counts::default(), State::new(rules), self.records(), Signs::new(rules));
        let (counts, ..) =
            fold_seeds(run, progress, empty, play, |earlier, later| earlier.0.merge(later.0))?;
        Ok(counts.contrast(rules, ["matches", "others"]))
    }

    fn records(&self) -> Records<'_> {
        Records::new(&self.finder.rules, &self.finder.phases, term::detail(&self.term))
    }

    /// Plays one battle, and gives it if it matches.
    fn play(
        &self,
        state: &mut State,
        records: &mut Records<'_>,
        other: &mut impl Observer,
        seed: u64,
    ) -> Result<Option<Found>, FindStopped> {
        let rules = &self.finder.rules;
        state.restart(rules);
        records.clear();
        let outcome =
            Battle::new(rules, state, &mut Seeded::new(seed), &mut Both(records, other)).play();
        let outcome = outcome.map_err(|fault| Stopped::from(fault.with_seed(seed)))?;
        let mut ending =
            Ending { reading: StateReader::new(rules, state), records, outcome, it: None };
        let value = self.term.evaluate(&mut ending);
        let value = value.map_err(|error| FindStopped::Formula { error, seed })?;
        Ok((!value.is_zero()).then(|| Found::of(seed, &mut ending)))
    }
}

struct Both<'a, A, B>(&'a mut A, &'a mut B);

impl<A: Observer, B: Observer> Observer for Both<'_, A, B> {
    fn detail(&self) -> Detail {
        self.0.detail().max(self.1.detail())
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        self.0.event(event, state);
        self.1.event(event, state);
    }
}

/// Why a search has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindStopped {
    /// The run stopped.
    Run(Stopped),
    /// The formula has no value for a battle, as when it divides by zero.
    Formula {
        /// What went wrong, and where in the formula.
        error: formula::Error,
        /// The first such battle.
        seed: u64,
    },
}

impl From<Stopped> for FindStopped {
    fn from(stopped: Stopped) -> Self {
        Self::Run(stopped)
    }
}

impl std::fmt::Display for FindStopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Run(stopped) => stopped.fmt(f),
            Self::Formula { error, seed } => write!(f, "{error} (seed {seed})"),
        }
    }
}

impl std::error::Error for FindStopped {}
