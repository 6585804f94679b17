//! The controls and layouts that views share.

mod buttons;
mod canvas;
mod change;
mod constants;
mod curve;
pub mod draft;
pub mod emblem;
mod field;
pub mod format;
mod formula;
mod icons;
mod layout;
pub mod message;
pub mod plot;
pub mod portrait;
pub mod prompt;
pub mod settings;
pub mod sides;
pub mod spotlight;
mod stat;

pub use buttons::{ListItem, danger_button, focus_ring, icon_button, picker, primary_button, tab};
pub use canvas::Canvas;
pub use change::Change;
pub use constants::{constant_fields, constants_in, constants_read_by};
pub use curve::{curve_legend, curve_plot, curve_points, curve_snap, mentions};
pub use field::{Field, count_field};
pub use formula::{DraftEditor, Typing, formula_value, underlined};
pub use icons::{Icon, logo};
pub use layout::{
    bar, callout, captioned, describe, describe_with, empty_state, fade_if_stale, failure, header,
    page, reading, section, section_with, title, wide_page,
};
pub use stat::{stat_field, width_for};
