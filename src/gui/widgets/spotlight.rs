//! Finds the control for a place on a page, opens what hides it, scrolls to it and rings it.
//!
//! Controls [`mark`] themselves as they are drawn. The one nearest to the place wins, so a place
//! with no control of its own lights up whatever holds it.

use std::collections::HashSet;

use egui::{Align, Context, Event, Id, Rect, Sense, StrokeKind, Ui};

use crate::gui::theme::{self, RADIUS};
use crate::project::Place;

#[derive(Clone, Default)]
struct Spotlight {
    wanted: Option<Place>,
    has_scrolled: bool,
    nearest: Option<(Place, Rect)>,
    /// The fields that are shown although they say nothing, and all that hold them.
    opened: HashSet<Place>,
    /// The field that has just been added, until it has taken the focus.
    added: Option<Place>,
}

fn with<R>(ctx: &Context, change: impl FnOnce(&mut Spotlight) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

/// Starts on a page afresh, and looks for `wanted` on it.
pub fn aim(ctx: &Context, wanted: Option<Place>) {
    with(ctx, |state| *state = Spotlight { wanted: wanted.clone(), ..Default::default() });
    wanted.inspect(|place| open(ctx, place));
}

/// Shows the field at `place` even while it is unset.
pub fn open(ctx: &Context, place: &Place) {
    let way = std::iter::successors(Some(place.clone()), Place::parent);
    with(ctx, |state| state.opened.extend(way));
    ctx.request_repaint();
}

/// Opens the field at `place`, for typing.
pub fn add(ctx: &Context, place: &Place) {
    open(ctx, place);
    with(ctx, |state| state.added = Some(place.clone()));
}

/// True once, after the field at `place` was added.
pub fn takes_focus(ctx: &Context, place: &Place) -> bool {
    with(ctx, |state| state.added.take_if(|added| added == place).is_some())
}

/// Lets the field at `place` be tucked away again.
pub fn close(ctx: &Context, place: &Place) {
    with(ctx, |state| state.opened.retain(|opened| !opened.is_within(place)));
}

pub fn is_open(ctx: &Context, place: &Place) -> bool {
    with(ctx, |state| state.opened.contains(place))
}

/// Says that the control for `place` is at `rect`.
pub fn mark(ui: &Ui, place: &Place, rect: Rect) {
    with(ui.ctx(), |state| {
        let is_nearer = |(best, _): &(Place, _)| place.keys().len() > best.keys().len();
        if state.wanted.as_ref().is_some_and(|wanted| wanted.is_within(place))
            && state.nearest.as_ref().is_none_or(is_nearer)
        {
            state.nearest = Some((place.clone(), rect));
        }
    });
}

/// Rings the nearest control until the next click or key. It comes last in a page's scroll area.
pub fn shine(ui: &Ui) {
    let is_input = |event: &Event| {
        matches!(
            event,
            Event::PointerButton { pressed: true, .. } | Event::Key { pressed: true, .. }
        )
    };
    let has_moved_on = ui.input(|input| input.events.iter().any(is_input));
    let found = with(ui.ctx(), |state| {
        if has_moved_on && state.has_scrolled {
            state.wanted = None;
        }
        let nearest = state.nearest.take()?;
        Some((nearest, std::mem::replace(&mut state.has_scrolled, true)))
    });
    let Some(((place, rect), has_scrolled)) = found else { return };
    if !has_scrolled && !ui.clip_rect().contains_rect(rect) {
        let top = rect.with_max_y(rect.bottom().min(rect.top() + 200.0));
        ui.scroll_to_rect(top, Some(Align::Center));
    }
    let (ring, accent) = (rect.expand(2.0), theme::colors(ui).accent);
    let tint = accent.gamma_multiply(0.08);
    ui.painter().rect(ring, RADIUS + 2, tint, (1.5, accent), StrokeKind::Outside);
    let response = ui.interact(ring, Id::unique("spotlight"), Sense::hover());
    super::describe(response, "Highlighted", place.to_string());
}
