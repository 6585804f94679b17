//! The rows of the form.

use std::sync::Arc;

use egui::{Align, Label, Layout, Ui, vec2};
use indexmap::IndexMap;

use super::edits::{self, HpCurve, set, through};
use super::growth::Growth;
use super::roster::{self, LeftOut};
use crate::battle::Values;
use crate::formula::{self, Binary, Syntax};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::form::typed_list;
use crate::gui::jobs::Outcome;
use crate::gui::progression::hp::written_hp;
use crate::gui::theme::{CONTROL_HEIGHT, GAP, Text};
use crate::gui::units::{self, Damage};
use crate::gui::widgets::{self, Field, Icon, Knob, Writer, format};
use crate::project::model::{Formula, Opponent, Progression};
use crate::project::resolve::Lineage;
use crate::project::{Edit, Id, Kind, Place, Project, typed_value};

const FIELD_WIDTH: f32 = 64.0;
const WIDE: f32 = 112.0;
/// Rows this near the view still exist, so that the keyboard and a screen reader can move on to them.
const DRAWN_BEYOND_VIEW: f32 = 1_500.0;

/// What the form shows of one project.
pub(super) struct Sheet {
    pub project: Project,
    enemy: Id,
    /// By stat, what a merge multiplies it by, and everywhere that says the same.
    factors: IndexMap<Id, (String, Vec<Place>)>,
    /// The arenas to a merge: the number in the project, or what it comes to without one.
    pace: Option<Result<Formula, u32>>,
    hp: Option<Arc<HpCurve>>,
    boss_factor: Option<Knob>,
    units: Vec<Id>,
    left_out: Vec<LeftOut>,
}

fn writer(
    project: &Project,
    write: impl Fn(&Project, &str) -> Outcome<Vec<Edit>> + Send + Sync + 'static,
) -> Writer {
    let project = project.clone();
    Arc::new(move |text| write(&project, text))
}

/// The first enemy but the table's own that is limited to some arenas.
fn boss(table: &Progression) -> Option<(&Id, &Opponent)> {
    table.enemies.iter().skip(1).find(|(_, it)| !it.arenas.is_empty() || &*it.every.text != "1")
}

impl Sheet {
    pub fn of(cx: &ViewContext) -> Option<Self> {
        let (model, table, values) =
            (cx.model, cx.model.progression.as_ref()?, Values::new(cx.project));
        let enemy = table.enemies.keys().next()?.clone();
        let pace = match &table.usual_merge {
            None => values
                .arena_count()
                .ok()
                .zip(values.merge_count().ok())
                .map(|it| Err(it.0.div_ceil(it.1))),
            Some(formula) => {
                let read = cx.project.named_from(
                    std::slice::from_ref(&formula.place),
                    &[Kind::Curve, Kind::Constant],
                );
                let pace = read
                    .iter()
                    .find(|(kind, id)| *kind == Kind::Constant && id.starts_with("merge_every"));
                pace.and_then(|(_, id)| Some(Ok(model.constants.get(id)?.value.clone())))
            }
        };
        let boss_factor = boss(table).and_then(|(id, _)| {
            let (_, hp) = written_hp(model, id)?;
            let Syntax::Binary(Binary::Multiply, left, right) =
                formula::parse(&hp.text).ok()?.syntax
            else {
                return None;
            };
            Knob::all(cx.project, hp)
                .into_iter()
                .rfind(|it| it.seen_at == right.span || it.seen_at == left.span)
        });
        Some(Self {
            project: cx.project.clone(),
            factors: factors(cx),
            pace,
            hp: HpCurve::of(cx.project, &enemy).map(Arc::new),
            boss_factor,
            units: units::all(model)
                .filter(|id| Damage::of(model, id).is_some())
                .cloned()
                .collect(),
            left_out: roster::left_out(cx),
            enemy,
        })
    }

    pub fn show(
        &self,
        ui: &mut Ui,
        cx: &ViewContext,
        growth: &mut Option<Growth>,
        plotted: &[Id],
        out: &mut Commands,
    ) {
        let Some(table) = &cx.model.progression else { return };
        let mut rows = Rows { ui, cx, out };
        rows.field(
            "Arenas",
            Field::new("Arenas", through(cx.model, &table.arenas))
                .written_by(writer(cx.project, edits::arenas)),
        );
        rows.heading("Merging");
        rows.field("Merge levels", Field::new("Merge levels", through(cx.model, &table.merges)));
        for (stat, (text, places)) in &self.factors {
            let stat = format::name("", stat).replace("Damage", "damage");
            let (name, all) = (format!("Each multiplies {stat} by"), places.clone());
            let write = move |text: &str| {
                typed_value(text)
                    .map(|it| all.iter().map(|place| set(place.clone(), &it)).collect())
            };
            rows.field(
                &format!("Multiplies {stat} by"),
                Field::custom(&name, places[0].clone(), text, Arc::new(write)),
            );
        }
        const PACE: &str = "Arenas to each merge";
        match &self.pace {
            Some(Ok(formula)) => rows.field(PACE, Field::new(PACE, formula)),
            Some(Err(even)) => rows.field(
                PACE,
                Field::custom(
                    PACE,
                    table.place.child("usual_merge"),
                    &even.to_string(),
                    writer(cx.project, edits::merge_pace),
                ),
            ),
            None => table.usual_merge.iter().for_each(|it| {
                rows.wide_field("Players have", Field::new("Players have merge level", it))
            }),
        }
        rows.heading(&format!("{} HP", cx.actor_name(&self.enemy)));
        match &self.hp {
            Some(hp) => rows.hp(hp, growth),
            None => {
                _ = rows
                    .ui
                    .label(Text::Caption.of("It follows a formula, which is under its plot."))
            }
        }
        self.boss_rows(&mut rows, table);
        rows.heading("Units");
        rows.ui.push_id("units", |ui| {
            self.units.iter().for_each(|id| {
                Rows { ui, cx, out: rows.out }.unit(id, plotted == std::slice::from_ref(id))
            })
        });
        let adder = Field::custom(
            "Add units",
            Place::of(["actors"]),
            "",
            writer(cx.project, roster::add_units),
        );
        adder.hint("Add: Archer 12, Knight 20").show(rows.ui, cx, rows.out);
        rows.ui.label(
            Text::Caption
                .of("Type a name and its damage, or paste both columns from a spreadsheet."),
        );
        if !self.left_out.is_empty() {
            rows.heading("Left out");
            self.left_out.iter().for_each(|actor| rows.left_out(actor));
        }
    }

    fn boss_rows(&self, rows: &mut Rows, table: &Progression) {
        const EVERY: &str = "A boss every";
        let (cx, found) = (rows.cx, boss(table));
        rows.heading(&found.map_or("Boss".into(), |(id, _)| cx.actor_name(id)));
        match found {
            None => {
                let enemy = self.enemy.clone();
                let writer =
                    writer(cx.project, move |project, text| edits::new_boss(project, &enemy, text));
                rows.field(
                    "In every Nth arena",
                    Field::custom(EVERY, table.enemies.place.clone(), "", writer).hint("None"),
                );
            }
            Some((_, boss)) if boss.arenas.is_empty() => {
                rows.field("In every Nth arena", Field::new(EVERY, through(cx.model, &boss.every)))
            }
            Some((_, boss)) => {
                let text = Vec::from_iter(boss.arenas.iter().map(u32::to_string)).join(", ");
                rows.wide_field(
                    "In arenas",
                    typed_list::counts("Boss arenas".into(), &boss.place.child("arenas"), &text),
                );
            }
        }
        self.boss_factor
            .iter()
            .for_each(|knob| rows.field("Multiplies HP by", knob.field("Boss multiplier")));
    }
}

/// What the units' merges multiply. Without anything, their damage can be given a factor.
fn factors(cx: &ViewContext) -> IndexMap<Id, (String, Vec<Place>)> {
    let is_measured = |it: &Lineage| it.nearest(|actor| actor.measure.as_ref()).is_some();
    let lineages = Vec::from_iter(
        cx.model.actors.keys().filter_map(|id| Lineage::of(cx.model, id).ok()).filter(is_measured),
    );
    let mut all = IndexMap::<Id, (String, Vec<Place>)>::new();
    for (stat, factor) in lineages.iter().flat_map(|it| it.merged(|actor| &actor.per_merge)) {
        let factor = through(cx.model, factor);
        let (text, places) =
            all.entry(stat.clone()).or_insert_with(|| (factor.text.to_string(), Vec::new()));
        places.extend(
            (**text == *factor.text && places.last() != Some(&factor.place))
                .then(|| factor.place.clone()),
        );
    }
    for id in
        units::all(cx.model).filter(|_| lineages.iter().all(|it| it.own().1.per_merge.is_empty()))
    {
        if let Some((stat, _)) = Damage::of(cx.model, id).and_then(|it| it.stats.first().copied()) {
            let (_, places) = all.entry(stat.clone()).or_insert_with(|| ("1".into(), Vec::new()));
            places.push(Place::of(["actors", id, "per_merge", stat]));
        }
    }
    all
}

struct Rows<'a> {
    ui: &'a mut Ui,
    cx: &'a ViewContext<'a>,
    out: &'a mut Commands,
}

impl Rows<'_> {
    fn heading(&mut self, title: &str) {
        self.ui.add_space(GAP);
        self.ui.add(Label::new(Text::Heading.of(title)).truncate());
    }

    /// Lays a row out from the right, unless it is far out of view.
    fn row(&mut self, key: &str, height: f32, contents: impl FnOnce(&mut Ui, &mut Commands)) {
        let (_, rect) = self.ui.allocate_space(vec2(self.ui.available_width(), height));
        if self.ui.clip_rect().expand(DRAWN_BEYOND_VIEW).intersects(rect) {
            let builder =
                egui::UiBuilder::new().scope_id(self.ui.scope_id().with(key)).max_rect(rect);
            contents(
                &mut self.ui.new_child(builder.layout(Layout::right_to_left(Align::Center))),
                self.out,
            );
        }
    }

    fn captioned(
        &mut self,
        caption: &str,
        width: f32,
        control: impl FnOnce(&mut Ui, &mut Commands),
    ) {
        self.row(caption, CONTROL_HEIGHT, |ui, out| {
            ui.allocate_ui_with_layout(
                vec2(width, CONTROL_HEIGHT),
                Layout::left_to_right(Align::Center),
                |ui| control(ui, out),
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(caption).truncate())
            });
        });
    }

    fn field(&mut self, caption: &str, field: Field) {
        let cx = self.cx;
        self.captioned(caption, FIELD_WIDTH, |ui, out| _ = field.show(ui, cx, out));
    }

    fn wide_field(&mut self, caption: &str, field: Field) {
        let cx = self.cx;
        self.captioned(caption, WIDE + 24.0, |ui, out| _ = field.show(ui, cx, out));
    }

    fn hp(&mut self, hp: &Arc<HpCurve>, preferred: &mut Option<Growth>) {
        let mut growth = hp.numbers.growth(hp.arenas, *preferred);
        let values = Place::of(["curves", &hp.id, "shape", "values"]);
        for (end, (caption, name, index)) in
            [("In the first arena", "First HP", 0), ("In the last arena", "Last HP", hp.arenas - 1)]
                .into_iter()
                .enumerate()
        {
            let (curve, text) =
                (hp.clone(), format!("{:.*}", hp.numbers.places, hp.numbers.values[index]));
            let writer = Arc::new(move |text: &str| curve.reshaped(growth, Some((end, text))));
            self.field(caption, Field::custom(name, values.child(index), &text, writer));
        }
        let options = Growth::NAMED.into_iter().chain((growth == Growth::ByHand).then_some(growth));
        let options = Vec::from_iter(options.map(|it| (it, it.name().to_owned())));
        self.captioned("Growth", WIDE, |ui, out| {
            if widgets::picker(ui, "Growth", WIDE, &mut growth, &options) {
                *preferred = Some(growth);
                out.push(
                    hp.reshaped(growth, None)
                        .map_or_else(|it| Command::failed(format::sentence(&it)), Command::Edits),
                );
            }
        });
    }

    fn unit(&mut self, id: &Id, is_plotted: bool) {
        let cx = self.cx;
        self.row(id, CONTROL_HEIGHT, |ui, out| {
            let (name, place) = (cx.actor_name(id), Place::of(["actors", id]));
            if let Some((formula, place)) = Damage::of(cx.model, id).and_then(|it| it.main(id)) {
                let field = Field::new(format!("Damage of {name}"), formula).written_to(place);
                ui.allocate_ui(vec2(FIELD_WIDTH, CONTROL_HEIGHT), |ui| field.show(ui, cx, out));
            }
            ui.spacing_mut().item_spacing.x = 0.0;
            let is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
            let delete = ui.scope(|ui| {
                ui.set_opacity(if is_pointed_at { 1.0 } else { 0.3 });
                widgets::icon_button(ui, Icon::Close, &format!("Delete {name}"))
            });
            if delete.inner.clicked() {
                out.push(Command::Delete(place.clone()));
            }
            let item = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                widgets::ListItem::new(Icon::Actor, &name).selected(is_plotted).show(ui)
            });
            if item.inner.clicked() {
                out.push(Command::Reveal(place));
            }
        });
    }

    fn left_out(&mut self, LeftOut { id, reason, remedy }: &LeftOut) {
        let name = self.cx.actor_name(id);
        self.row(id, CONTROL_HEIGHT, |ui, out| {
            if let Some(edit) = remedy
                && ui.button("Add").accessible_name(format!("Add {name} to the table")).clicked()
            {
                out.push(Command::Edit(edit.clone()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if ui.link(&name).clicked() {
                    out.push(Command::Reveal(Place::of(["actors", id, "measure"])));
                }
            });
        });
        self.row(&format!("why {id}"), 12.0, |ui, _| {
            let label = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(Text::Caption.of(*reason)).truncate())
            });
            widgets::describe(label.inner, &format!("Why {name} is left out"), (*reason).into());
        });
    }
}
