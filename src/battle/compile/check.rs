//! Lists every problem of a project, also in what no encounter reaches.

use indexmap::{IndexMap, IndexSet};

use super::actors::Request;
use super::grid::Grid;
use super::touched::Touched;
use super::{Compiler, GridPart, Setting, encounters};
use crate::battle::limits::MAX_ACTORS_ON_SIDE;
use crate::battle::{Label, Team, Values};
use crate::formula::Number;
use crate::project::model::{Description, Formula, Goal, Model, Name, kind};
use crate::project::resolve::{Lineage, Setup};
use crate::project::{Node, Place, Problem, Shape};

/// The problems that compiling finds in the entries that are `touched`, and in what those reach.
pub(super) fn problems_of(base: &Values, touched: &Touched) -> IndexSet<Problem> {
    let mut problems = checking(base, None, |compiler| compiler.include(touched));
    problems.extend(encounter_problems(base, touched));
    problems.extend(table_problems(base, touched));
    problems
}

/// Compiles under the project's own turns and constants, for the problems alone.
fn checking(
    base: &Values,
    level: Option<i64>,
    start: impl Fn(&mut Compiler<'_>),
) -> IndexSet<Problem> {
    let setting = Setting {
        project: base.project(),
        symbols: base.resolver().symbols(),
        values: base.overriding([]),
        label: Label::new(&"project".into(), "", &Place::root()),
        turns: &base.project().model().turns,
        level,
    };
    let mut compiler = Compiler::new(&setting, true);
    compiler.is_only_checked = true;
    start(&mut compiler);
    compiler.finish();
    compiler.problems
}

/// Encounters that differ only in who meets whom are compiled together, so that a move is once.
fn encounter_problems(base: &Values, touched: &Touched) -> IndexSet<Problem> {
    let (project, model) = (base.project(), base.project().model());
    let (mut problems, mut by_level) = (IndexSet::new(), IndexMap::<_, Vec<_>>::new());
    for (id, _) in model.encounters.iter().filter(|(_, it)| touched.has(&it.place)) {
        let is_usual = |setup: &Setup| {
            setup.stages().is_empty()
                && setup.constants().next().is_none()
                && setup.members().iter().all(|(_, it)| project.get(&it.turns.place).is_none())
        };
        let usual = Setup::of(model, id).ok().filter(is_usual);
        match usual.and_then(|setup| encounters::level_of(base, &setup).ok()) {
            Some(level) => by_level.entry(level).or_default().push(id),
            None => match encounters::compile(base, id, false, |_| {}) {
                Ok((_, found)) => problems.extend(found),
                Err(problem) => drop(problems.insert(problem)),
            },
        }
    }
    for (level, ids) in by_level {
        problems.extend(checking(base, Some(level), |compiler| {
            for setup in ids.iter().filter_map(|id| Setup::of(compiler.model, id).ok()) {
                compiler.rules.sides = Default::default();
                Team::BOTH.into_iter().for_each(|team| compiler.compile_side(team, &setup, None));
            }
        }));
    }
    problems
}

fn table_problems(base: &Values, touched: &Touched) -> IndexSet<Problem> {
    let (model, mut problems) = (base.project().model(), IndexSet::new());
    let Some(progression) = &model.progression else { return problems };
    let is_whole = touched.has(&progression.place);
    let mut units = Grid::units(model);
    units.retain(|id| is_whole || touched.has(&model.actors[id].place));
    if units.is_empty() && !is_whole {
        return problems;
    }
    let enemies = progression.enemies.keys().map(|enemy| (Some(&**enemy), None));
    let loadouts = progression.loadouts.keys().map(|loadout| (None, Some(&**loadout)));
    let no_enemy = progression.enemies.is_empty().then_some((None, None));
    for (position, (enemy, loadout)) in enemies.chain(loadouts).chain(no_enemy).enumerate() {
        // A unit is the same against every enemy, though not in the reference model.
        let has_reference = |id| Lineage::of(model, id).is_ok_and(|it| it.has_reference());
        let is_new = position == 0 || enemy.is_none_or(has_reference);
        let units = if is_new { &units[..] } else { &[] };
        let part =
            GridPart { units, arena: None, takes_turns: loadout.is_some(), is_played: false };
        match Grid::with_problems(base, enemy, loadout, &part) {
            Ok((grid, found)) => {
                problems.extend(found.into_iter().chain(reference_problems(model, &grid)))
            }
            Err(problem) => drop(problems.insert(problem)),
        }
    }
    problems
}

/// Tries each unit in the first arena, and the first unit in each arena.
fn reference_problems(model: &Model, grid: &Grid) -> Vec<Problem> {
    let reference =
        model.progression.as_ref().and_then(|progression| progression.reference.as_ref());
    let (Some(reference), Ok(enemy)) = (reference, Lineage::of(model, &grid.line_up.enemy)) else {
        return Vec::new();
    };
    let measured =
        grid.line_up.units.iter().filter(|unit| grid.line_up.cells(unit).next().is_some());
    let units = measured.filter_map(|unit| Lineage::of(model, &unit.label.id).ok());
    let mut problems = Vec::new();
    for (position, unit) in units.filter(Lineage::has_reference).enumerate() {
        for arena in grid.line_up.arenas().take(if position == 0 { usize::MAX } else { 1 }) {
            for formula in
                [&reference.hp, &reference.damage].into_iter().filter(|_| enemy.has_reference())
            {
                problems.extend(grid.values.reference(formula, [&unit, &enemy], arena, 1).err());
            }
        }
    }
    problems
}

impl<'m> Compiler<'m> {
    fn include(&mut self, touched: &Touched) {
        let (model, values) = (self.model, &self.setting.values);
        for (id, _) in model.constants.iter().filter(|(_, it)| touched.has(&it.place)) {
            self.reported(values.constant(id));
        }
        for (id, curve) in model.curves.iter().filter(|(_, it)| touched.has(&it.place)) {
            let Some(numbers) = self.reported(values.curve(id)) else { continue };
            if let Some((reference, (level, _))) =
                curve.reference.as_ref().zip(numbers.points().next())
            {
                self.reported(values.evaluate(reference, &[("level", i64::from(level).into())]));
            }
        }
        for (id, formula) in model.derived.iter().filter(|(_, it)| touched.has(&it.place)) {
            let term = self.derived(id);
            self.reported(term).map(|term| self.scaled(&formula.place, term, 1));
        }
        self.check_kinds(touched);
        // Modifiers can form a cycle that no name leads along.
        let conditions =
            model.statuses.values().chain(model.tags.values()).chain(model.items.values());
        if conditions.map(|it| &it.place).chain([&model.place]).any(|it| touched.has(it)) {
            self.include_all_conditions();
        }
        for set in model.sets.values() {
            self.tag(&set.tag);
            for threshold in &set.thresholds {
                self.count(threshold, &[], 1, MAX_ACTORS_ON_SIDE as i64);
            }
        }
        self.include_conduct(touched);
        if let Ok(last) = values.arena_count() {
            self.reported((1..=last).try_for_each(|arena| values.usual_merge(arena).map(drop)));
        }
        for (arena, name) in model.progression.iter().flat_map(|table| table.line_ups.iter()) {
            self.reported(model.encounters.find("encounter", &name.id, &name.place));
            if !arena.parse().is_ok_and(|arena: u32| arena > 0) {
                self.error(&name.place, "arenas are counted from 1");
            }
        }
        for (id, target) in model.targets.iter().filter(|(_, it)| touched.has(&it.place)) {
            self.reported(values.band(id, &target.goal.value));
            if let Some(variant) = &target.variant {
                self.reported(model.variants.find("variant", &variant.id, &variant.place));
            }
            self.check_goal(&target.goal.value);
        }
        self.check_descriptions(self.setting.project.root(), &Place::root(), touched);
    }

    /// Charts, the values of moves, and whatever holds one of a kind.
    fn check_kinds(&mut self, touched: &Touched) {
        let (model, values) = (self.model, &self.setting.values);
        for (id, _) in model.charts.iter().filter(|(_, it)| touched.has(&it.place)) {
            self.reported(values.chart(id));
        }
        let of_stats = model.stats.values().flat_map(|rule| [&rule.holds, &rule.for_each]);
        for kind in of_stats.chain(model.move_values.values().map(|it| &it.holds)).flatten() {
            self.reported(model.kinds.find("kind", &kind.id, &kind.place));
        }
        let defaults = model.move_values.iter().map(|(id, rule)| (id, &rule.default));
        let moves = model.moves.values().filter(|it| touched.has(&it.place));
        for (id, value) in defaults.chain(moves.flat_map(|it| it.values.iter())) {
            self.reported(values.evaluate(value, &[]));
            self.check_member(model.move_values.get(id).and_then(|it| it.holds.as_ref()), value);
        }
        let actors = model.actors.values().filter(|it| touched.has(&it.place));
        for (id, value) in actors.flat_map(|actor| actor.stats.iter()) {
            self.check_member(model.stat_rule(id).and_then(|it| it.holds.as_ref()), value);
        }
    }

    fn check_member(&mut self, kind: Option<&Name<kind::Family>>, value: &Formula) {
        let (name, members) = (value.text.trim(), &self.setting.symbols.members);
        if let Some((kind, (own, _))) = kind.zip(members.get(name)).filter(|it| it.0.id != it.1.0) {
            self.error(
                &value.place,
                format!("`{name}` is one of `{own}`, and not of `{}`", kind.id),
            );
        }
    }

    fn include_conduct(&mut self, touched: &Touched) {
        let model = self.model;
        for (id, source) in model.moves.iter().filter(|(_, it)| touched.has(&it.place)) {
            self.move_id(id, source);
        }
        // On its own, a shared rule may count on a `With` that its users put round it.
        for table in model.tables.values().filter(|it| touched.has(&it.place)) {
            let compiled = self
                .expanding(&table.place, |compiler| compiler.with_found_target(|c| c.table(table)));
            self.reported(compiled);
        }
        for brain in model.brains.values().filter(|it| touched.has(&it.place)) {
            let compiled = self
                .expanding(&brain.place, |compiler| compiler.with_found_target(|c| c.brain(brain)));
            self.reported(compiled);
        }
        for (id, actor) in model.actors.iter().filter(|(_, it)| touched.has(&it.place)) {
            if let Some(lineage) = self.reported(Lineage::of(model, id)) {
                self.shared_build(actor.place.clone(), Request::plain(lineage));
            }
        }
        self.compile_pending();
        for (id, list) in model.routines.iter() {
            let place = model.routines.place.child(id);
            if !self.routines_run.contains(id) && touched.has(&place) {
                let compiled = self.expanding(&place, |c| c.effects(list));
                self.reported(compiled);
            }
        }
    }

    fn check_goal(&mut self, goal: &Goal) {
        let (model, values) = (self.model, &self.setting.values);
        match goal {
            Goal::WinRate { encounter, min, max }
            | Goal::Length { encounter, min, max, .. }
            | Goal::MoveShare { encounter, min, max, .. } => {
                self.reported(model.encounters.find("encounter", &encounter.id, &encounter.place));
                self.check_range(min, max, !matches!(goal, Goal::Length { .. }));
            }
            Goal::Levels { rule, from, to, step } => {
                let holds =
                    |level: i64| values.evaluate(rule, &[("level", level.into())]).map(drop);
                let levels = values.levels(rule, from, to.as_ref(), step);
                self.reported(levels.and_then(|levels| levels.into_iter().try_for_each(holds)));
            }
            Goal::Cells { rule, enemy } => {
                let resolved = values.resolver().formula(rule);
                let problem = self.reported(resolved).and_then(|it| it.problem(&rule.place));
                self.problems.extend(problem);
                match (&model.progression, enemy) {
                    (None, _) => self.error(
                        &rule.place,
                        "this project has no `progression`, so it has no cells",
                    ),
                    (Some(table), Some(enemy)) => drop(self.reported(table.enemies.find(
                        "table enemy",
                        &enemy.id,
                        &enemy.place,
                    ))),
                    (Some(_), None) => {}
                }
            }
            Goal::Band { .. } => {}
        }
        if let Goal::MoveShare { actor, of, .. } = goal {
            self.fighter(&actor.id, &actor.place);
            self.named_move(of);
        }
    }

    fn check_range(&mut self, min: &Formula, max: &Formula, is_share: bool) {
        let values = &self.setting.values;
        let [Some(low), Some(high)] =
            [min, max].map(|end| self.reported(values.evaluate(end, &[])))
        else {
            return;
        };
        if low > high {
            self.error(
                &min.place,
                format!("the lowest value, {low}, is above the highest, {high}"),
            );
        } else if is_share && high > Number::ONE {
            self.error(&max.place, format!("a share is at most 100%, that is 1, not {high}"));
        }
    }

    fn check_descriptions(&mut self, node: &Node, place: &Place, touched: &Touched) {
        for (name, child) in node.entries().into_iter().flatten() {
            match child {
                Node::Text(text) if text.contains('{') => {
                    let place = place.child(name);
                    if matches!(self.setting.project.shape_at(&place), Some(Shape::Description)) {
                        self.reported(
                            self.setting
                                .values
                                .describe(&Description { text: text.clone(), place }),
                        );
                    }
                }
                // No description stands inside a list or a choice.
                Node::Map(_) | Node::Record(_) => {
                    let below = place.child(name);
                    let is_entry = matches!(node, Node::Map(_)) && below.keys().len() == 2;
                    if !is_entry || touched.has(&below) {
                        self.check_descriptions(child, &below, touched);
                    }
                }
                _ => {}
            }
        }
    }
}
