//! The building blocks of the model: formulas, names and lists.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::project::{Id, Node, Place, Shape};

/// A type that has a shape and can be read from the tree.
pub(crate) trait Data: Sized {
    /// Whether an absent value differs from an empty one.
    const IS_OPTIONAL: bool = false;

    /// What its node holds.
    fn shape() -> Shape;

    /// Reads it. What is missing becomes empty, for compiling to report at its place.
    fn read(node: Option<&Node>, place: &Place) -> Self;

    /// The same as [`Data::read`] of a later node at its own place, keeping what hasn't changed.
    fn read_again(&self, node: Option<&Node>, place: &Place) -> Self {
        Self::read(node, place)
    }
}

pub(super) fn read_field<T: Data>(
    parent: Option<&Node>,
    place: &Place,
    name: &str,
    default: Option<&str>,
    earlier: Option<&T>,
) -> T {
    match (parent.and_then(|node| node.field(name)), default) {
        (None, None) if T::IS_OPTIONAL => T::read(None, place),
        (None, Some(text)) => T::read(Some(&Node::text(text)), &place.child(name)),
        (node, _) => match earlier {
            Some(earlier) => earlier.read_again(node, &place.child(name)),
            None => T::read(node, &place.child(name)),
        },
    }
}

/// Markers for what a [`Name`] or the keys of a [`Map`] stand for.
pub mod kind {
    use crate::project::Kind;

    /// A type that stands for one [`Kind`].
    pub(crate) trait Marker {
        /// That kind.
        const KIND: Kind;
    }

    macro_rules! markers {
        ($($name:ident)*) => {$(
            #[doc = concat!("Stands for [`Kind::", stringify!($name), "`].")]
            #[derive(Clone, Copy, Debug)]
            pub enum $name {}

            impl Marker for $name {
                const KIND: Kind = Kind::$name;
            }
        )*};
    }

    markers! {
        Constant Curve Stat Derived Step Actor Move Table Brain Routine Status Tag Item Set
        Encounter Loadout Variant Target Reference Level Path Family Member Chart Value
    }
}

fn text_of(node: Option<&Node>) -> Arc<str> {
    match node {
        Some(Node::Text(text)) => text.clone(),
        _ => Arc::default(),
    }
}

macro_rules! placed_text {
    ($(#[doc = $help:literal])* $name:ident) => {
        $(#[doc = $help])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct $name {
            /// The text as written.
            pub text: Arc<str>,
            /// Where it stands in the project.
            pub place: Place,
        }

        impl Data for $name {
            fn shape() -> Shape {
                Shape::$name
            }

            fn read(node: Option<&Node>, place: &Place) -> Self {
                Self { text: text_of(node), place: place.clone() }
            }
        }
    };
}

placed_text! {
    /// A number or a formula.
    Formula
}
placed_text! {
    /// Words in which `{formula}` stands for that formula's value.
    Description
}
placed_text! {
    /// A stat to write to: `charge` is the user's, and `target.charge` the target's.
    StatOf
}

/// A reference to something by its id.
#[derive(Clone, Debug)]
pub struct Name<K> {
    /// The id as written.
    pub id: Id,
    /// Where it stands in the project.
    pub place: Place,
    kind: PhantomData<K>,
}

impl<K> Name<K> {
    /// A reference to `id` that is reported at `place`.
    pub(crate) fn new(id: Id, place: Place) -> Self {
        Self { id, place, kind: PhantomData }
    }
}

impl<K: kind::Marker> Data for Name<K> {
    fn shape() -> Shape {
        Shape::Name(K::KIND)
    }

    fn read(node: Option<&Node>, place: &Place) -> Self {
        Self::new(text_of(node), place.clone())
    }
}

/// A choice together with its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct At<T> {
    /// Where it stands in the project.
    pub place: Place,
    /// The choice.
    pub value: Box<T>,
}

impl<T: Data> Data for At<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn read(node: Option<&Node>, place: &Place) -> Self {
        Self { place: place.clone(), value: Box::new(T::read(node, place)) }
    }
}

impl<T: Data> Data for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn shape() -> Shape {
        T::shape()
    }

    fn read(node: Option<&Node>, place: &Place) -> Self {
        node.map(|node| T::read(Some(node), place))
    }
}

impl<T: Data> Data for Vec<T> {
    fn shape() -> Shape {
        Shape::List(T::shape)
    }

    fn read(node: Option<&Node>, place: &Place) -> Self {
        (node.map_or(&[][..], Node::items).iter().enumerate())
            .map(|(index, item)| T::read(Some(item), &place.child(index)))
            .collect()
    }
}

impl Data for bool {
    fn shape() -> Shape {
        Shape::Flag
    }

    fn read(node: Option<&Node>, _: &Place) -> Self {
        matches!(node, Some(Node::Flag(true)))
    }
}

impl Data for u32 {
    fn shape() -> Shape {
        Shape::Count
    }

    fn read(node: Option<&Node>, _: &Place) -> Self {
        text_of(node).parse().unwrap_or_default()
    }
}

impl Data for String {
    fn shape() -> Shape {
        Shape::Text
    }

    fn read(node: Option<&Node>, _: &Place) -> Self {
        text_of(node).to_string()
    }
}
