//! Compiles statuses, tags, items and set bonuses, and hooks.

use super::{Compiler, Pending};
use crate::battle::limits::MAX_STACKS;
use crate::battle::rules::{Held, Hook, Moment, Pulse, Redirect, Stacking, Status, StatusKind};
use crate::battle::{Label, StatusId};
use crate::project::model::{self, Actor, Again, Counts, Map, Name, Watch, kind};
use crate::project::resolve::Symbol;
use crate::project::{Id, Kind, Place, Problem};

impl<'m> Compiler<'m> {
    pub(super) fn status_id(
        &mut self,
        id: &Id,
        source: &'m model::Status,
        kind: StatusKind,
    ) -> StatusId {
        if let Some(&known) = self.statuses.get(&source.place) {
            return known;
        }
        let section = if kind == StatusKind::Timed { 2 } else { 1 };
        let rank = (section, self.setting.symbols.names.get_index_of(&**id).unwrap_or(0));
        let label = Label::new(id, &source.name, &source.place);
        let added = self.add_status(label, kind, rank);
        self.rules.statuses[added].again = source.again;
        self.pending.push_back(Pending::Status(added, source));
        added
    }

    /// The unseen status that carries an actor's own hooks. `depth` counts its templates.
    pub(super) fn own_hooks(&mut self, id: &Id, actor: &'m Actor, depth: usize) -> StatusId {
        if let Some(&known) = self.statuses.get(&actor.place) {
            return known;
        }
        let label = Label::new(id, &actor.name, &actor.place);
        let added = self.add_status(label, StatusKind::Own, (0, depth));
        self.pending.push_back(Pending::OwnHooks(added, &actor.hooks));
        added
    }

    fn add_status(&mut self, label: Label, kind: StatusKind, rank: (u8, usize)) -> StatusId {
        let flag = self.add_cells(if kind == StatusKind::Timed { 3 } else { 1 });
        let place = label.place.clone();
        let id = self.rules.statuses.add(Status {
            label,
            kind,
            rank,
            flag,
            bit: Held::NONE,
            again: Again::KeepLonger,
            stacking: None,
            counts: Counts::Time,
            pulses: Vec::new(),
        });
        self.statuses.insert(place, id);
        id
    }

    fn listed<K>(
        &mut self,
        section: &'m Map<K, model::Status>,
        what: &str,
        name: &Name<K>,
        kind: StatusKind,
    ) -> Option<StatusId> {
        let found = section.find(what, &name.id, &name.place).map_err(|problem| {
            match self.setting.symbols.names.get(&*name.id) {
                Some(Symbol { place, .. }) => Problem::error(
                    &name.place,
                    format!("`{}` is {place}, and not a {what}", name.id),
                ),
                None => problem,
            }
        });
        self.reported(found).map(|(id, source)| self.status_id(id, source, kind))
    }

    pub(super) fn timed_status(&mut self, name: &Name<kind::Status>) -> Option<StatusId> {
        self.listed(&self.model.statuses, "status", name, StatusKind::Timed)
    }

    pub(super) fn tag(&mut self, name: &Name<kind::Tag>) -> Option<StatusId> {
        self.listed(&self.model.tags, "tag", name, StatusKind::Mark)
    }

    pub(super) fn item(&mut self, name: &Name<kind::Item>) -> Option<StatusId> {
        self.listed(&self.model.items, "item", name, StatusKind::Mark)
    }

    /// Compiles every stat, status, tag, item and set bonus, whether or not anything reaches it.
    pub(super) fn include_all_conditions(&mut self) {
        for (name, symbol) in &self.setting.symbols.names {
            match symbol.kind {
                Kind::Status | Kind::Tag | Kind::Item | Kind::Set => _ = self.declared_status(name),
                Kind::Stat => _ = self.declared_stat(name),
                _ => {}
            }
        }
    }

    /// The status, tag, item or set bonus that a formula's name has been resolved to.
    pub(super) fn declared_status(&mut self, id: &Id) -> StatusId {
        let model = self.model;
        match self.setting.symbols.kind(id) {
            Some(Kind::Status) => self.status_id(id, &model.statuses[id], StatusKind::Timed),
            _ => {
                // Its name may be declared twice, which is reported already.
                let mark = model.tags.get(id).or(model.items.get(id)).or(model.statuses.get(id));
                self.status_id(id, mark.unwrap_or_else(|| &model.sets[id].bonus), StatusKind::Mark)
            }
        }
    }

    pub(super) fn compile_status(&mut self, id: StatusId, source: &'m model::Status) {
        self.compile_modifiers(id, source);
        self.compile_hooks(id, &source.hooks);
        if source.skips_turn {
            self.rules.turn_skippers.push(id);
        }
        for name in &source.forbids {
            let tag = self.tag(name);
            self.forbidden.extend(tag.map(|tag| (id, tag)));
        }
        if let Some(redirect) = &source.forces_target {
            let (when, to) = (self.condition(redirect.when.as_ref()), self.aim(&redirect.to));
            self.rules.redirects.push(Redirect { status: id, when, to });
        }
        if let Some(brain) = &source.brain {
            let rule = self.brain(brain);
            self.rules.takeovers.push((id, rule));
        }
        if self.rules.statuses[id].kind == StatusKind::Timed {
            self.rules.statuses[id].stacking = source.stacks.as_ref().map(|it| self.stacking(it));
            self.rules.statuses[id].counts = match source.counts {
                Counts::RoundsThenTurn if self.is_on_clock() => Counts::HolderTurns,
                counts => counts,
            };
        }
    }

    fn stacking(&mut self, source: &model::Stacking) -> Stacking {
        let least = if source.own_timers { 0 } else { -MAX_STACKS };
        Stacking {
            min: self.count(&source.min, &[], least, 0),
            max: self.count(&source.max, &[], 0, MAX_STACKS),
            given: self.count(&source.given, &[], -MAX_STACKS, MAX_STACKS),
            has_own_timers: source.own_timers,
        }
    }

    pub(super) fn compile_hooks(&mut self, status: StatusId, hooks: &'m [model::Hook]) {
        for source in hooks {
            let moment = moment_of(&source.on);
            let phase =
                Some(source.phase.as_str()).filter(|phase| !phase.is_empty()).map(Into::into);
            let hook = Hook {
                site: self.site(&source.place),
                status,
                flag: self.rules.statuses[status].flag,
                moment,
                about: match &source.on {
                    model::Moment::BeforeStatus { status: Some(name) } => self.timed_status(name),
                    _ => None,
                },
                watch: source.watch,
                runs_while_fallen: source.while_fallen,
                when: self.condition(source.when.as_ref()),
                spent: (source.once || phase.is_some()).then(|| self.add_cells(1)),
                phase,
                then: self.effects(&source.then),
            };
            self.warn_if_never_run(&source.place, moment);
            match (moment, &source.on) {
                (Some(moment), _) if source.watch == Watch::Holder => {
                    self.rules.hooks[moment as usize].own.push(hook)
                }
                (Some(moment), _) => self.rules.hooks[moment as usize].watching.push(hook),
                (None, model::Moment::Every { seconds }) => {
                    if source.watch != Watch::Holder {
                        self.error(
                            &source.place.child("watch"),
                            "`Every` happens to no one, so there is no one to watch",
                        );
                    }
                    let pulse =
                        Pulse { hook, interval: self.duration(seconds), due: self.add_cells(1) };
                    self.rules.pulses.push(pulse);
                }
                (None, _) => {}
            }
        }
    }

    fn warn_if_never_run(&mut self, place: &Place, moment: Option<Moment>) {
        let is_clock = |order: &model::Order| matches!(order, model::Order::Clock { .. });
        let own_turns =
            self.model.encounters.values().filter_map(|encounter| encounter.turns.order.as_ref());
        let mut all_turns = own_turns.chain([&self.model.turns.order]);
        let message = match moment {
            None if !all_turns.clone().any(is_clock) => {
                "this never runs, since `Every` needs a clock"
            }
            Some(Moment::RoundStart | Moment::RoundEnd) if all_turns.all(is_clock) => {
                "this never runs, since a clock has no rounds; use `Every`"
            }
            _ => return,
        };
        self.report(Problem::warning(&place.child("on"), message));
    }

    /// Puts everything in the project's order, so that the order of compiling can't show.
    pub(super) fn finish_statuses(&mut self) {
        let rules = &mut self.rules;
        let timed = rules.status_ids().filter(|&id| rules.statuses[id].kind == StatusKind::Timed);
        rules.timed = timed.map(|id| (id, rules.statuses[id].flag)).collect();
        let rank = |id: StatusId| rules.statuses[id].rank;
        rules.timed.sort_by_key(|(id, _)| rank(*id));
        rules.turn_skippers.sort_by_key(|id| rank(*id));
        let counts_turns = |id: &StatusId| rules.statuses[*id].counts != Counts::Time;
        rules.turn_counted = rules.timed.iter().map(|(id, _)| *id).filter(counts_turns).collect();
        rules.takeovers.sort_by_key(|(id, _)| rank(*id));
        rules.redirects.sort_by_key(|redirect| rank(redirect.status));
        self.forbidden.sort_by_key(|(status, _)| rank(*status));
        for hooks in &mut rules.hooks {
            hooks.own.sort_by_key(|hook| rank(hook.status));
            hooks.watching.sort_by_key(|hook| rank(hook.status));
            hooks.are_unusual |= hooks.own.iter().any(|hook| {
                let can_divert = rules.can_divert && hook.moment.is_some_and(Moment::can_divert);
                can_divert || hook.runs_while_fallen || hook.about.is_some()
            });
        }
        rules.pulses.sort_by_key(|pulse| rank(pulse.hook.status));
        for (index, pulse) in (0..).zip(&rules.pulses) {
            rules.statuses[pulse.hook.status].pulses.push(index);
        }
    }
}

/// Gives nothing for a hook that runs at a steady pace.
fn moment_of(moment: &model::Moment) -> Option<Moment> {
    Some(match moment {
        model::Moment::BattleStart => Moment::BattleStart,
        model::Moment::RoundStart => Moment::RoundStart,
        model::Moment::RoundEnd => Moment::RoundEnd,
        model::Moment::BeforeTurn => Moment::BeforeTurn,
        model::Moment::BeforeAction => Moment::BeforeAction,
        model::Moment::AfterAction => Moment::AfterAction,
        model::Moment::LostTurn => Moment::LostTurn,
        model::Moment::BeforeHitting => Moment::BeforeHitting,
        model::Moment::BeforeHit => Moment::BeforeHit,
        model::Moment::WhileHitting => Moment::WhileHitting,
        model::Moment::WhileHit => Moment::WhileHit,
        model::Moment::AfterHitting => Moment::AfterHitting,
        model::Moment::AfterHit => Moment::AfterHit,
        model::Moment::WhileHealed => Moment::WhileHealed,
        model::Moment::AfterHealed => Moment::AfterHealed,
        model::Moment::Missed => Moment::Missed,
        model::Moment::BeforeStatus { .. } => Moment::BeforeStatus,
        model::Moment::Fall => Moment::Fall,
        model::Moment::Kill => Moment::Kill,
        model::Moment::Every { .. } => return None,
    })
}
