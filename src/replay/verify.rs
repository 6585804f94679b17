//! Plays a recorded battle again, and finds where the two part.

use super::{Frame, Happening, Replay};
use crate::battle::Problems;
use crate::project::{Place, Problem, Project};

impl Replay {
    /// Plays the same encounter and seed again, and gives the first frame that differs, if any.
    ///
    /// It plays on `project` as given, or else on the replay's own data. What happened and the
    /// states are compared; wording and the places of rules are not.
    pub fn verify(&self, project: Option<&Project>) -> Result<Option<usize>, Problems> {
        let project = match project {
            Some(project) => project.clone(),
            None => self.project().map_err(|error| {
                Problem::error(&Place::root(), format!("the replay's data can't be read: {error}"))
            })?,
        };
        let again = Self::record(&project, self.encounter(), self.variant(), self.seed())?;
        let same = (self.frames().iter().zip(again.frames()))
            .take_while(|(old, new)| is_same_frame(old, new) && self.has_same_cast(&again, old))
            .count();
        Ok((same < self.frames().len().max(again.frames().len())).then_some(same))
    }

    /// Whether those who change in `frame` are the same actors in both replays.
    fn has_same_cast(&self, other: &Self, frame: &Frame) -> bool {
        frame.changes.iter().all(|&(actor, _)| {
            let (old, new) = (&self.cast()[actor], &other.cast()[actor]);
            (&old.label, old.team) == (&new.label, new.team)
        })
    }
}

fn is_same_frame(old: &Frame, new: &Frame) -> bool {
    let mut asides = old.asides.iter().zip(&new.asides);
    (old.round, &old.seconds) == (new.round, &new.seconds)
        && (&old.changes, &old.pools) == (&new.changes, &new.pools)
        && is_same_happening(&old.happening, &new.happening)
        && old.asides.len() == new.asides.len()
        && asides.all(|(old, new)| old.happening == new.happening)
}

fn is_same_happening(old: &Happening, new: &Happening) -> bool {
    match (old, new) {
        (Happening::Phase { actor: old, .. }, Happening::Phase { actor: new, .. }) => old == new,
        _ => old == new,
    }
}
