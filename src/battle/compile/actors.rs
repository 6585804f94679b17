//! Compiles an actor as one slot, one summon or one cell of the table sets it up.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::algebra::Value;
use super::scope::Scope;
use super::{Compiler, Pending};
use crate::battle::fixed::refuse_cycle;
use crate::battle::rules::{
    Aim, Build, BuildId, Choice, Code, Int, Kind, Offset, StatHome, StatRole, cell, scaled,
};
use crate::battle::{KindId, Label, Lineage, StatId, StatusId};
use crate::formula::{Binary, Expr, Number, Syntax};
use crate::project::model::{Actor, At, Formula, Name, Slot, Target, kind};
use crate::project::{Id, Place, Problem};

/// How an actor is to be set up.
pub(super) struct Request<'m> {
    pub lineage: Lineage<'m>,
    /// Its level whatever its own stats say, as from a slot.
    pub level: Option<i64>,
    pub merge: Option<i64>,
    pub slot: Option<&'m Slot>,
    pub side_aim: Option<&'m At<Target>>,
    /// More marks, each with its tier.
    pub marks: Vec<(StatusId, i64)>,
    pub is_passive: bool,
}

/// The place of the slot or the actor, and the level.
pub(super) type BuildKey = (Place, Option<i64>);

impl<'m> Request<'m> {
    pub fn plain(lineage: Lineage<'m>) -> Self {
        Self {
            lineage,
            level: None,
            merge: None,
            slot: None,
            side_aim: None,
            marks: Vec::new(),
            is_passive: false,
        }
    }
}

/// An actor's starting values, while they are put in order.
struct Starting<'m> {
    formulas: IndexMap<Id, Formula, RandomState>,
    factors: IndexMap<&'m Id, &'m Formula, RandomState>,
    scope: Scope,
    chain: Vec<Place>,
    done: HashSet<Id>,
}

impl<'m> Compiler<'m> {
    pub(super) fn kind_id(&mut self, id: &Id, actor: &Actor) -> KindId {
        if let Some(&known) = self.kinds.get(id) {
            return known;
        }
        let kind =
            Kind { label: Label::new(id, &actor.name, &actor.place), named: self.add_globals(2) };
        let added = self.rules.kinds.add(kind);
        self.kinds.insert(id.clone(), added);
        added
    }

    /// The lineage of an actor who is to enter a battle.
    pub(super) fn fighter(&mut self, id: &str, place: &Place) -> Option<Lineage<'m>> {
        let lineage = self.reported(Lineage::named_at(self.model, id, place))?;
        if lineage.own().1.template {
            self.error(place, format!("`{id}` is a template, which can't enter a battle"));
        }
        Some(lineage)
    }

    pub(super) fn summoned_build(&mut self, name: &Name<kind::Actor>) -> Option<BuildId> {
        let lineage = self.fighter(&name.id, &name.place)?;
        Some(self.shared_build(lineage.own().1.place.clone(), Request::plain(lineage)))
    }

    pub(super) fn shared_build(&mut self, place: Place, request: Request<'m>) -> BuildId {
        let key = (place, request.level);
        let id = self.builds.get(&key).copied().unwrap_or_else(|| self.build(request));
        self.builds.insert(key, id);
        id
    }

    pub(super) fn build(&mut self, request: Request<'m>) -> BuildId {
        let (name, actor) = request.lineage.own();
        let build = Build {
            kind: self.kind_id(name, actor),
            row: Vec::new(),
            fixed: Vec::new(),
            rolled: Vec::new(),
            rolled_marks: Vec::new(),
            starts_full: true,
            roles: Vec::new(),
            limits: Vec::new(),
            brain: self.no_rule(&actor.place),
            aim: Aim::Usual,
            is_passive: request.is_passive,
            is_untargetable: request.lineage.members().iter().any(|(_, actor)| actor.untargetable),
        };
        let id = self.rules.builds.add(build);
        self.pending.push_back(Pending::Build(id, Box::new(request)));
        id
    }

    pub(super) fn compile_build(&mut self, id: BuildId, request: &Request<'m>) {
        let (lineage, slot) = (&request.lineage, request.slot);
        let scope = self.compile_starting_values(id, request);
        self.compile_marks(id, request, &scope);
        for name in lineage.members().iter().flat_map(|(_, actor)| &actor.counters) {
            if let Ok(stat) = self.stat_id(&name.id) {
                self.rules.builds[id].roles.insert(0, (stat, StatRole::Counter));
            }
        }
        for (name, source) in lineage.merged(|actor| &actor.limits) {
            if let Some(stat) = self.plain_stat(name, &source.place) {
                let limit = self.limit(stat, source);
                self.rules.builds[id].limits.push((stat, limit));
            }
        }
        let place = &lineage.own().1.place;
        let aim = (slot.and_then(|slot| slot.target.as_ref()).or(request.side_aim))
            .or_else(|| lineage.nearest(|actor| actor.target.as_ref()));
        self.rules.builds[id].aim = self.usual_aim(aim, place);
        let tables = &self.model.tables;
        let inherited = lineage.members().iter().rev().find_map(|(id, actor)| {
            let table = tables.get(id);
            (actor.brain.is_some() || table.is_some()).then_some((actor.brain.as_ref(), table))
        });
        let own_brain = slot.and_then(|slot| slot.brain.as_ref()).map(|brain| (Some(brain), None));
        self.rules.builds[id].brain = match own_brain.or(inherited).filter(|_| !request.is_passive)
        {
            Some((Some(brain), _)) => self.brain(brain),
            Some((None, Some(table))) => self.table(table),
            _ => self.add_rule(place, Choice::Wait),
        };
    }

    fn compile_marks(&mut self, id: BuildId, request: &Request<'m>, scope: &Scope) {
        let mut marks = request.marks.clone();
        for (depth, (name, actor)) in request.lineage.members().iter().enumerate() {
            if !actor.hooks.is_empty() {
                marks.push((self.own_hooks(name, actor, depth), 1));
            }
            for used in &actor.tags {
                let Some(tag) = self.tag(&used.tag) else { continue };
                let when =
                    used.when.as_ref().map(|when| (when, self.value(when, scope).into_truth()));
                match when {
                    Some((_, Int::Const(0))) => {}
                    Some((_, Int::Const(_))) | None => marks.push((tag, 1)),
                    Some((when, test)) => {
                        let code = Code { site: self.site(&when.place), value: test };
                        self.rules.builds[id]
                            .rolled_marks
                            .push((self.rules.statuses[tag].flag, code));
                    }
                }
            }
        }
        if let Some(slot) = request.slot {
            marks.extend(slot.tags.iter().filter_map(|name| Some((self.tag(name)?, 1))));
            marks.extend(slot.items.iter().filter_map(|name| Some((self.item(name)?, 1))));
        }
        let flags = marks.into_iter().map(|(mark, tier)| (self.rules.statuses[mark].flag, tier));
        self.rules.builds[id].fixed.extend(flags);
    }

    /// Gives the scope in which those that are known beforehand are constants.
    fn compile_starting_values(&mut self, id: BuildId, request: &Request<'m>) -> Scope {
        let own = request.lineage.own().1;
        let slot_stats = request.slot.into_iter().flat_map(|slot| slot.stats.iter());
        let mut formulas: IndexMap<Id, Formula, RandomState> =
            (request.lineage.inherited(|actor| &actor.stats))
                .chain(slot_stats)
                .map(|(name, formula)| (name.clone(), formula.clone()))
                .collect();
        let given = formulas.keys().filter_map(|name| self.stat_id(name).ok());
        self.rules.builds[id].roles = given.map(|stat| (stat, StatRole::Given)).collect();
        let implied = |name: &str, text: &str| {
            (
                Id::from(name),
                Formula { text: text.into(), place: own.place.child("stats").child(name) },
            )
        };
        for (name, forced, usual) in
            [("level", request.level, self.setting.level), ("merge", request.merge, Some(1))]
        {
            if let Some(value) = forced.or(usual.filter(|_| !formulas.contains_key(name))) {
                formulas.extend([implied(name, &value.to_string())]);
            }
        }
        match (formulas.contains_key("hp"), formulas.contains_key("max_hp")) {
            (true, true) => self.rules.builds[id].starts_full = false,
            (true, false) => formulas.extend([implied("max_hp", "hp")]),
            (false, true) => formulas.extend([implied("hp", "max_hp")]),
            (false, false) => {
                if !self.rules.builds[id].is_untargetable && !own.template {
                    self.error(&own.place.child("stats"), "an actor needs `hp`");
                }
                formulas.extend(["hp", "max_hp"].map(|name| implied(name, "1")));
            }
        }
        let factors: IndexMap<_, _, _> =
            request.lineage.inherited(|actor| &actor.per_merge).collect();
        for (name, factor) in &factors {
            self.plain_stat(name, &factor.place);
        }
        let scope = Scope { starting: Some(HashMap::default()), ..Scope::user() };
        let mut starting =
            Starting { formulas, factors, scope, chain: Vec::new(), done: HashSet::default() };
        // `merge` comes first, since `per_merge` reads it unseen.
        let names: Vec<Id> =
            ["merge".into()].into_iter().chain(starting.formulas.keys().cloned()).collect();
        for name in &names {
            self.compile_starting_value(id, name, &mut starting);
        }
        starting.scope
    }

    /// Compiles one starting value, after those that it reads.
    fn compile_starting_value(&mut self, id: BuildId, name: &Id, starting: &mut Starting<'m>) {
        let Some(formula) =
            starting.formulas.get(name).filter(|_| !starting.done.contains(name)).cloned()
        else {
            return;
        };
        if self.reported(refuse_cycle(&starting.chain, &formula.place)).is_none() {
            return;
        }
        starting.chain.push(formula.place.clone());
        for read in self.parse(&formula).iter().flat_map(|expr| own_names(expr)) {
            self.compile_starting_value(id, &read, starting);
        }
        starting.chain.pop();
        starting.done.insert(name.clone());
        let Some(stat) = self.plain_stat(name, &formula.place) else { return };
        let (value, scale) = (
            self.merged_value(&formula, starting.factors.get(name).copied(), &starting.scope),
            self.rules.stats[stat].scale,
        );
        let value = self.in_cell(&formula.place, value, scale);
        match (value, self.rules.stats[stat].home, &mut starting.scope.starting) {
            (Int::Const(cell), StatHome::Own(offset), Some(known)) => {
                known.insert(name.clone(), scaled(cell, scale));
                self.rules.builds[id].fixed.push((offset, cell));
            }
            (value, StatHome::Own(_), _) => {
                let code = Code { site: self.site(&formula.place), value };
                self.rules.builds[id].rolled.push((stat, code));
            }
            _ => self.error(
                &formula.place,
                format!("`{name}` is a pool, which only a side can start with"),
            ),
        }
        self.warn_if_rounded(&formula, stat);
    }

    fn merged_value(
        &mut self,
        formula: &Formula,
        factor: Option<&Formula>,
        scope: &Scope,
    ) -> Value {
        let value = self.value(formula, scope);
        let Some(factor) = factor else { return value };
        let steps =
            self.value(&Formula { text: "merge - 1".into(), place: factor.place.clone() }, scope);
        let merged = self.setting.values.evaluate(factor, &[]).and_then(|each| {
            let growth = Value::binary(Binary::Power, Value::Const(each), steps);
            (growth.and_then(|growth| Value::binary(Binary::Multiply, value, growth)))
                .map_err(|error| Problem::error(&factor.place, error.to_string()))
        });
        self.reported(merged).unwrap_or(Value::Const(Number::ONE))
    }

    fn warn_if_rounded(&mut self, formula: &Formula, stat: StatId) {
        let (name, scale) = (&self.rules.stat(stat).id, Number::from(self.rules.stats[stat].scale));
        let Ok(written) = formula.text.parse::<Number>() else { return };
        if written.times(&scale).is_ok_and(|cell| !cell.is_integer()) {
            let message = format!(
                "{written} is rounded, since `{name}` keeps too few decimal places; `decimals` in `stats` sets how many"
            );
            self.report(Problem::warning(&formula.place, message));
        }
    }

    /// Lays out each build's row, now that the size of a row is known.
    pub(super) fn finish_rows(&mut self) {
        let mut blank = vec![0; self.rules.row_size];
        for stat in &self.rules.stats.0 {
            if let StatHome::Own(offset) = stat.home {
                blank[offset as usize] = stat.default;
            }
        }
        for (index, build) in (0..).zip(&mut self.rules.builds.0) {
            build.row.clone_from(&blank);
            let identity: [(Offset, i64); 2] =
                [(cell::KIND, build.kind.to_cell()), (cell::BUILD, index)];
            for &(offset, value) in build.fixed.iter().chain(&identity) {
                build.row[offset as usize] = value;
            }
        }
    }
}

/// The names that a formula reads of its own user.
fn own_names(expr: &Expr) -> Vec<Id> {
    let mut names = Vec::new();
    expr.walk(&mut |part| match &part.syntax {
        Syntax::Name(word) => names.push(word.text.as_str().into()),
        Syntax::Member(owner, word) if owner.text == "user" => {
            names.push(word.text.as_str().into())
        }
        _ => {}
    });
    names
}
