//! A project in the making: its entries, what they can't say, and where their values came from.

use std::collections::{BTreeSet, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::database::{DEATH, Database, File, Record};
use super::links::{Form, Link};
use super::names::Names;
use super::ron::{self, list, quoted, record};
use crate::project::{Place, Project};

/// An entry's section and id.
pub type Entry = (&'static str, String);

const SECTIONS: [&str; 16] = [
    "constants",
    "kinds",
    "stats",
    "move_values",
    "derived",
    "hit",
    "actors",
    "tables",
    "moves",
    "statuses",
    "items",
    "tags",
    "routines",
    "brains",
    "encounters",
    "curves",
];

pub struct Translation<'a> {
    pub game: &'a Database,
    pub names: Names,
    /// The rows that become entries. The others are blank, or of no use in battle.
    pub skills: BTreeSet<usize>,
    pub states: BTreeSet<usize>,
    /// The skills that someone attacks with.
    pub attacks: BTreeSet<usize>,
    /// The stats that some trait changes. Rules for the others are left out.
    pub changed: HashSet<String>,
    pub extra_actions: IndexSet<String>,
    /// By skill, the heroes who learn it after level 1, and when.
    pub learnt_late: IndexMap<usize, Vec<(String, usize)>>,
    pub has_tp: bool,
    entries: IndexMap<&'static str, IndexMap<String, String>>,
    caveats: IndexMap<String, IndexSet<Entry>>,
    pub notes: Vec<String>,
    pub records: IndexMap<Entry, (Record, String)>,
    pub links: Vec<Link>,
}

impl<'a> Translation<'a> {
    pub fn new(game: &'a Database, names: Names) -> Self {
        let named_by = |codes: &'static [u32]| {
            let traits = game.traits().flat_map(|(_, _, traits)| traits);
            traits.filter(|it| codes.contains(&it.code)).map(|it| it.data_id)
        };
        let actions = || game.enemies.iter().flat_map(|(_, enemy)| &enemy.actions);
        let learnings = game.classes.iter().flat_map(|(_, class)| &class.learnings);
        let wanted: HashSet<_> = (actions().map(|it| it.skill_id))
            .chain(learnings.map(|it| it.skill_id).chain(named_by(&[43])))
            .collect();
        let mut attacks: BTreeSet<_> =
            named_by(&[35]).filter(|_| game.is_mz()).chain([1]).collect();
        attacks.retain(|number| game.skills.get(*number).is_some());
        let skills = Vec::from_iter(game.skills.iter().filter(|(number, skill)| {
            attacks.contains(number)
                || skill.occasion <= 1 && (skill.is_named() || wanted.contains(number))
        }));
        let effects = skills.iter().flat_map(|(_, skill)| &skill.effects);
        let given = effects.filter(|it| it.code == 21).map(|it| it.data_id);
        let wanted: HashSet<_> = given.chain(named_by(&[32])).collect();
        let states = game.states.iter().filter(|(number, state)| {
            *number != DEATH && (state.is_named() || wanted.contains(number))
        });
        Self {
            game,
            names,
            has_tp: skills.iter().any(|(_, it)| it.tp_cost > 0 || it.damage.formula.contains("tp")),
            states: states.map(|(number, _)| number).collect(),
            skills: skills.into_iter().map(|(number, _)| number).collect(),
            attacks,
            changed: HashSet::new(),
            extra_actions: IndexSet::new(),
            learnt_late: IndexMap::new(),
            entries: SECTIONS.map(|section| (section, IndexMap::new())).into(),
            caveats: IndexMap::new(),
            notes: Vec::new(),
            records: IndexMap::new(),
            links: Vec::new(),
        }
    }

    pub fn id(&mut self, section: &'static str, subject: impl ToString, name: &str) -> String {
        self.names.id((section, subject.to_string()), name)
    }

    /// The id of the entry that a row becomes, which is then known to be that row's.
    pub fn entry(&mut self, section: &'static str, record: Record, name: &str) -> Entry {
        let entry = (section, self.id(section, record, name));
        self.records.insert(entry.clone(), (record, record.to_string()));
        entry
    }

    pub fn skill(&mut self, number: usize) -> Option<String> {
        let skill = self.game.skills.get(number).filter(|_| self.skills.contains(&number))?;
        Some(self.id("moves", Record(File::Skills, number), &skill.name))
    }

    pub fn state(&mut self, number: usize) -> Option<String> {
        let state = self.game.states.get(number).filter(|_| self.states.contains(&number))?;
        Some(self.id("statuses", Record(File::States, number), &state.name))
    }

    pub fn element(&mut self, number: usize) -> String {
        self.id("kinds", format!("Element {number}"), self.game.system.elements.of(number))
    }

    /// The constant that stands for a switch or a variable, which only events set.
    pub fn game_value(&mut self, noun: &str, number: usize, name: &str, reader: &Entry) -> String {
        let id = self.id("constants", format!("{noun} {number}"), name);
        self.add(
            "constants",
            &id,
            format!("(value: 0, description: \"{noun} {number} of the game\")"),
        );
        let noun = noun.to_lowercase();
        self.caveat(
            format!("Events set {noun} {number}; the constant `{id}` stands for it."),
            Some(reader),
        );
        id
    }

    pub fn add(&mut self, section: &'static str, id: &str, entry: impl Into<String>) {
        self.entries.entry(section).or_default().insert(id.into(), entry.into());
    }

    pub fn copy(&mut self, section: &'static str, from: &str, to: &str) {
        self.add(section, to, self.entries[section][from].clone());
    }

    pub fn has(&self, section: &str, id: &str) -> bool {
        self.entries.get(section).is_some_and(|it| it.contains_key(id))
    }

    /// With no entry, it touches every result.
    pub fn caveat(&mut self, text: impl Into<String>, entry: Option<&Entry>) {
        self.caveats.entry(text.into()).or_default().extend(entry.cloned());
    }

    /// Says that the value at `steps` below an entry is the one at `path` in its row.
    pub fn link(&mut self, entry: &Entry, steps: &[&str], path: impl Into<String>, form: Form) {
        let place =
            [entry.0, &entry.1].iter().chain(steps).map(|it| (*it).into()).collect::<Place>();
        let (record, path) = (self.records[entry].0, path.into());
        self.links.push(Link {
            entry: entry.clone(),
            place,
            record,
            key: path.clone(),
            path,
            form,
        });
    }

    /// ` * owner.stat`, or nothing if no trait changes that stat.
    pub fn times(&self, owner: &str, stat: &str) -> String {
        ron::only_if(self.changed.contains(stat), format!(" * {owner}{stat}"))
    }

    /// `fields` are those of the project that are no sections of entries.
    pub fn project(&self, fields: Vec<(&'static str, String)>) -> Result<Project, String> {
        let sections = self.entries.iter().map(|(section, all)| (*section, ron::map(all.clone())));
        let caveats = self.caveats.iter().map(|(text, entries)| {
            let named = ["encounters", "actors", "moves", "statuses", "items"].map(|section| {
                let own = entries.iter().filter(|it| it.0 == section);
                (section, list(own.map(|(_, id)| quoted(id))))
            });
            record([("text", quoted(text))].into_iter().chain(named))
        });
        let text = record(fields.into_iter().chain(sections).chain([("caveats", list(caveats))]));
        Project::parse(&text)
            .map_err(|error| format!("this game can't be a project: {}", error.cause))
    }
}
