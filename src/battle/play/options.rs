//! What the actor whose turn is open could do, for a caller that decides in its brain's place.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::Battle;
use crate::battle::rules::{Aim, Choice};
use crate::battle::{ActorId, Fault, MoveId};

impl Battle<'_> {
    /// Every move in the brain of the actor whose turn is open, available or not, in the brain's
    /// order. See [`Battle::blocker`].
    pub fn repertoire(&self) -> Vec<MoveId> {
        if self.home.acting == ActorId::NOBODY {
            return Vec::new();
        }
        let mut unread = vec![self.rules.build_of(self.home, self.home.acting).brain];
        let (mut read, mut moves) = (HashSet::new(), IndexSet::new());
        while let Some(id) = unread.pop() {
            if !read.insert(id) {
                continue;
            }
            match &self.rules.brain_rules[id].choice {
                Choice::Use(id) => _ = moves.insert(*id),
                choice => unread.extend(choice.inner().into_iter().rev()),
            }
        }
        moves.into_iter().collect()
    }

    /// Those at whom the actor whose turn is open could aim a move. It is empty if the move leaves
    /// no choice of one actor: it hits a whole group, say.
    pub fn possible_targets(&mut self, id: MoveId) -> Result<Vec<ActorId>, Fault> {
        let found = self.asking(|battle| {
            let (user, aim) = (battle.state.acting, &battle.rules.moves[id].aim);
            if user == ActorId::NOBODY || !aim.chooses_one() {
                return Ok(Vec::new());
            }
            battle.act_as(user, ActorId::NOBODY);
            battle.context.current_move = Some(id);
            Ok(match battle.usual(aim) {
                Aim::Among(among) if battle.usual(aim).chooses_one() => {
                    battle.candidates(among, usize::MAX)?.into_vec()
                }
                Aim::Usual | Aim::Current => battle.present().into_vec(),
                _ => Vec::new(),
            })
        });
        Ok(found?.unwrap_or_default())
    }
}
