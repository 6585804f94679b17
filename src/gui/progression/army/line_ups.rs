//! The encounter that the army plays in each range of arenas.

use std::sync::Arc;

use egui::{Ui, vec2};

use crate::battle::Values;
use crate::battle::limits::MAX_LEVEL;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::fresh;
use crate::gui::theme::{CONTROL_HEIGHT, GAP};
use crate::gui::widgets::{self, Field, Icon};
use crate::project::model::Progression;
use crate::project::{Edit, Id, Node, Place};

pub(in crate::gui::progression) fn line_ups(
    ui: &mut Ui,
    cx: &ViewContext,
    table: &Progression,
    out: &mut Commands,
) {
    let Some(picked) = &cx.live.encounter else { return };
    let (all, place) = (table.line_ups_in_order(), &table.line_ups.place);
    let encounters =
        Vec::from_iter(cx.model.encounters.keys().map(|id| (id.clone(), cx.encounter_name(id))));
    let at = |arena: u32| place.child(&*arena.to_string());
    for (number, &(from, id)) in (1..).zip(&all) {
        ui.push_id(number, |ui| {
            ui.horizontal(|ui| {
                ui.weak("From arena");
                let (old, map, encounter) = (at(from), place.clone(), id.clone());
                let taken = Vec::from_iter(all.iter().map(|it| it.0).filter(|it| *it != from));
                let moved = move |text: &str| match text.trim().parse::<u32>() {
                    Ok(arena) if taken.contains(&arena) => {
                        Err(format!("arena {arena} has a line-up already"))
                    }
                    Ok(arena) if (1..=MAX_LEVEL).contains(&arena.into()) => Ok(vec![
                        Edit::Remove { place: old.clone() },
                        set(map.child(&*arena.to_string()), &encounter),
                    ]),
                    _ => Err(format!("`{}` isn't an arena", text.trim())),
                };
                let text = from.to_string();
                let field = Field::custom(
                    format!("First arena of line-up {number}"),
                    place.clone(),
                    &text,
                    Arc::new(moved),
                );
                ui.allocate_ui(vec2(48.0, CONTROL_HEIGHT), |ui| field.show(ui, cx, out));
                let mut id = id.clone();
                if widgets::picker(ui, &format!("Line-up {number}"), 168.0, &mut id, &encounters) {
                    out.push(Command::Edit(set(at(from), &id)));
                }
                if ui
                    .link("Edit its party")
                    .accessible_name(format!("Edit line-up {number}"))
                    .clicked()
                {
                    out.push(Command::Reveal(Place::of(["encounters", &id])));
                }
                if widgets::icon_button(ui, Icon::Close, &format!("Remove line-up {number}"))
                    .clicked()
                {
                    out.push(Command::Edit(Edit::Remove {
                        place: if all.len() == 1 { place.clone() } else { at(from) },
                    }));
                }
            })
        });
    }
    if ui.button("Add a line-up for later arenas").clicked() {
        let (from, last) = all.last().copied().unwrap_or((1, picked));
        let next =
            from.midpoint(Values::new(cx.project).arena_count().unwrap_or(1) + 1).max(from + 1);
        let mut edits = vec![set(at(from), last)];
        // The next encounter that isn't in use, or else a copy of the last to change.
        let later = cx
            .model
            .encounters
            .keys()
            .skip_while(|id| *id != last)
            .skip(1)
            .find(|id| all.iter().all(|it| it.1 != *id));
        match (later, fresh::duplicate(cx.project, &Place::of(["encounters", last]))) {
            (None, Some((copying, copy))) => {
                edits.extend(copying);
                edits.extend(copy.keys().last().map(|id| set(at(next), &id.to_string().into())));
            }
            (later, _) => edits.push(set(at(next), later.unwrap_or(last))),
        }
        out.push(Command::Edits(edits));
    }
    ui.add_space(-GAP);
}

fn set(place: Place, encounter: &Id) -> Edit {
    Edit::Set { place, node: Node::text(encounter.clone()) }
}
