//! What macOS asks of an application's delegate, and winit's doesn't answer: to open a file from
//! Finder, and whether it may quit.

use std::ffi::CStr;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use objc2::runtime::{AnyClass, AnyObject, Imp, NSObject, Sel};
use objc2::{ClassType, sel};
use objc2_foundation::{NSArray, NSURL};

/// The two cases of `NSApplicationTerminateReply`.
const CANCEL: usize = 0;
const TERMINATE_NOW: usize = 1;

static WINDOW: OnceLock<egui::Context> = OnceLock::new();
static OPENED: Mutex<Option<PathBuf>> = Mutex::new(None);

type OpenUrls = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject, &NSArray<NSURL>);
type ShouldTerminate = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> usize;

/// winit's delegate can't be replaced, and a file that starts the program comes before any of our
/// code could reach that delegate. So it inherits the two methods from `NSObject`.
pub(super) fn take_over_opening_and_quitting() {
    let class: *const AnyClass = NSObject::class();
    let add = |selector: Sel, method: Imp, types: &CStr| {
        // SAFETY: Each method below has the signature that its `types` and AppKit's protocol give.
        unsafe { objc2::ffi::class_addMethod(class.cast_mut(), selector, method, types.as_ptr()) }
    };
    // SAFETY: An `Imp` stands for any function, and is cast back before it is called.
    let (open, terminate) = unsafe {
        let open = std::mem::transmute::<OpenUrls, Imp>(open_urls);
        (open, std::mem::transmute::<ShouldTerminate, Imp>(should_terminate))
    };
    add(sel!(application:openURLs:), open, c"v@:@@");
    add(sel!(applicationShouldTerminate:), terminate, c"Q@:@");
}

/// The file that Finder has asked to open since the last call.
pub(super) fn take_opened(ctx: &egui::Context) -> Option<PathBuf> {
    WINDOW.get_or_init(|| ctx.clone());
    OPENED.lock().unwrap_or_else(PoisonError::into_inner).take()
}

extern "C-unwind" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    let path = urls.firstObject().and_then(|url| url.path()).map(|path| path.to_string().into());
    *OPENED.lock().unwrap_or_else(PoisonError::into_inner) = path;
    WINDOW.get().inspect(|ctx| ctx.request_repaint());
}

/// Turns Quit into a request to close the window, which asks about unsaved work.
extern "C-unwind" fn should_terminate(_: &AnyObject, _: Sel, _: &AnyObject) -> usize {
    let Some(ctx) = WINDOW.get() else { return TERMINATE_NOW };
    ctx.send_viewport_cmd(egui::ViewportCommand::Close);
    CANCEL
}
