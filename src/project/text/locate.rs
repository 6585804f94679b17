//! Finds where in the text a problem lies.

use super::Span;
use super::term::{Body, Item, Term};
use crate::project::model::{Data, Model};
use crate::project::{Key, Node, Problem, Project, Shape};

/// The bytes to blame for `problem`. For an absent field, they are its nearest written ancestor's.
pub(super) fn locate(text: &str, root: &Term, project: &Project, problem: &Problem) -> Span {
    let (mut term, mut node, mut shape) = (root, project.root(), Model::shape());
    let mut head = root.span.start..root.span.start + 1;
    for key in problem.place.keys() {
        let (Some(child), Some(child_shape)) = (node.child(key), shape.child(Some(node), key))
        else {
            return head;
        };
        if term.short_form(shape).is_none() {
            let Some(item) = item_for(term, node, shape, key) else { return head };
            (term, head) = (item.value.without_some(), item.head().clone());
        }
        (node, shape) = (child, child_shape);
    }
    match (node, &problem.span, &term.body) {
        (Node::Text(value), Some(span), Body::Quoted(_)) if span.end <= value.len() => {
            let at = |offset| term.span.start + written_offset(&text[term.span.clone()], offset);
            at(span.start)..at(span.end)
        }
        (Node::Text(_) | Node::Flag(_), ..) => term.span.clone(),
        _ => head,
    }
}

fn item_for<'a>(term: &'a Term, node: &Node, shape: Shape, key: &Key) -> Option<&'a Item> {
    let group = term.group()?;
    let index = match (key, shape.form(Some(node))) {
        (Key::Index(index), _) => *index,
        (Key::Name(id), None) => node.entries()?.get_index_of(id)?,
        (Key::Name(name), Some(form)) => {
            let field = form.names().position(|field| field == &**name);
            (0..group.items.len()).find(|index| group.field_index(*index, form) == field)?
        }
    };
    group.items.get(index)
}

/// Where in a string's literal the byte at `offset` of its decoded text is written.
fn written_offset(literal: &str, offset: usize) -> usize {
    let has_escapes = literal.starts_with('"');
    let (mut at, mut decoded) = (literal.find('"').map_or(0, |quote| quote + 1), 0);
    while let Some(first) = literal[at..].chars().next() {
        let rest = &literal[at..];
        let (written, stands_for) = match first {
            '\\' if has_escapes => escape_lengths(rest),
            '\r' if rest.starts_with("\r\n") => (1, 0),
            _ => (first.len_utf8(), first.len_utf8()),
        };
        if decoded + stands_for > offset {
            break;
        }
        (at, decoded) = (at + written, decoded + stands_for);
    }
    at
}

/// The length of the valid escape that `text` starts with, and of what it stands for.
fn escape_lengths(text: &str) -> (usize, usize) {
    match text.as_bytes().get(1) {
        Some(b'x') => (4, 1),
        Some(b'u') if let Some((digits, _)) = text[3..].split_once('}') => {
            let c = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
            (digits.len() + 4, c.map_or(1, char::len_utf8))
        }
        Some(b'\n' | b'\r') => (text.len() - text[1..].trim_ascii_start().len(), 0),
        _ => (2, 1),
    }
}
