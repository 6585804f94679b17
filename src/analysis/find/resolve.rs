//! Resolves the names in a search, so that a mistake shows before any battle is played.

use super::term::{Form, Trait, Who};
use super::{Finder, Hint};
use crate::formula::{
    Error, Expr, Family, Function, History, Syntax, Term, Word, did_you_mean, quote_name, unknown,
};
use crate::project::resolve::NameKind;

type Resolved<T = Term<Form>> = Result<T, Error>;

/// What people write for what happened, and what it is called here.
const GUESSES: [(&str, &str); 14] = [
    ("win", "won"),
    ("victory", "won"),
    ("loss", "lost"),
    ("defeat", "lost"),
    ("wipe", "lost"),
    ("draw", "drawn"),
    ("revived", "times_revived"),
    ("revivals", "times_revived"),
    ("fell", "times_fallen"),
    ("falls", "times_fallen"),
    ("deaths", "times_fallen"),
    ("dead", "fallen"),
    ("alive", "standing"),
    ("damage", "damage_dealt"),
];

fn leaf(form: Form) -> Term<Form> {
    Term::read(form, Vec::new())
}

fn look_up<T: Copy>(names: &[(Hint, T)], name: &str) -> Option<T> {
    names.iter().find(|(hint, _)| hint.text == name).map(|(_, value)| *value)
}

fn texts<T>(names: &[(Hint, T)]) -> impl Iterator<Item = &str> {
    names.iter().map(|(hint, _)| hint.text.as_str())
}

impl Finder {
    pub(super) fn resolve(&self, expr: &Expr, has_it: bool) -> Resolved {
        Term::of(expr, &mut |part| match &part.syntax {
            Syntax::Name(word) => Some(self.name(word)),
            Syntax::Member(owner, word) if owner.text == self.phase_word() => {
                Some(self.phase(word).map(leaf))
            }
            Syntax::Member(owner, word) => Some(
                self.who(owner, has_it)
                    .and_then(|who| Ok(leaf(Form::Of(who, self.asked(owner, word)?)))),
            ),
            Syntax::Index(None, word, keys) if keys.len() == 1 => {
                Some(self.curve(word, &keys[0], has_it))
            }
            Syntax::Index(..) => {
                Some(Err(Error::new(&part.span, "a search can read only a curve in this way")))
            }
            Syntax::Call(function, arguments) if !function.family().is_arithmetic() => {
                Some(self.call(part, *function, arguments, has_it))
            }
            Syntax::Number(_)
            | Syntax::Negate(_)
            | Syntax::Not(_)
            | Syntax::Binary(..)
            | Syntax::Call(..) => None,
        })
    }

    fn curve(&self, word: &Word, level: &Expr, has_it: bool) -> Resolved {
        let known = || self.curves.keys().map(|id| &**id);
        let (id, values) = (self.curves.get_key_value(word.text.as_str()))
            .ok_or_else(|| Error::new(&word.span, unknown("curve", &word.text, known())))?;
        let values = values.clone().map_err(|problem| Error::new(&word.span, problem))?;
        Ok(Term::read(Form::Curve(id.clone(), values), vec![self.resolve(level, has_it)?]))
    }

    fn call(&self, expr: &Expr, function: Function, arguments: &[Expr], has_it: bool) -> Resolved {
        let name = function.name();
        let refusal = match (function.family(), &arguments[0].syntax) {
            (Family::History(History::Used), Syntax::Name(id)) => {
                return Ok(leaf(Form::Of(Who::Everyone, self.used(id)?)));
            }
            (Family::History(History::Used), Syntax::Member(owner, id)) => {
                return Ok(leaf(Form::Of(self.who(owner, has_it)?, self.used(id)?)));
            }
            (Family::History(History::Used), _) => {
                "write `used(move)`, or `used(actor.move)`".into()
            }
            (Family::Over(_), _) if has_it => {
                format!("in a search, `{name}` can't stand inside another group")
            }
            (Family::Over(over), Syntax::Name(group)) => {
                let (form, parts) =
                    (Form::Over(over, self.who(group, false)?), arguments[1..].iter());
                return Ok(Term::read(
                    form,
                    parts.map(|it| self.resolve(it, true)).collect::<Resolved<_>>()?,
                ));
            }
            (Family::Over(_), _) => {
                format!("`{name}` starts with `party`, `enemies`, `everyone` or an actor")
            }
            (
                Family::If
                | Family::Arithmetic(_)
                | Family::Roll(_)
                | Family::History(
                    History::LastMove | History::Streak | History::Planned | History::Available,
                )
                | Family::Window(_),
                _,
            ) => {
                format!("`{name}` has no value once the battle is over")
            }
        };
        Err(Error::new(&expr.span, refusal))
    }

    fn name(&self, word: &Word) -> Resolved {
        let (name, facts, traits) = (word.text.as_str(), self.facts(), self.traits());
        if let Some(value) = self.constants.get(name) {
            return value.clone().map(Term::number).map_err(|cause| Error::new(&word.span, cause));
        }
        if let Some(fact) = look_up(&facts, name) {
            return Ok(leaf(Form::Battle(fact)));
        }
        let quoted = quote_name(name);
        let message = match look_up(&traits, name) {
            Some(counted @ Trait::Did(_)) => return Ok(leaf(Form::Of(Who::Everyone, counted))),
            Some(_) => format!("say whose `{name}`, as in `party.{quoted}`, or with an actor's id"),
            None if look_up(&self.subjects(), name).is_some() => {
                format!("`{name}` is no number; read a value, as in `{quoted}.hp`")
            }
            None if self.rules.find_move(name).is_some() => {
                format!("`{name}` is a move; count its uses with `used({quoted})`")
            }
            None if self.curves.contains_key(name) => {
                format!("`{name}` is a curve; read a level, as in `{quoted}[1]`")
            }
            None if name == "seconds" => "this battle is in rounds; ask about `rounds`".into(),
            None if matches!(name, "round" | "rounds") => {
                "this battle is on a clock; ask about `seconds`".into()
            }
            None => {
                let subjects = self.subjects();
                let known = texts(&facts).chain(texts(&traits)).chain(texts(&subjects));
                let known = known.chain(self.constants.keys().map(|id| &**id));
                return Err(self.missing("name", word, known.collect(), &[]));
            }
        };
        Err(Error::new(&word.span, message))
    }

    fn who(&self, word: &Word, has_it: bool) -> Resolved<Who> {
        let (name, subjects) = (word.text.as_str(), self.subjects());
        let numbered = || {
            let (id, number) = name.rsplit_once('#')?;
            let Who::Kind(kind) = look_up(&subjects, id)? else { return None };
            Some(Who::Numbered(kind, number.parse().ok().filter(|number| *number > 0)?))
        };
        let message = match (look_up(&subjects, name).or_else(numbered), name) {
            (Some(who), _) => return Ok(who),
            (_, "it") if has_it => return Ok(Who::It),
            (_, "it") => "there is no `it` here; it is each member of a group, as in \
                          `any(party, it.hp < 5)`"
                .into(),
            (_, "user" | "target" | "foes" | "allies") => {
                format!("a search has no `{name}`; name an actor, `party` or `enemies`")
            }
            _ if self.rules.find_move(name).is_some() => {
                format!("`{name}` is a move; count its uses with `used({})`", quote_name(name))
            }
            _ => {
                let known = texts(&subjects).collect();
                return Err(self.missing("actor", word, known, &[NameKind::Actor]));
            }
        };
        Err(Error::new(&word.span, message))
    }

    fn asked(&self, owner: &Word, word: &Word) -> Resolved<Trait> {
        let (name, traits) = (word.text.as_str(), self.traits());
        if let Some(asked) = look_up(&traits, name) {
            return Ok(asked);
        }
        let message = if let Some(derived) = self.project.model().derived.get(name) {
            format!("a search can't read the derived stat `{name}`; write out `{}`", derived.text)
        } else if self.rules.find_move(name).is_some() {
            let [owner, id] = [&owner.text, name].map(quote_name);
            format!("`{name}` is a move; count its uses with `used({owner}.{id})`")
        } else {
            let meanings = [NameKind::Stat, NameKind::Status, NameKind::Mark];
            return Err(self.missing("stat or status", word, texts(&traits).collect(), &meanings));
        };
        Err(Error::new(&word.span, message))
    }

    fn used(&self, word: &Word) -> Resolved<Trait> {
        self.rules.find_move(&word.text).map(Trait::Used).ok_or_else(|| {
            let known = self.rules.move_ids().map(|id| &*self.rules.move_label(id).id);
            self.missing("move", word, known.collect(), &[NameKind::Move])
        })
    }

    fn phase(&self, word: &Word) -> Resolved<Form> {
        let known = || self.phases.iter().map(|name| &**name);
        let position = (known().position(|name| name == word.text))
            .or_else(|| known().position(|name| name.eq_ignore_ascii_case(&word.text)));
        position.map(Form::Phase).ok_or_else(|| self.missing("phase", word, known().collect(), &[]))
    }

    /// The mistake of a name that isn't among `known`, though the project may have it elsewhere.
    fn missing(&self, what: &str, word: &Word, known: Vec<&str>, meanings: &[NameKind]) -> Error {
        let name = word.text.as_str();
        if self.declared.iter().any(|(id, meaning)| **id == *name && meanings.contains(meaning)) {
            return Error::new(&word.span, format!("`{name}` has no part in this encounter"));
        }
        let guessed = GUESSES.iter().find(|(guess, meant)| *guess == name && known.contains(meant));
        let meant = guessed.map(|(_, meant)| *meant).or_else(|| did_you_mean(name, known));
        let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        Error::new(&word.span, format!("unknown {what} `{name}`{hint}"))
    }
}
