//! The names that a search can use, what they mean, and examples.

use std::ops::RangeInclusive;

use super::Finder;
use super::records::Counted;
use super::term::{Fact, Trait, Who};
use crate::battle::{Outcome, Team};
use crate::formula::quote_name;
use crate::project::resolve::NameKind;

/// A name of the search's own, what it stands for, and the same in words.
type Entry<T> = (&'static str, T, &'static str);

const FACTS: [Entry<Fact>; 6] = [
    ("won", Fact::Ended(Outcome::Win), "the party won"),
    ("lost", Fact::Ended(Outcome::Loss), "the party lost"),
    ("drawn", Fact::Ended(Outcome::Draw), "neither side won"),
    ("rounds", Fact::Rounds, "the length"),
    ("round", Fact::Rounds, "the same as rounds"),
    ("seconds", Fact::Seconds, "the length"),
];

const GROUPS: [Entry<Who>; 3] = [
    ("party", Who::Side(Team::Party), "a side"),
    ("enemies", Who::Side(Team::Enemies), "a side"),
    ("everyone", Who::Everyone, "both sides"),
];

const TRAITS: [Entry<Trait>; 14] = [
    ("hp_share", Trait::HpShare, "HP over maximum HP"),
    ("standing", Trait::Standing, "at the end"),
    ("fallen", Trait::Fallen, "at the end"),
    ("summoned", Trait::Summoned, "came by a summons"),
    ("times_fallen", Trait::Did(Counted::Fallen), "how often it fell"),
    ("times_revived", Trait::Did(Counted::Revived), "how often it rose"),
    ("kills", Trait::Did(Counted::Kills), "foes that it felled"),
    ("damage_dealt", Trait::Did(Counted::DamageDealt), "HP in all"),
    ("damage_taken", Trait::Did(Counted::DamageTaken), "HP in all"),
    ("healing_done", Trait::Did(Counted::HealingDone), "HP in all"),
    ("healing_taken", Trait::Did(Counted::HealingTaken), "HP in all"),
    ("turns_lost", Trait::Did(Counted::TurnsLost), "to a status"),
    ("phases", Trait::Did(Counted::Phases), "how many it entered"),
    ("overflows", Trait::Did(Counted::Overflows), "stats that wrapped"),
];

/// A name or a formula, and what it means.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub text: String,
    pub meaning: String,
}

impl Hint {
    fn new(text: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self { text: text.into(), meaning: meaning.into() }
    }
}

impl Finder {
    /// A name of the search's own gives way to the project's, and takes a `_` at its end.
    fn spelled(&self, name: &str, rivals: &[NameKind]) -> String {
        let mut name = name.to_owned();
        while self.declared.iter().any(|(id, meaning)| **id == name && rivals.contains(meaning)) {
            name.push('_');
        }
        name
    }

    fn own<T: Copy>(&self, entries: &[Entry<T>], rivals: &[NameKind]) -> Vec<(Hint, T)> {
        let entry = |&(name, value, meaning): &Entry<T>| {
            (Hint::new(self.spelled(name, rivals), meaning), value)
        };
        entries.iter().map(entry).collect()
    }

    pub(super) fn facts(&self) -> Vec<(Hint, Fact)> {
        let mut facts = self.own(&FACTS, &[NameKind::Constant]);
        facts.retain(|(_, fact)| match fact {
            Fact::Ended(_) => true,
            Fact::Rounds => !self.rules.is_on_clock(),
            Fact::Seconds => self.rules.is_on_clock(),
        });
        facts
    }

    pub(super) fn subjects(&self) -> Vec<(Hint, Who)> {
        let kinds = (self.rules.kind_ids())
            .map(|id| (Hint::new(&*self.rules.kind(id).id, "actor"), Who::Kind(id)));
        self.own(&GROUPS, &[NameKind::Actor]).into_iter().chain(kinds).collect()
    }

    pub(super) fn traits(&self) -> Vec<(Hint, Trait)> {
        let rules = &self.rules;
        let stats = rules.stat_ids().map(|id| {
            let meaning = if rules.is_pool(id) { "pool, at the end" } else { "stat, at the end" };
            (Hint::new(&*rules.stat(id).id, meaning), Trait::Stat(id))
        });
        let statuses = (rules.status_ids())
            .map(|id| (Hint::new(&*rules.status(id).id, "has it at the end"), Trait::Status(id)));
        let own = self.own(&TRAITS, &[NameKind::Stat, NameKind::Status, NameKind::Mark]);
        own.into_iter().chain(stats).chain(statuses).collect()
    }

    /// What `.` follows to name a phase.
    pub(super) fn phase_word(&self) -> String {
        self.spelled("phase", &[NameKind::Actor])
    }
}

impl Finder {
    /// The names that can follow `owner.`, or stand alone, as a formula spells them. Within
    /// `used(…)`, they are moves.
    pub(crate) fn hints(&self, owner: Option<&str>, is_in_used: bool) -> Vec<Hint> {
        fn quoted<T>(names: Vec<(Hint, T)>, tail: &str) -> impl Iterator<Item = Hint> {
            let quote = move |hint: Hint| Hint::new(quote_name(&hint.text) + tail, hint.meaning);
            names.into_iter().map(move |(hint, _)| quote(hint))
        }
        let named = |id: &str, meaning| Hint::new(quote_name(id), meaning);
        let moves = self.rules.move_ids().map(|id| named(&self.rules.move_label(id).id, "move"));
        match (owner, is_in_used) {
            (Some(_), true) => moves.collect(),
            (None, true) => moves.chain(quoted(self.subjects(), ".")).collect(),
            (Some(owner), _) if owner == self.phase_word() => {
                self.phases.iter().map(|name| named(name, "phase")).collect()
            }
            (Some(_), _) => quoted(self.traits(), "").collect(),
            (None, _) => {
                let phase = Hint::new(self.phase_word() + ".", "how many entered it");
                (quoted(self.facts(), "").chain(quoted(self.subjects(), ".")))
                    .chain([Hint::new("used(", "how often a move was used")])
                    .chain((!self.phases.is_empty()).then_some(phase))
                    .chain(self.constants.keys().map(|id| named(id, "constant")))
                    .collect()
            }
        }
    }

    /// The formula for the battles of these [lengths](crate::analysis::Summary::lengths).
    pub(crate) fn lasting(&self, lengths: &RangeInclusive<u32>) -> String {
        let (first, last) = (*lengths.start(), *lengths.end());
        let unit = if self.rules.is_on_clock() { "seconds" } else { "rounds" };
        let unit = self.spelled(unit, &[NameKind::Constant]);
        match (self.rules.is_on_clock(), first) {
            (true, 0 | 1) => format!("{unit} <= {last}"),
            (true, _) => format!("{unit} > {} and {unit} <= {last}", first - 1),
            _ if first == last => format!("{unit} == {first}"),
            _ => format!("{unit} >= {first} and {unit} <= {last}"),
        }
    }

    /// A few formulas about this encounter.
    pub(crate) fn examples(&self) -> Vec<Hint> {
        let rules = &self.rules;
        let [won, lost] = ["won", "lost"].map(|name| self.spelled(name, &[NameKind::Constant]));
        let [party, enemies] = ["party", "enemies"].map(|it| self.spelled(it, &[NameKind::Actor]));
        let mut examples = vec![
            Hint::new(format!("{won} and {party}.standing == 1"), "Won by the last one standing"),
            Hint::new(format!("{lost} and {enemies}.hp_share < 10%"), "Lost by a little"),
        ];
        if let Some(actor) = rules.kind_ids().next().map(|id| rules.kind(id)) {
            let formula = format!("{won} and {}.times_fallen > 0", quote_name(&actor.id));
            examples.push(Hint::new(formula, format!("Won, though {} fell", actor.name)));
        }
        if let Some(used) = rules.move_ids().last().map(|id| rules.move_label(id)) {
            let formula = format!("used({}) >= 3", quote_name(&used.id));
            examples.push(Hint::new(formula, format!("{} three times or more", used.name)));
        }
        if let Some(phase) = self.phases.first() {
            let formula = format!("not {}.{}", self.phase_word(), quote_name(phase));
            examples.push(Hint::new(formula, format!("No one reached “{phase}”")));
        }
        examples
    }
}
