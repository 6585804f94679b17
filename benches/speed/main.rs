//! The figures of `docs/performance.md`. `cargo bench -- WORD` runs the rows whose names hold it.

mod baseline;
mod battles;
#[path = "../../tests/editor/designer.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod designer;
mod editor;
mod instructions;
mod large;

use std::time::Instant;

const ROWS: [(&str, fn()); 12] = [
    ("instructions", instructions::by_game),
    ("simulate", battles::against_the_baseline),
    ("threads", battles::on_two_threads),
    ("edit stratos", battles::first_results),
    ("edit curve", battles::all_cells),
    ("events", battles::by_events),
    ("commands", large::commands),
    ("edit large", editor::editing),
    ("frames", editor::frames),
    ("seek", editor::seeking),
    ("idle", editor::idling),
    ("memory", battles::peak_memory),
];

fn main() {
    if battles::is_child_of_peak_memory() {
        return;
    }
    let words: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for (name, measure) in ROWS {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            println!("{name}");
            measure();
        }
    }
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

/// The median of each figure over some rounds. Taking them in turn lets a busy moment hit all alike.
fn medians<const N: usize>(rounds: usize, round: impl FnMut(usize) -> [f64; N]) -> [f64; N] {
    let all: Vec<[f64; N]> = (0..rounds).map(round).collect();
    std::array::from_fn(|figure| {
        let mut values: Vec<f64> = all.iter().map(|round| round[figure]).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    })
}
