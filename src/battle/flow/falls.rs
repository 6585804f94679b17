//! Falls, one at a time or after blows that land together.

use super::{Battle, Flow};
use crate::battle::rules::{Moment, cell};
use crate::battle::{ActorId, Event, State};

/// Someone with no HP, whose fall waits.
pub(in crate::battle) struct Spent {
    actor: ActorId,
    by: ActorId,
    /// Of the blow, for the hooks of the fall.
    amount: i64,
    lost: i64,
}

impl Battle<'_> {
    #[inline]
    pub(super) fn fall_if_spent(&mut self, actor: ActorId) -> Flow {
        if self.state.hp(actor) <= 0 && self.state.is_standing(actor) {
            self.fall(actor)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn fall(&mut self, actor: ActorId) -> Flow {
        let by = self.credited();
        if self.rules.is_table && actor == State::pair(self.rules)[0] {
            return self.shrug_off_fall(actor, by);
        }
        let (amount, lost) = (*self.local(cell::AMOUNT), *self.local(cell::LOST));
        if let Some(spent) = &mut self.spent {
            if spent.iter().all(|it| it.actor != actor) {
                spent.push(Spent { actor, by, amount, lost });
            }
            return Ok(());
        }
        self.go_down(actor, by);
        self.after_fall(actor, by)?;
        self.end_if_decided()
    }

    fn go_down(&mut self, actor: ActorId, by: ActorId) {
        self.set_standing(actor, false);
        self.tell(|| Event::Fell { actor, by });
    }

    fn after_fall(&mut self, actor: ActorId, by: ActorId) -> Flow {
        self.open_falls += 1;
        self.fire(Moment::Fall, actor, by)?;
        if !self.state.is_standing(actor) {
            self.drop_statuses(actor);
            self.end_statuses_counted_by(actor)?;
        }
        if by != actor {
            self.fire(Moment::Kill, by, actor)?;
        }
        self.open_falls -= 1;
        if !self.state.is_standing(actor) && self.state.get(actor, cell::SUMMONER) != 0 {
            self.remove(actor);
        }
        Ok(())
    }

    /// Runs `blows`, and only then has all those fall who are left with no HP.
    pub(in crate::battle) fn together(&mut self, blows: impl FnOnce(&mut Self) -> Flow) -> Flow {
        if self.spent.is_some() {
            return blows(self);
        }
        self.spent = Some(Vec::new());
        self.open_falls += 1;
        blows(self)?;
        let mut spent = self.spent.take().unwrap_or_default();
        spent.iter().for_each(|it| self.note_hp_read(it.actor));
        spent.retain(|it| self.state.hp(it.actor) <= 0 && self.state.is_standing(it.actor));
        spent.iter().for_each(|it| self.go_down(it.actor, it.by));
        for Spent { actor, by, amount, lost } in spent {
            self.with_outcome(amount, lost, |battle| battle.after_fall(actor, by))?;
        }
        self.open_falls -= 1;
        self.end_if_decided()
    }
}
