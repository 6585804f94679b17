//! Turns the HP that is wanted in an arena into an edit of the number behind it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::middle;
use crate::analysis::{TableRequest, enemy_hp};
use crate::battle::Values;
use crate::formula::Number;
use crate::gui::edit::{Reshaper, curve_points};
use crate::gui::jobs::Outcome;
use crate::gui::progression::setup::curve_for_hp;
use crate::gui::widgets::{Knob, Writer, list};
use crate::project::model::{CurveShape, Formula, Model};
use crate::project::resolve::Lineage;
use crate::project::{Edit, Id, Project};

/// How often a guess is bettered.
const MOST_GUESSES: usize = 8;

/// The stat that gives an actor its HP, and its formula.
pub fn written_hp<'a>(model: &'a Model, actor: &str) -> Option<(&'static str, &'a Formula)> {
    let lineage = Lineage::of(model, actor).ok()?;
    ["hp", "max_hp"]
        .into_iter()
        .find_map(|stat| Some((stat, lineage.nearest(|it| it.stats.get(stat))?)))
}

/// Takes the HP for the arena `first`, or a list for the enemy's arenas from there on.
pub(super) fn writer(project: &Project, request: &TableRequest, first: u32) -> Writer {
    let (project, request) = (project.clone(), request.clone());
    Arc::new(move |text| {
        let all = enemy_hp(&project, &request, None).map_err(|it| it.to_string())?;
        let (values, mut wanted) = (list::values(text)?, BTreeMap::new());
        let mut arenas = all.iter().map(|(arena, _)| *arena).filter(|arena| *arena >= first);
        let too_many = format!(
            "there are {} values, and arenas for only {}; add arenas first",
            values.len(),
            arenas.clone().count()
        );
        for (own, text) in values {
            let hp = text.parse::<Number>().map_err(|_| format!("`{text}` isn't a number"))?;
            wanted.insert(own.or_else(|| arenas.next()).ok_or(&too_many)?, hp.to_f64());
        }
        let enemy = request.enemy.as_deref().unwrap_or_default();
        let (mut edits, first) = (Vec::new(), *wanted.keys().next().ok_or("there is no value")?);
        if wanted.len() == 1 {
            return Ok(vec![
                Solver { project: &project, request: &request, enemy }
                    .edit(first, wanted[&first])?,
            ]);
        }
        // Values of their own need a curve that is a list.
        edits.extend(curve_for_hp(&project, enemy).unwrap_or_default());
        let mut next = project.apply_all(&edits).map_err(|it| it.to_string())?;
        let (id, _) = Values::new(&next)
            .curve_behind_hp(enemy, first)
            .ok_or("the HP follows no curve, so it can't take a list")?;
        if matches!(next.model().curves[&id].shape, CurveShape::Formula { .. }) {
            edits.push(Reshaper { project: &next, id: &id }.put(BTreeMap::new())?);
            next = project.apply_all(&edits).map_err(|it| it.to_string())?;
        }
        for (arena, hp) in wanted {
            let edit = Solver { project: &next, request: &request, enemy }.edit(arena, hp)?;
            next = next.apply(&edit).map_err(|it| it.to_string())?;
            edits.push(edit);
        }
        Ok(edits)
    })
}

struct Solver<'a> {
    project: &'a Project,
    request: &'a TableRequest,
    enemy: &'a str,
}

impl Solver<'_> {
    /// Changes the first number that moves the HP, of the curve's value there or else of the HP itself.
    fn edit(&self, arena: u32, wanted: f64) -> Outcome<Edit> {
        let values = Values::new(self.project);
        let on_curve = values
            .curve_behind_hp(self.enemy, arena)
            .and_then(|(id, level)| self.value_at(&values, &id, level));
        let formulas =
            on_curve.iter().chain(written_hp(self.project.model(), self.enemy).map(|it| it.1));
        let mut knobs = formulas.flat_map(|formula| Knob::all(self.project, formula));
        knobs
            .find_map(|knob| self.turn(&knob, arena, wanted))
            .ok_or_else(|| format!("no number of the project moves the HP in arena {arena}"))
    }

    /// The formula that gives a curve's level. Between two points, it is that of a new point.
    fn value_at(&self, values: &Values, id: &Id, level: u32) -> Option<Formula> {
        let curve = self.project.model().curves.get(id)?;
        let own = curve_points(curve).into_iter().find(|point| point.0 == level as usize);
        match (&curve.shape, own) {
            (CurveShape::Formula { formula, .. }, _) | (_, Some((_, formula))) => {
                Some(formula.clone())
            }
            (CurveShape::Points { values: points }, None) => {
                let value = values.curve(id).ok()?.at(level)?.clone();
                let text = value.to_decimal(if value.to_f64().abs() < 10.0 { 2 } else { 0 });
                Some(Formula { text: text.into(), place: points.place.child(&*level.to_string()) })
            }
            (CurveShape::List { .. }, None) => None,
        }
    }

    /// Finds the knob's value by secants, in its own last digit unless that is too coarse.
    fn turn(&self, knob: &Knob, arena: u32, wanted: f64) -> Option<Edit> {
        let (digits, percent) =
            knob.text().strip_suffix('%').map_or((knob.text(), ""), |it| (it, "%"));
        let start = digits.parse::<Number>().ok()?;
        let (mut places, start) = (start.decimal_places().unwrap_or(2).min(9), start.to_f64());
        let try_out = |value: f64, places: usize| {
            let text = format!("{:.places$}", if start >= 0.0 { value.max(0.0) } else { value });
            let edit = knob.set(&format!("{text}{percent}"));
            let hp = enemy_hp(&self.project.apply(&edit).ok()?, self.request, Some(arena))
                .ok()?
                .pop()?
                .1;
            Some((text.parse::<f64>().ok()?, middle(hp) as f64, edit))
        };
        let step = |places: usize| 0.1_f64.powi(places as i32);
        let mut tried = vec![try_out(start, places)?];
        let mut nudged = [0.05, 1.0]
            .into_iter()
            .filter_map(|share| try_out(start + (start.abs() * share).max(step(places)), places));
        tried.push(nudged.find(|it| it.1 != tried[0].1)?);
        for _ in 0..MOST_GUESSES {
            let [.., (x0, y0, _), (x1, y1, _)] = tried[..] else { break };
            let slope = (y1 - y0) / (x1 - x0);
            if y1 == wanted || !slope.is_normal() {
                break;
            }
            while places < 6 && slope.abs() * step(places) > (wanted.abs() / 10.0).max(1.0) {
                places += 1;
            }
            let Some(next) = try_out(x1 + (wanted - y1) / slope, places) else { break };
            tried.push(next);
        }
        tried
            .into_iter()
            .min_by(|a, b| (a.1 - wanted).abs().total_cmp(&(b.1 - wanted).abs()))
            .map(|it| it.2)
    }
}
