//! Examples of searches, and the names that they can use.

use egui::{Label, ScrollArea, Ui};

use crate::analysis::{Finder, Hint};
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, Icon, ListItem};

/// What was clicked.
pub enum Picked {
    /// A whole formula.
    Example(String),
    /// A name, to add to what has been typed.
    Name(String),
}

pub fn show(ui: &mut Ui, finder: &Finder) -> Option<Picked> {
    let mut picked = None;
    ScrollArea::vertical().id_salt("help").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::section(ui, "Examples");
        for Hint { text, meaning } in finder.examples() {
            if ListItem::new(Icon::Rules, &meaning).show(ui).clicked() {
                picked = Some(Picked::Example(text.clone()));
            }
            ui.horizontal(|ui| {
                ui.add_space(23.0);
                ui.add(Label::new(Text::Caption.of(text)).wrap());
            });
        }
        for (title, owner) in [("Names", None), ("After an actor or a side, and a dot", Some(""))] {
            ui.add_space(GAP / 2.0);
            widgets::section(ui, title);
            for Hint { text, meaning } in finder.hints(owner, false) {
                if ListItem::new(Icon::Add, &text).detail(&meaning).show(ui).clicked() {
                    picked = Some(Picked::Name(text));
                }
            }
        }
    });
    picked
}
