//! The single controls that sentences and sheets are made of.

use egui::{
    Align, Checkbox, Layout, Popup, PopupCloseBehavior, Response, Sense, Ui, UiBuilder, vec2,
};

use super::button::{drop_down, drop_down_width, text_width};
use super::chooser::{self, Chooser};
use super::spot::Spot;
use super::{Form, text, words};
use crate::gui::command::Command;
use crate::gui::fresh;
use crate::gui::theme::{self, CONTROL_HEIGHT};
use crate::gui::variant::mark;
use crate::gui::widgets::finder::{self, Offer};
use crate::gui::widgets::{Field, message, spotlight};
use crate::project::{Cases, Kind, Node, Place, Shape};

/// Fields grow in steps of this, so that those of about the same length line up.
const WIDTH_STEP: f32 = 24.0;
const NUMBER_WIDTH: f32 = 48.0;
const WORDS_WIDTH: f32 = 144.0;
/// What a row keeps free for its menu.
const MENU_ROOM: f32 = CONTROL_HEIGHT + 8.0;

/// Lists the cases of a choice under `button`, and returns the one that is clicked.
pub fn pick_case(
    button: &Response,
    cases: &'static Cases,
    current: &str,
) -> Option<&'static crate::project::Form> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(340.0);
        let offer = |case: &'static crate::project::Form| {
            Offer::new(case, words::in_menu(cases, case))
                .help(case.help)
                .current(case.name == current)
        };
        finder::find(ui, words::usual_first(cases).map(offer))
    });
    shown?.inner
}

impl<'a> Form<'a> {
    /// Makes room in a row for one control, whose id depends only on its place and its `role`.
    pub(super) fn cell(&self, ui: &mut Ui, place: &Place, role: &str, width: f32) -> Ui {
        let width = width.min(ui.max_rect().width() - MENU_ROOM).max(CONTROL_HEIGHT);
        let (rect, _) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::hover());
        let builder = UiBuilder::new().scope_id(self.id.with((place, role))).max_rect(rect);
        ui.new_child(builder.layout(Layout::top_down(Align::Min)))
    }

    pub(super) fn name_of(&self, place: &Place) -> String {
        words::control(self.cx.project, place)
    }

    /// Notes the problems at `place` for the end of the row, and returns whether one is an error.
    pub(super) fn note_problems(&mut self, place: &Place) -> bool {
        let mut is_wrong = false;
        for problem in self.cx.live.problems().iter().filter(|problem| problem.place == *place) {
            is_wrong |= problem.is_error();
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
        is_wrong
    }

    /// The one control of a leaf, or the picker of a choice's case. A flag is captioned `word`.
    pub(super) fn control(&mut self, ui: &mut Ui, spot: &Spot<'a>, word: &str) {
        let (name, is_wrong) = (self.name_of(&spot.place), self.note_problems(&spot.place));
        let fitted = (text_width(ui, spot.text()) / WIDTH_STEP).ceil() * WIDTH_STEP;
        let response = match spot.shape {
            Shape::Formula => {
                let is_member = self
                    .cx
                    .model
                    .kinds
                    .values()
                    .any(|it| it.members.iter().any(|it| *it.id == *spot.text()));
                let least =
                    if spot.text().is_empty() || is_member { WORDS_WIDTH } else { NUMBER_WIDTH };
                // A long formula is cut short rather than parted from its verb.
                let room = ui.available_size_before_wrap().x - MENU_ROOM;
                let width = fitted.max(least).min(room.max(2.0 * WORDS_WIDTH));
                let mut ui = self.cell(ui, &spot.place, "", width);
                let field = Field::at(name, spot.place.clone(), spot.text())
                    .takes_focus(spotlight::takes_focus(ui.ctx(), &spot.place));
                match super::typed_list::from_item(self.cx.project, &spot.place) {
                    Some(writer) => field.written_by(writer),
                    None => field,
                }
                .show(&mut ui, self.cx, self.out);
                return;
            }
            Shape::Flag => {
                let mut ui = self.cell(ui, &spot.place, "", text_width(ui, word) + 6.0);
                let mut is_on = matches!(spot.node, Some(Node::Flag(true)));
                let response = ui.add(Checkbox::new(&mut is_on, word)).accessible_name(name);
                if response.changed() {
                    spotlight::open(ui.ctx(), &spot.place);
                    self.out.push(Command::Edit(spot.set(Node::Flag(is_on))));
                }
                response
            }
            Shape::Count | Shape::Text | Shape::Description => {
                let is_count = matches!(spot.shape, Shape::Count);
                let least = match spot.shape {
                    Shape::Count => NUMBER_WIDTH,
                    // Descriptions end at one edge, however long each is.
                    Shape::Description => ui.available_size_before_wrap().x - MENU_ROOM,
                    _ => WORDS_WIDTH,
                };
                let fitted = if matches!(spot.shape, Shape::Description) { 0.0 } else { fitted };
                let mut ui = self.cell(ui, &spot.place, "", fitted.max(least));
                let line = Spot {
                    shape: if is_count { Shape::Count } else { Shape::Text },
                    ..spot.clone()
                };
                // Without a name, people see the id in words.
                let owner = spot.place.parent().filter(|owner| {
                    let map = owner.parent().and_then(|map| self.cx.project.shape_at(&map));
                    matches!(map, Some(Shape::Map(..)))
                });
                let id = owner
                    .filter(|_| spot.field_name() == "name")
                    .and_then(|owner| owner.keys().last().cloned());
                let hint = id.map_or_else(String::new, |id| words::caption(&id.to_string()));
                let response = text::show(&mut ui, &line, &name, &hint, self.out);
                if !response.has_focus() {
                    mark::show(&ui, self.cx, &spot.place, &name, response.rect, self.out);
                }
                response
            }
            Shape::Name(kind) => self.name_picker(ui, spot, kind, &name, is_wrong),
            Shape::StatOf => self.name_picker(ui, spot, Kind::Stat, &name, is_wrong),
            Shape::Choice(cases) => self.case_picker(ui, spot, cases, &name, is_wrong),
            Shape::List(_) | Shape::Map(..) | Shape::Record(_) => return,
        };
        spotlight::mark(ui, &spot.place, response.rect);
        response.on_hover_ui(|ui| {
            let case = spot.form().map(|case| case.help);
            for help in spot.field.map(|field| field.help).into_iter().chain(case) {
                message::help(ui, help);
            }
            mark::explain(ui, self.cx, &spot.place);
            ui.label(theme::Text::Caption.of(spot.place.to_string()));
        });
    }

    fn name_picker(
        &mut self,
        ui: &mut Ui,
        spot: &Spot,
        kind: Kind,
        name: &str,
        is_wrong: bool,
    ) -> Response {
        let (project, colors, current) = (self.cx.project, theme::colors(ui), spot.text());
        let (shown, ink) = match current {
            "" => (format!("Pick {}…", kind.noun()), colors.muted),
            id => (chooser::label(project, kind, id), colors.strong),
        };
        let mut ui = self.cell(ui, &spot.place, "", drop_down_width(ui, &shown));
        let button = drop_down(&mut ui, name, &shown, ink, is_wrong);
        let has_owner = matches!(spot.shape, Shape::StatOf);
        let offers_templates = spot.field_name() == "like";
        let chooser = Chooser { project, kind, current, key_of: None, has_owner, offers_templates };
        if let Some(chosen) = chooser.show(&button, self.out) {
            let edit = spot.set(Node::text(chosen.id.clone()));
            self.out.push(chosen.and(edit));
        }
        button
    }

    fn case_picker(
        &mut self,
        ui: &mut Ui,
        spot: &Spot,
        cases: &'static Cases,
        name: &str,
        is_wrong: bool,
    ) -> Response {
        let (colors, form) = (theme::colors(ui), spot.form());
        let current = form.map_or("", |case| case.name);
        let is_verb = ["Effect", "Brain"].contains(&cases.name);
        let (shown, ink) = match current {
            "" => ("Not set".into(), colors.muted),
            case => (words::in_sentence(case), if is_verb { colors.accent } else { colors.strong }),
        };
        let mut ui = self.cell(ui, &spot.place, "", drop_down_width(ui, &shown));
        let button = drop_down(&mut ui, name, &shown, ink, is_wrong);
        if let Some(case) = pick_case(&button, cases, current).filter(|case| case.name != current) {
            let node = fresh::case(self.cx.project, case, form.zip(spot.node));
            self.out.push(Command::Edit(spot.set(node)));
        }
        button
    }
}
