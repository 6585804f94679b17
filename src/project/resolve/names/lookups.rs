//! What square brackets read: a curve, a chart, or a stat for each of a kind.

use super::{Found, Names, refuse, term_of};
use crate::formula::{Expr, Term, Word};
use crate::project::model::stat_for;
use crate::project::resolve::{Meaning, Reference, Scope, Trait, Who};
use crate::project::{Id, Kind, Place};

impl<'a> Names<'a> {
    /// The kind and the number of a name of a kind, unless something nearer hides it.
    pub(super) fn member_of_kind(&self, word: &Word, scope: &Scope) -> Option<&'a (Id, i64)> {
        let name = word.text.as_str();
        let is_hidden = scope.local(name).is_some() || scope.given.contains(&name);
        self.symbols.members.get(name).filter(|_| !is_hidden)
    }

    pub(super) fn is_for_each(&self, stat: &str) -> bool {
        self.model.stats.get(stat).is_some_and(|rule| rule.for_each.is_some())
    }

    pub(super) fn lookup(
        &mut self,
        owner: Option<&Word>,
        word: &Word,
        keys: &[Expr],
        scope: &Scope,
    ) -> Term<Reference> {
        let (name, model) = (word.text.as_str(), self.model);
        let found = match (owner, keys) {
            (None, [row, column]) => {
                let id = self.mention(word, Meaning::Entry(Kind::Chart));
                let chart = model.charts.find("chart", name, &Place::root());
                chart.or_else(|it| refuse(word, it.message)).and_then(|(_, chart)| {
                    self.check_key(row, &chart.rows.id, scope)?;
                    self.check_key(column, &chart.columns.id, scope).map(|()| Reference::Chart(id))
                })
            }
            (None, _) if model.charts.contains_key(name) && !model.curves.contains_key(name) => {
                self.mention(word, Meaning::Entry(Kind::Chart));
                refuse(word, format!("a chart has two keys, as in `{name}[row, column]`"))
            }
            (None, [_]) if model.curves.contains_key(name) || !self.is_for_each(name) => {
                let id = self.mention(word, Meaning::Entry(Kind::Curve));
                let curve = model.curves.find("curve", name, &Place::root());
                curve.map(|_| Reference::Curve(id)).or_else(|it| refuse(word, it.message))
            }
            _ => self.stat_for(owner, word, keys, scope),
        };
        let (is_settled, keys) = (matches!(found, Ok(Reference::Of(..))), self.terms(keys, scope));
        term_of(found, if is_settled { Vec::new() } else { keys })
    }

    fn stat_for(
        &mut self,
        owner: Option<&Word>,
        word: &Word,
        keys: &[Expr],
        scope: &Scope,
    ) -> Found {
        let who = owner.map_or(Ok(Who::User), |owner| self.who(owner, scope));
        let id = self.mention(word, Meaning::Entry(Kind::Stat));
        let kind = self.model.stats.get(&id).and_then(|rule| rule.for_each.as_ref());
        let (who, Some(kind), [key]) = (who?, kind, keys) else {
            return refuse(word, "this must be a stat with a `for_each` in `stats`, and one key");
        };
        self.check_key(key, &kind.id, scope)?;
        match key.as_name().filter(|key| self.member_of_kind(key, scope).is_some()) {
            _ if !scope.is_in_battle => {
                refuse(word, format!("`{id}` can be read only in a battle, not in a fixed value"))
            }
            Some(member) => Ok(Reference::Of(who, Trait::Stat(stat_for(&id, &member.text)))),
            None if scope.is_starting && who == Who::User => {
                refuse(word, format!("a starting value has to name which `{id}` it reads"))
            }
            None => Ok(Reference::StatFor(who, id)),
        }
    }

    /// Refuses a name of another kind, whose number would pick the wrong cell.
    fn check_key(&self, key: &Expr, kind: &str, scope: &Scope) -> Found<()> {
        let Some(word) = key.as_name() else { return Ok(()) };
        match self.member_of_kind(word, scope) {
            Some((own, _)) if &**own != kind => {
                refuse(word, format!("`{}` is one of `{own}`, and not of `{kind}`", word.text))
            }
            _ => Ok(()),
        }
    }
}
