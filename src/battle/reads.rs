//! Which stats, and whose, an actor's first decision can depend on. In doubt, a stat counts as read.

use foldhash::{HashMap, HashSet};

use super::rules::{
    Aim, Amount, Base, Build, Choice, Code, Condition, Effect, EffectKind, Int, Moment, Offset,
    Otherwise, Owner, Pick, Primitive, Reading, RuleId, StatHome, Wait, cell,
};
use super::{Adjustment, MoveId, Rules, StatId, State};
use crate::formula::Term;
use crate::project::model::Group;

/// A set of actors, as the one who decides sees them.
type Whose = u8;
const OWN: Whose = 1;
const OTHER_ALLIES: Whose = 2;
const FOES: Whose = 4;
const ANYONE: Whose = OWN | OTHER_ALLIES | FOES;

/// The moments that come between entering and deciding.
const OPENING: [Moment; 5] = [
    Moment::BattleStart,
    Moment::RoundStart,
    Moment::BeforeTurn,
    Moment::BeforeAction,
    Moment::BeforeStatus,
];

pub(super) struct DecisionReads {
    label: String,
    /// For each stat's cell, whose is read.
    stats: HashMap<Offset, (StatId, Whose)>,
}

impl DecisionReads {
    pub fn of(rules: &Rules, label: &str, changes: &[Adjustment]) -> Self {
        let stats = rules.stat_ids().filter_map(|id| match rules.stats[id].home {
            StatHome::Own(offset) => Some((offset, (id, 0))),
            StatHome::Pool(_) | StatHome::Window { .. } => None,
        });
        let mut search = Search {
            rules,
            kind: label.split('#').next().unwrap_or(label),
            stats: stats.collect(),
            held: HashSet::default(),
            visited: HashSet::default(),
        };
        search.opening(changes);
        Self { label: label.to_owned(), stats: search.stats }
    }

    pub fn has_rolled_stats(&self, rules: &Rules) -> bool {
        let mut rolled = rules.builds.0.iter().flat_map(|build| &build.rolled);
        rolled.any(|(id, _)| self.stats.values().any(|&(read, whose)| read == *id && whose != 0))
    }

    /// `state`, with 0 for each stat that the decision can't read.
    pub fn visible_part(&self, rules: &Rules, state: &State) -> State {
        let (decider, mut visible) = (state.find(rules, &self.label), state.clone());
        for actor in state.actors(rules) {
            let who = match decider {
                Some(decider) if decider == actor => OWN,
                Some(decider) if state.team(decider) == state.team(actor) => OTHER_ALLIES,
                Some(_) => FOES,
                None => OTHER_ALLIES | FOES,
            };
            for (&offset, _) in self.stats.iter().filter(|(_, (_, whose))| whose & who == 0) {
                *visible.at(actor, offset) = 0;
            }
        }
        visible
    }
}

/// Who can be the user, the target and `it`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Roles([Whose; 3]);

impl Roles {
    const UNKNOWN: Self = Self([ANYONE; 3]);

    /// The locals and the globals hold no actor's stat.
    fn of(self, base: Base) -> Whose {
        self.0.get(base as usize).copied().unwrap_or(0)
    }

    fn with(mut self, base: Base, whose: Whose) -> Self {
        self.0[base as usize] = whose;
        self
    }

    /// With the members of a group as `it`.
    fn among(self, seen_by: Base, group: Group) -> Self {
        let members = match group {
            _ if self.of(seen_by) != OWN => ANYONE,
            Group::Foes | Group::FallenFoes | Group::AnyFoes => FOES,
            Group::Allies | Group::FallenAllies | Group::AnyAllies | Group::Bench => {
                OWN | OTHER_ALLIES
            }
            Group::OtherAllies | Group::Ahead | Group::Behind | Group::Adjacent => OTHER_ALLIES,
            Group::Everyone => ANYONE,
        };
        self.with(Base::It, members)
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Visit {
    Rule(RuleId),
    Stat(StatId),
}

struct Search<'a> {
    rules: &'a Rules,
    /// The id of the actor who decides.
    kind: &'a str,
    stats: HashMap<Offset, (StatId, Whose)>,
    /// The flags of the statuses that anyone can have.
    held: HashSet<Offset>,
    visited: HashSet<(Visit, Roles)>,
}

impl<'a> Search<'a> {
    fn opening(&mut self, changes: &[Adjustment]) {
        let rules = self.rules;
        let bonuses = rules.sides.iter().flat_map(|side| &side.bonuses).map(|bonus| bonus.status);
        let given = bonuses.chain(changes.iter().filter_map(Adjustment::status));
        self.held.extend(given.map(|id| rules.statuses[id].flag));
        for build in &rules.builds.0 {
            let rolled = build.rolled_marks.iter().map(|(flag, _)| flag);
            self.held.extend(build.fixed.iter().map(|(offset, _)| offset).chain(rolled));
            // What an actor reads of itself on entering is settled before paths can meet.
            let entering = Roles::UNKNOWN.with(Base::User, 0);
            let starting = build.rolled.iter().map(|(_, code)| code);
            let starting = starting.chain(build.rolled_marks.iter().map(|(_, code)| code));
            starting.for_each(|code| self.term(&code.term, entering));
            if !rules.is_hp_simple {
                [StatId::HP, StatId::MAX_HP].into_iter().for_each(|id| self.rules_of(id, entering));
            }
            let limited = build.roles.iter().filter(|(id, _)| rules.stats[*id].is_limited);
            limited.for_each(|(id, _)| self.rules_of(*id, entering));
        }
        if !changes.is_empty() {
            self.refit_hp();
        }
        self.term(&rules.turns.actions.term, Roles::UNKNOWN);
        for build in self.own_builds() {
            self.rule(build.brain, Roles([OWN; 3]));
        }
        for (_, rule) in &rules.takeovers {
            self.rule(*rule, Roles([OWN; 3]));
        }
        if rules.reads_plans {
            self.read_everything();
        }
        // A hook can give a status that has hooks of its own.
        let hooks = OPENING.iter().map(|&moment| &rules.hooks[moment as usize]);
        let mut unread = Vec::from_iter(hooks.flat_map(|it| it.own.iter().chain(&it.watching)));
        while let Some(position) = unread.iter().position(|hook| self.held.contains(&hook.flag)) {
            let hook = unread.swap_remove(position);
            self.condition(&hook.when, Roles::UNKNOWN);
            self.effects(&hook.then);
        }
    }

    fn own_builds(&self) -> impl Iterator<Item = &'a Build> + use<'a> {
        let (rules, kind) = (self.rules, self.kind);
        rules.builds.0.iter().filter(move |build| &*rules.kind(build.kind).id == kind)
    }

    fn read(&mut self, offset: Offset, whose: Whose) {
        let Some((id, known)) = self.stats.get_mut(&offset).filter(|it| whose & !it.1 != 0) else {
            return;
        };
        *known |= whose;
        let id = *id;
        self.rules_of(id, Roles::UNKNOWN.with(Base::User, whose));
        if id == StatId::HP {
            self.read(cell::MAX_HP, whose);
        }
    }

    fn read_everything(&mut self) {
        self.stats.values_mut().for_each(|(_, whose)| *whose = ANYONE);
    }

    /// A change of status can fell someone whose HP has a limit, or a maximum that can be lowered.
    fn refit_hp(&mut self) {
        let max_hp = &self.rules.stats[StatId::MAX_HP];
        let may_be_below = |modifiers: &[(Offset, Code<Amount>)], least: i64| {
            modifiers.iter().any(|(_, code)| {
                !matches!(code.value, Amount::Scaled(Int::Const(top), bottom) if top >= least * bottom)
            })
        };
        if self.rules.stats[StatId::HP].is_limited
            || max_hp.is_limited
            || may_be_below(&max_hp.additions, 0)
            || may_be_below(&max_hp.factors, 1)
        {
            self.read_everything();
        }
    }

    /// A stat's modifiers and limits.
    fn rules_of(&mut self, id: StatId, roles: Roles) {
        if !self.visited.insert((Visit::Stat(id), roles)) {
            return;
        }
        let stat = &self.rules.stats[id];
        for (_, modifier) in stat.additions.iter().chain(&stat.factors) {
            self.term(&modifier.term, roles);
        }
        let own = self.rules.builds.0.iter().flat_map(|build| &build.limits);
        for limit in own.filter(|it| it.0 == id).map(|(_, limit)| limit).chain(&stat.limit) {
            [&limit.min, &limit.max].into_iter().for_each(|end| self.term(&end.term, roles));
        }
    }

    fn stat(&mut self, id: StatId, whose: Whose) {
        match self.rules.stats[id].home {
            StatHome::Own(offset) => self.read(offset, whose),
            StatHome::Pool(_) | StatHome::Window { .. } => {}
        }
        self.rules_of(id, Roles::UNKNOWN.with(Base::User, whose));
    }

    fn rule(&mut self, id: RuleId, mut roles: Roles) {
        if !self.visited.insert((Visit::Rule(id), roles)) {
            return;
        }
        let choice = &self.rules.brain_rules[id].choice;
        match choice {
            Choice::Use(id) => self.gates(*id, roles),
            Choice::Table(entries, _) | Choice::Reweighed(entries, _) => {
                if let Choice::Reweighed(_, reweigh) = choice {
                    self.term(&reweigh.share.term, roles);
                }
                for entry in entries {
                    self.term(&entry.weight.term, roles);
                    self.condition(&entry.needs, roles);
                    if let Otherwise::Redraw(limit, _) = &entry.otherwise {
                        self.term(&limit.term, roles);
                    }
                }
            }
            Choice::If(when, ..) | Choice::Phase { when, .. } => self.condition(when, roles),
            Choice::With(aim, _) | Choice::Each(aim, _) => {
                roles = roles.with(Base::Target, self.aim(aim, roles, true))
            }
            Choice::Do(effects, _) => self.effects(effects),
            Choice::First(_) | Choice::Sequence { .. } | Choice::Wait => {}
        }
        choice.inner().into_iter().for_each(|inner| self.rule(inner, roles));
    }

    fn gates(&mut self, id: MoveId, roles: Roles) {
        let rule = &self.rules.moves[id];
        for (stat, cost) in &rule.costs {
            self.stat(*stat, OWN);
            self.term(&cost.term, roles);
        }
        rule.use_limit.iter().for_each(|limit| self.term(&limit.term, roles));
        self.condition(&rule.needs, roles);
        self.aim(&rule.aim, roles, false);
    }

    /// Gives whom it can find. Unless it `picks`, it is only asked whether there is anyone.
    fn aim(&mut self, aim: &Aim, roles: Roles, picks: bool) -> Whose {
        match aim {
            Aim::Usual => {
                let builds: Vec<_> = match roles.of(Base::User) {
                    OWN => self.own_builds().collect(),
                    _ => self.rules.builds.0.iter().collect(),
                };
                let aims = builds.into_iter().filter(|build| build.aim != Aim::Usual);
                aims.fold(roles.of(Base::Target), |all, it| all | self.aim(&it.aim, roles, picks))
            }
            Aim::User => roles.of(Base::User),
            Aim::Current => roles.of(Base::Target),
            Aim::Named(_) => ANYONE,
            Aim::Among(among) => {
                let each = roles.among(Base::User, among.group);
                self.condition(&among.when, each);
                if picks {
                    among.count.iter().for_each(|count| self.term(&count.term, roles));
                    match &among.pick {
                        Pick::Lowest(by) | Pick::Highest(by) | Pick::Weighted(by) => {
                            self.term(&by.term, each)
                        }
                        Pick::All | Pick::First | Pick::Evenly => {}
                    }
                }
                each.of(Base::It)
            }
        }
    }

    fn effects(&mut self, effects: &[Effect]) {
        let roles = Roles::UNKNOWN;
        for effect in effects {
            match &effect.kind {
                EffectKind::Strike(_) | EffectKind::Summon(_) | EffectKind::As(..) => {
                    self.read_everything()
                }
                EffectKind::Primitive(primitive) => self.primitive(primitive),
                EffectKind::If(when, then, otherwise) => {
                    self.condition(when, roles);
                    [then, otherwise].into_iter().for_each(|list| self.effects(list));
                }
                EffectKind::Repeat(times, then) => {
                    self.term(&times.term, roles);
                    self.effects(then);
                }
                EffectKind::ForEach(aim, then) => {
                    self.aim(aim, roles, true);
                    for redirect in &self.rules.redirects {
                        self.condition(&redirect.when, roles);
                        self.aim(&redirect.to, roles, true);
                    }
                    self.effects(then);
                }
                EffectKind::Choose(branches) => {
                    branches.odds.weights.iter().for_each(|it| self.term(&it.term, roles));
                    branches.effects.iter().for_each(|list| self.effects(list));
                }
                EffectKind::Scope(_, then) | EffectKind::Together(then) => self.effects(then),
                EffectKind::Store(store) => self.term(&store.code.term, roles),
            }
        }
    }

    fn primitive(&mut self, primitive: &Primitive) {
        let roles = Roles::UNKNOWN;
        match primitive {
            // These can fell someone, or set off any hook.
            Primitive::Lose { .. }
            | Primitive::Heal(_)
            | Primitive::Revive(_)
            | Primitive::Use { .. }
            | Primitive::Write { stat: StatId::HP | StatId::MAX_HP, .. } => self.read_everything(),
            Primitive::Write { stat, value, .. } => {
                self.term(&value.term, roles);
                self.rules_of(*stat, roles);
            }
            Primitive::Give { status, duration, stacks } => {
                stacks.iter().for_each(|count| self.term(&count.term, roles));
                self.held.insert(self.rules.statuses[*status].flag);
                duration.iter().for_each(|duration| self.wait(duration, roles));
                self.refit_hp();
            }
            Primitive::Remove(_) | Primitive::Clear => self.refit_hp(),
            Primitive::GrantActions { count, .. } | Primitive::Shift(count) => {
                self.term(&count.term, roles)
            }
            // Nothing that is delayed lands before the decision.
            Primitive::Delay(..) | Primitive::Hasten(_) => {}
            Primitive::Flee | Primitive::Cancel | Primitive::Redirect | Primitive::Swap => {}
        }
    }

    fn condition(&mut self, condition: &Condition, roles: Roles) {
        condition.iter().for_each(|clause| self.term(&clause.term, roles));
    }

    fn wait(&mut self, wait: &Wait, roles: Roles) {
        match wait {
            Wait::Count(code) => self.term(&code.term, roles),
            Wait::Ticks(code) => self.term(&code.term, roles),
        }
    }

    fn term(&mut self, term: &Term<Reading>, mut roles: Roles) {
        let user = roles.of(Base::User);
        match term.reading() {
            Some(Reading::As(Owner::Bound(base))) => {
                roles = roles.with(Base::User, roles.of(*base))
            }
            Some(Reading::As(_)) => roles = roles.with(Base::User, ANYONE),
            Some(Reading::Over(_, group)) => roles = roles.among(Base::User, *group),
            Some(Reading::Stat(id) | Reading::Unmodified(id)) => self.stat(*id, user),
            Some(Reading::Available(id)) => self.gates(*id, Roles::UNKNOWN),
            Some(Reading::HpShare) => self.stat(StatId::HP, user),
            None
            | Some(
                Reading::Derived(_)
                | Reading::Local(_)
                | Reading::Clock(_)
                | Reading::Curve(_)
                | Reading::Chart(_)
                | Reading::Pick
                | Reading::Position
                | Reading::MoveValue(_)
                | Reading::Planned
                | Reading::Cell(_)
                | Reading::IsSummoned
                | Reading::Is(..)
                | Reading::IsKind(_)
                | Reading::MoveIs(_)
                | Reading::MoveHas(_)
                | Reading::Dice
                | Reading::Between
                | Reading::Chance
                | Reading::Proc(_)
                | Reading::LastMove(..)
                | Reading::Streak(_)
                | Reading::Recent(..)
                | Reading::RecentSum(_),
            ) => {}
        }
        term.arguments.iter().for_each(|argument| self.term(argument, roles));
    }
}
