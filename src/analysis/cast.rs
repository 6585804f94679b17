//! Who is there when an actor chooses, and so what a test state can change.

use super::{Situation, Stopped};
use crate::battle::{Battle, Paths, State};
use crate::formula::Number;
use crate::project::model::Side;
use crate::project::{Id, Project};

/// One actor at the start of a battle. A stat that is rolled has its first possible value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// What a state's keys call it, such as `rat#2`.
    pub label: String,
    /// The project's actor.
    pub id: Id,
    /// Its HP.
    pub hp: i64,
    /// Its maximum HP.
    pub max_hp: i64,
    /// Its counters, its other stats, and its side's pools.
    pub values: Vec<(Id, Number)>,
    /// The moves that its brain can choose.
    pub moves: Vec<Id>,
}

impl Situation {
    /// `actor` in the `preferred` encounter, or else in the first that lines it up, if any does.
    pub fn find(
        project: &Project,
        preferred: Option<&Id>,
        actor: &str,
    ) -> Result<Option<Self>, Stopped> {
        let has_it = |side: &Side| {
            let later = side.waves.iter().flat_map(|wave| &wave.members);
            side.members.iter().chain(later).any(|slot| &*slot.actor.id == actor)
        };
        let others = (project.model().encounters.iter())
            .filter(|(_, encounter)| has_it(&encounter.party) || has_it(&encounter.enemies));
        for encounter in preferred.into_iter().chain(others.map(|(id, _)| id)) {
            let situation = Self::new(project, encounter, actor)?;
            match situation.cast() {
                Err(Stopped::NoSuchActor { .. }) => {}
                cast => return cast.map(|_| Some(situation)),
            }
        }
        Ok(None)
    }

    /// The encounter's id.
    pub fn encounter(&self) -> &Id {
        &self.rules.encounter().id
    }

    /// Everyone who is there, before any change of state.
    pub fn cast(&self) -> Result<Vec<Member>, Stopped> {
        let (rules, mut state) = (&self.rules, State::new(&self.rules));
        self.open(&mut Battle::new(rules, &mut state, &mut Paths::default(), &mut ()), &[])?;
        let actors: Vec<_> = state.actors(rules).collect();
        let members = actors.iter().zip(state.snapshots(rules, &actors)).map(|(&actor, seen)| {
            let values =
                [seen.counters, seen.stats, state.pools(rules, state.team(actor))].concat();
            Member {
                label: state.label(rules, actor),
                id: rules.kind(state.kind(actor)).id.clone(),
                hp: seen.hp,
                max_hp: seen.max_hp,
                values: values.into_iter().map(|(id, n)| (rules.stat(id).id.clone(), n)).collect(),
                moves: (rules.moves_of(&state, actor).into_iter())
                    .map(|id| rules.move_label(id).id.clone())
                    .collect(),
            }
        });
        Ok(members.collect())
    }
}
