//! Undo and redo, as a stack of whole values. Projects share the entries that an edit leaves
//! alone. The stack has no limit.

/// One press of the pointer. The changes made while it lasts are one step.
#[derive(Clone, Copy, PartialEq)]
pub struct Gesture(f64);

impl Gesture {
    /// The press that is going on, if any.
    pub fn current(ctx: &egui::Context) -> Option<Self> {
        ctx.input(|input| input.pointer.press_start_time()).map(Self)
    }
}

/// A value, with those that it had before and those that were undone.
pub struct History<T> {
    past: Vec<T>,
    present: T,
    future: Vec<T>,
    /// The gesture that made the last step, while more may be added to it.
    gesture: Option<Gesture>,
}

impl<T: PartialEq + Send + 'static> History<T> {
    pub fn new(present: T) -> Self {
        Self { past: Vec::new(), present, future: Vec::new(), gesture: None }
    }

    pub fn present(&self) -> &T {
        &self.present
    }

    /// Moves on to `next`. A change that changes nothing is no step.
    pub fn record(&mut self, next: T, gesture: Option<Gesture>) {
        if next == self.present {
            return;
        }
        let continues = gesture.is_some() && gesture == self.gesture;
        let before = std::mem::replace(&mut self.present, next);
        if self.can_redo() {
            super::jobs::discard(std::mem::take(&mut self.future));
        }
        self.gesture = gesture;
        if !continues {
            self.past.push(before);
        } else if self.past.last() == Some(&self.present) {
            self.past.pop();
            self.gesture = None;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.gesture = None;
        if let Some(earlier) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.gesture = None;
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_drag_is_one_step() {
        let mut history = History::new(0);
        for (value, pressed_at) in [(1, 1.0), (2, 1.0), (3, 2.0), (4, 2.0)] {
            history.record(value, Some(Gesture(pressed_at)));
        }
        history.undo();
        assert_eq!(*history.present(), 2);
        history.undo();
        assert_eq!(*history.present(), 0);
        history.redo();
        assert_eq!(*history.present(), 2);
    }

    #[test]
    fn a_drag_that_ends_where_it_began_is_no_step() {
        let mut history = History::new(0);
        history.record(1, Some(Gesture(1.0)));
        history.record(0, Some(Gesture(1.0)));
        assert!(!history.can_undo());
    }

    #[test]
    fn a_new_change_drops_what_was_undone() {
        let mut history = History::new(0);
        history.record(1, None);
        history.undo();
        history.record(2, None);
        assert!(!history.can_redo());
    }
}
