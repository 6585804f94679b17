//! What moves and hooks do.

use super::{At, Formula, Map, Name, StatOf, Target, kind};

/// Effects that run in order.
pub type Effects = Vec<At<Effect>>;

choice! {
    /// One thing that happens.
    pub enum Effect {
        /// Lands hits, each through the damage rule.
        Damage {
            /// The `base` of each hit.
            amount: Formula,
            /// How many hits.
            hits: Formula = "1",
            /// Who takes them. Without it, the target.
            to: Option<At<Target>>,
            /// The share of the HP lost that the user gains.
            drain: Option<Formula>,
            /// Whether it leaves at least 1 HP.
            non_lethal: bool,
            /// What happens after each hit.
            on_hit: Effects,
            /// Whether the hits give, and don't take.
            heals: bool,
            /// The stat that they land on, such as mana. Without one, HP.
            on_stat: Option<Name<kind::Stat>>,
        },
        /// Takes HP away with no hit, so that the damage rule and hooks on hits don't apply.
        Lose {
            /// How much HP.
            amount: Formula,
            /// Who loses it. Without it, the target.
            to: Option<At<Target>>,
            /// Whether it leaves at least 1 HP.
            non_lethal: bool,
        },
        /// Gives HP to someone standing.
        Heal {
            /// How much HP.
            amount: Formula,
            /// Who gains it. Without it, the target.
            to: Option<At<Target>>,
        },
        /// Stands someone fallen up again.
        Revive {
            /// The HP to stand with.
            hp: Formula,
            /// Who stands. Without it, the target.
            to: Option<At<Target>>,
        },
        /// Gives a status to someone standing.
        Give {
            /// The status.
            status: Name<kind::Status>,
            /// Rounds, counting this one, or seconds on a clock. Without it, until removed.
            duration: Option<Formula>,
            /// Who gets it. Without it, the target.
            to: Option<At<Target>>,
            /// How many stacks, of a status that stacks. A negative count takes away.
            stacks: Option<Formula>,
        },
        /// Ends one status.
        Remove {
            /// The status.
            status: Name<kind::Status>,
            /// Who loses it. Without it, the target.
            to: Option<At<Target>>,
        },
        /// Ends every status.
        Clear {
            /// Who loses them. Without it, the target.
            to: Option<At<Target>>,
        },
        /// Sets a stat, a counter or a pool.
        Set {
            /// Which one: `charge` is the user's, and `target.charge` the target's.
            stat: StatOf,
            /// Its new value.
            value: Formula,
        },
        /// Adds to a stat, a counter or a pool.
        Add {
            /// Which one: `charge` is the user's, and `target.charge` the target's.
            stat: StatOf,
            /// How much. A negative amount takes away.
            amount: Formula = "1",
        },
        /// Puts a value into a rolling window, which forgets its oldest.
        Remember {
            /// The window.
            stat: StatOf,
            /// The value.
            value: Formula,
        },
        /// Grants actions, or takes them away.
        GrantActions {
            /// How many. A negative count takes away.
            count: Formula = "1",
            /// Who gets them. Without it, the target.
            to: Option<At<Target>>,
            /// Whether they are promised for the next round, not given in this one.
            next_round: bool,
        },
        /// Brings new actors onto the user's side. They leave when they fall.
        Summon {
            /// Who comes. Its stats can read `summoner`.
            actor: Name<kind::Actor>,
            /// How many.
            count: Formula = "1",
            /// Rounds, counting this one, or seconds on a clock. Without it, they stay.
            duration: Option<Formula>,
            /// Other starting values for them.
            stats: Map<kind::Stat, Formula>,
            /// What happens as each one enters, with it as the target.
            on_entry: Effects,
        },
        /// Leaves the battle for good.
        Flee {
            /// Who leaves. Without it, the user.
            who: Option<At<Target>>,
        },
        /// Uses another move without spending an action, if that move is available.
        Use {
            /// The move.
            id: Name<kind::Move>,
            /// Whom it aims at. Without it, whomever that move picks.
            to: Option<At<Target>>,
        },
        /// Runs effects later, with the same user and target.
        Delay {
            /// At the end of the round this many rounds on, or after this many seconds on a clock.
            by: Formula = "1",
            /// What happens then.
            then: Effects,
        },
        /// Runs effects if a condition holds.
        If {
            /// The condition.
            when: Formula,
            /// What happens if it holds.
            then: Effects,
            /// What happens if it doesn't.
            otherwise: Effects,
        },
        /// Runs effects several times.
        Repeat {
            /// How many times.
            times: Formula = "2",
            /// What happens each time.
            then: Effects,
        },
        /// Runs effects for each actor picked, with that actor as the target.
        ForEach {
            /// Whom to pick.
            target: At<Target>,
            /// What happens for each.
            then: Effects,
        },
        /// Runs one list of effects, drawn by weight.
        Choose {
            /// The lists to draw from.
            branches: Vec<Branch>,
        },
        /// Runs a named list of effects, which can read the values named so far.
        Run {
            /// The list.
            routine: Name<kind::Routine>,
        },
        /// Names a value for the effects after it.
        Let {
            /// The name.
            name: String,
            /// The value, worked out once.
            value: Formula,
        },
        /// Changes the `amount` of the hit or heal that is about to land.
        SetAmount {
            /// The new amount.
            value: Formula = "amount",
        },
        /// Stops the hit, the heal or the status that is about to land.
        Cancel,
        /// Sends the hit or the status that is about to land to someone else.
        Redirect {
            /// Who gets it. Without it, the hook's holder.
            to: Option<At<Target>>,
        },
        /// Moves someone along their side's line.
        Shift {
            /// How many places back. A negative number pulls forward.
            by: Formula = "1",
            /// Who moves. Without it, the target.
            to: Option<At<Target>>,
        },
        /// Has the user trade places with an ally, in the line or on the bench.
        Swap {
            /// With whom. Without it, the target.
            to: Option<At<Target>>,
        },
        /// Brings someone's next turn on a clock nearer.
        Hasten {
            /// By how many seconds. A negative number puts it off.
            by: Formula = "1",
            /// Whose turn. Without it, the target's.
            to: Option<At<Target>>,
        },
        /// Runs effects as one blow: no one falls until they are all over.
        Together {
            /// What happens.
            then: Effects,
        },
        /// Has someone else run effects, with the user as their target.
        As {
            /// Who runs them.
            target: At<Target>,
            /// What they do.
            then: Effects,
        },
    }
}

record! {
    /// One option of a weighted choice among effects.
    pub struct Branch {
        /// Its share of the draw.
        weight: Formula = "1",
        /// What happens if it is drawn.
        then: Effects,
    }
}
