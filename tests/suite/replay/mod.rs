//! Recording, seeking, verifying and the replay file.

mod file;
mod recording;

use counterweight::project::Project;
use counterweight::replay::Replay;

const DEN: &str = r#"(
    format: 1,
    actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (stats: { "hp": 4 }, brain: Use("nip")) },
    moves: { "bite": (damage: 3), "nip": (damage: 1) },
    encounters: { "den": (party: ["fox"], enemies: ["rat", "rat"]) },
)"#;

fn record(text: &str) -> Replay {
    Replay::record(&Project::parse(text).unwrap(), "den", None, 5).unwrap()
}

fn stratos() -> Project {
    Project::parse(include_str!("../../../projects/stratos.ron")).unwrap()
}
