//! Work that is too slow for the UI thread.
//!
//! A worker wakes the window when it has something to show, so an idle window never repaints.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::analysis::{Progress, STACK_BYTES, thread_pool};

/// What work gives: a value, or a message for the user.
pub type Outcome<T> = Result<T, String>;

/// The least time between two answers of [`Reporter::so_far`].
const BETWEEN_ANSWERS: Duration = Duration::from_millis(80);

/// Starts work on other threads.
pub struct Jobs {
    ctx: egui::Context,
    started: AtomicUsize,
    unfinished: Arc<AtomicUsize>,
}

impl Jobs {
    pub fn new(ctx: &egui::Context) -> Self {
        // This fails only for a second window, which then shares the first one's workers.
        _ = thread_pool().start_handler(|_| give_way_to_the_window()).build_global();
        Self { ctx: ctx.clone(), started: AtomicUsize::new(0), unfinished: Arc::default() }
    }

    /// Whether any work is still going on.
    pub fn are_running(&self) -> bool {
        self.unfinished.load(Ordering::SeqCst) > 0
    }

    /// How many pieces of work have been started, finished or not.
    pub fn started(&self) -> usize {
        self.started.load(Ordering::SeqCst)
    }

    /// Starts work that is done once. A panic in it becomes a message.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Reporter<T>) -> Outcome<T> + Send + 'static,
    ) -> Task<T> {
        let line = Arc::new(Line { post: Mutex::new(Post::EMPTY), progress: Progress::default() });
        let reporter = Reporter { line: line.clone(), ctx: self.ctx.clone() };
        let unfinished = self.unfinished.clone();
        self.started.fetch_add(1, Ordering::SeqCst);
        unfinished.fetch_add(1, Ordering::SeqCst);
        let spawned = spawn(Box::new(move || {
            give_way_to_the_window();
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&reporter)))
                .unwrap_or_else(|panic| Err(panic_message(&*panic)));
            // Failing may be no more than the work's way of stopping.
            let is_wanted = outcome.is_ok() || !reporter.progress().is_cancelled();
            reporter.line.send(is_wanted.then_some(outcome), true);
            reporter.ctx.request_repaint();
            unfinished.fetch_sub(1, Ordering::SeqCst);
        }));
        if let Err(error) = spawned {
            self.unfinished.fetch_sub(1, Ordering::SeqCst);
            line.send(Some(Err(format!("The work couldn't be started: {error}"))), true);
        }
        Task { line }
    }
}

/// The box keeps the code that starts a thread from being compiled for each kind of work.
fn spawn(work: Box<dyn FnOnce() + Send>) -> std::io::Result<()> {
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)
}

/// Lowers the priority of this thread, since jobs fill every core.
/// Only Linux keeps a nice value for each thread; elsewhere the window would be slowed with it.
fn give_way_to_the_window() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}

/// Drops something large on another thread, since freeing it can take several frames.
pub fn discard(value: impl Send + 'static) {
    spawn(Box::new(|| drop(value))).ok();
}

fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let cause = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| panic.downcast_ref::<&str>().copied());
    format!(
        "A fault in Counterweight stopped this: {}. Your edits are safe.",
        cause.unwrap_or("no cause is known")
    )
}

/// What a worker and the window share.
struct Line<T> {
    post: Mutex<Post<T>>,
    progress: Progress,
}

/// It holds only the newest outcome, so nothing piles up while the window looks elsewhere.
struct Post<T> {
    newest: Option<Outcome<T>>,
    sent_at: Option<Instant>,
    is_finished: bool,
}

impl<T> Post<T> {
    const EMPTY: Self = Self { newest: None, sent_at: None, is_finished: false };
}

impl<T> Line<T> {
    fn post(&self) -> MutexGuard<'_, Post<T>> {
        self.post.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether it replaced an outcome that was never looked at.
    fn send(&self, outcome: Option<Outcome<T>>, is_last: bool) -> bool {
        let mut post = self.post();
        let replaced = outcome.and_then(|outcome| post.newest.replace(outcome));
        (post.sent_at, post.is_finished) = (Some(Instant::now()), is_last);
        // The window must not wait for the lock while a large answer is freed.
        drop(post);
        replaced.is_some()
    }
}

/// A worker's line to the window.
pub struct Reporter<T> {
    line: Arc<Line<T>>,
    ctx: egui::Context,
}

impl<T> Reporter<T> {
    /// Shows an answer now, while a sharper one is worked out.
    pub fn rough(&self, value: T) {
        // If the last answer is still there, a frame is on its way or the view is hidden.
        if !self.line.send(Some(Ok(value)), false) {
            self.ctx.request_repaint();
        }
    }

    /// Shows a growing answer. It can be called at every step, and copies only now and then.
    pub fn so_far(&self, copy: impl FnOnce() -> T) {
        let sent_at = self.line.post().sent_at;
        if sent_at.is_none_or(|sent_at| sent_at.elapsed() >= BETWEEN_ANSWERS) {
            self.rough(copy());
        }
    }

    /// It is cancelled once the answer is no longer wanted.
    pub fn progress(&self) -> &Progress {
        &self.line.progress
    }
}

/// Work that has been started. Dropping it cancels the work.
pub struct Task<T> {
    line: Arc<Line<T>>,
}

impl<T> Task<T> {
    /// The newest outcome, if one has come since the last call.
    pub fn poll(&self) -> Option<Outcome<T>> {
        self.drain().0
    }

    /// The newest outcome that has come, and whether no more will.
    pub fn drain(&self) -> (Option<Outcome<T>>, bool) {
        let mut post = self.line.post();
        (post.newest.take(), post.is_finished)
    }

    /// How far its [`Progress`] has come.
    pub fn done(&self) -> u64 {
        self.line.progress.done()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.line.progress.cancel();
    }
}

/// An answer that follows a changing question, which usually holds the project.
///
/// A new question cancels the old work, and is started once that has stopped, so a drag never
/// piles up threads. The last answer stays in view meanwhile.
pub struct Job<Q, T> {
    running: Option<(Q, Task<T>)>,
    answered: Option<(Q, Outcome<T>)>,
    is_stale: bool,
    is_complete: bool,
}

impl<Q, T> Default for Job<Q, T> {
    fn default() -> Self {
        Self { running: None, answered: None, is_stale: false, is_complete: false }
    }
}

/// The newest answer of a [`Job`].
pub struct Answer<'a, Q, T> {
    /// The question that it answers.
    pub question: &'a Q,
    pub outcome: &'a Outcome<T>,
    /// Whether the question has changed since.
    pub is_stale: bool,
}

impl<Q: Clone + PartialEq + Send + 'static, T: Send + 'static> Job<Q, T> {
    /// Takes in what has been worked out, and sees that `question` gets answered. Call it on each
    /// frame that shows the answer.
    pub fn ask(
        &mut self,
        jobs: &Jobs,
        question: Q,
        work: impl FnOnce(&Q, &Reporter<T>) -> Outcome<T> + Send + 'static,
    ) {
        if let Some((asked, task)) = &self.running {
            let (newest, is_finished) = task.drain();
            if let Some(outcome) = newest {
                // The old question may hold the last of a large project.
                if let Some(old) =
                    self.answered.replace((asked.clone(), outcome)).filter(|it| it.0 != *asked)
                {
                    discard(old);
                }
            }
            if is_finished {
                self.is_complete = !task.line.progress.is_cancelled();
                self.running = None;
            }
        }
        let is_answered = self.answered.as_ref().is_some_and(|(asked, _)| *asked == question);
        match &self.running {
            Some((asked, task)) if *asked != question => task.line.progress.cancel(),
            None if !(is_answered && self.is_complete) => {
                let asked = question.clone();
                self.running =
                    Some((question.clone(), jobs.start(move |reporter| work(&asked, reporter))));
            }
            _ => {}
        }
        self.is_stale = !is_answered;
    }

    pub fn answer(&self) -> Option<Answer<'_, Q, T>> {
        let (question, outcome) = self.answered.as_ref()?;
        Some(Answer { question, outcome, is_stale: self.is_stale })
    }

    /// The newest value, stale or not, unless the work failed.
    pub fn value(&self) -> Option<&T> {
        self.answer()?.outcome.as_ref().ok()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// How far the work has come, while it runs.
    pub fn done(&self) -> Option<u64> {
        self.running.as_ref().map(|(_, task)| task.done())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives a rough answer to 0 and then waits to be cancelled. Panics on 13, and doubles the rest.
    fn double(number: &u32, reporter: &Reporter<u32>) -> Outcome<u32> {
        assert!(*number != 13, "unlucky");
        if *number > 0 {
            return Ok(number * 2);
        }
        reporter.rough(1);
        while !reporter.progress().is_cancelled() {
            std::thread::yield_now();
        }
        Err("cancelled".into())
    }

    fn ask_until(job: &mut Job<u32, u32>, question: u32, is_done: fn(&Job<u32, u32>) -> bool) {
        let jobs = Jobs::new(&egui::Context::default());
        job.ask(&jobs, question, double);
        while !is_done(job) {
            std::thread::yield_now();
            job.ask(&jobs, question, double);
        }
    }

    /// Lets `work` run to its end, unwatched.
    fn finished<T: Send + 'static>(
        work: impl FnOnce(&Reporter<T>) -> Outcome<T> + Send + 'static,
    ) -> Task<T> {
        let jobs = Jobs::new(&egui::Context::default());
        let task = jobs.start(work);
        while jobs.are_running() {
            std::thread::yield_now();
        }
        task
    }

    #[test]
    fn only_the_newest_answer_is_kept_while_no_one_looks() {
        let cells = Arc::new(());
        let shared = cells.clone();
        let task = finished(move |reporter| {
            (0..100).for_each(|number| reporter.rough((number, shared.clone())));
            Ok((100, shared))
        });
        assert_eq!(Arc::strong_count(&cells), 2);
        assert_eq!(task.drain(), (Some(Ok((100, cells))), true));
    }

    #[test]
    fn a_new_question_cancels_the_old_whose_answer_is_stale_meanwhile() {
        let mut job = Job::default();
        ask_until(&mut job, 0, |job| job.value().is_some());
        ask_until(&mut job, 4, |_| true);
        assert_eq!((job.value(), job.answer().unwrap().is_stale), (Some(&1), true));
        ask_until(&mut job, 4, |job| !job.is_running());
        assert_eq!((job.value(), job.answer().unwrap().is_stale), (Some(&8), false));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn work_gives_way_to_the_thread_that_starts_it() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let before = niceness();
        assert_eq!(finished(move |_| Ok(niceness())).poll(), Some(Ok((before + 10).min(19))));
        assert_eq!(niceness(), before);
    }

    #[test]
    fn a_panic_becomes_a_message() {
        let mut job = Job::default();
        ask_until(&mut job, 13, |job| !job.is_running());
        assert!(job.answer().unwrap().outcome.as_ref().unwrap_err().contains("unlucky"));
    }
}
