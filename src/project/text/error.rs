//! Errors that point into a file.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::Span;

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT_CHARS: usize = 100;

/// A mistake in text whose file isn't known yet.
#[derive(Debug)]
pub(super) struct Fault {
    pub span: Span,
    pub cause: String,
}

impl Fault {
    pub fn new(span: &Span, cause: impl Into<String>) -> Self {
        Self { span: span.clone(), cause: cause.into() }
    }

    pub fn in_file(self, file: &str, text: &str) -> ReadError {
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = 1 + text[..line_start].matches('\n').count();
        let before = &text[line_start..start];
        let rest = text[start..].lines().next().unwrap_or_default();
        ReadError {
            file: file.to_owned(),
            line,
            column: 1 + before.chars().count(),
            cause: self.cause,
            excerpt: excerpt(line, before, rest, self.span.len()),
        }
    }
}

/// The line that is `before` and `rest`, with carets under the first `length` bytes of `rest`.
fn excerpt(line: usize, before: &str, rest: &str, length: usize) -> String {
    let from = before.char_indices().nth_back(CONTEXT_CHARS).map_or(0, |(index, _)| index);
    let to = rest.char_indices().nth(CONTEXT_CHARS).map_or(rest.len(), |(index, _)| index);
    let ellipsis = |is_cut: bool| if is_cut { "..." } else { "" };
    let left = format!("{}{}", ellipsis(from > 0), printable(&before[from..]));
    let right = format!("{}{}", printable(&rest[..to]), ellipsis(to < rest.len()));
    let marked = printable(&rest[..rest.floor_char_boundary(length.min(to))]);
    let margin = " ".repeat(line.to_string().len());
    let (gap, carets) = (" ".repeat(left.width()), "^".repeat(marked.width().max(1)));
    format!("\n {line} | {left}{right}\n {margin} | {gap}{carets}")
}

fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, "\u{fffd}")
}

/// Why a file can't be read as a project.
///
/// It displays as `file:line:column: cause`, and then the line with a caret under the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The file's name, as it was given.
    pub file: String,
    /// The line, from 1. It is 0 if the fault lies with the file as a whole.
    pub line: usize,
    /// The character in that line, from 1, or 0 along with the line.
    pub column: usize,
    /// What is wrong, with a suggestion where there is one.
    pub cause: String,
    excerpt: String,
}

impl ReadError {
    pub(super) fn of_whole_file(file: &str, cause: String) -> Self {
        Self { file: file.to_owned(), line: 0, column: 0, cause, excerpt: String::new() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, cause, excerpt } = self;
        match line {
            0 => write!(f, "{file}: {cause}"),
            _ => write!(f, "{file}:{line}:{column}: {cause}{excerpt}"),
        }
    }
}

impl std::error::Error for ReadError {}
