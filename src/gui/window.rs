//! Opens the system's window, with the first graphics back end that works.

use std::io::IsTerminal;
use std::path::PathBuf;

use eframe::egui_wgpu::WgpuSetup;
use eframe::wgpu::{Backends, Instance};

use super::files::NativeDialogs;
use super::shell::PRODUCT;
use super::{Editor, graphics};

const ICON: &[u8] = include_bytes!("../../assets/icon.png");

/// Opens the editor's window on `file`, or on the start screen, and returns when it is closed.
///
/// # Errors
///
/// Says why there can be no window, as on a machine with no display.
pub fn run(file: Option<PathBuf>) -> Result<(), String> {
    #[cfg(target_os = "macos")]
    super::macos::take_over_opening_and_quitting();
    let usual = Backends::from_env().unwrap_or(Backends::PRIMARY | Backends::GL);
    // wgpu picks the best adapter of all back ends, and doesn't try another if that one fails.
    let each = (usual & Instance::enabled_backend_features()).iter();
    let mut failure = None;
    for backends in [usual].into_iter().chain(each) {
        match open(file.clone(), backends) {
            Ok(()) => return Ok(()),
            Err(eframe::Error::Wgpu(error)) => failure = failure.or(Some(error)),
            Err(error) => return Err(no_window(&cause(&error))),
        }
    }
    let advice = match cfg!(target_os = "linux") {
        true => "on Debian, install mesa-vulkan-drivers",
        false => "update the driver of your graphics card",
    };
    let detail = failure.map(|error| error.to_string()).unwrap_or_default();
    let cause = format!("no graphics driver works ({advice}): {detail}");
    if !std::io::stderr().is_terminal() {
        let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        message
            .set_title(PRODUCT)
            .set_description(format!("The editor can't open: {cause}"))
            .show();
    }
    Err(no_window(&cause))
}

fn open(file: Option<PathBuf>, backends: Backends) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("counterweight")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([1024.0, 600.0]);
    let mut options = eframe::NativeOptions { viewport, ..Default::default() };
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.device_descriptor = std::sync::Arc::new(graphics::device);
        setup.instance_descriptor.backends = backends;
    }
    let create: eframe::AppCreator = Box::new(|creation| {
        graphics::limit_size(creation);
        let folders = directories::ProjectDirs::from("", "", PRODUCT);
        let data = folders.as_ref().map(directories::ProjectDirs::data_local_dir);
        Ok(Box::new(Editor::new(&creation.egui_ctx, NativeDialogs::over(creation), data, file)))
    });
    eframe::run_native(PRODUCT, options, create)
}

fn no_window(cause: &str) -> String {
    format!(
        "the editor can't open its window: {cause}\n\
         The command line needs no window: see `counterweight --help`."
    )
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
        _ => error.to_string(),
    }
}
