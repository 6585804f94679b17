//! What the actor whose turn is open could do, for a caller that decides in its brain's place.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::{Battle, Flow};
use crate::battle::plain::Plain;
use crate::battle::rules::{Aim, Choice};
use crate::battle::{ActorId, Fault, MoveId, Rules, State};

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
                self.with_move(id, |battle| Plain(battle).candidates(among, usize::MAX))?.into_vec()
            }
            Aim::Usual | Aim::Current => self.present().into_vec(),
            Aim::User | Aim::Named(_) | Aim::Among(_) => Vec::new(),
        })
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
        let mut unread = vec![self.build_of(state, actor).brain];
        let (mut read, mut moves) = (HashSet::new(), IndexSet::new());
        while let Some(id) = unread.pop() {
            if !read.insert(id) {
                continue;
            }
            match &self.brain_rules[id].choice {
                Choice::Use(id) => _ = moves.insert(*id),
                choice => unread.extend(choice.inner().into_iter().rev()),
            }
        }
        moves.into_iter().collect()
    }
}
