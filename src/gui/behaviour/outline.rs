//! Lays a brain out as lines, with the named brains and tables that it leads to in place.

use std::collections::{HashMap, HashSet};

use crate::gui::context::ViewContext;
use crate::gui::widgets::format;
use crate::project::model::{At, Brain, Entry, Formula, Model, Name, Otherwise, Table};
use crate::project::resolve::{BrainSource, Lineage};
use crate::project::{Id, Place};

/// A chain of named brains can be any length, and each level takes room on the stack.
const MAX_DEPTH: usize = 64;

/// The rule that an actor starts from.
pub struct Root<'a> {
    pub rule: At<Brain>,
    pub origin: Origin<'a>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Own,
    Template(&'a Id),
    /// No rule is written, so it draws from the table that has its id.
    OwnTable,
}

impl<'a> Root<'a> {
    pub fn of(model: &'a Model, actor: &Id) -> Option<Self> {
        let (id, source) = Lineage::so_far(model, actor)?.brain(model)?;
        if let BrainSource::Rule(rule) = source {
            let origin = if id == actor { Origin::Own } else { Origin::Template(id) };
            return Some(Self { rule: rule.clone(), origin });
        }
        Some(Self {
            rule: draw(id, Place::of(["actors", actor, "brain"])),
            origin: Origin::OwnTable,
        })
    }
}

/// The rule at `place` that draws from a table, where none is written.
pub fn draw(table: &Id, place: Place) -> At<Brain> {
    let id = Name::new(table.clone(), place.child("id"));
    At { place, value: Box::new(Brain::Table { id, reweigh: None, unavailable: None }) }
}

pub struct Line<'a> {
    pub depth: usize,
    /// What its controls' names start with. No two rules or entries have the same.
    pub name: String,
    pub part: Part<'a>,
}

impl<'a> Line<'a> {
    /// The move that this line itself chooses.
    pub fn move_id(&self) -> Option<&'a Id> {
        match self.part {
            Part::Entry(drawn) => drawn.move_id(),
            Part::Rule { rule, .. } => match &*rule.value {
                Brain::Use { id } => Some(&id.id),
                _ => None,
            },
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// `lead` starts its sentence. One that `is_repeat` leads to what is already laid out above.
    Rule {
        rule: &'a At<Brain>,
        lead: &'static str,
        is_repeat: bool,
    },
    Entry(TableEntry<'a>),
    /// An entry's condition.
    Needs(&'a Formula),
    /// What an entry does when it isn't available, unless that is a rule or being left out.
    Otherwise(&'a Entry),
    /// The end of a table.
    NewEntry(&'a Table),
    /// The end of the list of rules of this rule.
    NewRule(&'a At<Brain>),
}

#[derive(Clone, Copy)]
pub struct TableEntry<'a> {
    pub table: &'a Table,
    pub id: &'a Id,
    pub entry: &'a Entry,
}

impl<'a> TableEntry<'a> {
    /// The move that it stands for, unless it leads to further rules.
    pub fn move_id(self) -> Option<&'a Id> {
        match self.entry.then.as_ref().map(|rule| &*rule.value) {
            None => Some(self.id),
            Some(Brain::Use { id }) => Some(&id.id),
            Some(_) => None,
        }
    }
}

pub fn lines<'a>(cx: &'a ViewContext<'a>, root: &'a At<Brain>) -> Vec<Line<'a>> {
    let mut outline = Outline { cx, lines: Vec::new(), shown: HashSet::new() };
    outline.rule(root, 0, "");
    let mut lines = outline.lines;
    // Entries get the plain names, since they are what is edited most.
    let mut uses = HashMap::new();
    let (entries, rules): (Vec<_>, Vec<_>) = (lines.iter_mut())
        .filter(|line| matches!(line.part, Part::Entry(_) | Part::Rule { .. }))
        .partition(|line| matches!(line.part, Part::Entry(_)));
    for line in entries.into_iter().chain(rules) {
        let count = uses.entry(line.name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            line.name = format!("{} ({count})", line.name);
        }
    }
    // The other lines go by the name of the rule or entry that they stand under.
    for index in 0..lines.len() {
        let owner = lines[..index].iter().rfind(|above| above.depth < lines[index].depth);
        if let Some(owner) = owner.filter(|_| lines[index].name.is_empty()) {
            lines[index].name = owner.name.clone();
        }
    }
    lines
}

struct Outline<'a> {
    cx: &'a ViewContext<'a>,
    lines: Vec<Line<'a>>,
    /// The named brains and tables that are laid out. Each is shown once, so a cycle ends.
    shown: HashSet<&'a Place>,
}

impl<'a> Outline<'a> {
    fn push(&mut self, depth: usize, part: Part<'a>) {
        self.lines.push(Line { depth, name: String::new(), part });
    }

    fn rule(&mut self, rule: &'a At<Brain>, depth: usize, lead: &'static str) {
        let model = self.cx.model;
        let (name, named) = match &*rule.value {
            Brain::Use { id } => (self.cx.move_name(&id.id), None),
            Brain::Table { id, .. } => {
                (format!("Table {}", id.id), model.tables.get(&id.id).map(|table| &table.place))
            }
            Brain::Brain { id } => {
                (format!("Brain {}", id.id), model.brains.get(&id.id).map(|brain| &brain.place))
            }
            Brain::First { .. } => ("List".into(), None),
            Brain::Sequence { .. } => ("Sequence".into(), None),
            Brain::If { phase, .. } => (if phase.is_empty() { "If" } else { phase }.into(), None),
            Brain::With { .. } | Brain::Each { .. } => ("Find".into(), None),
            Brain::Do { .. } => ("Effects".into(), None),
            Brain::Wait => ("Wait".into(), None),
        };
        let is_repeat = named.is_some_and(|place| !self.shown.insert(place));
        self.lines.push(Line { depth, name, part: Part::Rule { rule, lead, is_repeat } });
        if is_repeat || depth >= MAX_DEPTH {
            return;
        }
        let depth = depth + 1;
        match &*rule.value {
            Brain::Use { .. } | Brain::Wait => {}
            Brain::Table { id, .. } => {
                model.tables.get(&id.id).into_iter().for_each(|table| self.table(table, depth));
            }
            Brain::Brain { id } => self.any(model.brains.get(&id.id), depth, ""),
            Brain::First { rules } | Brain::Sequence { rules, .. } => {
                rules.iter().for_each(|rule| self.rule(rule, depth, ""));
                // Other lists are added to from their menus, which keeps the tree short.
                if rules.is_empty() || depth == 1 {
                    self.push(depth, Part::NewRule(rule));
                }
            }
            Brain::If { then, otherwise, .. } => {
                self.rule(then, depth, "then");
                self.any(otherwise.as_ref(), depth, "else");
            }
            Brain::With { then, .. } | Brain::Each { then, .. } => self.rule(then, depth, "then"),
            Brain::Do { then, .. } => self.any(then.as_ref(), depth, "then"),
        }
    }

    fn any(&mut self, rule: Option<&'a At<Brain>>, depth: usize, lead: &'static str) {
        rule.into_iter().for_each(|rule| self.rule(rule, depth, lead));
    }

    fn table(&mut self, table: &'a Table, depth: usize) {
        for (id, entry) in table.iter() {
            let drawn = TableEntry { table, id, entry };
            let name = drawn.move_id().map_or(format::name("", id), |id| self.cx.move_name(id));
            self.lines.push(Line { depth, name, part: Part::Entry(drawn) });
            let depth = depth + 1;
            if let Some(needs) = &entry.needs {
                self.push(depth, Part::Needs(needs));
            }
            self.any(entry.then.as_ref().filter(|_| drawn.move_id().is_none()), depth, "then");
            match &entry.otherwise {
                Otherwise::LeaveOut => {}
                Otherwise::Instead { rule } => self.rule(rule, depth, "or else"),
                Otherwise::FallThrough => self.push(depth, Part::Otherwise(entry)),
                Otherwise::Redraw { fallback, .. } => {
                    self.push(depth, Part::Otherwise(entry));
                    self.any(fallback.as_ref(), depth, "and at last");
                }
            }
        }
        self.push(depth, Part::NewEntry(table));
    }
}
