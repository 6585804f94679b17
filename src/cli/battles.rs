//! The options of the commands that play many battles, and their progress bar.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::Args;
use clap::builder::PossibleValuesParser;
use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::input::{Input, ProjectArgs};
use crate::analysis::{Progress, Run};
use crate::project::model::Player;

const BEST: &str = "best";

const MAX_THREADS: u64 = 1024;
const REDRAW_EVERY: Duration = Duration::from_millis(100);

#[derive(Args)]
pub(super) struct RunArgs {
    /// How many battles to play
    #[arg(long, value_name = "N", default_value_t = 10_000, allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole(text, 1, u64::MAX))]
    battles: u64,
    #[command(flatten)]
    first: SeedArg,
    /// How many threads to play on, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole(text, 1, MAX_THREADS))]
    threads: Option<u64>,
    #[command(flatten)]
    pub player: PlayerArg,
}

#[derive(Args)]
pub(super) struct PlayerArg {
    /// Who plays the party: by its brains, at random, for the next action, by looking ahead, or with
    /// `simulate --exact` perfectly
    #[arg(long = "player", value_name = "NAME", default_value = "script")]
    #[arg(value_parser = PossibleValuesParser::new(Player::ALL.map(Player::id).into_iter().chain([BEST])))]
    name: String,
}

impl PlayerArg {
    pub fn is_best(&self) -> bool {
        self.name == BEST
    }

    /// `input`, with the player in all its battles.
    pub fn playing(&self, mut input: Input) -> Result<Input, Failure> {
        let cause = "perfect play has to be solved, with `simulate --exact`; to play battles, use `skilled`";
        let player =
            Player::find(&self.name).ok_or_else(|| Failure::of_argument("--player best", cause))?;
        input.project = input.project.with_player(player);
        Ok(input)
    }
}

#[derive(Args)]
pub(super) struct SeedArg {
    /// The seed of the first battle; each further one takes the next
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole(text, 0, u64::MAX))]
    pub seed: u64,
}

impl RunArgs {
    /// The project that is to be played, if it has no errors.
    pub fn read(&self, source: &ProjectArgs) -> Result<Input, Failure> {
        self.player.playing(source.read()?.checked()?)
    }

    pub fn run(&self) -> Run {
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads as usize));
        Run::new(self.first.seed, self.battles).on_threads(threads)
    }
}

pub(super) fn whole(text: &str, low: u64, high: u64) -> Result<u64, String> {
    let number = text.replace('_', "").parse().ok().filter(|n| (low..=high).contains(n));
    number.ok_or_else(|| match high {
        u64::MAX => format!("expected a whole number from {low}, of 64 bits at most"),
        _ => format!("expected a whole number from {low} to {high}"),
    })
}

/// Does `work`, and on a terminal shows how many of `total` battles it has played.
pub(super) fn with_progress<T>(total: Option<u64>, work: impl FnOnce(&Progress) -> T) -> T {
    with_progress_of("battles", total, work)
}

/// The same for work that counts other `things`.
pub(super) fn with_progress_of<T>(
    things: &str,
    total: Option<u64>,
    work: impl FnOnce(&Progress) -> T,
) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let bar = bar(total).with_message(things.to_owned());
            while finished.recv_timeout(REDRAW_EVERY) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.done());
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(working);
        result
    })
}

fn bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{wide_bar} {human_pos} of {human_len} {msg}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg}"),
    };
    let style = ProgressStyle::with_template(template);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
