//! Finds where each value of a RON text stands, in one pass.
//!
//! The `ron` crate stays the judge of what is well formed, and decodes strings. It gives no spans,
//! and its messages speak of Rust's types, so the usual slips are named here first.

use super::Span;
use super::error::Fault;
use super::term::{Body, Bracket, Group, Item, Term};
use crate::project::Id;
use crate::project::conform::{MAX_NESTING, too_deep};

/// Each level of the tree may have a `Some( )` around it.
const MAX_BRACKETS: usize = 2 * (MAX_NESTING + 1);

/// The one value that `text` holds.
pub(super) fn scan(text: &str) -> Result<Term, Fault> {
    let mut scanner = Scanner { text, at: 0, depth: 0 };
    scanner.skip_headers()?;
    if scanner.rest().is_empty() {
        return Err(scanner.fault("the file is empty; a project starts with `(format: 1`"));
    }
    let term = scanner.term()?;
    scanner.skip_space()?;
    if !scanner.rest().is_empty() {
        return Err(scanner.fault("there is more here, after the bracket that ends the project"));
    }
    Ok(term)
}

/// Has `ron` check a text that has been scanned, and so is of bounded depth.
pub(super) fn check_with_ron(text: &str) -> Result<(), Fault> {
    let options = ron::Options::default().without_recursion_limit();
    options.from_str::<serde::de::IgnoredAny>(text).map(drop).map_err(|error| {
        let at = offset_of(text, &error.span.end);
        Fault::new(&(at..at), format!("this isn't well-formed RON: {}", error.code))
    })
}

fn offset_of(text: &str, position: &ron::error::Position) -> usize {
    let lines = text.split_inclusive('\n').take(position.line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let before = text[start..].chars().take(position.col.saturating_sub(1));
    start + before.map(char::len_utf8).sum::<usize>()
}

/// The length of the comment that `text` starts with, without its line end.
///
/// There is none if no comment starts here, or if it is never closed.
pub(super) fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return text.lines().next().map(str::len);
    }
    let (mut rest, mut depth) = (text.strip_prefix("/*")?.as_bytes(), 1_usize);
    while depth > 0 {
        (rest, depth) = match rest {
            [b'/', b'*', rest @ ..] => (rest, depth + 1),
            [b'*', b'/', rest @ ..] => (rest, depth - 1),
            _ => (rest.get(1..)?, depth),
        };
    }
    Some(text.len() - rest.len())
}

fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
        || matches!(c, '\x0b' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::new(&(self.at..self.at), cause)
    }

    fn take(&mut self, mark: char) -> bool {
        let is_next = self.rest().starts_with(mark);
        self.at += usize::from(is_next);
        is_next
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn skip_space(&mut self) -> Result<(), Fault> {
        loop {
            self.take_while(is_space);
            match comment_length(self.rest()) {
                Some(length) => self.at += length,
                None if self.rest().starts_with("/*") => {
                    return Err(self.fault("this comment is never closed with `*/`"));
                }
                None => return Ok(()),
            }
        }
    }

    /// Passes over each `#![enable(...)]`.
    fn skip_headers(&mut self) -> Result<(), Fault> {
        self.skip_space()?;
        while self.take('#') {
            self.skip_space()?;
            if !self.take('!') {
                return Err(self.fault("a comment starts with `//`, not `#`"));
            }
            self.skip_space()?;
            if !self.take('[') {
                return Err(self.expected("`[`"));
            }
            self.skip_header_body()?;
        }
        Ok(())
    }

    fn skip_header_body(&mut self) -> Result<(), Fault> {
        while !self.take(']') {
            match self.rest().chars().next() {
                Some('"') => drop(self.quoted()?),
                Some(c) => self.at += c.len_utf8(),
                None => return Err(self.expected("`]`")),
            }
            self.skip_space()?;
        }
        self.skip_space()
    }

    fn expected(&self, what: &str) -> Fault {
        self.fault(match self.rest().chars().next() {
            None => format!("expected {what}, but the file ends here"),
            Some('\'' | '‘' | '’' | '“' | '”' | '„') => {
                "text goes in straight double quotes".into()
            }
            Some(c) if c.is_whitespace() || c.is_control() || c == '\u{feff}' => {
                format!("expected {what}, found the invisible character U+{:04X}", u32::from(c))
            }
            Some(c) => format!("expected {what}, found `{c}`"),
        })
    }

    fn term(&mut self) -> Result<Term, Fault> {
        let start = self.at;
        let rest = self.rest();
        let is_raw =
            rest.strip_prefix('r').is_some_and(|r| r.trim_start_matches('#').starts_with('"'));
        let body = match rest.chars().next() {
            Some('(') => self.group(None, Bracket::Round)?,
            Some('[') => self.group(None, Bracket::Square)?,
            Some('{') => self.group(None, Bracket::Curly)?,
            Some('"') => Body::Quoted(self.quoted()?),
            Some('r') if is_raw => Body::Quoted(self.raw()?),
            Some('0'..='9' | '+' | '-' | '.') => self.number(),
            Some(c) if is_word_part(c) => self.word_or_case()?,
            _ => return Err(self.expected("a value")),
        };
        Ok(Term { span: start..self.at, body })
    }

    fn number(&mut self) -> Body {
        Body::Number(self.take_while(|c| is_word_part(c) || matches!(c, '+' | '-' | '.')).into())
    }

    fn word_or_case(&mut self) -> Result<Body, Fault> {
        self.at += if self.rest().starts_with("r#") { 2 } else { 0 };
        let word = self.take_while(is_word_part).into();
        let end = self.at;
        self.skip_space()?;
        if self.rest().starts_with('(') {
            return self.group(Some(word), Bracket::Round);
        }
        self.at = end;
        Ok(Body::Word(word))
    }

    fn quoted(&mut self) -> Result<Id, Fault> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let mut end = start + 1;
        loop {
            match bytes.get(end) {
                Some(b'"') => return self.decode(start..end + 1),
                Some(b'\\') => end += 2,
                Some(_) => end += 1,
                None => return Err(self.fault("this quote is never closed")),
            }
        }
    }

    fn raw(&mut self) -> Result<Id, Fault> {
        let hashes = self.rest()[1..].bytes().take_while(|byte| *byte == b'#').count();
        let (inside, closing) = (self.at + hashes + 2, format!("\"{}", "#".repeat(hashes)));
        match self.text[inside..].find(&closing) {
            Some(length) => self.decode(self.at..inside + length + closing.len()),
            None => Err(self.fault("this quote is never closed")),
        }
    }

    fn decode(&mut self, span: Span) -> Result<Id, Fault> {
        self.at = span.end;
        let inside = self.text[span.clone()].strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        if let Some(plain) =
            inside.filter(|it| !it.bytes().any(|byte| matches!(byte, b'\\' | b'\r')))
        {
            return Ok(plain.into());
        }
        // A text that spans lines must mean the same in a checkout with either line end.
        let literal = self.text[span.clone()].replace("\r\n", "\n");
        ron::from_str::<String>(&literal).map(Id::from).map_err(|error| {
            let at = span.start + offset_of(&self.text[span], &error.span.end);
            let at = self.text[..at].rfind('\\').unwrap_or(at);
            Fault::new(&(at..at + 2), "this escape isn't valid; for a backslash, write `\\\\`")
        })
    }

    fn group(&mut self, name: Option<Id>, bracket: Bracket) -> Result<Body, Fault> {
        let (open, close) = bracket.marks();
        let at = self.at;
        let never_closed = || Fault::new(&(at..at), format!("this `{open}` is never closed"));
        self.depth += 1;
        if self.depth > MAX_BRACKETS {
            return Err(self.fault(too_deep()));
        }
        self.at += 1;
        let start = self.at;
        let mut items: Vec<Item> = Vec::new();
        self.skip_space()?;
        while !self.take(close) {
            match items.last() {
                _ if self.rest().is_empty() => return Err(never_closed()),
                Some(last) if last.comma.is_none() => return Err(self.no_comma(last, close)),
                _ => items.push(self.item(bracket)?),
            }
            self.skip_space()?;
        }
        self.depth -= 1;
        items.shrink_to_fit();
        Ok(Body::Group(Box::new(Group { name, bracket, inside: start..self.at - 1, items })))
    }

    fn no_comma(&self, last: &Item, close: char) -> Fault {
        let span = &last.value.span;
        let is_bare = matches!(last.value.body, Body::Number(_) | Body::Word(_));
        let is_on_later_line = self.text[span.end..self.at].contains('\n');
        match self.rest().chars().next() {
            Some('=') if last.label.is_none() => self.fault("write `:` here instead of `=`"),
            Some('%' | '*' | '/' | '+' | '-' | '^' | '<' | '>' | '=' | '.' | '[')
                if is_bare && !is_on_later_line =>
            {
                Fault::new(span, "a formula or a percentage goes in quotes")
            }
            Some(c) if is_on_later_line && (c == '"' || c == '(' || is_word_part(c)) => {
                Fault::new(&(span.end..span.end), "a `,` is missing here")
            }
            _ if matches!(&last.value.body, Body::Quoted(_))
                && self.text[span.clone()].contains('\n') =>
            {
                Fault::new(span, "this quote isn't closed on its line, and what follows isn't RON")
            }
            _ => self.expected(&format!("`,` or `{close}`")),
        }
    }

    fn item(&mut self, bracket: Bracket) -> Result<Item, Fault> {
        let (mut label, mut value) = (None, self.term()?);
        self.skip_space()?;
        if bracket != Bracket::Square && self.take(':') {
            self.skip_space()?;
            label = Some(std::mem::replace(&mut value, self.term()?));
            self.skip_space()?;
        }
        Ok(Item { label, value, comma: self.take(',').then(|| self.at - 1) })
    }
}
