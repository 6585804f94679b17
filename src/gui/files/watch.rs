//! Notices that a file may have changed, without waking the window while it hasn't.
//!
//! It polls, since that also works on network drives and when the file is replaced by another.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(400);

/// Watches one file until it is dropped.
pub struct Watch {
    path: PathBuf,
    is_touched: Arc<AtomicBool>,
}

impl Watch {
    pub fn new(ctx: &egui::Context, path: &Path) -> Self {
        // The file may have changed since it was read.
        let is_touched = Arc::new(AtomicBool::new(true));
        let (ctx, file, flag) = (ctx.clone(), path.to_owned(), Arc::downgrade(&is_touched));
        let watch = move || {
            let stamp = || std::fs::metadata(&file).map(|it| (it.len(), it.modified().ok())).ok();
            let mut reported = stamp();
            let mut last = reported;
            loop {
                std::thread::sleep(INTERVAL);
                let (Some(flag), now) = (flag.upgrade(), stamp()) else { return };
                // A file that is still being written is left until it has settled.
                if now == last && now != reported {
                    reported = now;
                    flag.store(true, Ordering::SeqCst);
                    ctx.request_repaint();
                }
                last = now;
            }
        };
        // Without the thread, a change is still found before any save.
        std::thread::Builder::new().spawn(watch).ok();
        Self { path: path.to_owned(), is_touched }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file has been touched since this was last asked.
    pub fn take_touch(&self) -> bool {
        self.is_touched.swap(false, Ordering::SeqCst)
    }
}
