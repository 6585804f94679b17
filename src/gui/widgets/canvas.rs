//! Paints a plot's data, at a cost that follows its pixels. Values go from left to right, and one
//! that isn't finite is a gap.

use egui::{Color32, Mesh, Painter, Pos2, Rangef, Rect, Shape, Stroke, Ui, pos2};
use egui_plot::PlotTransform;

use super::plot::Scale;
use crate::exchange::drawing::thin::{self, Columns};

const BAND_OPACITY: f32 = 0.18;

pub struct Canvas {
    painter: Painter,
    frame: Rect,
    /// Without one, values are places in the window.
    transform: Option<PlotTransform>,
    scale: Scale,
}

fn at([x, y]: [f64; 2]) -> Pos2 {
    pos2(x as f32, y as f32)
}

impl Canvas {
    /// Paints values between the axes of a plot.
    pub fn of(ui: &Ui, transform: &PlotTransform) -> Self {
        let frame = *transform.frame();
        Self {
            painter: ui.painter_at(frame),
            frame,
            transform: Some(*transform),
            scale: Scale::Linear,
        }
    }

    pub fn with_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    pub fn frame(&self) -> Rect {
        self.frame
    }

    /// Where a point is in the window, or the nearest place within the frame.
    pub fn position(&self, point: [f64; 2]) -> Pos2 {
        self.frame.clamp(at(self.place(point)))
    }

    pub fn value_at(&self, position: Pos2) -> [f64; 2] {
        let Some(to) = &self.transform else { return [position.x, position.y].map(f64::from) };
        let point = to.value_from_position(position);
        [point.x, self.scale.value(point.y)]
    }

    /// Paints what has been placed in `frame` already.
    pub fn over(ui: &Ui, frame: Rect) -> Self {
        Self { painter: ui.painter().clone(), frame, transform: None, scale: Scale::Linear }
    }

    fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let Some(to) = &self.transform else { return [x, y] };
        [to.position_from_point_x(x), to.position_from_point_y(self.scale.height(y))].map(f64::from)
    }

    fn columns(&self, width: f32) -> Columns {
        let [left, right, width] = [self.frame.left(), self.frame.right(), width].map(f64::from);
        Columns { left, right, width }
    }

    fn thinned(
        &self,
        points: impl IntoIterator<Item = [f64; 2]>,
        stroke: Stroke,
    ) -> Vec<Vec<[f64; 2]>> {
        // Neighbouring strokes still overlap, so a crowded line reads as a solid shape.
        self.columns(stroke.width).line(points.into_iter().map(|point| self.place(point)))
    }

    fn spans(&self, points: impl IntoIterator<Item = [f64; 3]>) -> Vec<Vec<[f64; 3]>> {
        self.columns(1.0).spans(points.into_iter().map(|[x, from, to]| {
            let [[x, from], [_, to]] = [[x, from], [x, to]].map(|end| self.place(end));
            [x, from, to]
        }))
    }

    fn stroke(&self, line: &[Vec<[f64; 2]>], stroke: Stroke) {
        for stretch in line {
            self.painter.add(match stretch[..] {
                [alone] => Shape::circle_filled(at(alone), stroke.width, stroke.color),
                _ => Shape::line(stretch.iter().copied().map(at).collect(), stroke),
            });
        }
    }

    pub fn line(&self, points: impl IntoIterator<Item = [f64; 2]>, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        self.stroke(&self.thinned(points, stroke), stroke);
    }

    /// A line with a dot at each point, if there is room for them all.
    pub fn dotted_line(
        &self,
        points: impl IntoIterator<Item = [f64; 2]>,
        stroke: impl Into<Stroke>,
    ) {
        let stroke = stroke.into();
        let (line, radius) = (self.thinned(points, stroke), stroke.width / 2.0 + 1.7);
        self.stroke(&line, stroke);
        let dots = || line.iter().flatten().copied().map(at);
        if dots().zip(dots().skip(1)).all(|(dot, next)| next.x - dot.x >= 2.0 * radius) {
            self.painter.extend(dots().map(|dot| Shape::circle_filled(dot, radius, stroke.color)));
        }
    }

    /// A dashed line, or a pale one where dashes would blur together.
    pub fn dashes(&self, points: impl IntoIterator<Item = [f64; 2]>, stroke: impl Into<Stroke>) {
        let Stroke { width, color } = stroke.into();
        let line = self.thinned(points, Stroke { width, color });
        if !thin::can_be_dashed(&line, [self.frame.width(), self.frame.height()].map(f64::from)) {
            return self
                .stroke(&line, Stroke::new(width, color.gamma_multiply(thin::UNDASHED_OPACITY)));
        }
        for stretch in line {
            let path: Vec<_> = stretch.into_iter().map(at).collect();
            self.painter.extend(Shape::dashed_line(&path, (width, color), 4.0, 2.5));
        }
    }

    /// Shades lightly between the two ends at each x.
    pub fn band(&self, points: impl IntoIterator<Item = [f64; 3]>, color: Color32) {
        self.fill(points, color.gamma_multiply(BAND_OPACITY));
    }

    /// Fills between the two ends at each x.
    pub fn fill(&self, points: impl IntoIterator<Item = [f64; 3]>, color: Color32) {
        for stretch in self.spans(points) {
            let mut mesh = Mesh::default();
            for corner in stretch.iter().flat_map(|&[x, top, bottom]| [[x, top], [x, bottom]]) {
                mesh.colored_vertex(at(corner), color);
            }
            for last in 2..mesh.vertices.len() as u32 {
                mesh.add_triangle(last - 2, last - 1, last);
            }
            self.painter.add(mesh);
        }
    }

    /// A bar between the two ends at each x. `width` is in the units of x.
    pub fn bars(&self, bars: impl IntoIterator<Item = [f64; 3]>, width: f64, color: Color32) {
        let width = (width * self.transform.map_or(1.0, |to| to.dpos_dvalue_x())).max(1.0);
        let mut mesh = Mesh::default();
        for [x, top, bottom] in self.spans(bars).concat() {
            let across = Rangef::point(x as f32).expand(width as f32 / 2.0);
            mesh.add_colored_rect(Rect::from_x_y_ranges(across, top as f32..=bottom as f32), color);
        }
        self.painter.add(mesh);
    }
}
