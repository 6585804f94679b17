//! Targets on the cells of the hits-to-kill table. Each tests all that a cell's hits can be.

use super::{TargetResult, Test};
use crate::analysis::count::ENDLESS;
use crate::analysis::{
    Cell, Count, Row, RowKind, Stopped, TableRequest, hits_to_kill_unless_cancelled,
};
use crate::battle::Values;
use crate::formula::Number;
use crate::project::Problem;
use crate::project::model::{Formula, Goal};

/// Stands for any number of hits, at the open end of a range.
const VERY_MANY: u64 = 1 << 60;

impl Test<'_> {
    pub(super) fn cells(
        &self,
        rule: &Formula,
        enemy: Option<&str>,
    ) -> Result<TargetResult, Stopped> {
        let values = Values::new(self.project);
        let needs_reference = values.reads(rule, "reference_hits");
        let number = |count: u64| Number::from(count as i64);
        let request = TableRequest { enemy: enemy.map(str::to_owned), ..Default::default() };
        self.each_cell(&request, |_, cell| {
            let mut given =
                vec![("merge", number(cell.merge.into())), ("arena", number(cell.arena.into()))];
            if let Some(Count::Hits(hits)) = cell.reference {
                given.push(("reference_hits", number(hits)));
            } else if needs_reference {
                return Ok(None);
            }
            let may_never_fall = cell.count.spread().is_some_and(|it| it.never > 0.0);
            let Some(ends) = cell.count.hits().filter(|it| it[0] != ENDLESS && !may_never_fall)
            else {
                return Ok(Some(false));
            };
            let between = cell.count.spread().into_iter().flat_map(|it| &it.chances);
            let mut all = Vec::from_iter(ends.into_iter().chain(between.map(|(hits, _)| *hits)));
            all.dedup();
            for hits in all {
                given.push(("hits", number(hits.min(VERY_MANY))));
                if values.evaluate(rule, &given)?.is_zero() {
                    return Ok(Some(false));
                }
                given.pop();
            }
            Ok(Some(true))
        })
    }

    pub(super) fn band(&self, goal: &Goal) -> Result<TargetResult, Stopped> {
        let Some(band) = Values::new(self.project).band(self.id, goal)? else {
            return Ok(self.exact("cells", 0, &[]));
        };
        let units = band.units.iter().map(ToString::to_string).collect();
        let request =
            TableRequest { enemy: Some(band.enemy.to_string()), units, ..Default::default() };
        let [low, high] = band.hits;
        self.each_cell(&request, |row, cell| {
            let is_inside =
                cell.count.hits().is_some_and(|[least, most]| low <= least && most <= high);
            Ok(band.covers(&row.unit.id, cell.merge, cell.arena).then_some(is_inside))
        })
    }

    /// `holds` gives nothing for a cell that the target leaves out.
    fn each_cell(
        &self,
        request: &TableRequest,
        holds: impl Fn(&Row, &Cell) -> Result<Option<bool>, Problem>,
    ) -> Result<TargetResult, Stopped> {
        let table = hits_to_kill_unless_cancelled(self.project, request, self.progress)?;
        let (mut tested, mut sampled, mut failures) = (0, 0, Vec::new());
        for (row, cell) in table.cells().filter(|(row, _)| row.kind == RowKind::Hits) {
            let Some(holds) = holds(row, cell)? else { continue };
            tested += 1;
            sampled += usize::from(cell.count.spread().is_some_and(|it| it.trials.is_some()));
            if !holds {
                let Cell { merge, arena, count, .. } = cell;
                failures.push(format!(
                    "`{}`, merge {merge}, arena {arena} ({})",
                    row.unit.id,
                    count.spelled()
                ));
            }
        }
        let mut result = self.exact(&format!("cells against `{}`", table.enemy), tested, &failures);
        if sampled > 0 {
            result.finding += &format!("; {sampled} of them could only be sampled");
        }
        Ok(result)
    }
}
