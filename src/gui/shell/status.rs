//! The status bar, and word of what failed.

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, ScrollArea, Ui};

use crate::gui::command::Drawer;
use crate::gui::command::{Command, Commands, Notice};
use crate::gui::files::Document;
use crate::gui::live::Live;
use crate::gui::theme::{self, PANEL_MARGIN, Text};
use crate::gui::widgets::message::problem_icon;
use crate::gui::widgets::{self, Icon, format};
use crate::project::Problem;

pub fn status_bar(
    ui: &mut Ui,
    open: Option<(&Live, &Document)>,
    notice: Option<&Notice>,
    out: &mut Commands,
) {
    let colors = theme::colors(ui);
    let frame = Frame::new().fill(colors.panel).inner_margin(Margin::symmetric(PANEL_MARGIN, 2));
    Panel::bottom("status").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if let Some((live, document)) = open {
                match live.fault() {
                    Some(fault) => drop(ui.colored_label(colors.error, fault)),
                    None => problems_button(ui, live.all_problems(), out),
                }
                missed_targets(ui, live.missed_targets(), out);
                if document.is_modified() {
                    ui.add_space(theme::GAP);
                    let text = format::counted(document.changes().count() as u64, "unsaved change");
                    button(ui, text, Command::ToggleDrawer(Drawer::Changes), out);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some((live, _)) = open {
                    battles_played(ui, live);
                } else {
                    ui.label(Text::Caption.of(concat!("Version ", env!("CARGO_PKG_VERSION"))));
                }
                if let Some(Notice::Done(message)) = notice {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add_space(theme::SECTION_GAP);
                        ui.add(Label::new(Text::Caption.of(message).color(colors.text)).truncate());
                    });
                }
            });
        });
    });
}

fn problems_button(ui: &mut Ui, problems: &[Problem], out: &mut Commands) {
    let text = if problems.is_empty() {
        Icon::Check.show(ui, theme::colors(ui).muted);
        "No problems".into()
    } else {
        problem_icon(ui, problems.iter().any(Problem::is_error));
        format::counted(problems.len() as u64, "problem")
    };
    button(ui, text, Command::ToggleDrawer(Drawer::Problems), out);
}

fn missed_targets(ui: &mut Ui, count: usize, out: &mut Commands) {
    if count > 0 {
        ui.add_space(theme::GAP);
        Icon::Warning.show(ui, theme::colors(ui).warning);
        let text = format!("{} missed", format::counted(count as u64, "target"));
        button(ui, text, Command::ShowTool("Targets"), out);
    }
}

fn button(ui: &mut Ui, text: String, command: Command, out: &mut Commands) {
    let button = ui.add(Button::new(Text::Caption.of(text)).frame(false));
    if button.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        out.push(command);
    }
}

fn battles_played(ui: &mut Ui, live: &Live) {
    let colors = theme::colors(ui);
    let played = live.battles_played();
    if live.is_playing() {
        widgets::bar(ui, 60.0, played as f64 / live.battles as f64, colors.accent);
        ui.add_space(4.0);
        ui.label(Text::Caption.of(format!(
            "{} of {}",
            format::count(played),
            format::counted(live.battles, "battle")
        )));
    } else if played > 0 {
        Icon::Check.show(ui, colors.success);
        ui.label(Text::Caption.of(format!("{} played", format::counted(played, "battle"))));
    }
}

pub fn failure_banner(ui: &mut Ui, notice: Option<&Notice>, out: &mut Commands) {
    let Some(Notice::Failed(message)) = notice else { return };
    let colors = theme::colors(ui);
    // It floats, so that nothing moves from under the pointer when it appears.
    let area = egui::Area::new(egui::Id::unique("failure"))
        .anchor(egui::Align2::CENTER_BOTTOM, [0.0, -44.0]);
    area.order(egui::Order::Foreground).default_width(720.0).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).stroke((1.0, colors.error)).inner_margin(PANEL_MARGIN).show(
            ui,
            |ui| {
                ui.horizontal_top(|ui| {
                    Icon::Error.show(ui, colors.error);
                    ui.vertical(|ui| {
                        ui.set_max_width(640.0);
                        // The lines after the first quote a file, and point at a column of it.
                        let (cause, excerpt) = message.split_once('\n').unwrap_or((message, ""));
                        widgets::message::selectable(ui, cause);
                        if !excerpt.is_empty() {
                            ScrollArea::both().max_height(200.0).show(ui, |ui| {
                                ui.add(
                                    Label::new(egui::RichText::new(excerpt).monospace())
                                        .extend()
                                        .selectable(true),
                                );
                            });
                        }
                    });
                    if widgets::icon_button(ui, Icon::Close, "Dismiss").clicked() {
                        out.push(Command::Notify(None));
                    }
                });
            },
        );
    });
}
