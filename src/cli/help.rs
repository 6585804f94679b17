//! The examples that end each page of help.

/// Those for the program as a whole, an empty line, and then those of the commands. A test runs
/// them all, in order, beside the samples.
const EXAMPLES: &str = include_str!("../../assets/help-examples.txt");

pub(super) fn overview() -> String {
    let examples = listed(EXAMPLES.lines().take_while(|line| !line.is_empty()));
    format!(
        "{examples}\n\n`counterweight help COMMAND` gives a command's options and examples.\n\
         Exit status: 0 for success, 1 when the answer is no, 2 for bad input or a failure."
    )
}

pub(super) fn examples(command: &str) -> String {
    let all = EXAMPLES.lines().skip_while(|line| !line.is_empty());
    listed(all.filter(|line| line.split(' ').next() == Some(command)))
}

fn listed<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.fold("Examples:".to_owned(), |text, line| text + "\n  counterweight " + line)
}
