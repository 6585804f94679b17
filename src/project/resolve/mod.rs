//! The only rules of scope and inheritance: what each name in a formula stands for, and what an actor
//! or an encounter takes from those that it is like.
//!
//! It needs no project that compiles. A name that means nothing becomes an error in the tree.

mod inherit;
mod names;
mod reference;
mod scope;
mod starting;
mod symbols;
mod vocabulary;
pub mod words;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::HashMap;
pub use inherit::{BrainSource, Lineage, MAX_CHAIN, Setup, refuse_cycle};
pub use reference::{Clock, Fact, Local, Meaning, Mention, Reference, Resolved, Trait, Who};
pub use scope::Scope;
pub use starting::Rank;
pub use symbols::{Symbol, Symbols};
pub use vocabulary::NameKind;

use super::model::Formula;
use super::{Id, Kind, Place, Problem, Project, Shape};
use crate::formula;

/// What a project keeps for all its resolvers, worked out when first asked for.
#[derive(Default)]
pub(super) struct Declarations {
    symbols: OnceLock<Symbols>,
    /// By routine, the places that run it.
    runs: OnceLock<HashMap<Id, Vec<Place>>>,
}

impl Declarations {
    pub fn are_known(&self) -> bool {
        self.symbols.get().is_some()
    }
}

/// Resolves one project's formulas, each once.
#[derive(Debug)]
pub struct Resolver {
    project: Project,
    known: Mutex<Known>,
}

#[derive(Debug, Default)]
struct Known {
    formulas: HashMap<Place, (Arc<str>, Arc<Resolved>)>,
    /// By list of effects, the position and the name of each `Let` in it.
    lets: HashMap<Place, Arc<[(usize, Id)]>>,
    /// By routine, what all its callers can see, and what any can.
    callers: HashMap<Id, [Scope; 2]>,
}

impl Resolver {
    pub fn new(project: &Project) -> Self {
        Self { project: project.clone(), known: Mutex::default() }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn symbols(&self) -> &Symbols {
        self.project.declarations().symbols.get_or_init(|| Symbols::of(self.project.model()))
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A formula as it reads at its place. In a routine, it sees what any of its callers can.
    pub fn formula(&self, formula: &Formula) -> Result<Arc<Resolved>, Problem> {
        match self.known().formulas.get(&formula.place) {
            Some((text, resolved)) if *text == formula.text => return Ok(resolved.clone()),
            _ => {}
        }
        let resolved = Arc::new(self.formula_in(formula, &self.scope(&formula.place, None))?);
        let entry = (formula.text.clone(), resolved.clone());
        self.known().formulas.insert(formula.place.clone(), entry);
        Ok(resolved)
    }

    /// A formula as it reads in `scope`.
    pub fn formula_in(&self, formula: &Formula, scope: &Scope) -> Result<Resolved, Problem> {
        let expr = formula::parse(&formula.text);
        Ok(self.expr(&expr.map_err(|error| Problem::in_formula(&formula.place, error))?, scope))
    }

    fn runs_of(&self, routine: &str) -> &[Place] {
        let find_all = || {
            let mut runs = HashMap::<Id, Vec<Place>>::default();
            self.project.walk(&mut |place, shape, node| {
                if let (Shape::Name(Kind::Routine), Some(id)) = (shape, node.as_text()) {
                    runs.entry(id.into()).or_default().push(place.clone());
                }
            });
            runs
        };
        let runs = self.project.declarations().runs.get_or_init(find_all);
        runs.get(routine).map_or(&[], Vec::as_slice)
    }
}
