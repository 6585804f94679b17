//! Builds the export model by following a project's shapes, so that a new field needs no code here.

use indexmap::IndexMap;

use super::datum::{Datum, Entries, Record};
use super::inherit;
use super::quantity::{Quantities, formula_at, in_range};
use crate::battle::{Label, Values, limits::MAX_MERGE};
use crate::project::model::{Brain, Data, Description, Effect};
use crate::project::{
    ADDED_IN_FORMAT_2, Cases, Field, Form, Id, Key, Kind, Node, Place, Problem, Project, Shape,
};

/// Fields of a project that say nothing to a game.
pub(super) const LEFT_OUT: [&str; 7] =
    ["format", "variants", "targets", "exports", "imports", "caveats", "origin"];

/// The choices that can hold themselves, with a section and a name for their records. Each is
/// referred to by id.
pub(super) fn hoisted() -> impl Iterator<Item = (&'static str, &'static str, &'static Cases)> {
    let all = [("rules", "Rule", Brain::shape()), ("effects", "Effect", Effect::shape())];
    all.into_iter().filter_map(|(section, name, shape)| match shape {
        Shape::Choice(cases) => Some((section, name, cases)),
        _ => None,
    })
}

/// Whether a field leaves no trace unless it is set. Those that format 2 added do, so that a project
/// without them keeps its export and its hash.
pub(super) fn is_sparse(form: &Form, field: &Field) -> bool {
    ADDED_IN_FORMAT_2.contains(&(form.name, field.name))
}

pub(super) fn is_optional(form: &Form, field: &Field) -> bool {
    field.is_optional || is_sparse(form, field)
}

type Gathered<T> = Result<T, Problem>;

/// The sections of a checked project.
pub(super) fn sections(project: &Project) -> Gathered<IndexMap<&'static str, Entries>> {
    let (root, project) = (Place::root(), &inherit::written_out(project)?);
    let mut gatherer = Gatherer {
        project,
        quantities: Quantities::new(project)?,
        hoisted: hoisted().map(|(section, ..)| (section, Entries::new())).collect(),
    };
    let mut sections = IndexMap::from([("project", Entries::new())]);
    let mut settings = Record::new();
    let form = project.shape_at(&root).and_then(|shape| shape.form(None));
    for (form, field) in
        form.into_iter().flat_map(|form| form.fields.iter().map(move |it| (form, it)))
    {
        if LEFT_OUT.contains(&field.name) {
            continue;
        }
        match gatherer.field(form, field, Some(project.root()), &root)? {
            Datum::Entries(entries) => drop(sections.insert(field.name, entries)),
            Datum::Optional(None) if is_sparse(form, field) => {}
            setting => drop(settings.insert(field.name, setting)),
        }
    }
    sections["project"].insert("project".into(), settings);
    sections.extend(gatherer.hoisted);
    Ok(sections)
}

struct Gatherer<'a> {
    project: &'a Project,
    quantities: Quantities,
    hoisted: IndexMap<&'static str, Entries>,
}

impl Gatherer<'_> {
    fn field(
        &mut self,
        form: &Form,
        field: &Field,
        parent: Option<&Node>,
        place: &Place,
    ) -> Gathered<Datum> {
        let (shape, place) = ((field.shape)(), place.child(field.name));
        Ok(match (parent.and_then(|node| node.field(field.name)), is_optional(form, field)) {
            (None, true) => Datum::Optional(None),
            (Some(node), true) => Datum::Optional(Some(self.datum(shape, node, &place)?.into())),
            (None, false) => self.datum(shape, &field.blank(), &place)?,
            (Some(node), false) => self.datum(shape, node, &place)?,
        })
    }

    fn datum(&mut self, shape: Shape, node: &Node, place: &Place) -> Gathered<Datum> {
        let text = node.as_text().unwrap_or_default();
        Ok(match shape {
            Shape::Flag => Datum::Flag(*node == Node::Flag(true)),
            Shape::Text | Shape::StatOf | Shape::Name(_) => Datum::text(text),
            Shape::Description => {
                let description = Description { text: text.into(), place: place.clone() };
                Datum::Text(self.quantities.values.describe(&description)?)
            }
            Shape::Count | Shape::Formula => {
                Datum::Quantity(self.quantities.of(&formula_at(node, place))?)
            }
            Shape::List(item) if matches!(item(), Shape::Count) => {
                let counts = node.items().iter().filter_map(|count| count.as_text()?.parse().ok());
                Datum::Numbers(counts.collect())
            }
            Shape::List(item) => {
                let items = node.children().map(|(key, child)| {
                    Ok(match self.datum(item(), child, &place.child(key))? {
                        plain @ (Datum::Text(_) | Datum::Record(_)) => plain,
                        other => Datum::Record(Record::from([(wrapped_name(item()), other)])),
                    })
                });
                Datum::List(items.collect::<Gathered<_>>()?)
            }
            Shape::Map(_, inner) => {
                let entries = node.entries().into_iter().flatten().map(|(id, child)| {
                    Ok((id.clone(), self.entry(id, inner(), child, &place.child(id))?))
                });
                Datum::Entries(entries.collect::<Gathered<_>>()?)
            }
            Shape::Record(form) => Datum::Record(self.record(form, node, place)?),
            Shape::Choice(cases) => self.choice(cases, node, place)?,
        })
    }

    fn record(&mut self, form: &Form, node: &Node, place: &Place) -> Gathered<Record> {
        let mut record = Record::new();
        let is_set = |field: &&Field| !is_sparse(form, field) || node.field(field.name).is_some();
        for field in form.fields.iter().filter(is_set) {
            record.insert(export_name(field), self.field(form, field, Some(node), place)?);
        }
        if changes_constants(form) {
            record.insert("curves", Datum::Entries(self.changed_curves(place)?));
        }
        Ok(record)
    }

    /// A curve is plain numbers, so it is given again wherever other constants change it.
    fn changed_curves(&self, within: &Place) -> Gathered<Entries> {
        let (usual, values) = (&self.quantities.values, self.quantities.values_within(within));
        let mut changed = Entries::new();
        for id in self.project.model().curves.keys() {
            // A checked project doesn't read a curve where it can't be worked out.
            if let Ok(curve) = values.curve(id)
                && !curve.points().eq(usual.curve(id)?.points())
            {
                changed.insert(id.clone(), self.curve(id, values)?);
            }
        }
        Ok(changed)
    }

    fn choice(&mut self, cases: &'static Cases, node: &Node, place: &Place) -> Gathered<Datum> {
        let case = Shape::Choice(cases).form(Some(node)).unwrap_or(&cases.cases[0]);
        if cases.cases.iter().all(|case| case.fields.is_empty()) {
            return Ok(Datum::text(case.name));
        }
        let mut record = Record::from([("kind", Datum::text(case.name))]);
        let Some((section, ..)) = hoisted().find(|(.., held)| held.name == cases.name) else {
            record.extend(self.case(cases, case, node, place)?);
            return Ok(Datum::Record(record));
        };
        let steps: Vec<_> = place.keys().iter().map(Key::to_string).collect();
        let id = steps.join(".");
        // Its turn is taken first, so that it comes before those that it holds.
        self.hoisted[section].insert(id.as_str().into(), Record::new());
        record.extend(self.case(cases, case, node, place)?);
        self.hoisted[section].insert(id.as_str().into(), record);
        Ok(Datum::Text(id))
    }

    /// All cases share one type, so a field that is optional in one of them is so in all.
    fn case(&mut self, cases: &Cases, case: &Form, node: &Node, place: &Place) -> Gathered<Record> {
        let mut record = self.record(case, node, place)?;
        let optional =
            |case: &'static Form| case.fields.iter().filter(move |it| is_optional(case, it));
        for field in cases.cases.iter().flat_map(optional) {
            if let Some(datum) = record.get_mut(export_name(field))
                && !matches!(datum, Datum::Optional(_))
            {
                *datum = Datum::Optional(Some(datum.clone().into()));
            }
        }
        Ok(record)
    }

    fn entry(&mut self, id: &Id, shape: Shape, node: &Node, place: &Place) -> Gathered<Record> {
        let Shape::Record(form) = shape else {
            return Ok(Record::from([(wrapped_name(shape), self.datum(shape, node, place)?)]));
        };
        let mut record = match form.name {
            "Actor" => self.actor(id, form, node, place)?,
            "Curve" => self.curve(id, &self.quantities.values)?,
            _ => self.record(form, node, place)?,
        };
        if let Some(Datum::Text(name)) = record.get_mut("name") {
            *name = Label::display_name(id, name);
        }
        Ok(record)
    }

    fn curve(&self, id: &str, values: &Values) -> Gathered<Record> {
        let (curve, declared) = (values.curve(id)?, &self.project.model().curves[id]);
        let description = self.quantities.values.describe(&declared.description)?;
        let first_level = curve.points().next().map_or(1, |(level, _)| level);
        let values = curve.points().map(|(_, value)| in_range(value.clone(), &declared.place));
        let mut record = Record::from([("description", Datum::Text(description))]);
        record.insert("first_level", Datum::number(i64::from(first_level).into()));
        record.insert("values", Datum::Numbers(values.collect::<Gathered<_>>()?));
        Ok(record)
    }

    /// Its stats are the ones that it starts a battle with: rounded, and at each merge level.
    fn actor(&mut self, id: &Id, form: &Form, node: &Node, place: &Place) -> Gathered<Record> {
        let mut record = self.record(form, node, place)?;
        let Some(Datum::Entries(stats)) = record.get_mut("stats") else { return Ok(record) };
        let values = &self.quantities.values;
        let merges = match &self.project.model().progression {
            Some(table) => values.whole(&table.merges, &[], 1..=MAX_MERGE)? as u32,
            None => 1,
        };
        let own = values.starting_stats(id, None, None)?;
        let merged = (1..=merges).map(|merge| values.starting_stats(id, None, Some(merge)));
        let merged = merged.collect::<Gathered<Vec<_>>>()?;
        for (stat, fields) in stats {
            let place = place.child("stats").child(stat);
            if let Some(Datum::Quantity(quantity)) = fields.get_mut("value") {
                let start =
                    own[stat].clone().ok().map(|value| in_range(value, &place)).transpose()?;
                // Other merge levels multiply the number as written, so it mustn't be lost.
                if start != quantity.value
                    && let Some(written) = node.field("stats").and_then(|all| all.field(stat))
                {
                    quantity.formula =
                        Some(self.quantities.text_and_tree(&formula_at(written, &place))?);
                }
                quantity.value = start;
            }
            let by_merge: Vec<_> = merged
                .iter()
                .map(|stats| stats[stat].clone().ok())
                .collect::<Option<_>>()
                .unwrap_or_default();
            let by_merge = by_merge.into_iter().map(|value| in_range(value, &place));
            fields.insert("by_merge", Datum::Numbers(by_merge.collect::<Gathered<_>>()?));
        }
        Ok(record)
    }
}

/// Whether constants can have other values within such a record.
pub(super) fn changes_constants(form: &Form) -> bool {
    form.field("constants").is_some()
}

/// The one field of the record that is put around a value which isn't a record.
pub(super) fn wrapped_name(shape: Shape) -> &'static str {
    match shape {
        Shape::Map(..) => "entries",
        Shape::List(_) => "effects",
        Shape::Choice(_) => "rule",
        _ => "value",
    }
}

/// `id` is kept for a record's own, so a reference of that name is called after what it names.
pub(super) fn export_name(field: &Field) -> &'static str {
    match (field.name, (field.shape)()) {
        ("id", Shape::Name(kind)) => Kind::noun(kind),
        (name, _) => name,
    }
}
