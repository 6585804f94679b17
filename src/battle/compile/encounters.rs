//! Compiles an encounter: its turns, its sides and their waves.

use foldhash::HashSet;
use indexmap::IndexSet;

use super::actors::Request;
use super::{Compiler, Setting};
use crate::battle::chance::mix;
use crate::battle::limits::{
    MAX_ACTORS_IN_BATTLE, MAX_ACTORS_ON_SIDE, MAX_LENGTH, MAX_LEVEL, MAX_MERGE, MAX_WAVES,
};
use crate::battle::rules::{Bonus, BuildId, Moment, Order, Rate, StatHome, StatusKind};
use crate::battle::{Label, Rules, Team, Values};
use crate::formula::Number;
use crate::project::model::{self, At, Choosing, CooldownUnit, Formula, Slot, Target};
use crate::project::resolve::Setup;
use crate::project::{Id, Node, Problem};

/// Compiles the encounter `id`, and whatever `more` mentions. One that is adjustable has room for
/// any what-if.
pub(super) fn compile(
    base: &Values,
    id: &str,
    is_adjustable: bool,
    more: impl Fn(&mut Compiler<'_>),
) -> Result<(Rules, IndexSet<Problem>), Problem> {
    let setup = Setup::of(base.project().model(), id)?;
    let (mut rules, problems) = if setup.stages().is_empty() {
        let (turns, level) = (setup.turns(), level_of(base, &setup)?);
        let setting = Setting::of(base, &setup, &setup, &turns, level);
        let (rules, (), problems) = setting.compile(|compiler| {
            compiler.is_adjustable = is_adjustable;
            compiler.check_overrides(setup.constants());
            Team::BOTH.into_iter().for_each(|team| compiler.compile_side(team, &setup, None));
            more(compiler);
        });
        (rules, problems)
    } else {
        super::runs::compile(base, &setup, more)?
    };
    rules.player = base.project().player();
    Ok((rules, problems))
}

pub(super) fn level_of(base: &Values, fight: &Setup) -> Result<i64, Problem> {
    let whole = |level| base.overriding(fight.constants()).whole(level, &[], 0..=MAX_LEVEL);
    fight.level().map_or(Ok(1), whole)
}

impl<'m> Setting<'m> {
    /// That of one `fight` of an encounter.
    pub(super) fn of(
        base: &'m Values,
        encounter: &Setup,
        fight: &Setup,
        turns: &'m model::Turns,
        level: i64,
    ) -> Self {
        let (id, own) = encounter.own();
        Self {
            project: base.project(),
            symbols: base.resolver().symbols(),
            label: Label::new(id, &own.name, &own.place),
            turns,
            level: Some(level),
            values: base.overriding(fight.constants()),
        }
    }
}

impl<'m> Compiler<'m> {
    pub(super) fn check_overrides<'a>(
        &mut self,
        overrides: impl Iterator<Item = (&'a Id, &'a Formula)>,
    ) {
        for (id, formula) in overrides {
            let found = self.model.constants.find("constant", id, &formula.place);
            self.reported(found.and_then(|_| self.setting.values.constant(id)));
        }
    }

    pub(super) fn compile_turns(&mut self, source: &model::Turns) {
        self.rules.turns.order = match &source.order {
            model::Order::Sides => Order::Sides,
            model::Order::Speed { by, ties } => Order::Speed(self.exact(by), *ties),
            model::Order::Clock { interval, first, rate } => Order::Clock {
                interval: self.duration(interval),
                first: first.as_ref().map(|first| self.duration(first)),
                rate: rate
                    .as_ref()
                    .map(|it| Rate { code: self.exact(it), cells: self.add_cells(3) }),
            },
        };
        self.rules.turns.actions = self.quantity(&source.actions, 1);
        self.rules.turns.limit = self.count(&source.limit, &[], 1, MAX_LENGTH) * self.time_scale();
        self.rules.turns.cooldowns = source.cooldowns;
        self.rules.turns.choose = source.choose;
        if source.choose != Choosing::OnTurn && self.is_on_clock() {
            let message = "a clock has no rounds to choose at the start of; give moves a `windup`";
            self.error(&source.place.child("choose"), message);
        }
        let mismatch = match (source.cooldowns, self.is_on_clock()) {
            (CooldownUnit::Rounds, true) => "a clock has no rounds; count actions or seconds",
            (CooldownUnit::Seconds, false) => "seconds need a clock; count actions or rounds",
            _ => return,
        };
        self.error(&source.place.child("cooldowns"), mismatch);
    }

    pub(super) fn finish_turns(&mut self) {
        let rules = &mut self.rules;
        let turn_hooks = &rules.hooks[Moment::BeforeTurn as usize].own;
        rules.turns.are_simple = rules.turns.choose == Choosing::OnTurn
            && rules.run.stages.is_empty()
            && rules.turn_counted.is_empty()
            && rules.takeovers.is_empty()
            && rules.sides.iter().all(|side| side.active.is_none())
            && rules.moves.0.iter().all(|it| it.windup.is_none() && it.recovery.is_none())
            && turn_hooks.iter().all(|hook| !hook.runs_while_fallen);
    }

    /// A fixed whole number from `low` to `high`. One with a problem becomes `low`.
    pub(super) fn count(
        &mut self,
        formula: &Formula,
        given: &[(&str, Number)],
        low: i64,
        high: i64,
    ) -> i64 {
        let count = self.setting.values.whole(formula, given, low..=high);
        self.reported(count).unwrap_or(low)
    }

    /// A side in a run has the level of its `stage`, whichever stage these rules are for.
    pub(super) fn compile_side(&mut self, team: Team, setup: &Setup<'m>, stage: Option<i64>) {
        let (line_up, aim) = (setup.line_up(team as usize), setup.target(team as usize));
        let level = [("level", Number::from(stage.or(self.setting.level).unwrap_or(1)))];
        let mut groups = vec![line_up.members.as_slice(); usize::from(!line_up.members.is_empty())];
        for wave in &line_up.waves {
            let repeat = self.count(&wave.repeat, &level, 0, MAX_WAVES as i64);
            groups.extend((0..repeat).map(|_| wave.members.as_slice()));
            if stage.is_some() {
                self.wave(team, 1, &wave.members, aim, stage);
            }
        }
        self.rules.sides[team as usize].active = (setup.active(team as usize))
            .map(|active| self.count(active, &level, 1, MAX_ACTORS_ON_SIDE as i64) as u32);
        let reports_before = self.reports;
        let mut entrants = 0;
        for (number, slots) in (1..).zip(groups) {
            let wave = self.wave(team, number, slots, aim, stage);
            entrants += wave.len();
            if wave.len() > MAX_ACTORS_ON_SIDE
                || entrants > MAX_ACTORS_IN_BATTLE
                || number as usize > MAX_WAVES
            {
                let message = format!(
                    "a side can have {MAX_ACTORS_ON_SIDE} actors at once, {MAX_ACTORS_IN_BATTLE} in all, and {MAX_WAVES} waves"
                );
                self.error(&line_up.place, message);
                break;
            }
            if !wave.is_empty() {
                self.rules.sides[team as usize].waves.push(wave);
            }
        }
        if entrants == 0 && self.reports == reports_before {
            self.error(&line_up.place, "a side needs at least one actor");
        }
        for (name, start) in setup.pools(team as usize) {
            if let Some(stat) = self.plain_stat(name, &start.place) {
                let start = self.fixed_cell(start, self.rules.stats[stat].scale);
                self.rules.sides[team as usize].pools.push((stat, start));
            }
        }
        if setup.has_set_bonuses() && !self.model.sets.is_empty() {
            self.earn_bonuses(team);
        }
    }

    fn wave(
        &mut self,
        team: Team,
        number: i64,
        slots: &'m [Slot],
        aim: Option<&'m At<Target>>,
        stage: Option<i64>,
    ) -> Vec<(BuildId, u64)> {
        let level = stage.or(self.setting.level).unwrap_or(1);
        let given = [("level", Number::from(level)), ("wave", number.into())];
        let mut wave = Vec::new();
        for (position, slot) in (0..).zip(slots) {
            let count = self.count(&slot.count, &given, 0, MAX_ACTORS_ON_SIDE as i64);
            // Every stage's rules need the same builds, whatever their constants make of a count.
            let fighter = self.fighter(&slot.actor.id, &slot.actor.place);
            let Some(lineage) = fighter.filter(|_| count > 0 || stage.is_some()) else { continue };
            let has_own_level = lineage.nearest(|it| it.stats.get("level")).is_some()
                || slot.stats.contains_key("level");
            let request = Request {
                level: (slot.level.as_ref().map(|level| self.count(level, &given, 0, MAX_LEVEL)))
                    .or(stage.filter(|_| !has_own_level)),
                merge: slot
                    .merge
                    .as_ref()
                    .map(|merge| self.count(merge, &given[..1], 1, MAX_MERGE)),
                slot: Some(slot),
                stats: Some(&slot.stats),
                side_aim: aim,
                ..Request::plain(lineage)
            };
            // An actor who fills a slot as it is has the same problems in all of them.
            let is_as_it_is = self.is_only_checked
                && aim.is_none()
                && self.setting.project.get(&slot.place).and_then(Node::entries).is_some_and(
                    |it| it.keys().all(|field| ["actor", "count", "level"].contains(&&**field)),
                );
            let place = if is_as_it_is { &request.lineage.own().1.place } else { &slot.place };
            let build = self.shared_build(place.clone(), request);
            let slot_key = mix(mix(team as u64, number as u64), position);
            wave.extend((0..count as u64).map(|copy| (build, mix(slot_key, copy))));
        }
        wave
    }

    fn earn_bonuses(&mut self, team: Team) {
        // Tags are known once the builds are compiled.
        self.compile_pending();
        for (id, set) in self.model.sets.iter() {
            let Some(tag) = self.tag(&set.tag) else { continue };
            let flag = self.rules.statuses[tag].flag;
            let starters = self.rules.sides[team as usize].waves.first().into_iter().flatten();
            let tagged: HashSet<_> = (starters.map(|(build, _)| &self.rules.builds[*build]))
                .filter(|build| build.fixed.contains(&(flag, 1)))
                .map(|build| build.kind)
                .collect();
            let reached = |threshold: &&Formula| {
                self.count(threshold, &[], 1, MAX_ACTORS_ON_SIDE as i64) <= tagged.len() as i64
            };
            let tier = set.thresholds.iter().filter(reached).count() as i64;
            if tier > 0 {
                let status = self.status_id(id, &set.bonus, StatusKind::Mark);
                self.rules.sides[team as usize].bonuses.push(Bonus {
                    status,
                    tag,
                    tier,
                    reach: set.reach,
                });
            }
        }
    }

    pub(super) fn finish_pools(&mut self) {
        let rules = &mut self.rules;
        for id in rules.stat_ids() {
            let StatHome::Pool(offset) = rules.stats[id].home else { continue };
            for (team, side) in rules.sides.iter().enumerate() {
                let start = side.pools.iter().find(|pool| pool.0 == id);
                rules.blank_cells[(rules.globals + offset) as usize + team] =
                    start.map_or(rules.stats[id].default, |pool| pool.1);
            }
        }
    }
}
