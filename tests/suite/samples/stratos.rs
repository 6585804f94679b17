use counterweight::battle::{Battle, Detail, Event, Observer, Rules, Seeded, State};

use crate::support::{assert_figures, assert_near, odds, rules, sample, simulate, with};

#[test]
fn encounters_have_their_win_rates_and_lengths() {
    let project = sample("stratos");
    for (encounter, win_rate, rounds) in [
        ("focus_stratos", "0.7373", "11.98"),
        ("focus_delilah", "0.6938", "13.50"),
        ("spread", "0.0046", "9.49"),
    ] {
        assert_figures(encounter, &simulate(&project, encounter, 30_000), win_rate, rounds);
    }
}

/// The moves of one battle, each with its user.
struct Moves<'a>(&'a Rules, Vec<(&'a str, &'a str)>);

impl Observer for Moves<'_> {
    fn detail(&self) -> Detail {
        Detail::Moves
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        if let Event::Used { actor, id, .. } = *event {
            self.1.push((&self.0.kind(state.kind(actor)).id, &self.0.move_label(id).id));
        }
    }
}

fn moves_of(rules: &Rules, seed: u64) -> Vec<(&str, &str)> {
    let mut moves = Moves(rules, Vec::new());
    Battle::new(rules, &mut State::new(rules), &mut Seeded::new(seed), &mut moves).play().unwrap();
    moves.1
}

#[test]
fn moves_are_used_as_often_as_in_the_game() {
    let project = sample("stratos");
    let (rules, summary) =
        (rules(&project, "focus_delilah"), simulate(&project, "focus_delilah", 10_000));
    let battles: Vec<_> = (0..10_000).map(|seed| moves_of(&rules, seed)).collect();
    for (id, expected) in [
        ("slash", "4.35"),
        ("shockwave", "5.33"),
        ("jump", "0.446"),
        ("revive_delilah", "3.1"),
        ("taunt", "2.3"),
    ] {
        let uses: Vec<f64> =
            battles.iter().map(|all| all.iter().filter(|m| m.1 == id).count() as f64).collect();
        let (total, count) = (uses.iter().sum::<f64>(), uses.len() as f64);
        let variance = uses.iter().map(|uses| (uses - total / count).powi(2)).sum::<f64>() / count;
        assert_near(id, total / count, (variance / count).sqrt(), expected);
        assert_eq!(
            summary.move_totals().find(|(label, _)| &*label.id == id).unwrap().1,
            total as u64
        );
    }
}

#[test]
fn his_first_move_has_exact_odds() {
    let project = sample("stratos");
    let plain = "slash 3/10, triple_slash 1/10, shockwave 2/5, side_slash 1/5";
    for (state, expected) in [
        ("", plain),
        (
            "stratos.hp=45",
            "slash 3/10, triple_slash 1/10, shockwave 3/10, wind_up 1/10, side_slash 1/5",
        ),
        ("stratos.hp=30", plain),
        (
            "round=3 delilah.hp=0",
            "slash 9/100, triple_slash 3/100, shockwave 3/25, side_slash 3/50, revive_delilah 7/10",
        ),
        (
            "round=3 delilah.hp=0 stratos.revives=3",
            "slash 6/25, triple_slash 2/25, shockwave 8/25, side_slash 4/25, revive_delilah 1/5",
        ),
        ("round=3 delilah.hp=0 stratos.taunted=1", plain),
        ("stratos.freeze=1", "(none) 1"),
        ("stratos.hp=0", "(none) 1"),
    ] {
        assert_eq!(odds(&project, "focus_delilah", "stratos", state), expected, "state: {state}");
    }
}

#[test]
fn a_cooldown_keeps_a_move_out_even_as_a_fallback() {
    // The fewest of his actions from one shockwave to the next.
    let shortest_gap = |changes: &[(&str, &str)]| {
        let rules = rules(&with(&sample("stratos"), changes), "focus_delilah");
        let gaps = (0..2_000).flat_map(|seed| {
            let his = moves_of(&rules, seed).into_iter().filter(|m| m.0 == "stratos");
            let at: Vec<usize> =
                his.enumerate().filter(|(_, m)| m.1 == "shockwave").map(|(at, _)| at).collect();
            at.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
        });
        gaps.min()
    };
    let (cooldown, only_as_fallback) =
        (("moves.shockwave.cooldown", "2"), ("tables.stratos.shockwave", "0"));
    assert_eq!(shortest_gap(&[]), Some(1));
    assert_eq!(shortest_gap(&[cooldown]), Some(3));
    assert_eq!(shortest_gap(&[only_as_fallback]), Some(1));
    assert_eq!(shortest_gap(&[only_as_fallback, cooldown]), Some(3));
}
