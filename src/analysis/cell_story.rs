//! Why one cell of the hits-to-kill table is what it is, and what would change it.
//!
//! A tipping point is found by editing the project and playing the cell again, so typing that
//! number gives that count, whatever the damage rule is.

use std::sync::Arc;

use super::trial::Trial;
use super::{Count, Progress, Stopped, TableRequest};
use crate::battle::{Detail, Event, Grid, GridMeasure, Observer, Pairing, Reason, State, Team};
use crate::formula::Number;
use crate::project::model::Formula;
use crate::project::resolve::Lineage;
use crate::project::{Edit, Node, Place, Problem, Project};

/// How many steps away a tipping point is looked for.
const MAX_STEPS: i64 = 1 << 16;

/// Where a cell is in its table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellAddress {
    /// The unit's id.
    pub unit: String,
    /// The merge level, from 1.
    pub merge: u32,
    /// The arena, from 1.
    pub arena: u32,
}

/// One line of a cell's arithmetic.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What is worked out.
    pub name: Arc<str>,
    /// Its formula.
    pub formula: Arc<str>,
    /// The names that the formula read, with their values.
    pub values: Vec<(Arc<str>, Number)>,
    /// What it came to.
    pub result: Number,
}

/// The nearest value at which a cell's count is another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TippingPoint {
    /// The value.
    pub value: Number,
    /// The count with it.
    pub count: Count,
}

/// A number of the project that decides a cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lever {
    /// The stat's id, or `damage` for a move's own damage.
    pub name: Arc<str>,
    /// Its value as it is written for this arena, before merging and modifiers.
    pub value: Number,
    /// The nearest change below it.
    pub down: Option<TippingPoint>,
    /// The nearest change above it.
    pub up: Option<TippingPoint>,
}

/// A cell's arithmetic and tipping points.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CellStory {
    /// The enemy's HP before the first hit.
    pub enemy_hp: i64,
    /// The engine's steps for the first hit with seed 0, or the damage of each second.
    pub steps: Vec<Step>,
    /// What that hit dealt.
    pub first_hit: Option<i64>,
    /// The reference's HP and damage, if it covers the cell.
    pub reference: Vec<Step>,
    /// The unit's damage. Steady damage has none, since any change shows.
    pub damage: Option<Lever>,
    /// The enemy's HP, likewise.
    pub hp: Option<Lever>,
}

/// Explains one cell of the table that `request` gives.
pub fn explain_cell(
    project: &Project,
    request: &TableRequest,
    address: &CellAddress,
    progress: &Progress,
) -> Result<CellStory, Stopped> {
    let request = &TableRequest { units: vec![address.unit.clone()], ..request.clone() };
    let probe = Probe { project, request, address, progress };
    let (grid, pairing) = probe.compile(project)?;
    let (model, measure) = (project.model(), &grid.line_up.units[0].measure);
    let unit = Lineage::of(model, &address.unit)?;
    let enemy = Lineage::of(model, &grid.line_up.enemy)?;
    let mut story = CellStory::default();

    let reference = model.progression.as_ref().and_then(|grid| grid.reference.as_ref());
    let is_steady = matches!(measure, GridMeasure::Seconds(_));
    let is_covered = unit.has_reference() && enemy.has_reference();
    if let Some(reference) = reference.filter(|_| is_covered && (is_steady || !request.is_timed)) {
        for (name, formula) in [("hp", &reference.hp), ("damage", &reference.damage)] {
            let result =
                grid.values.reference(formula, [&unit, &enemy], address.arena, address.merge)?;
            story.reference.push(Step::plain(name, &formula.text, result));
        }
    }

    let mut trial = Trial::new(&grid.rules, request);
    let id = match measure {
        GridMeasure::Support => return Ok(story),
        GridMeasure::Hits(id) => *id,
        GridMeasure::Seconds(rate) => {
            let (hp, damage) = trial.steady_damage(pairing, rate)?;
            story.enemy_hp = hp;
            story.steps.push(Step::plain("each second", &rate.text(&grid.rules), damage));
            return Ok(story);
        }
    };
    trial.show(id, pairing, &mut FirstHit(&mut story), |seen| seen.0.first_hit.is_some());
    let count = trial.count(measure, pairing).count;
    // With no figure to tip from, the search would play to the limit again and again.
    if count.error().is_some() {
        return Ok(story);
    }

    let stat = |lineage: &Lineage, name: &str| {
        let formula = lineage.nearest(|actor| actor.stats.get(name))?.clone();
        Some((Arc::from(name), formula, Place::of(["actors", lineage.own().0, "stats", name])))
    };
    let read = story.steps.iter().take(1).flat_map(|step| &step.values);
    let read = read.map(|(name, _)| name.strip_prefix("user.").unwrap_or(name));
    let mut stats: Vec<_> = read.filter_map(|name| stat(&unit, name)).collect();
    stats.sort_by_key(|(name, ..)| &**name != "damage");
    let of_move = model.moves.get(&grid.rules.move_label(id).id).and_then(|m| m.damage.clone());
    let of_move = of_move.map(|formula| ("damage".into(), formula.clone(), formula.place));
    let lever = |found: Option<(Arc<str>, Formula, Place)>, least| {
        let Some((name, formula, place)) = found else { return Ok(None) };
        let given = [("level", address.arena), ("merge", address.merge)];
        let given = given.map(|(name, value)| (name, i64::from(value).into()));
        // A rolled value has no one place to tip from.
        let Ok(value) = grid.values.evaluate(&formula, &given) else { return Ok(None) };
        let nearest = |direction| probe.nearest(&place, &value, direction, least, &count);
        Ok::<_, Stopped>(Some(Lever { name, down: nearest(-1)?, up: nearest(1)?, value }))
    };
    story.damage = lever(stats.into_iter().next().or(of_move), 0)?;
    story.hp = lever(stat(&enemy, "hp"), 1)?;
    Ok(story)
}

impl Step {
    fn plain(name: &str, formula: &Arc<str>, result: Number) -> Self {
        Self { name: name.into(), formula: formula.clone(), values: Vec::new(), result }
    }
}

/// Takes down what leads to the first hit on the enemy.
struct FirstHit<'a>(&'a mut CellStory);

impl Observer for FirstHit<'_> {
    fn detail(&self) -> Detail {
        Detail::Reasons
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        match *event {
            _ if self.0.first_hit.is_some() => {}
            Event::Hit { actor, amount, lost, .. } if state.team(actor) == Team::Enemies => {
                (self.0.first_hit, self.0.enemy_hp) = (Some(amount), state.hp(actor) + lost);
            }
            Event::Opened | Event::Used { .. } | Event::Hit { .. } => self.0.steps.clear(),
            _ => {}
        }
    }

    fn reason(&mut self, reason: Reason) {
        const MAX_LINES: usize = 24;
        if let Reason::Worked { name, working, result } = reason
            && self.0.first_hit.is_none()
            && self.0.steps.len() < MAX_LINES
        {
            self.0.steps.push(Step { name, formula: working.text, values: working.values, result });
        }
    }
}

/// Plays one cell of edited projects.
struct Probe<'a> {
    project: &'a Project,
    request: &'a TableRequest,
    address: &'a CellAddress,
    progress: &'a Progress,
}

impl Probe<'_> {
    fn compile(&self, project: &Project) -> Result<(Grid, Pairing), Stopped> {
        let CellAddress { unit, merge, arena } = self.address;
        let grid = self.request.compile(project, Some(*arena))?;
        let cells = grid.line_up.units.iter().flat_map(|unit| grid.line_up.cells(unit));
        let found = cells.filter(|(own, _)| own == merge).last().ok_or_else(|| {
            let message = format!("`{unit}` has no cell at merge {merge} in arena {arena}");
            Problem::error(&Place::of(["progression"]), message)
        })?;
        Ok((grid, found.1))
    }

    fn count_with(&self, place: &Place, value: &Number) -> Result<Count, Stopped> {
        let edit = Edit::Set { place: place.clone(), node: Node::text(value.to_string()) };
        let (grid, pairing) = self.compile(&self.project.apply(&edit)?)?;
        Ok(Trial::new(&grid.rules, self.request)
            .count(&grid.line_up.units[0].measure, pairing)
            .count)
    }

    /// Strides out in steps of the last digit of `start`, and then halves its way back.
    fn nearest(
        &self,
        place: &Place,
        start: &Number,
        direction: i64,
        least: i64,
        count: &Count,
    ) -> Result<Option<TippingPoint>, Stopped> {
        let per_unit = 10_i64.pow(start.decimal_places().unwrap_or(0).min(2) as u32);
        let room = ((start.to_f64() - least as f64) * per_unit as f64).round() as i64;
        let most = if direction < 0 { room.min(MAX_STEPS) } else { MAX_STEPS };
        let changed = |steps: i64| {
            let value = start.plus(&Number::ratio(direction * steps, per_unit).ok()?).ok()?;
            let found = self.count_with(place, &value).ok();
            let found =
                found.filter(|found| found != count && !matches!(found, Count::Failed(_)))?;
            Some(TippingPoint { value, count: found })
        };
        let (mut same, mut nearest) = (0, None);
        loop {
            self.progress.go_on()?;
            let steps = match nearest {
                None if same < most => (same * 4).clamp(1, most),
                Some((far, _)) if far - same > 1 => (same + far) / 2,
                _ => return Ok(nearest.map(|(_, point)| point)),
            };
            match changed(steps) {
                Some(point) => nearest = Some((steps, point)),
                None => same = steps,
            }
        }
    }
}
