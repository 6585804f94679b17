//! The frame around the views: menus, tabs, the outline, problems, and the start screen.

mod actions;
mod groups;
mod menu;
mod outline;
mod start;
mod status;

pub use actions::{Situation, offers, read_shortcuts};
pub use menu::{menu_bar, tabs, window_title};
pub use outline::Outline;
pub use start::StartScreen;
pub use status::{failure_banner, problems_panel, status_bar};

/// The product's name.
pub const PRODUCT: &str = "Counterweight";
