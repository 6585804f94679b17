//! Compiles brains and weighted tables.

use super::Compiler;
use crate::battle::rules::{Amount, Choice, Entry, Int, Otherwise, Reweigh, Rule, RuleId};
use crate::project::model::{self, At, Brain, Formula, Name, Table};
use crate::project::{Id, Place, Problem};

impl<'m> Compiler<'m> {
    pub(super) fn brain(&mut self, source: &'m At<Brain>) -> RuleId {
        self.shared_rule(&source.place, |compiler| {
            let choice = compiler.choice(&source.value);
            compiler.add_rule(&source.place, choice)
        })
    }

    /// A rule that never chooses anything.
    pub(super) fn no_rule(&mut self, place: &Place) -> RuleId {
        self.add_rule(place, Choice::First(Box::default()))
    }

    pub(super) fn add_rule(&mut self, place: &Place, choice: Choice) -> RuleId {
        let site = self.site(place);
        self.rules.brain_rules.add(Rule { site, choice })
    }

    fn shared_rule(&mut self, place: &Place, compile: impl FnOnce(&mut Self) -> RuleId) -> RuleId {
        let key = (place.clone(), self.has_found_target);
        if let Some(&known) = self.brain_rules.get(&key) {
            return known;
        }
        let id = compile(self);
        self.brain_rules.insert(key, id);
        id
    }

    /// A rule that goes to a named brain or table, which must not lead back to itself.
    fn reference<T>(
        &mut self,
        found: Result<(&Id, &'m T), Problem>,
        place: impl FnOnce(&T) -> &Place,
        compile: impl FnOnce(&mut Self, &'m T) -> RuleId,
    ) -> Choice {
        let rule = found.and_then(|(_, named)| self.expanding(place(named), |c| compile(c, named)));
        Choice::First(self.reported(rule).into_iter().collect())
    }

    pub(super) fn with_found_target<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.has_found_target, true);
        let compiled = compile(self);
        self.has_found_target = outer;
        compiled
    }

    fn brains(&mut self, rules: &'m [At<Brain>]) -> Box<[RuleId]> {
        rules.iter().map(|rule| self.brain(rule)).collect()
    }

    fn choice(&mut self, source: &'m Brain) -> Choice {
        let model = self.model;
        match source {
            Brain::Use { id } => self.use_choice(id),
            Brain::Table { id, reweigh, unavailable } => self.reference(
                model.tables.find("table", &id.id, &id.place),
                |table| &table.place,
                |compiler, table| match (reweigh, unavailable) {
                    (None, None) => compiler.table(table),
                    _ => compiler.table_with(table, reweigh.as_ref(), unavailable.as_ref()),
                },
            ),
            Brain::Brain { id } => self.reference(
                model.brains.find("brain", &id.id, &id.place),
                |brain| &brain.place,
                Self::brain,
            ),
            Brain::First { rules } => Choice::First(self.brains(rules)),
            Brain::If { when, then, otherwise, phase } => {
                let (when, then) = (self.condition(Some(when)), self.brain(then));
                let otherwise = otherwise.as_ref().map(|rule| self.brain(rule));
                if phase.is_empty() {
                    return Choice::If(when, then, otherwise);
                }
                Choice::Phase {
                    name: phase.as_str().into(),
                    entered: self.add_cells(1),
                    when,
                    then,
                    otherwise,
                }
            }
            Brain::Sequence { rules, once } => {
                Choice::Sequence { next: self.add_cells(1), rules: self.brains(rules), once: *once }
            }
            Brain::With { target, then } => {
                Choice::With(self.aim(target), self.with_found_target(|c| c.brain(then)))
            }
            Brain::Each { target, then } => {
                Choice::Each(self.aim(target), self.with_found_target(|c| c.brain(then)))
            }
            Brain::Do { effects, then } => {
                Choice::Do(self.effects(effects), then.as_ref().map(|rule| self.brain(rule)))
            }
            Brain::Wait => Choice::Wait,
        }
    }

    fn use_choice(&mut self, name: &Name<model::kind::Move>) -> Choice {
        self.named_move(name).map_or(Choice::First(Box::default()), Choice::Use)
    }

    pub(super) fn table(&mut self, table: &'m Table) -> RuleId {
        self.shared_rule(&table.place, |compiler| {
            let entries: Box<[Entry]> =
                table.iter().map(|(id, entry)| compiler.entry(id, entry)).collect();
            if entries
                .iter()
                .all(|entry| matches!(entry.weight.value, Amount::Scaled(Int::Const(0), _)))
            {
                let message = "no entry has a weight above 0, so this table never chooses a move";
                compiler.report(Problem::warning(&table.place, message));
            }
            compiler.add_rule(&table.place, Choice::Table(entries, None))
        })
    }

    /// A table with the rules that one brain has for all its entries.
    fn table_with(
        &mut self,
        table: &'m Table,
        reweigh: Option<&Formula>,
        unavailable: Option<&'m At<model::Otherwise>>,
    ) -> RuleId {
        let mut entries: Box<[Entry]> = table.iter().map(|(id, it)| self.entry(id, it)).collect();
        if let Some(usual) = unavailable.map(|it| self.otherwise(&it.value)) {
            let silent = entries.iter_mut().filter(|it| it.otherwise == Otherwise::LeaveOut);
            silent.for_each(|entry| entry.otherwise = usual.clone());
        }
        let Some(formula) = reweigh else {
            return self.add_rule(&table.place, Choice::Table(entries, None));
        };
        let [weight, top] = ["weight", "top"].map(|name| {
            let (local, rule) = (self.add_local(None), formula.place.parent().unwrap_or_default());
            self.lets.insert(rule.child(name), local);
            local
        });
        let reweigh = Reweigh { weight, top, share: self.weight(formula) };
        self.add_rule(&table.place, Choice::Reweighed(entries, Box::new(reweigh)))
    }

    fn entry(&mut self, id: &Id, source: &'m model::Entry) -> Entry {
        let site = self.site(&source.place);
        let then = match &source.then {
            Some(rule) => self.brain(rule),
            None => {
                let choice = self.use_choice(&Name::new(id.clone(), source.place.clone()));
                self.rules.brain_rules.add(Rule { site, choice })
            }
        };
        Entry {
            id: id.clone(),
            site,
            weight: self.weight(&source.weight),
            needs: self.condition(source.needs.as_ref()),
            then,
            otherwise: self.otherwise(&source.otherwise),
        }
    }

    fn otherwise(&mut self, source: &'m model::Otherwise) -> Otherwise {
        match source {
            model::Otherwise::LeaveOut => Otherwise::LeaveOut,
            model::Otherwise::Instead { rule } => Otherwise::Instead(self.brain(rule)),
            model::Otherwise::FallThrough => Otherwise::FallThrough,
            model::Otherwise::Redraw { limit, fallback } => Otherwise::Redraw(
                self.quantity(limit, 1),
                fallback.as_ref().map(|rule| self.brain(rule)),
            ),
        }
    }
}
