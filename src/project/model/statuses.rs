//! Statuses, tags, items and set bonuses: one mechanism of modifiers and hooks.

use super::{At, Brain, Description, Effects, Formula, Map, Name, Target, kind};

record! {
    /// What a status, a tag, an item or a set bonus does to its holder.
    pub struct Status {
        /// The name that people see.
        name: String,
        /// What it does.
        description: Description,
        /// What it adds to the holder's stats.
        add: Map<kind::Stat, Formula>,
        /// What it multiplies the holder's stats by, after everything is added.
        multiply: Map<kind::Stat, Formula>,
        /// Whether the holder loses its turn.
        skips_turn: bool,
        /// Tags of moves that the holder can't use.
        forbids: Vec<Name<kind::Tag>>,
        /// Whom the holder must aim at, when it would pick one foe.
        forces_target: Option<Redirect>,
        /// How the holder chooses a move while it lasts. If this chooses none, the holder does.
        brain: Option<At<Brain>>,
        /// What happens to the time left when it is given again.
        again: Again,
        /// Lets it pile up. In a formula, its name is then the number of stacks.
        stacks: Option<Stacking>,
        /// What its duration counts.
        counts: Counts,
        /// What the holder does when something happens.
        hooks: Vec<Hook>,
    }
}

record! {
    /// A forced target.
    #[short]
    pub struct Redirect {
        /// Whom to aim at. If no one standing is found, the usual choice stays.
        to: At<Target>,
        /// A condition, which can roll dice. Without one, always.
        when: Option<Formula>,
    }
}

choice! {
    /// What happens to the time left when a status is given again.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Again {
        /// The longer time stays.
        KeepLonger,
        /// The new time replaces it.
        Replace,
        /// The new time is added.
        Extend,
    }
}

record! {
    /// How a status piles up.
    #[short]
    pub struct Stacking {
        /// The most stacks.
        max: Formula = "99",
        /// The fewest. Below 0, one status can be both a buff and its debuff.
        min: Formula = "0",
        /// How many it gains each time that it is given, unless the effect says.
        given: Formula = "1",
        /// Whether each stack runs out by itself. If not, all share one timer.
        own_timers: bool,
    }
}

choice! {
    /// What a status's duration counts. A turn that is under way when it is given doesn't count.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Counts {
        /// Rounds, or seconds on a clock.
        Time,
        /// The holder's turns. It ends with the last one.
        HolderTurns,
        /// The holder's turns. It ends as the last one starts.
        HolderTurnStarts,
        /// The turns of the one who gave it. It ends with the last one.
        SourceTurns,
        /// The turns of the one who gave it. It ends as the last one starts.
        SourceTurnStarts,
        /// Rounds, counting this one. It then lasts until the holder has had its next turn.
        RoundsThenTurn,
    }
}

record! {
    /// A bonus for fielding enough different actors with one tag.
    pub struct SetBonus {
        /// The tag that is counted in a side's starting line-up.
        tag: Name<kind::Tag>,
        /// How many different actors each tier takes. The bonus reads its tier as `tier`.
        thresholds: Vec<Formula>,
        /// Who gets the bonus.
        reach: Reach,
        /// What it does.
        bonus: Status,
    }
}

choice! {
    /// Who gets a set bonus.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Reach {
        /// Those on the side who have the tag.
        Tagged,
        /// Everyone on the side.
        Allies,
        /// Everyone on the other side.
        Foes,
    }
}

record! {
    /// Effects that run when something happens. Its holder is the `user`, the one it happened to
    /// is `it`, and the other one involved, or else `it`, is the `target`.
    pub struct Hook {
        /// When it runs.
        on: Moment,
        /// To whom it has to happen.
        watch: Watch,
        /// A condition without which it doesn't run.
        when: Option<Formula>,
        /// Whether it runs only once in a battle for each holder.
        once: bool,
        /// Whether it also runs while its holder lies fallen.
        while_fallen: bool,
        /// Marks a change of phase with this name in replays. Such a hook runs only once.
        phase: String,
        /// What happens.
        then: Effects,
    }
}

choice! {
    /// When a hook runs.
    pub enum Moment {
        /// On entering the battle: at its start, with a wave, or when summoned.
        BattleStart,
        /// At the start of a round, once actions are handed out.
        RoundStart,
        /// At the end of a round, before statuses lose time.
        RoundEnd,
        /// When its turn comes, before a status can cost it that turn.
        BeforeTurn,
        /// Before it chooses a move.
        BeforeAction,
        /// After an action. It can read `move`.
        AfterAction,
        /// When a status has cost it its turn.
        LostTurn,
        /// Before it lands a hit. `amount` is the base, and can be changed.
        BeforeHitting,
        /// Before it takes a hit. `amount` is the base, and can be changed.
        BeforeHit,
        /// While it lands a hit. `amount` is the damage, and can be changed.
        WhileHitting,
        /// While it takes a hit. `amount` is the damage, and can be changed.
        WhileHit,
        /// After it has landed a hit. `lost` is the HP lost.
        AfterHitting,
        /// After it has taken a hit and still stands. `lost` is the HP lost.
        AfterHit,
        /// While it is healed. `amount` can be changed.
        WhileHealed,
        /// After it is healed. `amount` is the HP gained.
        AfterHealed,
        /// When it falls, before it loses its statuses.
        Fall,
        /// When it has made another fall.
        Kill,
        /// When a hit on it has missed.
        Missed,
        /// Before it gets a status, which can be cancelled or redirected.
        BeforeStatus {
            /// Which one. Without it, any.
            status: Option<Name<kind::Status>>,
        },
        /// At a steady pace, on a clock.
        Every {
            /// The seconds between runs.
            seconds: Formula = "1",
        },
    }
}

choice! {
    /// To whom something has to happen for a hook to run.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Watch {
        /// The holder.
        Holder,
        /// Anyone on the holder's side, the holder too.
        Allies,
        /// Anyone on the other side.
        Foes,
        /// Anyone.
        Everyone,
    }
}
