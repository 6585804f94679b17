//! The engine against a hard-coded Stratos that shares no code with it.

use counterweight::battle::Outcome;

use crate::support::{sample, simulate};

#[path = "../../../benches/speed/baseline.rs"]
mod hard_coded;

#[test]
fn the_engine_agrees_with_the_hard_coded_fight() {
    const MANY: u64 = 40_000;
    const BATTLES: u64 = 4_000;
    for (encounter, plan) in hard_coded::PLANS {
        let (wins, rounds) = hard_coded::play(plan, MANY);
        let [rate, length] = [wins, rounds].map(|total| (total as f64 / MANY as f64).to_string());
        let summary = simulate(&sample("stratos"), encounter, BATTLES);
        assert_eq!(summary.count(Outcome::Draw), 0);
        crate::support::assert_figures(encounter, &summary, &rate, &length);
    }
}
