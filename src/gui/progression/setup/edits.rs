//! What the form's fields read from any project, and the edits that they make.

use super::growth::{Growth, Numbers};
use crate::battle::Values;
use crate::battle::limits::MAX_LEVEL;
use crate::formula::{self, Number, Syntax};
use crate::gui::edit::{Reshaper, curve_points};
use crate::gui::fresh::{self, choice, map, record};
use crate::gui::jobs::Outcome;
use crate::gui::progression::hp::written_hp;
use crate::gui::recipes::free_name;
use crate::project::model::{CurveShape, Formula, Model};
use crate::project::{Edit, Id, Node, Place, Problem, Project, typed_value};

pub(super) fn set(place: Place, text: impl ToString) -> Edit {
    Edit::Set { place, node: Node::text(text.to_string()) }
}

pub(super) fn message(problem: Problem) -> String {
    problem.message
}

/// The constant's formula, if `formula` is only the name of one.
pub(super) fn through<'a>(model: &'a Model, formula: &'a Formula) -> &'a Formula {
    model.constants.get(formula.text.trim()).map_or(formula, |constant| &constant.value)
}

pub(super) fn new_constant(id: &Id, value: &str) -> Edit {
    Edit::Set { place: Place::of(["constants", id]), node: record([("value", Node::text(value))]) }
}

fn numbers(values: &Values, curve: &str) -> Option<Numbers> {
    let all = values.curve(curve).ok()?;
    let written = curve_points(&values.project().model().curves[curve]).into_iter();
    let places = written
        .filter_map(|(level, _)| all.at(level as u32))
        .map(|it| it.decimal_places().unwrap_or(2));
    Some(Numbers {
        values: all.points().map(|(_, it)| it.to_f64()).collect(),
        places: places.max().unwrap_or(0).min(6),
    })
}

/// Sets the number of arenas. Curves that reached the last arena reach the new one, and so do bosses.
pub(super) fn arenas(project: &Project, text: &str) -> Outcome<Vec<Edit>> {
    let (model, before) = (project.model(), Values::new(project));
    let progression = before.progression().map_err(message)?;
    let place = &through(model, &progression.arenas).place;
    let mut edits = vec![set(place.clone(), typed_value(text)?)];
    let count =
        Values::new(&project.apply_all(&edits).map_err(message)?).arena_count().map_err(message)?;
    let Ok(old) = before.arena_count() else { return Ok(edits) };
    let mut of_bosses = Vec::new();
    for (id, enemy) in progression.enemies.iter() {
        let arenas = before.arenas_of(enemy).unwrap_or_default();
        of_bosses.extend(
            arenas.last().and_then(|&last| before.curve_behind_hp(id, last)).map(|it| it.0),
        );
        let Some(&every) = enemy.arenas.first() else { continue };
        let is_regular =
            enemy.arenas.iter().copied().eq((every..=old).step_by(every.max(1) as usize))
                && enemy.arenas.len() > 1;
        let kept: Vec<u32> = match is_regular {
            true => (every..=count).step_by(every as usize).collect(),
            false => enemy.arenas.iter().copied().filter(|arena| *arena <= count).collect(),
        };
        // No arenas at all would read as every arena.
        edits.extend(kept.is_empty().then(|| set(enemy.place.child("every"), 0)));
        let node = fresh::list(kept.iter().map(|arena| Node::text(arena.to_string())));
        edits.push(Edit::Set { place: enemy.place.child("arenas"), node });
    }
    for (id, curve) in model.curves.iter() {
        let Some(last) = before.curve(id).ok().and_then(|it| it.points().last().map(|it| it.0))
        else {
            continue;
        };
        if last >= count || count <= old || last < old && !of_bosses.contains(id) {
            continue;
        }
        let more = || numbers(&before, id).ok_or("")?.extended((count - last) as usize);
        match &curve.shape {
            CurveShape::Formula { levels, .. } if through(model, levels).place == *place => {}
            CurveShape::Formula { levels, .. } => edits.push(set(levels.place.clone(), count)),
            CurveShape::List { .. } => {
                edits.push(Reshaper { project, id }.put((last + 1..).zip(more()?).collect())?)
            }
            CurveShape::Points { .. } => edits.push(
                Reshaper { project, id }
                    .put(more()?.pop().map(|it| (count, it)).into_iter().collect())?,
            ),
        }
    }
    Ok(edits)
}

/// The edits that put an enemy's HP on a flat curve of its own, if it is one number.
pub fn curve_for_hp(project: &Project, enemy: &str) -> Option<Vec<Edit>> {
    let (stat, hp) =
        written_hp(project.model(), enemy).filter(|(_, it)| it.text.parse::<Number>().is_ok())?;
    let values = Values::new(project);
    // An encounter may be at a level past the last arena.
    let levels = project
        .model()
        .encounters
        .values()
        .filter_map(|it| values.whole(it.level.as_ref()?, &[], 1..=MAX_LEVEL).ok());
    let count = levels.fold(values.arena_count().ok()?.into(), i64::max);
    let id = free_name(
        project,
        &format!(
            "{}_hp",
            Some(fresh::id_for(enemy))
                .filter(|it| it.starts_with(char::is_alphabetic))
                .unwrap_or("enemy".into())
        ),
    );
    let values = fresh::list((0..count).map(|_| Node::text(hp.text.clone())));
    Some(vec![
        Edit::Set {
            place: Place::of(["curves", &id]),
            node: record([("shape", choice("List", [("values", values)]))]),
        },
        set(Place::of(["actors", enemy, "stats", stat]), format!("{id}[level]")),
    ])
}

/// An enemy's HP, where that is a number or a curve of plain numbers and nothing more.
#[derive(Clone)]
pub(super) struct HpCurve {
    /// What makes it a curve, if it isn't one yet.
    first_edits: Vec<Edit>,
    project: Project,
    pub id: Id,
    pub numbers: Numbers,
    pub arenas: usize,
}

impl HpCurve {
    pub fn of(project: &Project, enemy: &str) -> Option<Self> {
        let first_edits = curve_for_hp(project, enemy).unwrap_or_default();
        let project = project.apply_all(&first_edits).ok()?;
        let Syntax::Index(None, curve, keys) =
            formula::parse(&written_hp(project.model(), enemy)?.1.text).ok()?.syntax
        else {
            return None;
        };
        let (values, id) = (Values::new(&project), Id::from(curve.text));
        let points = curve_points(project.model().curves.get(&id)?);
        let is_plain = points.iter().any(|it| it.0 == 1)
            && points.iter().all(|it| it.1.text.parse::<Number>().is_ok());
        let (numbers, arenas) = (numbers(&values, &id)?, values.arena_count().ok()? as usize);
        let is_by_level =
            matches!(&keys[..], [key] if key.as_name().is_some_and(|it| it.text == "level"));
        (is_plain && is_by_level && numbers.values.len() >= arenas).then_some(Self {
            first_edits,
            project,
            id,
            numbers,
            arenas,
        })
    }

    /// Gives it this shape, and another first (0) or last (1) value if one is typed.
    pub fn reshaped(&self, growth: Growth, typed: Option<(usize, &str)>) -> Outcome<Vec<Edit>> {
        let mut ends = self.numbers.ends(self.arenas);
        if let Some((end, text)) = typed {
            let refusal = || format!("`{}` isn't a whole number above 0", text.trim());
            // HP is whole, so a comma before three digits can only mark thousands.
            let is_grouped = text.trim().split(',').skip(1).all(|group| group.len() == 3);
            let digits = if is_grouped { text.replace(',', "") } else { text.to_owned() };
            let value = typed_value(&digits)?.parse::<Number>().ok();
            let value =
                value.filter(|it| it.is_integer() && *it > Number::ZERO).ok_or_else(refusal)?;
            ends[if self.arenas == 1 { 0 } else { end }] = value.to_f64();
        }
        let values = self.numbers.reshaped(self.arenas, growth, ends)?.into_iter().map(Node::text);
        let place = self.project.model().curves[&self.id].place.child("shape");
        let edit = Edit::Set { place, node: choice("List", [("values", fresh::list(values))]) };
        Ok([&self.first_edits[..], &[edit]].concat())
    }
}

/// Adds a boss like `enemy`, in every so many arenas.
pub(super) fn new_boss(project: &Project, enemy: &str, every: &str) -> Outcome<Vec<Edit>> {
    const FACTOR: &str = "4";
    let (stat, hp) = written_hp(project.model(), enemy).ok_or("the enemy has no HP")?;
    let [every_id, factor] = ["boss_every", "boss_factor"].map(|id| free_name(project, id));
    let id = fresh::free_id(project, &Place::of(["actors"]), "boss");
    let is_one_term = !hp.text.contains(['+', '-', '<', '>', '=', ' ']);
    let hp = if is_one_term {
        format!("{} * {factor}", hp.text)
    } else {
        format!("({}) * {factor}", hp.text)
    };
    let boss = record([("like", Node::text(enemy)), ("stats", map([(stat, Node::text(hp))]))]);
    Ok(vec![
        new_constant(&every_id, &typed_value(every)?),
        new_constant(&factor, FACTOR),
        Edit::Set { place: Place::of(["actors", &id]), node: boss },
        Edit::Set {
            place: Place::of(["progression", "enemies", &id]),
            node: record([("every", Node::text(every_id))]),
        },
    ])
}

/// Has players reach the next merge level every so many arenas.
pub(super) fn merge_pace(project: &Project, every: &str) -> Outcome<Vec<Edit>> {
    let id = free_name(project, "merge_every");
    Ok(vec![
        new_constant(&id, &typed_value(every)?),
        set(Place::of(["progression", "usual_merge"]), format!("ceil(level / {id})")),
    ])
}
