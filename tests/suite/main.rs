//! The tests that need no window.

mod architecture;
mod audit;
mod battle;
mod behaviour;
mod cli;
mod docs;
mod exact;
mod exchange;
mod find;
mod fit;
mod formula;
mod game_loop;
mod generated;
mod intervals;
mod manual;
mod project;
mod replay;
mod samples;
mod story;
mod support;
