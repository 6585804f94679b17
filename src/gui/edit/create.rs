//! The small prompt that names a new entry and creates it.

use std::sync::Arc;

use egui::{Key, Label, Margin, Popup, PopupCloseBehavior, Response, TextEdit, Ui};
use indexmap::IndexSet;

use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::recipes::Recipe;
use crate::gui::theme::Text;
use crate::gui::widgets::{self, format};
use crate::gui::{fresh, units};
use crate::project::{Edit, Entries, Id, Kind, Node, Place};

/// The others can be picked on the status's page.
const MOST_STATS: usize = 12;

/// What a button adds.
#[derive(Clone, Copy, PartialEq)]
pub enum Newcomer {
    Entry(Kind),
    /// An actor who can join the enemies of the encounter that is being played.
    Enemy,
    /// An actor who can join its party.
    PartyMember,
    Template,
}

#[derive(Clone, Default)]
struct Answers {
    name: String,
    recipe: Option<Recipe>,
    stat: Option<Id>,
    stays_out: bool,
    has_had_focus: bool,
}

impl Newcomer {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Entry(kind) => kind.noun(),
            Self::Enemy => "enemy",
            Self::PartyMember => "party member",
            Self::Template => "template",
        }
    }

    fn kind(self) -> Kind {
        if let Self::Entry(kind) = self { kind } else { Kind::Actor }
    }

    /// The line-up that it can join. One that is inherited would be replaced, and so is left alone.
    fn line_up(self, cx: &ViewContext) -> Option<Place> {
        let side = match self {
            Self::Enemy => "enemies",
            Self::PartyMember => "party",
            Self::Entry(_) | Self::Template => return None,
        };
        let encounter = cx.model.encounters.get(cx.live.encounter.as_ref()?)?;
        let members = encounter.place.child(side).child("members");
        (encounter.like.is_none() || cx.project.get(&members).is_some()).then_some(members)
    }

    /// Opens the prompt under `button` when that is clicked.
    pub fn prompt(self, button: &Response, cx: &ViewContext, out: &mut Commands) {
        Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(280.0);
            let kept = ui.data(|data| data.get_temp(button.id)).filter(|_| !button.clicked());
            let mut answers: Answers = kept.unwrap_or_default();
            if self.ask(ui, cx, &mut answers) {
                out.extend(self.create(cx, &answers).into_iter().flatten());
                ui.close();
            }
            ui.data_mut(|data| data.insert_temp(button.id, answers));
        });
    }

    /// Returns whether the answers are final.
    fn ask(self, ui: &mut Ui, cx: &ViewContext, answers: &mut Answers) -> bool {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.label(Text::Heading.of(format!("New {}", self.noun())));
        let field = TextEdit::singleline(&mut answers.name).margin(Margin::symmetric(7, 3));
        let field = ui.add(field.hint_text("Name").desired_width(f32::INFINITY));
        let field = field.accessible_name(format!("Name of the new {}", self.noun()));
        if !answers.has_had_focus && !ui.is_sizing_pass() {
            answers.has_had_focus = field.has_focus();
            field.request_focus();
        }
        if let Some(place) = self.place(cx, &answers.name) {
            ui.label(Text::Caption.of(place.to_string()));
        }
        self.ask_purpose(ui, cx, answers);
        if let Some(encounter) = self.line_up(cx).and(cx.live.encounter.as_ref()) {
            let mut joins = !answers.stays_out;
            ui.checkbox(&mut joins, format!("Line up in {}", cx.encounter_name(encounter)));
            answers.stays_out = !joins;
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.spacing_mut().button_padding.x = 10.0;
        ui.horizontal(|ui| widgets::primary_button(ui, "Create")).inner.clicked() || is_entered
    }

    fn ask_purpose(self, ui: &mut Ui, cx: &ViewContext, answers: &mut Answers) {
        let recipes = Recipe::all(self.kind());
        answers.recipe = answers.recipe.or(recipes.first().copied());
        ui.horizontal_wrapped(|ui| {
            for &recipe in recipes {
                ui.selectable_value(&mut answers.recipe, Some(recipe), recipe.words()[0]);
            }
        });
        let Some(recipe) = answers.recipe else { return };
        ui.add(Label::new(Text::Caption.of(recipe.words()[1])).wrap());
        if recipe.changes_a_stat() {
            let given = cx.model.actors.values().flat_map(|actor| actor.stats.keys());
            let is_number = |id: &&Id| cx.model.stat_rule(id).is_none_or(|it| it.holds.is_none());
            let stats: IndexSet<_> = given.filter(|id| &***id != "hp").filter(is_number).collect();
            let options = stats.into_iter().map(|id| (Some(id.clone()), format::name("", id)));
            ui.horizontal_wrapped(|ui| {
                for (stat, name) in
                    [(None, "Damage dealt".into())].into_iter().chain(options).take(MOST_STATS)
                {
                    ui.radio_value(&mut answers.stat, stat, name);
                }
            });
        }
    }

    fn place(self, cx: &ViewContext, name: &str) -> Option<Place> {
        let name =
            if fresh::id_for(name).is_empty() { &format!("new {}", self.noun()) } else { name };
        Some(fresh::home(self.kind())?.child(&fresh::id_in(cx.project, self.kind(), name)))
    }

    fn create(self, cx: &ViewContext, answers: &Answers) -> Option<[Command; 2]> {
        let (name, place) = (answers.name.trim(), self.place(cx, &answers.name)?);
        let id = place.keys().last()?.to_string();
        let joins_table = self == Self::PartyMember && cx.model.progression.is_some();
        let mut edits =
            match joins_table.then(|| units::like_peers(cx.project, &id.as_str().into())).flatten()
            {
                Some(edits) => edits,
                None if let Some(recipe) = answers.recipe => {
                    recipe.edits(cx.project, &id, answers.stat.as_ref())
                }
                None => vec![fresh::entry(cx.project, self.kind(), id.as_str().into())?],
            };
        edits.extend(fresh::naming(cx.project, &place, name));
        if self == Self::Template {
            edits.push(Edit::Set { place: place.child("template"), node: Node::Flag(true) });
        }
        if let Some(place) = self.line_up(cx).filter(|_| !answers.stays_out) {
            let node = Node::Record(Arc::new(Entries::from([("actor".into(), Node::text(id))])));
            edits.push(Edit::Insert { place, index: usize::MAX, id: None, node });
        }
        Some([Command::Edits(edits), Command::Reveal(place)])
    }
}
