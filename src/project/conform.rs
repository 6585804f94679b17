//! Checks that a node from outside fits its shape.

use super::shape::{is_count, unknown_among};
use super::{Key, Node, Place, Problem, Shape};

/// Bounds the height of a project's tree, and so the recursion of everything that walks it.
pub(super) const MAX_NESTING: usize = 100;

pub(super) fn too_deep() -> String {
    format!("a project can nest {MAX_NESTING} levels deep at most")
}

/// Checks that `node` can stand at `place`, which holds `shape`.
pub(super) fn check(node: &Node, shape: Shape, place: &Place) -> Result<(), Problem> {
    if place.keys().len() > MAX_NESTING {
        return Err(Problem::error(place, too_deep()));
    }
    if !fits(node, shape) {
        return Err(Problem::error(place, format!("expected {}", shape.expectation())));
    }
    for (key, child) in node.children() {
        let child_shape = child_shape(shape, Some(node), &key, place)?;
        check(child, child_shape, &place.child(key))?;
    }
    Ok(())
}

/// The shape under `key` in the node at `place`, or why that key can't be used there.
pub(super) fn child_shape(
    shape: Shape,
    node: Option<&Node>,
    key: &Key,
    place: &Place,
) -> Result<Shape, Problem> {
    if let (Shape::Map(kind, _), Key::Name(id)) = (shape, key) {
        kind.check_id(id).map_err(|message| Problem::error(place, message))?;
    }
    shape.child(node, key).ok_or_else(|| {
        let message = match (shape.form(node), key) {
            (Some(form), Key::Name(name)) => unknown_among("field", name, form.names()),
            (None, Key::Name(name)) => format!("this has no part `{name}`"),
            (_, Key::Index(_)) => "this isn't a list".into(),
        };
        Problem::error(place, message)
    })
}

fn fits(node: &Node, shape: Shape) -> bool {
    match shape {
        Shape::Flag => matches!(node, Node::Flag(_)),
        Shape::Count => node.as_text().is_some_and(is_count),
        Shape::Text | Shape::Description | Shape::Formula | Shape::StatOf | Shape::Name(_) => {
            matches!(node, Node::Text(_))
        }
        Shape::List(_) => matches!(node, Node::List(_)),
        Shape::Map(..) => matches!(node, Node::Map(_)),
        Shape::Record(_) => matches!(node, Node::Record(_)),
        Shape::Choice(cases) => matches!(node, Node::Choice(case, _) if cases.case(case).is_some()),
    }
}
