//! The engine, on small invented games.

mod breakdown;
mod cells;
mod choosing;
mod crowds;
mod diverting;
mod endless;
mod kinds;
mod lines;
mod locals;
mod numbers;
mod plans;
mod refusals;
mod rolled_odds;
mod runs;
pub mod script;
mod scripted;
mod seams;
mod slips;
mod stacks;
mod stages;
mod time;
mod vocabulary;

use counterweight::project::Project;

use crate::support::parse;

/// A project's text with an encounter `den`, in which `fox` meets `rat`.
fn den_text(sections: &str) -> String {
    format!(
        r#"(format: 1, {sections}, encounters: {{ "den": (party: ["fox"], enemies: ["rat"]) }})"#
    )
}

fn den(sections: &str) -> Project {
    parse(&den_text(sections))
}
