//! Moves, and whom they aim at.

use super::{At, Description, Effects, Formula, Map, Name, kind};

record! {
    /// Something that an actor can do with an action.
    pub struct Move {
        /// The name that people see.
        name: String,
        /// What it does. `{damage}`, `{hits}` and `{cooldown}` show its numbers.
        description: Description,
        /// Marks that formulas ask about as `move.<tag>`, and that statuses can forbid.
        tags: Vec<Name<kind::Tag>>,
        /// Numbers that formulas read as `move.<value>`, such as its accuracy or its element.
        values: Map<kind::Value, Formula>,
        /// Whom it aims at. Where that is one actor, the one that a brain's rule found stands in.
        target: At<Target>,
        /// The `base` of each hit. Without it, the move lands no hit of its own.
        damage: Option<Formula>,
        /// How many hits each target takes.
        hits: Formula = "1",
        /// Whether its hits give, and don't take. They still go through the damage rule.
        heals: bool,
        /// The stat that its hits land on, such as mana. Without one, HP.
        on_stat: Option<Name<kind::Stat>>,
        /// Whether its hits go on when its user falls during it.
        outlasts_user: bool,
        /// The rounds, or seconds on a clock, from choosing it until it is played.
        windup: Formula = "0",
        /// The rounds, or seconds on a clock, that its user loses after playing it.
        recovery: Formula = "0",
        /// For how many of its user's next actions it can't be chosen. A project may count rounds
        /// or seconds instead.
        cooldown: Formula = "0",
        /// Moves with the same word here share one cooldown.
        cooldown_group: String,
        /// What it takes from its user's stats or its side's pools.
        cost: Map<kind::Stat, Formula>,
        /// How often each actor may use it in a battle.
        use_limit: Option<Formula>,
        /// A condition without which it can't be chosen.
        needs: Option<Formula>,
        /// What happens once, before any hit.
        before: Effects,
        /// What happens after each hit. It can read the steps of the hit, `amount` and `lost`.
        on_hit: Effects,
        /// What happens to each target, after its hits.
        then: Effects,
        /// What happens once, at the end.
        after: Effects,
    }
}

choice! {
    /// Whom to pick. In `when` and `by`, `it` is the candidate.
    pub enum Target {
        /// Whomever the user usually aims at.
        Usual,
        /// The one who uses the move, or holds the hook.
        User,
        /// The target of the move or hook that is running.
        Current,
        /// One actor by name, standing or fallen.
        Actor {
            /// The actor.
            id: Name<kind::Actor>,
        },
        /// Everyone in a group.
        All {
            /// The group.
            among: Group,
            /// Only those for whom this holds.
            when: Option<Formula>,
        },
        /// The first listed.
        First {
            /// The group.
            among: Group,
            /// Only those for whom this holds.
            when: Option<Formula>,
            /// How many different ones to pick.
            count: Formula = "1",
        },
        /// Picked at random, all equally likely.
        Evenly {
            /// The group.
            among: Group,
            /// Only those for whom this holds.
            when: Option<Formula>,
            /// How many different ones to pick.
            count: Formula = "1",
        },
        /// The one with the lowest value, the first listed on a tie.
        Lowest {
            /// The group.
            among: Group,
            /// The value.
            by: Formula = "it.hp",
            /// Only those for whom this holds.
            when: Option<Formula>,
            /// How many different ones to pick.
            count: Formula = "1",
        },
        /// The one with the highest value, the first listed on a tie.
        Highest {
            /// The group.
            among: Group,
            /// The value.
            by: Formula = "it.hp",
            /// Only those for whom this holds.
            when: Option<Formula>,
            /// How many different ones to pick.
            count: Formula = "1",
        },
        /// Picked at random, by weight.
        Weighted {
            /// The group.
            among: Group,
            /// The weight.
            by: Formula = "1",
            /// Only those for whom this holds.
            when: Option<Formula>,
            /// How many different ones to pick.
            count: Formula = "1",
        },
    }
}

choice! {
    /// A set of actors, as the user sees them.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Group {
        /// Those standing on the other side.
        Foes,
        /// Those standing on the user's side, the user too.
        Allies,
        /// Those standing on the user's side, without the user.
        OtherAllies,
        /// Those standing on either side.
        Everyone,
        /// Those fallen on the user's side.
        FallenAllies,
        /// Those fallen on the other side.
        FallenFoes,
        /// Those on the user's side, standing or fallen.
        AnyAllies,
        /// Those on the other side, standing or fallen.
        AnyFoes,
        /// The allies in front of the user, the nearest first.
        Ahead,
        /// The allies behind the user, the nearest first.
        Behind,
        /// The ally just ahead of the user, and the one just behind.
        Adjacent,
        /// Those on the user's side who wait on the bench.
        Bench,
    }
}
