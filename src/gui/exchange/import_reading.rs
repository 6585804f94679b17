//! A hand-written sheet with a meaning above each column, and the other choices of how it is read.

use egui::{ScrollArea, Ui};
use encoding_rs::Encoding;

use super::{cell, rows};
use crate::exchange::reading::{
    ColumnChoice, ColumnMeaning, FileReading, ID, NAME, ReadingChoices, SKIP, TAGS, TableReading,
};
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, format};

const COLUMN_WIDTH: f32 = 110.0;
const CHOICE_WIDTH: f32 = 170.0;

const ENCODINGS: [(&Encoding, &str); 16] = [
    (encoding_rs::UTF_8, "Unicode"),
    (encoding_rs::UTF_16LE, "Unicode"),
    (encoding_rs::UTF_16BE, "Unicode"),
    (encoding_rs::WINDOWS_1252, "Western"),
    (encoding_rs::MACINTOSH, "Western"),
    (encoding_rs::WINDOWS_1250, "Central European"),
    (encoding_rs::WINDOWS_1251, "Cyrillic"),
    (encoding_rs::KOI8_R, "Cyrillic"),
    (encoding_rs::WINDOWS_1253, "Greek"),
    (encoding_rs::WINDOWS_1254, "Turkish"),
    (encoding_rs::WINDOWS_874, "Thai"),
    (encoding_rs::SHIFT_JIS, "Japanese"),
    (encoding_rs::EUC_JP, "Japanese"),
    (encoding_rs::GBK, "Chinese"),
    (encoding_rs::BIG5, "Chinese"),
    (encoding_rs::EUC_KR, "Korean"),
];

pub(super) struct ReadingView {
    pub choices: ReadingChoices,
    /// Which of the file's tables is in view.
    table: usize,
}

impl ReadingView {
    pub fn new() -> Self {
        Self { choices: ReadingChoices { guesses: true, ..ReadingChoices::default() }, table: 0 }
    }

    /// The width that shows all the columns of each table.
    pub fn width(reading: &FileReading) -> f32 {
        let columns = reading.tables.iter().map(|table| table.columns.len()).max();
        columns.unwrap_or(0) as f32 * (COLUMN_WIDTH + GAP / 2.0) + GAP
    }

    /// About `most` of its rows are shown.
    pub fn show(&mut self, ui: &mut Ui, reading: &FileReading, has_encoding: bool, most: f32) {
        self.table = self.table.min(reading.tables.len().saturating_sub(1));
        ui.horizontal_wrapped(|ui| {
            self.table_choices(ui, &reading.tables);
            if let Some(text) = &reading.two_way {
                self.decimal_mark(ui, text, reading.decimal_mark);
            }
            if has_encoding {
                let encoding = reading.encoding.or(self.choices.encoding);
                self.encoding(ui, encoding.unwrap_or(encoding_rs::UTF_8));
            }
        });
        if let Some(table) = reading.tables.get(self.table) {
            ui.add_space(GAP);
            ui.scope(|ui| {
                // A bar that shows only under the pointer would hide that there are more columns.
                ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
                ScrollArea::horizontal().id_salt("sheet").show(ui, |ui| self.grid(ui, table, most));
            });
        }
        ui.add_space(GAP);
    }

    fn table_choices(&mut self, ui: &mut Ui, tables: &[TableReading]) {
        if tables.len() > 1 {
            let title = |(index, table): (usize, &TableReading)| {
                (index, table.sheet.clone().unwrap_or_else(|| format!("Table {}", index + 1)))
            };
            let options = Vec::from_iter(tables.iter().enumerate().map(title));
            self.table = choice(ui, "Sheet", self.table, &options).unwrap_or(self.table);
        }
        let Some(table) = tables.get(self.table) else { return };
        let words = |it| if it == SKIP { "Nothing to import".into() } else { format::capital(it) };
        let options = Vec::from_iter(TableReading::tables().map(|it| (it, words(it))));
        let listed = choice(ui, "It lists", table.table, &options);
        self.choices.tables.extend(listed.map(|it| (self.table, it)));
        let options = [(false, "One in each row".into()), (true, "One in each column".into())];
        let turned = choice(ui, "Entries", table.is_transposed, &options);
        self.choices.transposed.extend(turned.map(|it| (self.table, it)));
        if listed.is_some() || turned.is_some() {
            self.choices.columns.retain(|choice| choice.table != Some(self.table));
        }
    }

    fn decimal_mark(&mut self, ui: &mut Ui, text: &str, mark: Option<char>) {
        let options = ['.', ','].map(|it| (Some(it), FileReading::number(text, it)));
        let open = mark.is_none().then(|| (None, "As the others show".into()));
        let options = Vec::from_iter(open.into_iter().chain(options));
        if let Some(mark) = choice(ui, &format!("{text} is"), mark, &options) {
            self.choices.decimal_mark = mark;
        }
    }

    fn encoding(&mut self, ui: &mut Ui, current: &'static Encoding) {
        let options = ENCODINGS.map(|(it, script)| (it, format!("{script} ({})", it.name())));
        let is_listed = ENCODINGS.iter().any(|(it, _)| *it == current);
        let other = (!is_listed).then(|| (current, current.name().to_owned()));
        let options = Vec::from_iter(options.into_iter().chain(other));
        self.choices.encoding = choice(ui, "Encoding", current, &options).or(self.choices.encoding);
    }

    fn grid(&mut self, ui: &mut Ui, table: &TableReading, most: f32) {
        let step = COLUMN_WIDTH + GAP / 2.0;
        let width = table.columns.len() as f32 * step;
        ui.set_width(width.max(ui.available_width()));
        // Only the columns in view are drawn, since a sheet can have thousands.
        let hidden = ((ui.clip_rect().left() - ui.cursor().left()) / step).max(0.0) as usize;
        let count = (ui.clip_rect().width() / step) as usize + 3;
        let line = |ui: &mut Ui, each: &mut dyn FnMut(&mut Ui, &ColumnMeaning)| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            ui.add_space(hidden as f32 * step);
            for (index, column) in table.columns.iter().enumerate().skip(hidden).take(count) {
                ui.push_id(index, |ui| cell(ui, COLUMN_WIDTH, |ui| each(ui, column)));
            }
        };
        let text = |ui: &mut Ui, column: &ColumnMeaning, text: egui::RichText| {
            let is_skipped =
                table.table == SKIP || column.meaning.as_deref().is_none_or(|it| it == SKIP);
            ui.add_space(GAP);
            ui.label(if is_skipped { text.weak() } else { text });
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        if table.table != SKIP {
            cell(ui, width, |ui| line(ui, &mut |ui, column| self.meaning(ui, table, column)));
        }
        cell(ui, width, |ui| {
            line(ui, &mut |ui, column| text(ui, column, Text::Body.of(&column.title).strong()))
        });
        let count = table.columns.first().map_or(0, |column| column.cells.len());
        rows(ui, "cells", count, most, |ui, row| {
            line(ui, &mut |ui, it| text(ui, it, Text::Body.of(it.cells[row].replace('\n', " "))))
        });
    }

    fn meaning(&mut self, ui: &mut Ui, table: &TableReading, column: &ColumnMeaning) {
        let mut meaning = column.meaning.clone().unwrap_or(SKIP.into());
        let fixed: &[&str] = match table.table {
            "curves" => &[SKIP, ID],
            "constants" => &[SKIP, NAME, ID],
            _ => &[SKIP, NAME, ID, TAGS],
        };
        let known = fixed.iter().copied().chain(table.offers.iter().map(String::as_str));
        let words = |it: &str| match it {
            ID if table.table == "curves" => "Level".into(),
            _ => format::name("", &it.replace('.', "_")),
        };
        let mut options = Vec::from_iter(known.map(|it| (it.to_owned(), words(it))));
        for new in [Some(&meaning), column.as_new.as_ref()].into_iter().flatten() {
            if options.iter().all(|(known, _)| known != new) {
                let id = new.strip_prefix("values.").unwrap_or(new);
                options.push((new.clone(), format!("+ {}", words(id))));
            }
        }
        let name = format!("Meaning of {}", column.title);
        if widgets::picker(ui, &name, COLUMN_WIDTH, &mut meaning, &options) {
            let (table, title) = (Some(self.table), column.title.clone());
            let is_single = ![SKIP, TAGS].contains(&&*meaning);
            self.choices.columns.retain(|it| {
                it.table != table || (it.title != title && !(is_single && it.meaning == meaning))
            });
            self.choices.columns.push(ColumnChoice { table, title, meaning });
        }
    }
}

/// A drop-down list under its caption. Returns what was picked, if that is another value.
fn choice<T: PartialEq + Clone>(
    ui: &mut Ui,
    caption: &str,
    mut current: T,
    options: &[(T, String)],
) -> Option<T> {
    let mut is_picked = false;
    widgets::captioned(ui, caption, CHOICE_WIDTH, |ui| {
        is_picked = widgets::picker(ui, caption, CHOICE_WIDTH, &mut current, options);
    });
    is_picked.then_some(current)
}
