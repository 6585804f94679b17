//! Binds what a formula's names stand for to this encounter's cells and tables.

use foldhash::HashMap;

use super::Compiler;
use crate::battle::fast::{self, Int};
use crate::battle::limits::MAX_WINDOW;
use crate::battle::rules::{Base, Local, Owner, Reading, StatHome, cell};
use crate::battle::{StatId, StatusId, Team};
use crate::formula::{Binary, Error, History, Number, Roll, Term, Window};
use crate::project::model;
use crate::project::resolve::{self, Fact, Reference, Trait, Who};
use crate::project::{Id, Place, Problem};

type Bound = Result<Term<Reading>, Problem>;

/// The formula that is being bound.
#[derive(Clone, Copy)]
pub(super) struct Binding<'a> {
    pub place: &'a Place,
    /// For a starting value, the user's stats that are known beforehand.
    pub starting: Option<&'a HashMap<Id, Number>>,
}

impl<'a> Binding<'a> {
    pub fn at(place: &'a Place) -> Self {
        Self { place, starting: None }
    }
}

fn leaf(reading: Reading) -> Term<Reading> {
    Term::read(reading, Vec::new())
}

impl Compiler<'_> {
    pub(super) fn bind(&mut self, term: &Term<Reference>, binding: Binding) -> Bound {
        self.count_parts(term.size());
        self.bind_part(term, binding)
    }

    fn bind_part(&mut self, term: &Term<Reference>, binding: Binding) -> Bound {
        term.map(&mut |reference, term| self.reading(reference, term, binding))
    }

    fn reading(
        &mut self,
        reference: &Reference,
        term: &Term<Reference>,
        binding: Binding,
    ) -> Bound {
        let refuse =
            |span, message: &str| Problem::in_formula(binding.place, Error::new(span, message));
        let (model, values) = (self.model, &self.setting.values);
        let reading = match reference {
            Reference::Error(span, message) => return Err(refuse(span, message)),
            Reference::Given(_) | Reference::Figure(..) | Reference::MoveField(_) => {
                return Err(refuse(&term.span, "this has no value in a battle"));
            }
            Reference::Constant(id) => return values.constant(id).map(Term::number),
            Reference::Curve(id) => {
                let (curves, numbers) = (&mut self.rules.curves, values.curve(id)?);
                let known = self.curves.entry(id.clone());
                Reading::Curve(*known.or_insert_with(|| curves.add((id.clone(), numbers))))
            }
            Reference::Chart(id) => Reading::Chart(values.chart(id)?),
            Reference::StatFor(who, id) => return self.stat_for(who, id, term, binding),
            Reference::Local(local) => Reading::Local(self.local(local)),
            Reference::Clock(clock) => {
                self.rules.reads_round |= matches!(clock, crate::project::resolve::Clock::Round);
                Reading::Clock(*clock)
            }
            Reference::Of(who, asked) => {
                let (owner, starting) =
                    (self.owner(who), binding.starting.filter(|_| *who == Who::User));
                return Ok(of(owner, self.of_user(asked, Binding { starting, ..binding })?));
            }
            // An id stands for all of its kind, so that it also fits the second and third.
            Reference::Is(who, Who::Actor(id)) => {
                return Ok(of(
                    self.owner(who),
                    leaf(Reading::IsKind(self.kind_id(id, &model.actors[id]))),
                ));
            }
            Reference::Is(one, other) => Reading::Is(self.owner(one), self.owner(other)),
            Reference::MoveIs(id) => Reading::MoveIs(self.move_id(id, &model.moves[id])),
            Reference::MoveHas(id) => Reading::MoveHas(self.declared_status(id)),
            Reference::MoveValue(id) => Reading::MoveValue(self.value_id(id)),
            Reference::Planned(who) => {
                self.rules.reads_plans = true;
                let asked = Term::read(Reading::Planned, self.arguments(term, binding)?);
                return Ok(of(self.owner(who), asked));
            }
            Reference::Roll(Roll::Dice) => Reading::Dice,
            Reference::Roll(Roll::Between) => Reading::Between,
            Reference::Roll(Roll::Chance) => Reading::Chance,
            Reference::Roll(Roll::Proc) => {
                // A routine is written out for each use, and all of those share one run.
                let key = (binding.place.clone(), term.span.start);
                let run = self.procs.get(&key).copied().unwrap_or_else(|| self.add_cells(2));
                self.procs.insert(key, run);
                Reading::Proc(run)
            }
            Reference::Over(over, group) => {
                self.note_group(*group);
                Reading::Over(*over, *group)
            }
            Reference::History(history, who, id) => {
                return Ok(of(self.owner(who), self.history(*history, id, term, binding)?));
            }
            Reference::Window(window, who, id) => {
                let (owner, stat) = (self.owner(who), self.declared_stat(id));
                let StatHome::Window { offset, .. } = self.rules.stats[stat].home else {
                    return Err(refuse(&term.span, "this must be a rolling window"));
                };
                let reading = match window {
                    // How far back it goes is for the user to say, whoever owns the window.
                    Window::Recent => {
                        return Ok(Term::read(
                            Reading::Recent(owner, stat),
                            self.arguments(term, binding)?,
                        ));
                    }
                    Window::Sum => Reading::RecentSum(stat),
                    Window::Count => Reading::Cell(offset),
                };
                return Ok(of(owner, leaf(reading)));
            }
        };
        Ok(Term::read(reading, self.arguments(term, binding)?))
    }

    fn stat_for(&mut self, who: &Who, id: &Id, term: &Term<Reference>, binding: Binding) -> Bound {
        let (model, owner) = (self.model, self.owner(who));
        let mut arguments = self.arguments(term, binding)?;
        arguments.push(Term::number(self.setting.values.default_of(id)?));
        for member in model.stats[id].for_each.iter().flat_map(|kind| model.members(&kind.id)) {
            let stat = Trait::Stat(model::stat_for(id, member));
            arguments.push(of(owner, self.of_user(&stat, Binding::at(binding.place))?));
        }
        self.count_parts(arguments.len());
        Ok(Term::read(Reading::Pick, arguments))
    }

    fn arguments(
        &mut self,
        term: &Term<Reference>,
        binding: Binding,
    ) -> Result<Vec<Term<Reading>>, Problem> {
        term.arguments.iter().map(|argument| self.bind_part(argument, binding)).collect()
    }

    pub(super) fn local(&self, local: &resolve::Local) -> Local {
        let whole = |offset| Local { offset, scale: Some(1) };
        let known = match local {
            resolve::Local::Base => Some(self.rules.hit.local(cell::BASE)),
            resolve::Local::Amount => Some(self.rules.hit.local(cell::AMOUNT)),
            resolve::Local::SettledAmount => Some(whole(cell::AMOUNT)),
            resolve::Local::Lost => Some(whole(cell::LOST)),
            resolve::Local::Step(position) => {
                self.rules.hit.steps.get(*position).map(|it| it.local)
            }
            resolve::Local::Let(place) => self.lets.get(place).copied(),
        };
        // Only a routine that is checked before its callers can miss one, and that is never played.
        known.unwrap_or(whole(cell::LOST))
    }

    pub(super) fn owner(&mut self, who: &Who) -> Owner {
        match who {
            Who::User => Owner::Bound(Base::User),
            Who::Target => Owner::Bound(Base::Target),
            Who::It => Owner::Bound(Base::It),
            Who::Summoner => Owner::Held(cell::SUMMONER),
            Who::Source(status) => {
                let status: StatusId = self.declared_status(status);
                Owner::Held(self.rules.statuses[status].source())
            }
            Who::Actor(id) => {
                let kind = self.kind_id(id, &self.model.actors[id]);
                Owner::Named(self.rules.kinds[kind].named)
            }
        }
    }

    fn of_user(&mut self, asked: &Trait, binding: Binding) -> Bound {
        Ok(match asked {
            Trait::Fact(Fact::Standing) => leaf(Reading::Cell(cell::STANDING)),
            Trait::Fact(Fact::Fallen) => leaf(Reading::Cell(cell::FALLEN)),
            Trait::Fact(Fact::ActionsLeft) => leaf(Reading::Cell(cell::ACTIONS_LEFT)),
            Trait::Fact(Fact::Summoned) => leaf(Reading::IsSummoned),
            Trait::Fact(Fact::Benched) => leaf(Reading::Cell(cell::BENCHED)),
            Trait::Fact(Fact::InParty) => Term::number(Team::Party as i64)
                .with(Binary::Equal, leaf(Reading::Cell(cell::TEAM))),
            Trait::Fact(Fact::Position) => {
                self.rules.has_lines = true;
                leaf(Reading::Position)
            }
            Trait::Fact(Fact::HpShare) => {
                self.note_read(StatId::MAX_HP);
                leaf(Reading::HpShare)
            }
            Trait::Status(id) => {
                let status = self.declared_status(id);
                leaf(Reading::Cell(self.rules.statuses[status].flag))
            }
            Trait::Derived(id) => self.derived(id)?,
            Trait::Stat(name) => {
                let id = self.declared_stat(name);
                match (self.rules.stats[id].home, binding.starting) {
                    (StatHome::Own(_), Some(known)) => {
                        known.get(name).cloned().map_or(leaf(Reading::Unmodified(id)), Term::number)
                    }
                    _ => {
                        self.note_read(id);
                        leaf(Reading::Stat(id))
                    }
                }
            }
        })
    }

    /// A derived stat, written out.
    pub(super) fn derived(&mut self, id: &str) -> Bound {
        let formula = &self.model.derived[id];
        let resolved = self.setting.values.resolver().formula(formula)?;
        let bound = self.expanding(&formula.place, |it| {
            it.bind(&resolved.term, Binding::at(&formula.place))
        })??;
        Ok(Term::read(Reading::Derived(self.site(&formula.place)), vec![bound]))
    }

    fn history(
        &mut self,
        history: History,
        id: &Id,
        term: &Term<Reference>,
        binding: Binding,
    ) -> Bound {
        let id = self.move_id(id, &self.model.moves[id]);
        let back = match self.arguments(term, binding)?.first() {
            None => 1,
            Some(back) => match fast::fold(&self.rules, back, false).map(|it| it.into_amount()) {
                Ok(fast::Amount::Scaled(Int::Const(count), 1))
                    if (1..=MAX_WINDOW.into()).contains(&count) =>
                {
                    count as u32
                }
                _ => {
                    let message = format!("this must be a fixed number from 1 to {MAX_WINDOW}");
                    return Err(Problem::in_formula(
                        binding.place,
                        Error::new(&back.span, message),
                    ));
                }
            },
        };
        Ok(leaf(match history {
            History::Used => Reading::Cell(self.use_counter(id)),
            History::Available => Reading::Available(id),
            History::Planned => unreachable!("it has a reference of its own"),
            History::LastMove => {
                self.remember_moves(id, back);
                Reading::LastMove(id, back - 1)
            }
            History::Streak => {
                self.remember_moves(id, 1);
                self.rules.streak = self.rules.streak.or_else(|| Some(self.add_cells(1)));
                Reading::Streak(id)
            }
        }))
    }

    /// Gives each actor cells for its latest `count` moves, in which `id` is looked for.
    fn remember_moves(&mut self, id: crate::battle::MoveId, count: u32) {
        if !self.rules.remembered.contains(&id.to_cell()) {
            self.rules.remembered.push(id.to_cell());
        }
        while self.rules.history.len() < count as usize {
            let cell = self.add_cells(1);
            self.rules.history.push(cell);
        }
    }
}

/// `term`, read of `owner`.
fn of(owner: Owner, term: Term<Reading>) -> Term<Reading> {
    if owner == Owner::Bound(Base::User) {
        term
    } else {
        Term::read(Reading::As(owner), vec![term])
    }
}
