//! The pages of the Edit tab, and which of them holds each place of a project.

use crate::gui::fresh;
use crate::gui::widgets::Icon;
use crate::project::model::{Data, Model};
use crate::project::{Id, Key, Kind, Place, Shape};

/// What the Edit tab can show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    /// The project's name, its rounding and its turns.
    Settings,
    Progression,
    /// All the entries of one kind.
    Section(Kind),
    Entry(Kind, Id),
}

impl Page {
    /// The page on which `place` is edited.
    pub fn holding(place: &Place) -> Self {
        let Some(section) = place.keys().first() else { return Self::Settings };
        match (Model::shape().child(None, section), place.keys().get(1)) {
            (Some(Shape::Map(kind, _)), Some(Key::Name(id))) if has_pages(kind) => {
                Self::Entry(kind, id.clone())
            }
            (Some(Shape::Map(kind, _)), _) => Self::Section(kind),
            _ if *section == "miss".into() => Self::Section(Kind::Step),
            _ if *section == "progression".into() => Self::Progression,
            _ => Self::Settings,
        }
    }

    pub fn place(&self) -> Place {
        let home = |kind| fresh::home(kind).unwrap_or_default();
        match self {
            Self::Settings => Place::root(),
            Self::Progression => Place::of(["progression"]),
            Self::Section(kind) => home(*kind),
            Self::Entry(kind, id) => home(*kind).child(id),
        }
    }
}

/// Whether each entry of this kind has a page, rather than a row on its section's.
pub fn has_pages(kind: Kind) -> bool {
    !matches!(kind, Kind::Constant | Kind::Stat | Kind::Derived | Kind::Step | Kind::Value)
}

pub fn icon(kind: Kind) -> Icon {
    match kind {
        Kind::Actor => Icon::Actor,
        Kind::Move | Kind::Step => Icon::Move,
        Kind::Curve => Icon::Curve,
        Kind::Encounter => Icon::Encounter,
        Kind::Table | Kind::Brain | Kind::Routine => Icon::Rules,
        Kind::Status | Kind::Tag | Kind::Item | Kind::Set | Kind::Variant | Kind::Family => {
            Icon::Mark
        }
        Kind::Target => Icon::Check,
        _ => Icon::Number,
    }
}
