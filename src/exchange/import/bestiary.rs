//! A new project around a sheet of enemies, with a plain hero to measure them by.

use std::sync::Arc;

use super::Import;
use crate::battle::Values;
use crate::project::{Edit, Entries, Id, Node, Place, Project};

const HERO: &str = "hero";
/// The hero starts strong enough to fell an enemy of the hero's level in about so many hits.
const HITS: f64 = 4.0;
const USUAL_LEVELS: f64 = 10.0;
const MOST_LEVELS: f64 = 100.0;

impl Import {
    /// The text of a project that a sheet is to be the start of.
    pub(crate) const FIRST_PROJECT: &str = r#"(
    format: 2,
    hit: { "damage": "max(1, base - target.defense)" },
    actors: {
        "hero": (
            stats: { "hp": 100, "attack": 10, "defense": 0 },
            brain: Use("strike"),
            measure: Hits("strike"),
        ),
    },
    moves: { "strike": (damage: "attack") },
)
"#;

    pub(crate) const STAND_INS: &str = "A hero, one move and the damage rule \
        `max(1, base - target.defense)` stand in for your game's own. Of the stats, they read only HP, \
        attack, defense and speed. Tags do nothing until a rule reads them.";

    /// The edits that follow this import's into [`Self::FIRST_PROJECT`]: its new actors become the
    /// enemies of the hits-to-kill table, and the hero grows to match them.
    pub(crate) fn edits_for_first_project(&self, before: &Project, name: &str) -> Vec<Edit> {
        let (model, values) = (self.project.model(), Values::new(&self.project));
        let stat =
            |actor: &str, stat: &str| values.stat(actor, stat, 1, 1).map_or(0.0, |it| it.to_f64());
        let set = |place: &[&str], node| Edit::Set {
            place: place.iter().map(|it| (*it).into()).collect(),
            node,
        };
        let record = |field: &str, node| Arc::new(Entries::from([(field.into(), node)]));
        let mut edits = vec![set(&["name"], Node::text(name))];
        let enemies = model.actors.iter().filter(|(id, it)| &***id != HERO && !it.template);
        let enemies: Vec<&Id> = enemies.map(|(id, _)| id).collect();
        let Some(first) = enemies.first() else { return edits };
        for id in &enemies {
            edits.push(set(
                &["actors", id, "brain"],
                Node::Choice("Use", record("id", Node::text("strike"))),
            ));
            edits.push(set(&["progression", "enemies", id], Node::Record(Arc::default())));
        }
        let side =
            |id: &str| Node::List(Arc::new(vec![Node::Record(record("actor", Node::text(id)))]));
        edits.push(set(&["encounters", "first_fight", "party", "members"], side(HERO)));
        edits.push(set(&["encounters", "first_fight", "enemies", "members"], side(first)));

        let level = |id: &str| {
            let written = self.project.text_at(&Place::of(["actors", id, "stats", "level"]));
            written.and_then(|it| it.parse::<f64>().ok()).unwrap_or(1.0)
        };
        let top = enemies.iter().map(|id| level(id)).fold(1.0, f64::max);
        let levels = if top > 1.0 { top.min(MOST_LEVELS).round() } else { USUAL_LEVELS };
        edits.push(set(&["progression", "arenas"], Node::text(levels.to_string())));
        // A sheet that has a hero of its own keeps those numbers.
        let hero = Place::of(["actors", HERO, "stats"]);
        if self.project.get(&hero) != before.get(&hero) {
            return edits;
        }
        if model.actors.values().any(|it| it.stats.contains_key("speed")) {
            let mut speeds = Vec::from_iter(enemies.iter().map(|id| stat(id, "speed")));
            speeds.sort_by(f64::total_cmp);
            let middling = speeds[speeds.len() / 2].round().to_string();
            edits.push(set(&["actors", HERO, "stats", "speed"], Node::text(middling)));
            edits.push(set(&["turns", "order"], Node::Choice("Speed", Arc::default())));
        }
        let attacks = enemies.iter().map(|id| stat(id, "defense") + stat(id, "hp") / HITS);
        let hps = enemies.iter().map(|id| stat(id, "attack").max(1.0) * (HITS + 2.0));
        for (own, mut needed) in [("attack", Vec::from_iter(attacks)), ("hp", hps.collect())] {
            needed.sort_by(f64::total_cmp);
            // The strongest are bosses, which should take longer.
            let (least, most) = (needed[0].ceil().max(1.0), needed[(needed.len() - 1) * 9 / 10]);
            let growth = ((most - least) / (levels - 1.0).max(1.0)).round().max(1.0);
            let formula = format!("{least} + {growth} * (level - 1)");
            edits.push(set(&["actors", HERO, "stats", own], Node::text(formula)));
        }
        edits
    }
}
