use counterweight::battle::Outcome;

use crate::story::story;
use crate::support::{assert_figures, odds, sample, simulate};

#[test]
fn the_fixed_encounters_always_end_the_same_way() {
    let project = sample("overflow");
    for (encounter, wins, rounds) in [
        ("attack_only", 0, 4.0),
        ("heal_the_boss", 50, 3.0),
        ("immutable", 0, 4.0),
        ("underflow", 50, 2.0),
    ] {
        let summary = simulate(&project, encounter, 50);
        assert_eq!(
            (summary.count(Outcome::Win), summary.mean_length()),
            (wins, rounds),
            "{encounter}"
        );
    }
}

#[test]
fn the_random_encounters_have_their_win_rates_and_lengths() {
    let project = sample("overflow");
    let exact = format!("{:.9}", 122_107.0 / 3_359_232.0);
    assert_figures(
        "trial_and_error",
        &simulate(&project, "trial_and_error", 100_000),
        &exact,
        "5.9358",
    );
    assert_figures("skirmish", &simulate(&project, "skirmish", 100_000), "0.536286", "6.3837");
}

#[test]
fn hp_and_mana_wrap_round() {
    let project = sample("overflow");
    assert_eq!(
        story(&project, "heal_the_boss", &["heals", "wraps", "falls"]),
        "bug heals warden 25, bug heals warden 25, warden.hp wraps 32775 to -32761, bug heals warden 0, warden falls"
    );
    assert_eq!(
        story(&project, "underflow", &["wraps", "bug hits"]),
        "bug.mana wraps -1 to 255, bug hits gatekeeper 240"
    );
}

#[test]
fn a_move_that_is_not_open_is_left_out_of_the_draw() {
    let project = sample("overflow");
    assert_eq!(odds(&project, "trial_and_error", "bug", ""), "attack 1/2, defend 1/6, heal 1/3");
    assert_eq!(odds(&project, "trial_and_error", "bug", "bug.mana=2"), "attack 3/4, defend 1/4");
    assert_eq!(
        odds(&project, "skirmish", "imp", "knight.confused=1"),
        "attack 2/3, poison_dart 1/3"
    );
}
