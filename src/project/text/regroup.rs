//! Writes the inside of a group whose items have changed, with its comments and its layout.

use super::layout::Part;
use super::pairing::staying;
use super::spacing::{Around, Spacing, ends_in_line_comment, has_comment, starts_with_line_end};
use super::splice::Splicer;
use super::term::{Bracket, Group};
use crate::project::Node;

/// What an item that is kept has before its value.
pub(super) enum Label {
    AsWritten,
    /// A field that was known by its position needs its name.
    Added(&'static str),
    /// An entry has another id.
    Replaced(String),
}

/// One item of the group that is to be written.
pub(super) enum Planned<'a> {
    /// The item at `index` of the old group. A field that is written as `None` has no node.
    Kept {
        index: usize,
        label: Label,
        old: Option<&'a Node>,
        new: Option<Part<'a>>,
    },
    New(Part<'a>),
}

impl<'a> Planned<'a> {
    pub fn kept(index: usize, label: Label, old: Option<&'a Node>, new: Part<'a>) -> Self {
        Self::Kept { index, label, old, new: Some(new) }
    }

    fn origin(&self) -> Option<usize> {
        match self {
            Self::Kept { index, .. } => Some(*index),
            Self::New(_) => None,
        }
    }

    fn part(&self) -> Option<&Part<'a>> {
        match self {
            Self::Kept { new, .. } => new.as_ref(),
            Self::New(part) => Some(part),
        }
    }
}

/// How a group's items are spread over lines.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    /// Each has a line of its own already.
    Lines,
    /// They shared a line, and have outgrown it.
    Unfolded,
    /// Some share a line.
    Packed,
}

/// The state of writing one group.
struct Regrouping<'a, 'text> {
    splicer: &'a mut Splicer<'text>,
    spacing: Spacing<'text>,
    flow: Flow,
    /// The indentation of an item that starts a line.
    indent: String,
    /// Whether a blank line parts each item from the next.
    is_spaced: bool,
    /// The first old item whose heading hasn't been written.
    next_heading: usize,
    /// Whether what comes next has to start a line, as after a `//` comment.
    must_break: bool,
}

impl Splicer<'_> {
    pub fn regroup(&mut self, group: &Group, plan: &[Planned]) {
        let spacing = Spacing::of(self.text, group);
        let outer = self.writer.indent();
        let indent = (spacing.items.iter().find_map(Around::indent).map(str::to_owned))
            .unwrap_or_else(|| format!("{outer}{}", self.writer.indent_unit));
        let is_root = self.root.group().is_some_and(|root| std::ptr::eq(root, group));
        let flow = self.flow(group, &spacing, plan, is_root);
        let is_spaced = spacing.items.len() > 1
            && spacing.items[1..].iter().all(|around| !around.heading.is_empty());
        let has_last_comma = flow == Flow::Unfolded
            || spacing.items.last().map_or(flow == Flow::Lines, |last| last.has_comma);
        let must_break = ends_in_line_comment(spacing.head) || spacing.head.contains('\n');
        self.writer.out.push_str(spacing.head);
        let mut writing = Regrouping {
            splicer: self,
            spacing,
            flow,
            indent,
            is_spaced,
            next_heading: 0,
            must_break,
        };
        let stays = staying(&plan.iter().map(Planned::origin).collect::<Vec<_>>());
        for (position, planned) in plan.iter().enumerate() {
            match planned.origin().filter(|_| stays[position]) {
                Some(index) => writing.lead_in_place(index, position),
                None => writing.lead_in_new_place(group, planned, position, is_root),
            }
            let splicer = &mut *writing.splicer;
            match planned {
                Planned::Kept { index, label, old, new } => {
                    splicer.kept_item(&group.items[*index], label, *old, new.as_ref());
                }
                Planned::New(part) if is_root => splicer.writer.top_level_part(part),
                Planned::New(part) => splicer.writer.part(part),
            }
            writing.end_item(planned.origin(), has_last_comma || position + 1 < plan.len());
        }
        writing.close(group, plan.is_empty(), &outer);
    }

    fn flow(&self, group: &Group, spacing: &Spacing, plan: &[Planned], is_root: bool) -> Flow {
        let is_one_line = !self.text[group.inside.clone()].contains('\n');
        if !is_one_line {
            let has_lines = spacing.items.iter().all(Around::starts_line);
            return if has_lines { Flow::Lines } else { Flow::Packed };
        }
        let added = plan.iter().filter(|planned| planned.origin().is_none());
        let added: Vec<&Part> = added.filter_map(Planned::part).collect();
        let flat = |planned: &Planned| planned.part().map_or("None".into(), Part::flat);
        let has_outgrown = match added[..] {
            [] => false,
            // One more value is a change of one line, however long that line is.
            [only] if only.is_brief() && !(is_root && only.is_section()) => false,
            _ if is_root && added.iter().any(|part| part.is_section()) => true,
            _ => !self
                .writer
                .fits(&plan.iter().map(|planned| flat(planned) + ", ").collect::<String>()),
        };
        if has_outgrown { Flow::Unfolded } else { Flow::Packed }
    }
}

impl<'text> Regrouping<'_, 'text> {
    fn push(&mut self, text: &str) {
        self.splicer.writer.out.push_str(text);
    }

    fn new_line(&mut self) {
        self.splicer.writer.new_line(&self.indent);
    }

    /// Writes the headings of the old items before `end`, whether or not those items are left.
    /// Gives whether there were any.
    fn headings_up_to(&mut self, end: usize) -> bool {
        let passed = &self.spacing.items[self.next_heading..end];
        let headings = passed.iter().map(|around| around.heading);
        let text: String = headings.filter(|heading| has_comment(heading)).collect();
        self.next_heading = end;
        self.push(&text);
        self.must_break |= !text.is_empty();
        !text.is_empty()
    }

    /// Leads up to an item that keeps its place among the others.
    fn lead_in_place(&mut self, index: usize, position: usize) {
        let passed = &self.spacing.items[self.next_heading..=index];
        let blank =
            passed.iter().rev().map(|around| around.heading).find(|blank| !blank.is_empty());
        let starts_line = passed.iter().any(Around::starts_line);
        if !self.headings_up_to(index + 1) && position > 0 {
            match blank {
                Some(blank) => self.push(blank),
                None if self.is_spaced => self.splicer.writer.new_line(""),
                None => {}
            }
            self.must_break |= blank.is_some() || self.is_spaced;
        }
        let around = &self.spacing.items[index];
        let lead = around.lead;
        if around.starts_line() {
            self.push(lead);
        } else if self.must_break || starts_line || self.flow != Flow::Packed {
            self.new_line();
            self.push(lead.trim_start());
        } else if (index == 0) == (position == 0) {
            self.push(lead);
        } else {
            self.push(if position == 0 { self.first_padding() } else { " " });
            self.push(lead.trim_start());
        }
    }

    /// Leads up to an item that is new or has moved.
    fn lead_in_new_place(
        &mut self,
        group: &Group,
        planned: &Planned,
        position: usize,
        is_root: bool,
    ) {
        let around = planned.origin().map(|index| &self.spacing.items[index]);
        let lead = around.map_or("", |around| around.lead);
        let is_section = is_root && planned.part().is_some_and(Part::is_section);
        let writer = &self.splicer.writer;
        let breaks = self.must_break
            || self.flow != Flow::Packed
            || has_comment(lead) && starts_with_line_end(lead)
            || match planned.part() {
                _ if position == 0 => self.spacing.items.first().is_some_and(Around::starts_line),
                // A line that is only put in another order is no longer than it was.
                _ if !self.spacing.items.iter().any(Around::starts_line) && around.is_some() => {
                    false
                }
                Some(part)
                    if group.bracket == Bracket::Square
                        && starts_with_line_end(self.spacing.tail) =>
                {
                    !writer.fits(&format!(" {}", part.flat()))
                }
                Some(part) => is_section || !writer.can_continue_with(part),
                None => false,
            };
        if breaks && position > 0 && (self.is_spaced || is_section) {
            self.splicer.writer.new_line("");
        }
        match position {
            _ if breaks => self.new_line(),
            0 if group.items.is_empty() && group.bracket == Bracket::Curly => self.push(" "),
            0 => self.push(self.first_padding()),
            _ => self.push(" "),
        }
        self.push(lead.trim_start());
    }

    fn first_padding(&self) -> &'text str {
        let lead = self.spacing.items.first().map_or("", |first| first.lead);
        &lead[..lead.len() - lead.trim_start().len()]
    }

    fn end_item(&mut self, origin: Option<usize>, has_comma: bool) {
        let around = origin.map(|index| &self.spacing.items[index]);
        let (before, after) = around.map_or(("", ""), |it| (it.before_comma, it.after_comma));
        self.push(before);
        self.push(if has_comma { "," } else { "" });
        self.push(after);
        self.must_break = ends_in_line_comment(after);
    }

    fn close(&mut self, group: &Group, is_empty: bool, outer: &str) {
        self.headings_up_to(self.spacing.items.len());
        let tail = self.spacing.tail;
        if is_empty && !self.must_break && !has_comment(tail) && !has_comment(self.spacing.head) {
            let out = &mut self.splicer.writer.out;
            out.truncate(out.len() - self.spacing.head.len());
        } else if starts_with_line_end(tail) {
            self.push(tail);
        } else if self.must_break || self.flow == Flow::Unfolded {
            self.splicer.writer.new_line(outer);
            self.push(tail.trim_start());
        } else if group.items.is_empty() && group.bracket == Bracket::Curly && tail.is_empty() {
            self.push(" ");
        } else {
            self.push(tail);
        }
    }
}
