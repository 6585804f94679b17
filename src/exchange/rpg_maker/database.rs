//! Reads the files of a game's `data` folder, as far as battles need them.

use std::fmt;
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

const MAX_FILE_BYTES: u64 = 64 << 20;
pub const MAX_LEVEL: usize = 99;
/// The state of those with no HP.
pub const DEATH: usize = 1;

/// A file of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum File {
    Actors,
    Classes,
    Weapons,
    Armors,
    Enemies,
    Skills,
    States,
    Troops,
}

impl File {
    pub fn name(self) -> String {
        format!("{self:?}.json")
    }
}

/// One row of a file. It displays as `Enemies 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Record(pub File, pub usize);

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}", self.0, self.1)
    }
}

#[derive(Deserialize)]
pub struct Row<T> {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub traits: Vec<Trait>,
    #[serde(flatten)]
    own: T,
}

impl<T> Row<T> {
    /// Designers keep blank rows in reserve, and head their lists with rows such as `-----Magic`.
    pub fn is_named(&self) -> bool {
        let name = self.name.trim();
        let is_rule = |mark: char| "-=*_~—―─━－＝".contains(mark);
        !name.is_empty() && !name.chars().take(2).all(is_rule)
    }
}

impl<T> Deref for Row<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.own
    }
}

#[derive(Deserialize)]
pub struct Rows<T>(Vec<Option<Row<T>>>);

impl<T> Rows<T> {
    pub fn get(&self, number: usize) -> Option<&Row<T>> {
        self.0.get(number)?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Row<T>)> {
        self.0.iter().enumerate().filter_map(|(number, row)| Some((number, row.as_ref()?)))
    }

    fn traits(&self, file: File) -> impl Iterator<Item = (Record, &str, &[Trait])> {
        self.iter().map(move |(number, row)| (Record(file, number), &*row.name, &*row.traits))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trait {
    pub code: u32,
    pub data_id: usize,
    pub value: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hero {
    pub class_id: usize,
    pub initial_level: usize,
    pub max_level: usize,
    pub equips: Vec<Option<usize>>,
}

#[derive(Deserialize)]
pub struct Class {
    pub params: [Vec<f64>; 8],
    pub learnings: Vec<Learning>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Learning {
    pub level: usize,
    pub skill_id: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Gear {
    pub params: [f64; 8],
    pub etype_id: usize,
    #[serde(rename = "wtypeId", alias = "atypeId")]
    pub type_id: usize,
}

#[derive(Deserialize)]
pub struct Enemy {
    pub params: [f64; 8],
    pub actions: Vec<Action>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Action {
    pub skill_id: usize,
    pub rating: u32,
    pub condition_type: u32,
    pub condition_param1: f64,
    pub condition_param2: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skill {
    pub scope: u32,
    pub hit_type: u32,
    pub damage: Damage,
    pub effects: Vec<Effect>,
    pub speed: f64,
    pub mp_cost: u32,
    pub tp_cost: u32,
    pub tp_gain: u32,
    pub repeats: u32,
    pub success_rate: f64,
    pub occasion: u32,
    pub stype_id: usize,
    pub required_wtype_id1: usize,
    pub required_wtype_id2: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Damage {
    #[serde(rename = "type")]
    pub kind: u32,
    pub formula: String,
    pub element_id: i64,
    pub variance: f64,
    pub critical: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    pub code: u32,
    pub data_id: usize,
    pub value1: f64,
    pub value2: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub restriction: u32,
    pub auto_removal_timing: u32,
    pub min_turns: u32,
    pub max_turns: u32,
    pub remove_by_damage: bool,
    pub chance_by_damage: f64,
    pub remove_by_restriction: bool,
}

#[derive(Deserialize)]
pub struct Troop {
    pub members: Vec<Member>,
    pub pages: Vec<Page>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub enemy_id: usize,
    pub hidden: bool,
}

#[derive(Deserialize)]
pub struct Page {
    conditions: serde_json::Map<String, serde_json::Value>,
    list: Vec<Command>,
}

#[derive(Deserialize)]
struct Command {
    code: u32,
}

impl Page {
    /// A page with no condition never runs, and code 0 only ends a list.
    pub fn can_run(&self) -> bool {
        self.conditions.values().any(|it| it == true) && self.list.iter().any(|it| it.code != 0)
    }
}

#[derive(Default, Deserialize)]
pub struct Labels(Vec<Option<String>>);

impl Labels {
    pub fn of(&self, number: usize) -> &str {
        self.0.get(number).and_then(Option::as_deref).unwrap_or_default()
    }

    pub fn numbers(&self) -> std::ops::Range<usize> {
        1..self.0.len()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct System {
    pub game_title: String,
    pub party_members: Vec<usize>,
    pub elements: Labels,
    pub skill_types: Labels,
    pub weapon_types: Labels,
    #[serde(default)]
    pub switches: Labels,
    #[serde(default)]
    pub variables: Labels,
    #[serde(default)]
    pub opt_slip_death: bool,
    /// Only MZ has one.
    pub battle_system: Option<u32>,
}

pub struct Database {
    /// The one that holds the files.
    pub folder: PathBuf,
    pub system: System,
    pub heroes: Rows<Hero>,
    pub classes: Rows<Class>,
    pub weapons: Rows<Gear>,
    pub armors: Rows<Gear>,
    pub enemies: Rows<Enemy>,
    pub skills: Rows<Skill>,
    pub states: Rows<State>,
    pub troops: Rows<Troop>,
    /// The names of those that are switched on, or why they can't be told.
    pub plugins: Result<Vec<String>, String>,
    /// Each file of rows as it was read.
    pub texts: Vec<(File, String)>,
}

/// The folder that holds the database of the game at `path`, if there is one.
pub fn data_folder(path: &Path) -> Option<PathBuf> {
    let is_project = |ending| ending == "rpgproject" || ending == "rmmzproject";
    let game = if path.extension().is_some_and(is_project) { path.parent()? } else { path };
    let has_data = |folder: &PathBuf| {
        ["System.json", "Enemies.json", "Actors.json"].iter().any(|it| folder.join(it).exists())
    };
    [game.join("data"), game.join("www/data"), game.to_owned()].into_iter().find(has_data)
}

impl Database {
    pub fn read(path: &Path) -> Result<Self, String> {
        let folder = data_folder(path).ok_or_else(|| {
            format!(
                "{}: this is no RPG Maker MV or MZ game, since neither it nor its `data` folder \
                 holds System.json",
                path.display()
            )
        })?;
        let (system, mut texts) = (parse(&folder.join("System.json"))?.0, Vec::new());
        let database = Self {
            system,
            heroes: rows(&folder, File::Actors, &mut texts)?,
            classes: rows(&folder, File::Classes, &mut texts)?,
            weapons: rows(&folder, File::Weapons, &mut texts)?,
            armors: rows(&folder, File::Armors, &mut texts)?,
            enemies: rows(&folder, File::Enemies, &mut texts)?,
            skills: rows(&folder, File::Skills, &mut texts)?,
            states: rows(&folder, File::States, &mut texts)?,
            troops: rows(&folder, File::Troops, &mut texts)?,
            plugins: plugins(&folder.join("../js/plugins.js")),
            texts,
            folder,
        };
        database.check().map(|()| database)
    }

    fn check(&self) -> Result<(), String> {
        let fault = |file: File, cause| {
            Err(format!("{}: {cause}", self.folder.join(file.name()).display()))
        };
        for (number, class) in self.classes.iter() {
            if class.params.iter().any(|by_level| by_level.len() <= MAX_LEVEL) {
                return fault(File::Classes, format!("class {number} lacks some levels' `params`"));
            }
        }
        for (number, hero) in self.heroes.iter() {
            if self.classes.get(hero.class_id).is_none() {
                let class = hero.class_id;
                return fault(
                    File::Actors,
                    format!("actor {number} has class {class}, which is missing"),
                );
            }
        }
        match self.skills.get(1) {
            None => fault(File::Skills, "skill 1, which is Attack, is missing".into()),
            Some(_) => Ok(()),
        }
    }

    pub fn is_mz(&self) -> bool {
        self.system.battle_system.is_some()
    }

    /// Every row that can have traits, with its name.
    pub fn traits(&self) -> impl Iterator<Item = (Record, &str, &[Trait])> {
        (self.heroes.traits(File::Actors).chain(self.classes.traits(File::Classes)))
            .chain(self.weapons.traits(File::Weapons).chain(self.armors.traits(File::Armors)))
            .chain(self.enemies.traits(File::Enemies).chain(self.states.traits(File::States)))
    }
}

fn rows<T: DeserializeOwned>(
    folder: &Path,
    file: File,
    texts: &mut Vec<(File, String)>,
) -> Result<Rows<T>, String> {
    let (rows, text) = parse(&folder.join(file.name()))?;
    texts.push((file, text));
    Ok(rows)
}

fn read(path: &Path) -> Result<String, String> {
    let unreadable =
        |cause: &dyn fmt::Display| format!("{}: can't read it: {cause}", path.display());
    match fs::metadata(path).map_err(|it| unreadable(&it))? {
        // Opening a pipe would wait for ever.
        found if !found.is_file() => Err(unreadable(&"it isn't a file")),
        found if found.len() > MAX_FILE_BYTES => Err(unreadable(&"it is over 64 MiB")),
        _ => fs::read_to_string(path).map_err(|it| unreadable(&it)),
    }
}

pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn parse<T: DeserializeOwned>(path: &Path) -> Result<(T, String), String> {
    let text = read(path)?;
    let broken = |error| format!("{}: this isn't as RPG Maker writes it: {error}", path.display());
    Ok((serde_json::from_str(without_mark(&text)).map_err(broken)?, text))
}

/// The file is `var $plugins = […];`, with JSON between the brackets.
fn plugins(path: &Path) -> Result<Vec<String>, String> {
    #[derive(Deserialize)]
    struct Plugin {
        name: String,
        status: bool,
    }
    if !path.exists() {
        return Ok(Vec::new());
    }
    let text = read(path)?;
    let list = text.find('[').zip(text.rfind(']')).and_then(|(from, to)| text.get(from..=to));
    let all: Vec<Plugin> =
        serde_json::from_str(list.unwrap_or_default()).map_err(|it| it.to_string())?;
    Ok(all.into_iter().filter(|it| it.status).map(|it| it.name).collect())
}
