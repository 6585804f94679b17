//! Finds every id that a project spells, and what each stands for.

use std::sync::Arc;

use crate::formula::{self, Piece, Span};
use crate::project::paths::Patterns;
pub(super) use crate::project::resolve::Meaning;
use crate::project::resolve::{Resolver, Scope};
use crate::project::{Id, Key, Kind, Node, Place, Project, Shape};

/// How an id is written.
pub(super) enum Spelling {
    Key,
    Name,
    /// These bytes of a formula or a description.
    Word(Arc<str>, Span),
    /// These bytes of the value path that is an entry's key.
    PathPart(Arc<str>, Span),
    /// Not at all: an actor with no brain draws from the table of its id.
    OwnTable,
}

pub(super) struct Mention {
    pub place: Place,
    pub id: Id,
    pub meaning: Meaning,
    pub spelling: Spelling,
}

impl Mention {
    pub fn may_name(&self, meaning: &Meaning, id: &str) -> bool {
        &*self.id == id && (self.meaning == *meaning || self.meaning == Meaning::Unclear)
    }
}

/// Every mention, in an order that renaming doesn't change.
pub(super) fn all(project: &Project) -> Vec<Mention> {
    within(project, &Place::root())
}

/// The mentions at or under `place`.
pub(super) fn within(project: &Project, place: &Place) -> Vec<Mention> {
    let mut search = Search {
        project,
        resolver: Resolver::new(project),
        patterns: Patterns::default(),
        found: Vec::new(),
    };
    if let Some((shape, node)) = project.shape_at(place).zip(project.get(place)) {
        search.node(place, shape, node);
    }
    search.found
}

/// What the key of the entry at `place` stands for. Levels and value paths are no ids.
pub(super) fn meaning_of_key(project: &Project, place: &Place) -> Option<Meaning> {
    let map = place.parent()?;
    let has_own_rule = || project.get(place).is_some_and(|entry| entry.field("then").is_some());
    match project.shape_at(&map)? {
        Shape::Map(Kind::Level | Kind::Path, _) => None,
        Shape::Map(Kind::Move, _) if map.keys().len() > 1 && has_own_rule() => {
            Some(Meaning::Label(map))
        }
        Shape::Map(kind, _) => Some(Meaning::Entry(kind)),
        _ => None,
    }
}

struct Search<'a> {
    project: &'a Project,
    resolver: Resolver,
    patterns: Patterns,
    found: Vec<Mention>,
}

/// A text with formulas in it.
#[derive(Clone, Copy)]
struct Passage<'a> {
    text: &'a Arc<str>,
    place: &'a Place,
    /// Where its names are looked up. A variant's value is read at the place that it sets.
    read_at: &'a Place,
    /// Whether it is a stat to write to, which no `Let` hides.
    is_written: bool,
}

impl Search<'_> {
    fn add(&mut self, place: &Place, id: &str, meaning: Meaning, spelling: Spelling) {
        self.found.push(Mention { place: place.clone(), id: id.into(), meaning, spelling });
    }

    /// An id such as `rate[fire]` spells two: the stat and the member. `part` is how each is written.
    fn add_id(
        &mut self,
        place: &Place,
        id: &str,
        meaning: Meaning,
        whole: Spelling,
        part: impl Fn(Span) -> Spelling,
    ) {
        match self.project.model().split_stat(id) {
            Some((stat, member)) if meaning == Meaning::Entry(Kind::Stat) => {
                self.add(place, stat, meaning, part(0..stat.len()));
                let bytes = stat.len() + 1..id.len() - 1;
                self.add(place, member, Meaning::Entry(Kind::Member), part(bytes));
            }
            _ => self.add(place, id, meaning, whole),
        }
    }

    fn node(&mut self, place: &Place, shape: Shape, node: &Node) {
        match (shape, node) {
            (Shape::Name(kind), Node::Text(id)) => {
                let part = |span| Spelling::Word(id.clone(), span);
                self.add_id(place, id, Meaning::Entry(kind), Spelling::Name, part)
            }
            (_, Node::Text(text)) => self.text(place, place, shape, text),
            (Shape::Map(Kind::Path, _), Node::Map(entries)) => {
                entries.iter().for_each(|(path, value)| self.setting(place, path, value))
            }
            (Shape::List(item) | Shape::Map(_, item), _) => {
                for (key, child) in node.children() {
                    let place = place.child(key.clone());
                    if let Key::Name(id) = key
                        && let Some(meaning) = meaning_of_key(self.project, &place)
                    {
                        let part = |span| Spelling::PathPart(id.clone(), span);
                        self.add_id(&place, &id, meaning, Spelling::Key, part);
                    }
                    self.node(&place, item(), child);
                }
            }
            _ => self.fields(place, shape, node),
        }
    }

    fn fields(&mut self, place: &Place, shape: Shape, node: &Node) {
        let Some(form) = shape.form(Some(node)) else { return };
        for field in form.fields {
            match (node.field(field.name), field.default, place.keys()) {
                (Some(child), ..) => self.node(&place.child(field.name), (field.shape)(), child),
                // A default can name something too, as that of the order by speed does.
                (None, Some(default), _) => {
                    self.node(&place.child(field.name), (field.shape)(), &Node::text(default))
                }
                (None, None, [_, Key::Name(id)])
                    if (form.name, field.name) == ("Actor", "brain") =>
                {
                    let has_table = self.project.model().tables.contains_key(id);
                    let meaning =
                        if has_table { Meaning::Entry(Kind::Table) } else { Meaning::Fixed };
                    self.add(&place.child(field.name), id, meaning, Spelling::OwnTable);
                }
                _ => {}
            }
        }
    }

    /// One line of a variant: the ids in its value path, and the formula that it sets.
    fn setting(&mut self, map: &Place, path: &Id, value: &Node) {
        let (place, parts) = (map.child(path), path.split('.').collect::<Vec<_>>());
        let example = self.patterns.example(self.project, path);
        let (steps, mut start) = (example.split('.').collect::<Vec<_>>(), 0);
        for (index, part) in parts.iter().enumerate() {
            let meaning = match self.project.follow(&steps[..=index]) {
                _ if *part == "*" => Meaning::Unknown,
                Ok(reached) => meaning_of_key(self.project, &reached).unwrap_or(Meaning::Fixed),
                Err(_) => Meaning::Unknown,
            };
            let span = start..start + part.len();
            start = span.end + 1;
            let within = |it: Span| {
                Spelling::PathPart(path.clone(), span.start + it.start..span.start + it.end)
            };
            self.add_id(&place, part, meaning, within(0..part.len()), within);
        }
        if let Node::Text(text) = value {
            let read_at = self.project.resolve(&example).unwrap_or(place.clone());
            self.text(&place, &read_at, Shape::Formula, text);
        }
    }

    fn text(&mut self, place: &Place, read_at: &Place, shape: Shape, text: &Arc<str>) {
        let is_written = matches!(shape, Shape::StatOf);
        let passage = Passage { text, place, read_at, is_written };
        match shape {
            Shape::Formula | Shape::StatOf => self.formula(passage, 0..text.len()),
            Shape::Description => match formula::pieces(text) {
                Ok(pieces) => pieces.into_iter().for_each(|piece| {
                    if let Piece::Formula(span) = piece {
                        self.formula(passage, span)
                    }
                }),
                Err(_) => self.unreadable(passage, text.find('{').unwrap_or(0)..text.len()),
            },
            _ => {}
        }
    }

    fn formula(&mut self, passage: Passage, span: Span) {
        let text = &passage.text[span.clone()];
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return;
        }
        let Ok(expr) = formula::parse(text) else { return self.unreadable(passage, span) };
        let resolver = &self.resolver;
        let read = |caller: Option<&Scope>| {
            let scope = resolver.scope(passage.read_at, caller);
            let resolve = if passage.is_written { Resolver::written } else { Resolver::expr };
            resolve(resolver, &expr, &scope).mentions
        };
        let mut mentions = read(None);
        if let [Key::Name(section), Key::Name(id), ..] = passage.read_at.keys()
            && &**section == "routines"
        {
            let for_all_callers = read(Some(&resolver.callers(id, 0)[0]));
            let differing =
                mentions.iter_mut().zip(for_all_callers).filter(|(any, all)| **any != *all);
            differing.for_each(|(mention, _)| mention.meaning = Meaning::Unclear);
        }
        mentions.sort_by_key(|mention| mention.span.start);
        for mention in mentions.into_iter().filter(|mention| !mention.id.is_empty()) {
            let bytes = span.start + mention.span.start..span.start + mention.span.end;
            let spelling = Spelling::Word(passage.text.clone(), bytes);
            self.add(passage.place, &mention.id, mention.meaning, spelling);
        }
    }

    /// Takes each word, and whatever stands in backticks, for a name that may mean anything.
    fn unreadable(&mut self, passage: Passage, span: Span) {
        let mut start = span.start;
        for (index, part) in passage.text[span].split('`').enumerate() {
            let is_quoted = index % 2 == 1;
            for piece in part.split_inclusive(|c: char| !is_quoted && !is_in_word(c)) {
                let word = piece.trim_end_matches(|c: char| !is_quoted && !is_in_word(c));
                let spelling = Spelling::Word(passage.text.clone(), start..start + word.len());
                self.add(passage.place, word, Meaning::Unclear, spelling);
                start += piece.len();
            }
            start += 1;
        }
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
