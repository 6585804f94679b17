//! Lays out moves, hits, hooks and lists of effects. Each part gives its work: the effects on the
//! longest way through it, with a loop as one.

use super::writer::{Mark, Writer};
use super::{FullStrike, HitSpec, Op, Span};
use crate::battle::StatId;
use crate::battle::rules::{
    Aim, Base, Branches, Code, Effect, EffectKind, Hook, Int, Moment, Move, Owner, Primitive,
    SiteId, StatHome, Strike, Summon, Write, cell,
};

impl Writer<'_> {
    /// The move's first target is bound, and if it can have several, they are on the stack.
    pub fn play_move(&mut self, rule: &Move) -> u32 {
        let each = |writer: &mut Self| match &rule.strike {
            Some(strike) if !writer.rules.is_simple(strike) && !rule.then.is_empty() => {
                let (full, failed) = (writer.full(strike), writer.mark());
                writer.add_jumping(Op::StrikeAndFollow(full), rule.site, failed);
                let work = writer.effects(&rule.then);
                writer.place(failed);
                writer.add(Op::RestoreTarget, rule.site);
                work
            }
            Some(strike) => writer.strike(strike, rule.site) + writer.effects(&rule.then),
            None => writer.effects(&rule.then),
        };
        let (mut work, next) = (1 + self.effects(&rule.before), self.mark());
        if rule.aims_at_one {
            // A single hit sees for itself that there is no one to land on.
            let is_single = |strike: &Strike| matches!(strike.hits.value, Int::Const(1));
            if !rule.then.is_empty() || !rule.strike.iter().all(is_single) {
                self.add_jumping(Op::NeedTarget, rule.site, next);
            }
            work += each(self);
            self.place(next);
        } else {
            self.jump(next);
            self.looping(Op::NextTarget, rule.site, next, each);
        }
        work + self.effects(&rule.after)
    }

    /// Writes a loop that is entered at its end, at `entry`.
    pub fn looping(
        &mut self,
        end: fn(u32) -> Op,
        site: SiteId,
        entry: Mark,
        body: impl FnOnce(&mut Self) -> u32,
    ) {
        let start = self.mark();
        self.place(start);
        let work = 1 + body(self);
        self.place(entry);
        self.add_jumping(end(work), site, start);
    }

    pub fn repeating(
        &mut self,
        times: &Code<Int>,
        site: SiteId,
        body: impl FnOnce(&mut Self) -> u32,
    ) {
        let again = self.mark();
        self.add_jumping(Op::Times(Box::new(times.clone())), site, again);
        self.looping(Op::Again, site, again, body);
    }

    pub fn effects(&mut self, effects: &[Effect]) -> u32 {
        effects.iter().map(|effect| 1 + self.effect(effect)).sum()
    }

    fn effect(&mut self, effect: &Effect) -> u32 {
        let site = effect.site;
        match &effect.kind {
            EffectKind::Strike(strike) => return self.strike(strike, site),
            EffectKind::Primitive(primitive) => {
                let general = || Op::Primitive(Box::new(primitive.clone()));
                self.add(self.count(primitive).unwrap_or_else(general), site)
            }
            EffectKind::If(when, then, otherwise) => {
                let [no, done] = [self.mark(), self.mark()];
                self.need(when, no);
                let work = self.effects(then);
                if !otherwise.is_empty() {
                    self.jump(done);
                }
                self.place(no);
                let work = work.max(self.effects(otherwise));
                self.place(done);
                return work;
            }
            EffectKind::Repeat(times, then) => self.repeating(times, site, |it| it.effects(then)),
            EffectKind::ForEach(aim, then) => {
                return self.for_each(aim, site, |it| it.effects(then));
            }
            EffectKind::Choose(branches) => return self.choose(branches, site),
            EffectKind::Scope(locals, then) => {
                let routine = self.inner_routine(|it| it.effects(then));
                self.add(Op::Keeping(Box::new((locals.clone(), routine))), site);
            }
            EffectKind::Summon(summon) => {
                let routine = self.inner_routine(|it| it.effects(&summon.on_entry));
                let summon = Summon { on_entry: Box::default(), ..(**summon).clone() };
                self.add(Op::Summon(Box::new((summon, routine))), site);
            }
            EffectKind::Together(blows) => {
                let routine = self.inner_routine(|it| it.effects(blows));
                self.add(Op::Together(routine), site);
            }
            EffectKind::As(aim, then) => {
                return self.for_each(aim, site, |writer| {
                    let routine = writer.inner_routine(|it| it.effects(then));
                    writer.add(Op::Turned(routine), site);
                    0
                });
            }
            EffectKind::Store(store) => self.store(store),
        }
        0
    }

    fn count(&self, primitive: &Primitive) -> Option<Op> {
        let &Primitive::Write {
            owner: Owner::Bound(base),
            stat,
            how: how @ (Write::Set | Write::Add),
            value: Code { value: Int::Const(value), .. },
        } = primitive
        else {
            return None;
        };
        let StatHome::Own(offset) = self.rules.stats[stat].home else { return None };
        // On a clock, any change can wake a dormant actor.
        let is_plain = stat > StatId::MAX_HP
            && !self.rules.stats[stat].is_limited
            && !self.rules.is_on_clock();
        is_plain.then_some(Op::Count { base, how, offset, stat, value })
    }

    fn for_each(&mut self, aim: &Aim, site: SiteId, body: impl FnOnce(&mut Self) -> u32) -> u32 {
        let next = self.mark();
        if !self.rules.aims_at_one(aim) {
            self.add_jumping(Op::AimAtEach(Box::new(aim.clone())), site, next);
            self.looping(Op::NextTarget, site, next, body);
            return 0;
        }
        self.add_jumping(Op::AimAtOne(Box::new(aim.clone())), site, next);
        let work = body(self);
        self.place(next);
        self.add(Op::RestoreTarget, site);
        work
    }

    fn choose(&mut self, branches: &Branches, site: SiteId) -> u32 {
        let (done, mut work) = (self.mark(), 0);
        self.add_jumping(Op::Branch(Box::new(branches.odds.clone())), site, done);
        for (start, effects) in
            self.jump_table(branches.effects.len()).iter().zip(&branches.effects)
        {
            self.place(*start);
            work = work.max(self.effects(effects));
            self.jump(done);
        }
        self.place(done);
        work
    }

    fn full(&mut self, strike: &Strike) -> Box<FullStrike> {
        let on_hit = (!strike.on_hit.is_empty())
            .then(|| self.inner_routine(|it| it.effects(&strike.on_hit)));
        Box::new(FullStrike { strike: Strike { on_hit: Box::default(), ..strike.clone() }, on_hit })
    }

    /// Lands a strike's hits on the target, for as long as it stands.
    fn strike(&mut self, strike: &Strike, site: SiteId) -> u32 {
        if !self.rules.is_simple(strike) {
            let full = self.full(strike);
            self.add(Op::Strike(full), site);
            return 0;
        }
        let [stopped, done] = [self.mark(), self.mark()];
        let hit = |writer: &mut Self| {
            let spec = HitSpec { base: strike.base.clone(), is_non_lethal: strike.is_non_lethal };
            writer.add_jumping(Op::Hit(Box::new(spec)), site, stopped);
            if let Some(drain) = &strike.drain {
                writer.add(Op::Drain(Box::new(drain.clone())), site);
            }
            let work = 1 + writer.effects(&strike.on_hit);
            writer.add(Op::CloseHit, site);
            work
        };
        if let Int::Const(1) = strike.hits.value {
            let work = hit(self);
            self.place(stopped);
            return work;
        }
        self.repeating(&strike.hits, site, hit);
        self.jump(done);
        self.place(stopped);
        self.add(Op::Break, site);
        self.place(done);
        0
    }

    pub fn damage_rule(&mut self) {
        let (rules, site) = (self.rules, self.rules.turns.site);
        let [base, amount] = [cell::BASE, cell::AMOUNT].map(|offset| rules.hit.local(offset));
        let is_hooked = |pair: [Moment; 2]| {
            pair.iter().any(|&moment| !rules.hooks[moment as usize].wanted.is_empty())
        };
        if is_hooked([Moment::BeforeHitting, Moment::BeforeHit]) {
            self.add(Op::Fire(Moment::BeforeHitting, Moment::BeforeHit), site);
            self.add(Op::Copy(Box::new([amount, base])), site);
        }
        rules.hit.steps.iter().for_each(|step| self.store(step));
        let mut damage = rules.hit.steps.last().map_or(amount, |last| last.local);
        if is_hooked([Moment::WhileHitting, Moment::WhileHit]) {
            self.add(Op::Copy(Box::new([damage, amount])), site);
            self.add(Op::Fire(Moment::WhileHitting, Moment::WhileHit), site);
            damage = amount;
        }
        self.add(Op::Land(Box::new(damage)), site);
    }

    pub fn damage_steps(&mut self) -> u32 {
        let (rule, site) = (&self.rules.hit, self.rules.turns.site);
        for (position, step) in rule.steps.iter().enumerate() {
            self.store(step);
            if rule.miss == Some(position) {
                let (misses, lands) = (Span::ZERO.if_wanted(false), self.mark());
                self.add_jumping(
                    Op::NeedCell(Base::Locals, step.local.offset, misses),
                    site,
                    lands,
                );
                self.add(Op::Miss, site);
                self.place(lands);
            }
        }
        if let Some(last) = rule.steps.last() {
            self.add(Op::Copy(Box::new([last.local, rule.local(cell::AMOUNT)])), site);
        }
        0
    }

    /// Only the hooks whose status is held count as work.
    pub fn hooks(&mut self, hooks: &[Hook], are_unusual: bool) -> u32 {
        for hook in hooks {
            let (next, cause) = (self.mark(), self.rules.cause_of(hook));
            let is_fall = hook.moment == Some(Moment::Fall);
            let need = |work| match are_unusual {
                true => Op::NeedDue(work, Box::new(Hook { then: Box::default(), ..hook.clone() })),
                false => Op::NeedHook { is_fall, flag: hook.flag, cause, work },
            };
            let position = self.here();
            self.add_jumping(Op::Return, hook.site, next);
            let work = self.hook(hook);
            self.replace(position, need(work));
            self.place(next);
        }
        0
    }

    pub fn hook(&mut self, hook: &Hook) -> u32 {
        let (site, done) = (hook.site, self.mark());
        if let Some(spent) = hook.spent {
            self.add_jumping(Op::NeedCell(Base::User, spent, Span::ZERO), site, done);
        }
        self.need(&hook.when, done);
        if let Some(spent) = hook.spent {
            self.add(Op::SpendHook(spent, hook.phase.clone()), site);
        }
        let work = 1 + self.effects(&hook.then);
        self.place(done);
        work
    }
}
