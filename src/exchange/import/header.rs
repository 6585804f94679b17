//! Finds a sheet's header, and tells from its columns which table it is.

use super::columns::{Column, Columns, Spellings, Subject};
use super::held::Held;
use super::sheet::{Input, Line, Sheet};
use crate::exchange::sheets::names::{folded, marks_other_table};
use crate::formula::Number;
use crate::project::{Node, Project};

/// How many filled rows are searched for the header.
pub const SEARCHED_ROWS: usize = 50;

/// The titles that each key of a table can have.
const KEYS: [(Subject, &[&[&str]]); 6] = [
    (Subject::Weights, &[&["table"], &["move", "id"]]),
    (Subject::Actors, &[&["id", "actor"]]),
    (Subject::Moves, &[&["id", "move"]]),
    (Subject::Constants, &[&["id", "constant"]]),
    (Subject::CurveRows, &[&["id", "curve"]]),
    (Subject::Curves, &[&["level"]]),
];

/// Whether a folded title is that of a key.
pub fn is_key(title: &str) -> bool {
    KEYS.iter().flat_map(|(_, keys)| *keys).any(|titles| titles.contains(&title))
}

/// What a sheet's reading makes of a column.
#[derive(Debug)]
pub enum Role {
    Id,
    /// The names by which the entries are found, where no column has ids.
    Name,
    Value(Column),
    Tags,
    Skip,
    Unknown,
}

/// A sheet's one table, as its reading has it.
#[derive(Debug)]
pub struct Layout {
    /// The index of the header among the sheet's lines.
    pub header: usize,
    /// Without one, the sheet is passed over.
    pub subject: Option<Subject>,
    /// One for each cell of the header.
    pub roles: Vec<Role>,
}

/// What any refusal of a sheet's shape asks for.
pub const NEEDED_SHAPE: &str = "it needs a row for each enemy and a column for each stat";

pub struct Header<'a> {
    pub subject: Subject,
    pub sheet: &'a Sheet,
    pub line: &'a Line,
    pub rows: &'a [Line],
    /// The titles of the columns that say which entry a row is.
    pub keys: Vec<&'a Input>,
    pub columns: Vec<(&'a Input, Column)>,
    pub ignored: Vec<&'a Input>,
    /// Whether the key's cells are names.
    pub is_by_name: bool,
    pub tags: Vec<&'a Input>,
    pub skipped: Vec<&'a Input>,
}

impl<'a> Header<'a> {
    fn new(subject: Subject, sheet: &'a Sheet, index: usize, keys: Vec<&'a Input>) -> Self {
        let (line, rows) = (&sheet.lines[index], &sheet.lines[index + 1..]);
        let (columns, ignored, is_by_name, tags, skipped) = Default::default();
        Self { subject, sheet, line, rows, keys, columns, ignored, is_by_name, tags, skipped }
    }

    fn laid_out(subject: Subject, sheet: &'a Sheet, layout: &Layout) -> Result<Self, String> {
        let mut header = Self::new(subject, sheet, layout.header, Vec::new());
        for (title, role) in header.line.cells.iter().zip(&layout.roles) {
            header.is_by_name |= matches!(role, Role::Name) && subject != Subject::Curves;
            match role {
                Role::Id | Role::Name => header.keys.push(title),
                Role::Value(column) => header.columns.push((title, column.clone())),
                Role::Tags => header.tags.push(title),
                Role::Skip => header.skipped.push(title),
                Role::Unknown => header.ignored.push(title),
            }
        }
        let row = sheet.row(header.line.number);
        match header.keys[..] {
            [_] => Ok(header),
            [] => Err(format!("{row}: no column is read as `name` or `id`; {NEEDED_SHAPE}")),
            [one, other, ..] => Err(format!(
                "{row}: both `{}` and `{}` say which entry a row is; skip one",
                one.text(),
                other.text()
            )),
        }
    }
}

pub enum Found<'a> {
    Table(Header<'a>),
    /// A table that exports have, but that can't be imported.
    OnlyExported,
    /// A table that its reading passes over.
    Skipped,
    Nothing,
}

pub struct Recogniser<'a> {
    project: &'a Project,
    columns: [Columns; KEYS.len()],
}

impl<'p> Recogniser<'p> {
    pub fn new(project: &'p Project, held: &Held) -> Self {
        Self {
            project,
            columns: KEYS.map(|(subject, _)| Columns::new(subject, project, held.columns(subject))),
        }
    }

    pub fn find<'a>(&self, sheet: &'a Sheet) -> Result<Found<'a>, String> {
        if let Some(layout) = &sheet.layout {
            let Some(subject) = layout.subject else { return Ok(Found::Skipped) };
            return Header::laid_out(subject, sheet, layout).map(Found::Table);
        }
        let mut found = Found::Nothing;
        for (index, line) in sheet.lines.iter().enumerate().take(SEARCHED_ROWS) {
            let titles: Vec<_> = line.cells.iter().map(|cell| folded(cell.text())).collect();
            let has = |title: &str| titles.iter().any(|other| other == title);
            let is_surely_ours = has("id") || (has("table") && has("weight"));
            if !is_surely_ours && titles.iter().any(|title| marks_other_table(title)) {
                // It may also be a title row, such as "Status, draft".
                let has_a_curve =
                    has("level") && !has("encounter") && !has("effect") && !has("owner");
                if !has_a_curve || has("merge_level") || has("node") {
                    found = Found::OnlyExported;
                    continue;
                }
            }
            let is_data = || titles.iter().any(|title| title.parse::<Number>().is_ok());
            if matches!(found, Found::OnlyExported) && is_data() {
                continue;
            }
            if let Some(header) = self.best(sheet, index, &titles)? {
                return Ok(Found::Table(header));
            }
        }
        Ok(found)
    }

    /// Ends a table at a row that is another header, and gives the table under that.
    pub fn split<'a>(&self, header: &mut Header<'a>) -> Result<Option<Header<'a>>, String> {
        let (sheet, first) = (header.sheet, header.sheet.lines.len() - header.rows.len());
        let titles_of =
            |line: &Line| Vec::from_iter(line.cells.iter().map(|cell| folded(cell.text())));
        for (index, line) in
            (first..).zip(header.rows).filter(|_| !sheet.is_export && sheet.layout.is_none())
        {
            let is_apart = line.number > sheet.lines[index - 1].number + 1;
            let has_digits =
                line.cells.iter().any(|cell| cell.text().starts_with(|c: char| c.is_ascii_digit()));
            if has_digits && !is_apart {
                continue;
            }
            let titles = titles_of(line);
            if titles.iter().any(|title| is_key(title))
                && titles != titles_of(header.line)
                && let Some(next) = self.best(sheet, index, &titles)?
            {
                header.rows = &header.rows[..index - first];
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    /// The reading that knows most columns, and then most of the rows' ids.
    fn best<'a>(
        &self,
        sheet: &'a Sheet,
        index: usize,
        titles: &[String],
    ) -> Result<Option<Header<'a>>, String> {
        let (line, rows) = (&sheet.lines[index], &sheet.lines[index + 1..]);
        let mut readings = Vec::new();
        for ((subject, keys), known) in KEYS.into_iter().zip(&self.columns) {
            let titled = |name: &&str| titles.iter().position(|title| title == name);
            let keys = keys.iter().map(|names| Some(&line.cells[names.iter().find_map(titled)?]));
            let Some(keys) = keys.collect::<Option<Vec<_>>>() else { continue };
            let mut header = Header::new(subject, sheet, index, keys);
            for title in &line.cells {
                if header.keys.iter().any(|key| key.column == title.column) {
                    continue;
                }
                match known.find(title) {
                    Some(column) => header.columns.push((title, column)),
                    None => header.ignored.push(title),
                }
            }
            if !header.columns.is_empty() || (rows.is_empty() && index == 0) {
                readings.push((
                    (header.keys.len() + header.columns.len(), self.known_ids(&header)),
                    header,
                ));
            }
        }
        readings.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        if let [(best, one), (next, other), ..] = &readings[..]
            && best == next
            && !rows.is_empty()
        {
            let [one, other] = [one, other].map(|header| header.subject.table());
            return Err(format!(
                "{}: these columns fit both {one} and {other}; call the column of ids `{}` or `{}`",
                sheet.row(line.number),
                one.trim_end_matches('s'),
                other.trim_end_matches('s'),
            ));
        }
        Ok(readings.into_iter().next().map(|(_, header)| header))
    }

    fn known_ids(&self, header: &Header<'_>) -> usize {
        let section = self.project.root().field(header.subject.section()).and_then(Node::entries);
        let ids = Spellings::of(section.into_iter().flat_map(|entries| entries.keys()));
        let cells = header.rows.iter().filter_map(|row| row.at(header.keys[0].column));
        cells.filter(|cell| matches!(ids.find(cell), Ok(Some(_)))).count()
    }
}
