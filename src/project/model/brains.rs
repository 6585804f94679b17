//! How actors choose their moves.

use super::{At, Effects, Formula, Map, Name, Target, kind};

/// Weighted entries by id. An entry uses the move of its id, unless it says otherwise.
pub type Table = Map<kind::Move, Entry>;

choice! {
    /// A rule that chooses a move, or fails and leaves the choice to the next rule.
    pub enum Brain {
        /// Uses a move, if it is available.
        Use {
            /// The move.
            id: Name<kind::Move>,
        },
        /// Draws from a weighted table.
        Table {
            /// The table.
            id: Name<kind::Table>,
            /// Each entry's share of the draw, from its `weight` and the `top` one that is available.
            reweigh: Option<Formula>,
            /// What happens to any entry that isn't available, and doesn't say so itself.
            unavailable: Option<At<Otherwise>>,
        },
        /// Tries rules in order, until one chooses a move.
        First {
            /// The rules.
            rules: Vec<At<Brain>>,
        },
        /// Tries a rule if a condition holds.
        If {
            /// The condition.
            when: Formula,
            /// The rule to try if it holds.
            then: At<Brain>,
            /// The rule to try if it doesn't.
            otherwise: Option<At<Brain>>,
            /// Makes it a phase with this name: once the condition has held, it holds for good.
            phase: String,
        },
        /// Takes the next of its rules each time that it is reached, passing over any that fail.
        Sequence {
            /// The rules.
            rules: Vec<At<Brain>>,
            /// Whether it fails after the last rule, instead of starting again.
            once: bool,
        },
        /// Finds someone, and tries a rule with them as the target. It fails if there is no one.
        With {
            /// Whom to find.
            target: At<Target>,
            /// The rule to try.
            then: At<Brain>,
        },
        /// Tries a rule with each actor found as the target, until it chooses a move.
        Each {
            /// Whom to find.
            target: At<Target>,
            /// The rule to try.
            then: At<Brain>,
        },
        /// Runs effects as it is passed.
        Do {
            /// What happens.
            effects: Effects,
            /// The rule to try afterwards. Without one, the choice goes to the next rule.
            then: Option<At<Brain>>,
        },
        /// Tries a named brain.
        Brain {
            /// The brain.
            id: Name<kind::Brain>,
        },
        /// Spends the action on nothing.
        Wait,
    }
}

record! {
    /// One row of a weighted table.
    #[short]
    pub struct Entry {
        /// Its share of the draw.
        weight: Formula = "1",
        /// A condition without which it isn't available.
        needs: Option<Formula>,
        /// The rule to try when it is drawn. Without one, the move of its id.
        then: Option<At<Brain>>,
        /// What happens when it isn't available.
        otherwise: Otherwise,
    }
}

choice! {
    /// What happens to a table's entry that isn't available.
    pub enum Otherwise {
        /// It is left out of the draw.
        LeaveOut,
        /// If drawn, another rule is tried. If that fails too, it is left out.
        Instead {
            /// The other rule.
            rule: At<Brain>,
        },
        /// If drawn, the table fails, and the choice goes to the next rule.
        FallThrough,
        /// If drawn, the table is drawn from again.
        Redraw {
            /// How many times to draw again.
            limit: Formula = "3",
            /// The rule to try after the last draw. Without one, the table fails.
            fallback: Option<At<Brain>>,
        },
    }
}
