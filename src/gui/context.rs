//! What every view can read.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::jobs::Jobs;
use super::live::Live;
use super::widgets::format;
use crate::project::model::{Formula, Model};
use crate::project::resolve::Lineage;
use crate::project::{Id, Problem, Project};

/// The project in view and what is known about it, borrowed for one frame.
pub struct ViewContext<'a> {
    /// With the picked variant set.
    pub project: &'a Project,
    pub model: &'a Model,
    pub live: &'a Live,
    pub jobs: &'a Jobs,
}

impl<'a> ViewContext<'a> {
    /// The context of the project in view. There is none while the picked variant is broken.
    pub fn in_view(live: &'a Live, jobs: &'a Jobs) -> Result<Self, &'a Problem> {
        Ok(Self::new(live.varied()?, live, jobs))
    }

    /// The context of a project that the workspace has handed over for the purpose.
    pub fn new(project: &'a Project, live: &'a Live, jobs: &'a Jobs) -> Self {
        Self { project, model: project.model(), live, jobs }
    }

    pub fn actor_name(&self, id: &str) -> String {
        format::name(self.model.actors.get(id).map_or("", |actor| &actor.name), id)
    }

    pub fn move_name(&self, id: &str) -> String {
        format::name(self.model.moves.get(id).map_or("", |found| &found.name), id)
    }

    pub fn encounter_name(&self, id: &str) -> String {
        format::name(self.model.encounters.get(id).map_or("", |found| &found.name), id)
    }

    /// An actor's stats, its own and those that it inherits.
    pub fn stats(&self, id: &str) -> IndexMap<&'a Id, &'a Formula> {
        Lineage::of(self.model, id)
            .map(|lineage| lineage.merged(|actor| &actor.stats))
            .unwrap_or_default()
    }

    /// The actors that are lined up against the party anywhere in the project.
    pub fn enemies(&self) -> HashSet<&'a Id> {
        let sides = self.model.encounters.values().map(|encounter| &encounter.enemies);
        let slots = sides.flat_map(|side| {
            side.members.iter().chain(side.waves.iter().flat_map(|wave| &wave.members))
        });
        let measured = self.model.progression.iter().flat_map(|grid| grid.enemies.keys());
        slots.map(|slot| &slot.actor.id).chain(measured).collect()
    }
}
