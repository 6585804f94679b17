//! A whole project, as an immutable value.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::model::{Data, Model, Player};
use super::resolve::Declarations;
use super::{Entries, Field, Key, Node, Place, Problem, Shape};

/// Everything that a designer has said about a game. Clones are cheap, and share their data.
///
/// Invariant: its tree conforms to the shape of [`Model`], so it can always be saved and read
/// again. Its formulas and references may still be wrong.
#[derive(Clone)]
pub struct Project(Arc<Shared>, Player);

struct Shared {
    root: Node,
    model: OnceLock<Model>,
    declarations: Arc<Declarations>,
    problems: OnceLock<Vec<Problem>>,
    /// A project that it was made from, whose model is read. It is let go once this one's is.
    earlier: Mutex<Option<Project>>,
}

impl Project {
    pub(super) fn from_conforming(root: Node) -> Self {
        Self::after(None, root)
    }

    /// A project whose model will share with this one's all that `root` leaves unchanged.
    pub(super) fn followed_by(&self, root: Node) -> Self {
        let earlier =
            if self.0.model.get().is_some() { Some(self.clone()) } else { self.earlier().clone() };
        let mut next = Self::after(earlier, root).with_player(self.1);
        if self.0.declarations.are_known()
            && super::diff_of_formulas(self, &next).is_some()
            && let Some(shared) = Arc::get_mut(&mut next.0)
        {
            shared.declarations = self.0.declarations.clone();
        }
        next
    }

    pub(super) fn after(earlier: Option<Self>, root: Node) -> Self {
        let (model, declarations, problems) = Default::default();
        Self(
            Arc::new(Shared { root, model, declarations, problems, earlier: Mutex::new(earlier) }),
            Player::Script,
        )
    }

    /// The same project, with a player for the party in all its battles. Edits keep the player, and
    /// no file holds it.
    #[must_use]
    pub fn with_player(&self, player: Player) -> Self {
        Self(self.0.clone(), player)
    }

    /// Who plays the party.
    pub fn player(&self) -> Player {
        self.1
    }

    pub(super) fn declarations(&self) -> &Declarations {
        &self.0.declarations
    }

    /// What `find` gives, which is only called once for all clones.
    pub(crate) fn problems(&self, find: impl FnOnce() -> Vec<Problem>) -> &[Problem] {
        self.0.problems.get_or_init(find)
    }

    fn earlier(&self) -> MutexGuard<'_, Option<Project>> {
        self.0.earlier.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A project that says nothing but its format.
    pub fn empty() -> Self {
        let format = ("format".into(), Node::text("1"));
        Self::from_conforming(Node::Record(Arc::new(Entries::from([format]))))
    }

    /// The whole tree.
    pub fn root(&self) -> &Node {
        &self.0.root
    }

    /// The node that is written at `place`.
    pub fn get(&self, place: &Place) -> Option<&Node> {
        self.root().at(place)
    }

    /// The project as precise types. It is read on first use, once for all clones.
    pub fn model(&self) -> &Model {
        self.0.model.get_or_init(|| {
            let earlier = self.earlier().take();
            match earlier {
                Some(earlier) => earlier.model().read_again(Some(self.root()), &Place::root()),
                None => Model::read(Some(self.root()), &Place::root()),
            }
        })
    }

    /// What `place` can hold, whether or not anything is written there.
    pub fn shape_at(&self, place: &Place) -> Option<Shape> {
        let (mut shape, mut node) = (Model::shape(), Some(self.root()));
        for key in place.keys() {
            shape = shape.child(node, key)?;
            node = node.and_then(|node| node.child(key));
        }
        Some(shape)
    }

    /// The declaration of the field at `place`. Entries and list items have none.
    pub(crate) fn field_at(&self, place: &Place) -> Option<&'static Field> {
        let (Some(Key::Name(name)), Some(parent)) = (place.keys().last(), place.parent()) else {
            return None;
        };
        self.shape_at(&parent)?.form(self.get(&parent))?.field(name)
    }

    /// The text at `place` as it is set, or else the field's default.
    pub fn text_at(&self, place: &Place) -> Option<&str> {
        match self.get(place) {
            Some(node) => node.as_text(),
            None => self.field_at(place)?.default,
        }
    }

    /// Calls `visit` on every written node with its shape, parents before their children.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&Place, Shape, &'a Node)) {
        walk(&Place::root(), Model::shape(), self.root(), visit);
    }
}

fn walk<'a>(
    place: &Place,
    shape: Shape,
    node: &'a Node,
    visit: &mut impl FnMut(&Place, Shape, &'a Node),
) {
    visit(place, shape, node);
    for (key, child) in node.children() {
        if let Some(shape) = shape.child(Some(node), &key) {
            walk(&place.child(key), shape, child, visit);
        }
    }
}

impl PartialEq for Project {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1 && self.root() == other.root()
    }
}

impl Eq for Project {}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.root().to_ron(Model::shape()))
    }
}
