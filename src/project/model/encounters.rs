//! Who fights whom, and in what order.

use super::{At, Brain, Description, Effects, Formula, Map, Name, Target, kind};

record! {
    /// A battle to play.
    pub struct Encounter {
        /// The name that people see.
        name: String,
        /// What it tries out.
        description: Description,
        /// The encounter whose fields it takes where it has none of its own.
        like: Option<Name<kind::Encounter>>,
        /// The `level` of everyone who has none of their own: the arena. Without it, 1.
        level: Option<Formula>,
        /// Other values for constants, in this encounter only.
        constants: Map<kind::Constant, Formula>,
        /// The side whose wins are reported.
        party: Side,
        /// The other side.
        enemies: Side,
        /// What differs from the project's turns.
        turns: TurnChanges,
        /// Whether set bonuses are off.
        no_set_bonuses: bool,
        /// Makes it a run: fights in a row, which the party takes its wounds and pools through.
        stages: Vec<Stage>,
        /// The party's other stats that go on from one stage to the next, such as mana.
        carry: Vec<Name<kind::Stat>>,
    }
}

record! {
    /// One fight of a run.
    #[short]
    pub struct Stage {
        /// The encounter that gives its enemies, level, constants and turns.
        encounter: Name<kind::Encounter>,
        /// What happens first to each of the party, fallen or not, as both user and target.
        before: Effects,
    }
}

impl Side {
    /// Whether it names anyone, and so replaces the line-up that it would inherit.
    pub(crate) fn lines_anyone_up(&self) -> bool {
        !self.members.is_empty() || !self.waves.is_empty()
    }
}

record! {
    /// One side of a battle.
    #[short]
    pub struct Side {
        /// Who starts, in order.
        members: Vec<Slot>,
        /// Who comes next, each time that no one is left standing.
        waves: Vec<Wave>,
        /// Starting values of the stats that the side shares.
        pools: Map<kind::Stat, Formula>,
        /// Whom its members usually aim at, in place of their own rule.
        target: Option<At<Target>>,
        /// How many fight at once. The rest wait on the bench. Without it, all fight.
        active: Option<Formula>,
    }
}

record! {
    /// A group that enters together.
    #[short]
    pub struct Wave {
        /// Who comes. A `count` can read `wave`, which counts the side's waves from 1.
        members: Vec<Slot>,
        /// How many such waves come. With 0, none does.
        repeat: Formula = "1",
    }
}

record! {
    /// An actor's place in a line-up.
    #[short]
    pub struct Slot {
        /// The actor.
        actor: Name<kind::Actor>,
        /// How many of it.
        count: Formula = "1",
        /// Its `level`, in place of the encounter's.
        level: Option<Formula>,
        /// Its merge level, from 1.
        merge: Option<Formula>,
        /// Other starting values.
        stats: Map<kind::Stat, Formula>,
        /// Tags on top of its own.
        tags: Vec<Name<kind::Tag>>,
        /// What it holds.
        items: Vec<Name<kind::Item>>,
        /// How it chooses a move, in place of its own brain.
        brain: Option<At<Brain>>,
        /// Whom it usually aims at, in place of its side's rule or its own.
        target: Option<At<Target>>,
    }
}

record! {
    /// Who acts when, and how long a battle may last.
    pub struct Turns {
        /// Who goes next.
        order: Order,
        /// How many actions each actor gets at the start of a round.
        actions: Formula = "1",
        /// The rounds, or seconds on a clock, after which a battle is a draw.
        limit: Formula = "100",
        /// What cooldowns count.
        cooldowns: CooldownUnit,
        /// When moves are chosen.
        choose: Choosing,
    }
}

record! {
    /// What an encounter changes about turns. Anything left open stays as it is.
    pub struct TurnChanges {
        /// Who goes next.
        order: Option<Order>,
        /// How many actions each actor gets at the start of a round.
        actions: Option<Formula>,
        /// The rounds, or seconds on a clock, after which a battle is a draw.
        limit: Option<Formula>,
        /// What cooldowns count.
        cooldowns: Option<CooldownUnit>,
        /// When moves are chosen.
        choose: Option<Choosing>,
    }
}

impl Turns {
    /// These turns with an encounter's changes.
    pub(crate) fn changed(self, changes: &TurnChanges) -> Self {
        let changes = changes.clone();
        Self {
            place: match (changes.cooldowns, changes.choose) {
                (None, None) => self.place,
                _ => changes.place,
            },
            choose: changes.choose.unwrap_or(self.choose),
            order: changes.order.unwrap_or(self.order),
            actions: changes.actions.unwrap_or(self.actions),
            limit: changes.limit.unwrap_or(self.limit),
            cooldowns: changes.cooldowns.unwrap_or(self.cooldowns),
        }
    }
}

choice! {
    /// Who goes next.
    pub enum Order {
        /// In rounds: the party and then the enemies, the first listed with an action left.
        Sides,
        /// In rounds: the fastest with an action left.
        Speed {
            /// Each actor's speed, worked out at the start of a round. It can read a `move` that
            /// is chosen by then.
            by: Formula = "speed",
            /// Who goes first at equal speed.
            ties: Ties,
        },
        /// With no rounds: each actor acts on a timer of its own.
        Clock {
            /// The seconds between an actor's actions. With 0, it never acts.
            interval: Formula = "1",
            /// The seconds from entering to its first action. Without it, one interval.
            first: Option<Formula>,
            /// How fast each actor's wait runs down. A change takes effect at once.
            rate: Option<Formula>,
        },
    }
}

choice! {
    /// Who goes first at equal speed.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Ties {
        /// The first listed, so the party before the enemies.
        Listed,
        /// Anyone, with even odds.
        Random,
    }
}

choice! {
    /// When moves are chosen.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Choosing {
        /// Each actor chooses when its turn comes.
        OnTurn,
        /// Everyone chooses as the round starts, the party first.
        RoundStart,
        /// The enemies choose as the round starts, and the party when its turns come.
        EnemiesAtRoundStart,
    }
}

choice! {
    /// What cooldowns count.
    #[derive(Copy, PartialEq, Eq)]
    pub enum CooldownUnit {
        /// The user's actions. A turn lost to a status isn't one.
        Actions,
        /// Whole rounds after the one in which the move was used.
        Rounds,
        /// Seconds on a clock.
        Seconds,
    }
}
