//! An actor's portrait: drawing it, and choosing one.

use std::io::Read;
use std::path::Path;

use egui::{Color32, ColorImage, Painter, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2};

use super::emblem;
use super::spotlight;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::jobs::Outcome;
use crate::gui::theme::{self, RADIUS, Text};
use crate::project::{Edit, Id, Node, Place, Portrait};

const MAX_FILE_BYTES: u64 = 128 << 20;

/// The texture of a portrait's text. Each text is decoded once.
pub fn texture(ctx: &egui::Context, text: &str) -> Result<TextureHandle, String> {
    let id = egui::Id::unique(("portrait", text));
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let loaded = Portrait::parse(text).map(|portrait| {
            let pixels = portrait.pixels.as_flattened();
            let image = ColorImage::from_rgba_unmultiplied(portrait.size, pixels);
            // Small pictures are pixel art, which should stay sharp.
            let options = TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            };
            ctx.load_texture("portrait", image, options)
        });
        ctx.data_mut(|data| data.insert_temp(id, loaded.clone()));
        loaded
    })
}

/// Fits a portrait into `rect`, in its own proportions.
pub fn paint(painter: &Painter, rect: Rect, texture: &TextureHandle, tint: Color32) {
    let size = texture.resolution_vec2() * (rect.size() / texture.resolution_vec2()).min_elem();
    let whole = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0));
    let shape =
        egui::epaint::RectShape::filled(Rect::from_center_size(rect.center(), size), RADIUS, tint);
    painter.add(shape.with_texture(texture.id(), whole));
}

/// An actor's picture, with the buttons that change it.
pub fn chooser(ui: &mut Ui, cx: &ViewContext, actor: &Id, out: &mut Commands) {
    let own = cx.model.actors[actor].place.child("portrait");
    let found = Portrait::of(cx.model, actor);
    let is_own = found.as_ref().is_some_and(|(_, place)| *place == own);
    let loaded = found.map(|(text, _)| texture(ui.ctx(), text));
    let row = ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(48.0), Sense::hover());
        match &loaded {
            Some(Ok(texture)) => paint(ui.painter(), rect, texture, Color32::WHITE),
            _ => emblem::paint(ui.painter(), rect, actor, theme::colors(ui).muted),
        }
        if ui.button("Choose a portrait…").clicked() {
            out.push(FileCommand::Choose(Purpose::Portrait(own.clone())).into());
        }
        if is_own && ui.button("Remove the portrait").clicked() {
            out.push(Command::Edit(Edit::Remove { place: own.clone() }));
        }
        let words = match &loaded {
            None => "Without one, replays show this emblem.",
            Some(_) if is_own => "Shown in replays.",
            Some(_) => "Inherited.",
        };
        super::reading(ui, "Portrait in use", Text::Caption.of(words));
    });
    spotlight::mark(ui, &own, row.response.rect);
    if let Some(Err(message)) = loaded {
        super::failure(ui, &format!("This portrait can't be shown: {message}."));
    }
}

/// Reads a picture's file, and gives the edit that makes it the portrait at `place`.
pub fn read(path: &Path, place: Place) -> Outcome<Commands> {
    let mut bytes = Vec::new();
    let text = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("can't read it: {error}"))
        .and_then(|length| match length as u64 {
            0..=MAX_FILE_BYTES => Portrait::text_from_png(&bytes),
            _ => Err(format!("a picture can take {} MB at most", MAX_FILE_BYTES >> 20)),
        })
        .map_err(|cause| format!("{}: {cause}", path.display()))?;
    Ok(vec![Command::Edit(Edit::Set { place, node: Node::text(text.as_str()) })])
}
