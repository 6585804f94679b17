//! Turns a skill's effects into a move's.

use std::collections::BTreeSet;

use super::database::{DEATH, Effect, Row, Skill};
use super::ron::{joined, list, number, only_if, percent, quoted, when};
use super::traits::PARAMS;
use super::translation::{Entry, Translation};

const LUCK: &str = "(1 + (luk - target.luk) / 1000)";

/// `chance(…)` of a product, or nothing if it is certain.
fn chance(share: f64, factors: String) -> String {
    match (share >= 1.0, factors.strip_prefix(" * ")) {
        (true, None) => String::new(),
        (_, Some(rest)) if share == 1.0 => format!("chance({rest})"),
        _ => format!("chance({}{factors})", percent(share)),
    }
}

impl Translation<'_> {
    /// All that a skill does to one target after its damage.
    pub fn effects(&mut self, entry: &Entry, skill: &Row<Skill>) -> String {
        let effects = Vec::from_iter(skill.effects.iter().map(|it| self.effect(entry, skill, it)));
        let gain = match self.times("", "tcr") {
            rate if rate.is_empty() => skill.tp_gain.to_string(),
            rate => format!("floor({}{rate})", skill.tp_gain),
        };
        let gain = only_if(self.has_tp && skill.tp_gain > 0, format!(r#"Add("tp", {gain:?})"#));
        joined(effects.into_iter().chain([gain]), ", ")
    }

    fn effect(&mut self, entry: &Entry, skill: &Row<Skill>, effect: &Effect) -> String {
        let &Effect { code, data_id: id, value1, value2 } = effect;
        let (param, turns) = (PARAMS.get(id).copied(), number(value1));
        match (code, param) {
            (11, _) => {
                let amount = self.recovery("max_hp", effect);
                let gain = match skill.reaches_fallen() {
                    true => {
                        format!(r#"If("target.fallen", [Revive({amount:?})], [Heal({amount:?})])"#)
                    }
                    false => format!("Heal({amount:?})"),
                };
                let loss = format!("Lose({:?})", format!("-({amount})"));
                joined(
                    [
                        only_if(value1.max(value2) > 0.0, gain),
                        only_if(value1.min(value2) < 0.0, loss),
                    ],
                    ", ",
                )
            }
            (12, _) => format!(r#"Add("target.mp", {:?})"#, self.recovery("max_mp", effect)),
            (13, _) => {
                only_if(self.has_tp, format!(r#"Add("target.tp", {})"#, number(value1.floor())))
            }
            (21, _) if id == 0 => self.attack_states(value1),
            (21, _) => {
                let factors = only_if(skill.hit_type != 0, self.susceptibility(id));
                let is_new = only_if(skill.harms(), self.was_not_shaken_off(id));
                when(&joined([is_new, chance(value1, factors)], " and "), self.give_state(id))
            }
            (22, _) if id == DEATH => when(&chance(value1, String::new()), "Revive(1)".into()),
            (22, _) => when(&chance(value1, String::new()), self.remove_status(id)),
            (31, Some(param)) => format!("Give({:?}, {turns})", self.buff(param)),
            (32, Some(param)) => {
                let rate = self.debuff_rate(param);
                let lands = chance(1.0, format!("{} * {LUCK}", self.times("target.", &rate)));
                when(
                    &lands,
                    format!("Give(status: {:?}, duration: {turns}, stacks: -1)", self.buff(param)),
                )
            }
            (33 | 34, Some(param)) => {
                let (buff, sign) = (self.buff(param), if code == 33 { ">" } else { "<" });
                when(&format!("target.{buff} {sign} 0"), format!("Remove({buff:?})"))
            }
            (41, _) => "Flee(Current)".into(),
            (42, Some(param)) => format!(r#"Add("target.{param}", {})"#, number(value1.floor())),
            _ => {
                let what = match code {
                    43 => "teaches a skill".into(),
                    44 => format!("runs common event {id}"),
                    _ => format!("has an effect of code {code}"),
                };
                self.caveat(format!("{} {what}, which isn't modelled.", skill.name), Some(entry));
                String::new()
            }
        }
    }

    fn recovery(&self, maximum: &str, effect: &Effect) -> String {
        let share =
            only_if(effect.value1 != 0.0, format!("target.{maximum} * {}", percent(effect.value1)));
        let fixed = only_if(effect.value2 != 0.0 || share.is_empty(), number(effect.value2));
        match (joined([share, fixed], " + "), self.times("target.", "rec")) {
            (sum, rate) if rate.is_empty() && effect.value1 == 0.0 => sum,
            (sum, rate) if rate.is_empty() => format!("floor({sum})"),
            (sum, rate) => format!("floor(({sum}){rate})"),
        }
    }

    /// What the chance of a state is multiplied by.
    fn susceptibility(&mut self, state: usize) -> String {
        let rate = self.of_state(state, "rate");
        format!("{} * {LUCK}", self.times("target.", &rate))
    }

    /// In MV, a hit can't give back a state that its damage has just removed.
    fn was_not_shaken_off(&mut self, state: usize) -> String {
        let is_fragile = self.game.states.get(state).is_some_and(|it| it.remove_by_damage);
        let Some(id) = self.state(state).filter(|_| is_fragile && !self.game.is_mz()) else {
            return String::new();
        };
        let step = self.of_state(state, "before");
        self.add("hit", &step, quoted(&format!("target.{id}")));
        format!("target.{id} == {step}")
    }

    pub fn has_attack_states(&self) -> bool {
        self.game.traits().any(|(_, _, traits)| traits.iter().any(|it| it.code == 32))
    }

    fn attack_states(&mut self, share: f64) -> String {
        let traits = self.game.traits().flat_map(|(_, _, traits)| traits);
        let states: BTreeSet<_> = traits.filter(|it| it.code == 32).map(|it| it.data_id).collect();
        let subject = format!("attack states {}", percent(share));
        let routine =
            self.id("routines", &subject, if share == 1.0 { "attack states" } else { &subject });
        if !self.has("routines", &routine) {
            let each = states.into_iter().map(|state| {
                let (own, rolls) =
                    (self.of_state(state, "on attack"), self.of_state(state, "rolls"));
                if !self.changed.contains(&own) {
                    return String::new();
                }
                let lands = chance(share, format!(" * {own}{}", self.susceptibility(state)));
                let lands =
                    joined([format!("{own} > 0"), self.was_not_shaken_off(state), lands], " and ");
                match when(&lands, self.give_state(state)) {
                    roll if self.changed.contains(&rolls) => format!("Repeat({rolls:?}, [{roll}])"),
                    roll => roll,
                }
            });
            let each = list(Vec::from_iter(each));
            if each.is_empty() {
                return each;
            }
            self.add("routines", &routine, each);
        }
        format!("Run({routine:?})")
    }
}
