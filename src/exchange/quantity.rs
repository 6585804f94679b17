//! Tells the formulas that are fixed from those that depend on the battle.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::datum::{Datum, Quantity, Record};
use crate::battle::Values;
use crate::formula::{self, Binary, Expr, Number, Syntax};
use crate::project::model::{Formula, Model};
use crate::project::resolve::{Reference, Setup};
use crate::project::{Id, Node, Place, Problem, Project};

pub(super) struct Quantities {
    pub values: Values,
    /// The values within each record that gives some constants other ones.
    overridden: IndexMap<Place, Values>,
    /// The constants, curves and charts that differ within any of those.
    varying: HashSet<Id>,
}

impl Quantities {
    pub fn new(project: &Project) -> Result<Self, Problem> {
        let (model, values, mut overridden) = (project.model(), Values::new(project), Vec::new());
        for (id, encounter) in model.encounters.iter() {
            let setup = Setup::of(model, id)?;
            if setup.constants().next().is_some() {
                overridden.push((encounter.place.clone(), values.overriding(setup.constants())));
            }
        }
        if let Some(table) = &model.progression {
            overridden.push((table.place.clone(), values.overriding(table.constants.iter())));
            overridden.extend(table.loadouts.values().map(|loadout| {
                let constants = table.constants.iter().chain(loadout.constants.iter());
                (loadout.place.clone(), values.overriding(constants))
            }));
        }
        let mut varying = HashSet::default();
        for (_, other) in &overridden {
            let differs = |id: &&Id| {
                let is_curve = model.curves.contains_key(id);
                let is_chart = model.charts.contains_key(id);
                model.constants.contains_key(id) && other.constant(id) != values.constant(id)
                    || is_curve && other.curve(id) != values.curve(id)
                    || is_chart && other.chart(id) != values.chart(id)
            };
            let ids = model.constants.keys().chain(model.curves.keys()).chain(model.charts.keys());
            let new = Vec::from_iter(ids.filter(|id| !varying.contains(*id)).filter(differs));
            varying.extend(new.into_iter().cloned());
        }
        Ok(Self { values, overridden: overridden.into_iter().collect(), varying })
    }

    /// The values within the encounter, progression or loadout at `place`.
    pub fn values_within(&self, place: &Place) -> &Values {
        self.overridden.get(place).unwrap_or(&self.values)
    }

    pub fn of(&self, source: &Formula) -> Result<Quantity, Problem> {
        let place = &source.place;
        let value_in = |values: &Values| values.evaluate(source, &[]).ok();
        let value = value_in(&self.values);
        let is_fixed = value.is_some()
            && (!self.may_vary(source) || self.overridden.values().all(|it| value_in(it) == value));
        Ok(Quantity {
            value: value.map(|value| in_range(value, place)).transpose()?,
            formula: (!is_fixed).then(|| self.text_and_tree(source)).transpose()?,
        })
    }

    fn may_vary(&self, source: &Formula) -> bool {
        let varies = |reference: &Reference| match reference {
            Reference::Constant(id) | Reference::Curve(id) | Reference::Chart(id) => {
                self.varying.contains(id)
            }
            _ => true,
        };
        !self.varying.is_empty()
            && (self.values.resolver().formula(source))
                .is_ok_and(|it| it.term.readings().any(|(reference, _)| varies(reference)))
    }

    pub fn text_and_tree(&self, source: &Formula) -> Result<Record, Problem> {
        let place = &source.place;
        let expr = formula::parse(&source.text).map_err(|e| Problem::in_formula(place, e))?;
        let mut tree = Vec::new();
        flatten(&expr, place, self.values.project().model(), &mut tree)?;
        let tree = Datum::List(tree.into_iter().map(Datum::Record).collect());
        Ok(Record::from([("text", Datum::text(&source.text)), ("tree", tree)]))
    }
}

pub(super) fn formula_at(node: &Node, place: &Place) -> Formula {
    Formula { text: node.as_text().unwrap_or_default().into(), place: place.clone() }
}

/// Refuses a number that a game's widest type would read as infinity.
pub(super) fn in_range(value: Number, place: &Place) -> Result<Number, Problem> {
    if value.to_f64().is_finite() {
        return Ok(value);
    }
    Err(Problem::error(place, "a number here is beyond 1.8e308, so no game could read it"))
}

/// Adds a node for `expr` and then those below it, and gives its index.
fn flatten(
    expr: &Expr,
    place: &Place,
    model: &Model,
    tree: &mut Vec<Record>,
) -> Result<usize, Problem> {
    let (op, details) = match &expr.syntax {
        Syntax::Number(value) => {
            ("number", vec![("value", Datum::number(in_range(value.clone(), place)?))])
        }
        Syntax::Name(name) => ("name", vec![("name", Datum::text(&name.text))]),
        Syntax::Member(owner, name) => {
            ("member", vec![("owner", Datum::text(&owner.text)), ("name", Datum::text(&name.text))])
        }
        Syntax::Index(None, name, keys)
            if keys.len() > 1 || model.curves.contains_key(&name.text) =>
        {
            (
                if keys.len() > 1 { "chart" } else { "curve" },
                vec![("name", Datum::text(&name.text))],
            )
        }
        Syntax::Index(owner, name, _) => {
            let owner = Datum::text(owner.as_ref().map_or("user", |owner| &owner.text));
            ("stat_for", vec![("owner", owner), ("name", Datum::text(&name.text))])
        }
        Syntax::Call(function, _) => ("call", vec![("name", Datum::text(function.name()))]),
        Syntax::Negate(_) => ("negate", Vec::new()),
        Syntax::Not(_) => ("not", Vec::new()),
        Syntax::Binary(operator, ..) => (symbol(*operator), Vec::new()),
    };
    let index = tree.len();
    tree.push([("op", Datum::text(op))].into_iter().chain(details).collect());
    let mut args = Vec::new();
    for child in expr.children() {
        args.push(Number::from(flatten(child, place, model, tree)? as i64));
    }
    tree[index].insert("args", Datum::Numbers(args));
    Ok(index)
}

fn symbol(operator: Binary) -> &'static str {
    match operator {
        Binary::Or => "or",
        Binary::And => "and",
        Binary::Equal => "==",
        Binary::NotEqual => "!=",
        Binary::Less => "<",
        Binary::AtMost => "<=",
        Binary::Greater => ">",
        Binary::AtLeast => ">=",
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::Divide => "/",
        Binary::Power => "^",
    }
}
