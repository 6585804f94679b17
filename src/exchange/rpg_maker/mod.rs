//! Makes a project out of an RPG Maker MV or MZ game, and sends edits back.
//!
//! The project is an ordinary one: all that is particular to RPG Maker ends here.

mod database;
mod effects;
mod heroes;
mod links;
mod names;
mod ron;
mod rules;
mod script;
mod send;
mod skills;
mod splice;
mod states;
mod traits;
mod translation;
mod troops;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub use database::data_folder;
#[cfg(feature = "gui")]
pub use send::Difference;
pub use send::{Fate, REMINDER, Sending};

use crate::battle::Values;
use crate::project::{Edit, Entries, Node, Place, Project};
use database::{Database, MAX_LEVEL};
use links::{Agreed, Link, SECTIONS};
use names::Names;
use ron::{description, map, quoted, record};
use translation::Translation;

/// What `export --format` calls it.
pub const FORMAT: &str = "rpgmaker";
const PARTY_SIZE: usize = 4;
/// The levels that the hits-to-kill table starts with.
const TABLE_LEVELS: usize = 20;

/// Who fights the troops.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Party {
    /// By the actors' numbers. With none, the game's starting party.
    pub members: Vec<usize>,
    /// Without one, each has its starting level.
    pub level: Option<usize>,
}

/// A game as a project, with the ids that its rows have become.
pub struct Made {
    pub project: Project,
    pub troops: BTreeMap<usize, String>,
    pub enemies: BTreeMap<usize, String>,
    pub skills: BTreeMap<usize, String>,
    /// What was assumed or left out. What isn't modelled is among the project's caveats.
    pub notes: Vec<String>,
}

struct Translated {
    made: Made,
    names: Names,
    links: Vec<Link>,
    agreed: indexmap::IndexMap<translation::Entry, Agreed>,
}

/// `remembered` is how the project's `origin` spells the folder.
pub fn make_project(folder: &Path, remembered: &str, party: &Party) -> Result<Made, String> {
    let game = Database::read(folder)?;
    let Translated { mut made, names, links, mut agreed } =
        translate(&game, party, Names::default())?;
    let values = Values::new(&made.project);
    for link in &links {
        if let Some(Ok(value)) = link.read(&values, &names) {
            agreed[&link.entry].set(&link.key, value);
        }
    }
    let sections = SECTIONS.map(|section| {
        let own = agreed.iter().filter(|((it, _), _)| *it == section);
        let own = own.map(|((_, id), it)| (id.as_str().into(), Node::text(it.text())));
        (section.into(), Node::Map(Arc::new(own.collect())))
    });
    let origin: Entries =
        [("folder".into(), Node::text(remembered))].into_iter().chain(sections).collect();
    let origin = Edit::Set { place: Place::of(["origin"]), node: Node::Record(Arc::new(origin)) };
    made.project = made.project.apply(&origin).map_err(|problem| problem.to_string())?;
    Ok(made)
}

fn translate(game: &Database, party: &Party, names: Names) -> Result<Translated, String> {
    let mut work = Translation::new(game, names);
    let party = settled(game, party, &mut work.notes)?;
    note_what_replaces_the_rules(&mut work);
    // States come first to their names, since formulas read them most.
    work.states.clone().into_iter().for_each(|number| _ = work.state(number));
    let skills =
        work.skills.clone().into_iter().filter_map(|it| Some((it, work.skill(it)?))).collect();
    work.declare_stats();
    for (source, name, traits) in game.traits() {
        work.modifiers(source, name, traits);
    }
    // These two are filled in last, when it is known what they need, and are listed first.
    ["battler", "hero"].into_iter().for_each(|id| work.add("actors", id, ""));
    work.add_states();
    let heroes = work.add_heroes(&party.members);
    let enemies = work.add_enemies();
    work.add_skills();
    work.add_counterattacks();
    work.templates();
    work.damage_rule();
    let troops = work.add_troops(&party, [&heroes, &enemies]);
    let maker = if game.is_mz() { "MZ" } else { "MV" };
    let about = format!(
        "Made from an RPG Maker {maker} game. An arena is the heroes' level. {}",
        work.notes.join(" ")
    );
    let table = [
        ("enemies", map(enemies.values().map(|id| (id, "()".into())))),
        ("arenas", TABLE_LEVELS.to_string()),
    ];
    let fields = vec![
        ("format", "2".into()),
        ("name", quoted(&game.system.game_title)),
        ("description", description(about.trim_end())),
        ("rounding", "Nearest".into()),
        ("turns", work.turns()),
        ("miss", quoted("misses")),
        ("progression", ron::only_if(!enemies.is_empty(), record(table))),
    ];
    let project = work.project(fields)?;
    let Translation { notes, names, links, records, .. } = work;
    let agreed =
        records.into_iter().map(|(entry, (_, subject))| (entry, Agreed::new(&subject))).collect();
    Ok(Translated { made: Made { project, troops, enemies, skills, notes }, names, links, agreed })
}

fn settled(game: &Database, party: &Party, notes: &mut Vec<String>) -> Result<Party, String> {
    if let Some(missing) = party.members.iter().find(|it| game.heroes.get(**it).is_none()) {
        return Err(format!("the game has no actor {missing}"));
    } else if party.level.is_some_and(|it| !(1..=MAX_LEVEL).contains(&it)) {
        return Err(format!("a level is from 1 to {MAX_LEVEL}"));
    }
    let mut members = party.members.clone();
    if members.is_empty() {
        let starting =
            game.system.party_members.iter().filter(|it| game.heroes.get(**it).is_some());
        members.extend(starting.take(PARTY_SIZE));
    }
    if members.is_empty() {
        let named = game.heroes.iter().filter(|(_, it)| it.is_named());
        members.extend(named.map(|(number, _)| number).take(PARTY_SIZE));
        notes.push("The game starts with no party, so its first actors fight.".into());
    }
    match members.is_empty() {
        true => Err("the game has no actor to fight with".into()),
        false => Ok(Party { members, level: party.level }),
    }
}

fn note_what_replaces_the_rules(work: &mut Translation) {
    if work.game.system.battle_system.is_some_and(|it| it != 0) {
        work.caveat("The game's time gauge isn't modelled: battles are played in turns.", None);
    }
    match &work.game.plugins {
        Ok(names) if names.is_empty() => {}
        Ok(names) => work.caveat(format!("Plugins aren't modelled: {}.", names.join(", ")), None),
        Err(cause) => work.caveat(
            format!("Plugins aren't modelled, and js/plugins.js can't be read: {cause}."),
            None,
        ),
    }
}
