//! Stacks that each have a timer of their own.

use super::{Battle, Flow};
use crate::battle::state::Layer;
use crate::battle::time::Time;
use crate::battle::{ActorId, Event, StatusId};

impl Battle<'_> {
    /// Where the layers of one status lie, the nearest to its end first.
    fn layers_of(&self, actor: ActorId, id: StatusId) -> std::ops::Range<usize> {
        let layers = &self.state.layers;
        layers.partition_point(|it| (it.actor, it.status) < (actor, id))
            ..layers.partition_point(|it| (it.actor, it.status) <= (actor, id))
    }

    /// Gives the stacks that there then are, and when the last runs out. Those nearest to their end
    /// are the ones to be taken away, or to make room.
    pub(super) fn add_layer(
        &mut self,
        actor: ActorId,
        id: StatusId,
        stacks: i64,
        ends: Time,
    ) -> Flow<(i64, Time)> {
        let (status, own) = (&self.rules.statuses[id], self.layers_of(actor, id));
        self.spend(own.len() as u64)?;
        let max = status.stacking.map_or(1, |it| it.max);
        let (start, mut layers) = (own.start, Vec::from_iter(self.state.layers.drain(own)));
        match layers.binary_search_by(|layer| layer.ends.cmp(&ends)) {
            _ if stacks < 0 => {}
            Ok(same) => layers[same].stacks += stacks.min(max),
            Err(gap) => {
                layers.insert(gap, Layer { actor, status: id, ends, stacks: stacks.min(max) })
            }
        }
        let count = self.state.get(actor, status.flag).saturating_add(stacks).clamp(0, max);
        let mut room = count;
        for layer in layers.iter_mut().rev() {
            layer.stacks = layer.stacks.min(room);
            room -= layer.stacks;
        }
        layers.retain(|layer| layer.stacks > 0);
        let last = layers.last().map_or(Time::ZERO, |layer| layer.ends.clone());
        self.state.layers.splice(start..start, layers);
        Ok((count, last))
    }

    /// Takes off the stacks whose time is up by `now`, while others last.
    #[inline(never)]
    pub(super) fn shed_layers(&mut self, actor: ActorId, id: StatusId, now: &Time) -> Flow {
        let own = self.layers_of(actor, id);
        let over = self.state.layers[own.clone()].partition_point(|layer| layer.ends <= *now);
        if over == 0 {
            return Ok(());
        }
        let shed: i64 =
            self.state.layers.drain(own.start..own.start + over).map(|it| it.stacks).sum();
        *self.state.at(actor, self.rules.statuses[id].flag) -= shed;
        self.tell(|| Event::StacksFell { actor, status: id, ran_out: true });
        self.follow_modifiers(actor)
    }
}
