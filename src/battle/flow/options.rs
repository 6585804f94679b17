//! What the actor whose turn is open could do, for a caller that decides in its brain's place.

use foldhash::{HashSet, HashSetExt};
use indexmap::{IndexMap, IndexSet};

use super::{Battle, Decision, Flow};
use crate::battle::plain::Plain;
use crate::battle::rules::{Aim, Choice, Int, RuleId};
use crate::battle::{ActorId, Detail, Fault, MoveId, Rules, StatId, State};

impl Battle<'_> {
    /// Every move in the brain of the actor whose turn is open, available or not, in the brain's
    /// order. See [`Battle::blocker`].
    pub fn repertoire(&self) -> Vec<MoveId> {
        if self.home.acting == ActorId::NOBODY {
            return Vec::new();
        }
        self.rules.moves_of(self.home, self.home.acting)
    }

    /// Those at whom the actor whose turn is open could aim a move. It is empty if the move leaves
    /// no choice of one actor: it hits a whole group, say.
    pub fn possible_targets(&mut self, id: MoveId) -> Result<Vec<ActorId>, Fault> {
        Ok(self.asking(|battle| battle.own_targets(id))?.unwrap_or_default())
    }

    fn own_targets(&mut self, id: MoveId) -> Flow<Vec<ActorId>> {
        let (user, aim) = (self.state.acting, &self.rules.moves[id].aim);
        if user == ActorId::NOBODY || !aim.chooses_one() {
            return Ok(Vec::new());
        }
        self.act_as(user, ActorId::NOBODY);
        Ok(match self.usual(aim) {
            usual @ Aim::Among(among) if usual.chooses_one() => {
                self.with_move(id, |battle| battle.candidates(among, usize::MAX))?.into_vec()
            }
            Aim::Usual | Aim::Current => self.present().into_vec(),
            Aim::User | Aim::Named(_) | Aim::Among(_) => Vec::new(),
        })
    }

    /// All that a player could do with the open turn, move by move. There is at least one.
    pub(in crate::battle) fn options(&mut self) -> Flow<Vec<Decision>> {
        let (user, rules, mut options) = (self.state.acting, self.rules, Vec::new());
        let detail = std::mem::replace(&mut self.detail, Detail::Nothing);
        let (moves, can_wait) = rules.listed_in(rules.build_of(&self.state, user).brain);
        for id in moves {
            let targets = match rules.moves[id].aim.chooses_one() {
                true => self.present().into_iter().map(Some).collect(),
                false => Vec::new(),
            };
            let known = options.len();
            for target in targets {
                options.extend(
                    self.find_blocker(id, target)?
                        .is_none()
                        .then_some(Decision::Use { id, target }),
                );
            }
            if options.len() == known && self.find_blocker(id, None)?.is_none() {
                options.push(Decision::Use { id, target: None });
            }
        }
        options.extend(can_wait.then_some(Decision::Wait));
        options.extend(options.is_empty().then_some(Decision::Stuck));
        self.detail = detail;
        Ok(options)
    }

    /// A decision that leaves its one target to the move, with the one that the move would pick.
    pub(in crate::battle) fn with_its_target(&mut self, decision: Decision) -> Flow<Decision> {
        let Decision::Use { id, target: None } = decision else { return Ok(decision) };
        let aim = &self.rules.moves[id].aim;
        self.act_as(self.state.acting, ActorId::NOBODY);
        let picked = self.with_move(id, |battle| Plain(battle).aim_move(aim))?;
        Ok(Decision::Use { id, target: picked.first().copied().filter(|_| aim.chooses_one()) })
    }

    /// Whether the move's own rule, or a `With` around it in the actor's brain, could find `target`.
    pub(super) fn can_reach(&mut self, id: MoveId, target: ActorId) -> Flow<bool> {
        let (user, aim) = (self.state.acting, &self.rules.moves[id].aim);
        if !aim.chooses_one() || self.own_targets(id)?.contains(&target) {
            return Ok(true);
        }
        // A filter may roll dice, so it goes by the group alone.
        let could_find = |aim| match self.usual(aim) {
            Aim::User => target == user,
            Aim::Named(offset) => self.named(*offset) == target,
            Aim::Among(among) => self.group(user, among.group).contains(&target),
            Aim::Usual | Aim::Current => false,
        };
        let mut unread = vec![(self.rules.build_of(&self.state, user).brain, false)];
        let mut read = HashSet::new();
        while let Some((rule, is_found)) = unread.pop() {
            match &self.rules.brain_rules[rule].choice {
                _ if !read.insert((rule, is_found)) => {}
                Choice::Use(used) if *used == id && is_found => return Ok(true),
                Choice::With(Aim::Current, then) => unread.push((*then, is_found)),
                Choice::With(aim, then) | Choice::Each(aim, then) => {
                    unread.push((*then, could_find(aim)))
                }
                choice => unread.extend(choice.inner().into_iter().map(|inner| (inner, is_found))),
            }
        }
        Ok(!matches!(self.usual(aim), Aim::Among(_)) && could_find(aim))
    }
}

impl Rules {
    /// Every move that the actor's own brain could choose, in the order it names them.
    pub(crate) fn moves_of(&self, state: &State, actor: ActorId) -> Vec<MoveId> {
        self.listed_in(self.at(state).build_of(state, actor).brain).0
    }

    /// Every move that one of the party's line-up could choose.
    pub(crate) fn party_moves(&self) -> IndexSet<MoveId> {
        let builds = self.sides[0].waves.iter().flatten().map(|(build, _)| &self.builds[*build]);
        builds.flat_map(|build| self.listed_in(build.brain).0).collect()
    }

    /// Each stat or pool but HP that the actor's moves cost, with the least that pays for one.
    pub(crate) fn cheapest_costs(&self, state: &State, actor: ActorId) -> IndexMap<StatId, i64> {
        let mut cheapest = IndexMap::new();
        for (stat, cost) in
            self.moves_of(state, actor).into_iter().flat_map(|id| &self.moves[id].costs)
        {
            let cost = if let Int::Const(cost) = cost.value { cost } else { 1 };
            if cost > 0 && *stat != StatId::HP {
                cheapest.entry(*stat).and_modify(|it| *it = cost.min(*it)).or_insert(cost);
            }
        }
        cheapest
    }

    /// Whether the actor has less of a stat or a pool than `cost`.
    pub(crate) fn lacks(&self, state: &State, actor: ActorId, stat: StatId, cost: i64) -> bool {
        state.cells[self.address(state, actor, stat)] < cost
    }

    /// The moves that a brain names, in order, and whether it can wait.
    fn listed_in(&self, brain: RuleId) -> (Vec<MoveId>, bool) {
        let (mut unread, mut can_wait) = (vec![brain], false);
        let (mut read, mut moves) = (HashSet::new(), IndexSet::new());
        while let Some(id) = unread.pop() {
            if !read.insert(id) {
                continue;
            }
            match &self.brain_rules[id].choice {
                Choice::Use(id) => _ = moves.insert(*id),
                Choice::Wait => can_wait = true,
                choice => unread.extend(choice.inner().into_iter().rev()),
            }
        }
        (moves.into_iter().collect(), can_wait)
    }
}
