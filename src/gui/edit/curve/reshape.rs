//! The edits that give a curve another shape, another length or other values.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::curve_points;
use crate::battle::limits::MAX_LEVEL;
use crate::battle::{CurveValues, Values};
use crate::formula::{ArithmeticError, Number, Round};
use crate::gui::jobs::Outcome;
use crate::gui::widgets::{Change, Writer, list};
use crate::project::model::{Curve, CurveShape};
use crate::project::{Edit, Id, Node, Project};

/// Longer numbers are rounded, since no one could edit them.
const MAX_DIGITS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    List,
    Points,
    Formula,
}

impl Shape {
    pub fn of(curve: &Curve) -> Self {
        match curve.shape {
            CurveShape::List { .. } => Self::List,
            CurveShape::Points { .. } => Self::Points,
            CurveShape::Formula { .. } => Self::Formula,
        }
    }
}

/// The text of each level that has a value of its own.
pub type Levels = BTreeMap<u32, String>;

pub struct Reshaper<'a> {
    pub project: &'a Project,
    pub id: &'a str,
}

fn written(number: &Number) -> String {
    Some(number.to_string())
        .filter(|text| text.len() <= MAX_DIGITS)
        .unwrap_or_else(|| number.to_decimal(6))
}

impl Reshaper<'_> {
    fn curve(&self) -> &Curve {
        &self.project.model().curves[self.id]
    }

    fn values(&self) -> Outcome<Arc<CurveValues>> {
        Values::new(self.project)
            .curve(self.id)
            .map_err(|problem| format!("Mend the curve first. {problem}"))
    }

    fn given(&self) -> Levels {
        let points = curve_points(self.curve()).into_iter();
        points.map(|(level, formula)| (level as u32, formula.text.to_string())).collect()
    }

    fn set(&self, case: &'static str, fields: Vec<(&str, Node)>) -> Edit {
        let fields = fields.into_iter().map(|(name, node)| (name.into(), node)).collect();
        Edit::Set {
            place: self.curve().place.child("shape"),
            node: Node::Choice(case, Arc::new(fields)),
        }
    }

    fn set_levels(&self, shape: Shape, levels: Levels) -> Edit {
        let levels =
            levels.into_iter().map(|(level, text)| (level.to_string().into(), Node::text(text)));
        if shape == Shape::Points {
            self.set("Points", vec![("values", Node::Map(Arc::new(levels.collect())))])
        } else {
            self.set(
                "List",
                vec![("values", Node::List(Arc::new(levels.map(|(_, node)| node).collect())))],
            )
        }
    }

    /// The same values in another shape. Levels before the first point get that point's value.
    pub fn convert(&self, shape: Shape) -> Outcome<Edit> {
        let (values, mut given) = (self.values()?, self.given());
        let points: Vec<_> = values.points().collect();
        let bends = bends(&points).map_err(|error| error.to_string())?;
        let ((first, start), (last, _)) = (points[0], points[points.len() - 1]);
        if shape == Shape::Formula {
            let formula = Node::text(formula_through(&points, &bends));
            let edit = self.set(
                "Formula",
                vec![("formula", formula), ("levels", Node::text(last.to_string()))],
            );
            let is_sound =
                self.project.apply(&edit).and_then(|next| Values::new(&next).curve(self.id));
            return is_sound
                .map(|_| edit)
                .map_err(|_| "This curve bends too often for one formula.".into());
        }
        given.retain(|_, text| text.parse::<Number>().is_err());
        let levels = (1..=last).filter_map(|level| {
            let is_kept = shape == Shape::List
                || level == first
                || level == last
                || bends.contains_key(&level);
            let number = || is_kept.then(|| written(values.at(level).unwrap_or(start)));
            Some((level, given.remove(&level).or_else(number)?))
        });
        Ok(self.set_levels(shape, levels.collect()))
    }

    /// Gives `level` a value of its own: the one it has, or else the nearest level's.
    pub fn add(&self, level: u32) -> Edit {
        let mut given = self.given();
        let on_curve = self.values().ok().and_then(|values| values.at(level).map(written));
        let nearest = given.iter().min_by_key(|(other, _)| other.abs_diff(level));
        let text = on_curve.or(nearest.map(|(_, text)| text.clone())).unwrap_or("1".into());
        given.entry(level).or_insert(text);
        self.set_levels(Shape::of(self.curve()), given)
    }

    /// Takes one value for `level`, or a list of them for the levels from there on.
    pub fn writer(&self, level: u32) -> Writer {
        let (project, id) = (self.project.clone(), Id::from(self.id));
        Arc::new(move |text| {
            let values = (level..)
                .zip(list::values(text)?)
                .map(|(next, (own, text))| (own.unwrap_or(next), text));
            Ok(vec![Reshaper { project: &project, id: &id }.put(values.collect())?])
        })
    }

    /// Gives these levels these values. A formula becomes a list, and a list grows.
    pub fn put(&self, values: Levels) -> Outcome<Edit> {
        if let Some(level) = values.keys().find(|&&level| !(1..=MAX_LEVEL).contains(&level.into()))
        {
            return Err(format!("a level must be from 1 to {MAX_LEVEL}, not {level}"));
        }
        let points = curve_points(self.curve());
        if let Some((&level, text)) = values.first_key_value().filter(|_| values.len() == 1)
            && let Some((_, formula)) = points.iter().find(|point| point.0 == level as usize)
        {
            return Ok(Edit::Set { place: formula.place.clone(), node: Node::text(text.as_str()) });
        }
        let mut given = match Shape::of(self.curve()) {
            Shape::Formula => {
                self.values()?.points().map(|(level, it)| (level, written(it))).collect()
            }
            Shape::List | Shape::Points => self.given(),
        };
        given.extend(values);
        let has_gaps = given.keys().next_back().is_some_and(|&last| last as usize != given.len());
        let is_points = has_gaps || Shape::of(self.curve()) == Shape::Points;
        Ok(self.set_levels(if is_points { Shape::Points } else { Shape::List }, given))
    }

    /// Scales or shifts exactly these levels. What is scaled is rounded to `snap`.
    pub fn change(
        &self,
        levels: RangeInclusive<u32>,
        change: &Change,
        snap: Option<&Number>,
    ) -> Outcome<Edit> {
        let (values, from, to) = (self.values()?, *levels.start(), *levels.end());
        if !values.points().any(|(level, _)| levels.contains(&level)) {
            return Err(format!("The curve has no level from {from} to {to}."));
        }
        if let CurveShape::Formula { formula, .. } = &self.curve().shape {
            let mut text = change.applied_to(&formula.text)?;
            if !values.points().all(|(level, _)| levels.contains(&level)) {
                text = format!("if(level >= {from} and level <= {to}, {text}, {})", formula.text);
            }
            return Ok(Edit::Set { place: formula.place.clone(), node: Node::text(text) });
        }
        // Points on both sides of each end keep the other levels where they are.
        let mut given = self.given();
        for level in [from.saturating_sub(1), from, to, to.saturating_add(1)] {
            if let Some(value) = values.at(level) {
                given.entry(level).or_insert_with(|| written(value));
            }
        }
        for (_, text) in given.range_mut(levels) {
            *text = changed(text, change, snap)?;
        }
        Ok(self.set_levels(Shape::of(self.curve()), given))
    }
}

/// The levels at which the slope changes, and by how much. It is 0 before the first.
fn bends(points: &[(u32, &Number)]) -> Result<BTreeMap<u32, Number>, ArithmeticError> {
    let (mut bends, mut before) = (BTreeMap::new(), Number::ZERO);
    for pair in points.windows(2) {
        let slope = pair[1].1.minus(pair[0].1)?;
        if slope != before {
            bends.insert(pair[0].0, slope.minus(&before)?);
        }
        before = slope;
    }
    Ok(bends)
}

/// Steady growth if that fits, and otherwise straight lines with a term for each bend.
fn formula_through(points: &[(u32, &Number)], bends: &BTreeMap<u32, Number>) -> String {
    let (first, start) = points[0];
    let mut ratios = points.windows(2).map(|pair| pair[1].1.over(pair[0].1).ok());
    if let Some(Some(ratio)) = ratios.next()
        && bends.len() > 1
        && ratios.all(|other| other.as_ref() == Some(&ratio))
    {
        let base = if ratio.decimal_places().is_some() && ratio > Number::ZERO {
            ratio.to_string()
        } else {
            format!("({ratio})")
        };
        return format!("{start} * {base} ^ (level - {first})");
    }
    bends.iter().fold(start.to_string(), |formula, (level, slope)| {
        let (sign, size) =
            (if *slope < Number::ZERO { '-' } else { '+' }, slope.to_string().replace('-', ""));
        let distance =
            if *level == 1 { "(level - 1)".into() } else { format!("max(0, level - {level})") };
        format!("{formula} {sign} {size} * {distance}")
    })
}

/// One level's text after `change`. A number that is scaled is rounded to `snap`.
fn changed(text: &str, change: &Change, snap: Option<&Number>) -> Outcome<String> {
    let text = change.applied_to(text)?;
    let Ok(number) = text.parse::<Number>() else { return Ok(text) };
    match snap.filter(|_| !matches!(change, Change::Add(_))) {
        Some(step) => (number.over(step).and_then(|steps| steps.round(Round::Nearest).times(step)))
            .map(|snapped| written(&snapped))
            .map_err(|error| error.to_string()),
        None if text.len() > MAX_DIGITS => Ok(written(&number)),
        None => Ok(text),
    }
}
