//! The sample projects that are built into the program.

/// A bundled project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// Its file's name without the extension.
    pub id: &'static str,
    /// Its file's name.
    pub file_name: &'static str,
    /// Its file's text.
    pub text: &'static str,
}

macro_rules! bundled {
    ($($id:literal),*) => {
        &[$(Sample {
            id: $id,
            file_name: concat!($id, ".ron"),
            text: include_str!(concat!("../projects/", $id, ".ron")),
        }),*]
    };
}

/// The bundled projects that show a whole game, or what the format can say.
pub const ALL: &[Sample] = bundled!["stratos", "snkrx", "overflow", "duel", "cookbook"];

/// The projects to start a game of some genre from.
pub const STARTERS: &[Sample] =
    bundled!["merge", "jrpg", "gauge", "tabletop", "ranks", "autobattler", "monsters"];

/// The starter that the form on the Progression tab fills in.
pub const MERGE_GAME: &Sample = &STARTERS[0];

/// The text of a new project: a small one that runs at once.
pub const STARTER: &str = include_str!("../projects/starter.ron");

/// The bundled project with that id.
pub fn find(id: &str) -> Option<&'static Sample> {
    STARTERS.iter().chain(ALL).find(|sample| sample.id == id)
}
