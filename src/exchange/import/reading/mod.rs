//! Settles how each hand-written sheet is read: as the designer says, as the project remembers, or
//! by a guess, in that order.

mod outline;
mod propose;
mod remembered;
mod words;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use encoding_rs::Encoding;

use super::columns::Subject;
use super::header::{Layout, Role};
use super::number::two_way_mark;
use super::sheet::{self, Axes, Origin, Sheet};
use super::{ImportOptions, number};
use crate::exchange::sheets::names::folded;
use crate::formula::Number;
use crate::project::model::SheetReading;
use crate::project::{Edit, Project};
use outline::Outline;
use propose::Proposer;
pub(super) use words::level_in;

pub const ID: &str = "id";
pub const NAME: &str = "name";
pub const TAGS: &str = "tags";
pub const SKIP: &str = "skip";

/// What a hand-written table can list.
const SUBJECTS: [Subject; 4] =
    [Subject::Actors, Subject::Moves, Subject::Constants, Subject::Curves];
/// Further tables of a file are known by their titles alone.
const MAX_TABLES: usize = 200;
const SAMPLE_ROWS: usize = 50;

/// What the designer has said about a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadingChoices {
    /// Whether what is neither said nor remembered is guessed.
    pub guesses: bool,
    pub encoding: Option<&'static Encoding>,
    pub decimal_mark: Option<char>,
    pub columns: Vec<ColumnChoice>,
    /// What the file's nth table lists.
    pub tables: BTreeMap<usize, &'static str>,
    /// Whether the file's nth table has its entries across the top.
    pub transposed: BTreeMap<usize, bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColumnChoice {
    /// Which of the file's tables it is for. Without one, each that has the title.
    pub table: Option<usize>,
    pub title: String,
    pub meaning: String,
}

/// How a file is read.
#[derive(Clone, Debug, Default)]
pub struct FileReading {
    pub tables: Vec<TableReading>,
    /// That of a text file.
    pub encoding: Option<&'static Encoding>,
    /// The first number that can be read in two ways, such as `1,450`.
    pub two_way: Option<String>,
    pub decimal_mark: Option<char>,
    /// Whether the project remembered the reading of each table.
    pub is_remembered: bool,
    /// The encoding, if it was named now or earlier.
    named_encoding: Option<&'static Encoding>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "the editor shows the rest"))]
pub struct TableReading {
    pub sheet: Option<String>,
    /// What it lists, or [`SKIP`].
    pub table: &'static str,
    pub is_transposed: bool,
    pub columns: Vec<ColumnMeaning>,
    /// The fields and stats that a column can be.
    pub offers: Vec<String>,
    /// Whether its titles alone would give the same reading.
    is_plain: bool,
    is_remembered: bool,
    /// Whether only a guess has made a table of it, and it could add nothing that plays.
    is_doubtful: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "the editor shows the rest"))]
pub struct ColumnMeaning {
    pub title: String,
    /// A column without one is unknown.
    pub meaning: Option<String>,
    /// What it would be called as a new stat, value or curve.
    pub as_new: Option<String>,
    /// Its first cells.
    pub cells: Vec<String>,
}

/// Reads `file`, and lays out each sheet that has a reading. `reading` is filled in as far as that gets.
pub(super) fn read(
    project: &Project,
    file: &Path,
    options: &ImportOptions,
    reading: &mut FileReading,
) -> Result<Vec<Sheet>, String> {
    let choices = &options.reading;
    let known = remembered::of(project, file);
    let parse = |encoding| match &options.pasted {
        Some(text) => sheet::parse(text.as_bytes(), sheet::Limits::IMPORT, None),
        None => sheet::read(file, encoding),
    };
    let mut sheets = parse(choices.encoding);
    reading.named_encoding = choices.encoding;
    // A file that has since been saved as Unicode needs its remembered encoding no more.
    let is_unicode = |it: &Vec<Sheet>| it.iter().all(|sheet| sheet.legacy_encoding().is_none());
    if choices.encoding.is_none()
        && !sheets.as_ref().is_ok_and(is_unicode)
        && let Some(encoding) = remembered::encoding(&known)?
    {
        (sheets, reading.named_encoding) = (parse(Some(encoding)), Some(encoding));
    }
    let mut sheets = sheets?;
    reading.encoding = sheets.first().and_then(|sheet| sheet.encoding);
    if choices.guesses || !choices.columns.is_empty() || !known.is_empty() {
        let guesses = choices.guesses && !sheets.iter().any(|sheet| sheet.is_export);
        let reader = Reader { proposer: Proposer::new(project), choices, guesses, known: &known };
        reader.lay_out_all(&mut sheets, file, reading)?;
    }
    let written = sheets.iter().filter(|sheet| !sheet.is_export && !sheet.is_hidden);
    let mut cells = written.flat_map(|sheet| &sheet.lines).flat_map(|line| &line.cells);
    let two_way = cells.find(|it| it.origin == Origin::Typed && two_way_mark(it.text()).is_some());
    reading.two_way = two_way.map(|cell| cell.text().to_owned());
    reading.decimal_mark = match choices.decimal_mark.or(remembered::decimal_mark(&known)?) {
        None if choices.guesses => number::likely_decimal_mark(&sheets),
        mark => mark,
    };
    for sheet in sheets.iter_mut().filter(|sheet| !sheet.is_export) {
        sheet.decimal_mark = reading.decimal_mark;
    }
    Ok(sheets)
}

impl FileReading {
    /// The edit that has `project` remember this, unless it does, or has no need to.
    pub(super) fn to_remember(&self, project: &Project, file: &Path) -> Option<Edit> {
        remembered::edit(project, file, self)
    }

    /// What a number such as `1,450` is, with that decimal mark.
    pub fn number(text: &str, mark: char) -> String {
        let text = number::with_decimal_mark(text, mark);
        text.parse::<Number>().map_or(text, |number| number.to_string())
    }

    /// Says whatever the titles and the numbers don't say themselves.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for table in self.tables.iter().filter(|table| table.table != SKIP) {
            let renamed =
                table.columns.iter().filter_map(|ColumnMeaning { title, meaning, .. }| {
                    let is_level = table.table == "curves" && meaning.as_deref() == Some(ID);
                    let meaning = if is_level { "level" } else { meaning.as_deref()? };
                    let is_news = meaning != folded(title) && meaning != SKIP;
                    is_news.then(|| format!("`{title}` as {meaning}"))
                });
            let across = table.is_transposed.then(|| format!("{} across the top", table.table));
            let parts = Vec::from_iter(across.into_iter().chain(renamed)).join(", ");
            let sheet = table.sheet.as_ref().map(|name| format!(" in sheet `{name}`"));
            let sheet = sheet.unwrap_or_default();
            notes.extend((!parts.is_empty()).then(|| format!("Read{sheet}: {parts}.")));
        }
        if let (Some(text), Some(mark)) = (&self.two_way, self.decimal_mark) {
            notes.push(format!("Read `{text}` as {}.", Self::number(text, mark)));
        }
        notes
    }
}

struct Reader<'a> {
    proposer: Proposer<'a>,
    choices: &'a ReadingChoices,
    guesses: bool,
    known: &'a [&'a SheetReading],
}

impl Reader<'_> {
    fn lay_out_all(
        &self,
        sheets: &mut Vec<Sheet>,
        file: &Path,
        reading: &mut FileReading,
    ) -> Result<(), String> {
        let (mut index, mut laid_out) = (0, Vec::new());
        while index < sheets.len() && laid_out.len() < MAX_TABLES {
            if let Some((table, rest)) = self.lay_out(&mut sheets[index], file, laid_out.len())? {
                reading.tables.push(table);
                laid_out.push(index);
                sheets.splice(index + 1..index + 1, rest);
            }
            index += 1;
        }
        // A workbook's list of items or of changes shouldn't keep its bestiary out.
        if reading.tables.iter().any(|table| !table.is_doubtful && table.table != SKIP) {
            for (table, index) in reading.tables.iter_mut().zip(laid_out) {
                if table.is_doubtful {
                    table.table = SKIP;
                    sheets[index].layout.iter_mut().for_each(|layout| layout.subject = None);
                }
            }
        }
        let tables = &reading.tables;
        reading.is_remembered = !tables.is_empty() && tables.iter().all(|it| it.is_remembered);
        let columns = tables.iter().flat_map(|table| &table.columns);
        let titles: HashSet<_> = columns.map(|column| folded(&column.title)).collect();
        let mut for_any = self.choices.columns.iter().filter(|choice| choice.table.is_none());
        match for_any.find(|choice| !titles.contains(&folded(&choice.title))) {
            Some(choice) => Err(format!("no hand-written column has the title `{}`", choice.title)),
            None => Ok(()),
        }
    }

    /// Gives the file's table `number` a layout, if it has a reading, and splits off what follows it.
    fn lay_out(
        &self,
        sheet: &mut Sheet,
        file: &Path,
        number: usize,
    ) -> Result<Option<(TableReading, Option<Sheet>)>, String> {
        if sheet.is_export || sheet.is_hidden {
            return Ok(None);
        }
        let name = sheet.name.clone();
        let known = self.known.iter().filter(|it| it.sheet == name.as_deref().unwrap_or_default());
        let chosen = self.choices.columns.iter().filter(|it| it.table.is_none_or(|n| n == number));
        let given = known.clone().flat_map(|it| &it.columns).map(|it| &it.title);
        let given: HashSet<_> =
            given.chain(chosen.clone().map(|it| &it.title)).map(|title| folded(title)).collect();
        let is_title = |text: &str| given.contains(&folded(text)) || self.proposer.knows(text);
        let Some(outline) = Outline::of(sheet, is_title) else { return Ok(None) };

        let said_transposed = self.choices.transposed.get(&number).copied();
        let known = known.filter(|it| said_transposed.is_none_or(|said| said == it.transposed));
        let known = remembered::best_fit(known.copied(), &outline);
        let is_transposed =
            said_transposed.or(known.map(|it| it.transposed)).unwrap_or(outline.seems_transposed);
        let titles = outline.titles(is_transposed);
        let chosen = Vec::from_iter(chosen.filter(|it| titles.contains(&folded(&it.title))));
        let said_table = self.choices.tables.get(&number).copied();
        let is_said = !chosen.is_empty() || said_table.is_some() || said_transposed.is_some();
        let is_guessed = !is_said && known.is_none();
        if is_guessed && (!self.guesses || self.proposer.is_other_table(sheet, &outline)) {
            return Ok(None);
        }

        let (header, rest) = outline.apply(sheet, is_transposed);
        let settled = remembered::settled(known.filter(|_| said_table.is_none()), &chosen);
        let grid = propose::Grid::of(sheet, header);
        let table = match (said_table, known) {
            (Some(table), _) => table,
            (None, Some(known)) => remembered::table(known)?,
            (None, None) => {
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                self.proposer.subject(&grid, &settled, name.as_deref().unwrap_or(&stem)).table()
            }
        };
        let listed = SUBJECTS.into_iter().find(|subject| subject.table() == table);
        let subject = listed.unwrap_or(Subject::Actors);
        let meanings = self.proposer.meanings(subject, &grid, &settled, self.guesses);
        let has = |meaning: &str| meanings.iter().flatten().any(|it| it == meaning);

        let (mut roles, mut columns, mut is_plain) = (Vec::new(), Vec::new(), has(ID));
        for ((title, _), meaning) in grid.columns.iter().zip(&meanings) {
            let by_title = self.proposer.by_title(subject, title.text());
            is_plain &= by_title.as_deref().unwrap_or(SKIP) == meaning.as_deref().unwrap_or(SKIP);
            let role = meaning.as_ref().map(|it| self.proposer.role(subject, it, has(ID)));
            let role = role.unwrap_or(Ok(Role::Unknown));
            let role = role.map_err(|cause| format!("column `{}`: {cause}", title.text()))?;
            roles.push(role);
            let cells = grid.rows.iter().take(SAMPLE_ROWS).map(|row| row.at(title.column));
            columns.push(ColumnMeaning {
                title: title.text().to_owned(),
                meaning: meaning.clone(),
                as_new: self.proposer.as_new(subject, title.text()),
                cells: cells.map(|it| it.map_or("", sheet::Input::text).to_owned()).collect(),
            });
        }
        let is_doubtful = is_guessed && !self.proposer.is_useful(subject, &grid, &meanings);
        sheet.layout = Some(Layout { header, subject: listed, roles });
        let table = TableReading {
            sheet: name,
            table,
            is_transposed,
            columns,
            offers: self.proposer.offers(subject),
            is_plain: is_plain && is_guessed && sheet.axes != Axes::Transposed,
            is_remembered: known.is_some(),
            is_doubtful,
        };
        Ok(Some((table, rest)))
    }
}

#[cfg(feature = "gui")]
impl TableReading {
    /// All that a table can list.
    pub fn tables() -> impl Iterator<Item = &'static str> {
        SUBJECTS.into_iter().map(Subject::table).chain([SKIP])
    }
}
