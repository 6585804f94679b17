//! Progression, variants and balance targets.

use super::{At, Description, Formula, Map, Name, kind};

record! {
    /// The grid for hits to kill. Each actor that has a `measure` is a row.
    pub struct Progression {
        /// The enemies to measure against. The first is the default.
        enemies: Map<kind::Actor, Opponent>,
        /// How many merge levels there are.
        merges: Formula = "1",
        /// How many arenas there are. An arena is the `level` of both actors.
        arenas: Formula = "10",
        /// The merge level that players have in each arena, as a formula of `level`. Without one,
        /// the merge levels come evenly over the arenas.
        usual_merge: Option<Formula>,
        /// The encounter that the army plays, from each of these arenas on.
        line_ups: Map<kind::Level, Name<kind::Encounter>>,
        /// Other values for constants in the table, such as one that turns procs off.
        constants: Map<kind::Constant, Formula>,
        /// The model to hold the table against.
        reference: Option<ReferenceModel>,
        /// Named conditions under which the table can also be shown.
        loadouts: Map<kind::Loadout, Loadout>,
    }
}

record! {
    /// An enemy of the hits-to-kill table.
    pub struct Opponent {
        /// The arenas that it appears in, which plots mark. Without any, all of them.
        arenas: Vec<u32>,
        /// It appears only in every so many arenas, as a boss does. With 0, in none.
        every: Formula = "1",
    }
}

record! {
    /// Exact formulas over the `reference` figures of the `user` and the `target`.
    pub struct ReferenceModel {
        /// What plots call it.
        name: String,
        /// The enemy's HP.
        hp: Formula = "target.hp",
        /// The damage of one hit, or of one second, after defense.
        damage: Formula = "user.damage",
    }
}

record! {
    /// What the unit has in the hits-to-kill table. Its cells come from whole battles.
    pub struct Loadout {
        /// The name that people see.
        name: String,
        /// What it turns on.
        description: Description,
        /// Other values for constants, on top of the table's.
        constants: Map<kind::Constant, Formula>,
        /// What the unit holds.
        items: Vec<Name<kind::Item>>,
        /// The tier of each set bonus that is on.
        sets: Map<kind::Set, Formula>,
    }
}

record! {
    /// A named layer of other values.
    pub struct Variant {
        /// The name that people see.
        name: String,
        /// What it is for.
        description: Description,
        /// The values, by path.
        set: Map<kind::Path, Formula>,
    }
}

record! {
    /// Something that must hold for the game to count as balanced.
    #[short]
    pub struct BalanceTarget {
        /// What must hold.
        goal: At<Goal>,
        /// Why it matters.
        description: Description,
        /// The variant that it is tested on.
        variant: Option<Name<kind::Variant>>,
        /// Who plays the party. Without one, its script.
        player: Option<Player>,
    }
}

choice! {
    /// Who plays the party.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Player {
        /// The party's own brains.
        Script,
        /// Any available move, and then any target.
        Random,
        /// What is best after this one action.
        Greedy,
        /// Looks ahead.
        Skilled,
    }
}

impl Player {
    /// Every player.
    pub const ALL: [Self; 4] = [Self::Script, Self::Random, Self::Greedy, Self::Skilled];

    /// What the command line and a replay call it.
    pub fn id(self) -> &'static str {
        ["script", "random", "greedy", "skilled"][self as usize]
    }

    /// The player with that [id](Self::id).
    pub fn find(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|player| player.id() == id)
    }
}

choice! {
    /// Which battles count.
    #[derive(Copy, PartialEq, Eq)]
    pub enum Battles {
        /// All of them.
        All,
        /// Those that the party wins.
        Wins,
        /// Those that the party loses.
        Losses,
    }
}

choice! {
    /// What a balance target asks for.
    pub enum Goal {
        /// The party's win rate stays in a range.
        WinRate {
            /// The encounter.
            encounter: Name<kind::Encounter>,
            /// The lowest rate.
            min: Formula = "0",
            /// The highest rate.
            max: Formula = "1",
        },
        /// The mean length, in rounds or seconds, stays in a range.
        Length {
            /// The encounter.
            encounter: Name<kind::Encounter>,
            /// The shortest mean.
            min: Formula = "0",
            /// The longest mean.
            max: Formula = "100",
            /// Which battles count.
            battles: Battles,
        },
        /// A move's share of the moves that an actor uses stays in a range.
        MoveShare {
            /// The encounter.
            encounter: Name<kind::Encounter>,
            /// The actor.
            actor: Name<kind::Actor>,
            /// The move.
            of: Name<kind::Move>,
            /// The lowest share.
            min: Formula = "0",
            /// The highest share.
            max: Formula = "1",
        },
        /// A formula of `level` holds at each level of a range.
        Levels {
            /// The formula.
            rule: Formula,
            /// The first level.
            from: Formula = "1",
            /// The last level. Without one, the last that the formula's curves reach.
            to: Option<Formula>,
            /// The distance between the levels tested.
            step: Formula = "1",
        },
        /// A formula of `hits`, `reference_hits`, `merge` and `arena` holds in each cell.
        Cells {
            /// The formula.
            rule: Formula,
            /// The enemy. Without one, the table's first.
            enemy: Option<Name<kind::Actor>>,
        },
        /// The hits to kill stay in a range, at one merge level in each arena.
        Band {
            /// The fewest hits.
            min: Formula = "1",
            /// The most hits.
            max: Formula = "10",
            /// The first arena.
            from: Formula = "1",
            /// The last arena. Without one, the table's last.
            to: Option<Formula>,
            /// The merge level, as a formula of `level`. Without one, the one that players have.
            merge: Option<Formula>,
            /// The enemy. Without one, the table's first.
            enemy: Option<Name<kind::Actor>>,
            /// The units. Without any, all that count hits.
            units: Vec<Name<kind::Actor>>,
        },
    }
}
