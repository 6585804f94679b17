//! Turns traits into stats and modifiers.

use indexmap::IndexMap;

use super::database::{DEATH, File, Record, Trait};
use super::links::Form;
use super::ron::{formulas, hook, list, number, only_if, quoted};
use super::translation::{Entry, Translation};

pub const PARAMS: [&str; 8] = ["max_hp", "max_mp", "atk", "def", "mat", "mdf", "agi", "luk"];
const ADDED_RATES: [&str; 10] =
    ["hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg"];
/// The gaps are those of items, floors and experience.
const MULTIPLIED_RATES: [&str; 8] = ["tgr", "grd", "rec", "", "mcr", "tcr", "pdr", "mdr"];

/// What the traits of one row come to.
#[derive(Clone, Default)]
pub struct Modifiers {
    pub add: IndexMap<String, f64>,
    pub multiply: IndexMap<String, f64>,
    forbids: Vec<String>,
    is_immortal: bool,
    /// By stat, the positions of the traits that give it their value.
    sources: IndexMap<String, Vec<usize>>,
}

impl Modifiers {
    pub fn flag(&mut self, stat: impl Into<String>) {
        *self.add.entry(stat.into()).or_default() += 1.0;
    }

    /// The fields of a status, a tag or an item.
    pub fn fields(&self, own_hook: String) -> [(&'static str, String); 4] {
        let spelt = |values: &IndexMap<String, f64>, neutral: f64| {
            formulas(values.iter().map(|(stat, it)| (stat, only_if(*it != neutral, number(*it)))))
        };
        let survives = hook("WhileHit", "", r#"SetAmount("min(amount, hp - 1)")"#.into());
        [
            ("add", spelt(&self.add, 0.0)),
            ("multiply", spelt(&self.multiply, 1.0)),
            ("forbids", list(self.forbids.iter().map(|tag| quoted(tag)))),
            ("hooks", list([only_if(self.is_immortal, survives), own_hook])),
        ]
    }

    /// Takes out what a battler can simply start with, on top of what it `inherits`.
    pub fn take_stats(&mut self, inherits: &Self) -> Vec<(String, String)> {
        let added = self
            .add
            .drain(..)
            .map(|(stat, it)| (it + inherits.add.get(&stat).unwrap_or(&0.0), stat));
        let rates = self.multiply.extract_if(.., |stat, _| !PARAMS.contains(&&**stat));
        let rates =
            rates.map(|(stat, it)| (it * inherits.multiply.get(&stat).unwrap_or(&1.0), stat));
        added.chain(rates).map(|(value, stat)| (stat, number(value))).collect()
    }
}

impl Translation<'_> {
    /// The stat that says something of a state, such as `poison_rate`.
    pub fn of_state(&mut self, state: usize, what: &str) -> String {
        let name = self.game.states.get(state).map_or("", |it| &it.name);
        let name = only_if(!name.is_empty(), format!("{name} {what}"));
        self.id("stats", format!("state {state} {what}"), &name)
    }

    pub fn debuff_rate(&mut self, param: &str) -> String {
        let name = format!("{param} debuff rate");
        self.id("stats", &name, &name)
    }

    pub fn attacks_with(&mut self, skill: usize) -> String {
        let name = self.game.skills.get(skill).map_or("", |it| &it.name);
        self.id("stats", format!("attacks with {skill}"), &format!("attacks with {name}"))
    }

    pub fn skill_type(&mut self, number: usize) -> String {
        let name = format!("{} skill", self.game.system.skill_types.of(number));
        let id = self.id("tags", format!("skill type {number}"), &name);
        self.add("tags", &id, "()");
        id
    }

    /// The tag by which one skill is sealed.
    pub fn seal(&mut self, skill: usize) -> String {
        let name = self.game.skills.get(skill).map_or("", |it| &it.name);
        let id = self.id("tags", format!("seal {skill}"), &format!("is {name}"));
        self.add("tags", &id, "()");
        id
    }

    /// How many times one battler could roll for an attack state.
    pub fn attack_state_rolls(&self, state: usize) -> usize {
        let (mut of_an_enemy, mut others) = (0, 0);
        for (Record(file, _), _, traits) in self.game.traits() {
            let count = traits.iter().filter(|it| (it.code, it.data_id) == (32, state)).count();
            match file {
                File::Enemies => of_an_enemy = count.max(of_an_enemy),
                // Two of one weapon can be held.
                File::Weapons => others += 2 * count,
                _ => others += count,
            }
        }
        of_an_enemy + others
    }

    /// Also declares the stats that they change.
    pub fn modifiers(&mut self, record: Record, name: &str, traits: &[Trait]) -> Modifiers {
        let mut found = Modifiers::default();
        for (position, &Trait { code, data_id: id, value }) in traits.iter().enumerate() {
            let is_state = id == DEATH || self.states.contains(&id);
            let (stat, value) = match code {
                11 | 31 if !self.game.system.elements.numbers().contains(&id) => continue,
                11 => (format!("element_rate[{}]", self.element(id)), value),
                12 if id < PARAMS.len() => (self.debuff_rate(PARAMS[id]), value),
                13 if is_state => (self.of_state(id, "rate"), value),
                14 if is_state => {
                    found.is_immortal |= id == DEATH;
                    (self.of_state(id, "immunity"), 1.0)
                }
                21 if id < PARAMS.len() => (PARAMS[id].into(), value),
                22 if id < ADDED_RATES.len() => (ADDED_RATES[id].into(), value),
                23 if id < MULTIPLIED_RATES.len() && id != 3 => {
                    (MULTIPLIED_RATES[id].into(), value)
                }
                31 => (format!("attack_element[{}]", self.element(id)), 1.0),
                32 if is_state => {
                    if self.attack_state_rolls(id) > 1 {
                        let rolls = self.of_state(id, "rolls");
                        self.declare(&rolls, "()");
                        found.flag(rolls);
                    }
                    (self.of_state(id, "on attack"), value)
                }
                33 => ("attack_speed".into(), value),
                34 => ("attack_times".into(), value),
                35 if id != 1 && self.attacks.contains(&id) => (self.attacks_with(id), 1.0),
                42 | 44 => {
                    found.forbids.push(if code == 42 {
                        self.skill_type(id)
                    } else {
                        self.seal(id)
                    });
                    continue;
                }
                61 => {
                    let nth = traits[..position].iter().filter(|it| it.code == code).count();
                    (self.extra_action(record, name, nth), value)
                }
                62 if id == 1 => ("guarding".into(), 1.0),
                62 if id == 2 => ("substitute".into(), 1.0),
                _ => continue,
            };
            let multiplies = matches!(code, 11..=13 | 21 | 23);
            let is_flag = matches!(code, 14 | 31 | 35 | 62);
            if value == f64::from(multiplies) {
                continue;
            } else if multiplies {
                *found.multiply.entry(stat.clone()).or_insert(1.0) *= value;
            } else {
                *found.add.entry(stat.clone()).or_default() += value;
            }
            match code {
                11 | 21 | 31 => _ = self.changed.insert(stat.clone()),
                _ if multiplies => self.declare(&stat, "(default: 1, decimals: 4)"),
                _ => self.declare(&stat, if is_flag { "()" } else { "(decimals: 4)" }),
            }
            if !is_flag {
                found.sources.entry(stat).or_default().push(position);
            }
        }
        found
    }

    pub fn declare(&mut self, stat: &str, rule: &str) {
        self.changed.insert(stat.into());
        self.add("stats", stat, rule);
    }

    /// Each is rolled alone, so no two that one battler can have may share a stat.
    fn extra_action(&mut self, record: Record, name: &str, nth: usize) -> String {
        let stat = match record.0 {
            File::Actors | File::Classes | File::Enemies => {
                let subject = format!("extra action of {:?} {}", record.0, nth + 1);
                self.id("stats", subject, "extra action")
            }
            _ => {
                self.id("stats", format!("{record} action {}", nth + 1), &format!("{name} action"))
            }
        };
        self.extra_actions.insert(stat.clone());
        stat
    }

    /// Links each value that is one trait's alone. `field` is where a battler has them.
    pub fn link_traits(&mut self, entry: &Entry, modifiers: &Modifiers, field: Option<&str>) {
        for (stat, positions) in &modifiers.sources {
            let multiplies = modifiers.multiply.contains_key(stat);
            if let [position] = positions[..]
                && !(field.is_some() && PARAMS.contains(&&**stat))
            {
                let field = field.unwrap_or(if multiplies { "multiply" } else { "add" });
                let form = Form::Rate { neutral: multiplies.into() };
                self.link(entry, &[field, stat], format!("traits/{position}/value"), form);
                self.key_last_link(stat);
            }
        }
    }

    /// Rows of a list can be moved in RPG Maker, so such a value is known by more than its position.
    pub fn key_last_link(&mut self, key: &str) {
        if let Some(link) = self.links.last_mut() {
            link.key = key.into();
        }
    }

    pub fn note_unmodelled_traits(&mut self, entry: &Entry, name: &str, traits: &[Trait]) {
        let is_state = entry.0 == "statuses";
        for it in traits {
            let text = match (it.code, it.data_id) {
                (62, 0) => {
                    format!("Auto battle isn't modelled: with {name}, a hero follows its brain.")
                }
                (14, DEATH) => {
                    format!("With {name}, hits leave 1 HP and not 0, and other losses can kill.")
                }
                (41 | 43, _) if is_state => {
                    format!("The skills that {name} grants aren't modelled.")
                }
                (51..=55, _) if is_state && it.code != 53 => {
                    format!("What {name} does to gear isn't modelled.")
                }
                _ => continue,
            };
            self.caveat(text, Some(entry));
        }
    }
}
