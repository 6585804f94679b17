//! How an actor chooses its moves.

mod odds;
mod reach;

use egui::{Label, Ui};

pub use odds::MoveOdds as BehaviourView;
pub use reach::Reach;

use super::command::Commands;
use super::context::ViewContext;
use super::edit::moves;
use super::theme::Text;
use super::widgets::{self, Column, Field, Table, format};
use crate::project::Id;
use crate::project::model::Entry;
use odds::MoveOdds;
use reach::move_of;

const WEIGHT_WIDTH: f32 = 56.0;
const COLUMNS: [Column; 8] = [
    Column::text("Move", 1.0),
    Column::figure("Weight", WEIGHT_WIDTH)
        .help("Its share of the draw, among the entries that are available."),
    Column::figure("Odds", 52.0)
        .help("The exact chance that this action is this move, by any rule."),
    Column::text("", 1.0),
    moves::COOLDOWN,
    moves::DAMAGE,
    moves::HITS,
    Column::figure("Uses", 44.0).help("How often this actor uses it in a battle, on average."),
];

pub fn show(ui: &mut Ui, cx: &ViewContext, id: &Id, odds: &mut MoveOdds, out: &mut Commands) {
    let reach = Reach::of(cx.model, id);
    if reach.tables.is_empty() && reach.moves.is_empty() {
        return;
    }
    odds.refresh(cx, id);
    let rows = Rows { cx, actor: id, odds };
    let mut situation = odds.situation(cx, id);
    let mut section = |ui: &mut Ui, title: &str| {
        widgets::section_with(ui, title, |ui| {
            if let Some(situation) = situation.take() {
                ui.add(Label::new(Text::Caption.of(situation)).truncate());
            }
        });
    };
    for (table_id, entries) in &reach.tables {
        section(ui, &format!("Weighted table: {table_id}"));
        let table = Table::new(ui, &COLUMNS);
        for (entry_id, entry) in entries.iter() {
            rows.show(ui, &table, entry_id, Some(entry), out);
        }
    }
    if !reach.moves.is_empty() {
        section(ui, "Chosen by rule");
        let mut columns = COLUMNS;
        columns[1] = Column::figure("", WEIGHT_WIDTH);
        let table = Table::new(ui, &columns);
        for move_id in &reach.moves {
            rows.show(ui, &table, move_id, None, out);
        }
    }
}

struct Rows<'a> {
    cx: &'a ViewContext<'a>,
    actor: &'a Id,
    odds: &'a MoveOdds,
}

impl Rows<'_> {
    /// A row for a table's entry, or for a move that has none.
    fn show(&self, ui: &mut Ui, table: &Table, id: &Id, entry: Option<&Entry>, out: &mut Commands) {
        let cx = self.cx;
        let move_id = entry.map_or(Some(id), |entry| move_of(id, entry));
        let name = move_id.map_or_else(|| format::name("", id), |id| cx.move_name(id));
        let mut row = table.row(ui);
        row.cell(|ui| {
            match move_id {
                Some(id) => moves::link(ui, cx, id, out),
                None => drop(ui.add(Label::new(&name).truncate())),
            }
            if let Some(needs) = entry.and_then(|entry| entry.needs.as_ref()) {
                ui.label(Text::Caption.of("if…"))
                    .on_hover_text(format!("Available only if {}", needs.text));
            }
        });
        row.cell(|ui| {
            if let Some(entry) = entry {
                Field::new(format!("{name} weight"), &entry.weight).show(ui, cx, out);
            }
        });
        let Some(move_id) = move_id else {
            row.cell(|_| {});
            return row.cell(|ui| drop(ui.label(Text::Caption.of("Leads to other rules"))));
        };
        self.odds.cells(&mut row, self.actor, move_id, &name);
        moves::number_cells(&mut row, cx, move_id, out);
        row.cell(|ui| {
            if let Some((uses, is_stale)) = cx.live.uses_per_battle(self.actor, move_id) {
                widgets::fade_if_stale(ui, is_stale, |ui| {
                    widgets::reading(ui, &format!("{name} uses"), format::mean(uses))
                });
            }
        });
    }
}
