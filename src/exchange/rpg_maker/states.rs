//! Turns states and buffs into statuses, with the effects that give and remove them.

use super::database::{DEATH, File, Record, Row, State};
use super::ron::{self, hook, joined, list, only_if, percent, quoted, record, when};
use super::translation::Translation;

const CANNOT_MOVE: u32 = 4;

impl Translation<'_> {
    pub fn add_states(&mut self) {
        for (number, state) in self.game.states.iter() {
            if self.states.contains(&number) {
                self.add_state(Record(File::States, number), state);
            }
        }
    }

    fn add_state(&mut self, source: Record, state: &Row<State>) {
        let entry = self.entry("statuses", source, &state.name);
        let mut modifiers = self.modifiers(source, &state.name, &state.traits);
        self.link_traits(&entry, &modifiers, None);
        self.note_unmodelled_traits(&entry, &state.name, &state.traits);
        let is_confused = (1..CANNOT_MOVE).contains(&state.restriction);
        if state.restriction > 0 {
            modifiers.flag("restricted");
        }
        match state.restriction {
            2 => modifiers.flag("attacks_anyone"),
            3 => modifiers.flag("attacks_allies"),
            CANNOT_MOVE => modifiers.flag("immobile"),
            _ => {}
        }
        if is_confused {
            self.add_confusion();
        }
        if state.auto_removal_timing == 1 && state.min_turns == 0 {
            self.caveat(
                format!("{} lasts at least 1 turn, and never 0.", state.name),
                Some(&entry),
            );
        }
        let shaken = format!("amount > 0 and chance({})", percent(state.chance_by_damage / 100.0));
        let shaken = hook("AfterHit", &shaken, format!("Remove({:?}, User)", entry.1));
        let fields = [
            ("name", quoted(&state.name)),
            ("skips_turn", only_if(state.restriction == CANNOT_MOVE, "true")),
            ("brain", only_if(is_confused, r#"Brain("confused")"#)),
            ("again", "Replace".into()),
            ("counts", only_if(state.auto_removal_timing == 1, "RoundsThenTurn")),
        ];
        let modifiers = modifiers.fields(only_if(state.remove_by_damage, shaken));
        self.add("statuses", &entry.1, record(fields.into_iter().chain(modifiers)));
    }

    fn add_confusion(&mut self) {
        self.declare("attacks_anyone", "()");
        self.declare("attacks_allies", "()");
        let [ally, foe] = ["Allies", "Foes"]
            .map(|it| format!(r#"With({}, Brain("attack"))"#, self.at_random(it)));
        let rule = format!(
            r#"First([If("attacks_allies or attacks_anyone and chance(50%)", {ally}, {foe}), Wait])"#
        );
        self.add("brains", "confused", rule);
    }

    /// The effect that gives a state to the target, unless something keeps it off.
    pub fn give_state(&mut self, number: usize) -> String {
        let immunity = self.of_state(number, "immunity");
        let is_open = only_if(self.changed.contains(&immunity), format!("not target.{immunity}"));
        if number == DEATH {
            return when(&is_open, r#"Lose("target.hp")"#.into());
        }
        let Some((id, state)) = self.state(number).zip(self.game.states.get(number)) else {
            return String::new();
        };
        let (least, most) = (state.min_turns.max(1), state.max_turns);
        let give = match state.auto_removal_timing {
            0 => format!("Give({id:?})"),
            _ if most <= least => format!("Give({id:?}, {least})"),
            _ => format!(r#"Give({id:?}, "between({least}, {most})")"#),
        };
        let shed = Vec::from_iter(
            state.traits.iter().filter(|it| it.code == 14).map(|it| self.remove_status(it.data_id)),
        );
        let interrupts = if state.restriction > 0 { self.interruption() } else { String::new() };
        let effects = joined([interrupts, give.clone()].into_iter().chain(shed), ", ");
        let is_free = only_if(state.remove_by_restriction, "not target.restricted");
        let effects = when(&joined([is_open, is_free], " and "), effects);
        if effects == give {
            return give;
        }
        let routine =
            self.id("routines", format!("give {number}"), &format!("give {}", state.name));
        self.add("routines", &routine, list([effects]));
        format!("Run({routine:?})")
    }

    pub fn remove_status(&mut self, number: usize) -> String {
        self.state(number).map(|id| format!("Remove({id:?})")).unwrap_or_default()
    }

    /// A first restriction takes the actions that were chosen, even if it ends before they are due.
    fn interruption(&mut self) -> String {
        if !self.has("routines", "interrupt") {
            let ended = self.game.states.iter().filter(|(_, state)| state.remove_by_restriction);
            let ended = Vec::from_iter(ended.map(|(number, _)| self.remove_status(number)));
            let effects =
                joined([r#"Give("interrupted", 1)"#.into()].into_iter().chain(ended), ", ");
            self.add("routines", "interrupt", list([when("not target.restricted", effects)]));
            let words = ron::description("It has lost the actions that it chose for this round.");
            self.add(
                "statuses",
                "interrupted",
                format!("(description: {words}, skips_turn: true)"),
            );
        }
        r#"Run("interrupt")"#.into()
    }

    /// The status that is a parameter's buff and its debuff.
    pub fn buff(&mut self, param: &str) -> String {
        let name = format!("{} buff", param.to_uppercase().replace("MAX_", "Max "));
        let id = self.id("statuses", &name, &name);
        let status = format!(
            r#"(name: {name:?}, multiply: {{{param:?}: "1 + {id} / 4"}}, stacks: (max: 2, min: -2), counts: RoundsThenTurn)"#
        );
        self.add("statuses", &id, status);
        self.changed.insert(param.into());
        id
    }
}
