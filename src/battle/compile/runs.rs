//! Compiles a run. A stage has constants and turns of its own, which are folded into its rules.
//!
//! So each different fight gets whole rules. All of them compile every fight in the same order, which
//! gives them the same ids and cells, and lets one state go from each to the next.

use indexmap::IndexSet;

use super::encounters::level_of;
use super::{Compiler, Setting};
use crate::battle::limits::MAX_STAGES;
use crate::battle::rules::{Offset, Stage};
use crate::battle::{Label, Rules, Team, Values};
use crate::project::Problem;
use crate::project::model::{Order, Turns};
use crate::project::resolve::Setup;

struct Fight<'m> {
    setup: Setup<'m>,
    turns: Turns,
    level: i64,
}

pub(super) fn compile(
    base: &Values,
    run: &Setup,
    more: impl Fn(&mut Compiler<'_>),
) -> Result<(Rules, IndexSet<Problem>), Problem> {
    if let Some(extra) = run.stages().get(MAX_STAGES) {
        return Err(Problem::error(&extra.place, format!("a run can have {MAX_STAGES} stages")));
    }
    let mut fights = Vec::new();
    for setup in run.fights()? {
        fights.push(Fight { turns: setup.turns(), level: level_of(base, &setup)?, setup });
    }
    refuse_odd_shapes(run, &fights)?;
    let mut problems = IndexSet::new();
    let mut compile_all = |locals: Offset| {
        Vec::from_iter(fights.iter().enumerate().map(|(position, own)| {
            let setting = Setting::of(base, run, &own.setup, &fights[0].turns, own.level);
            let (rules, (), found) = setting.compile(|compiler| {
                compiler.compile_run(run, &fights, position);
                more(compiler);
                compiler.compile_pending();
                compiler.next_local = compiler.next_local.max(locals);
            });
            problems.extend(found);
            rules
        }))
    };
    // A value that is a fraction in one fight takes more locals there.
    let mut all = compile_all(0);
    if all.iter().any(|it| it.globals != all[0].globals) {
        all = compile_all(all.iter().map(|it| it.globals - it.locals).max().unwrap_or(0));
    }
    let mut first = all.remove(0);
    let party = |rules: &Rules| {
        let starters = rules.sides[0].waves.iter().flatten();
        Vec::from_iter(starters.map(|(build, _)| rules.builds[*build].kind))
    };
    for (rules, fight) in all.iter().zip(&fights[1..]) {
        let message = match (party(rules) == party(&first), rules.has_actors_like(&first)) {
            _ if problems.iter().any(Problem::is_error) => break,
            (true, true) => continue,
            (false, _) => {
                "its level or its constants change who is in the party, which a run can't do"
            }
            (true, false) => {
                "its constants change which set bonuses or rules there are, which a run can't do"
            }
        };
        problems.insert(Problem::error(&fight.setup.own().1.place, message));
    }
    first.run.later_fights = all;
    Ok((first, problems))
}

fn refuse_odd_shapes(run: &Setup, fights: &[Fight]) -> Result<(), Problem> {
    let mut layers = run.members().iter().map(|(_, it)| it);
    if let Some(both) =
        layers.rfind(|it| !it.stages.is_empty()).filter(|it| it.enemies.lines_anyone_up())
    {
        let message =
            "a run's enemies are those of its stages; give these an encounter, and list it";
        return Err(Problem::error(&both.enemies.place, message));
    }
    if let Some(wave) = run.line_up(0).waves.first() {
        return Err(Problem::error(&wave.place, "the party of a run can't come in waves"));
    }
    let is_on_clock = |fight: &Fight| matches!(fight.turns.order, Order::Clock { .. });
    match fights.iter().find(|it| is_on_clock(it) != is_on_clock(&fights[0])) {
        Some(odd) => {
            let message = "the stages of a run have to be all in rounds, or all on a clock";
            Err(Problem::error(&odd.setup.own().1.place, message))
        }
        None => Ok(()),
    }
}

impl<'m> Compiler<'m> {
    /// Compiles all of `fights`, and keeps the turns and the sides of the `own` one.
    fn compile_run(&mut self, run: &Setup<'m>, fights: &[Fight<'m>], own: usize) {
        self.is_adjustable = true;
        self.check_overrides(fights[own].setup.constants());
        let mut kept = None;
        for (position, Fight { setup, turns, level }) in fights.iter().enumerate() {
            self.compile_turns(turns);
            Team::BOTH.into_iter().for_each(|team| self.compile_side(team, setup, Some(*level)));
            let sides = std::mem::take(&mut self.rules.sides);
            if position == own {
                kept = Some((self.rules.turns.clone(), sides));
            }
        }
        (self.rules.turns, self.rules.sides) = kept.expect("one fight is its own");
        for source in run.stages() {
            let is_its = |fight: &Fight| *fight.setup.own().0 == source.encounter.id;
            let fight = fights.iter().position(is_its).unwrap_or(0);
            let (id, encounter) = fights[fight].setup.own();
            let label = Label::new(id, &encounter.name, &encounter.place);
            let before = self.effects(&source.before);
            self.rules.run.stages.push(Stage { label, fight, before });
        }
        for name in run.carry() {
            let stat = self.plain_stat(&name.id, &name.place);
            self.rules.run.carried.extend(stat);
        }
    }
}
