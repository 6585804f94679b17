//! Undo and redo. A step holds the project before and after it, which share all that it left alone.
//!
//! If the project has changed in other ways since, as by a merge with its file, taking a step back
//! is a merge too, and leaves those changes be.

use std::collections::VecDeque;

use crate::project::{Place, Project, Side, diff, merge};

/// What the steps may hold beyond the present project. The oldest go first, and the last never does.
const BUDGET_BYTES: usize = 128 << 20;

/// One press of the pointer. The changes made while it lasts are one step.
#[derive(Clone, Copy, PartialEq)]
pub struct Gesture(f64);

impl Gesture {
    /// The press that is going on, if any.
    pub fn current(ctx: &egui::Context) -> Option<Self> {
        ctx.input(|input| input.pointer.press_start_time()).map(Self)
    }
}

/// What an undo or a redo does: it changes what is as in `from` to be as in `to`.
struct Step {
    from: Project,
    to: Project,
    bytes: usize,
    /// Whether the change was made to the file, by someone else.
    is_outside: bool,
}

impl Step {
    fn new(from: &Project, to: &Project, is_outside: bool) -> Self {
        let bytes = to.bytes_apart_from(from);
        Self { from: from.without_model(), to: to.without_model(), bytes, is_outside }
    }
}

/// A project, with the steps that led to it and those that were undone.
pub struct History {
    past: VecDeque<Step>,
    present: Project,
    future: VecDeque<Step>,
    /// The gesture that made the last step, while more may be added to it.
    gesture: Option<Gesture>,
    budget: usize,
}

impl History {
    pub fn new(present: Project) -> Self {
        let (past, future) = Default::default();
        Self { past, present, future, gesture: None, budget: BUDGET_BYTES }
    }

    pub fn present(&self) -> &Project {
        &self.present
    }

    /// Moves on to `next`. A change that changes nothing is no step.
    pub fn record(&mut self, next: Project, gesture: Option<Gesture>) {
        if next == self.present {
            return;
        }
        // Undo can't take back what has been sent to a game, so the record of that is no step.
        if next.root().field("origin") != self.present.root().field("origin")
            && diff(&self.present, &next)
                .iter()
                .all(|it| it.place.is_within(&Place::of(["origin"])))
        {
            self.present = next;
            return;
        }
        let continues = gesture.is_some() && gesture == self.gesture;
        let mut before = std::mem::replace(&mut self.present, next);
        if self.can_redo() {
            super::jobs::discard(std::mem::take(&mut self.future));
        }
        if continues && let Some(step) = self.past.pop_back() {
            before = step.to;
        }
        self.gesture = None;
        if before != self.present {
            self.gesture = gesture;
            self.add(self.past.len(), Step::new(&self.present, &before, false));
        }
    }

    /// Moves on to `merged`, since the file has gone from `saved` to `found`. That step goes under
    /// the unsaved edits, so that Undo takes those back first.
    pub fn take_in(&mut self, saved: &Project, found: &Project, merged: Project) {
        if saved != found {
            let first_edit = self.past.iter().rposition(|step| step.to == *saved);
            let last_saved = || Some(self.past.iter().rposition(|step| step.from == *saved)? + 1);
            let position = match first_edit {
                _ if self.present == *saved => self.past.len(),
                _ => first_edit.or_else(last_saved).unwrap_or(0),
            };
            self.add(position, Step::new(found, saved, true));
        }
        (self.present, self.gesture) = (merged, None);
    }

    fn add(&mut self, position: usize, step: Step) {
        self.past.insert(position, step);
        let mut bytes: usize = self.past.iter().map(|step| step.bytes).sum();
        while bytes > self.budget && self.past.len() > 1 {
            bytes -= self.past.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Whether a change that someone else made to the file is among what was undone.
    pub fn has_undone_outside_change(&self) -> bool {
        self.future.iter().any(|step| step.is_outside)
    }

    pub fn undo(&mut self) {
        self.gesture = None;
        take_step(&mut self.present, &mut self.past, &mut self.future);
    }

    pub fn redo(&mut self) {
        self.gesture = None;
        take_step(&mut self.present, &mut self.future, &mut self.past);
    }
}

/// Takes the last of `steps` that still changes anything, and adds the way back to `returns`.
fn take_step(present: &mut Project, steps: &mut VecDeque<Step>, returns: &mut VecDeque<Step>) {
    while let Some(step) = steps.pop_back() {
        let (next, _) = merge(&step.from, &step.to, present, |_| Side::Theirs);
        if next != *present {
            returns.push_back(Step::new(&next, present, step.is_outside));
            *present = next.following(present);
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::project::{Node, Source};

    /// 200 actors, of which the first has this HP.
    fn text(hp: u32) -> String {
        let others = (1..200).map(|n| format!(r#""a{n}": (stats: {{ "hp": 5, "speed": {n} }}),"#));
        let others: String = others.collect();
        format!(r#"(format: 1, actors: {{ "a0": (stats: {{ "hp": {hp} }}), {others} }})"#)
    }

    fn history() -> History {
        History::new(Project::parse(&text(0)).unwrap())
    }

    impl History {
        fn set(&mut self, hp: u32, gesture: Option<Gesture>) {
            self.record(self.present.with_value("actors.a0.hp", &hp.to_string()).unwrap(), gesture);
        }

        fn hp(&self) -> u32 {
            self.present.values(Some("actors.a0.hp")).unwrap()[0].text.parse().unwrap()
        }

        fn reload(&mut self, text: &str) {
            let saved = self.present.clone();
            let found = Source::read_again("game.ron".into(), text.as_bytes(), &saved).unwrap();
            self.take_in(&saved, found.project(), found.project().clone());
        }
    }

    #[test]
    fn each_drag_is_one_step() {
        let mut history = history();
        for (value, pressed_at) in [(1, 1.0), (2, 1.0), (3, 2.0), (4, 2.0)] {
            history.set(value, Some(Gesture(pressed_at)));
        }
        history.undo();
        assert_eq!(history.hp(), 2);
        history.undo();
        assert_eq!(history.hp(), 0);
        history.redo();
        assert_eq!(history.hp(), 2);
    }

    #[test]
    fn a_drag_that_ends_where_it_began_is_no_step() {
        let mut history = history();
        history.set(1, Some(Gesture(1.0)));
        history.set(0, Some(Gesture(1.0)));
        assert!(!history.can_undo());
    }

    #[test]
    fn a_new_change_drops_what_was_undone() {
        let mut history = history();
        history.set(1, None);
        history.undo();
        history.set(2, None);
        assert!(!history.can_redo());
    }

    #[test]
    fn reloads_share_what_is_unchanged() {
        let mut history = history();
        (1..=10).for_each(|hp| history.reload(&text(hp)));
        let actor = |project: &Project| match project.get(&Place::of(["actors", "a7"])) {
            Some(Node::Record(fields)) => fields.clone(),
            other => panic!("{other:?}"),
        };
        assert_eq!(history.past.len(), 10);
        for step in &history.past {
            assert!(Arc::ptr_eq(&actor(&step.to), &actor(&history.present)));
        }
    }

    #[test]
    fn the_oldest_steps_go_when_the_budget_is_spent() {
        let mut history = history();
        history.set(1, None);
        let step = history.past[0].bytes;
        // A step copies the map of actors, and none of the actors in it.
        assert!((200 * 32..200 * 100).contains(&step), "{step}");
        history.budget = 3 * step;
        (2..=5).for_each(|hp| history.set(hp, None));
        (6..=7).for_each(|hp| history.reload(&text(hp)));
        (0..10).for_each(|_| history.undo());
        assert_eq!(history.hp(), 4);

        history.reload("(format: 1)");
        assert!(history.past[0].bytes > history.budget);
        history.undo();
        assert_eq!(history.hp(), 4, "the last step stays, whatever its size");
    }
}
