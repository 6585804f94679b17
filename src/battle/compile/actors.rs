//! Compiles an actor as one slot, one summon or one cell of the table sets it up.

use foldhash::HashMap;

use super::bind::Binding;
use super::{Compiler, Pending};
use crate::battle::fast::Value;
use crate::battle::rules::{
    Aim, Build, BuildId, Choice, Code, Int, Kind, Offset, StatHome, StatRole, cell, scaled,
};
use crate::battle::{KindId, Label, StatId, StatusId};
use crate::formula::Number;
use crate::project::model::{Actor, At, Formula, Map, Name, Slot, Target, kind};
use crate::project::resolve::{BrainSource, Lineage, Rank};
use crate::project::{Id, Place, Problem};

/// How an actor is to be set up.
pub(super) struct Request<'m> {
    pub lineage: Lineage<'m>,
    /// Its level whatever its own stats say, as from a slot.
    pub level: Option<i64>,
    pub merge: Option<i64>,
    pub slot: Option<&'m Slot>,
    /// Other starting values, from a slot or a summons.
    pub stats: Option<&'m Map<kind::Stat, Formula>>,
    pub side_aim: Option<&'m At<Target>>,
    /// More marks, each with its tier.
    pub marks: Vec<(StatusId, i64)>,
    pub is_passive: bool,
}

/// The place of the slot, the summons or the actor, and the level.
pub(super) type BuildKey = (Place, Option<i64>);

impl<'m> Request<'m> {
    pub fn plain(lineage: Lineage<'m>) -> Self {
        Self {
            lineage,
            level: None,
            merge: None,
            slot: None,
            stats: None,
            side_aim: None,
            marks: Vec::new(),
            is_passive: false,
        }
    }
}

/// The starting values that are known beforehand.
type Known = HashMap<Id, Number>;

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

    pub(super) fn summoned_build(
        &mut self,
        name: &Name<kind::Actor>,
        stats: &'m Map<kind::Stat, Formula>,
    ) -> Option<BuildId> {
        let lineage = self.fighter(&name.id, &name.place)?;
        let place = if stats.is_empty() { &lineage.own().1.place } else { &stats.place }.clone();
        Some(self.shared_build(place, Request { stats: Some(stats), ..Request::plain(lineage) }))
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
            is_untargetable: request.lineage.is_untargetable(),
        };
        let id = self.rules.builds.add(build);
        self.pending.push_back(Pending::Build(id, Box::new(request)));
        id
    }

    pub(super) fn compile_build(&mut self, id: BuildId, request: &Request<'m>) {
        let (lineage, slot) = (&request.lineage, request.slot);
        let known = self.compile_starting_values(id, request);
        self.compile_marks(id, request, &known);
        for name in lineage.members().iter().flat_map(|(_, actor)| &actor.counters) {
            if let Some(stat) = self.stat_id(&name.id) {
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
        let own_brain = slot.and_then(|slot| slot.brain.as_ref()).map(BrainSource::Rule);
        let brain = own_brain.or_else(|| Some(lineage.brain(self.model)?.1));
        self.rules.builds[id].brain = match brain.filter(|_| !request.is_passive) {
            Some(BrainSource::Rule(brain)) => self.brain(brain),
            Some(BrainSource::OwnTable(table)) => self.table(table),
            None => self.add_rule(place, Choice::Wait),
        };
    }

    fn compile_marks(&mut self, id: BuildId, request: &Request<'m>, known: &Known) {
        let mut marks = request.marks.clone();
        for (depth, (name, actor)) in request.lineage.members().iter().enumerate() {
            if !actor.hooks.is_empty() {
                marks.push((self.own_hooks(name, actor, depth), 1));
            }
            marks.extend(actor.items.iter().filter_map(|name| Some((self.item(name)?, 1))));
            for used in &actor.tags {
                let Some(tag) = self.tag(&used.tag) else { continue };
                let when = used.when.as_ref().and_then(|when| {
                    let resolved = self.reported(self.setting.values.resolver().formula(when))?;
                    let term = self.bound(
                        &resolved.term,
                        Binding { place: &when.place, starting: Some(known) },
                    );
                    Some(self.scaled(&when.place, term, 1).map(Value::into_truth))
                });
                match when {
                    Some(test) if !matches!(test.value, Int::Const(_)) => self.rules.builds[id]
                        .rolled_marks
                        .push((self.rules.statuses[tag].flag, test)),
                    Some(test) if test.value == Int::Const(0) => {}
                    _ => marks.push((tag, 1)),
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

    fn compile_starting_values(&mut self, id: BuildId, request: &Request<'m>) -> Known {
        let level = Rank { forced: request.level, usual: self.setting.level };
        let merge = Rank { forced: request.merge, usual: Some(1) };
        let resolver = self.setting.values.resolver();
        let starting = resolver.starting(&request.lineage, request.stats, level, merge);
        self.problems.extend(starting.problems);
        let given = starting.given.keys().filter_map(|name| self.stat_id(name));
        self.rules.builds[id].roles = given.map(|stat| (stat, StatRole::Given)).collect();
        self.rules.builds[id].starts_full = starting.is_full;
        for (name, factor) in request.lineage.inherited(|actor| &actor.per_merge) {
            self.plain_stat(name, &factor.place);
        }
        let mut known = Known::default();
        for (name, (place, term)) in &starting.stats {
            let Some(stat) = self.plain_stat(name, place) else { continue };
            let (home, scale) = (self.rules.stats[stat].home, self.rules.stats[stat].scale);
            let term = self.bound(term, Binding { place, starting: Some(&known) });
            let mut code = self.scaled(place, term, scale);
            if self.rules.is_table {
                // A stat past the limit then fails its own cells, and not the whole table.
                code = code.map(Value::unfolded_if_too_large);
            }
            match (self.rounded(code), home) {
                (Code { value: Int::Const(cell), .. }, StatHome::Own(offset)) => {
                    known.insert(name.clone(), scaled(cell, scale));
                    self.rules.builds[id].fixed.push((offset, cell));
                }
                (code, StatHome::Own(_)) => self.rules.builds[id].rolled.push((stat, code)),
                _ => self
                    .error(place, format!("`{name}` is a pool, which only a side can start with")),
            }
            starting.given.get(name).inspect(|written| self.warn_if_rounded(written, stat));
        }
        known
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
