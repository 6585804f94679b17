//! Gives scanned terms their meaning, by following the model's shapes.

use std::sync::Arc;

use super::error::Fault;
use super::scan::{check_with_ron, scan};
use super::term::{Body, Bracket, Group, Item, Term};
use crate::project::conform::{MAX_NESTING, too_deep};
use crate::project::model::{Data, Model};
use crate::project::shape::unknown_among;
use crate::project::{Cases, Entries, FORMAT_VERSION, Form, Id, Kind, Node, Project, Shape};

/// The project that `text` holds, and where its values stand.
pub(super) fn read(text: &str) -> Result<(Project, Term), Fault> {
    let term = scan(text)?;
    check_format(&term)?;
    let root = node(&term, Model::shape(), 0)?;
    check_with_ron(text)?;
    Ok((Project::from_conforming(root), term))
}

/// This comes first, since a newer format's fields would pass for slips.
fn check_format(root: &Term) -> Result<(), Fault> {
    let Some(group) = root.group().filter(|group| group.bracket == Bracket::Round) else {
        let cause = format!("this isn't a project, which starts with `(format: {FORMAT_VERSION}`");
        return Err(Fault::new(&root.span, cause));
    };
    let is_format = |item: &&Item| item.label.as_ref().and_then(Term::word) == Some("format");
    let Some(Item { value, .. }) = group.items.iter().find(is_format) else {
        let cause = format!(
            "the file names no format, and this release reads formats 1 to {FORMAT_VERSION}; add \
             `format: {FORMAT_VERSION},` here"
        );
        return Err(Fault::new(&(group.inside.start - 1..group.inside.start), cause));
    };
    let version = count(value).ok_or_else(|| mismatch(value, Shape::Count))?;
    if (1..=FORMAT_VERSION).contains(&version) {
        return Ok(());
    }
    let advice = if version > FORMAT_VERSION { "; a newer Counterweight can open it" } else { "" };
    let cause = format!(
        "the file has format {version}, and this release reads formats 1 to {FORMAT_VERSION}"
    );
    Err(Fault::new(&value.span, cause + advice))
}

fn node(term: &Term, shape: Shape, depth: usize) -> Result<Node, Fault> {
    if depth > MAX_NESTING {
        return Err(Fault::new(&term.span, too_deep()));
    }
    if let Some(form) = term.short_form(shape) {
        let first = &form.fields[0];
        let value = node(term, (first.shape)(), depth + 1)?;
        return Ok(Node::Record(Arc::new(Entries::from([(first.name.into(), value)]))));
    }
    match (shape, &term.body) {
        (Shape::Flag, Body::Word(word)) if let Ok(flag) = word.parse() => Ok(Node::Flag(flag)),
        (Shape::Count, _) if let Some(count) = count(term) => Ok(Node::text(count.to_string())),
        (Shape::Formula, Body::Number(text) | Body::Word(text)) => bare_formula(term, text),
        (
            Shape::Text | Shape::Description | Shape::Formula | Shape::StatOf | Shape::Name(_),
            Body::Quoted(text),
        ) => Ok(Node::Text(text.clone())),
        (Shape::List(item), Body::Group(group)) if group.bracket == Bracket::Square => {
            let items = group.items.iter().map(|each| node(&each.value, item(), depth + 1));
            Ok(Node::List(Arc::new(items.collect::<Result<_, _>>()?)))
        }
        (Shape::Map(kind, entry), Body::Group(group)) if group.bracket == Bracket::Curly => {
            map(group, kind, entry(), depth)
        }
        (Shape::Record(form), _) if let Some(group) = term.fields_of(form) => {
            if let Some(item) = group.items.iter().find(|item| item.label.is_none()) {
                let cause = format!("a field needs its name, as in `{}: ...`", form.fields[0].name);
                return Err(Fault::new(item.head(), cause));
            }
            Ok(Node::Record(fields(group, form, depth)?))
        }
        (Shape::Choice(cases), Body::Word(name)) => {
            Ok(Node::Choice(case(term, cases, name)?.name, Arc::default()))
        }
        (Shape::Choice(cases), Body::Group(group)) if let Some(name) = &group.name => {
            let form = case(term, cases, name)?;
            Ok(Node::Choice(form.name, fields(group, form, depth)?))
        }
        _ => Err(mismatch(term, shape)),
    }
}

fn mismatch(term: &Term, shape: Shape) -> Fault {
    let found = match &term.body {
        Body::Number(text) | Body::Word(text) => format!("`{}`", clipped(text)),
        Body::Quoted(_) => "text in quotes".into(),
        Body::Group(group) => {
            let (open, close) = group.bracket.marks();
            format!("`{}{open} {close}`", clipped(group.name.as_deref().unwrap_or_default()))
        }
    };
    Fault::new(&term.span, format!("expected {}, found {found}", shape.expectation()))
}

fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(100)]
}

/// A whole number in any of RON's bases.
fn integer(text: &str) -> Option<i128> {
    let plain = text.replace('_', "");
    let unsigned = plain.strip_prefix(['+', '-']).unwrap_or(&plain);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, unsigned),
    };
    let size = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Some(if plain.starts_with('-') { -size } else { size })
}

fn count(term: &Term) -> Option<u32> {
    let Body::Number(text) = &term.body else { return None };
    integer(text)?.try_into().ok()
}

fn bare_formula(term: &Term, text: &Id) -> Result<Node, Fault> {
    // Only the spelling is judged here: the float's value is never used.
    let is_decimal =
        text.contains(|c: char| c.is_ascii_digit()) && text.replace('_', "").parse::<f64>().is_ok();
    if is_decimal || matches!(&**text, "true" | "false") {
        return Ok(Node::Text(text.clone()));
    }
    if let Some(whole) = integer(text) {
        return Ok(Node::text(whole.to_string()));
    }
    let text = clipped(text);
    let cause = match text.trim_start_matches(['+', '-']) {
        "inf" | "NaN" => format!("`{text}` isn't a number that can be used"),
        _ => format!("`{text}` isn't a number; a formula goes in quotes"),
    };
    Err(Fault::new(&term.span, cause))
}

fn case(term: &Term, cases: &'static Cases, name: &str) -> Result<&'static Form, Fault> {
    cases.case(name).ok_or_else(|| {
        let known = cases.cases.iter().map(|case| case.name);
        let span = term.span.start..term.span.start + name.len();
        Fault::new(&span, unknown_among("case", clipped(name), known))
    })
}

fn fields(group: &Group, form: &Form, depth: usize) -> Result<Arc<Entries>, Fault> {
    let mut entries = Entries::with_capacity(group.items.len().min(form.fields.len()));
    let mut is_set = vec![false; form.fields.len()];
    for (position, item) in group.items.iter().enumerate() {
        let refuse = |cause: String| Fault::new(item.head(), cause);
        if item.label.is_none() != group.is_positional() {
            return Err(refuse(format!("name all of the fields of `{}`, or none", form.name)));
        }
        let index =
            group.field_index(position, form).ok_or_else(|| refuse(no_field(item, form)))?;
        let field = &form.fields[index];
        if std::mem::replace(&mut is_set[index], true) {
            return Err(refuse(format!("the field `{}` is set twice", field.name)));
        }
        if !(field.is_optional && item.value.is_none()) {
            let value = if field.is_optional { item.value.without_some() } else { &item.value };
            entries.insert(field.name.into(), node(value, (field.shape)(), depth + 1)?);
        }
    }
    Ok(Arc::new(entries))
}

fn no_field(item: &Item, form: &Form) -> String {
    match item.label.as_ref().map(Term::word) {
        _ if form.fields.is_empty() => format!("`{}` has no fields", form.name),
        Some(Some(name)) => unknown_among("field", clipped(name), form.names()),
        Some(None) => "a field's name is a bare word, without quotes".into(),
        None => {
            let names = form.names().collect::<Vec<_>>().join(", ");
            format!("too many values for `{}({names})`", form.name)
        }
    }
}

fn map(group: &Group, kind: Kind, shape: Shape, depth: usize) -> Result<Node, Fault> {
    let mut entries = Entries::with_capacity(group.items.len());
    for item in &group.items {
        let refuse = |cause: String| Fault::new(item.head(), cause);
        let id = id(item, kind).map_err(refuse)?;
        if entries.contains_key(&id) {
            return Err(refuse(format!("the {} `{id}` is listed twice", kind.noun())));
        }
        entries.insert(id, node(&item.value, shape, depth + 1)?);
    }
    Ok(Node::Map(Arc::new(entries)))
}

fn id(item: &Item, kind: Kind) -> Result<Id, String> {
    let label = item.label.as_ref().ok_or("an entry needs an id and a value, with `:` between")?;
    let id = match &label.body {
        Body::Quoted(id) => id.clone(),
        Body::Number(text) | Body::Word(text) if kind == Kind::Level => {
            count(label).map_or_else(|| text.clone(), |level| level.to_string().into())
        }
        Body::Number(text) | Body::Word(text) => {
            return Err(format!("an id goes in quotes: `\"{}\"`", clipped(text)));
        }
        Body::Group(_) => return Err("an id is text in quotes".into()),
    };
    kind.check_id(&id).map(|()| id)
}
