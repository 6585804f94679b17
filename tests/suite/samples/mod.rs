//! The bundled projects give the figures of the games that they model.

mod snkrx_table;
mod stratos;

use counterweight::analysis::{self, Progress, Run};
use counterweight::{battle, samples};

use crate::support::sample;

#[test]
fn every_sample_has_no_problems_and_meets_its_targets() {
    for bundled in samples::ALL {
        let project = sample(bundled.id);
        assert_eq!(battle::check(&project), [], "{}", bundled.id);
        for result in
            analysis::check_targets(&project, &Run::new(0, 1_000), &Progress::default()).unwrap()
        {
            assert!(result.is_met, "{} {}: {}", bundled.id, result.id, result.finding);
        }
    }
}
