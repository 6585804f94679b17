//! The `counterweight` program: the editor and the command line.

fn main() -> std::process::ExitCode {
    counterweight::cli::main()
}
