//! Named kinds, such as elements, and the charts that set two of them against each other.

use super::{Description, Formula, Map, Name, kind};

record! {
    /// A set of names, such as the elements. In a formula, each stands for its number, from 1.
    #[short]
    pub struct Family {
        /// The names.
        members: Vec<Name<kind::Member>>,
        /// What they are for.
        description: Description,
    }
}

record! {
    /// A number for each pair of two kinds, read as `chart[row, column]`.
    pub struct Chart {
        /// What it is for.
        description: Description,
        /// The kind down its side, such as the element of the move.
        rows: Name<kind::Family>,
        /// The kind along its top, such as the element of the target.
        columns: Name<kind::Family>,
        /// The number of a cell that is left empty, and of anything with no such kind.
        default: Formula = "1",
        /// The numbers, by row and then by column.
        cells: Map<kind::Member, Map<kind::Member, Formula>>,
    }
}

record! {
    /// How one value behaves, for every move.
    pub struct ValueRule {
        /// What it is for.
        description: Description,
        /// Its number for a move that doesn't give one, and where no move is under way.
        default: Formula = "0",
        /// The kind that it holds one of, such as an element.
        holds: Option<Name<kind::Family>>,
    }
}
