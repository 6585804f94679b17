//! What can be said of a project without playing it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::analysis::boss_arenas;
use crate::battle::{Checked, Values};
use crate::gui::variant::Varied;
use crate::project::model::{Curve, Description};
use crate::project::{Id, Place, Problem, Project};

/// The facts of the project in view.
pub struct Facts {
    pub curves: PlottedCurves,
    /// The arenas that have a boss, with its name.
    pub bosses: BTreeMap<u32, String>,
    /// By the place of the entry that each describes.
    pub(super) descriptions: HashMap<Place, String>,
}

/// The facts of the project as it is written, with all its variants.
pub(super) struct FileFacts {
    pub checked: Arc<Checked>,
    /// Its problems, less those of base values that the picked variant hides.
    pub problems_in_view: Vec<Problem>,
    /// A target isn't tested on the picked variant, so its description doesn't follow that.
    pub target_descriptions: HashMap<Place, String>,
}

/// The curves that can be worked out.
pub type PlottedCurves = HashMap<Id, PlottedCurve>;

/// A curve and its reference, as points of level and value.
#[derive(Clone, Default)]
pub struct PlottedCurve {
    pub values: Vec<[f64; 2]>,
    pub reference: Vec<[f64; 2]>,
}

impl Facts {
    pub(super) fn of(project: &Project) -> Self {
        let model = project.model();
        let described = (model.actors.values().map(|actor| (&actor.place, &actor.description)))
            .chain(model.moves.values().map(|found| (&found.place, &found.description)))
            .chain(model.curves.values().map(|curve| (&curve.place, &curve.description)))
            .chain(
                model.constants.values().map(|constant| (&constant.place, &constant.description)),
            );
        let bosses = boss_arenas(&Values::new(project), None);
        Self {
            curves: plot_curves(project),
            bosses,
            descriptions: describe_all(project, described),
        }
    }
}

impl FileFacts {
    pub fn of(written: &Project, variant: Option<&Id>, earlier: Option<&Checked>) -> Self {
        let checked =
            Arc::new(earlier.map_or_else(|| Checked::of(written), |it| it.again(written)));
        let varied = variant.and_then(|id| Varied::new(written, id).ok());
        let of_variant = variant.map(|id| format!("in variant `{id}`")).unwrap_or_default();
        let is_in_view = |problem: &&Problem| {
            varied.as_ref().is_none_or(|varied| varied.override_at(&problem.place).is_none())
                || problem.message.starts_with(&of_variant)
        };
        let targets = written.model().targets.values().map(|it| (&it.place, &it.description));
        Self {
            problems_in_view: checked.problems.iter().filter(is_in_view).cloned().collect(),
            checked,
            target_descriptions: describe_all(written, targets),
        }
    }
}

fn describe_all<'a>(
    project: &Project,
    described: impl Iterator<Item = (&'a Place, &'a Description)>,
) -> HashMap<Place, String> {
    let values = Values::new(project);
    described
        .filter(|(_, description)| !description.text.is_empty())
        .map(|(place, text)| (place.clone(), describe(&values, text)))
        .collect()
}

/// A description with its numbers filled in, or as it is written if they can't be worked out.
pub fn describe(values: &Values, description: &Description) -> String {
    values.describe(description).unwrap_or_else(|_| description.text.to_string())
}

pub(super) fn plot_curves(project: &Project) -> PlottedCurves {
    let (curves, values) = (project.model().curves.iter(), Values::new(project));
    curves.filter_map(|(id, curve)| Some((id.clone(), plot(&values, id, curve)?))).collect()
}

fn plot(values: &Values, id: &str, curve: &Curve) -> Option<PlottedCurve> {
    let numbers = values.curve(id).ok()?;
    let reference = numbers.points().filter_map(|(level, _)| {
        let value =
            values.evaluate(curve.reference.as_ref()?, &[("level", i64::from(level).into())]);
        Some([level.into(), value.ok()?.to_f64()])
    });
    Some(PlottedCurve {
        values: numbers.points().map(|(level, value)| [level.into(), value.to_f64()]).collect(),
        reference: reference.collect(),
    })
}
