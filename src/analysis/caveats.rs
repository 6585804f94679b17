//! Which of a project's caveats touch a result.

use std::collections::HashSet;

use crate::battle::Rules;
use crate::project::model::{Measure, Model};
use crate::project::resolve::{Lineage, Setup};
use crate::project::{Id, Project};

/// What a result is about.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum About {
    Encounter(Id),
    /// Hits to kill against this enemy, or else the table's first.
    Table(Option<Id>),
    Everything,
}

type Reached = HashSet<(&'static str, Id)>;

/// A sentence for each thing that the result can reach and the project doesn't model.
pub(crate) fn caveats(project: &Project, about: &About) -> Vec<String> {
    let model = project.model();
    let reached = match about {
        _ if model.caveats.is_empty() => return Vec::new(),
        About::Encounter(id) => in_encounter(project, id),
        About::Table(enemy) => in_table(model, enemy.as_ref()),
        About::Everything => return model.caveats.iter().map(|it| it.in_full()).collect(),
    };
    let touching = model.caveats.iter().filter(|it| {
        it.touched().next().is_none()
            || it.touched().any(|(section, id)| reached.contains(&(section, id.clone())))
    });
    touching.map(|it| it.text.clone()).collect()
}

fn in_encounter(project: &Project, id: &str) -> Reached {
    let (model, mut reached) = (project.model(), Reached::new());
    for fight in Setup::of(model, id).and_then(|it| it.fights()).unwrap_or_default() {
        reached.extend(fight.members().iter().map(|(id, _)| ("encounters", (*id).clone())));
    }
    let Ok(rules) = Rules::compile(project, id) else { return reached };
    rules.fielded().for_each(|kind| add_actor(model, &rules.kind(kind).id, &mut reached));
    reached.extend(rules.move_ids().map(|it| ("moves", rules.move_label(it).id.clone())));
    let held = rules.status_ids().map(|it| &rules.status(it).id);
    reached.extend(held.flat_map(|id| ["statuses", "items"].map(|section| (section, id.clone()))));
    reached
}

fn in_table(model: &Model, enemy: Option<&Id>) -> Reached {
    let mut reached = Reached::new();
    let first = || model.progression.as_ref()?.enemies.keys().next();
    enemy.or_else(first).inspect(|id| add_actor(model, id, &mut reached));
    for lineage in model.actors.keys().filter_map(|id| Lineage::so_far(model, id)) {
        let Some(measure) = lineage.nearest(|it| it.measure.as_ref()) else { continue };
        add_actor(model, lineage.own().0, &mut reached);
        if let Measure::Hits { of } = &*measure.value {
            reached.insert(("moves", of.id.clone()));
        }
    }
    reached
}

fn add_actor(model: &Model, id: &str, reached: &mut Reached) {
    for (id, actor) in Lineage::so_far(model, id).iter().flat_map(Lineage::members) {
        reached.insert(("actors", (*id).clone()));
        reached.extend(actor.items.iter().map(|item| ("items", item.id.clone())));
    }
}
