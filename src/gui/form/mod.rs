//! Controls for any part of a project, made from its [`Shape`](crate::project::Shape).
//!
//! A record is a sheet of captioned rows. Whatever it holds reads as sentences, nested by
//! indentation. Fields that say nothing yet are tucked into a menu, and opening one changes nothing.

mod arrange;
mod button;
mod chooser;
mod collection;
mod leaf;
mod menu;
mod sentence;
mod sheet;
mod spot;
mod text;
pub mod typed_list;
mod words;

use egui::Ui;

pub use arrange::arrange;
pub use button::{add_button, more_button, text_width};
pub use chooser::{Chooser, Chosen, label};
pub use words::{control as control_name, in_menu};

use super::command::Commands;
use super::context::ViewContext;
use crate::project::{Place, Problem};
use spot::Spot;

/// The controls for whatever stands at `place`, or could.
pub fn show(ui: &mut Ui, cx: &ViewContext, place: &Place, out: &mut Commands) {
    if let Some(spot) = Spot::at(cx.project, place) {
        ui.vertical(|ui| Form::new(ui, cx, place, out).block(ui, &spot));
    }
}

/// A captioned row for each field of the record or the case at `place`, apart from those in `skip`.
pub fn fields(ui: &mut Ui, cx: &ViewContext, place: &Place, skip: &[&str], out: &mut Commands) {
    if let Some(spot) = Spot::at(cx.project, place) {
        ui.vertical(|ui| Form::new(ui, cx, place, out).sheet(ui, &spot, skip));
    }
}

/// The button that adds to the list or the map at `place`, for a view that shows the members itself.
pub fn add_member(ui: &mut Ui, cx: &ViewContext, place: &Place, out: &mut Commands) {
    if let Some(spot) = Spot::at(cx.project, place) {
        Form::new(ui, cx, place, out).adder(ui, &spot);
    }
}

/// What all the controls of one call share.
struct Form<'a> {
    cx: &'a ViewContext<'a>,
    out: &'a mut Commands,
    /// The place that was asked for. Moving or deleting that is up to the caller.
    top: Place,
    /// Controls take their ids from this and their place, so a row that appears above the one being
    /// typed in doesn't take the focus away.
    id: egui::Id,
    /// The problems of the row being drawn, to be spelt out under it.
    problems: Vec<&'a Problem>,
}

impl<'a> Form<'a> {
    fn new(ui: &Ui, cx: &'a ViewContext<'a>, top: &Place, out: &'a mut Commands) -> Self {
        Self { cx, out, top: top.clone(), id: ui.scope_id(), problems: Vec::new() }
    }
}
