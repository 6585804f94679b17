//! Turns enemies into actors with tables, and troops into encounters.

use std::collections::{BTreeMap, HashMap};

use super::Party;
use super::database::{Action, Enemy, File, MAX_LEVEL, Record, Row};
use super::heroes::starting;
use super::links::Form;
use super::ron::{joined, list, map, number, only_if, percent, quoted, record};
use super::traits::{Modifiers, PARAMS};
use super::translation::{Entry, Translation};

impl Translation<'_> {
    /// Gives the enemies' ids by their numbers.
    pub fn add_enemies(&mut self) -> BTreeMap<usize, String> {
        let game = self.game;
        let members = Vec::from_iter(
            game.troops.iter().flat_map(|(_, it)| &it.members).map(|it| it.enemy_id),
        );
        let enemies =
            game.enemies.iter().filter(|(number, it)| it.is_named() || members.contains(number));
        enemies
            .map(|(number, it)| (number, self.add_enemy(Record(File::Enemies, number), it)))
            .collect()
    }

    fn add_enemy(&mut self, source: Record, enemy: &Row<Enemy>) -> String {
        let entry = self.entry("actors", source, &enemy.name);
        let mut stats = Vec::new();
        for (index, (param, value)) in
            PARAMS.into_iter().map(starting).zip(enemy.params).enumerate()
        {
            let most = match (index, self.game.is_mz()) {
                (0, _) | (_, true) => 9_999_999,
                (1, _) => 9_999,
                _ => 999,
            };
            stats.push((param.into(), number(if index == 0 { value.max(1.0) } else { value })));
            self.link(
                &entry,
                &["stats", param],
                format!("params/{index}"),
                Form::Whole((index == 0).into(), most),
            );
        }
        let modifiers = self.modifiers(source, &enemy.name, &enemy.traits);
        self.link_traits(&entry, &modifiers, Some("stats"));
        let traits = Vec::from_iter(enemy.traits.iter().copied().filter(|it| it.code != 62));
        self.note_unmodelled_traits(&entry, &enemy.name, &traits);
        let own =
            self.battler_fields((source, &enemy.name), stats, [modifiers, Modifiers::default()]);
        let table = self.add_table(&entry, source, enemy);
        let brain =
            table.map(|id| format!(r#"First([Table({id:?}, "max(0, weight - top + 3)"), Wait])"#));
        let fields = [
            ("name", quoted(&enemy.name)),
            ("like", quoted("battler")),
            ("brain", brain.unwrap_or("Wait".into())),
        ];
        self.add("actors", &entry.1, record(fields.into_iter().chain(own)));
        entry.1
    }

    /// An entry's weight is its rating.
    fn add_table(&mut self, owner: &Entry, source: Record, enemy: &Row<Enemy>) -> Option<String> {
        enemy.actions.iter().find(|it| self.skills.contains(&it.skill_id))?;
        let table = self.entry("tables", source, &owner.1);
        let (mut entries, mut listed) = (Vec::new(), HashMap::new());
        for (position, action) in enemy.actions.iter().enumerate() {
            let Some(skill) = self.skill(action.skill_id) else { continue };
            let nth = *listed.entry(action.skill_id).and_modify(|it| *it += 1).or_insert(1);
            let id = if nth == 1 { skill.clone() } else { format!("{skill} {nth}") };
            self.link(
                &table,
                &[&id, "weight"],
                format!("actions/{position}/rating"),
                Form::Whole(1, 9),
            );
            self.key_last_link(&format!("skill/{}/{nth}", action.skill_id));
            let entry = record([
                ("weight", action.rating.to_string()),
                ("needs", quoted(&self.condition(owner, action))),
                ("then", only_if(nth > 1, format!("Use({skill:?})"))),
            ]);
            entries.push((id, entry));
        }
        self.add("tables", &table.1, map(entries));
        Some(table.1)
    }

    fn condition(&mut self, owner: &Entry, action: &Action) -> String {
        let (a, b) = (action.condition_param1, action.condition_param2);
        let within = |share: &str| {
            let from = only_if(a > 0.0, format!("{share} >= {}", percent(a)));
            joined([from, only_if(b < 1.0, format!("{share} <= {}", percent(b)))], " and ")
        };
        // MV chooses before its counter of turns rises.
        let ahead = f64::from(!self.game.is_mz());
        match action.condition_type {
            1 if b == 0.0 => format!("round == {}", a + ahead),
            1 => format!(
                "round >= {} and mod(round, {b}) == {}",
                a.max(1.0) + ahead,
                (a + ahead) % b
            ),
            2 => within("hp_share"),
            3 => within("mp / max(1, max_mp)"),
            4 => self.state(a as usize).unwrap_or("false".into()),
            5 => format!("any(any_foes, it.level >= {a})"),
            6 => self.game_value(
                "Switch",
                a as usize,
                self.game.system.switches.of(a as usize),
                owner,
            ),
            _ => String::new(),
        }
    }

    /// Gives the encounters' ids by their troops' numbers.
    pub fn add_troops(
        &mut self,
        party: &Party,
        [heroes, enemies]: [&BTreeMap<usize, String>; 2],
    ) -> BTreeMap<usize, String> {
        let members = Vec::from_iter(
            party
                .members
                .iter()
                .filter_map(|it| Some((heroes.get(it)?, self.game.heroes.get(*it)?))),
        );
        let level_of = |initial: usize| party.level.unwrap_or(initial).clamp(1, MAX_LEVEL);
        let lowest =
            members.iter().map(|(_, hero)| level_of(hero.initial_level)).min().unwrap_or(1);
        self.add(
            "constants",
            "party_level",
            format!(r#"(value: {lowest}, description: "The level that troops are fought at")"#),
        );
        let slots = list(members.iter().map(|(id, hero)| {
            let ahead = level_of(hero.initial_level) - lowest;
            let level = format!("level{}", only_if(ahead > 0, format!(" + {ahead}")));
            match hero.max_level.clamp(1, MAX_LEVEL) {
                MAX_LEVEL if ahead == 0 => quoted(id),
                most => format!(r#"(actor: {id:?}, level: "min({level}, {most})")"#),
            }
        }));
        let mut ids = BTreeMap::new();
        for (number, troop) in self.game.troops.iter() {
            let seen = troop.members.iter().filter(|it| !it.hidden);
            let seen = list(seen.filter_map(|it| enemies.get(&it.enemy_id)).map(|id| quoted(id)));
            if seen.is_empty() {
                let note = format!(
                    "Troop {number}, {}, is left out: it starts with no enemy.",
                    troop.name
                );
                self.notes.extend((!troop.members.is_empty()).then_some(note));
                continue;
            }
            let entry = self.entry("encounters", Record(File::Troops, number), &troop.name);
            if troop.pages.iter().any(|page| page.can_run()) {
                self.caveat("The troop's battle events aren't modelled.", Some(&entry));
            }
            if troop.members.iter().any(|it| it.hidden) {
                self.caveat("The troop's hidden members never appear.", Some(&entry));
            }
            let fields = [
                ("name", quoted(&troop.name)),
                ("party", slots.clone()),
                ("enemies", seen),
                ("level", quoted("party_level")),
            ];
            self.add("encounters", &entry.1, record(fields));
            ids.insert(number, entry.1);
        }
        ids
    }
}
