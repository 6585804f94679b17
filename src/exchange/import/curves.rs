//! Turns new numbers at some levels of a curve into edits.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::battle::Values;
use crate::project::model::CurveShape;
use crate::project::{Edit, Entries, Node, Place, Project};

/// The edits, or else a level that can't be set and why.
pub fn edits(
    project: &Project,
    id: &str,
    points: &BTreeMap<u32, Node>,
) -> Result<Vec<Edit>, (u32, String)> {
    let shape = Place::of(["curves", id, "shape"]);
    let values = shape.child("values");
    let become_a = |case, empty| {
        let node = Node::Choice(case, Arc::new(Entries::from([("values".into(), empty)])));
        Edit::Set { place: shape.clone(), node }
    };
    let as_points = || {
        points.iter().map(|(level, node)| Edit::Set {
            place: values.child(level.to_string().as_str()),
            node: node.clone(),
        })
    };
    let (mut edits, mut length) = match project.model().curves.get(id).map(|curve| &curve.shape) {
        Some(CurveShape::Points { .. }) => return Ok(as_points().collect()),
        Some(CurveShape::List { values }) => (Vec::new(), values.len()),
        Some(CurveShape::Formula { .. }) => {
            let first = points.keys().next().copied().unwrap_or(1);
            let curve = Values::new(project).curve(id).map_err(|p| (first, p.to_string()))?;
            let list: Vec<_> = curve.points().map(|(_, n)| Node::text(n.to_string())).collect();
            let length = list.len();
            (vec![become_a("List", Node::List(list.into()))], length)
        }
        None if points.keys().copied().eq(1..=points.len() as u32) => {
            let list = Node::List(Arc::new(points.values().cloned().collect()));
            return Ok(vec![become_a("List", list)]);
        }
        None => {
            let start = become_a("Points", Node::Map(Arc::default()));
            return Ok([start].into_iter().chain(as_points()).collect());
        }
    };
    for (&level, node) in points {
        let (index, node) = (level as usize - 1, node.clone());
        if index > length {
            let missing = length + 1;
            return Err((level, format!("the curve `{id}` has no number for level {missing}")));
        }
        edits.push(if index < length {
            Edit::Set { place: values.child(index), node }
        } else {
            length += 1;
            Edit::Insert { place: values.clone(), index, id: None, node }
        });
    }
    Ok(edits)
}
