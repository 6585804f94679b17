//! Plays a run of seeded battles on every core.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rayon::prelude::*;

use crate::battle::{Battle, Fault, Observer, Outcome, Problems, Rules, Seeded, State};
use crate::formula::unknown;
use crate::project::{Place, Problem};

/// The most battles that a thread takes at a time.
const LARGEST_BATCH: u64 = 128;
/// A short run is cut finer, so that slow battles still keep every core busy.
const FEWEST_BATCHES: u64 = 32;

/// Compiling the longest chain of derived stats outgrows the stack that a thread usually has.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// Workers with room for any project within the limits.
pub(crate) fn thread_pool() -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES)
}

/// Which battles to play: those with the seeds from `seed` to `seed + battles - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The first seed.
    pub seed: u64,
    /// How many battles.
    pub battles: u64,
    /// How many threads. Without it, one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl Run {
    /// A run on every core.
    pub fn new(seed: u64, battles: u64) -> Self {
        Self { seed, battles, threads: None }
    }

    /// The same run on this many threads.
    pub fn on_threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// The run of `battles` more, with the seeds that follow this one's.
    pub(crate) fn followed_by(self, battles: u64) -> Self {
        Self { seed: self.seed.wrapping_add(self.battles), battles, ..self }
    }

    pub(super) fn install<T: Send>(self, work: impl FnOnce() -> T + Send) -> T {
        let pool = |threads: NonZeroUsize| thread_pool().num_threads(threads.get()).build().ok();
        match self.threads.and_then(pool) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

/// Lets another thread follow some work, and cancel it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// How many battles have been played.
    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether it has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Counts more work as done.
    pub(super) fn add(&self, done: u64) {
        self.done.fetch_add(done, Ordering::Relaxed);
    }

    pub(super) fn go_on(&self) -> Result<(), Stopped> {
        if self.is_cancelled() { Err(Stopped::Cancelled) } else { Ok(()) }
    }
}

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stopped {
    /// It was cancelled.
    Cancelled,
    /// The project or the request is wrong.
    Invalid(Problems),
    /// A rule went wrong in a battle: of all that did, the one with the first seed.
    Fault(Fault),
    /// The question is about an actor who isn't in the encounter.
    NoSuchActor {
        /// What it was called.
        label: String,
        /// The labels of those who are there.
        present: Vec<String>,
    },
}

impl Stopped {
    /// The cause, as problems at their places. Cancelling has none.
    pub fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Cancelled => Vec::new(),
            Self::Invalid(problems) => problems.0.clone(),
            Self::Fault(fault) => vec![fault.to_problem()],
            Self::NoSuchActor { .. } => vec![Problem::error(&Place::root(), self.to_string())],
        }
    }
}

impl From<Problems> for Stopped {
    fn from(problems: Problems) -> Self {
        Self::Invalid(problems)
    }
}

impl From<Problem> for Stopped {
    fn from(problem: Problem) -> Self {
        Self::Invalid(problem.into())
    }
}

impl From<Fault> for Stopped {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl std::fmt::Display for Stopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Cancelled => f.write_str("cancelled"),
            Self::Invalid(problems) => problems.fmt(f),
            Self::Fault(fault) => fault.fmt(f),
            Self::NoSuchActor { label, present } => {
                let known = present.iter().map(String::as_str);
                f.write_str(&unknown("actor in this encounter", label, known))
            }
        }
    }
}

impl std::error::Error for Stopped {}

/// Adds up what it observes over many battles.
pub(super) trait Tally: Observer + Send {
    /// The battle that it has been observing is over.
    fn finish(&mut self, seed: u64, outcome: Outcome, state: &State);

    /// Takes in the tally of the battles that come after its own.
    fn merge(&mut self, later: Self);
}

/// Plays one battle under a tally's eyes, in a state whose memory is used again.
pub(super) fn play_one(
    rules: &Rules,
    state: &mut State,
    seed: u64,
    tally: &mut impl Tally,
) -> Result<(), Stopped> {
    state.restart(rules);
    let outcome = Battle::new(rules, state, &mut Seeded::new(seed), tally).play();
    tally.finish(seed, outcome.map_err(|fault| fault.with_seed(seed))?, state);
    Ok(())
}

pub(super) fn play_all<T: Tally>(
    rules: &Rules,
    run: &Run,
    progress: &Progress,
    empty: impl Fn() -> T + Sync,
) -> Result<T, Stopped> {
    rules.prepare();
    let played = fold_seeds(
        run,
        progress,
        || (empty(), State::new(rules)),
        |(tally, state), seed| play_one(rules, state, seed, tally),
        |(earlier, _), (later, _)| earlier.merge(later),
    );
    played.map(|(tally, _)| tally)
}

/// Calls `play` for each seed of a run, and merges what the threads gather in order of seed.
pub(super) fn fold_seeds<T: Send, E: From<Stopped> + Send>(
    run: &Run,
    progress: &Progress,
    empty: impl Fn() -> T + Sync,
    play: impl Fn(&mut T, u64) -> Result<(), E> + Sync,
    merge: impl Fn(&mut T, T) + Sync,
) -> Result<T, E> {
    let size = (run.battles / FEWEST_BATCHES).clamp(1, LARGEST_BATCH);
    // Batches before a faulty one still run, so that the fault reported is always the first.
    let first_faulty = AtomicU64::new(u64::MAX);
    let play_batch = |gathered: &mut T, batch: u64| -> Result<(), E> {
        let numbers = batch * size..(batch * size).saturating_add(size).min(run.battles);
        for seed in numbers.clone().map(|number| run.seed.wrapping_add(number)) {
            progress.go_on()?;
            play(gathered, seed)
                .inspect_err(|_| _ = first_faulty.fetch_min(batch, Ordering::Relaxed))?;
        }
        progress.add(numbers.end - numbers.start);
        Ok(())
    };
    run.install(|| {
        (0..run.battles.div_ceil(size))
            .into_par_iter()
            .try_fold(&empty, |mut gathered, batch| {
                if batch > first_faulty.load(Ordering::Relaxed) {
                    return Err(Stopped::Cancelled.into());
                }
                play_batch(&mut gathered, batch).map(|()| gathered)
            })
            .reduce(
                || Ok(empty()),
                |earlier, later| {
                    let mut earlier = earlier?;
                    merge(&mut earlier, later?);
                    Ok(earlier)
                },
            )
    })
}
