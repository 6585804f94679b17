//! Actors and their templates.

use super::{At, Brain, Description, Formula, Hook, Limit, Map, Name, Target, kind};

record! {
    /// Someone who can fight, or a template for others.
    pub struct Actor {
        /// The name that people see.
        name: String,
        /// Who it is. `{hp}` and the like show its numbers.
        description: Description,
        /// Its picture in replays: a small PNG, as base64. Without one, it gets an emblem.
        portrait: String,
        /// Whether it exists only for others to be like.
        template: bool,
        /// The actor whose fields it takes where it has none of its own.
        like: Option<Name<kind::Actor>>,
        /// Its lasting marks.
        tags: Vec<TagUse>,
        /// What it holds in every battle.
        items: Vec<Name<kind::Item>>,
        /// Its starting values. They can roll dice, and read each other, `level` and `merge`.
        stats: Map<kind::Stat, Formula>,
        /// Stats that start at 0 and keep count of something.
        counters: Vec<Name<kind::Stat>>,
        /// What each merge level above the first multiplies a stat by.
        per_merge: Map<kind::Stat, Formula>,
        /// Ranges for its own stats, in place of the project's.
        limits: Map<kind::Stat, Limit>,
        /// How it chooses a move. Without one, it draws from the table that has its id.
        brain: Option<At<Brain>>,
        /// Whom it aims at when a move leaves that open. Without one, a foe picked evenly.
        target: Option<At<Target>>,
        /// Whether it is in no group, so that no one picks it and it can't keep its side fighting.
        untargetable: bool,
        /// What it does when something happens.
        hooks: Vec<Hook>,
        /// Gives it a row in the hits-to-kill table, and says what that row shows.
        measure: Option<At<Measure>>,
        /// Its figures in the reference model, which is exact and never played.
        reference: Map<kind::Reference, Formula>,
    }
}

record! {
    /// A tag that an actor has.
    #[short]
    pub struct TagUse {
        /// The tag.
        tag: Name<kind::Tag>,
        /// A condition on constants, `level` and `merge`. Without one, it always has the tag.
        when: Option<Formula>,
    }
}

choice! {
    /// What a unit's row in the hits-to-kill table shows.
    pub enum Measure {
        /// Nothing, since it deals no damage of its own.
        Support,
        /// How many hits of a move fell the enemy.
        Hits {
            /// The move whose hit is repeated.
            of: Name<kind::Move>,
        },
        /// How many seconds of steady damage fell the enemy.
        Seconds {
            /// Its damage each second to `target`, after defense.
            damage: Formula,
        },
    }
}
