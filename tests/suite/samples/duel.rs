use counterweight::battle::Outcome;

use crate::support::{assert_figures, assert_rate, odds, sample, simulate, with};

#[test]
fn encounters_have_their_win_rates_draws_and_lengths() {
    let project = sample("duel");
    for (encounter, win_rate, rounds) in [("duel", "0.499", "3.80"), ("berserk", "0.429", "2.33")] {
        let summary = simulate(&project, encounter, 100_000);
        assert_figures(encounter, &summary, win_rate, rounds);
        assert_eq!(summary.count(Outcome::Draw), 0, "{encounter}");
    }
    let rigid = simulate(&project, "rigid", 40_000);
    assert_figures("rigid", &rigid, "0.412", "19.3");
    assert_rate("draws", rigid.count(Outcome::Draw), rigid.battles(), "0.178");
}

#[test]
fn attack_points_are_a_trap() {
    let project = sample("duel");
    let wins = |points: u32| {
        let project = with(&project, &[("constants.player_attack_points", &points.to_string())]);
        simulate(&project, "duel", 10_000).count(Outcome::Win)
    };
    let wins: Vec<u64> = (0..=13).map(wins).collect();
    assert!(wins.is_sorted_by(|fewer, more| fewer > more), "{wins:?}");
    assert_rate("0 points", wins[0], 10_000, "0.86");
    assert_rate("13 points", wins[13], 10_000, "0.33");
}

#[test]
fn odds_average_over_the_rolled_stats_that_are_left_open() {
    let project = sample("duel");
    let fixed = "bot.base=10 bot.initiative=1 player.initiative=1";
    // A base of 10 gives attack 8 and 15 HP.
    assert_eq!(
        odds(&project, "duel", "player", &format!("{fixed} player.base=10")),
        "strong 2/5, light 3/5"
    );
    assert_eq!(
        odds(
            &project,
            "duel",
            "player",
            &format!("{fixed} player.base=10 player.hp=4 player.shortfalls=-2")
        ),
        "light 5/9, defend 4/9"
    );
    // Bases 3 and 4 weigh 0:1:1, base 5 weighs 2:1:1, bases 6 to 8 weigh 2:1:0, and the other ten 2:3:0.
    assert_eq!(odds(&project, "duel", "player", fixed), "strong 13/32, light 33/64, defend 5/64");
}
