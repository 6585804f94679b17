//! Reading, editing, addressing and saving projects.

mod editing;
mod files;
mod merging;
mod paths;
mod properties;
mod reading;
mod released;
mod renaming;
mod saving;

use counterweight::project::{Edit, Key, Node, Place, Project, Source};

/// A small project that is written in many of the ways that people write.
const CAVE: &str = r##"// A cave.
#![enable(implicit_some)]
(
    format: 1,
    name: r#"The "deep" cave"#,

    constants: {
        // Tuned by hand.
        "crit": 0.10, // per hit
        "growth": (value: "1 + 15%", description: "Per level."),
    },
    curves: {
        "hp": List([10, 20, /* boss */ 30,
                    40, 50]),
        "boss": Points({ 2: 100, 6: 300 }),
        "gold": Formula("level * 2"),
    },
    stats: { "armor": (default: 2) },
    actors: {
        "beast": (template: true, stats: { "hp": 10, "name": 3 }),

        /* Flies. /* Mostly. */ */
        "bat": Actor(
            stats: {"speed": 4}
            , like: Some("beast")
            , counters: ["rage"]
            , target: None
            , brain: First([
                If("hp < 5", Use("bite"), None), // desperate

                // Otherwise:

                Table("bat")
            ])
        ),

        "héros 勇者": (stats: { "hp": 30 }),
    },
    moves: {
        "bite":  (damage: 3, on_hit: [Give("stun", 2), Clear]),
        "swoop": (damage: "user.speed * 2", cooldown: 2), // strong
    },
    tables: { "bat": { "bite": 3, "swoop": (weight: 1, needs: true) } },
    routines: { // shared
    },
    encounters: {
        "den": (party: ["héros 勇者"], enemies: [(actor: "bat", stats: { "hp": 7, "count": 1 })]),
    },
    variants: {
        "hard": (set: { "actors.bat.hp": 20, "moves.*.cooldown": 1 }),
        "broken": (set: { "moves.bitte.damage": 1 }),
    },
    // The end.
)
"##;

fn cave() -> Project {
    Project::parse(CAVE).unwrap()
}

fn source(text: &str) -> Source {
    Source::from_bytes("cave.ron", text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// A place from its steps, in which `#0` is a list's first item.
fn at(steps: &str) -> Place {
    let key = |step: &str| match step.strip_prefix('#') {
        Some(index) => Key::Index(index.parse().unwrap()),
        None => step.into(),
    };
    steps.split('.').map(key).collect()
}

fn set(steps: &str, text: &str) -> Edit {
    Edit::Set { place: at(steps), node: Node::text(text) }
}

fn remove(steps: &str) -> Edit {
    Edit::Remove { place: at(steps) }
}

fn shift(steps: &str, to: usize) -> Edit {
    Edit::Move { place: at(steps), to }
}

fn rename(steps: &str, id: &str) -> Edit {
    Edit::SetId { place: at(steps), id: id.into() }
}

fn insert(steps: &str, index: usize, id: Option<&str>, node: Node) -> Edit {
    Edit::Insert { place: at(steps), index, id: id.map(Into::into), node }
}
