//! Gives each name in a formula its meaning, in one scope.

use std::convert::Infallible;

mod lookups;

use super::scope::Subject;
use super::words::{self, CLOCKS, FACTS, GROUPS, OF_A_HIT, ROLES, YIELDING_FACTS};
use super::{
    Lineage, Local, Meaning, Mention, Reference, Resolved, Resolver, Scope, Symbols, Trait, Who,
};
use crate::formula::{Binary, Expr, Family, Function, History, Span, Syntax, Term, Word, unknown};
use crate::project::model::Model;
use crate::project::{Id, Key, Kind, Place};

/// A reference, or where and why there is none.
type Found<T = Reference> = Result<T, (Span, String)>;

fn refuse<T>(word: &Word, message: impl Into<String>) -> Found<T> {
    Err((word.span.clone(), message.into()))
}

fn is_role(word: &Word) -> bool {
    ROLES.contains(&word.text.as_str())
}

impl Resolver {
    pub fn expr(&self, expr: &Expr, scope: &Scope) -> Resolved {
        let mut names =
            Names { model: self.project.model(), symbols: self.symbols(), mentions: Vec::new() };
        Resolved { term: names.term(expr, scope), mentions: names.mentions }
    }

    /// The stat that an effect writes to, which no `Let` hides.
    pub fn written(&self, expr: &Expr, scope: &Scope) -> Resolved {
        let mut names =
            Names { model: self.project.model(), symbols: self.symbols(), mentions: Vec::new() };
        let found = names.stat_of(expr, scope).unwrap_or_else(|| {
            names.term(expr, scope);
            let message = "a stat is needed here, such as `charge` or `target.charge`";
            Err((expr.span.clone(), message.to_owned()))
        });
        let found = found.map(|(who, id)| Reference::Of(who, Trait::Stat(id)));
        Resolved { term: term_of(found, Vec::new()), mentions: names.mentions }
    }
}

fn term_of(found: Found, arguments: Vec<Term<Reference>>) -> Term<Reference> {
    Term::read(found.unwrap_or_else(|(span, message)| Reference::Error(span, message)), arguments)
}

struct Names<'a> {
    model: &'a Model,
    symbols: &'a Symbols,
    mentions: Vec<Mention>,
}

impl Names<'_> {
    fn mention(&mut self, word: &Word, meaning: Meaning) -> Id {
        let id = Id::from(word.text.as_str());
        self.mentions.push(Mention { span: word.span.clone(), id: id.clone(), meaning });
        id
    }

    fn term(&mut self, expr: &Expr, scope: &Scope) -> Term<Reference> {
        let Ok(term) = Term::of::<Infallible>(expr, &mut |part| self.reading(part, scope).map(Ok));
        term
    }

    fn terms(&mut self, all: &[Expr], scope: &Scope) -> Vec<Term<Reference>> {
        all.iter().map(|expr| self.term(expr, scope)).collect()
    }

    /// A name's position says what kind of thing it is. Gives nothing for arithmetic.
    fn reading(&mut self, expr: &Expr, scope: &Scope) -> Option<Term<Reference>> {
        let found = match &expr.syntax {
            Syntax::Name(word) if let Some((_, number)) = self.member_of_kind(word, scope) => {
                self.mention(word, Meaning::Entry(Kind::Member));
                return Some(Term::number(*number));
            }
            Syntax::Name(word) if scope.is_in_battle => self.name(word, scope),
            Syntax::Name(word) => self.fixed_name(word, scope),
            Syntax::Member(owner, word) if scope.is_in_battle => self.member(owner, word, scope),
            Syntax::Member(owner, word) => self.fixed_member(owner, word, scope),
            Syntax::Index(owner, word, keys) => {
                return Some(self.lookup(owner.as_ref(), word, keys, scope));
            }
            Syntax::Binary(operator @ (Binary::Equal | Binary::NotEqual), left, right) => {
                let (left, right) = (left.as_name()?, right.as_name()?);
                let (role, other) =
                    [(left, right), (right, left)].into_iter().find(|it| is_role(it.0))?;
                let [role, other] = [role, other].map(|word| self.who(word, scope));
                let is_same =
                    term_of(role.and_then(|role| Ok(Reference::Is(role, other?))), Vec::new());
                let is_negated = *operator == Binary::NotEqual;
                return Some(if is_negated {
                    Term::number(0).with(Binary::Equal, is_same)
                } else {
                    is_same
                });
            }
            Syntax::Call(function, arguments) => {
                return self.call(expr, *function, arguments, scope);
            }
            Syntax::Number(_) | Syntax::Negate(_) | Syntax::Not(_) | Syntax::Binary(..) => {
                return None;
            }
        };
        Some(term_of(found, Vec::new()))
    }

    fn call(
        &mut self,
        expr: &Expr,
        function: Function,
        arguments: &[Expr],
        scope: &Scope,
    ) -> Option<Term<Reference>> {
        let blank = Word { text: String::new(), span: arguments[0].span.clone() };
        let (first, rest) = (arguments[0].as_name().unwrap_or(&blank), &arguments[1..]);
        let (found, arguments) = match function.family() {
            Family::If | Family::Arithmetic(_) => return None,
            Family::Roll(roll) => {
                let barred = scope.without_dice.map(|kind| format!("{kind} can't roll dice"));
                let found =
                    barred.map_or(Ok(Reference::Roll(roll)), |why| Err((expr.span.clone(), why)));
                (found, self.terms(arguments, scope))
            }
            Family::Over(over) => {
                let (name, known) = (self.mention(first, Meaning::Fixed), GROUPS.map(|(it, _)| it));
                let why = || {
                    format!("{} (the groups: {})", unknown("group", &name, known), known.join(", "))
                };
                let found = words::find(&GROUPS, &name).map_or_else(|| refuse(first, why()), Ok);
                (
                    found.map(|group| Reference::Over(over, group)),
                    self.terms(rest, &scope.clone().with_it()),
                )
            }
            Family::History(history) => {
                let (who, word) = match &arguments[0].syntax {
                    Syntax::Member(owner, word) => (self.who(owner, scope), word),
                    _ => (Ok(Who::User), first),
                };
                if history == History::Planned {
                    (who.map(Reference::Planned), vec![term_of(self.of_move(word), Vec::new())])
                } else {
                    let found = self.history(history, word, scope);
                    let found = who.and_then(|who| Ok(Reference::History(history, who, found?)));
                    (found, self.terms(rest, scope))
                }
            }
            Family::Window(window) => {
                let message = "this must be a rolling window: a stat with a `window` in `stats`";
                let found = match self.stat_of(&arguments[0], scope) {
                    Some(Ok((who, id))) if self.is_window(&id) => {
                        Ok(Reference::Window(window, who, id))
                    }
                    Some(Err(refusal)) => Err(refusal),
                    _ => refuse(&blank, message),
                };
                (found, self.terms(rest, scope))
            }
        };
        let found = if scope.is_in_battle {
            found
        } else {
            Err((expr.span.clone(), function.needs_a_battle()))
        };
        Some(term_of(found, arguments))
    }

    fn history(&mut self, history: History, word: &Word, scope: &Scope) -> Found<Id> {
        let id = self.mention(word, Meaning::Entry(Kind::Move));
        match self.model.moves.find("move", &id, &Place::root()) {
            Err(problem) => refuse(word, problem.message),
            Ok(_) if history == History::Available && !scope.is_in_brain => {
                refuse(word, "only the conditions and weights of a brain can ask what is available")
            }
            Ok(_) => Ok(id),
        }
    }

    fn is_window(&self, id: &str) -> bool {
        self.model.stat_rule(id).is_some_and(|rule| rule.window.is_some())
            && self.symbols.names.get(id).is_some_and(|symbol| !symbol.is_pool)
    }

    /// `stat` or `owner.stat`. Gives nothing for any other form.
    fn stat_of(&mut self, expr: &Expr, scope: &Scope) -> Option<Found<(Who, Id)>> {
        let (who, word) = match &expr.syntax {
            Syntax::Name(word) => (Ok(Who::User), word),
            Syntax::Member(owner, word) => (self.who(owner, scope), word),
            Syntax::Index(owner, word, keys) if self.is_for_each(&word.text) => {
                return Some(match self.lookup(owner.as_ref(), word, keys, scope).reading()? {
                    Reference::Of(who, Trait::Stat(id)) => Ok((who.clone(), id.clone())),
                    Reference::Error(span, why) => Err((span.clone(), why.clone())),
                    _ => refuse(word, self.symbols.not_a_stat(&word.text)),
                });
            }
            _ => return None,
        };
        let id = self.mention(word, self.symbols.meaning(&word.text));
        Some(who.and_then(|who| match self.symbols.kind(&id) {
            Some(Kind::Stat) => Ok((who, id)),
            _ => refuse(word, self.symbols.not_a_stat(&id)),
        }))
    }

    fn name(&mut self, word: &Word, scope: &Scope) -> Found {
        let name = word.text.as_str();
        if let Some(local) = scope.local(name) {
            let is_step = matches!(local, Local::Step(_));
            self.mention(word, if is_step { Meaning::Entry(Kind::Step) } else { Meaning::Fixed });
            return Ok(Reference::Local(local.clone()));
        }
        if let ("tier", Some((Kind::Set, set))) = (name, &scope.holder) {
            self.mention(word, Meaning::Fixed);
            return Ok(Reference::Of(Who::User, Trait::Status(set.clone())));
        }
        let id = self.mention(word, self.symbols.meaning(name));
        match (words::find(&CLOCKS, name), self.symbols.kind(name)) {
            (Some(clock), _) => Ok(Reference::Clock(clock)),
            (_, Some(Kind::Constant)) => Ok(Reference::Constant(id)),
            (_, None) if self.symbols.fact(name).is_none() => {
                refuse(word, self.not_a_number(name, scope))
            }
            _ => self.of_actor(Who::User, word, scope),
        }
    }

    fn not_a_number(&self, name: &str, scope: &Scope) -> String {
        if ROLES.contains(&name) || self.model.actors.contains_key(name) {
            format!("`{name}` is an actor, not a number; read a stat, as in `{name}.hp`")
        } else if self.model.curves.contains_key(name) {
            format!("`{name}` is a curve, not a number; read a level, as in `{name}[level]`")
        } else if self.model.charts.contains_key(name) {
            format!("`{name}` is a chart, not a number; read a cell, as in `{name}[row, column]`")
        } else if self.is_for_each(name) {
            self.symbols.not_a_stat(name)
        } else if self.symbols.move_values.contains(name) {
            format!("`{name}` belongs to a move; read `move.{name}`")
        } else if self.model.moves.contains_key(name) {
            format!("`{name}` is a move, not a number; ask `move.{name}` or `last_move({name})`")
        } else if words::find(&GROUPS, name).is_some() {
            format!("`{name}` is a group, not a number; ask `count({name})` or `any({name}, …)`")
        } else if self.model.hit.contains_key(name) || OF_A_HIT.contains(&name) {
            format!("`{name}` has no value here; it belongs to a hit, from the step that sets it")
        } else {
            let locals = scope.locals.iter().map(|(local, _)| &**local);
            unknown("name", name, locals.chain(self.traits()).chain(CLOCKS.map(|(it, _)| it)))
        }
    }

    fn traits(&self) -> impl Iterator<Item = &str> {
        let facts = FACTS.into_iter().chain(YIELDING_FACTS).map(|(name, _)| name);
        self.symbols.names.keys().map(|id| &**id).chain(facts)
    }

    fn member(&mut self, owner: &Word, word: &Word, scope: &Scope) -> Found {
        if owner.text != "move" {
            let who = self.who(owner, scope);
            self.mention(word, self.symbols.meaning(&word.text));
            return self.of_actor(who?, word, scope);
        }
        self.mention(owner, Meaning::Fixed);
        self.of_move(word)
    }

    /// What can be asked of a move: which one it is, a tag or a value.
    fn of_move(&mut self, word: &Word) -> Found {
        let (name, model, values) = (word.text.as_str(), self.model, &self.symbols.move_values);
        if model.moves.contains_key(name) {
            Ok(Reference::MoveIs(self.mention(word, Meaning::Entry(Kind::Move))))
        } else if model.tags.contains_key(name) {
            Ok(Reference::MoveHas(self.mention(word, Meaning::Entry(Kind::Tag))))
        } else if values.contains(name) {
            Ok(Reference::MoveValue(self.mention(word, Meaning::Entry(Kind::Value))))
        } else {
            self.mention(word, Meaning::Unknown);
            let known = model.moves.keys().chain(model.tags.keys()).chain(values).map(|id| &**id);
            refuse(word, unknown("move, tag or value", name, known))
        }
    }

    fn who(&mut self, word: &Word, scope: &Scope) -> Found<Who> {
        let id = self.mention(
            word,
            if is_role(word) { Meaning::Fixed } else { Meaning::Entry(Kind::Actor) },
        );
        let message = match (&*id, &scope.holder, self.model.actors.get(&id)) {
            _ if !scope.is_in_battle => format!("`{id}` can be read only in a battle, not in a fixed value"),
            ("user", ..) => return Ok(Who::User),
            ("target", ..) if scope.has_target => return Ok(Who::Target),
            ("it", ..) if scope.has_it => return Ok(Who::It),
            ("source", Some((Kind::Status, status)), _) => return Ok(Who::Source(status.clone())),
            ("summoner", ..) => return Ok(Who::Summoner),
            ("target", ..) => "there is no `target` here yet; name an actor, ask `any(foes, …)` about `it`, or find a target first, with `With`".into(),
            ("it", ..) => "there is no `it` here; it is the candidate in a filter or a group".into(),
            ("source", ..) => "only a status's hooks and modifiers have a `source`".into(),
            (.., Some(actor)) if !actor.template => return Ok(Who::Actor(id)),
            (.., Some(_)) => format!("`{id}` is a template, which is in no battle; ask about a tag"),
            (.., None) => unknown("actor", &id, self.model.actors.keys().map(|id| &**id).chain(ROLES)),
        };
        refuse(word, message)
    }

    fn of_actor(&self, who: Who, word: &Word, scope: &Scope) -> Found {
        let name = word.text.as_str();
        let message = match (self.symbols.fact(name), self.symbols.kind(name)) {
            (Some(fact), _) => return Ok(Reference::Of(who, Trait::Fact(fact))),
            (_, Some(Kind::Stat)) if self.is_window(name) => {
                format!(
                    "`{name}` is a rolling window; read `recent_sum({name})` or `recent({name}, 1)`"
                )
            }
            (_, Some(Kind::Stat)) => return Ok(Reference::Of(who, Trait::Stat(name.into()))),
            (_, Some(Kind::Derived)) if scope.is_starting && who == Who::User => {
                format!("a starting value can't read the derived stat `{name}`")
            }
            (_, Some(Kind::Derived)) => return Ok(Reference::Of(who, Trait::Derived(name.into()))),
            (_, Some(Kind::Constant)) => {
                format!("`{name}` is a constant, so write it with no actor")
            }
            (_, Some(Kind::Member)) => {
                format!("`{name}` is one of a kind, not a stat; compare a stat with it")
            }
            (_, None) if self.is_for_each(name) => self.symbols.not_a_stat(name),
            (_, Some(_)) => return Ok(Reference::Of(who, Trait::Status(name.into()))),
            (_, None) => unknown("stat or status", name, self.traits()),
        };
        refuse(word, message)
    }

    fn fixed_name(&mut self, word: &Word, scope: &Scope) -> Found {
        let (name, constants) = (word.text.as_str(), &self.model.constants);
        if let Some(given) = scope.given.iter().find(|given| **given == name) {
            self.mention(
                word,
                if words::is_built_in(name) { self.symbols.meaning(name) } else { Meaning::Fixed },
            );
            return Ok(Reference::Given(given));
        }
        let mut own = None;
        match &scope.subject {
            Some(Subject::Description(entry)) => match entry.keys() {
                [Key::Name(section), Key::Name(id)] if &**section == "actors" => {
                    if let Some(found) = self.described(id, word) {
                        return Ok(found);
                    }
                    own = Some(id);
                }
                [Key::Name(section), Key::Name(id)] if &**section == "moves" => {
                    let has_damage = self.model.moves.get(id).is_some_and(|it| it.damage.is_some());
                    if matches!((name, has_damage), ("damage", true) | ("hits" | "cooldown", _)) {
                        self.mention(word, Meaning::Fixed);
                        return Ok(Reference::MoveField(entry.child(name)));
                    }
                }
                _ => {}
            },
            // A template's figure may read one that only its heirs have.
            Some(Subject::Figure(actor)) if self.symbols.figures.contains(name) => {
                let is_constant = constants.contains_key(name) && !self.has_figure(actor, name);
                let kind = if is_constant { Kind::Constant } else { Kind::Reference };
                return Ok(Reference::Figure(Who::User, self.mention(word, Meaning::Entry(kind))));
            }
            Some(Subject::Figure(actor)) => own = Some(actor),
            Some(Subject::ReferenceModel) | None => {}
        }
        let id = self.mention(word, self.symbols.meaning(name));
        if constants.contains_key(name) {
            return Ok(Reference::Constant(id));
        }
        let figures = own.into_iter().flat_map(|actor| self.figures_of(actor));
        let known =
            scope.given.iter().copied().chain(constants.keys().map(|id| &**id)).chain(figures);
        refuse(word, unknown(if own.is_some() { "name" } else { "constant" }, name, known))
    }

    fn fixed_member(&mut self, owner: &Word, word: &Word, scope: &Scope) -> Found {
        let actor = self.mention(
            owner,
            if is_role(owner) { Meaning::Fixed } else { Meaning::Entry(Kind::Actor) },
        );
        let refusal = match (&scope.subject, &*actor) {
            (Some(Subject::ReferenceModel), role @ ("user" | "target")) => {
                let who = if role == "user" { Who::User } else { Who::Target };
                return Ok(Reference::Figure(
                    who,
                    self.mention(word, Meaning::Entry(Kind::Reference)),
                ));
            }
            (Some(Subject::Figure(_)), "user") => return self.fixed_name(word, scope),
            (Some(Subject::Description(entry)), "user")
                if entry.is_within(&self.model.actors.place) =>
            {
                return self.fixed_name(word, scope);
            }
            (Some(Subject::Description(_)), _) => {
                match self.model.actors.find("actor", &actor, &Place::root()) {
                    Err(problem) => refuse(owner, problem.message),
                    Ok(_) if let Some(found) = self.described(&actor, word) => return Ok(found),
                    Ok(_) => refuse(word, unknown("figure", &word.text, self.figures_of(&actor))),
                }
            }
            _ => refuse(
                owner,
                format!("`{actor}.` can be read only in a battle, not in a fixed value"),
            ),
        };
        self.mention(word, self.symbols.meaning(&word.text));
        refusal
    }

    /// A description reads a stat that the actor gives, or else its reference figure, or else a
    /// stat's default.
    fn described(&mut self, actor: &Id, word: &Word) -> Option<Reference> {
        let (name, who) = (word.text.as_str(), Who::Actor(actor.clone()));
        let lineage = Lineage::so_far(self.model, actor)?;
        let gives = |name| lineage.nearest(|actor| actor.stats.get(name)).is_some();
        let is_given =
            gives(name) || matches!(name, "hp" | "max_hp") && (gives("hp") || gives("max_hp"));
        if !is_given && self.has_figure(actor, name) {
            return Some(Reference::Figure(
                who,
                self.mention(word, Meaning::Entry(Kind::Reference)),
            ));
        }
        let is_stat = self.symbols.kind(name) == Some(Kind::Stat);
        is_stat.then(|| {
            Reference::Of(who, Trait::Stat(self.mention(word, Meaning::Entry(Kind::Stat))))
        })
    }

    fn has_figure(&self, actor: &str, name: &str) -> bool {
        Lineage::so_far(self.model, actor)
            .and_then(|it| it.nearest(|it| it.reference.get(name)))
            .is_some()
    }

    fn figures_of(&self, actor: &str) -> Vec<&str> {
        let members =
            Lineage::so_far(self.model, actor).map_or(Vec::new(), |it| it.members().to_vec());
        let ids =
            members.into_iter().flat_map(|(_, it)| it.stats.keys().chain(it.reference.keys()));
        ids.map(|id| &**id).collect()
    }
}
