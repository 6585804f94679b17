//! The bundled typeface, and the few sizes in which it is set.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, FontId, RichText};

const REGULAR: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");
const SEMIBOLD: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");

/// What a piece of text is for. All digits are equally wide, so columns of figures line up.
#[derive(Clone, Copy)]
pub enum Text {
    /// The one figure that a panel is about.
    Figure,
    /// A page's title.
    Title,
    /// A section's title.
    Heading,
    /// Ordinary text.
    Body,
    /// Column titles, axes and small print.
    Caption,
}

impl Text {
    /// Its font.
    pub fn font(self) -> FontId {
        match self {
            Self::Figure => FontId::new(28.0, semibold()),
            Self::Title => FontId::new(19.0, semibold()),
            Self::Heading => FontId::new(13.0, semibold()),
            Self::Body => FontId::proportional(13.0),
            Self::Caption => FontId::proportional(11.5),
        }
    }

    /// `text` in its font and its usual colour.
    pub fn of(self, text: impl Into<String>) -> RichText {
        let text = RichText::new(text).font(self.font());
        match self {
            Self::Figure | Self::Title | Self::Heading => text.strong(),
            Self::Body => text,
            Self::Caption => text.weak(),
        }
    }
}

fn semibold() -> FontFamily {
    FontFamily::Name("semibold".into())
}

pub(super) fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (name, bytes, family) in
        [("Inter", REGULAR, FontFamily::Proportional), ("Inter SemiBold", SEMIBOLD, semibold())]
    {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.into()].into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}
