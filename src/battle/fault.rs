//! A rule that went wrong while a battle was played.

use crate::project::{Place, Problem};

/// Why a battle stopped short of an outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The rule at fault.
    pub place: Place,
    /// The label of the actor whose rule it is, if any.
    pub actor: Option<String>,
    /// The battle's seed, once a caller that knows it has said so.
    pub seed: Option<u64>,
    /// The cause.
    pub message: String,
}

impl Fault {
    /// The same fault, in the battle with this seed.
    pub(crate) fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The fault as a problem at its rule, with the actor and the seed in the message.
    pub(crate) fn to_problem(&self) -> Problem {
        let actor = self.actor.as_ref().map(|actor| format!("actor `{actor}`"));
        let seed = self.seed.map(|seed| format!("seed {seed}"));
        let context: Vec<String> = actor.into_iter().chain(seed).collect();
        if context.is_empty() {
            Problem::error(&self.place, &self.message)
        } else {
            Problem::error(&self.place, format!("{} ({})", self.message, context.join(", ")))
        }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.to_problem().fmt(f)
    }
}

impl std::error::Error for Fault {}
