//! Compiles moves, and the damage rule that their hits go through.

use super::{Compiler, Pending};
use crate::battle::rules::{Aim, Code, Move, Offset, Strike, Wait};
use crate::battle::{Label, MoveId, StatId};
use crate::project::Id;
use crate::project::model::{self, CooldownUnit, Effects, Formula, Name, kind};

impl<'m> Compiler<'m> {
    pub(super) fn compile_hit_rule(&mut self) {
        for (name, formula) in self.model.hit.iter() {
            let step = self.store(name, formula);
            self.rules.hit.steps.push(step);
        }
        if let Some(name) = &self.model.miss {
            let found = self.model.hit.find("step", &name.id, &name.place);
            self.rules.hit.miss = self.reported(found).and(self.model.hit.get_index_of(&name.id));
            if self.rules.hit.miss.is_some_and(|step| step + 1 == self.model.hit.len()) {
                self.error(&name.place, "the last step is the damage; add one after this");
            }
        }
        self.has_met_fraction |=
            self.rules.hit.steps.last().is_some_and(|last| last.local.scale != Some(1));
        self.rules.hit.cells = self.next_local;
    }

    pub(super) fn strike(
        &mut self,
        [base, hits]: [&Formula; 2],
        (heals, stat): (bool, &Option<Name<kind::Stat>>),
        on_hit: &'m Effects,
    ) -> Strike {
        let stat = stat.as_ref().and_then(|name| self.plain_stat(&name.id, &name.place));
        self.read_stats.extend(stat);
        Strike {
            base: self.store_amount("base", base),
            reads_target: self.reads_target(base),
            hits: self.quantity(hits, 1),
            drain: None,
            is_non_lethal: false,
            on_hit: self.effects(on_hit),
            heals,
            stat: stat.filter(|&id| id != StatId::HP),
        }
    }

    pub(super) fn named_move(&mut self, name: &Name<kind::Move>) -> Option<MoveId> {
        let found = self.model.moves.find("move", &name.id, &name.place);
        self.reported(found).map(|(id, source)| self.move_id(id, source))
    }

    pub(super) fn move_id(&mut self, name: &Id, source: &'m model::Move) -> MoveId {
        if let Some(&known) = self.moves.get(name) {
            return known;
        }
        let site = self.site(&source.place);
        let id = self.rules.moves.add(Move {
            label: Label::new(name, &source.name, &source.place),
            site,
            tags: Vec::new(),
            aim: Aim::Usual,
            cooling: None,
            cooldown: Wait::Count(Code::constant(site, 0)),
            windup: None,
            recovery: None,
            costs: Vec::new(),
            uses: None,
            use_limit: None,
            forbidden_by: Vec::new(),
            needs: Box::default(),
            outlasts_user: source.outlasts_user,
            aims_at_one: false,
            aims_while_foes_stand: false,
            is_free: false,
            locals: 0..0,
            before: Box::default(),
            strike: None,
            then: Box::default(),
            after: Box::default(),
        });
        self.moves.insert(name.clone(), id);
        self.pending.push_back(Pending::Move(id, source));
        id
    }

    pub(super) fn use_counter(&mut self, id: MoveId) -> Offset {
        let offset = self.rules.moves[id].uses.unwrap_or_else(|| self.add_cells(1));
        self.rules.moves[id].uses = Some(offset);
        offset
    }

    pub(super) fn compile_move(&mut self, id: MoveId, source: &'m model::Move) {
        self.compile_gates(id, source);
        self.rules.moves[id].tags = source.tags.iter().filter_map(|tag| self.tag(tag)).collect();
        self.rules.moves[id].aim = self.aim(&source.target);
        self.rules.moves[id].windup = self.time_taken(&source.windup);
        self.rules.moves[id].recovery = self.time_taken(&source.recovery);
        let first_local = self.next_local;
        let before = self.effects_naming(&source.before);
        let strike = source.damage.as_ref().map(|damage| {
            self.strike([damage, &source.hits], (source.heals, &source.on_stat), &source.on_hit)
        });
        let of_hits = [
            ("on_hit", !source.on_hit.is_empty()),
            ("heals", source.heals),
            ("on_stat", source.on_stat.is_some()),
        ];
        for (field, _) in of_hits.into_iter().filter(|(_, is_set)| *is_set && strike.is_none()) {
            self.error(&source.place.child(field), "a move with no `damage` lands no hit");
        }
        let (then, after) = (self.effects(&source.then), self.effects(&source.after));
        let compiled = &mut self.rules.moves[id];
        (compiled.before, compiled.strike, compiled.then, compiled.after) =
            (before, strike, then, after);
        compiled.locals =
            first_local..if compiled.before.is_empty() { first_local } else { self.next_local };
    }

    fn time_taken(&mut self, formula: &Formula) -> Option<Wait> {
        let wait = (&*formula.text != "0").then(|| self.duration(formula));
        wait.filter(|wait| !matches!(wait.fixed(), Some((0, _))))
    }

    /// Everything that can make a move unavailable.
    fn compile_gates(&mut self, id: MoveId, source: &'m model::Move) {
        self.rules.moves[id].needs = self.condition(source.needs.as_ref());
        if let Some(limit) = &source.use_limit {
            self.use_counter(id);
            self.rules.moves[id].use_limit = Some(self.quantity(limit, 1));
        }
        for (name, cost) in source.cost.iter() {
            if let Some(stat) = self.plain_stat(name, &cost.place) {
                let cost = self.quantity(cost, self.rules.stats[stat].scale);
                self.read_stats.insert(stat);
                self.rules.moves[id].costs.push((stat, cost));
            }
        }
        let is_timed = self.rules.turns.cooldowns == CooldownUnit::Seconds;
        let cooldown = self.wait(&source.cooldown, is_timed);
        let group = &source.cooldown_group;
        let is_never_cooling = matches!(cooldown.fixed(), Some((0, _))) && !self.is_adjustable;
        let cooling = match self.cooldown_groups.get(group) {
            Some(&shared) => Some(shared),
            None if group.is_empty() && is_never_cooling => None,
            None => {
                let offset = self.add_cells(1);
                self.rules.cooldown_cells.push(offset);
                self.cooldown_groups.extend((!group.is_empty()).then(|| (group.clone(), offset)));
                Some(offset)
            }
        };
        (self.rules.moves[id].cooling, self.rules.moves[id].cooldown) = (cooling, cooldown);
    }

    pub(super) fn finish_moves(&mut self) {
        for compiled in self.rules.moves.0.iter_mut().filter(|compiled| !compiled.tags.is_empty()) {
            let forbidding = self.forbidden.iter().filter(|(_, tag)| compiled.tags.contains(tag));
            compiled.forbidden_by = forbidding.map(|(status, _)| *status).collect();
        }
    }
}
