//! The value of any one formula at the start of a battle.

use std::cell::RefCell;

use super::bind::Binding;
use crate::battle::fast::Value;
use crate::battle::{Battle, Paths, Rules, Seeded, State};
use crate::formula::Number;
use crate::project::model::Formula;
use crate::project::resolve::{Lineage, Reference, Resolver, Scope};
use crate::project::{Id, Kind, Place, Project};

/// What a formula comes to before anyone has acted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpeningValue {
    /// The value.
    pub value: Number,
    /// The actor that was its `user`.
    pub user: Id,
    /// The actor that was its `target`: the user's first foe.
    pub target: Id,
    /// Whether dice were rolled as the battle opened, so that another seed may give another value.
    pub is_rolled: bool,
}

/// The value of `formula` at the start of `encounter`, for the first actor there that it concerns.
///
/// There is none if it concerns no one there, rolls dice, reads what only a hit or a filter has,
/// or can't be worked out.
pub fn opening_value(
    project: &Project,
    encounter: &str,
    formula: &Formula,
    seed: u64,
) -> Option<OpeningValue> {
    let resolver = Resolver::new(project);
    let scope = Scope::user();
    let resolved =
        resolver.formula_in(formula, &scope.with_target().without_dice("a preview")).ok()?;
    // Without its local, a name might be read as the constant or the stat that the local hides.
    if resolver
        .formula(formula)
        .ok()?
        .term
        .readings()
        .any(|(it, _)| matches!(it, Reference::Local(_)))
    {
        return None;
    }
    let code = RefCell::new(None);
    let rules = Rules::compile_with(project, encounter, false, |compiler| {
        let term = compiler.bound(&resolved.term, Binding::at(&formula.place));
        code.replace(Some(compiler.scaled(&formula.place, term, 1).map(Value::into_amount)));
    });
    let (rules, code) = (rules.ok()?, code.into_inner()?);
    let slots = rules.sides.iter().flat_map(|side| side.waves.iter().flat_map(|wave| wave.iter()));
    let mut actors = slots.map(|slot| &rules.kind(rules.builds[slot.0].kind).id);
    let user = actors.find(|actor| concerns(project, actor, &formula.place))?;

    let mut state = State::new(&rules);
    let read = Battle::new(&rules, &mut state, &mut Seeded::new(seed), &mut ()).probe(user, &code);
    let (value, target) = read?;
    let mut paths = Paths::default();
    Battle::new(&rules, &mut State::new(&rules), &mut paths, &mut ()).probe(user, &code);
    Some(OpeningValue { value, user: user.clone(), target, is_rolled: paths.turn() })
}

/// The kinds of entries that belong to whoever names them. All others but actors concern everyone.
const OWNED: [Kind; 4] = [Kind::Move, Kind::Table, Kind::Brain, Kind::Routine];

fn concerns(project: &Project, actor: &str, place: &Place) -> bool {
    let model = project.model();
    let is_in = |kind: &Kind| place.is_within(&Place::of([kind.section()]));
    let Some(lineage) =
        Lineage::so_far(model, actor).filter(|_| OWNED.iter().chain(&[Kind::Actor]).any(is_in))
    else {
        return true;
    };
    let mut own = Vec::from_iter(lineage.members().iter().map(|(_, actor)| actor.place.clone()));
    own.extend(
        project.named_from(&own, &OWNED).iter().map(|(kind, id)| Place::of([kind.section(), id])),
    );
    own.iter().any(|entry| place.is_within(entry))
}
