//! Bands of hits: dragging one out on a plot, and the row in which each is edited.

use egui::{Align2, Rect, Response, Ui, vec2};

use super::Merges;
use crate::analysis::{HitsToKill, RowKind};
use crate::battle::Band;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::fresh::{self, choice, record};
use crate::gui::theme::{self, CONTROL_HEIGHT, Text};
use crate::gui::units;
use crate::gui::widgets::{self, Canvas, Field, Icon, format};
use crate::project::model::{Formula, Goal};
use crate::project::{Edit, Id, Node, Place};

/// A drag that is shorter than this both ways is a slip.
const LEAST_DRAG: f32 = 10.0;

/// Shows the band that is being dragged out, and makes it a target once it is let go.
pub(super) fn follow_drag(
    ui: &Ui,
    cx: &ViewContext,
    (response, canvas): (&Response, &Canvas),
    table: &HitsToKill,
    merges: Merges,
    out: &mut Commands,
) {
    let key = response.id.with("band");
    if response.drag_started() {
        let origin = ui.input(|input| input.pointer.press_origin());
        ui.data_mut(|data| data.insert_temp(key, origin));
    }
    let (Some(Some(from)), Some(to)) =
        (ui.data(|data| data.get_temp(key)), response.interact_pointer_pos())
    else {
        return;
    };
    let dragged = Rect::from_two_pos(from, to);
    if !response.dragged() && !response.drag_stopped() || dragged.size().max_elem() < LEAST_DRAG {
        return;
    }
    let [[left, low], [right, high]] = [dragged.left_bottom(), dragged.right_top()]
        .map(|it| canvas.value_at(canvas.frame().clamp(it)));
    let last = table.arenas.last().copied().unwrap_or(1);
    // A drag straight up or down says nothing of the arenas.
    let arenas = if dragged.width() < LEAST_DRAG {
        [1, last]
    } else {
        [left, right].map(|it| (it.round() as u32).clamp(1, last))
    };
    let hits = [low, high].map(|it| (it.round() as u64).max(1));
    let corners = [
        [f64::from(arenas[0]) - 0.5, hits[0] as f64],
        [f64::from(arenas[1]) + 0.5, hits[1] as f64],
    ];
    let (rect, colors) =
        (Rect::from_points(&corners.map(|it| canvas.position(it))), theme::colors(ui));
    ui.painter().rect(
        rect,
        0,
        colors.success.gamma_multiply(0.2),
        (1.0, colors.success),
        egui::StrokeKind::Middle,
    );
    let words = format!("{} to {} hits, arenas {} to {}", hits[0], hits[1], arenas[0], arenas[1]);
    ui.painter().text(
        rect.left_top() + vec2(2.0, -2.0),
        Align2::LEFT_BOTTOM,
        words,
        Text::Caption.font(),
        colors.strong,
    );
    if response.drag_stopped() {
        out.push(Command::Edit(new_band(cx, table, hits, arenas, Some(merges))));
    }
}

/// A band on the units and the merge levels that are `plotted`, or else on every unit.
fn new_band(
    cx: &ViewContext,
    table: &HitsToKill,
    hits: [u64; 2],
    arenas: [u32; 2],
    plotted: Option<Merges>,
) -> Edit {
    let number = |name, value: u64| (name, Node::text(value.to_string()));
    let mut fields = vec![number("min", hits[0]), number("max", hits[1])];
    fields.extend((arenas[0] > 1).then(|| number("from", arenas[0].into())));
    fields
        .extend((Some(&arenas[1]) != table.arenas.last()).then(|| number("to", arenas[1].into())));
    if let Some(Merges::One(merge)) = plotted {
        fields.push(number("merge", merge.into()));
    }
    if cx.model.progression.as_ref().and_then(|it| it.enemies.keys().next()) != Some(&table.enemy) {
        fields.push(("enemy", Node::text(table.enemy.clone())));
    }
    if plotted.is_some() && table.rows.len() < units::all(cx.model).count() {
        let rows = table.rows.iter().filter(|row| row.kind == RowKind::Hits);
        fields.push(("units", fresh::list(rows.map(|row| Node::text(row.unit.id.clone())))));
    }
    let targets = Place::of(["targets"]);
    let id = fresh::free_id(cx.project, &targets, &format!("{}_hits", table.enemy));
    Edit::Set { place: targets.child(&id), node: record([("goal", choice("Band", fields))]) }
}

pub(super) fn rows(ui: &mut Ui, cx: &ViewContext, table: &HitsToKill, out: &mut Commands) {
    table
        .bands
        .iter()
        .for_each(|band| _ = ui.push_id(&band.id, |ui| row(ui, cx, table, band, out)));
}

/// A row for each band on the table, or else the ways to make one.
pub(super) fn list(ui: &mut Ui, cx: &ViewContext, table: Option<&HitsToKill>, out: &mut Commands) {
    if let Some(table) = table.filter(|table| !table.bands.is_empty()) {
        return rows(ui, cx, table, out);
    }
    ui.horizontal(|ui| {
        ui.set_min_height(CONTROL_HEIGHT);
        let counts_hits = |it: &&HitsToKill| it.cells().any(|(row, _)| row.kind == RowKind::Hits);
        let Some(table) = table.filter(counts_hits) else { return };
        if ui.button("Add a band of hits").clicked() {
            let arenas = [1, table.arenas.last().copied().unwrap_or(1)];
            out.push(Command::Edit(new_band(cx, table, [3, 6], arenas, None)));
        }
        ui.label(Text::Caption.of("or drag one out across a plot. It becomes a target."));
    });
}

fn row(ui: &mut Ui, cx: &ViewContext, table: &HitsToKill, band: &Band, out: &mut Commands) {
    let Some(target) = cx.model.targets.get(&band.id) else { return };
    let Goal::Band { min, max, from, to, merge, units, .. } = &*target.goal.value else { return };
    let (name, goal) = (format::name("", &band.id), target.place.child("goal"));
    let last = table.arenas.last().map_or(String::new(), ToString::to_string);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        plot_key(ui);
        let mut field =
            |ui: &mut Ui, part: &str, key: &str, formula: Option<&Formula>, after: &str| {
                let text = formula.map_or(&*last, |it| &it.text);
                let size = vec2((16.0 + 7.5 * text.len().max(2) as f32).min(120.0), CONTROL_HEIGHT);
                ui.allocate_ui(size, |ui| {
                    Field::at(format!("{name} {part}"), goal.child(key), text).show(ui, cx, out)
                });
                ui.weak(after);
            };
        field(ui, "fewest hits", "min", Some(min), "to");
        field(ui, "most hits", "max", Some(max), "hits in arenas");
        field(ui, "first arena", "from", Some(from), "to");
        field(ui, "last arena", "to", to.as_ref(), "at");

        let mut text = merge.as_ref().map(|it| it.text.to_string());
        let mut levels = vec![(None, "players' merge level".to_owned())];
        levels.extend((1..=table.merges).map(|it| (Some(it.to_string()), format!("merge {it}"))));
        levels.extend(
            text.iter()
                .filter(|it| it.parse::<u32>().is_err())
                .map(|it| (Some(it.clone()), it.clone())),
        );
        if widgets::picker(ui, &format!("{name} merge level"), 168.0, &mut text, &levels) {
            out.push(set_or_remove(goal.child("merge"), text.map(Node::text)));
        }
        ui.weak("for");
        let mut chosen = Vec::from_iter(units.iter().map(|it| it.id.clone()));
        let mut options = vec![(Vec::<Id>::new(), "every unit".to_owned())];
        options.extend(
            (chosen.len() > 1)
                .then(|| (chosen.clone(), format::counted(chosen.len() as u64, "unit"))),
        );
        options.extend(units::all(cx.model).map(|id| (vec![id.clone()], cx.actor_name(id))));
        if widgets::picker(ui, &format!("{name} units"), 96.0, &mut chosen, &options) {
            let node =
                (!chosen.is_empty()).then(|| fresh::list(chosen.into_iter().map(Node::text)));
            out.push(set_or_remove(goal.child("units"), node));
        }
        if ui
            .button("Fit…")
            .on_hover_text("Finds the numbers that bring the cells into their bands")
            .clicked()
        {
            out.push(Command::ShowTool("Fit"));
        }
        if widgets::icon_button(ui, Icon::Close, &format!("Remove the band {name}")).clicked() {
            out.push(Command::Edit(Edit::Remove { place: target.place.clone() }));
        }
    });
}

fn plot_key(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(10.0, 10.0));
    ui.painter().rect_filled(rect, 2, theme::colors(ui).success.gamma_multiply(0.5));
}

fn set_or_remove(place: Place, node: Option<Node>) -> Command {
    Command::Edit(match node {
        Some(node) => Edit::Set { place, node },
        None => Edit::Remove { place },
    })
}
