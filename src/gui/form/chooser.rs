//! The list that opens to pick an id: type to narrow it, or to name something new.

use std::sync::Arc;

use egui::{Button, Popup, PopupCloseBehavior, Response, Ui};
use indexmap::IndexSet;

use crate::gui::command::{Command, Commands};
use crate::gui::fresh;
use crate::gui::names::{entry_name, place_name};
use crate::gui::recipes::Recipe;
use crate::gui::widgets::finder::{self, Offer};
use crate::project::model::stat_for;
use crate::project::{Edit, Id, Kind, Node, Place, Project, Shape};

const WIDTH: f32 = 280.0;

/// What can be picked.
pub struct Chooser<'a> {
    pub project: &'a Project,
    pub kind: Kind,
    /// The id that is picked now, if any.
    pub current: &'a str,
    /// The map that the id will be a key of. Its other keys aren't offered.
    pub key_of: Option<&'a Place>,
    /// Whether a stat may be the target's.
    pub has_owner: bool,
    /// Whether templates are among the actors offered. They never fight.
    pub offers_templates: bool,
}

/// An id, and the edits that create it if it is new.
pub struct Chosen {
    pub id: Id,
    pub creation: Vec<Edit>,
}

impl Chosen {
    /// Creates it if need be, and makes `edit`, as one undo step.
    pub fn and(self, edit: Edit) -> Command {
        Command::Edits(self.creation.into_iter().chain([edit]).collect())
    }
}

/// What people see for an id.
pub fn label(project: &Project, kind: Kind, id: &str) -> String {
    match kind {
        // These are known by how formulas spell them.
        Kind::Constant | Kind::Stat | Kind::Derived | Kind::Step | Kind::Curve | Kind::Value => {
            id.into()
        }
        Kind::Path => project.resolve(id).map_or_else(|_| id.into(), |it| place_name(project, &it)),
        _ if fresh::home(kind).is_some() => entry_name(project, kind, id),
        _ => id.into(),
    }
}

impl Chooser<'_> {
    /// Opens under `button` when that is clicked.
    pub fn show(&self, button: &Response, out: &mut Commands) -> Option<Chosen> {
        let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.show(|ui| {
            ui.set_width(if self.kind == Kind::Path { 1.6 * WIDTH } else { WIDTH });
            // They are gathered once, when the list opens.
            let kept = ui.data(|data| data.get_temp(button.id)).filter(|_| !button.clicked());
            let options: Arc<[(Id, String)]> = kept.unwrap_or_else(|| self.options());
            ui.data_mut(|data| data.insert_temp(button.id, options.clone()));
            let chosen = self.list(ui, &options);
            self.link(ui, out);
            chosen
        });
        shown?.inner
    }

    /// The same inside a menu that is open already.
    pub fn show_inside(&self, ui: &mut Ui) -> Option<Chosen> {
        ui.set_width(WIDTH);
        self.list(ui, &self.options())
    }

    fn list(&self, ui: &mut Ui, options: &[(Id, String)]) -> Option<Chosen> {
        let hint = match self.kind {
            Kind::Level => "Type a level".into(),
            Kind::Path => "Find a value".into(),
            _ if options.is_empty() => "Type a name".into(),
            kind => format!("Find, or name a new {}", kind.noun()),
        };
        let known = options.iter().map(|(id, label)| {
            let chosen = Chosen { id: id.clone(), creation: Vec::new() };
            Offer::new(chosen, label).also_known_as(id).current(**id == *self.current)
        });
        finder::find_or_name(ui, &hint, known, |typed| self.offers(typed, options))
    }

    /// The ways to use a name that isn't in the list.
    fn offers(&self, typed: &str, options: &[(Id, String)]) -> Vec<Offer<Chosen>> {
        let (project, kind) = (self.project, self.kind);
        let is_literal = self.has_owner || matches!(kind, Kind::Level | Kind::Path);
        let id = Id::from(if is_literal { typed.into() } else { fresh::id_for(typed) });
        let is_taken = self.key_of.is_some_and(|map| project.get(&map.child(&id)).is_some());
        if options.iter().any(|(known, _)| *known == id) {
            return vec![Offer::new(
                Chosen { id: id.clone(), creation: Vec::new() },
                label(project, kind, &id),
            )];
        } else if id.is_empty() || is_taken || !self.suits(&id) {
            return Vec::new();
        }
        let is_declared_here =
            matches!(kind, Kind::Stat | Kind::Value) || self.key_of == self.home().as_ref();
        let home = self.home().filter(|_| !is_declared_here);
        let id = if home.is_some() { fresh::id_in(project, kind, &id) } else { id };
        let new = |what: &str, edits: Vec<Edit>| {
            let naming = home.as_ref().and_then(|it| fresh::naming(project, &it.child(&id), typed));
            let chosen =
                Chosen { id: id.clone(), creation: edits.into_iter().chain(naming).collect() };
            Offer::new(chosen, format!("New {what} “{id}”"))
        };
        let recipes = Recipe::all(kind).iter().map(|recipe| {
            let [name, help] = recipe.words();
            new(&name.to_lowercase(), recipe.edits(project, &id, None)).help(help)
        });
        let mut offers = Vec::from_iter(recipes);
        if offers.is_empty() {
            let entry = home.as_ref().and_then(|_| fresh::entry(project, kind, id.clone()));
            offers.push(new(kind.noun(), entry.into_iter().collect()));
        }
        // A table's row can lead to a rule instead of a move, and then has a name of its own.
        if kind == Kind::Move && self.key_of.is_some() {
            let row = Chosen { id: id.clone(), creation: Vec::new() };
            offers.push(Offer::new(row, format!("A row “{id}” for a rule")));
        }
        offers
    }

    fn suits(&self, id: &str) -> bool {
        let flag = || self.project.get(&Place::of(["actors", id, "template"]));
        self.kind != Kind::Actor
            || self.offers_templates
            || !matches!(flag(), Some(Node::Flag(true)))
    }

    fn home(&self) -> Option<Place> {
        fresh::home(self.kind)
    }

    fn link(&self, ui: &mut Ui, out: &mut Commands) {
        let place = match self.kind {
            _ if self.current.is_empty() => None,
            Kind::Path => (self.project.values(Some(self.current)).ok())
                .and_then(|values| Some(values.first()?.place.clone())),
            _ => (self.home().filter(|home| Some(home) != self.key_of))
                .map(|home| home.child(self.current))
                .filter(|place| self.project.get(place).is_some()),
        };
        let Some(place) = place else { return };
        ui.separator();
        let words = format!("Go to {}", label(self.project, self.kind, self.current));
        if ui.add(Button::new(words).truncate()).clicked() {
            out.push(Command::Reveal(place));
            ui.close();
        }
    }

    fn options(&self) -> Arc<[(Id, String)]> {
        let (project, kind) = (self.project, self.kind);
        let mut ids = IndexSet::<Id>::new();
        match kind {
            Kind::Path => {
                let values = project.values(None).unwrap_or_default();
                ids.extend(values.into_iter().map(|value| value.path.into()));
            }
            // Using one of these anywhere is what declares it.
            Kind::Member => ids.extend(
                project.model().kinds.keys().flat_map(|it| project.model().members(it)).cloned(),
            ),
            Kind::Stat | Kind::Reference | Kind::Value => {
                project.walk(&mut |_, shape, node| match shape {
                    Shape::Map(held, _) if held == kind => {
                        ids.extend(node.entries().into_iter().flat_map(|map| map.keys().cloned()));
                    }
                    Shape::Name(named) if named == kind => ids.extend(node.as_text().map(Id::from)),
                    _ => {}
                })
            }
            _ => ids.extend(self.home().iter().flat_map(|map| fresh::ids(project, map).cloned())),
        }
        for (stat, rule) in project.model().stats.iter().filter(|_| kind == Kind::Stat) {
            let Some(each) = &rule.for_each else { continue };
            ids.shift_remove(stat);
            ids.extend(project.model().members(&each.id).map(|member| stat_for(stat, member)));
        }
        if self.has_owner {
            ids.extend(ids.clone().iter().map(|stat| format!("target.{stat}").into()));
        }
        let is_taken =
            |id: &Id| self.key_of.is_some_and(|map| project.get(&map.child(id)).is_some());
        (ids.into_iter())
            .filter(|id| {
                !id.is_empty() && (**id == *self.current || !is_taken(id) && self.suits(id))
            })
            .map(|id| (id.clone(), label(project, kind, &id)))
            .collect()
    }
}
