//! The value of any one formula at the start of a battle.

use std::cell::RefCell;

use foldhash::HashSet;

use super::scope::Scope;
use crate::battle::{Battle, Paths, Rules, Seeded, State};
use crate::formula::Number;
use crate::project::model::Formula;
use crate::project::{Id, Key, Kind, Node, Place, Project, Shape};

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
    let code = RefCell::new(None);
    let rules = Rules::compile_with(project, encounter, false, |compiler| {
        code.replace(Some(compiler.exact(formula, &Scope::pair().without_dice("a preview"))));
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

/// The sections whose entries belong to whoever names them. All others concern everyone.
const OWNED: [(Kind, &str); 5] = [
    (Kind::Actor, "actors"),
    (Kind::Move, "moves"),
    (Kind::Table, "tables"),
    (Kind::Brain, "brains"),
    (Kind::Routine, "routines"),
];

fn concerns(project: &Project, actor: &str, place: &Place) -> bool {
    if !OWNED.iter().any(|(_, section)| place.is_within(&Place::of([section]))) {
        return true;
    }
    let (mut unvisited, mut seen) = (vec![Place::of(["actors", actor])], HashSet::default());
    while let Some(entry) = unvisited.pop() {
        if place.is_within(&entry) {
            return true;
        }
        let (Some(node), Some(shape)) = (project.get(&entry), project.shape_at(&entry)) else {
            continue;
        };
        if !seen.insert(entry.clone()) {
            continue;
        }
        if let [Key::Name(section), Key::Name(id)] = entry.keys()
            && &**section == "actors"
        {
            unvisited.push(Place::of(["tables", id]));
            let like = node.field("like").and_then(Node::as_text);
            unvisited.extend(like.map(|like| Place::of(["actors", like])));
        }
        add_conduct(node, shape, &mut unvisited);
    }
    false
}

/// Adds the moves, tables, brains and routines that `node` names.
fn add_conduct(node: &Node, shape: Shape, found: &mut Vec<Place>) {
    let entry = |kind: Kind, id: &str| {
        let owned = OWNED.iter().find(|(owned, _)| *owned == kind && kind != Kind::Actor);
        owned.map(|(_, section)| Place::of([section, id]))
    };
    if let (Shape::Name(kind), Some(id)) = (shape, node.as_text()) {
        found.extend(entry(kind, id));
    }
    for (key, child) in node.children() {
        if let (Shape::Map(kind, _), Key::Name(id)) = (shape, &key) {
            found.extend(entry(kind, id));
        }
        if let Some(shape) = shape.child(Some(node), &key) {
            add_conduct(child, shape, found);
        }
    }
}
