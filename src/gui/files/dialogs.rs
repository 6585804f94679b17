//! Asking which file to open or to write.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// What the editor wants a path for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileRequest {
    /// The dialog's title.
    pub title: &'static str,
    /// What such files are called.
    pub kind: &'static str,
    /// Their extensions, without the dot. The first is the usual one.
    pub extensions: &'static [&'static str],
    /// The folder to start in.
    pub folder: Option<PathBuf>,
    /// The name to suggest for a file to write. Without it, an existing file is wanted.
    pub save_as: Option<String>,
    /// Whether a folder is wanted, and no file.
    pub wants_folder: bool,
}

/// What came of asking for a path.
#[derive(Clone, Debug)]
pub enum FileAnswer {
    /// This file. For a file to write, the user has agreed to replace it.
    Chosen(PathBuf),
    /// The user changed their mind.
    Cancelled,
    /// There is no dialog to show, so the editor asks for a typed path.
    Unavailable,
}

/// A way to ask the user for a path.
pub trait Dialogs: Send + Sync {
    /// Asks, and waits for the answer. It is never called on the UI thread.
    fn choose(&self, request: &FileRequest) -> FileAnswer;
}

/// Asks, and gives a file to write the usual extension if it has none, which GTK doesn't do.
pub(super) fn ask(dialogs: &dyn Dialogs, mut request: FileRequest) -> FileAnswer {
    loop {
        let (answer, usual) = (dialogs.choose(&request), request.extensions.first());
        let (FileAnswer::Chosen(path), Some(usual), Some(_)) = (&answer, usual, &request.save_as)
        else {
            return answer;
        };
        let whole = path.with_added_extension(usual);
        if path
            .extension()
            .is_some_and(|own| own.to_string_lossy().starts_with(char::is_alphabetic))
        {
            return answer;
        } else if !whole.exists() {
            return FileAnswer::Chosen(whole);
        }
        // The user has yet to agree to replace that one.
        request.save_as = whole.file_name().map(|name| name.to_string_lossy().into());
        request.folder = whole.parent().map(Into::into);
    }
}

/// The system's own dialogs.
pub struct NativeDialogs(rfd::FileDialog);

impl NativeDialogs {
    /// They belong to the editor's window, so that they can't hide behind it. Only the window's own
    /// thread can name it.
    pub fn over(window: &eframe::CreationContext) -> Self {
        Self(rfd::FileDialog::new().set_parent(window))
    }
}

impl Dialogs for NativeDialogs {
    fn choose(&self, request: &FileRequest) -> FileAnswer {
        /// With no dialog to show, rfd answers as if cancelled, but sooner than a person could.
        const FASTEST_CANCEL: Duration = Duration::from_millis(400);

        let mut dialog = self.0.clone().set_title(request.title);
        if !request.wants_folder {
            dialog = dialog.add_filter(request.kind, request.extensions);
        }
        if let Some(folder) = &request.folder {
            dialog = dialog.set_directory(folder);
        }
        let asked = Instant::now();
        let path = match &request.save_as {
            Some(name) => dialog.set_file_name(name).save_file(),
            None if request.wants_folder => dialog.pick_folder(),
            None => dialog.pick_file(),
        };
        match path {
            Some(path) => FileAnswer::Chosen(path),
            None if asked.elapsed() < FASTEST_CANCEL => FileAnswer::Unavailable,
            None => FileAnswer::Cancelled,
        }
    }
}
