//! What the window asks of the graphics card, and the size to which that limits the window.

use eframe::wgpu;
use egui::{Plugin, Ui, Vec2, ViewportCommand};

/// The device that the editor draws with. It allows as large a window as the card does, where
/// eframe's own stops at 8,192 pixels a side.
pub fn device(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() }
}

/// Keeps the window within what the card can draw.
pub(super) fn limit_size(creation: &eframe::CreationContext) {
    let Some(state) = &creation.wgpu_render_state else { return };
    // A window can be forced past its limit. The frames until it has shrunk again then fail, and
    // by default wgpu would end the program, unsaved work and all.
    state.device.on_uncaptured_error(std::sync::Arc::new(|error| {
        eprintln!("warning: a frame wasn't drawn: {error}");
    }));
    creation.egui_ctx.add_plugin(SizeLimit::default());
}

/// The limit that the window was last given, in points.
#[derive(Default)]
struct SizeLimit(Vec2);

impl Plugin for SizeLimit {
    fn debug_name(&self) -> &'static str {
        "size limit"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let (ctx, pixels) = (ui.ctx(), ui.input(|input| input.max_texture_side));
        let most = Vec2::splat(pixels as f32 / ctx.pixels_per_point()).floor();
        if std::mem::replace(&mut self.0, most) != most {
            ctx.send_viewport_cmd(ViewportCommand::MaxInnerSize(most));
        }
        let size = ctx.viewport_rect().size();
        if size.max_elem() > most.x + 1.0 {
            ctx.send_viewport_cmd(ViewportCommand::InnerSize(size.min(most)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_that_is_forced_past_the_cards_limit_shrinks_back() {
        let ctx = egui::Context::default();
        ctx.add_plugin(SizeLimit::default());
        let commands = |width: f32| {
            let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, 700.0));
            let (screen_rect, max_texture_side) = (Some(screen), Some(4096));
            let input = egui::RawInput { screen_rect, max_texture_side, ..Default::default() };
            let mut output = ctx.run_ui(input, |_| {});
            output.textures_delta.clear();
            output.viewport_output[&egui::ViewportId::ROOT].commands.clone()
        };
        assert!(commands(4096.0).contains(&ViewportCommand::MaxInnerSize(Vec2::splat(4096.0))));
        assert_eq!(commands(4096.0), []);
        assert_eq!(commands(5000.0), [ViewportCommand::InnerSize(egui::vec2(4096.0, 700.0))]);
    }
}
