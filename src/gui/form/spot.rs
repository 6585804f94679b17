//! One place of a project, with all that its controls need to know.

use crate::project::{Cases, Edit, Field, Form, Key, Node, Place, Project, Shape};

#[derive(Clone)]
pub struct Spot<'a> {
    pub place: Place,
    pub shape: Shape,
    /// What is written there, if anything.
    pub node: Option<&'a Node>,
    /// Its declaration. Entries and list items have none.
    pub field: Option<&'static Field>,
}

impl<'a> Spot<'a> {
    pub fn at(project: &'a Project, place: &Place) -> Option<Self> {
        let (node, field) = (project.get(place), project.field_at(place));
        Some(Self { place: place.clone(), shape: project.shape_at(place)?, node, field })
    }

    /// The record's fields, or the case's. An optional choice that is absent has none.
    pub fn form(&self) -> Option<&'static Form> {
        let is_no_case = self.is_absent() && matches!(self.shape, Shape::Choice(_));
        self.shape.form(self.node).filter(|_| !is_no_case)
    }

    pub fn fields(&self) -> impl Iterator<Item = Spot<'a>> {
        self.form().into_iter().flat_map(|form| form.fields).map(|field| Spot {
            place: self.place.child(field.name),
            shape: (field.shape)(),
            node: self.node.and_then(|node| node.field(field.name)),
            field: Some(field),
        })
    }

    /// The items of a list, or the entries of a map.
    pub fn members(&self) -> impl Iterator<Item = Spot<'a>> {
        self.node.into_iter().flat_map(Node::children).filter_map(|(key, node)| {
            let shape = self.shape.child(self.node, &key)?;
            Some(Spot { place: self.place.child(key), shape, node: Some(node), field: None })
        })
    }

    pub fn field_name(&self) -> &'static str {
        self.field.map_or("", |field| field.name)
    }

    pub fn help(&self) -> &'static str {
        self.field.map_or("", |field| field.help)
    }

    /// The id, if this is an entry of a map.
    pub fn id(&self) -> Option<&str> {
        match self.place.keys().last() {
            Some(Key::Name(id)) if self.field.is_none() => Some(id),
            _ => None,
        }
    }

    /// The text as it is set, or else the default.
    pub fn text(&self) -> &'a str {
        let default = self.field.and_then(|field| field.default);
        self.node.and_then(Node::as_text).or(default).unwrap_or_default()
    }

    pub fn is_optional(&self) -> bool {
        self.field.is_some_and(|field| field.is_optional)
    }

    /// Whether it is left out, where that has a meaning of its own.
    pub fn is_absent(&self) -> bool {
        self.is_optional() && self.node.is_none()
    }

    pub fn set(&self, node: Node) -> Edit {
        Edit::Set { place: self.place.clone(), node }
    }
}

/// Whether one control shows all of it.
pub fn is_leaf(shape: Shape) -> bool {
    !matches!(shape, Shape::List(_) | Shape::Map(..) | Shape::Record(_) | Shape::Choice(_))
}

/// Whether it can stand in the middle of a sentence, rather than on lines of its own.
pub fn is_inline(shape: Shape) -> bool {
    let is_flat = |cases: &Cases| {
        cases.cases.iter().flat_map(|case| case.fields).all(|field| match (field.shape)() {
            Shape::Choice(inner) => inner.cases.iter().all(|case| case.fields.is_empty()),
            shape => is_leaf(shape),
        })
    };
    is_leaf(shape) || matches!(shape, Shape::Choice(cases) if is_flat(cases))
}
