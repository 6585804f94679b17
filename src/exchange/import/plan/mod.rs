//! Decides which cells change something, and what.

mod notes;
mod tags;

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::columns::Subject;
use super::compare::{flag, is_cut, says};
use super::held::{Held, fills_in};
use super::log::Imported;
use super::number::{Convention, refuse_broken, refuse_hp_fraction};
use super::rows::{Reading, Rows, SheetCell, Target, has_entry, point};
use super::sheet::{Input, Sheet};
use super::tables::read_tables;
use super::three_way::{Changed, ThreeWay};
use super::{Conflict, ImportOptions, OnConflict, curves};
use crate::battle::Values;
use crate::battle::limits::{MAX_DECIMALS, MAX_LEVEL};
use crate::exchange::sheets::Cell;
use crate::exchange::sheets::names::tidied;
use crate::formula::Number;
use crate::project::model::CurveShape;
use crate::project::{Edit, Id, Key, Node, Place, Project, Shape};

pub struct Plan<'a> {
    /// With the variant applied, if the sheets were exported from one.
    project: &'a Project,
    is_variant: bool,
    held: Held,
    imported: &'a Imported,
    convention: Convention,
    /// The cells that could be imported, and those that are as they were exported.
    readings: Vec<(Reading<'a>, Changed)>,
    /// The cell behind each change.
    pub written: IndexMap<Place, (SheetCell<'a>, Node)>,
    /// Values of which a cell holds what a spreadsheet keeps.
    rounded: Vec<String>,
    points: IndexMap<String, BTreeMap<u32, Node>>,
    /// The edits to the project itself.
    pub edits: Vec<Edit>,
    /// The places among `written` whose values go to the variant.
    pub in_variant: IndexSet<Place>,
    /// The cells that hold nothing new for the project.
    pub settled: Vec<&'a Input>,
    pub conflicts: Vec<Conflict>,
    pub faults: Vec<String>,
    pub notes: Vec<String>,
}

impl<'a> Plan<'a> {
    pub fn of(
        project: &'a Project,
        is_variant: bool,
        sheets: &'a [Sheet],
        imported: &'a Imported,
        options: &ImportOptions,
    ) -> Result<Self, Vec<String>> {
        let held = Held::of(project);
        let mut rows = read_tables(project, &held, sheets, options.reading.guesses)?;
        let mut readings = std::mem::take(&mut rows.readings);
        readings.retain(|it| !options.takes_all || !matches!(it.target, Target::Gone));
        let numeric = readings.iter().filter(|reading| reading.is_numeric());
        let mut plan = Self {
            project,
            is_variant,
            held,
            imported,
            convention: Convention::of(numeric.map(|reading| reading.input)),
            readings: Vec::new(),
            written: IndexMap::new(),
            rounded: Vec::new(),
            points: IndexMap::new(),
            edits: Vec::new(),
            in_variant: IndexSet::new(),
            settled: std::mem::take(&mut rows.known_keys),
            conflicts: Vec::new(),
            faults: std::mem::take(&mut rows.faults),
            notes: std::mem::take(&mut rows.notes),
        };
        let mut unused = IndexSet::new();
        for reading in readings {
            let changed =
                if options.takes_all { Changed::Sheet } else { plan.three_way().changed(&reading) };
            let Reading { input, address, target, .. } = &reading;
            let taken = match (changed, target) {
                (Changed::Neither | Changed::Project, _) => Ok(false),
                (_, Target::Shown) if plan.held.at(address).is_some_and(|it| says(input, it)) => {
                    Ok(false)
                }
                (_, Target::Shown) => {
                    unused.insert(format!("`{}` of {}", address.column, address.subject.table()));
                    continue;
                }
                _ => plan.take(&reading, changed, options, &mut rows),
            };
            match taken {
                Ok(is_new) => plan.settled.extend((!is_new).then_some(*input)),
                Err(cause) => plan.faults.push(format!("{}: {cause}", reading.spot)),
            }
            plan.readings.push((reading, changed));
        }
        for (id, points) in &std::mem::take(&mut plan.points) {
            let fault = plan.reshape(id, points).err();
            plan.faults.extend(fault);
        }
        plan.tag(rows.tagged);
        plan.keep_decimals();
        plan.note_what_stays(unused);
        Ok(plan)
    }

    /// Gives each new stat the decimal places that its cells have.
    fn keep_decimals(&mut self) {
        let (values, mut needed) = (Values::new(self.project), IndexMap::<&Id, u32>::new());
        for (place, (_, node)) in &self.written {
            let is_new = |stat: &&Id| values.resolver().symbols().kind(stat).is_none();
            if let Some(stat) = stat_at(place).filter(is_new)
                && let Some(Ok(number)) = node.as_text().map(crate::formula::constant)
            {
                let places = number
                    .decimal_places()
                    .map_or(MAX_DECIMALS, |it| it.min(MAX_DECIMALS as usize) as u32);
                needed.entry(stat).and_modify(|it| *it = places.max(*it)).or_insert(places);
            }
        }
        self.edits.extend(needed.into_iter().filter(|(_, places)| *places > 0).map(
            |(stat, places)| Edit::Set {
                place: Place::of(["stats", stat, "decimals"]),
                node: Node::text(places.to_string()),
            },
        ));
    }

    fn three_way(&self) -> ThreeWay<'_> {
        ThreeWay { project: self.project, held: &self.held, imported: self.imported }
    }

    /// Plans the edit for a cell that the sheet has changed. Returns whether its value is new.
    fn take(
        &mut self,
        reading: &Reading<'a>,
        changed: Changed,
        options: &ImportOptions,
        rows: &mut Rows<'a>,
    ) -> Result<bool, String> {
        let address = &reading.address;
        let gone = |what: &str, new: &str| {
            format!(
                "this is edited, but the project no longer has `{what}`; if it was renamed, give \
                 the {new}, or else empty this cell"
            )
        };
        let Some((place, shape)) = reading.place() else {
            return Err(gone(&address.column, "column its new title"));
        };
        let has = |keys| has_entry(self.project, address.subject, keys);
        if reading.memory.is_some() && !options.takes_all && !has(&address.row) {
            return Err(gone(&address.row.join("."), "row its new id"));
        }
        let Some(node) = self.new_value(reading, &place, shape, rows)? else { return Ok(false) };
        if changed == Changed::Both {
            self.conflicts.push(Conflict {
                place: place.clone(),
                cell: reading.spot.to_string(),
                in_sheet: reading.input.text().to_owned(),
                in_project: self.held_at(reading).map(|held| held.to_string()),
            });
            match &options.on_conflict {
                OnConflict::TakeAll => {}
                OnConflict::TakeOnly(places) if places.contains(&place) => {}
                _ => return Ok(true),
            }
        }
        self.claim(&place, reading.spot, &node)?;
        // A variant holds only numbers and formulas, of entries that the project has.
        let entry: Place = place.keys().iter().take(2).cloned().collect();
        if self.is_variant && reading.is_numeric() && self.project.get(&entry).is_some() {
            self.in_variant.insert(place);
        } else if let Target::Point { curve, level } = &reading.target {
            self.points.entry(curve.clone()).or_default().insert(*level, node);
        } else {
            self.edits.push(Edit::Set { place, node });
        }
        Ok(true)
    }

    /// What the project has for a cell.
    fn held_at(&self, reading: &Reading<'_>) -> Option<Cell> {
        if self.held.is_exported() {
            return self.held.at(&reading.address).cloned();
        }
        reading.place().and_then(|(place, shape)| self.held.worked_out(&place, shape))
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
        let held = self.held_at(reading).filter(|_| exists);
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
                if stat_at(place).is_some_and(|stat| ["hp", "max_hp"].contains(&&**stat)) {
                    refuse_hp_fraction(input)?;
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
        let is_rounded = known.iter().any(|old| is_cut(old, &new));
        self.rounded.extend(is_rounded.then(|| place.to_string()));
        is_rounded
    }

    /// Lets only one cell change a place.
    fn claim(&mut self, place: &Place, spot: SheetCell<'a>, node: &Node) -> Result<(), String> {
        match self.written.insert(place.clone(), (spot, node.clone())) {
            Some((other, given)) if given != *node => {
                Err(format!("{other} gives `{place}` another value; keep one of the two"))
            }
            _ => Ok(()),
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
}

/// The stat that an actor starts with at `place`, if that is what it is.
fn stat_at(place: &Place) -> Option<&Id> {
    match place.keys() {
        [_, _, Key::Name(field), Key::Name(stat)] if &**field == "stats" => Some(stat),
        _ => None,
    }
}
