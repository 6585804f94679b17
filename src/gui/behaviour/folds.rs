//! Which rules have their own rules hidden.

use std::collections::HashSet;

use super::outline::{Line, Part};
use crate::project::{Id, Place};

/// With more lines than this above them, the first weights are off a small screen.
const MOST_LINES_ABOVE_WEIGHTS: usize = 6;

#[derive(Default)]
pub struct Folds {
    by_hand: HashSet<Place>,
    /// Those that start folded, to bring the weights into view.
    at_first: HashSet<Place>,
    /// The actors that have been shown. An edit never folds anything.
    seen: HashSet<Id>,
}

/// The lines that stand under the one at `index`.
pub fn under<'a, 'b>(lines: &'a [Line<'b>], index: usize) -> &'a [Line<'b>] {
    let rest = &lines[index + 1..];
    &rest[..rest.iter().take_while(|line| line.depth > lines[index].depth).count()]
}

impl Folds {
    /// The first time that `actor` is shown, folds the branches that push its weights far down.
    pub fn start(&mut self, actor: &Id, lines: &[Line]) {
        if !self.seen.insert(actor.clone()) {
            return;
        }
        let first_weight = lines.iter().position(|line| matches!(line.part, Part::Entry(_)));
        let Some(end) = first_weight.filter(|end| *end > MOST_LINES_ABOVE_WEIGHTS) else { return };
        for (index, line) in lines[..end].iter().enumerate() {
            let length = under(lines, index).len();
            if let (1, Part::Rule { rule, .. }) = (line.depth, line.part)
                && length > 1
                && index + length < end
            {
                self.at_first.insert(rule.place.clone());
            }
        }
    }

    pub fn has(&self, rule: &Place) -> bool {
        self.by_hand.contains(rule) || self.at_first.contains(rule)
    }

    pub fn toggle(&mut self, rule: &Place) {
        if !(self.at_first.remove(rule) | self.by_hand.remove(rule)) {
            self.by_hand.insert(rule.clone());
        }
    }

    /// Unfolds a rule that is being looked for, unless the user folded it.
    pub fn reveal(&mut self, rule: &Place) {
        self.at_first.remove(rule);
    }
}
