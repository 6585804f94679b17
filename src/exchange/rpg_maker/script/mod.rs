//! Damage formulas, between RPG Maker's JavaScript and the project's formulas. Nothing is run.

mod read;
mod write;

pub use read::{Outside, translate};
pub use write::to_script;

/// What JavaScript calls each stat, and the project's name for it.
const STATS: [(&str, &str); 16] = [
    ("hp", "hp"),
    ("mp", "mp"),
    ("tp", "tp"),
    ("mhp", "max_hp"),
    ("mmp", "max_mp"),
    ("atk", "atk"),
    ("def", "def"),
    ("mat", "mat"),
    ("mdf", "mdf"),
    ("agi", "agi"),
    ("luk", "luk"),
    ("level", "level"),
    ("hit", "hit"),
    ("eva", "eva"),
    ("cri", "cri"),
    ("hpRate()", "hp_share"),
];

/// How tightly a piece of either language holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Whole,
}

#[derive(Clone, PartialEq)]
struct Code {
    text: String,
    rank: Rank,
    /// Whether it is only ever true or false.
    is_truth: bool,
}

impl Code {
    fn new(text: impl Into<String>, rank: Rank) -> Self {
        Self { text: text.into(), rank, is_truth: (Rank::Or..=Rank::Comparison).contains(&rank) }
    }

    fn whole(text: impl Into<String>) -> Self {
        Self::new(text, Rank::Whole)
    }

    fn truth(text: impl Into<String>) -> Self {
        Self { is_truth: true, ..Self::whole(text) }
    }

    fn call(function: &str, arguments: &[Self]) -> Self {
        let arguments = Vec::from_iter(arguments.iter().map(|it| &*it.text));
        Self::whole(format!("{function}({})", arguments.join(", ")))
    }

    fn bracketed_if(&self, is_loose: bool) -> String {
        if is_loose { format!("({})", self.text) } else { self.text.clone() }
    }

    fn with(&self, operator: &str, rank: Rank, right: &Self) -> Self {
        let chains = rank == Rank::Comparison && self.rank == rank;
        let left = self.bracketed_if(self.rank < rank || chains);
        Self::new(format!("{left} {operator} {}", right.bracketed_if(right.rank <= rank)), rank)
    }

    fn negated(&self) -> Self {
        Self::new(format!("-{}", self.bracketed_if(self.rank < Rank::Whole)), Rank::Sign)
    }
}
