//! The HP that the table's enemy really starts with, after its modifiers and its opening hooks.

use super::trial::Loaded;
use super::{Stopped, TableRequest};
use crate::battle::{Battle, Grid, State};
use crate::project::Project;

/// The enemy's arenas, or `only` one, each with the least and the most HP there. One that the enemy
/// can't enter is left out.
pub fn enemy_hp(
    project: &Project,
    request: &TableRequest,
    only: Option<u32>,
) -> Result<Vec<(u32, [i64; 2])>, Stopped> {
    let Grid { rules, line_up, .. } = request.compile_with(project, &[], only)?;
    let mut state = State::new(&rules);
    let in_arena = |&(arena, enemy)| {
        let all = Loaded::ALL.map(|mut dice| {
            state.restart(&rules);
            Battle::new(&rules, &mut state, &mut dice, &mut ()).hp_on_entering(enemy, arena).ok()
        });
        Some((arena, [*all.iter().flatten().min()?, *all.iter().flatten().max()?]))
    };
    Ok(line_up.enemies().iter().filter_map(in_arena).collect())
}
