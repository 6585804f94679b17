//! Carries comments along with what was moved to another list, wrapped or unwrapped.
//!
//! Splicing keeps a comment only while its item stays in the same group. One that it has dropped
//! goes above the line where that item, or any part of it, stands now.

use std::collections::HashMap;

use super::layout::{Writer, indent_of};
use super::pairing::identity;
use super::scan::scan;
use super::spacing::{Spacing, comments};
use super::term::{Group, Term};
use crate::project::model::{Data, Model};
use crate::project::{Node, Project, Shape};

/// `spliced`, which is `new` written over `text`, with the comments that it should still have.
pub(super) fn carry_comments(
    text: &str,
    root: &Term,
    old: &Project,
    mut spliced: String,
    new: &Project,
) -> String {
    let Ok(new_root) = scan(&spliced) else { return spliced };
    let (before, after) = (survey(text, root, old), survey(&spliced, &new_root, new));
    let mut dropped: HashMap<&str, i64> = HashMap::new();
    for (items, count) in [(&before, 1), (&after, -1)] {
        let all = items.iter().flat_map(|item| &item.comments);
        all.for_each(|comment| *dropped.entry(comment).or_default() += count);
    }
    let homes: HashMap<_, _> =
        after.iter().rev().filter_map(|item| Some((identity(item.node)?, item))).collect();
    let line_end = Writer::like(text).line_end;
    let mut additions: Vec<(usize, String)> = Vec::new();
    for item in &before {
        for &comment in &item.comments {
            if let Some(count @ 1..) = dropped.get_mut(comment)
                && let Some(home) = survivor(item.node, &homes)
                && !home.comments.contains(&comment)
            {
                *count -= 1;
                let indent = indent_of(&spliced[home.line..]);
                additions.push((home.line, format!("{indent}{comment}{line_end}")));
            }
        }
    }
    additions.sort_by_key(|(line, _)| *line);
    for (line, comment) in additions.iter().rev() {
        spliced.insert_str(*line, comment);
    }
    spliced
}

/// A value in a text.
struct Written<'a> {
    node: &'a Node,
    /// Those around it, and those inside it that belong to none of its parts.
    comments: Vec<&'a str>,
    /// The start of its line, or of an earlier one if that is inside a string or a comment.
    line: usize,
}

fn survivor<'a, T>(node: &Node, homes: &'a HashMap<*const (), T>) -> Option<&'a T> {
    let own = identity(node).and_then(|identity| homes.get(&identity));
    own.or_else(|| node.children().find_map(|(_, child)| survivor(child, homes)))
}

/// Every value of a project's text, in written order.
fn survey<'a>(text: &'a str, root: &Term, project: &'a Project) -> Vec<Written<'a>> {
    let mut found = vec![Written { node: project.root(), comments: Vec::new(), line: 0 }];
    survey_parts(text, root, project.root(), Model::shape(), &mut found);
    found
}

/// Adds the parts of `node`, which is the last of `found` or its short form.
fn survey_parts<'a>(
    text: &'a str,
    term: &Term,
    node: &'a Node,
    shape: Shape,
    found: &mut Vec<Written<'a>>,
) -> Option<()> {
    let term = term.without_some();
    if let Some(form) = term.short_form(shape) {
        let first = &form.fields[0];
        return survey_parts(text, term, node.field(first.name)?, (first.shape)(), found);
    }
    let (group, owner) = (term.group()?, found.len() - 1);
    let spacing = Spacing::of(text, group);
    found[owner].comments.extend(comments(spacing.head));
    for (index, (item, around)) in group.items.iter().zip(&spacing.items).enumerate() {
        found[owner].comments.extend(comments(around.heading));
        let Some((node, shape)) = part(group, index, node, shape) else { continue };
        let before = text[..item.head().start].trim_end_matches([' ', '\t']);
        let line = if before.ends_with('\n') { before.len() } else { found.last()?.line };
        let own = [around.lead, around.before_comma, around.after_comma];
        found.push(Written { node, comments: own.into_iter().flat_map(comments).collect(), line });
        survey_parts(text, &item.value, node, shape, found);
    }
    found[owner].comments.extend(comments(spacing.tail));
    Some(())
}

fn part<'a>(
    group: &Group,
    index: usize,
    node: &'a Node,
    shape: Shape,
) -> Option<(&'a Node, Shape)> {
    match (node, shape) {
        (Node::List(items), Shape::List(item)) => Some((items.get(index)?, item())),
        (Node::Map(entries), Shape::Map(_, entry)) => Some((entries.get_index(index)?.1, entry())),
        _ => {
            let form = shape.form(Some(node))?;
            let field = &form.fields[group.field_index(index, form)?];
            Some((node.field(field.name)?, (field.shape)()))
        }
    }
}
