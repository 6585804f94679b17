//! Turns a formula's text into a tree, by precedence climbing.

use super::token::{Token, tokens};
use super::{Binary, Error, Expr, Function, Span, Syntax, Word, unknown};

const MAX_FORMULA_BYTES: usize = 10_000;
/// Bounds the height of the tree, and so the recursion of everything that walks it.
const MAX_DEPTH: usize = 100;

const NOT_BINDING: u8 = 3;
const COMPARISON_BINDING: u8 = 4;
const SIGN_BINDING: u8 = 7;

/// Parses a formula. Its names aren't looked up yet.
pub fn parse(text: &str) -> Result<Expr, Error> {
    if text.len() > MAX_FORMULA_BYTES {
        let message = format!("a formula can have at most {MAX_FORMULA_BYTES} bytes");
        return Err(Error::new(&(0..0), message));
    }
    let mut parser = Parser { text, tokens: tokens(text)?, next: 0, depth: 0 };
    if parser.peek() == &Token::End {
        return Err(parser.error("a number or a formula is needed here"));
    }
    let expr = parser.expression(0)?;
    // Counting on the way down misses a chain in brackets that starts another chain.
    if parser.tokens.len() > MAX_DEPTH
        && let Some(part) = deeper_than(MAX_DEPTH, &expr)
    {
        return Err(too_deep(&part.span));
    }
    match parser.peek() {
        Token::End => Ok(expr),
        Token::Mark(',') => Err(parser.error("unexpected `,`; a formula's decimal mark is `.`")),
        _ => Err(parser.expected("an operator")),
    }
}

fn deeper_than(depth: usize, expr: &Expr) -> Option<&Expr> {
    let Some(left) = depth.checked_sub(1) else { return Some(expr) };
    expr.children().into_iter().find_map(|child| deeper_than(left, child))
}

fn too_deep(span: &Span) -> Error {
    Error::new(span, format!("a formula can chain or nest {MAX_DEPTH} operations at most"))
}

fn binding(operator: Binary) -> u8 {
    match operator {
        Binary::Or => 1,
        Binary::And => 2,
        Binary::Add | Binary::Subtract => 5,
        Binary::Multiply | Binary::Divide => 6,
        Binary::Power => 8,
        _ => COMPARISON_BINDING,
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    fn error(&self, message: impl ToString) -> Error {
        Error::new(&self.span(), message)
    }

    fn expected(&self, what: &str) -> Error {
        match self.peek() {
            Token::End => self.error(format!("expected {what}, but the formula ends here")),
            _ => self.error(format!("expected {what}, found `{}`", &self.text[self.span()])),
        }
    }

    fn take(&mut self, mark: char) -> bool {
        let is_next = self.peek() == &Token::Mark(mark);
        self.next += usize::from(is_next);
        is_next
    }

    fn close(&mut self, mark: char) -> Result<(), Error> {
        if self.take(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn since(&self, start: usize, syntax: Syntax) -> Expr {
        Expr { span: start..self.tokens[self.next - 1].1.end, syntax }
    }

    fn descend(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(too_deep(&self.span())) } else { Ok(()) }
    }

    fn expression(&mut self, least_binding: u8) -> Result<Expr, Error> {
        let (start, outer_depth) = (self.span().start, self.depth);
        self.descend()?;
        let mut left = self.operand()?;
        let mut has_compared = false;
        while let &Token::Operator(operator) = self.peek()
            && binding(operator) >= least_binding
        {
            let compares = binding(operator) == COMPARISON_BINDING;
            if compares && has_compared {
                return Err(self.error("comparisons don't chain; write `a < b and b < c`"));
            }
            has_compared = compares;
            self.next += 1;
            self.descend()?;
            // `^` groups to the right.
            let right = self.expression(binding(operator) + u8::from(operator != Binary::Power))?;
            left = self.since(start, Syntax::Binary(operator, Box::new(left), Box::new(right)));
        }
        self.depth = outer_depth;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, Error> {
        let span = self.span();
        let token = self.peek().clone();
        self.next += 1;
        let syntax = match token {
            Token::Number(value) => Syntax::Number(value),
            Token::Dice { count, sides } => {
                let argument = |value| self.since(span.start, Syntax::Number(value));
                Syntax::Call(Function::Dice, vec![argument(count), argument(sides)])
            }
            Token::Name(name) => {
                self.after_name(Word { text: name.to_owned(), span: span.clone() })?
            }
            Token::Not => Syntax::Not(Box::new(self.expression(NOT_BINDING)?)),
            Token::Operator(Binary::Add) => self.expression(SIGN_BINDING)?.syntax,
            Token::Operator(Binary::Subtract) => {
                Syntax::Negate(Box::new(self.expression(SIGN_BINDING)?))
            }
            Token::Mark('(') => {
                let inner = self.expression(0)?;
                self.close(')')?;
                inner.syntax
            }
            _ => {
                self.next -= 1;
                return Err(self.expected("a value"));
            }
        };
        Ok(self.since(span.start, syntax))
    }

    fn after_name(&mut self, name: Word) -> Result<Syntax, Error> {
        if self.take('.') {
            let &Token::Name(member) = self.peek() else { return Err(self.expected("a name")) };
            let member = Word { text: member.to_owned(), span: self.span() };
            self.next += 1;
            if self.take('[') {
                return Ok(Syntax::Index(Some(name), member, self.list(']')?));
            }
            Ok(Syntax::Member(name, member))
        } else if self.take('[') {
            Ok(Syntax::Index(None, name, self.list(']')?))
        } else if self.take('(') {
            self.call(&name)
        } else {
            Ok(Syntax::Name(name))
        }
    }

    /// One formula or more, between commas, up to the mark `end`.
    fn list(&mut self, end: char) -> Result<Vec<Expr>, Error> {
        let mut items = vec![self.expression(0)?];
        while self.take(',') {
            items.push(self.expression(0)?);
        }
        self.close(end).map(|()| items)
    }

    fn call(&mut self, name: &Word) -> Result<Syntax, Error> {
        // Spreadsheets spell their functions in capitals.
        let function = Function::named(&name.text.to_lowercase()).ok_or_else(|| {
            let known = Function::ALL.iter().map(|function| function.name());
            Error::new(&name.span, unknown("function", &name.text, known))
        })?;
        let arguments = if self.take(')') { Vec::new() } else { self.list(')')? };
        if !function.arity().contains(&arguments.len()) {
            let message = format!("wrong number of values; write `{}`", function.usage());
            return Err(Error::new(&name.span, message));
        }
        Ok(Syntax::Call(function, arguments))
    }
}
