//! The types of the export model, which are the same for every project.
//!
//! They follow the declared shapes as [`gather`](super::gather) does, so a new field needs no code
//! here. The schema and the typed formats are written from them.

use std::sync::LazyLock;

use indexmap::IndexMap;

use super::gather::{
    LEFT_OUT, changes_constants, export_name, hoisted, is_optional, is_sparse, wrapped_name,
};
use crate::project::model::{Data, Model};
use crate::project::{Cases, Field, Form, Kind, Shape};

/// The record that a [`Type::Quantity`]'s formula is.
pub(super) const FORMULA: &str = "Formula";

pub(super) static TYPES: LazyLock<Types> = LazyLock::new(Types::declared);

#[derive(Debug, Default)]
pub(super) struct Types {
    /// An export's sections, in order. Each is a [`Type::Entries`].
    pub sections: Vec<FieldType>,
    /// Every kind of record by name, each after those that it holds.
    pub records: IndexMap<&'static str, RecordType>,
}

#[derive(Debug)]
pub(super) struct RecordType {
    pub help: &'static str,
    /// Whether some [`Type::Entries`] holds it. It has an id there, which isn't among its fields.
    pub has_id: bool,
    /// A choice has the fields of all its cases, after one that names the case.
    pub fields: Vec<FieldType>,
}

#[derive(Debug)]
pub(super) struct FieldType {
    pub name: &'static str,
    pub help: &'static str,
    pub holds: Type,
    /// Whether its datum is wrapped in a `Datum::Optional`.
    pub is_optional: bool,
    /// Whether it has no datum at all while it isn't set.
    pub is_sparse: bool,
    /// The cases in which a record has this field. With none, every record has it.
    pub cases: Vec<&'static str>,
}

/// What a field holds, and in which kind of `Datum`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Type {
    /// A `Flag`.
    Flag,
    /// A `Text`: words or an id.
    Text,
    /// A `Text` that is one of the `cases` of the choice called `name`.
    Case { name: &'static str, cases: Vec<&'static str> },
    /// A `Quantity` with no formula, whose value fits a `u32`.
    Count,
    /// A `Quantity` with a value and no formula.
    Number,
    /// A `Quantity` with a value, a [`FORMULA`] or both.
    Quantity,
    /// `Numbers` that each fit a `u32`.
    Counts,
    /// `Numbers`.
    Numbers,
    /// A `List` of `Text`.
    Texts,
    /// A `Record` of this kind.
    Record(&'static str),
    /// A `List` of records of this kind.
    Records(&'static str),
    /// `Entries` of records of this kind.
    Entries(&'static str),
}

impl FieldType {
    fn new(name: &'static str, help: &'static str, holds: Type) -> Self {
        Self { name, help, holds, is_optional: false, is_sparse: false, cases: Vec::new() }
    }

    fn only_in(self, cases: &[&'static str]) -> Self {
        Self { cases: cases.to_vec(), ..self }
    }
}

impl Types {
    fn declared() -> Self {
        let mut types = Self::default();
        types.declare_formula();
        let model = Model::shape().form(None).into_iter();
        let fields = model.flat_map(|form| form.fields.iter().map(move |field| (form, field)));
        let (sections, settings): (Vec<_>, Vec<_>) = fields
            .filter(|(_, field)| !LEFT_OUT.contains(&field.name))
            .map(|(form, field)| types.field(form, field))
            .partition(|field| matches!(field.holds, Type::Entries(_)) && !field.is_optional);
        let help = "What holds for the whole project.";
        types.declare("Settings", help, settings);
        let project = FieldType::new("project", help, types.entries_of("Settings"));
        types.sections = std::iter::once(project).chain(sections).collect();
        for (section, name, cases) in hoisted() {
            types.declare_choice(name, cases);
            let holds = types.entries_of(name);
            types.sections.push(FieldType::new(section, cases.help, holds));
        }
        types
    }

    fn declare(&mut self, name: &'static str, help: &'static str, fields: Vec<FieldType>) {
        self.records.entry(name).or_insert(RecordType { help, has_id: false, fields });
    }

    fn entries_of(&mut self, name: &'static str) -> Type {
        self.records[name].has_id = true;
        Type::Entries(name)
    }

    fn declare_formula(&mut self) {
        let ops = "number name member curve chart stat_for call negate not + - * / ^ == != < <= > >= \
                   and or";
        let op = Type::Case { name: "Operation", cases: ops.split(' ').collect() };
        let node = vec![
            FieldType::new("op", "What it does.", op),
            FieldType::new("value", "The number.", Type::Number).only_in(&["number"]),
            FieldType::new("owner", "Whose it is.", Type::Text).only_in(&["member", "stat_for"]),
            FieldType::new("name", "What it reads or calls.", Type::Text)
                .only_in(&["name", "member", "curve", "chart", "stat_for", "call"]),
            FieldType::new("args", "The indices of its operands in the tree.", Type::Counts),
        ];
        self.declare("FormulaNode", "One step of a formula.", node);
        let formula = vec![
            FieldType::new("text", "The formula as written.", Type::Text),
            FieldType::new("tree", "Its nodes, from the root.", Type::Records("FormulaNode")),
        ];
        self.declare(FORMULA, "A formula that a game has to work out.", formula);
    }

    fn field(&mut self, form: &Form, field: &Field) -> FieldType {
        let holds = self.of((field.shape)());
        FieldType {
            is_optional: is_optional(form, field),
            is_sparse: is_sparse(form, field),
            ..FieldType::new(export_name(field), field.help, holds)
        }
    }

    fn of(&mut self, shape: Shape) -> Type {
        match shape {
            Shape::Flag => Type::Flag,
            Shape::Text | Shape::Description | Shape::StatOf | Shape::Name(_) => Type::Text,
            Shape::Count => Type::Count,
            Shape::Formula => Type::Quantity,
            Shape::List(item) => match self.of(item()) {
                Type::Count => Type::Counts,
                Type::Text | Type::Case { .. } => Type::Texts,
                Type::Record(name) => Type::Records(name),
                _ => Type::Records(self.declare_wrapper("Amount", item())),
            },
            Shape::Map(_, inner) => {
                let name = match inner() {
                    Shape::Record(form) => self.declare_record(form),
                    shape @ Shape::Map(Kind::Member, _) => self.declare_wrapper("ChartRow", shape),
                    shape @ Shape::Map(..) => self.declare_wrapper("Table", shape),
                    shape @ Shape::List(_) => self.declare_wrapper("Routine", shape),
                    shape @ Shape::Choice(_) => self.declare_wrapper("Brain", shape),
                    shape @ Shape::Name(_) => self.declare_wrapper("NamedId", shape),
                    shape => self.declare_wrapper("NamedAmount", shape),
                };
                self.entries_of(name)
            }
            Shape::Record(form) => Type::Record(self.declare_record(form)),
            Shape::Choice(cases) if cases.cases.iter().all(|case| case.fields.is_empty()) => {
                case_of(cases.name, cases)
            }
            Shape::Choice(cases) if hoisted().any(|(.., held)| held.name == cases.name) => {
                Type::Text
            }
            Shape::Choice(cases) => Type::Record(self.declare_choice(cases.name, cases)),
        }
    }

    /// A record around one value, since only a record can have an id, or a formula beside it.
    fn declare_wrapper(&mut self, name: &'static str, shape: Shape) -> &'static str {
        let help = match shape {
            Shape::Map(Kind::Member, _) => "The cells of one row, by column.",
            Shape::Map(..) => "Weighted entries.",
            Shape::List(_) => "The ids of effects that run in order.",
            Shape::Choice(_) => "The id of the rule that chooses a move.",
            Shape::Name(_) => "The id of what it names.",
            _ => "A number or a formula.",
        };
        let field = FieldType::new(wrapped_name(shape), help, self.of(shape));
        self.declare(name, help, vec![field]);
        name
    }

    fn declare_record(&mut self, form: &'static Form) -> &'static str {
        let mut fields = match form.name {
            "Curve" => vec![
                FieldType::new("description", "What it is for.", Type::Text),
                FieldType::new("first_level", "The level of the first value.", Type::Count),
                FieldType::new("values", "One number for each level.", Type::Numbers),
            ],
            _ => (form.fields.iter())
                .map(|field| match (form.name, field.name) {
                    ("Actor", "stats") => FieldType::new(field.name, field.help, self.stats()),
                    _ => self.field(form, field),
                })
                .collect(),
        };
        if changes_constants(form) {
            let help = "The curves that its constants change.";
            fields.push(FieldType::new("curves", help, Type::Entries("Curve")));
        }
        self.declare(form.name, form.help, fields);
        form.name
    }

    fn stats(&mut self) -> Type {
        let fields = vec![
            FieldType::new("value", "What it starts a battle at.", Type::Quantity),
            FieldType::new("by_merge", "Its start at each merge level, from 1.", Type::Numbers),
        ];
        self.declare("Stat", "One stat of an actor.", fields);
        self.entries_of("Stat")
    }

    fn declare_choice(&mut self, name: &'static str, cases: &'static Cases) -> &'static str {
        let mut fields = vec![FieldType::new("kind", "Which case it is.", case_of(name, cases))];
        for case in cases.cases {
            for field in case.fields.iter().map(|field| self.field(case, field)) {
                match fields.iter_mut().find(|known| known.name == field.name) {
                    Some(known) => {
                        debug_assert_eq!(known.holds, field.holds, "{name}.{}", field.name);
                        known.is_optional |= field.is_optional;
                        known.cases.push(case.name);
                    }
                    None => fields.push(field.only_in(&[case.name])),
                }
            }
        }
        self.declare(name, cases.help, fields);
        name
    }
}

fn case_of(name: &'static str, cases: &Cases) -> Type {
    Type::Case { name, cases: cases.cases.iter().map(|case| case.name).collect() }
}
