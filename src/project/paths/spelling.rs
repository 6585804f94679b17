//! How a place is spelt as a value path.

use std::fmt;

use crate::project::model::{Actor, Data, Slot};
use crate::project::{Form, Key, Place, Shape};

/// The fields that a path leaves out between a record and the entries that it seems to hold.
pub(super) fn unspoken_way_to_entries(form: &Form) -> Option<&'static [&'static str]> {
    match form.name {
        "Actor" | "Slot" => Some(&["stats"]),
        "Curve" => Some(&["shape", "values"]),
        _ => None,
    }
}

/// The field that a path means when it ends at a record of this shape.
pub(super) fn unspoken_value(shape: Shape) -> Option<&'static str> {
    match shape {
        Shape::Record(Form { name: "Constant", .. }) => Some("value"),
        Shape::Record(Form { name: "Entry", .. }) => Some("weight"),
        _ => None,
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Index(index) => write!(f, "{}", index.saturating_add(1)),
        }
    }
}

/// The path with every step in it.
pub(super) fn long_form(place: &Place) -> String {
    place.keys().iter().map(Key::to_string).collect::<Vec<_>>().join(".")
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owned: Vec<String> = self.keys().iter().map(Key::to_string).collect();
        let mut parts: Vec<&str> = owned.iter().map(String::as_str).collect();
        let is_field = |shape: Shape, name: &str| shape.child(None, &name.into()).is_some();
        let last = parts.len().saturating_sub(1);
        let unspoken = match parts[..] {
            ["constants", _, "value"] | ["tables", _, _, "weight"] => last..last + 1,
            ["curves", _, "shape", "values", _] => 2..4,
            ["actors", _, "stats", stat] if !is_field(Actor::shape(), stat) => 2..3,
            ["encounters", _, .., "members", _, "stats", stat]
                if !is_field(Slot::shape(), stat) =>
            {
                last - 1..last
            }
            _ => 0..0,
        };
        parts.drain(unspoken);
        f.pad(&parts.join("."))
    }
}
