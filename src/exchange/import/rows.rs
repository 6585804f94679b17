//! Finds the place in the project that each cell of a table speaks of.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::columns::{Column, Meaning, Spellings, Subject};
use super::header::{Header, NEEDED_SHAPE};
use super::held::Address;
use super::naming::Naming;
use super::number::{Convention, refuse_broken};
use super::reading::level_in;
use super::sheet::{Input, Line, Sheet, letters};
use crate::battle::Label;
use crate::battle::limits::MAX_LEVEL;
use crate::exchange::sheets::memory::Memory;
use crate::exchange::sheets::names::{FORMULA, curve_column, folded};
use crate::formula::Number;
use crate::project::resolve::Lineage;
use crate::project::{Key, Kind, Node, Place, Project, Shape, typed_value};

/// Labels of rows that sum up a table.
const SUMMARIES: [&str; 7] =
    ["total", "totals", "subtotal", "grand_total", "sum", "average", "mean"];

/// A cell, and where it stands in its file.
#[derive(Clone, Copy)]
pub struct SheetCell<'a> {
    pub sheet: &'a Sheet,
    pub row: u32,
    pub title: &'a Input,
}

impl std::fmt::Display for SheetCell<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (row, column) = (self.sheet.row(self.row), self.sheet.column(self.title.column));
        write!(f, "{row}, {column} (`{}`)", self.title.text())
    }
}

pub enum Target {
    Field(Place, Shape),
    Point {
        curve: String,
        level: u32,
    },
    Shown,
    /// The row was exported with this column, which the project no longer has.
    Gone,
}

pub struct Reading<'a> {
    pub spot: SheetCell<'a>,
    pub input: &'a Input,
    pub address: Address,
    pub target: Target,
    /// What its row was exported with.
    pub memory: Option<&'a Memory>,
}

impl Reading<'_> {
    pub fn is_numeric(&self) -> bool {
        matches!(self.target, Target::Field(_, Shape::Formula) | Target::Point { .. })
    }

    pub fn place(&self) -> Option<(Place, Shape)> {
        match &self.target {
            Target::Field(place, shape) => Some((place.clone(), *shape)),
            Target::Point { curve, level } => Some((point(curve, *level), Shape::Formula)),
            Target::Shown | Target::Gone => None,
        }
    }
}

/// The cells of a row that give its entry tags.
pub struct TaggedRow<'a> {
    pub subject: Subject,
    pub id: String,
    pub cells: Vec<(SheetCell<'a>, &'a Input)>,
}

pub fn point(curve: &str, level: u32) -> Place {
    Place::of(["curves", curve, "shape", "values", &level.to_string()])
}

/// Whether the project has the entry that a row of a table names. Any level counts.
pub fn has_entry(project: &Project, subject: Subject, keys: &[String]) -> bool {
    let steps = [subject.section()].into_iter().chain(keys.iter().map(String::as_str));
    subject == Subject::Curves || project.get(&steps.map(Key::from).collect()).is_some()
}

/// Reads the tables of one file, whose rows may not repeat each other.
pub struct Rows<'a> {
    project: &'a Project,
    /// The ids in each map, with those that the file adds.
    ids: HashMap<Place, Spellings>,
    namings: HashMap<Subject, Naming>,
    pub readings: Vec<Reading<'a>>,
    pub tagged: Vec<TaggedRow<'a>>,
    /// The cells of ids that the project has, or had when they were exported.
    pub known_keys: Vec<&'a Input>,
    pub faults: Vec<String>,
    pub notes: Vec<String>,
}

impl<'a> Rows<'a> {
    pub fn new(project: &'a Project) -> Self {
        let (ids, namings, readings, tagged, known_keys, faults, notes) = Default::default();
        Self { project, ids, namings, readings, tagged, known_keys, faults, notes }
    }

    pub fn read(&mut self, header: &Header<'a>) {
        let spot = |row: &Line, title| SheetCell { sheet: header.sheet, row: row.number, title };
        let mut names = HashMap::new();
        let keys = header.keys.iter().map(|title| (*title, folded(title.text())));
        let others = header.columns.iter().map(|(title, column)| (*title, column.name.clone()));
        let ignored = (header.ignored.iter().map(|title| (*title, folded(title.text()))))
            .filter(|(_, name)| header.keys.iter().any(|key| folded(key.text()) == *name));
        for (title, name) in keys.chain(others).chain(ignored) {
            if let Some(first) = names.insert(name, title.column) {
                let is_alike = header
                    .line
                    .at(first)
                    .is_some_and(|it| folded(it.text()) == folded(title.text()));
                let what =
                    if is_alike || header.sheet.layout.is_none() { "title" } else { "meaning" };
                let cause = format!("{} has this {what} too", header.sheet.column(first));
                self.faults.push(format!("{}: {cause}", spot(header.line, title)));
            }
        }
        let (mut seen, mut passed) = (HashMap::new(), Vec::new());
        let is_even = header.rows.iter().any(|row| row.width == header.line.width);
        let memories = header.sheet.memories.iter().map(|it| (&it.keys[..], it)).collect();
        for row in header.rows {
            match self.keys(header, row, is_even) {
                Ok(Some(keys)) => match seen.insert(keys.clone(), row.number) {
                    None => {
                        let memory = self.memory(header, row, &keys, &memories);
                        self.cells(header, row, &keys, memory);
                    }
                    Some(first) => self.faults.push(format!(
                        "{}: `{}` is also in {} {}; keep one of the two",
                        spot(row, header.keys[keys.len() - 1]),
                        keys.join("."),
                        header.sheet.row_noun(),
                        header.sheet.row_number(first),
                    )),
                },
                Ok(None) => passed.push(header.sheet.row_number(row.number)),
                Err(fault) => self.faults.push(fault),
            }
        }
        let (title, table) = (header.sheet.title(), header.subject.table());
        let (noun, plural) = (header.sheet.row_noun(), if seen.len() == 1 { "" } else { "s" });
        self.notes.push(format!("{title} holds {table}: {} {noun}{plural}.", seen.len()));
        self.refuse_without_hp(header, seen);
        if !header.skipped.is_empty() {
            let titles = listed(header.skipped.iter().map(|title| format!("`{}`", title.text())));
            self.notes.push(format!("{title}: skipped {titles}."));
        }
        if !passed.is_empty() {
            let rows = listed(passed);
            self.notes.push(format!("{title}: passed over {noun}s that are no entries: {rows}."));
        }
        if !header.ignored.is_empty() {
            let titles = listed(header.ignored.iter().map(|title| format!("`{}`", title.text())));
            let hint = match header.subject {
                Subject::Actors => " To add a stat, call its column `stats.NAME`.",
                Subject::Curves => " To add a curve, call its column `curves.NAME`.",
                _ => "",
            };
            self.notes.push(format!("{title}: ignored unknown columns: {titles}.{hint}"));
        }
    }

    /// Says once what the project would say of each new actor. `rows` has each entry's row.
    fn refuse_without_hp(&mut self, header: &Header<'a>, rows: HashMap<Vec<String>, u32>) {
        let gives_hp = |(_, column): &(_, Column)| {
            ["hp", "max_hp", "like", "template"].contains(&column.name.trim_end_matches(FORMULA))
        };
        let new = rows.iter().filter(|(keys, _)| !has_entry(self.project, header.subject, keys));
        if header.sheet.layout.is_some()
            && header.subject == Subject::Actors
            && !header.columns.iter().any(gives_hp)
            && let Some((keys, row)) = new.min_by_key(|(_, row)| **row)
        {
            let (row, id) = (header.sheet.row(*row), &keys[0]);
            self.faults.push(format!(
                "{row}: `{id}` is a new actor, and no column is read as `hp`; {NEEDED_SHAPE}"
            ));
        }
    }

    fn naming(&mut self, subject: Subject) -> &mut Naming {
        self.namings.entry(subject).or_insert_with(|| Naming::of(self.project, subject))
    }

    /// The ids that a row names. A heading, a remark or a total has none.
    fn keys(
        &mut self,
        header: &Header<'a>,
        row: &Line,
        is_even: bool,
    ) -> Result<Option<Vec<String>>, String> {
        if is_aside(header, row) {
            return Ok(None);
        }
        refuse_overlong(header, row, is_even)?;
        let mut map = Place::of([header.subject.section()]);
        let mut keys = Vec::new();
        for title in &header.keys {
            let spot = SheetCell { sheet: header.sheet, row: row.number, title };
            let located = |cause: String| format!("{spot}: {cause}");
            let Some(cell) = row.at(title.column) else {
                return Err(located("this is empty, so the row's values belong to nothing".into()));
            };
            let known = match header.is_by_name {
                true => self.naming(header.subject).find(cell),
                false => self.spellings(&map).find(cell).map(|id| id.map(str::to_owned)),
            };
            let known = known.map_err(located)?;
            let known = known.or_else(|| id_read_as_number(header.sheet, row, keys.len(), cell));
            if known.is_none()
                && keys.is_empty()
                && (is_summary(cell) || is_sum(header, row).map_err(located)?)
            {
                return Ok(None);
            }
            let key = match known {
                _ if header.subject == Subject::Curves => level(cell),
                Some(id) => Ok(id),
                None if header.is_by_name => {
                    refuse_broken(cell).map(|()| self.naming(header.subject).add(cell))
                }
                None => self.new_id(&map, cell),
            };
            let key = key.map_err(located)?;
            map = map.child(key.as_str());
            keys.push(key);
        }
        Ok(Some(keys))
    }

    fn spellings(&mut self, map: &Place) -> &mut Spellings {
        let entries = self.project.get(map).and_then(Node::entries);
        let ids = || Spellings::of(entries.into_iter().flat_map(|entries| entries.keys()));
        self.ids.entry(map.clone()).or_insert_with(ids)
    }

    fn new_id(&mut self, map: &Place, cell: &Input) -> Result<String, String> {
        refuse_broken(cell)?;
        // A table's entry is called after its move, and a table after its actor.
        let namesakes = match (map.keys().first() == Some(&"tables".into()), map.keys().len()) {
            (true, 1) => Place::of(["actors"]),
            (true, _) => Place::of(["moves"]),
            _ => map.clone(),
        };
        let id = self.spellings(&namesakes).find(cell)?.unwrap_or(cell.text()).to_owned();
        Kind::Actor.check_id(&id)?;
        self.spellings(map).add(&id);
        Ok(id)
    }

    /// The actor that a cell names, however it is spelt.
    pub fn actor(&mut self, cell: &Input) -> Result<String, String> {
        Ok(self.spellings(&Place::of(["actors"])).find(cell)?.unwrap_or(cell.text()).to_owned())
    }

    /// What the row with these ids was exported with. It is found by its ids, since a sort may
    /// have left the memories behind, and a copied row has its original's.
    fn memory(
        &self,
        header: &Header<'a>,
        row: &Line,
        keys: &[String],
        memories: &HashMap<&[String], &'a Memory>,
    ) -> Option<&'a Memory> {
        let has = |keys| has_entry(self.project, header.subject, keys);
        let own = header.sheet.memory_in(row);
        // The entry has been renamed in the project, and the row has been given its new id.
        let renamed = || own.filter(|own| !has(&own.keys) && has(keys));
        own.filter(|own| own.keys == keys).or_else(|| memories.get(keys).copied()).or_else(renamed)
    }

    /// An actor with one figure for `hp` and `max_hp` keeps one, whichever of them a row gives.
    fn hp_steps<'s>(
        &self,
        header: &Header,
        row: &Line,
        keys: &[String],
        steps: &'s [String],
    ) -> &'s [String] {
        static BOTH: LazyLock<[[String; 2]; 2]> =
            LazyLock::new(|| ["hp", "max_hp"].map(|it| ["stats".into(), it.into()]));
        let Some(own) = BOTH.iter().position(|it| it == steps) else { return steps };
        let other = &BOTH[1 - own];
        let is_given = |(title, column): &(&Input, Column)| {
            matches!(&column.meaning, Meaning::Field(steps, _) if steps == other)
                && row.at(title.column).is_some()
        };
        let lineage = Lineage::so_far(self.project.model(), &keys[0]);
        let has = |stat: &str| {
            lineage.as_ref().is_some_and(|it| it.nearest(|it| it.stats.get(stat)).is_some())
        };
        if has(&other[1]) && !has(&steps[1]) && !header.columns.iter().any(is_given) {
            other
        } else {
            steps
        }
    }

    fn cells(
        &mut self,
        header: &Header<'a>,
        row: &'a Line,
        keys: &[String],
        memory: Option<&'a Memory>,
    ) {
        let subject = header.subject;
        if memory.is_some() || has_entry(self.project, subject, keys) {
            self.known_keys.extend(header.keys.iter().filter_map(|title| row.at(title.column)));
        }
        let spot = |title| SheetCell { sheet: header.sheet, row: row.number, title };
        let tags = header.tags.iter().filter_map(|&it| Some((spot(it), row.at(it.column)?)));
        let tagged = TaggedRow { subject, id: keys[0].clone(), cells: tags.collect() };
        self.tagged.extend((!tagged.cells.is_empty()).then_some(tagged));
        if let Some(input) = row.at(header.keys[0].column).filter(|_| header.is_by_name)
            && subject != Subject::Constants
            && !has_entry(self.project, subject, keys)
            && Label::display_name(&keys[0], "") != input.text()
        {
            let address = Address { subject, row: keys.to_vec(), column: "name".into() };
            let target =
                Target::Field(Place::of([subject.section(), &keys[0], "name"]), Shape::Text);
            self.readings.push(Reading {
                spot: spot(header.keys[0]),
                input,
                address,
                target,
                memory,
            });
        }
        for &title in &header.ignored {
            let was_exported = memory.is_some_and(|memory| memory.get(title.text()).is_some());
            let Some(input) = row.at(title.column).filter(|_| was_exported) else { continue };
            let spot = spot(title);
            let address = Address { subject, row: keys.to_vec(), column: title.text().into() };
            self.readings.push(Reading { spot, input, address, target: Target::Gone, memory });
        }
        for (title, column) in &header.columns {
            let Some(input) = row.at(title.column) else { continue };
            let mut address = Address { subject, row: keys.to_vec(), column: column.name.clone() };
            let target = match &column.meaning {
                Meaning::Field(steps, shape) => {
                    let below = keys
                        .iter()
                        .chain(self.hp_steps(header, row, keys, steps))
                        .map(String::as_str);
                    let place = [subject.section()].into_iter().chain(below).map(Key::from);
                    Target::Field(place.collect(), *shape)
                }
                Meaning::Curve(id) => {
                    Target::Point { curve: id.clone(), level: keys[0].parse().unwrap_or_default() }
                }
                Meaning::Level(level) => {
                    (address.row, address.column) =
                        (vec![level.to_string()], curve_column(&keys[0]));
                    Target::Point { curve: keys[0].clone(), level: *level }
                }
                Meaning::Shown => Target::Shown,
            };
            self.readings.push(Reading { spot: spot(title), input, address, target, memory });
        }
    }
}

/// The id that a row was exported with, if a spreadsheet has made `7` of `007` in spite of its guard.
fn id_read_as_number(sheet: &Sheet, row: &Line, index: usize, cell: &Input) -> Option<String> {
    let id = sheet.memory_in(row)?.keys.get(index)?;
    (id.parse::<f64>().ok()? == cell.text().parse::<f64>().ok()?).then(|| id.clone())
}

fn is_summary(cell: &Input) -> bool {
    SUMMARIES.contains(&folded(cell.text().trim_end_matches(':')).as_str())
}

/// Whether a row is the last, and each of its numbers is the sum of those above it.
fn is_sum(header: &Header<'_>, row: &Line) -> Result<bool, String> {
    let Some((_, above)) = header.rows.split_last().filter(|(last, _)| last.number == row.number)
    else {
        return Ok(false);
    };
    let number = |cell: &Input| {
        let text =
            Convention::default().read(cell, header.sheet).or_else(|_| typed_value(cell.text()));
        text.ok()?.parse::<Number>().ok()
    };
    let (mut columns, mut terms) = (0, 0);
    for (title, _) in &header.columns {
        let Some(total) = row.at(title.column).and_then(number).filter(|it| !it.is_zero()) else {
            continue;
        };
        let parts =
            above.iter().filter_map(|it| number(it.at(title.column)?)).filter(|it| !it.is_zero());
        let parts = Vec::from_iter(parts);
        if parts.iter().try_fold(Number::ZERO, |sum, part| sum.plus(part)).ok() != Some(total) {
            return Ok(false);
        }
        (columns, terms) = (columns + 1, terms.max(parts.len()));
    }
    match (columns, terms) {
        _ if header.subject == Subject::Curves || header.sheet.is_export => Ok(false),
        (_, ..=1) => Ok(false),
        (1, 2) => Err("this row is the sum of the two above; call it `Total`, or move it up if it is an entry".into()),
        _ => Ok(true),
    }
}

/// Whether a row is a heading, a remark, units, the header again, or a total without an id.
fn is_aside(header: &Header<'_>, row: &Line) -> bool {
    let first = &row.cells[0];
    let has_values = header.columns.iter().any(|(title, _)| row.at(title.column).is_some());
    let has_key = header.keys.iter().any(|title| row.at(title.column).is_some());
    let has_values =
        has_values || (has_key && header.tags.iter().any(|it| row.at(it.column).is_some()));
    let others = header.ignored.iter().chain(&header.skipped).chain(&header.tags);
    let is_value = (header.columns.iter().map(|(title, _)| title).chain(others))
        .any(|title| title.column == first.column && !title.text().starts_with("##"));
    let is_alone = row.cells.len() == 1;
    let is_remark = first.text().starts_with('#') && refuse_broken(first).is_ok();
    let is_heading = is_alone && first.column == 0 && first.text().contains(' ');
    let is_units = header.rows.first().is_some_and(|top| top.number == row.number)
        && !row.cells.iter().any(|cell| cell.text().contains(|c: char| c.is_ascii_digit()))
        && (!has_key || header.subject == Subject::Curves);
    let repeats = |title: &Input| row.at(title.column).is_some_and(|c| c.text() == title.text());
    !has_values
        || is_units
        || (is_remark && (is_alone || !is_value))
        || (!has_key && (is_heading || is_summary(first)))
        || header.line.cells.iter().all(repeats)
}

fn level(cell: &Input) -> Result<String, String> {
    refuse_broken(cell)?;
    // No level has a fraction, so a mark before three digits stands between thousands.
    let text = match cell.text().split_once(['.', ',']) {
        Some((thousands, rest)) if rest.len() == 3 => format!("{thousands}{rest}"),
        _ => cell.text().to_owned(),
    };
    let level = typed_value(&text).ok().and_then(|text| text.parse::<Number>().ok()?.to_integer());
    let level = level.or_else(|| level_in(cell.text()).map(i64::from));
    let level = level.filter(|level| (1..=MAX_LEVEL).contains(level));
    level.map(|level| level.to_string()).ok_or_else(|| {
        format!("a level is a whole number from 1 to {MAX_LEVEL}, not `{}`", cell.text())
    })
}

/// An unquoted `1,5` among commas shifts every cell after it. `is_even` says whether other rows
/// have just the header's width, so that an empty cell too many is no habit of the file.
fn refuse_overlong(header: &Header<'_>, row: &Line, is_even: bool) -> Result<(), String> {
    let (Some(width), Some(titles)) = (row.width, header.line.width) else { return Ok(()) };
    if width <= titles || !(is_even || row.cells.iter().any(|cell| cell.column >= titles)) {
        return Ok(());
    }
    let delimiter = char::from(header.sheet.delimiter.unwrap_or(b',')).escape_default();
    Err(format!(
        "{}, column {}: this row has {width} cells and the header has {titles}; a value that \
         contains `{delimiter}` needs quotes around it",
        header.sheet.row(row.number),
        letters(titles),
    ))
}

/// The first few, and how many more there are.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let mut items = items.into_iter();
    let first = items.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
