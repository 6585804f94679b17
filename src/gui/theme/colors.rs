//! Colours, named by purpose.

use egui::Color32;

/// The colours of one theme.
pub struct Colors {
    /// Behind the page being worked on.
    pub page: Color32,
    /// Behind side panels and bars.
    pub panel: Color32,
    /// Behind menus, tooltips and prompts.
    pub popup: Color32,
    /// Behind fields and buttons, and the empty part of a bar.
    pub control: Color32,
    /// Behind a control under the pointer.
    pub hovered: Color32,
    /// Behind what is selected.
    pub selected: Color32,
    /// Dividers and grid lines.
    pub line: Color32,
    /// Titles and key figures.
    pub strong: Color32,
    /// Ordinary text.
    pub text: Color32,
    /// Captions, units and help.
    pub muted: Color32,
    /// Marks that should barely be noticed. Too weak for text that must be read.
    pub faint: Color32,
    /// Links, focus and the main action.
    pub accent: Color32,
    /// Text on top of `accent`.
    pub on_accent: Color32,
    /// What went well.
    pub success: Color32,
    /// What deserves a look.
    pub warning: Color32,
    /// What must be mended.
    pub error: Color32,
    /// The picked variant, and the values that it sets.
    pub variant: Color32,
    /// The party, and its wins.
    pub party: Color32,
    /// The enemies, and the party's losses.
    pub enemies: Color32,
    series: [Color32; 6],
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

impl Colors {
    pub(super) const DARK: Self = Self {
        page: rgb(0x0f1114),
        panel: rgb(0x16191d),
        popup: rgb(0x1c2025),
        control: rgb(0x23272e),
        hovered: rgb(0x2e343d),
        selected: rgb(0x203654),
        line: rgb(0x262a31),
        strong: rgb(0xf4f6f8),
        text: rgb(0xcfd4db),
        muted: rgb(0x919aa7),
        faint: rgb(0x5b6370),
        accent: rgb(0x6cabff),
        on_accent: rgb(0x0a1526),
        success: rgb(0x4cc79b),
        warning: rgb(0xf0bb54),
        error: rgb(0xff8576),
        variant: rgb(0xc2a3ff),
        party: rgb(0x56b4e9),
        enemies: rgb(0xe69f00),
        series: [
            rgb(0x56b4e9),
            rgb(0xe69f00),
            rgb(0x1fb88e),
            rgb(0xcc79a7),
            rgb(0xf0e442),
            rgb(0xe2702a),
        ],
    };

    pub(super) const LIGHT: Self = Self {
        page: rgb(0xffffff),
        panel: rgb(0xf6f7f9),
        popup: rgb(0xffffff),
        control: rgb(0xebedf1),
        hovered: rgb(0xdde1e7),
        selected: rgb(0xd7e6fc),
        line: rgb(0xe1e4e9),
        strong: rgb(0x11151a),
        text: rgb(0x2b323b),
        muted: rgb(0x5c6673),
        faint: rgb(0xa0a8b3),
        accent: rgb(0x1a62cc),
        on_accent: rgb(0xffffff),
        success: rgb(0x0b7553),
        warning: rgb(0x8f5c00),
        error: rgb(0xbf2e20),
        variant: rgb(0x7139c9),
        party: rgb(0x0072b2),
        enemies: rgb(0xd98200),
        series: [
            rgb(0x0072b2),
            rgb(0xd98200),
            rgb(0x009e73),
            rgb(0xbb5f94),
            rgb(0x857a00),
            rgb(0xc24a00),
        ],
    };

    /// The colour of a plot's `index`th series. The hues are Okabe and Ito's, which stay apart for
    /// the colour-blind.
    pub fn series(&self, index: usize) -> Color32 {
        self.series[index % self.series.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(color: Color32) -> f32 {
        let linear = egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
    }

    #[test]
    fn the_web_pages_have_the_same_colours() {
        let style = include_str!("../../../assets/pages/page.css");
        let (light, dark) = style.split_once("prefers-color-scheme").unwrap();
        for (c, style) in [(Colors::LIGHT, light), (Colors::DARK, dark)] {
            let inks = [
                ("strong", c.strong),
                ("text", c.text),
                ("muted", c.muted),
                ("accent", c.accent),
                ("error", c.error),
            ];
            let rest = [
                ("page", c.page),
                ("panel", c.panel),
                ("control", c.control),
                ("party", c.party),
                ("enemies", c.enemies),
            ];
            for (name, color) in inks.into_iter().chain(rest) {
                assert!(style.contains(&format!("--{name}: {};", &color.to_hex()[..7])), "{name}");
            }
        }
    }

    #[test]
    fn text_has_the_contrast_that_wcag_asks_for() {
        for c in [Colors::DARK, Colors::LIGHT] {
            for ink in
                [c.strong, c.text, c.muted, c.accent, c.success, c.warning, c.error, c.variant]
            {
                for paper in [c.page, c.panel, c.popup, c.control] {
                    let ratio = (luminance(ink) + 0.05) / (luminance(paper) + 0.05);
                    assert!(ratio.max(ratio.recip()) >= 4.5, "{ink:?} on {paper:?}");
                }
            }
        }
    }
}
