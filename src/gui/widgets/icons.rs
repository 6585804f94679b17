//! Icons, drawn with the painter so that they need no font and are sharp at any scale.

use egui::{Color32, Painter, Pos2, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::gui::theme::Colors;

/// The side of the square that an icon is drawn in.
pub const ICON_SIZE: f32 = 16.0;

/// A small picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Actor,
    Add,
    Check,
    Close,
    Collapsed,
    Curve,
    Download,
    Encounter,
    Error,
    Expanded,
    First,
    Forward,
    Last,
    Loop,
    Mark,
    More,
    Move,
    Next,
    NextRound,
    Number,
    Pause,
    Play,
    Previous,
    PreviousRound,
    Redo,
    Rewind,
    Rules,
    Subtract,
    Undo,
    Warning,
}

impl Icon {
    /// Draws it around `center`.
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let stroke = Stroke::new(1.3, color);
        let at = |x: f32, y: f32| center + vec2(x, y) - Vec2::splat(ICON_SIZE / 2.0);
        let path = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| at(x, y)).collect();
        let line = |points: &[(f32, f32)]| {
            painter.add(Shape::line(path(points), stroke));
        };
        match self {
            Self::Actor => {
                painter.circle_stroke(at(8.0, 5.5), 2.2, stroke);
                line(&[
                    (3.5, 13.5),
                    (4.0, 11.5),
                    (6.0, 10.2),
                    (10.0, 10.2),
                    (12.0, 11.5),
                    (12.5, 13.5),
                ]);
            }
            Self::Subtract => line(&[(3.5, 8.0), (12.5, 8.0)]),
            Self::Loop => {
                line(&[(3.0, 8.5), (3.0, 5.0), (12.5, 5.0)]);
                line(&[(10.5, 3.0), (12.5, 5.0), (10.5, 7.0)]);
                line(&[(13.0, 7.5), (13.0, 11.0), (3.5, 11.0)]);
                line(&[(5.5, 9.0), (3.5, 11.0), (5.5, 13.0)]);
            }
            Self::Add => {
                line(&[(8.0, 3.5), (8.0, 12.5)]);
                line(&[(3.5, 8.0), (12.5, 8.0)]);
            }
            Self::Check => line(&[(3.5, 8.5), (6.5, 11.5), (12.5, 4.5)]),
            Self::Close => {
                line(&[(4.5, 4.5), (11.5, 11.5)]);
                line(&[(11.5, 4.5), (4.5, 11.5)]);
            }
            Self::Collapsed => line(&[(6.5, 4.5), (10.0, 8.0), (6.5, 11.5)]),
            Self::Curve => line(&[(2.5, 12.5), (6.0, 7.5), (9.0, 10.0), (13.5, 3.5)]),
            Self::Download => {
                line(&[(8.0, 3.0), (8.0, 10.0)]);
                line(&[(5.0, 7.0), (8.0, 10.0), (11.0, 7.0)]);
                line(&[(3.5, 11.0), (3.5, 13.0), (12.5, 13.0), (12.5, 11.0)]);
            }
            Self::Encounter => {
                for turn in [|(x, y)| (x, y), |(x, y)| (ICON_SIZE - x, y)] {
                    line(&[(3.0, 13.0), (12.5, 3.5)].map(turn));
                    line(&[(3.5, 9.5), (6.5, 12.5)].map(turn));
                }
            }
            Self::Error => {
                painter.circle_stroke(center, 5.5, stroke);
                line(&[(8.0, 4.8), (8.0, 8.8)]);
                painter.circle_filled(at(8.0, 10.8), 0.8, color);
            }
            Self::Expanded => line(&[(4.5, 6.5), (8.0, 10.0), (11.5, 6.5)]),
            Self::Mark => {
                let diamond = [(8.0, 3.0), (13.0, 8.0), (8.0, 13.0), (3.0, 8.0)];
                painter.add(Shape::closed_line(path(&diamond), stroke));
            }
            Self::Rules => {
                for (x, y) in [(3.0, 4.5), (6.0, 8.0), (6.0, 11.5)] {
                    line(&[(x, y), (13.0, y)]);
                }
            }
            Self::More => {
                for x in [3.5, 8.0, 12.5] {
                    painter.circle_filled(at(x, 8.0), 1.2, color);
                }
            }
            Self::Move => {
                let bolt =
                    [(9.0, 3.0), (4.5, 9.0), (7.6, 9.0), (7.0, 13.0), (11.5, 7.0), (8.4, 7.0)];
                painter.add(Shape::closed_line(path(&bolt), Stroke::new(1.1, color)));
            }
            Self::Number => {
                line(&[(6.8, 3.0), (5.2, 13.0)]);
                line(&[(10.8, 3.0), (9.2, 13.0)]);
                line(&[(3.5, 6.0), (13.0, 6.0)]);
                line(&[(3.0, 10.0), (12.5, 10.0)]);
            }
            Self::First
            | Self::Last
            | Self::Rewind
            | Self::Forward
            | Self::Previous
            | Self::PreviousRound
            | Self::NextRound
            | Self::Next => {
                let is_back = matches!(
                    self,
                    Self::First | Self::Rewind | Self::Previous | Self::PreviousRound
                );
                let turn = |(x, y)| (if is_back { ICON_SIZE - x } else { x }, y);
                let chevron = |x: f32| line(&[(x, 4.0), (x + 4.0, 8.0), (x, 12.0)].map(turn));
                match self {
                    Self::Previous | Self::Next => chevron(6.0),
                    Self::PreviousRound | Self::NextRound => {
                        [2.0, 6.0, 10.0].into_iter().for_each(chevron)
                    }
                    Self::Rewind | Self::Forward => [3.5, 8.5].into_iter().for_each(chevron),
                    _ => {
                        chevron(4.0);
                        line(&[(11.5, 4.0), (11.5, 12.0)].map(turn));
                    }
                }
            }
            Self::Pause => {
                for x in [5.5, 10.5] {
                    painter.line_segment([at(x, 3.5), at(x, 12.5)], Stroke::new(2.5, color));
                }
            }
            Self::Play => {
                let corners = path(&[(5.0, 3.5), (12.5, 8.0), (5.0, 12.5)]);
                painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
            }
            Self::Redo | Self::Undo => {
                let turn = |(x, y)| (if self == Self::Undo { x } else { ICON_SIZE - x }, y);
                line(&[(6.0, 3.0), (3.0, 6.0), (6.0, 9.0)].map(turn));
                let tail = [
                    (3.0, 6.0),
                    (10.0, 6.0),
                    (12.2, 7.0),
                    (13.0, 9.2),
                    (12.2, 11.5),
                    (10.0, 12.5),
                    (7.0, 12.5),
                ];
                line(&tail.map(turn));
            }
            Self::Warning => {
                painter.add(Shape::closed_line(
                    path(&[(8.0, 2.8), (13.8, 13.0), (2.2, 13.0)]),
                    stroke,
                ));
                line(&[(8.0, 6.5), (8.0, 9.5)]);
                painter.circle_filled(at(8.0, 11.1), 0.7, color);
            }
        }
    }

    /// Adds it to a row.
    pub fn show(self, ui: &mut Ui, color: Color32) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIZE), Sense::hover());
        self.paint(ui.painter(), rect.center(), color);
    }
}

/// The product's mark: a small weight on a long arm that balances a large one on a short arm.
pub fn logo(ui: &mut Ui, size: f32, colors: &Colors) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    let at = |x: f32, y: f32| rect.lerp_inside(vec2(x, y));
    let painter = ui.painter();
    painter.line_segment([at(0.0, 0.62), at(1.0, 0.62)], Stroke::new(size * 0.06, colors.strong));
    let pivot = vec![at(0.42, 0.66), at(0.56, 0.9), at(0.28, 0.9)];
    painter.add(Shape::convex_polygon(pivot, colors.strong, Stroke::NONE));
    painter.circle_filled(at(0.24, 0.34), size * 0.22, colors.party);
    painter.circle_filled(at(0.86, 0.43), size * 0.13, colors.enemies);
}
