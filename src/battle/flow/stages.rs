//! Going from one stage of a run to the next.

use super::{Actors, Battle, Flow, Halt, Part};
use crate::battle::chance::mix;
use crate::battle::plain::Plain;
use crate::battle::rules::cell;
use crate::battle::{ActorId, Detail, Event, Outcome, StatId, State, Team};

impl Battle<'_> {
    /// Ends the step, and after the last stage the battle.
    pub(super) fn win_stage(&mut self) -> Halt {
        if self.state.stage + 1 >= self.rules.run.stages.len() {
            return self.end(Outcome::Win);
        }
        (self.state.waves[0], self.state.acting) = (0, ActorId::NOBODY);
        Halt
    }

    /// So that a fight that comes twice goes differently.
    pub(super) fn key_in_stage(&self, key: u64) -> u64 {
        if self.state.stage == 0 { key } else { mix(key, self.state.stage as u64) }
    }

    fn starters(&self) -> Actors {
        self.state.actors(self.rules).take(self.rules.sides[0].waves[0].len()).collect()
    }

    /// The party keeps its rows, so that it is the same actors throughout.
    #[inline(never)]
    pub(super) fn open_next_stage(&mut self) -> Flow {
        let last = self.state.clone();
        self.present().into_iter().for_each(|actor| self.remove(actor));
        self.state.clear_field();
        self.state.stage += 1;
        self.state.past = match self.rules.is_on_clock() {
            true => (0, last.in_run(&last.now)),
            false => (last.round(), last.past.1.clone()),
        };
        self.state.effort.actions_in_round = 0;
        self.rules = self.all_rules.at(&self.state);
        self.program = self.rules.program();
        self.renew_globals(&last);
        self.state.waves[0] = 1;
        for (actor, &(build, key)) in self.starters().into_iter().zip(&self.rules.sides[0].waves[0])
        {
            let row = &self.rules.builds[build].row;
            self.state.cells[actor.0 as usize..][..row.len()].copy_from_slice(row);
            let place = [cell::NUMBER, cell::POSITION].map(|at| last.get(actor, at));
            self.take_place(actor, Team::Party, place, self.key_in_stage(key));
            self.act_as(actor, actor);
            self.begin_stream(actor, Part::Entry);
            self.roll_stats(actor, &[])?;
            self.carry_over(actor, &last)?;
        }
        // Starting values may have written to a pool.
        for id in self.rules.stat_ids().filter(|&id| self.rules.is_pool(id)) {
            let address = self.rules.address(&last, self.starters()[0], id);
            self.state.cells[address] = last.cells[address];
        }
        self.enter_wave(Team::Enemies, &[])?;
        self.state.round = 1;
        self.start_fight()
    }

    /// Actors go on being numbered, so that no two of a run have one label.
    fn renew_globals(&mut self, last: &State) {
        let blank = &self.rules.blank_cells;
        self.state.cells[..blank.len()].copy_from_slice(blank);
        for kind in &self.rules.kinds.0 {
            let named = (self.rules.globals + kind.named) as usize;
            self.state.cells[named..named + 2].copy_from_slice(&last.cells[named..named + 2]);
        }
    }

    fn carry_over(&mut self, actor: ActorId, last: &State) -> Flow {
        let rules = self.rules;
        // A wound means nothing against a maximum that is rolled afresh.
        let is_rolled = rules.build_of(last, actor).rolled.iter().any(|it| it.0 == StatId::MAX_HP);
        let kept = is_rolled.then_some(StatId::MAX_HP).into_iter();
        for id in kept.chain(rules.run.carried.iter().copied()).chain([StatId::HP]) {
            self.write(actor, id, last.cells[rules.address(last, actor, id)])?;
        }
        let stands = self.state.hp(actor) > 0 || !last.is_fallen(actor) && last.hp(actor) > 0;
        if stands != self.state.is_standing(actor) {
            self.set_standing(actor, stands);
        }
        Ok(())
    }

    /// Tells what the party has left, and runs what comes before the stage.
    pub(super) fn enter_stage(&mut self) -> Flow {
        let Some(stage) = self.rules.run.stages.get(self.state.stage) else { return Ok(()) };
        let (party, rules, state) = (self.starters(), self.rules, &self.state);
        if self.detail >= Detail::Moves {
            let total = |id| {
                let holders = if rules.is_pool(id) { &party[..1] } else { &party[..] };
                let held =
                    holders.iter().map(|&it| state.cells[rules.address(state, it, id)].max(0));
                held.fold(0, i64::saturating_add)
            };
            let supplies = &Vec::from_iter(rules.supplies().map(total));
            let standing = state.fighting[0] + state.benched[0];
            self.observer
                .event(&Event::StageEntered { stage: state.stage, standing, supplies }, state);
        }
        for actor in party {
            self.act_as(actor, actor);
            self.begin_stream(actor, Part::Timer);
            Plain(self).effects(&stage.before)?;
        }
        self.fill_from_bench()
    }
}
