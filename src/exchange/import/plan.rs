//! Decides which cells change something, and what.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::columns::Subject;
use super::curves;
use super::header::{Found, Recogniser};
use super::held::{Held, as_seen, fills_in, tidied};
use super::number::{Convention, refuse_broken};
use super::rows::{Reading, Rows, Spot, Target, listed};
use super::sheet::{Input, Sheet};
use crate::battle::limits::MAX_LEVEL;
use crate::exchange::sheets::names::folded;
use crate::exchange::sheets::{Cell, KEPT_DIGITS, as_kept};
use crate::formula::Number;
use crate::project::model::CurveShape;
use crate::project::{Edit, Node, Place, Problem, Project, Shape};

const NO_TABLE: &str = "no table was recognised; a header needs `id` beside stats, a move's \
    fields or `value`; or `table`, `move` and `weight`; or `level` beside the project's curves";

pub struct Plan<'a> {
    project: &'a Project,
    held: Held,
    convention: Convention,
    /// The cell behind each change.
    written: IndexMap<Place, (Spot<'a>, Node)>,
    /// Each cell that holds a plain number.
    numbers: Vec<(Reading<'a>, Number)>,
    /// Values of which a cell holds what a spreadsheet keeps.
    rounded: Vec<String>,
    pub edits: Vec<Edit>,
    pub notes: Vec<String>,
}

impl<'a> Plan<'a> {
    pub fn of(project: &'a Project, sheets: &'a [Sheet]) -> Result<Self, Vec<String>> {
        let held = Held::of(project);
        let mut rows = read_tables(project, &held, sheets)?;
        let readings = std::mem::take(&mut rows.readings);
        let numeric = readings.iter().filter(|reading| reading.is_numeric());
        let convention = Convention::of(numeric.map(|reading| reading.input));
        let (written, numbers, rounded, edits) = Default::default();
        let notes = std::mem::take(&mut rows.notes);
        let mut plan = Self { project, held, convention, written, numbers, rounded, edits, notes };
        let mut points: IndexMap<String, BTreeMap<u32, Node>> = IndexMap::new();
        let mut unused = IndexSet::new();
        for reading in readings {
            let Some((place, shape)) = reading.place() else {
                if !plan.held.at(&reading.address).is_some_and(|held| says(reading.input, held)) {
                    unused.insert(format!(
                        "`{}` of {}",
                        reading.address.column,
                        reading.address.subject.table()
                    ));
                }
                continue;
            };
            let node = plan.new_value(&reading, &place, shape, &mut rows);
            match node.and_then(|node| plan.claim(&place, reading.spot, node)) {
                Ok(Some(node)) => match &reading.target {
                    Target::Point { curve, level } => {
                        points.entry(curve.clone()).or_default().insert(*level, node);
                    }
                    _ => plan.edits.push(Edit::Set { place, node }),
                },
                Ok(None) => {}
                Err(cause) => rows.faults.push(format!("{}: {cause}", reading.spot)),
            }
            let text = plan.convention.read(reading.input, reading.spot.sheet).ok();
            if let Some(number) = text.and_then(|text| text.parse().ok()) {
                plan.numbers.push((reading, number));
            }
        }
        for (id, points) in &points {
            rows.faults.extend(plan.reshape(id, points).err());
        }
        if !unused.is_empty() && plan.held.is_exported() {
            let columns = listed(unused);
            plan.notes
                .push(format!("Ignored changes in columns that can't be imported: {columns}."));
        }
        if !plan.rounded.is_empty() {
            let paths = listed(plan.rounded.clone());
            plan.notes.push(format!(
                "Kept exact, where the cell is rounded to {KEPT_DIGITS} digits: {paths}."
            ));
        }
        if rows.faults.is_empty() { Ok(plan) } else { Err(rows.faults) }
    }

    /// What a cell puts at `place`, unless the project says that already.
    fn new_value(
        &mut self,
        reading: &Reading<'a>,
        place: &Place,
        shape: Shape,
        rows: &mut Rows<'a>,
    ) -> Result<Option<Node>, String> {
        let (input, text) = (reading.input, reading.input.text());
        // A new entry has no defaults yet, so its cells all count.
        let depth = if reading.address.subject == Subject::Weights { 3 } else { 2 };
        let entry: Place = place.keys().iter().take(depth).cloned().collect();
        let exists = self.project.get(&entry).is_some();
        let held = match (exists, self.held.is_exported()) {
            (false, _) => None,
            (true, true) => self.held.at(&reading.address).cloned(),
            (true, false) => self.held.worked_out(place, shape),
        };
        let written = self.project.text_at(place).filter(|_| exists);
        let is_as_written = written.is_some_and(|written| tidied(written) == text);
        let is_held = held.as_ref().is_some_and(|held| says(input, held));
        if is_held || is_as_written {
            return Ok(None);
        }
        refuse_broken(input)?;
        let node = match shape {
            Shape::Flag => Node::Flag(
                flag(text).ok_or_else(|| format!("expected `true` or `false`, not `{text}`"))?,
            ),
            Shape::Name(_) => Node::text(rows.actor(input)?),
            Shape::Description if written.is_some_and(|template| fills_in(template, text)) => {
                return Ok(None);
            }
            Shape::Formula => {
                if let Target::Point { level, .. } = reading.target
                    && !(1..=MAX_LEVEL).contains(&level.into())
                {
                    return Err(format!("a level is a whole number from 1 to {MAX_LEVEL}"));
                }
                let formula = self.convention.read(input, reading.spot.sheet)?;
                let held = held.map(|held| held.to_string());
                if self.is_among(&formula, [held.as_deref(), written], place) {
                    return Ok(None);
                }
                Node::text(formula)
            }
            // A workbook needs no apostrophe to keep text, so there it is a letter.
            _ if reading.spot.sheet.delimiter.is_none() => Node::text(tidied(&input.raw)),
            _ => Node::text(tidied(text)),
        };
        Ok(Some(node).filter(|node| self.project.get(place) != Some(node)))
    }

    /// Whether `formula` is one of `known`, or all that a spreadsheet keeps of one.
    fn is_among(&mut self, formula: &str, known: [Option<&str>; 2], place: &Place) -> bool {
        let Ok(new) = formula.parse::<Number>() else { return known.contains(&Some(formula)) };
        let known: Vec<Number> =
            known.iter().filter_map(|text| text.as_ref()?.parse().ok()).collect();
        if known.contains(&new) {
            return true;
        }
        let is_cut_from = |old: &Number| {
            let gap = (old.to_f64() - new.to_f64()).abs();
            as_kept(old).is_none()
                && gap <= old.to_f64().abs() / 10_f64.powi(KEPT_DIGITS as i32 - 1)
        };
        let is_rounded = as_kept(&new).is_some() && known.iter().any(is_cut_from);
        self.rounded.extend(is_rounded.then(|| place.to_string()));
        is_rounded
    }

    /// Lets only one cell change a place.
    fn claim(
        &mut self,
        place: &Place,
        spot: Spot<'a>,
        node: Option<Node>,
    ) -> Result<Option<Node>, String> {
        let Some(node) = node else { return Ok(None) };
        match self.written.insert(place.clone(), (spot, node.clone())) {
            Some((other, given)) if given != node => {
                Err(format!("{other} gives `{place}` another value; keep one of the two"))
            }
            _ => Ok(Some(node)),
        }
    }

    fn reshape(&mut self, id: &str, points: &BTreeMap<u32, Node>) -> Result<(), String> {
        let edits = curves::edits(self.project, id, points)
            .map_err(|(level, cause)| format!("{}: {cause}", self.written[&point(id, level)].0))?;
        self.edits.extend(edits);
        let shape = self.project.model().curves.get(id).map(|curve| &curve.shape);
        if let Some(CurveShape::Formula { .. }) = shape {
            self.notes.push(format!("The curve `{id}` was a formula, and becomes a list."));
        }
        Ok(())
    }

    /// A problem of the changed project, at the cell that is nearest to it.
    pub fn explain(&self, problem: &Problem) -> String {
        let spelt =
            |place: &Place| place.keys().iter().map(ToString::to_string).collect::<Vec<_>>();
        let steps = spelt(&problem.place);
        let shared = |place: &Place| {
            spelt(place).iter().zip(&steps).take_while(|(one, other)| one == other).count()
        };
        let nearest = self.written.iter().rev().max_by_key(|(place, _)| shared(place));
        match nearest.filter(|(place, _)| shared(place) >= 2 || self.written.len() == 1) {
            Some((_, (spot, _))) => format!("{spot}: {problem}"),
            None => format!("this would give the project an error: {problem}"),
        }
    }

    /// Says which numbers end up other than their cells, since they follow one that has changed.
    pub fn note_what_follows(&mut self, changed: &Project) {
        let after = Held::of(changed);
        let differing = self.numbers.iter().filter_map(|(reading, number)| {
            let Cell::Number(now) = after.at(&reading.address)? else { return None };
            let (place, _) = reading.place()?;
            let has_moved = self.written.contains_key(&place)
                || self.held.at(&reading.address) != after.at(&reading.address);
            (has_moved && now != number).then(|| format!("{place} is {now}"))
        });
        let differing = listed(differing);
        if !differing.is_empty() {
            self.notes.push(format!(
                "Some values are inherited, worked out or rounded, and now differ from their \
                 cells: {differing}. Export again before the next import."
            ));
        }
    }
}

impl Reading<'_> {
    fn is_numeric(&self) -> bool {
        matches!(self.target, Target::Field(_, Shape::Formula) | Target::Point { .. })
    }

    fn place(&self) -> Option<(Place, Shape)> {
        match &self.target {
            Target::Field(place, shape) => Some((place.clone(), *shape)),
            Target::Point { curve, level } => Some((point(curve, *level), Shape::Formula)),
            Target::Shown => None,
        }
    }
}

fn point(curve: &str, level: u32) -> Place {
    Place::of(["curves", curve, "shape", "values", &level.to_string()])
}

fn read_tables<'a>(
    project: &'a Project,
    held: &Held,
    sheets: &'a [Sheet],
) -> Result<Rows<'a>, Vec<String>> {
    let recogniser = Recogniser::new(project, held);
    let mut rows = Rows::new(project);
    let (mut only_exported, mut unknown) = (Vec::new(), Vec::new());
    for sheet in sheets {
        match recogniser.find(sheet) {
            Ok(Found::Table(header)) => rows.read(&header),
            Ok(Found::OnlyExported) => only_exported.push(sheet),
            Ok(Found::Nothing) => unknown.push(sheet),
            Err(fault) => rows.faults.push(fault),
        }
    }
    if unknown.len() == sheets.len() {
        return Err(vec![NO_TABLE.into()]);
    }
    let reasons = [
        (only_exported, "only actors, moves, weights, curves and constants can be imported"),
        (unknown, "no header was recognised"),
    ];
    for (sheets, reason) in reasons.into_iter().filter(|(sheets, _)| !sheets.is_empty()) {
        let name =
            |sheet: &Sheet| sheet.name.as_ref().map_or("the file".into(), |n| format!("`{n}`"));
        rows.notes.push(format!("Passed over {}: {reason}.", listed(sheets.into_iter().map(name))));
    }
    Ok(rows)
}

/// Whether a cell is spelt as an export would spell it.
fn says(input: &Input, held: &Cell) -> bool {
    match held {
        Cell::Flag(held) => flag(input.text()) == Some(*held),
        Cell::Number(held) => input.text() == held.to_string(),
        Cell::Text(held) => [input.text(), &input.raw].map(as_seen).contains(&as_seen(held)),
    }
}

/// A spreadsheet saves these words in its own language.
fn flag(text: &str) -> Option<bool> {
    match folded(text).as_str() {
        "true" | "yes" | "y" | "1" | "x" | "wahr" | "vrai" | "verdadero" | "vero" | "waar" => {
            Some(true)
        }
        "false" | "no" | "n" | "0" | "falsch" | "faux" | "falso" | "onwaar" => Some(false),
        _ => None,
    }
}
