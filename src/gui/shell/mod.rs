//! The frame around the views: menus, tabs, the outline, the status bar, and the start screen.

mod actions;
mod groups;
mod help;
mod menu;
mod outline;
pub mod search_button;
mod start;
mod status;

pub use actions::{Situation, offers, read_shortcuts};
pub use help::{drop_hint, shortcuts};
pub use menu::{menu_bar, tabs, window_title};
pub use outline::Outline;
pub use start::StartScreen;
pub use status::{failure_banner, status_bar};

/// The product's name.
pub const PRODUCT: &str = "Counterweight";
