//! Turns a project into [`Rules`], and lists every problem at its place.
//!
//! Things are compiled when first mentioned, so an encounter's tables hold only what it can reach.
//! After a problem, compiling carries on with a stand-in, to find the others too.

mod actors;
mod bind;
mod brains;
mod check;
mod checked;
mod effects;
mod encounters;
mod formulas;
mod grid;
mod moves;
mod probe;
mod runs;
mod slips;
mod stats;
mod statuses;
mod targets;
mod touched;
mod values;

use std::collections::VecDeque;

pub(crate) use checked::check_without_variants;
pub use checked::{Checked, check};
use foldhash::{HashMap, HashSet};
pub(crate) use grid::{Grid, GridMeasure, GridPart, GridUnit, LineUp, PerSecond};
use indexmap::IndexSet;
pub use probe::opening_value;

use super::rules::{
    BuildId, Code, CurveId, Entries, Held, HitRule, Local, Offset, Order, RuleId, Site, SiteId,
    Turns, cell,
};
use super::{KindId, Label, MoveId, Rules, StatId, StatusId, Values};
use crate::project::model::{self, Choosing, CooldownUnit, Model};
use crate::project::resolve::{Scope, Symbols, refuse_cycle};
use crate::project::{Id, Place, Problem, Project};

/// The errors that keep a project from being played. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<super::Fault> for Problems {
    fn from(fault: super::Fault) -> Self {
        fault.to_problem().into()
    }
}

impl std::fmt::Display for Problems {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}

impl Rules {
    /// Compiles one encounter. A problem in something that it can't reach doesn't stop it; for
    /// those, see [`check`].
    pub fn compile(project: &Project, encounter: &str) -> Result<Self, Problems> {
        Self::compile_with(project, encounter, false, |_| {})
    }

    /// As [`Rules::compile`], with every stat, status, tag and item of the project, so that an
    /// adjustment can name any. Its battles are the same.
    pub fn compile_whole(project: &Project, encounter: &str) -> Result<Self, Problems> {
        Self::compile_with(project, encounter, true, |compiler| compiler.include_all_conditions())
    }

    fn compile_with(
        project: &Project,
        id: &str,
        is_adjustable: bool,
        more: impl Fn(&mut Compiler<'_>),
    ) -> Result<Self, Problems> {
        let (rules, problems) =
            encounters::compile(&Values::new(project), id, is_adjustable, more)?;
        only_errors(problems).map(|()| rules)
    }
}

fn only_errors(problems: IndexSet<Problem>) -> Result<(), Problems> {
    let errors: Vec<Problem> = problems.into_iter().filter(Problem::is_error).collect();
    if errors.is_empty() { Ok(()) } else { Err(Problems(errors)) }
}

/// What everything in one [`Rules`] is compiled under.
struct Setting<'m> {
    project: &'m Project,
    symbols: &'m Symbols,
    values: Values,
    label: Label,
    turns: &'m model::Turns,
    /// The level of those who have none of their own, if it is known beforehand.
    level: Option<i64>,
}

impl<'m> Setting<'m> {
    /// Compiles whatever `start` mentions.
    ///
    /// It first assumes that every hit's `base` and `amount` are whole, which is faster to play,
    /// and starts again if one isn't.
    fn compile<T>(
        &'m self,
        start: impl Fn(&mut Compiler<'m>) -> T,
    ) -> (Rules, T, IndexSet<Problem>) {
        let attempt = |is_fractional| {
            let mut compiler = Compiler::new(self, is_fractional);
            let result = start(&mut compiler);
            compiler.finish();
            (
                compiler.has_met_fraction && !compiler.is_only_checked,
                (compiler.rules, result, compiler.problems),
            )
        };
        match attempt(false) {
            (true, _) => attempt(true).1,
            (false, compiled) => compiled,
        }
    }
}

/// Something that has an id already, and whose body is yet to be compiled.
enum Pending<'m> {
    Move(MoveId, &'m model::Move),
    Status(StatusId, &'m model::Status),
    OwnHooks(StatusId, &'m [model::Hook]),
    Limit(StatId, &'m model::Limit),
    Build(BuildId, Box<actors::Request<'m>>),
}

struct Compiler<'m> {
    setting: &'m Setting<'m>,
    model: &'m Model,
    rules: Rules,
    problems: IndexSet<Problem>,
    /// How often one has been reported, new or not.
    reports: usize,
    pending: VecDeque<Pending<'m>>,
    /// The routines, brains and derived stats that are being written out.
    chain: Vec<Place>,
    parts: usize,
    has_met_fraction: bool,
    read_stats: HashSet<StatId>,
    written_stats: IndexSet<StatId>,
    /// Whether a what-if may change the state or the values in the middle of a battle.
    is_adjustable: bool,
    /// Whether only the problems are wanted, and the rules will never be played.
    is_only_checked: bool,
    next_local: Offset,
    next_global: Offset,
    /// By the place of each `Let`, where its value is kept. A routine's are those of its latest use.
    lets: HashMap<Place, Local>,
    /// What the effect that runs the routine being written out can see.
    caller: Option<Scope>,
    /// Whether a constant condition rules out what is being compiled.
    is_unreachable: bool,
    stats: HashMap<Id, StatId>,
    /// By the place that defines each.
    statuses: HashMap<Place, StatusId>,
    moves: HashMap<Id, MoveId>,
    kinds: HashMap<Id, KindId>,
    curves: HashMap<Id, CurveId>,
    builds: HashMap<actors::BuildKey, BuildId>,
    /// By place, and by whether a target has been found on the way there.
    brain_rules: HashMap<(Place, bool), RuleId>,
    /// Whether the brain's rule that is being compiled lies within a `With`.
    has_found_target: bool,
    procs: HashMap<(Place, usize), Offset>,
    cooldown_groups: HashMap<String, Offset>,
    routines_run: IndexSet<Id>,
    forbidden: Vec<(StatusId, StatusId)>,
    modifiers: stats::ModifierReads,
}

impl<'m> Compiler<'m> {
    fn new(setting: &'m Setting<'m>, is_fractional: bool) -> Self {
        let model = setting.project.model();
        let mut sites = Entries::<Site>::default();
        let site = sites.add(Site {
            place: setting.turns.place.clone(),
            text: "".into(),
            watches: Vec::new(),
        });
        let actions = Code::constant(site, 1);
        let turns = Turns {
            site,
            order: Order::Sides,
            actions,
            limit: 1,
            cooldowns: CooldownUnit::Actions,
            choose: Choosing::OnTurn,
            are_simple: true,
        };
        let rules = Rules {
            encounter: setting.label.clone(),
            rounding: setting.values.rounding(),
            turns,
            sides: Default::default(),
            kinds: Entries::default(),
            builds: Entries::default(),
            stats: Entries::default(),
            statuses: Entries::default(),
            moves: Entries::default(),
            move_values: Entries::default(),
            brain_rules: Entries::default(),
            sites,
            curves: Entries::default(),
            hit: HitRule {
                steps: Vec::new(),
                miss: None,
                cells: cell::FIXED_LOCALS,
                is_fractional,
            },
            hooks: Default::default(),
            pulses: Vec::new(),
            delays: Vec::new(),
            redirects: Vec::new(),
            timed: Vec::new(),
            turn_skippers: Vec::new(),
            turn_counted: Vec::new(),
            takeovers: Vec::new(),
            any_timed: Held::NONE,
            any_turn_skipper: Held::NONE,
            any_turn_counted: Held::NONE,
            any_redirect: Held::NONE,
            is_hp_simple: false,
            is_table: false,
            has_revival: false,
            tallies: Vec::new(),
            can_divert: false,
            has_lines: false,
            reads_plans: false,
            is_usual_aim_single: false,
            cooldown_cells: Vec::new(),
            history: Vec::new(),
            streak: None,
            row_size: cell::FIXED_IN_ROW as usize,
            locals: 0,
            globals: 0,
            blank_cells: Vec::new(),
            program: Default::default(),
            player: model::Player::Script,
            best_play: Default::default(),
            reads_round: false,
            remembered: Vec::new(),
            run: Default::default(),
        };
        let mut compiler = Self {
            setting,
            model,
            rules,
            problems: setting.symbols.problems.iter().cloned().collect(),
            reports: 0,
            pending: VecDeque::new(),
            chain: Vec::new(),
            parts: 0,
            has_met_fraction: false,
            read_stats: HashSet::default(),
            written_stats: IndexSet::new(),
            is_adjustable: false,
            is_only_checked: false,
            next_local: cell::FIXED_LOCALS,
            next_global: 0,
            lets: HashMap::default(),
            caller: None,
            is_unreachable: false,
            stats: HashMap::default(),
            statuses: HashMap::default(),
            moves: HashMap::default(),
            kinds: HashMap::default(),
            curves: HashMap::default(),
            builds: HashMap::default(),
            brain_rules: HashMap::default(),
            has_found_target: false,
            procs: HashMap::default(),
            cooldown_groups: HashMap::default(),
            routines_run: IndexSet::new(),
            forbidden: Vec::new(),
            modifiers: stats::ModifierReads::default(),
        };
        compiler.add_built_in_stats();
        compiler.compile_turns(setting.turns);
        compiler.compile_hit_rule();
        compiler
    }

    fn compile_pending(&mut self) {
        while let Some(pending) = self.pending.pop_front() {
            match pending {
                Pending::Move(id, source) => self.compile_move(id, source),
                Pending::Status(id, source) => self.compile_status(id, source),
                Pending::OwnHooks(id, hooks) => self.compile_hooks(id, hooks),
                Pending::Limit(id, source) => {
                    self.rules.stats[id].limit = Some(self.limit(id, source))
                }
                Pending::Build(id, request) => self.compile_build(id, &request),
            }
        }
    }

    fn finish(&mut self) {
        self.compile_pending();
        self.refuse_modifier_cycles();
        self.finish_values();
        // Rows for every actor, with cells for every move, would grow with the square of a project.
        if self.is_only_checked {
            return;
        }
        self.finish_statuses();
        self.finish_moves();
        self.finish_turns();
        self.finish_rows();
        self.find_tallies();
        self.rules.locals = self.rules.row_size as Offset;
        self.rules.globals = self.rules.locals + self.next_local;
        self.rules.blank_cells = vec![0; (self.rules.globals + self.next_global) as usize];
        self.finish_pools();
        self.rules.add_shortcuts();
    }

    fn report(&mut self, problem: Problem) {
        self.problems.insert(problem);
        self.reports += 1;
    }

    fn error(&mut self, place: &Place, message: impl Into<String>) {
        self.report(Problem::error(place, message));
    }

    fn reported<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    fn site(&mut self, place: &Place) -> SiteId {
        self.rules.sites.add(Site { place: place.clone(), text: "".into(), watches: Vec::new() })
    }

    /// Adds cells to every actor's row, and gives the first.
    fn add_cells(&mut self, count: u32) -> Offset {
        self.rules.row_size += count as usize;
        self.rules.row_size as Offset - count
    }

    fn add_globals(&mut self, count: u32) -> Offset {
        self.next_global += count;
        self.next_global - count
    }

    /// Only what is written out counts, since the file's own size bounds the rest.
    fn count_parts(&mut self, count: usize) {
        self.parts += if self.chain.is_empty() { 0 } else { count };
    }

    /// Writes out the definition at `place`, unless that would never end.
    fn expanding<T>(
        &mut self,
        place: &Place,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Problem> {
        refuse_cycle(&self.chain, place)?;
        let limit = super::limits::MAX_COMPILED_PARTS;
        if self.parts > limit {
            let message = format!("routines and derived stats expand to more than {limit} parts");
            return Err(Problem::error(self.chain.first().unwrap_or(place), message));
        }
        self.chain.push(place.clone());
        let result = work(self);
        self.chain.pop();
        Ok(result)
    }

    fn is_on_clock(&self) -> bool {
        matches!(self.setting.turns.order, model::Order::Clock { .. })
    }

    /// What a duration is multiplied by, to give rounds or ticks.
    fn time_scale(&self) -> i64 {
        if self.is_on_clock() { super::rules::TICKS_PER_SECOND } else { 1 }
    }
}
