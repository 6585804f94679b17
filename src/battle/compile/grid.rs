//! Compiles the units and the enemy of the hits-to-kill table.

use indexmap::IndexSet;

use super::actors::Request;
use super::{Compiler, Problems, Setting, only_errors};
use crate::battle::limits::MAX_LENGTH;
use crate::battle::rules::{Amount, BuildId, Code, StatHome, StatusKind};
use crate::battle::{Label, MoveId, Pairing, Rules, StatId, StatusId, Values};
use crate::project::model::{Loadout, Measure, Model, Opponent, Overflow};
use crate::project::resolve::Lineage;
use crate::project::resolve::words::BUILT_IN_STATS;
use crate::project::{Id, Problem, Project};

/// Everyone in the table against one enemy, ready to play.
pub(crate) struct Grid {
    pub rules: Rules,
    pub line_up: LineUp,
    /// With the table's own constants.
    pub values: Values,
}

/// Which of the table to compile.
pub(crate) struct GridPart<'a> {
    /// Some of [`Grid::units`].
    pub units: &'a [&'a Id],
    /// Without one, every arena.
    pub arena: Option<u32>,
    /// Whether the units act by their own brains.
    pub takes_turns: bool,
    /// If not, only its problems are wanted.
    pub is_played: bool,
}

pub(crate) struct LineUp {
    pub enemy: Id,
    pub merges: u32,
    pub units: Vec<GridUnit>,
    arenas: Vec<(u32, BuildId)>,
}

pub(crate) struct GridUnit {
    pub label: Label,
    pub measure: GridMeasure,
    /// One for each merge level.
    builds: Vec<BuildId>,
}

pub(crate) enum GridMeasure {
    Support,
    Hits(MoveId),
    Seconds(PerSecond),
}

pub(crate) struct PerSecond(pub(in crate::battle) Code<Amount>);

impl PerSecond {
    pub fn text(&self, rules: &Rules) -> std::sync::Arc<str> {
        rules.sites[self.0.site].text.clone()
    }
}

impl LineUp {
    pub fn arenas(&self) -> impl Iterator<Item = u32> {
        self.arenas.iter().map(|(arena, _)| *arena)
    }

    /// The enemy in each of its arenas.
    pub fn enemies(&self) -> &[(u32, BuildId)] {
        &self.arenas
    }

    /// Each cell of a unit's row, with its merge level.
    pub fn cells(&self, unit: &GridUnit) -> impl Iterator<Item = (u32, Pairing)> {
        (1..).zip(&unit.builds).flat_map(|(merge, &unit)| {
            self.arenas.iter().map(move |&(arena, enemy)| (merge, Pairing { unit, enemy, arena }))
        })
    }
}

impl Grid {
    /// The actors who have a row in the table, in order.
    pub fn units(model: &Model) -> Vec<&Id> {
        let is_measured = |id: &&Id| {
            Lineage::of(model, id).is_ok_and(|it| it.nearest(|it| it.measure.as_ref()).is_some())
        };
        model
            .actors
            .iter()
            .filter(|(_, it)| !it.template)
            .map(|(id, _)| id)
            .filter(is_measured)
            .collect()
    }

    /// Without an `enemy`, takes the first.
    pub fn compile(
        project: &Project,
        enemy: Option<&str>,
        loadout: Option<&str>,
        part: &GridPart<'_>,
    ) -> Result<Self, Problems> {
        let (grid, problems) = Self::with_problems(&Values::new(project), enemy, loadout, part)?;
        only_errors(problems).map(|()| grid)
    }

    pub(super) fn with_problems(
        base: &Values,
        enemy: Option<&str>,
        loadout: Option<&str>,
        part: &GridPart<'_>,
    ) -> Result<(Self, IndexSet<Problem>), Problem> {
        let (project, model) = (base.project(), base.project().model());
        let progression = base.progression()?;
        let (enemies, loadouts) = (&progression.enemies, &progression.loadouts);
        let enemy = enemy.or(enemies.keys().next().map(|id| &**id)).unwrap_or_default();
        let enemy = enemies.find("table enemy", enemy, &enemies.place)?;
        let loadout =
            loadout.map(|id| loadouts.find("loadout", id, &loadouts.place)).transpose()?;
        let loadout = loadout.map(|(_, loadout)| loadout);
        let overrides = || {
            progression.constants.iter().chain(loadout.into_iter().flat_map(|l| l.constants.iter()))
        };
        let setting = Setting {
            project,
            symbols: base.resolver().symbols(),
            values: base.overriding(overrides()),
            label: Label::new(&"progression".into(), "", &progression.place),
            turns: &model.turns,
            level: None,
        };
        let (rules, line_up, problems) = setting.compile(|compiler| {
            compiler.check_overrides(overrides());
            compiler.is_only_checked = !part.is_played;
            compiler.rules.is_table = true;
            compiler.rules.turns.limit = MAX_LENGTH * compiler.time_scale();
            compiler.line_up(enemy, loadout, part)
        });
        Ok((Self { rules, line_up, values: setting.values }, problems))
    }
}

impl<'m> Compiler<'m> {
    fn line_up(
        &mut self,
        (enemy, opponent): (&Id, &Opponent),
        loadout: Option<&Loadout>,
        part: &GridPart<'_>,
    ) -> LineUp {
        let values = &self.setting.values;
        let merges = self.reported(values.merge_count()).unwrap_or(1);
        let mut arenas = self.reported(values.arenas_of(opponent)).unwrap_or_default();
        arenas.retain(|arena| part.arena.is_none_or(|only| only == *arena));
        let [unit_marks, enemy_marks] =
            loadout.map(|loadout| self.loadout_marks(loadout)).unwrap_or_default();
        let enemy_lineage = self.fighter(enemy, &opponent.place);
        let arenas = (arenas.into_iter())
            .filter_map(|arena| {
                let marks = enemy_marks.iter().map(|&(mark, tier, _)| (mark, tier)).collect();
                let request = Request {
                    level: Some(arena.into()),
                    is_passive: true,
                    marks,
                    ..Request::plain(enemy_lineage.clone()?)
                };
                Some((arena, self.build(request)))
            })
            .collect();
        let mut units = Vec::new();
        for (id, actor) in part.units.iter().filter_map(|id| self.model.actors.get_key_value(id)) {
            let Ok(lineage) = Lineage::of(self.model, id) else { continue };
            let Some(measure) = lineage.nearest(|actor| actor.measure.as_ref()) else { continue };
            let measure = match &*measure.value {
                Measure::Support => None,
                Measure::Hits { of } => self.named_move(of).map(GridMeasure::Hits),
                Measure::Seconds { damage } => {
                    Some(GridMeasure::Seconds(PerSecond(self.exact(damage))))
                }
            };
            let has_tag = |tag: &Id| {
                lineage.members().iter().any(|(_, a)| a.tags.iter().any(|used| used.tag.id == *tag))
            };
            let marks: Vec<_> = (unit_marks.iter())
                .filter(|(_, _, needed)| needed.is_none_or(has_tag))
                .map(|&(mark, tier, _)| (mark, tier))
                .collect();
            let builds = (1..=if measure.is_some() { merges } else { 0 })
                .map(|merge| {
                    let (merge, marks, is_passive) =
                        (Some(merge.into()), marks.clone(), !part.takes_turns);
                    self.build(Request {
                        merge,
                        marks,
                        is_passive,
                        ..Request::plain(lineage.clone())
                    })
                })
                .collect();
            let label = Label::new(id, &actor.name, &actor.place);
            units.push(GridUnit {
                label,
                measure: measure.unwrap_or(GridMeasure::Support),
                builds,
            });
        }
        LineUp { enemy: enemy.clone(), merges, units, arenas }
    }

    pub(super) fn find_tallies(&mut self) {
        let (rules, read) = (&self.rules, &self.read_stats);
        let rolled = rules.builds.0.iter().flat_map(|build| &build.rolled).map(|(id, _)| id);
        let changing: IndexSet<_> =
            self.written_stats.iter().chain(rolled).filter(|_| rules.is_table).collect();
        let can_fail = |id: &StatId| {
            let own =
                rules.builds.0.iter().flat_map(|build| &build.limits).filter(|it| it.0 == *id);
            own.map(|it| &it.1)
                .chain(&rules.stats[*id].limit)
                .any(|it| it.overflow == Overflow::Error)
        };
        let tallies = changing.into_iter().filter_map(|id| match rules.stats[*id].home {
            StatHome::Own(offset)
                if !BUILT_IN_STATS.contains(&&*rules.stat(*id).id)
                    && !read.contains(id)
                    && !can_fail(id) =>
            {
                Some(offset)
            }
            _ => None,
        });
        self.rules.tallies = tallies.collect();
    }

    /// What a loadout gives the unit and the enemy: each mark, its tier, and any tag that it needs.
    fn loadout_marks(&mut self, loadout: &Loadout) -> [Vec<(StatusId, i64, Option<&'m Id>)>; 2] {
        use crate::project::model::Reach;
        let mut unit: Vec<_> =
            loadout.items.iter().filter_map(|name| Some((self.item(name)?, 1, None))).collect();
        let mut enemy = Vec::new();
        for (id, tier) in loadout.sets.iter() {
            let Some((id, set)) = self.reported(self.model.sets.find("set", id, &tier.place))
            else {
                continue;
            };
            let tier = self.count(tier, &[], 0, set.thresholds.len() as i64);
            let mark = self.status_id(id, &set.bonus, StatusKind::Mark);
            match set.reach {
                Reach::Tagged => unit.push((mark, tier, Some(&set.tag.id))),
                Reach::Allies => unit.push((mark, tier, None)),
                Reach::Foes => enemy.push((mark, tier, None)),
            }
        }
        [unit, enemy]
    }
}
