//! Shares the engine's reasons out among the events that they explain.
//!
//! Events interrupt one another: a hook gives a status in the middle of a hit, or a brain runs
//! effects on its way to a decision. Each must get its own reasons, and leave the others'.

use std::mem::take;

use super::{Happening, Why};

/// The reasons that wait for their event.
#[derive(Default)]
pub(super) struct Pending {
    reasons: Vec<Why>,
    /// The hooks that are running, one inside another.
    hooks: Vec<OpenHook>,
    /// How many of a brain's rules are being tried, one inside another.
    open_rules: usize,
    /// The latest effect, until its event comes.
    effect: Option<Why>,
}

struct OpenHook {
    start: usize,
    /// Where its condition ends, once its effects have begun.
    body: Option<usize>,
    has_shown: bool,
}

impl Pending {
    pub fn len(&self) -> usize {
        self.reasons.len()
    }

    pub fn is_deciding(&self) -> bool {
        self.open_rules > 0
    }

    pub fn push(&mut self, why: Why) {
        let end = self.reasons.len();
        match &why {
            Why::Trying { .. } => self.open_rules += 1,
            Why::Planned | Why::TakenOver { .. } | Why::Weighed { .. } => self.effect = None,
            Why::Tried { .. } => self.open_rules = self.open_rules.saturating_sub(1),
            Why::Hooking { .. } => {
                self.hooks.push(OpenHook { start: end, body: None, has_shown: false });
            }
            Why::Hooked { .. } => {
                if let Some(OpenHook { start, has_shown, .. }) = self.hooks.pop()
                    && (has_shown || start + 1 == end)
                    && !self.reasons[start..].iter().any(sets_amount)
                {
                    return self.reasons.truncate(start);
                }
            }
            Why::Applying { .. } | Why::Worked { .. } => {
                if let Some(hook) = self.hooks.last_mut() {
                    hook.body.get_or_insert(end);
                }
            }
            _ => {}
        }
        match why {
            Why::Applying { .. } => self.effect = Some(why),
            _ => self.reasons.push(why),
        }
    }

    /// The reasons behind an event that has just happened.
    pub fn take_for(&mut self, happening: &Happening) -> Vec<Why> {
        let end = self.reasons.len();
        let mut why = match self.hooks.last_mut() {
            Some(hook) => {
                let why = self.reasons[hook.start..].to_vec();
                let rest = self.reasons.split_off(*hook.body.get_or_insert(end));
                hook.has_shown = true;
                // A change to the amount belongs to the hit that the hook has interrupted.
                if !has_amount(happening) {
                    self.reasons.extend(rest.into_iter().filter(sets_amount));
                }
                why
            }
            None if self.open_rules > 0 => self.reasons.clone(),
            // HP wraps round before the hit or the heal is told.
            None if matches!(happening, Happening::Overflowed { .. }) => self.reasons.clone(),
            None => take(&mut self.reasons),
        };
        if !matches!(happening, Happening::Overflowed { .. }) {
            why.extend(self.effect.take().filter(|_| comes_from_effect(happening)));
        }
        why
    }
}

fn sets_amount(why: &Why) -> bool {
    matches!(why, Why::Worked { name, .. } if &**name == "amount")
}

fn has_amount(happening: &Happening) -> bool {
    use Happening::{Drained, Healed, Hit, Revived};
    matches!(happening, Hit { .. } | Healed { .. } | Drained { .. } | Revived { .. })
}

fn comes_from_effect(happening: &Happening) -> bool {
    matches!(
        happening,
        Happening::StatusGiven { .. }
            | Happening::StatusEnded { ran_out: false, .. }
            | Happening::StatChanged { .. }
            | Happening::Summoned { .. }
            | Happening::Revived { .. }
            | Happening::Left { fled: true, .. }
            | Happening::ActionsGranted { .. }
            | Happening::Delayed { .. }
            | Happening::StacksFell { ran_out: false, .. }
            | Happening::Moved { .. }
            | Happening::SteppedIn { replacing: Some(_), .. }
            | Happening::Hastened { .. }
            | Happening::Used { is_action: false, .. }
    )
}
