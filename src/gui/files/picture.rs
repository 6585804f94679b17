//! A plot as a PNG. It is drawn from the chart rather than from the window, so that it holds the
//! whole plot, however much of it is scrolled out of view.

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rangef, Rect, Stroke, Vec2, pos2,
};

use crate::exchange::Chart;
use crate::exchange::drawing::{Anchor, BAND_OPACITY, Drawing, Shape};
use crate::gui::jobs::Outcome;
use crate::gui::theme;

/// Pixels to a point, for a picture that stays sharp on a slide.
const SHARPNESS: f64 = 2.0;
const MAX_PIXELS: f32 = 100e6;

fn at([x, y]: [f64; 2]) -> Pos2 {
    pos2((x * SHARPNESS) as f32, (y * SHARPNESS) as f32)
}

pub(super) fn to_png(chart: &Chart) -> Outcome<Vec<u8>> {
    let drawing = Drawing::of(chart);
    let paper = Rect::from_min_max(Pos2::ZERO, at(drawing.size).ceil());
    if paper.area() > MAX_PIXELS {
        return Err("This plot is too large for a PNG. Save it as SVG or CSV.".into());
    }
    let ctx = egui::Context::default();
    theme::install(&ctx);
    let input = egui::RawInput { screen_rect: Some(paper), ..Default::default() };
    let mut output = ctx.run_ui(input, |ui| {
        drawing.shapes.iter().for_each(|shape| paint(ui.painter(), shape));
    });
    let deltas = output.textures_delta.set.get(&egui::TextureId::default());
    let whole = deltas.and_then(|deltas| deltas.iter().find(|delta| delta.is_whole()));
    let letters = whole.map(|delta| delta.image.clone());
    output.textures_delta.clear();
    let ImageData::Color(letters) = letters.ok_or("The plot's letters couldn't be drawn.")?;

    let (width, height) = (paper.width() as usize, paper.height() as usize);
    let mut pixels = vec![Color32::WHITE; width * height];
    for clipped in ctx.tessellate(std::mem::take(&mut output.shapes), 1.0) {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        for corners in mesh.triangles() {
            fill(&mut pixels, width, &letters, corners.map(|index| mesh.vertices[index as usize]));
        }
    }
    let channels: Vec<_> = pixels.iter().flat_map(|c| [c.r(), c.g(), c.b()]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&channels));
    written.map(|()| bytes).map_err(|error| error.to_string())
}

fn paint(painter: &Painter, shape: &Shape) {
    let rgb = |&[red, green, blue]: &[u8; 3]| Color32::from_rgb(red, green, blue);
    let length = |points: f64| (points * SHARPNESS) as f32;
    painter.add(match shape {
        Shape::Block { corner, size, color } => {
            let rect = Rect::from_min_size(at(*corner), at(*size).to_vec2());
            egui::Shape::rect_filled(rect, 0, rgb(color))
        }
        Shape::Line { points, width, is_dashed, color } => {
            let points: Vec<_> = points.iter().copied().map(at).collect();
            let stroke = Stroke::new(length(*width), rgb(color));
            if *is_dashed {
                egui::Shape::dashed_line(&points, stroke, length(4.0), length(3.0)).into()
            } else {
                egui::Shape::line(points, stroke)
            }
        }
        Shape::Dot { center, radius, color } => {
            egui::Shape::circle_filled(at(*center), length(*radius), rgb(color))
        }
        Shape::Band { points, color } => {
            let mut mesh = Mesh::default();
            for corner in points.iter().flat_map(|&[x, low, high]| [[x, low], [x, high]]) {
                mesh.colored_vertex(at(corner), rgb(color).gamma_multiply(BAND_OPACITY));
            }
            for last in 2..mesh.vertices.len() as u32 {
                mesh.add_triangle(last - 2, last - 1, last);
            }
            egui::Shape::mesh(mesh)
        }
        Shape::Text { at: place, anchor, size, color, text } => {
            let anchor = match anchor {
                Anchor::Start => Align2::LEFT_CENTER,
                Anchor::Middle => Align2::CENTER_CENTER,
                Anchor::End => Align2::RIGHT_CENTER,
            };
            painter.text(at(*place), anchor, text, FontId::proportional(length(*size)), rgb(color));
            return;
        }
    });
}

/// The stretch of a row of pixels that a triangle covers. A steep sliver covers little of its bounds.
fn crossing(corners: [Pos2; 3], y: f32) -> Rangef {
    let mut xs = Rangef::NOTHING;
    for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
        let along = (y - from.y) / (to.y - from.y);
        if (0.0..=1.0).contains(&along) {
            let x = from.x + along * (to.x - from.x);
            xs = Rangef::new(xs.min.min(x), xs.max.max(x));
        }
    }
    xs
}

/// Blends one triangle into the picture, as a graphics card would.
fn fill(pixels: &mut [Color32], width: usize, letters: &ColorImage, corners: [Vertex; 3]) {
    let places = corners.map(|corner| corner.pos);
    let cross = |a: Pos2, b: Pos2, x: f64, y: f64| {
        (f64::from(a.x) - x) * (f64::from(b.y) - y) - (f64::from(a.y) - y) * (f64::from(b.x) - x)
    };
    let area = cross(places[0], places[1], places[2].x.into(), places[2].y.into());
    let (bounds, [across, down]) = (Rect::from_points(&places), letters.resolution());
    for y in bounds.top() as usize..(bounds.bottom().ceil() as usize).min(pixels.len() / width) {
        let row = crossing(places, y as f32 + 0.500_31).expand(1.0);
        for x in row.min as usize..(row.max.ceil() as usize).min(width) {
            // Just off the middle, so that no pixel lies on the edge between two triangles.
            let (px, py) = (x as f64 + 0.500_13, y as f64 + 0.500_31);
            let share = |a: usize, b: usize| (cross(places[a], places[b], px, py) / area) as f32;
            let shares = [share(1, 2), share(2, 0), share(0, 1)];
            if !shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                continue;
            }
            let weighted = || corners.iter().zip(shares);
            let uv = weighted().fold(Vec2::ZERO, |uv, (c, share)| uv + c.uv.to_vec2() * share);
            let texel = |part: f32, side: usize| ((part * side as f32) as usize).min(side - 1);
            let cover = letters[(texel(uv.x, across), texel(uv.y, down))];
            let [red, green, blue, alpha] = std::array::from_fn(|channel| {
                let ink: f32 =
                    weighted().map(|(c, share)| f32::from(c.color[channel]) * share).sum();
                (ink * f32::from(cover[channel]) / 255.0).round() as u8
            });
            let pixel = &mut pixels[y * width + x];
            *pixel = pixel.blend(Color32::from_rgba_premultiplied(red, green, blue, alpha));
        }
    }
}
