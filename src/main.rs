//! Opens the editor.

fn main() {
    #[cfg(feature = "gui")]
    if let Err(message) = counterweight::gui::run(std::env::args_os().nth(1).map(Into::into)) {
        eprintln!("error: {message}");
        std::process::exit(2);
    }
}
