//! A chart as an SVG picture.

use super::Chart;
use super::drawing::{Anchor, BAND_OPACITY, Drawing, Shape};
use super::scale::Rgb;

impl Chart {
    /// Its picture, on white paper.
    pub fn to_svg(&self) -> String {
        let Drawing { size: [width, height], shapes } = Drawing::of(self);
        let elements: String = shapes.iter().map(|shape| element(shape) + "\n").collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"Inter, Helvetica, Arial, sans-serif\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{elements}</svg>\n",
            escaped(&self.title)
        )
    }
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Block { corner: [x, y], size: [width, height], color } => format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{}"/>"#,
            hex(color)
        ),
        Shape::Line { points, width, is_dashed, color } => format!(
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width}" stroke-linejoin="round"{}/>"#,
            path(points.iter().copied()),
            hex(color),
            if *is_dashed { r#" stroke-dasharray="4 3""# } else { "" }
        ),
        Shape::Dot { center: [x, y], radius, color } => {
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{}"/>"#, hex(color))
        }
        Shape::Band { points, color } => {
            let back = points.iter().rev().map(|&[x, _, y]| [x, y]);
            let outline = path(points.iter().map(|&[x, y, _]| [x, y]).chain(back));
            let fill = hex(color);
            format!(r#"<polygon points="{outline}" fill="{fill}" fill-opacity="{BAND_OPACITY}"/>"#)
        }
        Shape::Text { at: [x, y], anchor, size, color, text } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            // Not every viewer knows `dominant-baseline`.
            let (y, fill, text) = (y + size * 0.35, hex(color), escaped(text));
            format!(
                r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#
            )
        }
    }
}

fn hex([red, green, blue]: &Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn path(points: impl Iterator<Item = [f64; 2]>) -> String {
    points.map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// XML has no way to write most control characters, so they become spaces.
pub(in crate::exchange) fn escaped(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
    .replace('&', "&amp;")
    .replace('<', "&lt;")
    .replace('>', "&gt;")
    .replace('"', "&quot;")
}
