//! Lays out new RON text as a tidy person would.

use unicode_width::UnicodeWidthStr;

use super::term::Bracket;
use crate::project::model::{Data, Model};
use crate::project::{Kind, Node, Project, Shape};

const MAX_COLUMNS: usize = 110;
const MAX_BRIEF_COLUMNS: usize = 40;
const TAB_COLUMNS: usize = 4;
/// Beyond this many fields, a reader can't be expected to know a case's order.
const MAX_POSITIONAL: usize = 2;

impl Node {
    /// The node, which has this shape, as RON on one line.
    pub fn to_ron(&self, shape: Shape) -> String {
        let Some(outline) = Outline::of(self, shape) else { return scalar(self, shape) };
        let parts: Vec<String> = outline.parts.iter().map(Part::flat).collect();
        let ((open, close), inside) = (outline.bracket.marks(), parts.join(", "));
        let pad = if outline.bracket == Bracket::Curly && !parts.is_empty() { " " } else { "" };
        format!("{}{open}{pad}{inside}{pad}{close}", outline.name)
    }
}

impl Project {
    /// The whole project as newly laid out RON. To keep a file's comments, use
    /// [`Source`](super::Source).
    pub fn to_ron(&self) -> String {
        let mut writer = Writer::like("");
        writer.out.push('(');
        let outline = Outline::of(self.root(), Model::shape());
        let mut was_section = false;
        for part in outline.iter().flat_map(|outline| &outline.parts) {
            if was_section || part.is_section() {
                writer.new_line("");
            }
            was_section = part.is_section();
            writer.new_line(&writer.indent_unit.clone());
            writer.top_level_part(part);
            writer.out.push(',');
        }
        writer.out + "\n)\n"
    }
}

/// One item of a group that is to be written.
pub(super) struct Part<'a> {
    /// The field's name or the entry's id as RON, or nothing.
    pub label: Option<String>,
    pub node: &'a Node,
    pub shape: Shape,
}

impl Part<'_> {
    fn prefix(&self) -> String {
        self.label.as_ref().map_or(String::new(), |label| format!("{label}: "))
    }

    pub fn flat(&self) -> String {
        self.prefix() + &self.node.to_ron(self.shape)
    }

    /// Whether it is written without brackets.
    pub fn is_scalar(&self) -> bool {
        Outline::of(self.node, self.shape).is_none()
    }

    /// Whether it is too short to be worth a line of its own.
    pub fn is_brief(&self) -> bool {
        self.flat().width() <= MAX_BRIEF_COLUMNS
    }

    /// Whether, as a field of the project, it has a line for each entry.
    pub fn is_section(&self) -> bool {
        matches!(self.node, Node::Map(entries) if !entries.is_empty())
    }
}

/// A node that is written with brackets.
struct Outline<'a> {
    name: &'static str,
    bracket: Bracket,
    parts: Vec<Part<'a>>,
}

impl<'a> Outline<'a> {
    fn of(node: &'a Node, shape: Shape) -> Option<Self> {
        let (node, shape) = shortened(node, shape);
        let (name, bracket, parts) = match (node, shape) {
            (Node::List(items), Shape::List(item)) => {
                let part = |node| Part { label: None, node, shape: item() };
                ("", Bracket::Square, items.iter().map(part).collect())
            }
            (Node::Map(entries), Shape::Map(kind, entry)) => {
                let parts = (entries.iter()).map(|(id, node)| Part {
                    label: Some(id_label(id, kind)),
                    node,
                    shape: entry(),
                });
                ("", Bracket::Curly, parts.collect())
            }
            (Node::Record(_), _) => ("", Bracket::Round, field_parts(node, shape)),
            (Node::Choice(case, fields), _) if !fields.is_empty() => {
                let mut parts = field_parts(node, shape);
                let mut leading = shape.form(Some(node))?.names().take(parts.len());
                let is_plain =
                    |name| matches!(fields.get(name), Some(n) if !matches!(n, Node::Flag(_)));
                if parts.len() <= MAX_POSITIONAL && leading.all(is_plain) {
                    parts.iter_mut().for_each(|part| part.label = None);
                }
                (*case, Bracket::Round, parts)
            }
            _ => return None,
        };
        Some(Self { name, bracket, parts })
    }
}

/// The fields that are set, in the form's order.
pub(super) fn field_parts(node: &Node, shape: Shape) -> Vec<Part<'_>> {
    let fields = shape.form(Some(node)).into_iter().flat_map(|form| form.fields);
    fields
        .filter_map(|field| {
            let node = node.field(field.name)?;
            Some(Part { label: Some(field.name.into()), node, shape: (field.shape)() })
        })
        .collect()
}

/// A record's first field, where it may be written alone, and otherwise the node itself.
fn shortened(node: &Node, shape: Shape) -> (&Node, Shape) {
    if let (Node::Record(fields), Shape::Record(form)) = (node, shape)
        && form.has_short_form
        && fields.len() == 1
        && let Some(first) = fields.get(form.fields[0].name)
    {
        return (first, (form.fields[0].shape)());
    }
    (node, shape)
}

fn scalar(node: &Node, shape: Shape) -> String {
    match shortened(node, shape) {
        (Node::Flag(flag), _) => flag.to_string(),
        (Node::Choice(case, _), _) => (*case).to_owned(),
        (Node::Text(text), Shape::Formula | Shape::Count) if can_be_bare(text) => text.to_string(),
        (other, _) => quoted(other.as_text().unwrap_or_default()),
    }
}

/// Whether it is a number that any RON reader takes as it stands.
fn can_be_bare(text: &str) -> bool {
    let is_digits =
        |text: &str| (1..=18).contains(&text.len()) && text.bytes().all(|b| b.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    matches!(text, "true" | "false") || unsigned.splitn(2, '.').all(is_digits)
}

pub(super) fn id_label(id: &str, kind: Kind) -> String {
    if kind == Kind::Level { id.to_owned() } else { quoted(id) }
}

/// Unlike `ron`'s own writer, this leaves apostrophes and accents readable.
fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        if c.is_control() || matches!(c, '"' | '\\' | '\u{2028}' | '\u{2029}') {
            literal.extend(c.escape_default());
        } else {
            literal.push(c);
        }
    }
    literal + "\""
}

pub(super) fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Text that is being written, in the style of a file.
pub(super) struct Writer {
    pub out: String,
    pub indent_unit: String,
    pub line_end: &'static str,
}

impl Writer {
    /// A writer that indents and ends lines as `text` does.
    pub fn like(text: &str) -> Self {
        let is_code =
            |line: &&str| line.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '"');
        let indent = text.lines().filter(is_code).map(indent_of).find(|indent| !indent.is_empty());
        let has_crlf = 2 * text.matches("\r\n").count() > text.matches('\n').count();
        Self {
            out: String::new(),
            indent_unit: indent.unwrap_or("    ").to_owned(),
            line_end: if has_crlf { "\r\n" } else { "\n" },
        }
    }

    fn line(&self) -> &str {
        self.out.rsplit('\n').next().unwrap_or_default()
    }

    /// The indentation of the line that is being written.
    pub fn indent(&self) -> String {
        indent_of(self.line()).to_owned()
    }

    pub fn new_line(&mut self, indent: &str) {
        self.out.push_str(self.line_end);
        self.out.push_str(indent);
    }

    /// Whether `text` and a comma fit on the line that is being written.
    pub fn fits(&self, text: &str) -> bool {
        let line = self.line();
        line.width() + line.matches('\t').count() * (TAB_COLUMNS - 1) + text.width() < MAX_COLUMNS
    }

    /// Whether `part` may follow the comma that was just written, on the same line.
    pub fn can_continue_with(&self, part: &Part) -> bool {
        part.is_brief() || self.fits(&format!(" {}", part.flat()))
    }

    pub fn part(&mut self, part: &Part) {
        self.out.push_str(&part.prefix());
        self.node(part.node, part.shape);
    }

    /// Writes a field of the project itself.
    pub fn top_level_part(&mut self, part: &Part) {
        match Outline::of(part.node, part.shape) {
            Some(outline) if part.is_section() => {
                self.out.push_str(&part.prefix());
                self.spread(&outline);
            }
            _ => self.part(part),
        }
    }

    pub fn node(&mut self, node: &Node, shape: Shape) {
        let flat = node.to_ron(shape);
        match Outline::of(node, shape) {
            Some(outline) if !outline.parts.is_empty() && !self.fits(&flat) => {
                self.spread(&outline)
            }
            _ => self.out.push_str(&flat),
        }
    }

    /// Writes a group over several lines.
    fn spread(&mut self, outline: &Outline) {
        let (open, close) = outline.bracket.marks();
        self.out.push_str(outline.name);
        self.out.push(open);
        if !self.hug_last_part(outline) {
            let outer = self.indent();
            let inner = format!("{outer}{}", self.indent_unit);
            let fills =
                outline.bracket == Bracket::Square && outline.parts.iter().all(Part::is_scalar);
            for (index, part) in outline.parts.iter().enumerate() {
                if fills && index > 0 && self.fits(&format!(" {}", part.flat())) {
                    self.out.push(' ');
                } else {
                    self.new_line(&inner);
                }
                self.part(part);
                self.out.push(',');
            }
            self.new_line(&outer);
        }
        self.out.push(close);
    }

    /// Writes `Case(first, [` on one line, where that saves a level of indentation.
    fn hug_last_part(&mut self, outline: &Outline) -> bool {
        let Some((last, others)) = outline.parts.split_last() else { return false };
        let (true, None, Some(inner)) =
            (outline.bracket == Bracket::Round, &last.label, Outline::of(last.node, last.shape))
        else {
            return false;
        };
        let start: String = others.iter().map(|part| part.flat() + ", ").collect();
        let can_hug = !inner.parts.is_empty() && self.fits(&format!("{start}{}", inner.name));
        if can_hug {
            self.out.push_str(&start);
            self.spread(&inner);
        }
        can_hug
    }
}
