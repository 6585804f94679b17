//! The menus that add, change, reorder, duplicate and delete rules and entries.

use egui::{Button, Response, Ui};

use super::edits::{self, case, conditional, list, naming, set};
use super::outline::TableEntry;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::form::{Chooser, Chosen};
use crate::gui::fresh;
use crate::gui::widgets::finder;
use crate::project::model::{At, Brain, Otherwise, Table};
use crate::project::{Edit, Id, Kind, Node, Place};

/// Fills the menus of one actor's rules.
pub struct Menus<'a> {
    pub cx: &'a ViewContext<'a>,
    pub actor: &'a Id,
    pub out: &'a mut Commands,
}

/// Something picked from a menu, and the edits that create it if it is new.
type Picked<T> = Option<(T, Vec<Edit>)>;

impl Menus<'_> {
    /// Opens `menu` under `button`, until something in it is picked.
    pub fn show(self, button: &Response, menu: impl FnOnce(&mut Ui, Menus)) {
        finder::menu(button).show(|ui| {
            let before = self.out.len();
            menu(ui, Menus { out: &mut *self.out, ..self });
            if self.out.len() > before {
                ui.close();
            }
        });
    }

    fn item(&mut self, ui: &mut Ui, title: &str, edit: impl FnOnce() -> Edit) {
        if ui.button(title).clicked() {
            self.out.push(Command::Edit(edit()));
        }
    }

    /// `taken` is the table whose moves aren't offered.
    fn pick_id(&self, ui: &mut Ui, kind: Kind, taken: Option<&Place>) -> Picked<Id> {
        let project = self.cx.project;
        let chooser = Chooser {
            project,
            kind,
            current: "",
            key_of: taken,
            has_owner: false,
            offers_templates: false,
        };
        chooser.show_inside(ui).map(|Chosen { id, creation }| (id, creation))
    }

    fn pick_rule(&self, ui: &mut Ui) -> Picked<Node> {
        let model = self.cx.model;
        let mut picked = None;
        let mut named = |ui: &mut Ui, title, case, pick: &dyn Fn(&mut Ui) -> Picked<Id>| {
            if let Some((id, edits)) = ui.menu_button(title, pick).inner.flatten() {
                picked = Some((naming(case, &id), edits));
            }
        };
        named(ui, "Use a move", "Use", &|ui| self.pick_id(ui, Kind::Move, None));
        named(ui, "Draw from a table", "Table", &|ui| {
            let new = ui.button("New table").clicked().then(|| edits::new_table(model, self.actor));
            new.map(|(id, edit)| (id, vec![edit])).or(self.pick_id(ui, Kind::Table, None))
        });
        if !model.brains.is_empty() {
            named(ui, "Follow a named brain", "Brain", &|ui| self.pick_id(ui, Kind::Brain, None));
        }
        ui.separator();
        let nothing = || list("First", Vec::new());
        let ally = |pick| case(pick, [("among", case("Allies", []))]);
        for (title, node) in [
            ("If a condition holds", conditional(nothing())),
            ("Try rules in order", nothing()),
            ("Take rules in turn", list("Sequence", Vec::new())),
            ("Find a target", case("With", [("target", case("Lowest", [])), ("then", nothing())])),
            ("Try each ally", case("Each", [("target", ally("All")), ("then", nothing())])),
            ("Run effects", case("Do", [])),
            ("Wait", case("Wait", [])),
        ] {
            if ui.button(title).clicked() {
                picked = Some((node, Vec::new()));
            }
        }
        picked
    }

    /// Offers every kind of rule, and puts the one picked where `put` says.
    pub fn new_rule(&mut self, ui: &mut Ui, put: impl FnOnce(Node) -> Edit) {
        if let Some((node, created)) = self.pick_rule(ui) {
            self.out.push(Command::Edits(created.into_iter().chain([put(node)]).collect()));
        }
    }

    fn new_rule_under(&mut self, ui: &mut Ui, title: &str, put: impl FnOnce(Node) -> Edit) {
        ui.menu_button(title, |ui| self.new_rule(ui, put));
    }

    pub fn new_entry(&mut self, ui: &mut Ui, table: &Table) {
        if let Some((id, created)) = self.pick_id(ui, Kind::Move, Some(&table.place)) {
            let entry = edits::add_entry(table, &id);
            self.out.push(Command::Edits(created.into_iter().chain([entry]).collect()));
        }
    }

    fn reorder(&mut self, ui: &mut Ui, place: &Place, index: usize, count: usize) {
        let below = Some(index + 1).filter(|below| *below < count);
        for (title, to) in [("Move up", index.checked_sub(1)), ("Move down", below)] {
            if ui.add_enabled(to.is_some(), Button::new(title)).clicked() {
                self.out
                    .extend(to.map(|to| Command::Edit(Edit::Move { place: place.clone(), to })));
            }
        }
    }

    pub fn rule(&mut self, ui: &mut Ui, rule: &At<Brain>) {
        let (project, place) = (self.cx.project, &rule.place);
        let node = || edits::node_of(project, rule);
        self.new_rule_under(ui, "Change to", |node| set(place, node));
        self.item(ui, "Wrap in a condition", || set(place, conditional(node())));
        match &*rule.value {
            Brain::If { then, otherwise: None, .. } => {
                self.item(ui, "Remove the condition", || set(place, edits::node_of(project, then)));
                self.new_rule_under(ui, "Add an else", |node| set(&place.child("otherwise"), node));
            }
            Brain::Table { reweigh, .. }
                if project.get(place).is_some() || place.keys().len() == 3 =>
            {
                let with =
                    |field: &str, value| vec![set(place, node()), set(&place.child(field), value)];
                if reweigh.is_none() && ui.button("Reweigh by the top weight").clicked() {
                    self.out.push(Command::Edits(with(
                        "reweigh",
                        Node::text("max(0, weight - top + 3)"),
                    )));
                }
                if ui.button("Draw again if an entry isn't available").clicked() {
                    self.out.push(Command::Edits(with("unavailable", case("Redraw", []))));
                }
            }
            Brain::Do { then: None, .. } => {
                self.new_rule_under(ui, "Then try", |node| set(&place.child("then"), node));
            }
            Brain::Sequence { once, .. } => {
                let title =
                    if *once { "Start again after the last" } else { "Stop after the last" };
                self.item(ui, title, || set(&place.child("once"), Node::Flag(!once)));
            }
            _ => {}
        }
        ui.separator();
        if matches!(*rule.value, Brain::First { .. } | Brain::Sequence { .. }) {
            self.new_rule_under(ui, "Add a rule inside", |node| edits::add_inside(rule, node));
        }
        for (title, is_after) in [("Add a rule above", false), ("Add a rule below", true)] {
            self.new_rule_under(ui, title, |node| edits::add_beside(project, rule, is_after, node));
        }
        ui.separator();
        if let Some((list, index)) = edits::position(place) {
            self.reorder(ui, place, index, project.get(&list).map_or(0, |list| list.items().len()));
        }
        self.item(ui, "Duplicate", || edits::add_beside(project, rule, true, node()));
        if project.get(place).is_some() {
            self.item(ui, "Delete", || edits::delete(project, place));
        }
    }

    pub fn entry(&mut self, ui: &mut Ui, drawn: TableEntry) {
        let TableEntry { table, id, entry } = drawn;
        let [needs, then, otherwise] =
            ["needs", "then", "otherwise"].map(|it| entry.place.child(it));
        ui.menu_button("Change to", |ui| {
            let Some((node, created)) = self.pick_rule(ui) else { return };
            // An entry that takes its move's id needs no rule of its own.
            let move_id = match &node {
                Node::Choice("Use", _) => node.field("id").and_then(Node::as_text),
                _ => None,
            };
            let change = match move_id.filter(|new| *new == &**id || !table.contains_key(new)) {
                Some(new) => vec![
                    Edit::Remove { place: then.clone() },
                    Edit::SetId { place: entry.place.clone(), id: new.into() },
                ],
                None => vec![set(&then, node)],
            };
            self.out.push(Command::Edits(created.into_iter().chain(change).collect()));
        });
        match entry.needs {
            Some(_) => self.item(ui, "Remove the condition", || Edit::Remove { place: needs }),
            None => {
                self.item(ui, "Add a condition", || set(&needs, Node::text(edits::FIRST_CONDITION)))
            }
        }
        ui.menu_button("If it isn't available", |ui| {
            self.item(ui, "Leave it out", || Edit::Remove { place: otherwise.clone() });
            self.new_rule_under(ui, "Do this instead", |rule| {
                set(&otherwise, case("Instead", [("rule", rule)]))
            });
            self.item(ui, "Go on to the next rule", || set(&otherwise, case("FallThrough", [])));
            if matches!(entry.otherwise, Otherwise::Redraw { .. }) {
                self.new_rule_under(ui, "After the last draw", |rule| {
                    set(&otherwise.child("fallback"), rule)
                });
            } else {
                self.item(ui, "Draw again", || set(&otherwise, case("Redraw", [])));
            }
        });
        ui.separator();
        self.reorder(ui, &entry.place, table.get_index_of(id).unwrap_or(0), table.len());
        if ui.button("Duplicate").clicked()
            && let Some((edits, _)) = fresh::duplicate(self.cx.project, &entry.place)
        {
            self.out.push(Command::Edits(edits));
        }
        self.item(ui, "Delete", || Edit::Remove { place: entry.place.clone() });
    }
}
