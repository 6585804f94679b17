//! The tests that need no window.

mod architecture;
mod audit;
mod battle;
mod behaviour;
mod cli;
mod contrast;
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
mod players;
mod project;
mod rank;
mod replay;
mod samples;
mod story;
mod support;
