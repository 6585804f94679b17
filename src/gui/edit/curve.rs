//! A curve's page.

mod plot;
mod reshape;

use egui::{Button, Key, ScrollArea, TextEdit, Ui};

pub use self::plot::curve_points;
pub use self::reshape::{Reshaper, Shape};
use crate::battle::limits::MAX_LEVEL;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::form;
use crate::gui::jobs::Outcome;
use crate::gui::theme::{CONTROL_HEIGHT, GAP};
use crate::gui::widgets::{self, Change, Field, Icon, format, list};
use crate::project::model::{Curve, CurveShape, Formula};
use crate::project::{Edit, Id, Kind};

/// What has been typed into the page's tools, which is no part of the project.
#[derive(Clone)]
struct Tools {
    from: u32,
    /// Without one, the last level.
    to: Option<u32>,
    change: String,
    new_point: u32,
}

fn ask_for(edit: Outcome<Edit>, out: &mut Commands) {
    out.push(edit.map_or_else(Command::failed, Command::Edit));
}

/// A new shape is worked out from the base values, or the picked variant's would end up in it.
fn reshape(id: &str, edit: impl FnOnce(&Reshaper) -> Outcome<Edit> + Send + 'static) -> Command {
    let id = Id::from(id);
    Command::rewrite(move |project| {
        if !project.model().curves.contains_key(&id) {
            return Err(format!("There is no curve `{id}` any more."));
        }
        project.apply(&edit(&Reshaper { project, id: &id })?).map_err(|it| it.to_string())
    })
}

pub fn show(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) {
    let (curve, reshaper) = (&cx.model.curves[id], Reshaper { project: cx.project, id });
    let key = egui::Id::unique(("curve tools", id));
    let fresh = Tools { from: 1, to: None, change: String::new(), new_point: 1 };
    let mut tools = ui.data(|data| data.get_temp(key)).unwrap_or(fresh);
    let aside = super::entry::aside(Kind::Curve, id);
    widgets::title(ui, &format::name("", id), &aside, cx.live.description(&curve.place));
    widgets::section_with(ui, "Value by level", |ui| plot::curve_legend(ui, cx, id, out));
    plot::curve_plot(ui, cx, id, (ui.clip_rect().height() * 0.38).clamp(200.0, 380.0), out);
    if ui.memory(|memory| memory.focused().is_none())
        && let Some(cells) = list::take_pasted(ui)
    {
        let failed = |cause| Command::failed(format!("The curve wasn't changed: {cause}"));
        out.push(reshaper.writer(1)(&cells).map_or_else(failed, Command::Edits));
    }

    ui.horizontal_wrapped(|ui| {
        shape_picker(ui, curve, &reshaper, out);
        ui.add_space(2.0 * GAP);
        range_tool(ui, cx, &reshaper, &mut tools, out);
    });
    if let CurveShape::Formula { formula, levels } = &curve.shape {
        widgets::section(ui, "Formula");
        ui.horizontal(|ui| {
            for (caption, field, width) in
                [("Formula", formula, ui.available_width() - 96.0), ("Levels", levels, 88.0)]
            {
                widgets::captioned(ui, caption, width, |ui| {
                    Field::new(format!("{id} {}", caption.to_lowercase()), field).show(ui, cx, out);
                });
            }
        });
        widgets::formula_with_numbers(ui, cx, &format!("{id} formula"), formula, out);
    } else {
        let points = curve_points(curve);
        widgets::section_with(ui, "Values", |ui| {
            length_tools(ui, curve, &points, &reshaper, &mut tools, out)
        });
        values(ui, cx, id, &points, out);
    }
    ui.data_mut(|data| data.insert_temp(key, tools));
    widgets::section(ui, "Details");
    form::fields(ui, cx, &curve.place, &["shape"], out);
}

fn shape_picker(ui: &mut Ui, curve: &Curve, reshaper: &Reshaper, out: &mut Commands) {
    let mut shape = Shape::of(curve);
    let options =
        [(Shape::List, "A list"), (Shape::Points, "A few points"), (Shape::Formula, "A formula")];
    widgets::captioned(ui, "Given as", 128.0, |ui| {
        if widgets::picker(
            ui,
            "Given as",
            128.0,
            &mut shape,
            &options.map(|(shape, name)| (shape, name.into())),
        ) {
            out.push(reshape(reshaper.id, move |written| written.convert(shape)));
        }
    });
}

fn level_box(ui: &mut Ui, name: &str, level: &mut u32, out: &mut Commands) -> bool {
    widgets::count_field(ui, name, 64.0, level, 1..=MAX_LEVEL as u32, out)
}

fn range_tool(
    ui: &mut Ui,
    cx: &ViewContext,
    reshaper: &Reshaper,
    tools: &mut Tools,
    out: &mut Commands,
) {
    let plotted = cx.live.facts().and_then(|facts| facts.curves.get(reshaper.id)?.values.last());
    let mut to = tools.to.unwrap_or(plotted.map_or(1, |point| point[0] as u32));
    widgets::captioned(ui, "From level", 64.0, |ui| {
        level_box(ui, "From level", &mut tools.from, out);
    });
    widgets::captioned(ui, "To level", 64.0, |ui| {
        if level_box(ui, "To level", &mut to, out) {
            tools.to = Some(to);
        }
    });
    widgets::captioned(ui, "Scale or shift by", 200.0, |ui| {
        ui.horizontal(|ui| {
            let text = TextEdit::singleline(&mut tools.change)
                .hint_text("+5, ×1.1 or −10%")
                .align(egui::Align2::LEFT_CENTER);
            let text =
                ui.add_sized([128.0, CONTROL_HEIGHT], text).accessible_name("Scale or shift by");
            let is_entered = text.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let is_typed = !tools.change.trim().is_empty();
            if ui.add_enabled(is_typed, Button::new("Apply")).clicked() || (is_entered && is_typed)
            {
                let snap = widgets::snap(ui, reshaper.id);
                let edit = Change::parse(&tools.change)
                    .map_err(|cause| format!("The curve wasn't changed: {cause}"))
                    .and_then(|change| reshaper.change(tools.from..=to, &change, snap.as_ref()));
                ask_for(edit, out);
            }
        });
    });
}

/// Stands at the far end of a title, so it goes from right to left.
fn length_tools(
    ui: &mut Ui,
    curve: &Curve,
    points: &[(usize, &Formula)],
    reshaper: &Reshaper,
    tools: &mut Tools,
    out: &mut Commands,
) {
    if Shape::of(curve) == Shape::Points {
        level_box(ui, "Level of the new point", &mut tools.new_point, out);
        let is_free = points.iter().all(|(level, _)| *level != tools.new_point as usize);
        let button = ui.add_enabled(is_free, Button::new("Add a point at level"));
        if button.on_disabled_hover_text("That level has a point already.").clicked() {
            out.push(Command::Edit(reshaper.add(tools.new_point)));
        }
        return;
    }
    if ui.add_enabled(points.len() < MAX_LEVEL as usize, Button::new("Add a level")).clicked() {
        let level = points.len() as u32 + 1;
        out.push(reshape(reshaper.id, move |written| Ok(written.add(level))));
    }
    if ui.add_enabled(points.len() > 1, Button::new("Remove the last level")).clicked() {
        out.extend(
            points
                .last()
                .map(|(_, last)| Command::Edit(Edit::Remove { place: last.place.clone() })),
        );
    }
}

fn values(
    ui: &mut Ui,
    cx: &ViewContext,
    id: &Id,
    points: &[(usize, &Formula)],
    out: &mut Commands,
) {
    const ROW: f32 = CONTROL_HEIGHT + 22.0;
    let can_remove = Shape::of(&cx.model.curves[id]) == Shape::Points && points.len() > 1;
    let width = if can_remove { 108.0 } else { 64.0 };
    let across = (((ui.available_width() - GAP) / (width + GAP)) as usize).max(1);
    let rows: Vec<_> = points.chunks(across).collect();
    let area = ScrollArea::vertical().id_salt(("values", id)).auto_shrink([false, true]);
    let height = (ROW + ui.spacing().item_spacing.y) * rows.len().min(6) as f32;
    area.min_scrolled_height(height).max_height(height).show_rows(
        ui,
        ROW,
        rows.len(),
        |ui, visible| {
            for row in &rows[visible] {
                ui.horizontal(|ui| {
                    for (level, value) in *row {
                        widgets::captioned(ui, &format!("Level {level}"), width, |ui| {
                            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                                ui.spacing_mut().item_spacing.x = 0.0;
                                let name = format!("Remove the point at level {level}");
                                if can_remove
                                    && widgets::icon_button(ui, Icon::Close, &name).clicked()
                                {
                                    out.push(Command::Edit(Edit::Remove {
                                        place: value.place.clone(),
                                    }));
                                }
                                Field::new(format!("{id} at level {level}"), value)
                                    .written_by(
                                        Reshaper { project: cx.project, id }.writer(*level as u32),
                                    )
                                    .show(ui, cx, out);
                            });
                        });
                    }
                });
            }
        },
    );
}
