//! Writes a changed project by copying the opened text wherever nothing differs.

use super::carry::carry_comments;
use super::layout::{Part, Writer, field_parts, id_label};
use super::pairing::{pair_entries, pair_items};
use super::regroup::{Label, Planned};
use super::term::{Group, Item, Term};
use crate::project::model::{Data, Model};
use crate::project::{Form, Node, Project, Shape};

/// The text for `new`, given the text and the root term from which `old` was read.
pub(super) fn splice(text: &str, root: &Term, old: &Project, new: &Project) -> String {
    let mut splicer = Splicer { text, root, writer: Writer::like(text) };
    splicer.copy(0, root.span.start);
    splicer.value(root, old.root(), new.root(), Model::shape());
    splicer.copy(root.span.end, text.len());
    carry_comments(text, root, old, splicer.writer.out, new)
}

pub(super) struct Splicer<'a> {
    pub text: &'a str,
    pub root: &'a Term,
    pub writer: Writer,
}

impl Splicer<'_> {
    pub fn copy(&mut self, start: usize, end: usize) {
        self.writer.out.push_str(&self.text[start..end]);
    }

    /// Writes `new` in place of `term`, which was read as `old`.
    fn value(&mut self, term: &Term, old: &Node, new: &Node, shape: Shape) {
        if old == new {
            return self.copy(term.span.start, term.span.end);
        }
        let inner = term.without_some();
        self.copy(term.span.start, inner.span.start);
        if let Some(form) = inner.short_form(shape) {
            self.short_record(inner, form, old, new);
        } else if let Some(group) = inner.group()
            && let Some(plan) = plan(group, old, new, shape)
        {
            self.opening(inner, group, new);
            self.regroup(group, &plan);
            self.copy(group.inside.end, inner.span.end);
        } else {
            self.writer.node(new, shape);
        }
        self.copy(inner.span.end, term.span.end);
    }

    fn opening(&mut self, term: &Term, group: &Group, new: &Node) {
        match new {
            Node::Choice(case, _) if group.name.as_deref() != Some(case) => {
                self.writer.out.extend([case, "("]);
            }
            _ => self.copy(term.span.start, group.inside.start),
        }
    }

    /// Writes an item that was there before, under the label that it needs now.
    pub fn kept_item(
        &mut self,
        item: &Item,
        label: &Label,
        old: Option<&Node>,
        new: Option<&Part>,
    ) {
        let (head, value) = (item.head(), &item.value);
        match label {
            Label::AsWritten => self.copy(head.start, value.span.start),
            Label::Added(name) => self.writer.out.extend([name, ": "]),
            Label::Replaced(label) => {
                self.writer.out.push_str(label);
                self.copy(head.end, value.span.start);
            }
        }
        match (old, new) {
            (Some(old), Some(new)) => self.value(value, old, new.node, new.shape),
            (None, Some(new)) => self.writer.node(new.node, new.shape),
            (_, None) => self.copy(value.span.start, value.span.end),
        }
    }

    /// Rewrites a record that was written as its first field alone.
    fn short_record(&mut self, term: &Term, form: &'static Form, old: &Node, new: &Node) {
        let (name, shape) = (form.fields[0].name, Shape::Record(form));
        let parts = field_parts(new, shape);
        let (Some(was), Some(_), [first, others @ ..]) =
            (old.field(name), new.field(name), &parts[..])
        else {
            return self.writer.node(new, shape);
        };
        if others.is_empty() {
            return self.value(term, was, first.node, first.shape);
        }
        let continuation = self.writer.indent() + &self.writer.indent_unit;
        self.writer.out.extend(["(", name, ": "]);
        self.value(term, was, first.node, first.shape);
        for part in others {
            self.writer.out.push(',');
            if self.writer.can_continue_with(part) {
                self.writer.out.push(' ');
            } else {
                self.writer.new_line(&continuation);
            }
            self.writer.part(part);
        }
        self.writer.out.push(')');
    }
}

/// The items that `group` has now, or nothing if it is better written anew.
fn plan<'a>(group: &Group, old: &'a Node, new: &'a Node, shape: Shape) -> Option<Vec<Planned<'a>>> {
    match (shape, old, new) {
        (Shape::List(item), Node::List(old), Node::List(new)) => {
            let planned = |(origin, node): (Option<usize>, _)| {
                let part = Part { label: None, node, shape: item() };
                match origin {
                    Some(index) => Planned::kept(index, Label::AsWritten, Some(&old[index]), part),
                    None => Planned::New(part),
                }
            };
            Some(pair_items(old, new, item()).into_iter().zip(new.iter()).map(planned).collect())
        }
        (Shape::Map(kind, entry), Node::Map(old), Node::Map(new)) => {
            let pairs = pair_entries(old, new).into_iter().zip(new.iter());
            let planned = pairs.map(|(origin, (id, node))| {
                let part = Part { label: Some(id_label(id, kind)), node, shape: entry() };
                let Some(index) = origin else { return Planned::New(part) };
                let is_renamed = old.get_index_of(id) != origin;
                let label =
                    if is_renamed { Label::Replaced(id_label(id, kind)) } else { Label::AsWritten };
                Planned::kept(index, label, Some(&old[index]), part)
            });
            Some(planned.collect())
        }
        _ => plan_fields(group, old, new, shape),
    }
}

/// Fields keep their written order, and a new one follows the last that the form puts before it.
fn plan_fields<'a>(
    group: &Group,
    old: &'a Node,
    new: &'a Node,
    shape: Shape,
) -> Option<Vec<Planned<'a>>> {
    let (old_form, form) = (shape.form(Some(old))?, shape.form(Some(new))?);
    let is_same_case = old_form.name == form.name;
    // Each is a field's index in the form, and the index of the item that has it already.
    let mut order: Vec<(usize, Option<usize>)> = Vec::new();
    for index in 0..group.items.len() {
        let was = &old_form.fields[group.field_index(index, old_form)?];
        let Some(field) = form.names().position(|name| name == was.name) else { continue };
        let is_kept = match (old.field(was.name), new.field(was.name)) {
            (None, _) | (_, Some(_)) if is_same_case => true,
            (_, Some(_)) => {
                (was.shape)().is_same((form.fields[field].shape)())
                    && was.is_optional == form.fields[field].is_optional
            }
            _ => false,
        };
        order.extend(is_kept.then_some((field, Some(index))));
    }
    if order.is_empty() && matches!(shape, Shape::Choice(_)) {
        return None;
    }
    for (field, name) in form.names().enumerate() {
        if new.field(name).is_some() && order.iter().all(|(other, _)| *other != field) {
            let after = order.iter().rposition(|(other, _)| *other < field);
            order.insert(after.map_or(0, |index| index + 1), (field, None));
        }
    }
    let is_positional =
        group.is_positional() && order.iter().map(|(field, _)| *field).eq(0..order.len());
    let planned = order.into_iter().filter_map(|(field, origin)| {
        let field = &form.fields[field];
        let label = (!is_positional).then(|| field.name.to_owned());
        let new = new.field(field.name).map(|node| Part { label, node, shape: (field.shape)() });
        let Some(index) = origin else { return new.map(Planned::New) };
        let needs_name = group.is_positional() && !is_positional;
        let label = if needs_name { Label::Added(field.name) } else { Label::AsWritten };
        Some(Planned::Kept { index, label, old: old.field(field.name), new })
    });
    Some(planned.collect())
}
