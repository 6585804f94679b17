//! Leaves out the letters of a very long line that are out of view.
//!
//! egui skips whole lines that can't be seen, but sends every letter of any other to the graphics
//! card. Users' names have no limit, and a long enough one would overflow the card's buffers.

use std::sync::Arc;

use egui::epaint::text::Row;
use egui::{Context, FullOutput, Mesh, Plugin, Rangef, Shape};

/// A line with fewer letters costs too little to trim.
const LONG_LINE: usize = 300;

pub struct TrimLongLines;

impl Plugin for TrimLongLines {
    fn debug_name(&self) -> &'static str {
        "long lines"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let window = ctx.viewport_rect();
        for clipped in &mut output.shapes {
            trim(&mut clipped.shape, clipped.clip_rect.intersect(window).x_range());
        }
    }
}

fn trim(shape: &mut Shape, view: Rangef) {
    let is_long = |row: &Row| row.glyphs.len() > LONG_LINE;
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| trim(shape, view)),
        Shape::Text(text) if text.angle == 0.0 && text.galley.rows.iter().any(|it| is_long(it)) => {
            let galley = Arc::make_mut(&mut text.galley);
            for placed in galley.rows.iter_mut().filter(|it| is_long(it)) {
                let left = text.pos.x + placed.pos.x;
                trim_row(
                    Arc::make_mut(&mut placed.row),
                    Rangef::new(view.min - left, view.max - left),
                );
            }
            let meshes = || galley.rows.iter().map(|row| &row.visuals.mesh);
            (galley.num_vertices, galley.num_indices) = (
                meshes().map(|mesh| mesh.vertices.len()).sum(),
                meshes().map(|mesh| mesh.indices.len()).sum(),
            );
        }
        _ => {}
    }
}

fn trim_row(row: &mut Row, view: Rangef) {
    let (whole, letters) = (&row.visuals.mesh, row.visuals.glyph_vertex_range.clone());
    let mut mesh = Mesh::with_texture(whole.texture_id);
    // The mesh has the backgrounds first, then the letters, and then the underlines.
    let mut kept_letters = 0..0;
    for corners in whole.triangles() {
        let vertices = corners.map(|index| whole.vertices[index as usize]);
        let xs = vertices.map(|vertex| vertex.pos.x);
        if xs.iter().all(|x| *x < view.min) || xs.iter().all(|x| *x > view.max) {
            continue;
        }
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(vertices);
        mesh.add_triangle(first, first + 1, first + 2);
        if (corners[0] as usize) < letters.start {
            kept_letters.start = mesh.vertices.len();
        }
        if (corners[0] as usize) < letters.end {
            kept_letters.end = mesh.vertices.len();
        }
    }
    (row.visuals.mesh, row.visuals.glyph_vertex_range) = (mesh, kept_letters);
}
