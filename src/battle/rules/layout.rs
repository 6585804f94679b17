//! Whether a battle begun under one set of rules can go on under another.

use super::Rules;

impl Rules {
    /// Whether every cell of a state means the same under both. Changing a number usually keeps
    /// that so, unless it decides what the encounter can reach.
    pub(crate) fn has_layout_of(&self, other: &Self) -> bool {
        let (fights, other_fights) = (&self.run.later_fights, &other.run.later_fights);
        self.has_actors_like(other)
            && self.turns.choose == other.turns.choose
            && agree(&self.delays, &other.delays, |it| &it.captures)
            && fights.len() == other_fights.len()
            && fights.iter().zip(other_fights).all(|(one, other)| one.has_layout_of(other))
    }

    /// Whether every id and every actor's row means the same under both.
    pub(in crate::battle) fn has_actors_like(&self, other: &Self) -> bool {
        let sizes = |rules: &Self| {
            let cells = (rules.row_size, rules.locals, rules.globals, rules.blank_cells.len());
            (cells, rules.is_on_clock(), rules.history.clone(), rules.streak)
        };
        sizes(self) == sizes(other)
            && agree(&self.stats.0, &other.stats.0, |it| (&it.label.id, it.home, it.scale))
            && agree(&self.statuses.0, &other.statuses.0, |it| {
                (
                    &it.label.place,
                    it.flag,
                    it.bit,
                    it.counts,
                    it.stacking.map(|it| it.has_own_timers),
                )
            })
            && agree(&self.moves.0, &other.moves.0, |it| (&it.label.id, it.cooling, it.uses))
            && agree(&self.kinds.0, &other.kinds.0, |it| (&it.label.id, it.named))
            && agree(&self.builds.0, &other.builds.0, |it| it.kind)
            && agree(&self.pulses, &other.pulses, |it| it.due)
    }
}

fn agree<'a, T, K: PartialEq>(one: &'a [T], other: &'a [T], key: impl Fn(&'a T) -> K) -> bool {
    one.iter().map(&key).eq(other.iter().map(&key))
}
