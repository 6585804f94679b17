//! The space and comments in a group, and whose they are.
//!
//! An item owns the comments directly above it and those that end its line. A comment with a blank
//! line after it is a heading, which stays where it is.

use super::Span;
use super::layout::indent_of;
use super::scan::comment_length;
use super::term::Group;

/// All that lies between a group's brackets, apart from the items themselves.
pub(super) struct Spacing<'a> {
    /// What follows the opening bracket, and stays there.
    pub head: &'a str,
    pub items: Vec<Around<'a>>,
    /// What comes before the closing bracket, and stays there.
    pub tail: &'a str,
}

/// What surrounds one item.
pub(super) struct Around<'a> {
    /// Blank lines and headings above it. It starts with a line end, or is empty.
    pub heading: &'a str,
    /// Its own comments, and the space that leads up to it.
    pub lead: &'a str,
    pub before_comma: &'a str,
    pub has_comma: bool,
    pub after_comma: &'a str,
}

impl Around<'_> {
    pub fn starts_line(&self) -> bool {
        starts_with_line_end(self.lead)
    }

    /// The indentation of the line that it starts.
    pub fn indent(&self) -> Option<&str> {
        self.lead.rsplit('\n').next().filter(|_| self.starts_line()).map(indent_of)
    }
}

impl<'a> Spacing<'a> {
    pub fn of(text: &'a str, group: &Group) -> Self {
        let starts = group.items.iter().map(|item| item.head().start);
        let mut next_starts = starts.chain([group.inside.end]);
        let mut up_to_next = |from: usize| &text[from..next_starts.next().unwrap_or(from)];
        let opening = up_to_next(group.inside.start);
        let (head, mut above) = opening.split_at(match group.items[..] {
            [] => line_ends(opening).next().map_or(0, |end| end.start),
            _ => heading_length(opening)
                .or(line_ends(opening).next().map(|end| end.start))
                .unwrap_or(0),
        });
        let mut items = Vec::with_capacity(group.items.len());
        for (index, item) in group.items.iter().enumerate() {
            let end = item.value.span.end;
            let following = up_to_next(item.comma.map_or(end, |comma| comma + 1));
            let is_last = index + 1 == group.items.len();
            let on_same_line = if is_last { following.trim_end().len() } else { 0 };
            let (after_comma, next_above) = following
                .split_at(line_ends(following).next().map_or(on_same_line, |end| end.start));
            let (heading, lead) = above.split_at(heading_length(above).unwrap_or(0));
            let before_comma = &text[end..item.comma.unwrap_or(end)];
            items.push(Around {
                heading,
                lead,
                before_comma,
                has_comma: item.comma.is_some(),
                after_comma,
            });
            above = next_above;
        }
        Self { head, items, tail: above }
    }
}

pub(super) fn starts_with_line_end(space: &str) -> bool {
    space.starts_with('\n') || space.starts_with("\r\n")
}

pub(super) fn has_comment(space: &str) -> bool {
    space.contains('/')
}

/// Whether anything written straight after `space` would be inside a `//` comment.
pub(super) fn ends_in_line_comment(space: &str) -> bool {
    marks(space).last().is_some_and(|last| space[last].starts_with("//"))
}

/// The comments and the line ends outside them.
fn marks(space: &str) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &space[at..];
            let start = at;
            let line_end =
                starts_with_line_end(rest).then(|| 1 + usize::from(rest.starts_with('\r')));
            match line_end.or_else(|| comment_length(rest)) {
                Some(length) => {
                    at += length;
                    return Some(start..at);
                }
                None => at += rest.chars().next()?.len_utf8(),
            }
        }
    })
}

pub(super) fn comments(space: &str) -> impl Iterator<Item = &str> {
    marks(space).map(|mark| &space[mark]).filter(|mark| has_comment(mark))
}

fn line_ends(space: &str) -> impl Iterator<Item = Span> {
    marks(space).filter(|mark| starts_with_line_end(&space[mark.clone()]))
}

/// How far it is to the line end of the last blank line.
fn heading_length(space: &str) -> Option<usize> {
    let pairs = line_ends(space).zip(line_ends(space).skip(1));
    let blank_lines = pairs.filter(|(above, own)| !has_comment(&space[above.end..own.start]));
    blank_lines.last().map(|(_, own)| own.start)
}
