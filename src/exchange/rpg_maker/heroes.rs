//! Turns classes, actors and their gear into templates, actors and items.

use std::collections::BTreeMap;

use super::database::{Class, File, Gear, Hero, MAX_LEVEL, Record, Row, Trait};
use super::links::Form;
use super::ron::{description, formulas, list, number, only_if, quoted, record};
use super::traits::{Modifiers, PARAMS};
use super::translation::{Entry, Translation};

const GUARD: usize = 2;
const WEAPON_SLOT: usize = 1;

type Worn<'a> = (Record, &'a Row<Gear>);

fn has(traits: &[Trait], code: u32, id: usize) -> bool {
    traits.iter().any(|it| (it.code, it.data_id) == (code, id))
}

/// The stat that a battler's parameter starts as. One figure for HP sets its maximum too.
pub fn starting(param: &str) -> &str {
    if param == "max_hp" { "hp" } else { param }
}

impl<'a> Translation<'a> {
    /// Gives the heroes' ids by their numbers.
    pub fn add_heroes(&mut self, party: &[usize]) -> BTreeMap<usize, String> {
        let game = self.game;
        let heroes = Vec::from_iter(
            game.heroes.iter().filter(|(number, it)| it.is_named() || party.contains(number)),
        );
        for (number, class) in game.classes.iter() {
            if class.is_named() || heroes.iter().any(|(_, hero)| hero.class_id == number) {
                self.add_class(Record(File::Classes, number), class);
            }
        }
        for (file, rows) in [(File::Weapons, &game.weapons), (File::Armors, &game.armors)] {
            for (number, gear) in rows.iter().filter(|(_, gear)| gear.is_named()) {
                self.add_gear((Record(file, number), gear));
            }
        }
        let ids = heroes.into_iter().filter_map(|(number, hero)| {
            Some((
                number,
                self.add_hero(Record(File::Actors, number), hero, game.classes.get(hero.class_id)?),
            ))
        });
        ids.collect()
    }

    /// The `stats` and `tags` of a battler. A tag holds what no starting value can say.
    pub fn battler_fields(
        &mut self,
        (source, name): (Record, &str),
        stats: Vec<(String, String)>,
        [mut own, inherited]: [Modifiers; 2],
    ) -> [(&'static str, String); 2] {
        let stats = formulas(stats.into_iter().chain(own.take_stats(&inherited)));
        let rest = record(own.fields(String::new()));
        let tag = (rest != "()").then(|| self.id("tags", source, &format!("{name} traits")));
        if let Some(tag) = &tag {
            self.add("tags", tag, rest);
        }
        [("stats", stats), ("tags", list(tag.map(|it| quoted(&it))))]
    }

    fn add_class(&mut self, source: Record, class: &Row<Class>) {
        let entry = self.entry("actors", source, &class.name);
        let mut stats = Vec::new();
        for (index, (param, by_level)) in PARAMS.into_iter().zip(&class.params).enumerate() {
            let (stat, subject) = (starting(param), format!("{source} {param}"));
            let name = only_if(class.is_named(), format!("{} {stat}", class.name));
            let curve = ("curves", self.id("curves", &subject, &name));
            self.records.insert(curve.clone(), (source, subject));
            let values = list(by_level[1..=MAX_LEVEL].iter().map(|it| number(*it)));
            self.add("curves", &curve.1, format!("List({values})"));
            self.link(&curve, &["shape"], format!("params/{index}"), Form::Curve);
            stats.push((stat.into(), format!("{}[level]", curve.1)));
        }
        let modifiers = self.modifiers(source, &class.name, &class.traits);
        self.link_traits(&entry, &modifiers, Some("stats"));
        let own =
            self.battler_fields((source, &class.name), stats, [modifiers, Modifiers::default()]);
        let fields =
            [("name", quoted(&class.name)), ("template", "true".into()), ("like", quoted("hero"))];
        self.add("actors", &entry.1, record(fields.into_iter().chain(own)));
    }

    fn add_gear(&mut self, (source, gear): Worn) -> String {
        let entry = self.entry("items", source, &gear.name);
        if self.has("items", &entry.1) {
            return entry.1;
        }
        let mut modifiers = self.modifiers(source, &gear.name, &gear.traits);
        self.link_traits(&entry, &modifiers, None);
        self.note_unmodelled_traits(&entry, &gear.name, &gear.traits);
        for (index, (param, bonus)) in PARAMS.into_iter().zip(gear.params).enumerate() {
            modifiers.add.shift_insert(index, param.into(), bonus);
            self.changed.extend((bonus != 0.0).then(|| param.into()));
            self.link(&entry, &["add", param], format!("params/{index}"), Form::Bonus);
        }
        let mut skills = self.game.skills.iter();
        let is_required = skills
            .any(|(_, it)| [it.required_wtype_id1, it.required_wtype_id2].contains(&gear.type_id));
        if source.0 == File::Weapons && gear.type_id != 0 && is_required {
            modifiers.flag(self.holds_weapon(gear.type_id));
        }
        let fields =
            [("name", quoted(&gear.name)), ("description", description(&gear.description))];
        self.add(
            "items",
            &entry.1,
            record(fields.into_iter().chain(modifiers.fields(String::new()))),
        );
        entry.1
    }

    /// The starting gear that a hero may wear, and all the traits that it then has.
    fn outfit(&self, hero: &Row<Hero>, class: &Row<Class>) -> (Vec<Worn<'a>>, Vec<Trait>) {
        let own = [&hero.traits[..], &class.traits].concat();
        let kind_of = |slot, traits: &[Trait]| {
            if slot == 1 && has(traits, 55, 1) { WEAPON_SLOT } else { slot + 1 }
        };
        let mut worn =
            Vec::from_iter(hero.equips.iter().enumerate().filter_map(|(slot, number)| {
                let (file, rows) = match kind_of(slot, &own) {
                    WEAPON_SLOT => (File::Weapons, &self.game.weapons),
                    _ => (File::Armors, &self.game.armors),
                };
                Some((slot, (Record(file, (*number)?), rows.get((*number)?)?)))
            }));
        // Dropping one piece can take away the right to another.
        loop {
            let of_gear = worn.iter().flat_map(|(_, (_, gear))| &gear.traits);
            let (traits, count) = (Vec::from_iter(own.iter().chain(of_gear).copied()), worn.len());
            worn.retain(|(slot, (Record(file, _), gear))| {
                has(&traits, if *file == File::Weapons { 51 } else { 52 }, gear.type_id)
                    && !has(&traits, 54, gear.etype_id)
                    && gear.etype_id == kind_of(*slot, &traits)
            });
            if worn.len() == count {
                return (worn.into_iter().map(|(_, it)| it).collect(), traits);
            }
        }
    }

    fn add_hero(&mut self, source: Record, hero: &Row<Hero>, class: &Row<Class>) -> String {
        let (entry, of_class) =
            (self.entry("actors", source, &hero.name), Record(File::Classes, hero.class_id));
        let (worn, traits) = self.outfit(hero, class);
        let inherited = self.modifiers(of_class, &class.name, &class.traits);
        let mut own = self.modifiers(source, &hero.name, &hero.traits);
        self.note_unmodelled_traits(
            &entry,
            &hero.name,
            &[&hero.traits[..], &class.traits].concat(),
        );
        if worn.iter().all(|(it, _)| it.0 != File::Weapons)
            && !self.game.system.elements.numbers().is_empty()
        {
            own.flag(format!("attack_element[{}]", self.element(1)));
        }
        let mut items = Vec::new();
        for gear in worn {
            let id = self.add_gear(gear);
            items.push(if items.contains(&id) { self.second(gear) } else { id });
        }
        let stats = vec![("tp".into(), only_if(self.has_tp && has(&traits, 62, 3), "0"))];
        let own = self.battler_fields((source, &hero.name), stats, [own, inherited]);
        let attack = traits.iter().filter(|it| it.code == 35 && self.attacks.contains(&it.data_id));
        let attack = self.skill(attack.map(|it| it.data_id).max().unwrap_or(1)).unwrap_or_default();
        let fields = [
            ("name", quoted(&hero.name)),
            ("like", quoted(&self.id("actors", of_class, &class.name))),
            ("items", list(items.iter().map(|it| quoted(it)))),
            ("brain", self.hero_brain(&entry, class, &traits)),
            ("measure", format!("Hits({attack:?})")),
        ];
        self.add("actors", &entry.1, record(fields.into_iter().chain(own)));
        entry.1
    }

    /// An item is held once at most, so the other hand gets a copy.
    fn second(&mut self, (source, gear): Worn) -> String {
        let id = self.id("items", format!("second {source}"), &format!("second {}", gear.name));
        let first = self.add_gear((source, gear));
        self.copy("items", &first, &id);
        id
    }

    /// It attacks. The skills after that are there for the players who choose for themselves.
    fn hero_brain(&mut self, entry: &Entry, class: &Row<Class>, traits: &[Trait]) -> String {
        let granted = traits.iter().filter(|it| it.code == 43).map(|it| (it.data_id, 1));
        let mut known = BTreeMap::new();
        for (skill, level) in
            class.learnings.iter().map(|it| (it.skill_id, it.level)).chain(granted)
        {
            known.entry(skill).and_modify(|it| *it = level.min(*it)).or_insert(level);
        }
        known.retain(|skill, _| {
            self.game.skills.get(*skill).is_some_and(|it| has(traits, 41, it.stype_id))
        });
        known.insert(GUARD, 1);
        let mut rules = vec![
            format!(r#"If("restricted", With({}, Brain("attack")))"#, self.at_random("Foes")),
            r#"With(First(Foes), Brain("attack"))"#.into(),
        ];
        for (skill, level) in known {
            rules.extend(self.skill(skill).map(|id| format!("Use({id:?})")));
            if level > 1 && !self.attacks.contains(&skill) {
                self.learnt_late.entry(skill).or_default().push((entry.1.clone(), level));
            }
        }
        format!("First({})", list(rules))
    }
}
