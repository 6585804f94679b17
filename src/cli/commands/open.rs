//! `counterweight [FILE]`: opens the editor.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use crate::cli::{Answer, Arguments, Failure};
use crate::formula::{did_you_mean, unknown};

/// `words` are the arguments from the first that is no command.
pub(super) fn run(words: &[OsString]) -> Result<Answer, Failure> {
    let Some((first, rest)) = words.split_first() else { return editor(None) };
    let (path, word) = (Path::new(first), first.to_string_lossy());
    let program = Arguments::command();
    let commands = || program.get_subcommands().map(clap::Command::get_name);
    let is_like_command = did_you_mean(&word, commands()).is_some();
    let failure = match fs::metadata(path) {
        Ok(_) if rest.is_empty() => return editor(Some(path.to_owned())),
        Err(error) if rest.is_empty() && !is_like_command => {
            Failure::new(format!("{word}: can't read it: {error}"))
        }
        Ok(_) if !is_like_command => {
            Failure::new(format!("the editor takes {word} alone; a command goes before the file"))
        }
        _ => Failure::new(unknown("command", &word, commands())),
    };
    Err(failure.with_hint("`counterweight --help` lists the commands."))
}

#[cfg(feature = "gui")]
fn editor(file: Option<PathBuf>) -> Result<Answer, Failure> {
    #[cfg(windows)]
    close_own_console();
    crate::gui::run(file).map(|()| Answer::Yes).map_err(Failure::new)
}

#[cfg(not(feature = "gui"))]
fn editor(_: Option<PathBuf>) -> Result<Answer, Failure> {
    let failure = Failure::new("this build has no editor, since it lacks the `gui` feature");
    Err(failure.with_hint("`counterweight --help` lists the commands."))
}

/// Closes the console that Windows makes for a program started from Explorer.
///
/// Building for the `windows` subsystem would avoid that console, but shells would then neither
/// wait for a command nor show its output.
#[cfg(all(windows, feature = "gui"))]
fn close_own_console() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, capacity: u32) -> u32;
        safe fn FreeConsole() -> i32;
    }
    let mut ids = [0; 2];
    // SAFETY: `ids` has room for as many ids as the call is told.
    let processes = unsafe { GetConsoleProcessList(ids.as_mut_ptr(), 2) };
    // A console that is shared is the user's shell, where errors should still appear.
    if processes == 1 {
        FreeConsole();
    }
}
