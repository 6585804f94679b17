//! Work that is too slow for the UI thread.
//!
//! A worker wakes the window when it has something to show, so an idle window never repaints.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use crate::analysis::{Progress, STACK_BYTES, thread_pool};

/// What work gives: a value, or a message for the user.
pub type Outcome<T> = Result<T, String>;

/// Starts work on other threads.
pub struct Jobs {
    ctx: egui::Context,
    unfinished: Arc<AtomicUsize>,
}

impl Jobs {
    pub fn new(ctx: &egui::Context) -> Self {
        // This fails only for a second window, which then shares the first one's workers.
        _ = thread_pool().start_handler(|_| give_way_to_the_window()).build_global();
        Self { ctx: ctx.clone(), unfinished: Arc::default() }
    }

    /// Whether any work is still going on.
    pub fn are_running(&self) -> bool {
        self.unfinished.load(Ordering::SeqCst) > 0
    }

    /// Starts work that is done once. A panic in it becomes a message.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Reporter<T>) -> Outcome<T> + Send + 'static,
    ) -> Task<T> {
        let (sender, outcomes) = channel();
        let progress = Arc::new(Progress::default());
        let reporter =
            Reporter { sender: sender.clone(), progress: progress.clone(), ctx: self.ctx.clone() };
        let unfinished = self.unfinished.clone();
        unfinished.fetch_add(1, Ordering::SeqCst);
        let spawned = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            give_way_to_the_window();
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&reporter)))
                .unwrap_or_else(|panic| Err(panic_message(&*panic)));
            // Failing may be no more than the work's way of stopping.
            if outcome.is_ok() || !reporter.progress.is_cancelled() {
                reporter.sender.send(outcome).ok();
            }
            let ctx = reporter.ctx.clone();
            drop(reporter);
            ctx.request_repaint();
            unfinished.fetch_sub(1, Ordering::SeqCst);
        });
        if let Err(error) = spawned {
            self.unfinished.fetch_sub(1, Ordering::SeqCst);
            sender.send(Err(format!("The work couldn't be started: {error}"))).ok();
        }
        Task { outcomes, progress }
    }
}

/// Lowers the priority of this thread, since jobs fill every core.
/// Only Linux keeps a nice value for each thread; elsewhere the window would be slowed with it.
fn give_way_to_the_window() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}

/// Drops something large on another thread, since freeing it can take several frames.
pub fn discard(value: impl Send + 'static) {
    std::thread::Builder::new().spawn(|| drop(value)).ok();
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

/// A worker's line to the window.
pub struct Reporter<T> {
    sender: Sender<Outcome<T>>,
    progress: Arc<Progress>,
    ctx: egui::Context,
}

impl<T> Reporter<T> {
    /// Shows an answer now, while a sharper one is worked out.
    pub fn rough(&self, value: T) {
        self.sender.send(Ok(value)).ok();
        self.ctx.request_repaint();
    }

    /// It is cancelled once the answer is no longer wanted.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

/// Work that has been started. Dropping it cancels the work.
pub struct Task<T> {
    outcomes: Receiver<Outcome<T>>,
    progress: Arc<Progress>,
}

impl<T> Task<T> {
    /// The next outcome, if one has come.
    pub fn poll(&self) -> Option<Outcome<T>> {
        self.outcomes.try_recv().ok()
    }

    /// The newest outcome that has come, and whether no more will.
    pub fn drain(&self) -> (Option<Outcome<T>>, bool) {
        let mut newest = None;
        loop {
            match self.outcomes.try_recv() {
                Ok(outcome) => newest = Some(outcome),
                Err(error) => return (newest, error == TryRecvError::Disconnected),
            }
        }
    }

    /// How far its [`Progress`] has come.
    pub fn done(&self) -> u64 {
        self.progress.done()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// An answer that follows a changing question, which usually holds the project.
///
/// A new question cancels the old work, and is started once that has stopped, so a drag never
/// piles up threads. The last answer stays in view meanwhile.
pub struct Job<Q, T> {
    wanted: Option<Q>,
    running: Option<(Q, Task<T>)>,
    answered: Option<(Q, Outcome<T>)>,
    is_complete: bool,
}

impl<Q, T> Default for Job<Q, T> {
    fn default() -> Self {
        Self { wanted: None, running: None, answered: None, is_complete: false }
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
    pub fn ask(&mut self, jobs: &Jobs, question: Q, work: fn(&Q, &Reporter<T>) -> Outcome<T>) {
        while let Some((asked, task)) = &self.running {
            match task.outcomes.try_recv() {
                Ok(outcome) => self.answered = Some((asked.clone(), outcome)),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.is_complete = !task.progress.is_cancelled();
                    self.running = None;
                }
            }
        }
        let is_answered = self.answered.as_ref().is_some_and(|(asked, _)| *asked == question);
        match &self.running {
            Some((asked, task)) if *asked != question => task.progress.cancel(),
            None if !(is_answered && self.is_complete) => {
                let asked = question.clone();
                self.running =
                    Some((question.clone(), jobs.start(move |reporter| work(&asked, reporter))));
            }
            _ => {}
        }
        self.wanted = Some(question);
    }

    pub fn answer(&self) -> Option<Answer<'_, Q, T>> {
        let (question, outcome) = self.answered.as_ref()?;
        Some(Answer { question, outcome, is_stale: self.wanted.as_ref() != Some(question) })
    }

    /// The newest value, stale or not, unless the work failed.
    pub fn value(&self) -> Option<&T> {
        self.answer()?.outcome.as_ref().ok()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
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
        let task = Jobs::new(&egui::Context::default()).start(move |_| Ok(niceness()));
        assert_eq!(task.outcomes.recv().unwrap(), Ok((before + 10).min(19)));
        assert_eq!(niceness(), before);
    }

    #[test]
    fn a_panic_becomes_a_message() {
        let mut job = Job::default();
        ask_until(&mut job, 13, |job| !job.is_running());
        assert!(job.answer().unwrap().outcome.as_ref().unwrap_err().contains("unlucky"));
    }
}
