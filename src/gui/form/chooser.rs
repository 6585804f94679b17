//! The list that opens to pick an id: type to narrow it, or to name something new.

use std::sync::Arc;

use egui::{Button, Key, Margin, Popup, PopupCloseBehavior, Response, ScrollArea, TextEdit, Ui};
use indexmap::IndexSet;

use crate::gui::command::{Command, Commands};
use crate::gui::fresh;
use crate::gui::names::{entry_name, place_name};
use crate::gui::theme::Text;
use crate::project::{Edit, Id, Kind, Node, Place, Project, Shape};

const WIDTH: f32 = 240.0;
/// Typing finds the rest.
const MOST_SHOWN: usize = 100;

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

/// An id, and the edit that creates it if it is new.
pub struct Chosen {
    pub id: Id,
    pub creation: Option<Edit>,
}

impl Chosen {
    /// Creates it if need be, and makes `edit`, as one undo step.
    pub fn and(self, edit: Edit) -> Command {
        Command::Edits(self.creation.into_iter().chain([edit]).collect())
    }
}

#[derive(Clone)]
struct Search {
    typed: String,
    has_had_focus: bool,
    /// Each id and what it is shown as. They are gathered once, when the list opens.
    options: Arc<[(Id, String)]>,
}

/// What people see for an id.
pub fn label(project: &Project, kind: Kind, id: &str) -> String {
    match kind {
        // These are known by how formulas spell them.
        Kind::Constant | Kind::Stat | Kind::Derived | Kind::Step | Kind::Curve => id.into(),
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
            let kept = ui.data(|data| data.get_temp(button.id)).filter(|_| !button.clicked());
            let mut search: Search = kept.unwrap_or_else(|| Search {
                typed: String::new(),
                has_had_focus: false,
                options: self.options(),
            });
            let chosen = self.list(ui, &mut search, out);
            ui.data_mut(|data| data.insert_temp(button.id, search));
            chosen.inspect(|_| ui.close())
        });
        shown?.inner
    }

    fn list(&self, ui: &mut Ui, search: &mut Search, out: &mut Commands) -> Option<Chosen> {
        let hint = match self.kind {
            Kind::Level => "Type a level",
            Kind::Path => "Find a value",
            _ if search.options.is_empty() => "Type a name",
            _ => "Find, or type a new name",
        };
        let field = TextEdit::singleline(&mut search.typed).margin(Margin::symmetric(7, 3));
        let field = ui.add(field.hint_text(hint).desired_width(f32::INFINITY));
        let field = field.accessible_name("Find or name");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !search.has_had_focus && !ui.is_sizing_pass() {
            search.has_had_focus = field.has_focus();
            field.request_focus();
        }
        ui.add_space(2.0);

        let typed = search.typed.trim();
        let wanted = typed.to_lowercase();
        let found: Vec<_> = (search.options.iter())
            .filter(|(id, label)| {
                let text = format!("{id} {label}").to_lowercase();
                wanted.split_whitespace().all(|word| text.contains(word))
            })
            .collect();
        let existing = |id: &Id| Chosen { id: id.clone(), creation: None };
        let mut chosen = None;
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for (id, label) in found.iter().take(MOST_SHOWN) {
                if ui.add(Button::selectable(**id == *self.current, label).truncate()).clicked() {
                    chosen = Some(existing(id));
                }
            }
            if found.len() > MOST_SHOWN {
                ui.label(Text::Caption.of(format!("and {} more", found.len() - MOST_SHOWN)));
            }
        });
        let new_id = self.id_for(typed);
        let exact = (search.options.iter())
            .find(|(id, label)| **id == *new_id || **id == *typed || label == typed);
        let mut offers = if exact.is_none() { self.offers(&new_id) } else { Vec::new() };
        if let Some(index) = offers.iter().position(|(words, _)| ui.button(words).clicked()) {
            chosen = Some(offers.swap_remove(index).1);
        }
        if is_entered && !typed.is_empty() {
            let best = exact.or(found.first().copied()).map(|(id, _)| existing(id));
            chosen = best.or(offers.into_iter().next().map(|(_, new)| new));
        }
        self.link(ui, out);
        chosen
    }

    fn id_for(&self, typed: &str) -> String {
        let is_literal = self.has_owner || matches!(self.kind, Kind::Level | Kind::Path);
        if is_literal { typed.into() } else { fresh::id_for(typed) }
    }

    /// The ways to use an id that isn't in the list.
    fn offers(&self, id: &str) -> Vec<(String, Chosen)> {
        let is_taken = self.key_of.is_some_and(|map| self.project.get(&map.child(id)).is_some());
        if id.is_empty() || is_taken || !self.suits(id) {
            return Vec::new();
        }
        let is_declared_here = self.kind == Kind::Stat || self.key_of == self.home().as_ref();
        let creation = fresh::entry(self.project, self.kind, id.into());
        let creation = creation.filter(|_| !is_declared_here);
        // A table's row can lead to a rule instead of a move, and then has a name of its own.
        let is_row = self.kind == Kind::Move && self.key_of.is_some();
        let words = format!("New {} “{id}”", self.kind.noun());
        let row = (format!("A row “{id}” for a rule"), Chosen { id: id.into(), creation: None });
        let new = (words, Chosen { id: id.into(), creation });
        [new].into_iter().chain(is_row.then_some(row)).collect()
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
            Kind::Stat | Kind::Reference => project.walk(&mut |_, shape, node| match shape {
                Shape::Map(held, _) if held == kind => {
                    ids.extend(node.entries().into_iter().flat_map(|map| map.keys().cloned()));
                }
                Shape::Name(named) if named == kind => ids.extend(node.as_text().map(Id::from)),
                _ => {}
            }),
            _ => ids.extend(self.home().iter().flat_map(|map| fresh::ids(project, map).cloned())),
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
