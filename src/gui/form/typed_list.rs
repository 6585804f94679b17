//! Lists of numbers, which are typed or pasted whole.

use std::sync::Arc;

use crate::gui::widgets::{Field, Writer, list};
use crate::project::{Edit, Key, Node, Place, Project};

/// One field for the list of whole numbers at `place`, such as `5, 10, 15, 20`.
pub fn counts<'a>(name: String, place: &Place, text: &'a str) -> Field<'a> {
    let target = place.clone();
    let writer: Writer = Arc::new(move |text| {
        let items = Vec::from_iter(list::counts(text)?.iter().map(|it| Node::text(it.to_string())));
        Ok(vec![Edit::Set { place: target.clone(), node: Node::List(items.into()) }])
    });
    Field::custom(name, place.clone(), text, writer).hint("5, 10, 15")
}

/// For an item of a list of formulas: several values take its place and those after it.
pub(super) fn from_item(project: &Project, item: &Place) -> Option<Writer> {
    let (place, &Key::Index(first)) = (item.parent()?, item.keys().last()?) else { return None };
    let length = project.get(&place)?.items().len();
    Some(Arc::new(move |text| {
        let edit = |(index, (_, value)): (usize, (_, String))| match index < length {
            true => Edit::Set { place: place.child(index), node: Node::text(value) },
            false => {
                Edit::Insert { place: place.clone(), index, id: None, node: Node::text(value) }
            }
        };
        Ok((first..).zip(list::values(text)?).map(edit).collect())
    }))
}
