//! Macros that give each model type its shape and its reading from the tree.

macro_rules! default_text {
    () => {
        None
    };
    ($text:literal) => {
        Some($text)
    };
}

macro_rules! form {
    ($name:ident, [$($help:literal)*], $short:expr,
     $([$($field_help:literal)*] $field:ident: $type:ty $(= $default:literal)?,)*) => {
        $crate::project::Form {
            name: stringify!($name),
            help: concat!($($help),*).trim_ascii(),
            has_short_form: $short,
            fields: &[$($crate::project::Field {
                name: stringify!($field),
                help: concat!($($field_help),*).trim_ascii(),
                shape: <$type as $crate::project::model::Data>::shape,
                default: default_text!($($default)?),
                is_optional: <$type as $crate::project::model::Data>::IS_OPTIONAL,
            }),*],
        }
    };
}

macro_rules! read_field {
    ($node:ident, $place:ident, $earlier:expr, $field:ident $(= $default:literal)?) => {
        $crate::project::model::leaves::read_field(
            $node,
            $place,
            stringify!($field),
            default_text!($($default)?),
            $earlier,
        )
    };
}

/// Declares a record. `#[short]` lets it be written as its first field alone.
macro_rules! record {
    ($(#[doc = $help:literal])* #[short] pub struct $($rest:tt)*) => {
        record!(@declare true, [$($help)*] $($rest)*);
    };
    ($(#[doc = $help:literal])* pub struct $($rest:tt)*) => {
        record!(@declare false, [$($help)*] $($rest)*);
    };
    (@declare $short:expr, [$($help:literal)*] $name:ident {
        $($(#[doc = $field_help:literal])* $field:ident: $type:ty $(= $default:literal)?,)*
    }) => {
        $(#[doc = $help])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct $name {
            /// Where it stands in the project.
            pub place: $crate::project::Place,
            $($(#[doc = $field_help])* pub $field: $type,)*
        }

        impl $crate::project::model::Data for $name {
            fn shape() -> $crate::project::Shape {
                static FORM: $crate::project::Form = form!(
                    $name, [$($help)*], $short,
                    $([$($field_help)*] $field: $type $(= $default)?,)*
                );
                $crate::project::Shape::Record(&FORM)
            }

            fn read(node: Option<&$crate::project::Node>, place: &$crate::project::Place) -> Self {
                Self {
                    place: place.clone(),
                    $($field: read_field!(node, place, None, $field $(= $default)?),)*
                }
            }

            fn read_again(
                &self,
                node: Option<&$crate::project::Node>,
                place: &$crate::project::Place,
            ) -> Self {
                Self {
                    place: place.clone(),
                    $($field: read_field!(node, place, Some(&self.$field), $field $(= $default)?),)*
                }
            }
        }
    };
}

/// Declares a choice. Its first case is the default, and so must not hold the choice itself.
macro_rules! choice {
    ($(#[doc = $help:literal])* $(#[derive($($derive:ident),*)])? pub enum $name:ident {
        $($(#[doc = $case_help:literal])* $case:ident $({
            $($(#[doc = $field_help:literal])* $field:ident: $type:ty $(= $default:literal)?,)*
        })?,)*
    }) => {
        $(#[doc = $help])*
        #[derive(Clone, Debug $($(, $derive)*)?)]
        #[non_exhaustive]
        pub enum $name {
            $(
                $(#[doc = $case_help])*
                // A case with fields may get more. Naming them is what makes this part optional.
                $(#[non_exhaustive] #[cfg_attr(false, fields($($field)*))])?
                $case $({ $($(#[doc = $field_help])* $field: $type,)* })?,
            )*
        }

        impl $crate::project::model::Data for $name {
            fn shape() -> $crate::project::Shape {
                static CASES: $crate::project::Cases = $crate::project::Cases {
                    name: stringify!($name),
                    help: concat!($($help),*).trim_ascii(),
                    cases: &[$(form!(
                        $case, [$($case_help)*], false,
                        $($([$($field_help)*] $field: $type $(= $default)?,)*)?
                    )),*],
                };
                $crate::project::Shape::Choice(&CASES)
            }

            fn read(node: Option<&$crate::project::Node>, _place: &$crate::project::Place) -> Self {
                let case = match node {
                    Some($crate::project::Node::Choice(case, _)) => *case,
                    _ => [$(stringify!($case)),*][0],
                };
                match case {
                    $(stringify!($case) => Self::$case $({
                        $($field: read_field!(node, _place, None, $field $(= $default)?),)*
                    })?,)*
                    _ => Self::read(None, _place),
                }
            }
        }
    };
}
