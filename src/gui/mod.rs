//! The desktop editor.
//!
//! Each view is a folder with its own state. Once a frame it borrows a read-only `ViewContext`,
//! draws itself with `theme` and `widgets`, and asks for changes by pushing a `Command`, as menus
//! and shortcuts do. `dispatch` carries those out after the frame. Whatever could be slow is a job
//! on another thread, and no view holds a rule or a statistic.

mod balance;
mod behaviour;
mod command;
mod context;
mod dispatch;
mod drawer;
mod edit;
mod editor;
mod exchange;
mod files;
mod find;
mod form;
mod fresh;
mod graphics;
mod history;
mod input;
mod jobs;
mod live;
mod loaded_replay;
mod long_text;
mod manual;
mod names;
mod progression;
mod recipes;
mod refactor;
mod replay;
mod results;
mod search;
mod sheet;
mod shell;
mod theme;
#[cfg(test)]
mod undo_tests;
mod units;
mod variant;
mod widgets;
mod workspace;

use std::path::PathBuf;

pub use editor::Editor;
pub use files::{Dialogs, FileAnswer, FileRequest};
pub use form::in_menu;
pub use graphics::device;

const ICON: &[u8] = include_bytes!("../../assets/icon.png");

/// Opens the editor's window on `file`, or on the start screen, and returns when it is closed.
///
/// # Errors
///
/// Says why there can be no window, as on a machine with no display.
pub fn run(file: Option<PathBuf>) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("counterweight")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([1024.0, 600.0]);
    let mut options = eframe::NativeOptions { viewport, ..Default::default() };
    if let eframe::egui_wgpu::WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.device_descriptor = std::sync::Arc::new(device);
    }
    let create: eframe::AppCreator = Box::new(|creation| {
        graphics::limit_size(creation);
        let folders = directories::ProjectDirs::from("", "", shell::PRODUCT);
        let data = folders.as_ref().map(directories::ProjectDirs::data_local_dir);
        Ok(Box::new(Editor::new(&creation.egui_ctx, files::NativeDialogs, data, file)))
    });
    eframe::run_native(shell::PRODUCT, options, create).map_err(|error| {
        format!(
            "the editor can't open its window: {}\n\
             The command line needs no window: see `counterweight --help`.",
            cause(&error)
        )
    })
}

fn cause(error: &eframe::Error) -> String {
    let display = ["WAYLAND_DISPLAY", "DISPLAY"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    match (error, display) {
        (eframe::Error::WinitEventLoop(_), None) if cfg!(target_os = "linux") => {
            "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)".into()
        }
        (eframe::Error::WinitEventLoop(_), Some(display)) => {
            format!("the display `{display}` can't be reached, or a library for it is missing")
        }
        (eframe::Error::Wgpu(error), _) => {
            format!("no graphics driver works (on Debian, install mesa-vulkan-drivers): {error}")
        }
        _ => error.to_string(),
    }
}
