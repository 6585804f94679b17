//! Each starter plays as its original, which says the same in format 1, with workarounds.

use counterweight::analysis::Summary;
use counterweight::battle::Outcome;

use crate::support::{case, sample, simulate};

const BATTLES: u64 = 4_000;

/// The rates of winning and of losing, and the mean length, each with its variance.
fn figures(summary: &Summary) -> [(f64, f64); 3] {
    let rate = |outcome| {
        let rate = summary.count(outcome) as f64 / BATTLES as f64;
        (rate, rate * (1.0 - rate) / BATTLES as f64)
    };
    let error = (summary.mean_length_interval().high - summary.mean_length()) / 1.96;
    [rate(Outcome::Win), rate(Outcome::Loss), (summary.mean_length(), error * error)]
}

#[test]
fn the_starters_agree_with_their_originals_within_four_standard_errors() {
    for id in ["gauge", "tabletop", "ranks", "autobattler", "monsters"] {
        let projects = [case(&format!("rules/{id}")), sample(id)];
        for encounter in projects[0].model().encounters.keys() {
            let [original, starter] =
                projects.each_ref().map(|it| figures(&simulate(it, encounter, BATTLES)));
            for (old, new) in original.into_iter().zip(starter) {
                let tolerance = 4.0 * (old.1 + new.1).sqrt();
                assert!((old.0 - new.0).abs() <= tolerance, "{id} {encounter}: {old:?}, {new:?}");
            }
        }
    }
}

/// Hasted at 1 second, the knight fills the other 9 by 5.5. A gauge then takes 5, and a heavy blow
/// costs one more. The mage takes 10, and 3 to cast.
#[test]
fn the_gauges_fill_as_worked_out_by_hand() {
    let text = counterweight::samples::find("gauge").unwrap().text;
    let sections = text.trim().strip_prefix('(').unwrap().strip_suffix(')').unwrap();
    let sections = sections.replacen("format: 2,", "", 1).replace(r#""e":"#, r#""den":"#);
    let blows = ["11/2 3", "13 5", "31/2 1", "41/2 3", "26 5", "61/2 1", "71/2 3", "39 5"];
    let blows = blows.map(|blow| blow.replace(' ', ": dummy -"));
    crate::battle::script::assert_plays(&sections, &[], &blows.join(", "));
}
