//! Tests that use the editor as a designer would: by clicking, dragging and typing.

mod audit;
mod behaviour;
mod comparing;
mod curves;
mod designer;
mod fields;
mod files;
mod find;
mod fit;
mod forms;
mod formulas;
mod habits;
mod progression;
mod reach;
mod replay;
mod replay_stage;
mod replay_why;
mod results;
mod safety;
mod search;
mod sheets;
mod sweep;
mod targets;
mod tune;
mod walk;
