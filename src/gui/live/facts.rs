//! What can be said of a project without playing it.

use std::collections::HashMap;

use crate::battle::{self, Values};
use crate::project::model::{Curve, Description};
use crate::project::{Id, Place, Problem, Project};

pub struct Facts {
    pub problems: Vec<Problem>,
    pub curves: PlottedCurves,
    /// By the place of the entry that each describes.
    pub(super) descriptions: HashMap<Place, String>,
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
        let (model, values) = (project.model(), Values::new(project));
        let described = (model.actors.values().map(|actor| (&actor.place, &actor.description)))
            .chain(model.moves.values().map(|found| (&found.place, &found.description)))
            .chain(model.curves.values().map(|curve| (&curve.place, &curve.description)))
            .chain(model.targets.values().map(|target| (&target.place, &target.description)))
            .chain(
                model.constants.values().map(|constant| (&constant.place, &constant.description)),
            );
        Self {
            problems: battle::check(project),
            curves: plot_curves(project),
            descriptions: described
                .filter(|(_, description)| !description.text.is_empty())
                .map(|(place, text)| (place.clone(), describe(&values, text)))
                .collect(),
        }
    }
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
