//! Turns skills into moves.

use super::database::{File, Record, Row, Skill};
use super::links::Form;
use super::ron::{
    description, formulas, joined, list, number, only_if, percent, quoted, record, when,
};
use super::script::{self, Outside};
use super::translation::{Entry, Translation};

impl Skill {
    pub fn reaches_fallen(&self) -> bool {
        matches!(self.scope, 9 | 10 | 12 | 13)
    }

    /// Whether its hits take HP.
    pub fn harms(&self) -> bool {
        matches!(self.damage.kind, 1 | 5) && !self.reaches_fallen()
    }

    fn heals(&self) -> bool {
        matches!(self.damage.kind, 3 | 4)
    }

    fn lands_on_mp(&self) -> bool {
        matches!(self.damage.kind, 2 | 4 | 6)
    }

    fn drains(&self) -> bool {
        matches!(self.damage.kind, 5 | 6)
    }

    /// How many foes it picks at random.
    fn picks(&self) -> u32 {
        if (3..=6).contains(&self.scope) { self.scope - 2 } else { 0 }
    }
}

impl Translation<'_> {
    pub fn add_skills(&mut self) {
        for (number, skill) in self.game.skills.iter() {
            if self.skills.contains(&number) {
                self.add_skill(Record(File::Skills, number), skill);
            }
        }
    }

    fn add_skill(&mut self, source: Record, skill: &Row<Skill>) {
        let entry = self.entry("moves", source, &skill.name);
        let is_sealed = self
            .game
            .traits()
            .flat_map(|it| it.2)
            .any(|it| (it.code, it.data_id) == (44, source.1));
        let seals = [
            (skill.stype_id != 0).then(|| self.skill_type(skill.stype_id)),
            is_sealed.then(|| self.seal(source.1)),
        ];
        let mp = match self.times("", "mcr") {
            rate if rate.is_empty() => skill.mp_cost.to_string(),
            rate => format!("floor({}{rate})", skill.mp_cost),
        };
        let costs = [
            ("mp", only_if(skill.mp_cost > 0, mp)),
            ("tp", only_if(skill.tp_cost > 0, skill.tp_cost.to_string())),
        ];
        let mut repeats = skill.repeats.to_string();
        if self.attacks.contains(&source.1) && self.changed.contains("attack_times") {
            let extra = "floor(max(0, attack_times))";
            repeats += &match self.attacks.len() {
                1 => format!(" + {extra}"),
                _ => format!(" + if(attack_skill == {}, {extra}, 0)", source.1),
            };
        }
        let fields = [
            ("name", quoted(&skill.name)),
            ("description", description(&skill.description)),
            ("tags", self.tags(skill, seals.into_iter().flatten())),
            ("target", self.target(skill)),
            ("cost", formulas(costs)),
            ("needs", quoted(&self.needs(source.1, skill))),
        ];
        let action = self.action(&entry, skill, repeats, skill.picks());
        self.add("moves", &entry.1, record(fields.into_iter().chain(action)));
        self.link(&entry, &["cost", "mp"], "mpCost", Form::Cost(9_999));
        self.link(&entry, &["cost", "tp"], "tpCost", Form::Cost(100));
        self.link(&entry, &["values", "speed"], "speed", Form::Whole(-2_000, 2_000));
        self.link(&entry, &["values", "success"], "successRate", Form::Percent);
        if skill.damage.kind != 0 {
            self.link(&entry, &["values", "variance"], "damage/variance", Form::Percent);
        }
    }

    /// A counterattack is one free hit of an attack, to which no one reacts.
    pub fn counterattack(&mut self, number: usize) -> String {
        self.id("moves", format!("counterattack {number}"), "counterattack")
    }

    pub fn add_counterattacks(&mut self) {
        for (number, skill) in self.game.skills.iter() {
            if !self.attacks.contains(&number) || !self.changed.contains("cnt") {
                continue;
            }
            let entry = ("moves", self.counterattack(number));
            self.add("tags", "counter", "()");
            let words =
                format!("One free hit of {}. Keep its damage the same as that move's.", skill.name);
            let fields = [
                ("name", quoted("Counterattack")),
                ("description", description(&words)),
                ("tags", self.tags(skill, ["counter".into()])),
            ];
            let action = self.action(&entry, skill, "1".into(), 0);
            self.add("moves", &entry.1, record(fields.into_iter().chain(action)));
        }
    }

    fn is_reflected_drain(&self, skill: &Skill) -> bool {
        skill.drains() && skill.hit_type == 2 && self.changed.contains("mrf")
    }

    fn tags(&self, skill: &Skill, others: impl IntoIterator<Item = String>) -> String {
        let has_damage = skill.damage.kind != 0;
        let own = [
            ("physical_hit", skill.hit_type == 1),
            ("magical_hit", skill.hit_type == 2),
            ("can_crit", has_damage && skill.damage.critical),
            ("healing", skill.heals()),
            ("weapon_element", has_damage && skill.damage.element_id < 0),
            ("drains", self.is_reflected_drain(skill)),
        ];
        let own = own.into_iter().map(|(tag, holds)| only_if(holds, tag));
        list(own.chain(others).map(|tag| quoted(&tag)))
    }

    /// A skill for the fallen is used, and paid for, even when no one has fallen.
    fn target(&self, skill: &Skill) -> String {
        match skill.scope {
            1 => String::new(),
            2..=6 => "All(Foes)".into(),
            7 => self.at_random("Allies"),
            8 => "All(Allies)".into(),
            9 | 12 => r#"Highest(AnyAllies, "it.fallen")"#.into(),
            10 | 13 => "All(AnyAllies)".into(),
            14 => "All(Everyone)".into(),
            _ => "User".into(),
        }
    }

    fn needs(&mut self, number: usize, skill: &Skill) -> String {
        let late = self.learnt_late.get(&number).into_iter().flatten();
        let late =
            joined(late.map(|(hero, level)| format!("user == {hero} and level < {level}")), " or ");
        let types =
            [skill.required_wtype_id1, skill.required_wtype_id2].into_iter().filter(|it| *it != 0);
        let armed = joined(Vec::from_iter(types.map(|it| self.holds_weapon(it))), " or ");
        let [late, armed] = [(late, "not ("), (armed, "(not in_party or ")]
            .map(|(inside, start)| only_if(!inside.is_empty(), format!("{start}{inside})")));
        joined([late, armed], " and ")
    }

    pub fn holds_weapon(&mut self, kind: usize) -> String {
        let name = format!("holds {}", self.game.system.weapon_types.of(kind));
        let stat = self.id("stats", format!("holds {kind}"), &name);
        self.declare(&stat, "()");
        stat
    }

    /// The fields that say what a skill does to its targets.
    fn action(
        &mut self,
        entry: &Entry,
        skill: &Row<Skill>,
        repeats: String,
        picks: u32,
    ) -> Vec<(&'static str, String)> {
        let has_damage = skill.damage.kind != 0;
        let element = usize::try_from(skill.damage.element_id).ok();
        let element =
            element.filter(|it| has_damage && self.game.system.elements.numbers().contains(it));
        let values = formulas([
            ("element", element.map(|it| self.element(it)).unwrap_or_default()),
            ("success", only_if(skill.success_rate != 100.0, percent(skill.success_rate / 100.0))),
            (
                "variance",
                only_if(
                    has_damage && skill.damage.variance != 20.0,
                    percent(skill.damage.variance / 100.0),
                ),
            ),
            ("speed", only_if(skill.speed != 0.0, number(skill.speed))),
        ]);
        let mut fields = vec![("values", values)];
        if skill.scope == 0 {
            // Only a common event outlives having no target.
            self.effects(entry, skill);
            return fields;
        }
        let damage = if has_damage { self.damage(entry, skill) } else { "0".into() };
        let effects = self.effects(entry, skill);
        if skill.reaches_fallen() {
            fields.push((
                "then",
                list([on_the_fallen(skill, has_damage.then_some(&damage), effects)]),
            ));
            return fields;
        }
        let reads_steps = self.has_attack_states()
            && skill.effects.iter().any(|it| (it.code, it.data_id) == (21, 0));
        let is_sure =
            skill.hit_type == 0 && skill.success_rate >= 100.0 && repeats == "1" && picks == 0;
        if is_sure && !has_damage && !reads_steps {
            fields.push(("then", list([effects])));
            return fields;
        }
        if self.records.contains_key(entry) && picks == 0 && repeats.parse::<u32>().is_ok() {
            self.link(entry, &["hits"], "repeats", Form::Whole(1, 9));
        }
        let can_fell_user =
            ["cnt", "mrf"].iter().any(|it| self.changed.contains(*it)) || skill.scope >= 7;
        let has_many_hits = repeats != "1" || matches!(skill.scope, 2 | 4..=6 | 8 | 14);
        let hits = match (picks, &*repeats) {
            (0, "1") => String::new(),
            (0, _) => repeats,
            (_, "1") => "target.picks".into(),
            _ => format!("target.picks * ({repeats})"),
        };
        fields.extend([
            ("damage", quoted(&damage)),
            ("hits", quoted(&hits)),
            (
                "heals",
                only_if(skill.heals() || !has_damage && matches!(skill.scope, 7 | 8 | 11), "true"),
            ),
            ("on_stat", only_if(skill.lands_on_mp(), quoted("mp"))),
            ("outlasts_user", only_if(skill.harms() && can_fell_user && has_many_hits, "true")),
            ("before", list([self.picking(picks)])),
            ("on_hit", list([self.drain(skill), effects])),
            (
                "after",
                list([only_if(self.is_reflected_drain(skill), r#"Run("forget_reflector")"#)]),
            ),
        ]);
        fields
    }

    /// Random targets are all picked before the first hit, so a hit on one who has fallen is wasted.
    fn picking(&mut self, picks: u32) -> String {
        if picks == 0 {
            return String::new();
        }
        self.declare("picks", r#"(description: "How often the move under way has picked it")"#);
        let pick = format!(r#"ForEach({}, [Add("target.picks")])"#, self.at_random("Foes"));
        format!(r#"ForEach(All(Foes), [Set("target.picks", 0)]), Repeat({picks}, [{pick}])"#)
    }

    fn drain(&self, skill: &Skill) -> String {
        let gain =
            if skill.lands_on_mp() { r#"Add("target.mp", "lost")"# } else { r#"Heal("lost")"# };
        let gainer = match self.is_reflected_drain(skill) {
            true => r#"Highest(Everyone, "2 * it.reflector + (it == user)")"#,
            false => "User",
        };
        only_if(skill.drains(), format!("ForEach({gainer}, [{gain}])"))
    }

    fn damage(&mut self, entry: &Entry, skill: &Row<Skill>) -> String {
        let translated = script::translate(&skill.damage.formula, &mut |outside| match outside {
            Outside::State(number) => self.state(number),
            Outside::Variable(number) => Some(self.game_value(
                "Variable",
                number,
                self.game.system.variables.of(number),
                entry,
            )),
        });
        let (name, written) = (&skill.name, skill.damage.formula.replace('`', "'"));
        if let Some(gap) = translated.gap {
            self.caveat(format!("The formula of {name}, `{written}`, {gap}."), Some(entry));
        } else if self.records.contains_key(entry) && !skill.reaches_fallen() {
            self.link(entry, &["damage"], "damage/formula", Form::Formula);
        }
        translated.formula
    }
}

/// A hit needs someone standing, so the fallen stand with no HP for as long as a heal takes.
fn on_the_fallen(skill: &Skill, damage: Option<&String>, effects: String) -> String {
    let hit = damage.map(|amount| {
        let hit = record([
            ("amount", quoted(amount)),
            ("heals", only_if(skill.heals(), "true")),
            ("on_stat", only_if(skill.lands_on_mp(), quoted("mp"))),
        ]);
        let stands = when("target.fallen", r#"Revive(1), Set("target.hp", 0)"#.into());
        if skill.damage.kind == 3 {
            format!("Together([{stands}, Damage{hit}])")
        } else {
            format!("Damage{hit}")
        }
    });
    let is_reached = match skill.scope {
        9 | 10 => "target.fallen",
        12 => "in_party",
        _ => "",
    };
    let lands = only_if(skill.success_rate < 100.0 && hit.is_none(), "chance(move.success)");
    let once = when(
        &joined([is_reached.into(), lands], " and "),
        joined([hit.unwrap_or_default(), effects], ", "),
    );
    if skill.repeats > 1 && !once.is_empty() {
        format!("Repeat({}, [{once}])", skill.repeats)
    } else {
        once
    }
}
