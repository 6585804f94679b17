//! The controls and layouts that views share.

mod buttons;
mod canvas;
mod caveats;
mod change;
pub mod clipboard;
mod constants;
pub mod contrast;
pub mod draft;
pub mod emblem;
mod field;
pub mod finder;
pub mod format;
mod formula;
mod icons;
mod layout;
pub mod list;
pub mod message;
pub mod plot;
mod point;
pub mod portrait;
pub mod prompt;
pub mod settings;
pub mod sides;
pub mod spotlight;
mod stat;

pub use buttons::{ListItem, danger_button, focus_ring, icon_button, picker, primary_button, tab};
pub use canvas::Canvas;
pub use caveats::Caveats;
pub use change::Change;
pub use constants::{
    Knob, constant_fields, constants_in, constants_read_by, formula_with_numbers, mentions,
};
pub use field::{Field, Writer, count_field, select_on_focus};
pub use formula::{DraftEditor, Typing, formula_value, underlined};
pub use icons::{Icon, logo};
pub use layout::{
    bar, callout, captioned, describe, describe_with, empty_state, fade_if_stale, failure, header,
    page, reading, section, section_with, title, wide_page,
};
pub use point::{Point, snap, snap_picker};
pub use stat::{stat_field, width_for};
