//! The pages of elements and other kinds: their names, and the charts to fill in.

use std::sync::Arc;

use egui::{Align, Label, Layout, Popup, Rect, ScrollArea, Ui, UiBuilder, vec2};

use crate::formula::{self, Number};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, RADIUS, Text};
use crate::gui::widgets::{self, Field, format};
use crate::gui::{form, fresh, recipes};
use crate::project::model::{Chart, Formula, stat_for};
use crate::project::resolve::Lineage;
use crate::project::{Edit, Id, Kind, Node, Place};

const ROW_TITLE: f32 = 130.0;
const CELL: f32 = 68.0;

/// The button that sets elements up from nothing.
pub fn invitation(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    if widgets::primary_button(ui, "Add elements").clicked() {
        let (place, edits) = recipes::elements(cx.project);
        out.extend([Command::Edits(edits), Command::Reveal(place)]);
    }
}

pub fn show(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) {
    let (model, members) = (cx.model, Vec::from_iter(cx.model.members(id)));
    names(ui, cx, id, out);
    for (stat, rule) in
        model.stats.iter().filter(|it| it.1.for_each.as_ref().is_some_and(|it| it.id == *id))
    {
        widgets::section(ui, &format!("Each actor's {}", stat.replace('_', " ")));
        let usual =
            "What damage is multiplied by: 2 is a weakness, 0.5 a resistance and 0 an immunity.";
        let about = Some(cx.live.description(&rule.place)).filter(|it| !it.is_empty());
        ui.label(Text::Caption.of(about.unwrap_or(if &*rule.default.text == "1" {
            usual
        } else {
            ""
        })));
        let actors = Vec::from_iter(model.actors.keys().map(|actor| (actor, cx.actor_name(actor))));
        grid(ui, cx, stat, (&actors, &members), out, |actor, member| {
            let own = stat_for(stat, member);
            let given =
                Lineage::so_far(model, actor).and_then(|it| it.nearest(|it| it.stats.get(&own)));
            (given.unwrap_or(&rule.default), Place::of(["actors", actor, "stats", &own]))
        });
    }
    let charts = Vec::from_iter(
        model.charts.iter().filter(|it| it.1.rows.id == *id || it.1.columns.id == *id),
    );
    for (name, chart) in &charts {
        widgets::section(ui, &format::name("", name));
        cells(ui, cx, name, chart, out);
    }
    ui.add_space(GAP);
    let title = format!("A chart of {id} against {id}");
    if charts.is_empty() && form::add_button(ui, &title, &title).clicked() {
        out.push(Command::Edits(recipes::matchups(cx.project, id)));
    }
    holders(ui, cx, id, out);
}

/// Its names in a row, each with its menu, and the field that adds more.
fn names(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) {
    let (family, project) = (&cx.model.kinds[id], cx.project.clone());
    let list = family.place.child("members");
    ui.horizontal_wrapped(|ui| {
        for name in &family.members {
            Popup::menu(&ui.button(format::name("", &name.id))).show(|ui| {
                let commands = [
                    ("Rename…", Command::Rename as fn(_) -> _),
                    ("Where used", Command::ShowUses),
                    ("Delete", Command::Delete),
                ];
                for (title, command) in commands {
                    out.extend(ui.button(title).clicked().then(|| command(name.place.clone())));
                }
            });
        }
        let place = list.clone();
        let add = move |text: &str| {
            let (mut project, mut edits) = (project.clone(), Vec::new());
            for name in text.split([',', '\t', '\n']).filter(|name| !fresh::id_for(name).is_empty())
            {
                let node = Node::text(fresh::id_in(&project, Kind::Member, name));
                let edit = Edit::Insert { place: place.clone(), index: usize::MAX, id: None, node };
                project = project.apply(&edit).map_err(|problem| problem.message)?;
                edits.push(edit);
            }
            Ok(edits)
        };
        let field =
            Field::custom(format!("Add to {id}"), list, "", Arc::new(add)).hint("Add: water, holy");
        ui.allocate_ui(vec2(160.0, CONTROL_HEIGHT), |ui| field.show(ui, cx, out));
    });
}

/// Which of the kind each move and each actor is.
fn holders(ui: &mut Ui, cx: &ViewContext, id: &Id, out: &mut Commands) {
    let model = cx.model;
    let values =
        model.move_values.iter().filter(|it| it.1.holds.as_ref().is_some_and(|it| it.id == *id));
    for (value, rule) in values {
        widgets::section(ui, &format!("Each move's {}", value.replace('_', " ")));
        ui.horizontal_wrapped(|ui| {
            for (owner, source) in model.moves.iter() {
                let (name, formula) =
                    (cx.move_name(owner), source.values.get(value).unwrap_or(&rule.default));
                let field = Field::new(format!("{name} {value}"), formula)
                    .written_to(source.values.place.child(value));
                widgets::captioned(ui, &name, 120.0, |ui| _ = field.show(ui, cx, out));
            }
        });
    }
    for (stat, rule) in
        model.stats.iter().filter(|it| it.1.holds.as_ref().is_some_and(|it| it.id == *id))
    {
        widgets::section(ui, &format!("Each actor's {}", stat.replace('_', " ")));
        ui.horizontal_wrapped(|ui| {
            for actor in model.actors.keys() {
                let given = Lineage::so_far(model, actor)
                    .and_then(|it| it.nearest(|it| it.stats.get(stat)));
                let (name, place) =
                    (cx.actor_name(actor), Place::of(["actors", actor, "stats", stat]));
                let field = Field::new(format!("{name} {stat}"), given.unwrap_or(&rule.default))
                    .written_to(place);
                widgets::captioned(ui, &name, 120.0, |ui| _ = field.show(ui, cx, out));
            }
        });
    }
}

pub fn cells(ui: &mut Ui, cx: &ViewContext, id: &Id, chart: &Chart, out: &mut Commands) {
    let rows =
        Vec::from_iter(cx.model.members(&chart.rows.id).map(|it| (it, format::name("", it))));
    let columns = Vec::from_iter(cx.model.members(&chart.columns.id));
    ui.label(Text::Caption.of(format!("Each row against each column, read as {id}[row, column]")));
    grid(ui, cx, id, (&rows, &columns), out, |row, column| {
        let given = chart.cells.get(row).and_then(|cells| cells.get(column));
        (given.unwrap_or(&chart.default), chart.cells.place.child(row).child(column))
    });
}

/// `cell` gives the formula that holds for a row and a column, and where an edit of it goes.
fn grid<'a>(
    ui: &mut Ui,
    cx: &ViewContext,
    name: &str,
    (rows, columns): (&[(&Id, String)], &[&Id]),
    out: &mut Commands,
    cell: impl Fn(&Id, &Id) -> (&'a Formula, Place),
) {
    let step = vec2(CELL + 4.0, CONTROL_HEIGHT + 4.0);
    ScrollArea::horizontal().id_salt(name).show(ui, |ui| {
        let (_, all) = ui.allocate_space(
            vec2(ROW_TITLE, step.y) + step * vec2(columns.len() as f32, rows.len() as f32),
        );
        let at = |row: usize, column: usize| {
            let corner = all.min + vec2(ROW_TITLE, 0.0) + step * vec2(column as f32, row as f32);
            Rect::from_min_size(corner, vec2(CELL, CONTROL_HEIGHT))
        };
        let within = |ui: &mut Ui, rect: Rect, layout| {
            let id = ui.scope_id().with((name, (rect.min - all.min).round().to_pos2().to_string()));
            ui.new_child(UiBuilder::new().scope_id(id).max_rect(rect).layout(layout))
        };
        for (position, column) in columns.iter().enumerate() {
            let title = Label::new(Text::Caption.of(format::name("", column))).truncate();
            within(ui, at(0, position), Layout::right_to_left(Align::Center)).add(title);
        }
        // Rows just out of view still exist, so that Tab can move on to them.
        let near = ui.clip_rect().expand(4.0 * step.x);
        for (line, (row, title)) in
            (1..).zip(rows).filter(|(line, _)| near.y_range().intersects(at(*line, 0).y_range()))
        {
            let head = at(line, 0).with_min_x(all.left()).with_max_x(all.left() + ROW_TITLE - GAP);
            within(ui, head, Layout::left_to_right(Align::Center))
                .add(Label::new(title).truncate());
            for (position, column) in
                columns.iter().enumerate().filter(|it| near.intersects(at(line, it.0)))
            {
                let ((formula, place), rect) = (cell(row, column), at(line, position));
                let field =
                    Field::new(format!("{title} {name} {column}"), formula).written_to(place);
                field.show(&mut within(ui, rect, Layout::top_down(Align::Min)), cx, out);
                tint(ui, rect, formula);
            }
        }
    });
}

/// What is more than 1 is warm, and what is less is cool.
fn tint(ui: &Ui, rect: Rect, formula: &Formula) {
    let colors = theme::colors(ui);
    let color = match formula::constant(&formula.text).map(|value| value.cmp(&Number::ONE)) {
        Ok(std::cmp::Ordering::Greater) => colors.enemies,
        Ok(std::cmp::Ordering::Less) => colors.party,
        Ok(std::cmp::Ordering::Equal) | Err(_) => return,
    };
    ui.painter().rect_filled(rect, RADIUS, color.gamma_multiply(0.22));
}
