//! The names that formulas can use, for completing one.

use super::words::{CLOCKS, FACTS, GROUPS, OF_A_HIT, ROLES, YIELDING_FACTS};
use super::{Resolver, Scope};
use crate::formula::{self, quote_name};
use crate::project::{Id, Kind};

/// What a name in a formula stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Constant,
    Curve,
    /// A stat, a counter, a pool or a derived stat.
    Stat,
    Status,
    /// A tag, an item or a set bonus.
    Mark,
    /// Something that can be asked of any actor, such as `hp_share`.
    Fact,
    /// Something that can be asked of the battle, such as `round`.
    Clock,
    /// A value of a hit, or one that `Let` names or that comes with a fixed formula.
    Local,
    /// An actor by the part that it plays, such as `target`.
    Role,
    Actor,
    Group,
    Move,
    /// One of the names of a kind.
    Member,
    Chart,
    /// A value of moves.
    Value,
}

impl Resolver {
    /// Every name that some formula of the project could use.
    pub fn vocabulary(&self) -> Vec<(Id, NameKind)> {
        let model = self.project.model();
        let declared = self.symbols().names.iter().map(|(name, symbol)| match symbol.kind {
            Kind::Constant => (&**name, NameKind::Constant),
            Kind::Stat | Kind::Derived => (&**name, NameKind::Stat),
            Kind::Status => (&**name, NameKind::Status),
            Kind::Member => (&**name, NameKind::Member),
            _ => (&**name, NameKind::Mark),
        });
        let fighters = model.actors.iter().filter(|(_, actor)| !actor.template);
        let of_a_hit = OF_A_HIT.into_iter().chain(model.hit.keys().map(|id| &**id));
        let for_each = model.stats.iter().filter(|(_, rule)| rule.for_each.is_some());
        let facts = YIELDING_FACTS.into_iter().filter(|it| self.symbols().kind(it.0).is_none());
        declared
            .filter(|(name, _)| model.split_stat(name).is_none())
            .chain(for_each.map(|(id, _)| (&**id, NameKind::Stat)))
            .chain(model.charts.keys().map(|id| (&**id, NameKind::Chart)))
            .chain(self.symbols().move_values.iter().map(|id| (&**id, NameKind::Value)))
            .chain(facts.map(|(name, _)| (name, NameKind::Fact)))
            .chain(model.curves.keys().map(|id| (&**id, NameKind::Curve)))
            .chain(ROLES.map(|name| (name, NameKind::Role)))
            .chain(FACTS.map(|(name, _)| (name, NameKind::Fact)))
            .chain(CLOCKS.map(|(name, _)| (name, NameKind::Clock)))
            .chain(of_a_hit.map(|name| (name, NameKind::Local)))
            .chain(fighters.map(|(id, _)| (&**id, NameKind::Actor)))
            .chain(GROUPS.map(|(name, _)| (name, NameKind::Group)))
            .chain(model.moves.keys().map(|id| (&**id, NameKind::Move)))
            .map(|(name, kind)| (name.into(), kind))
            .collect()
    }

    /// Those of the names that are `wanted` which a formula can use in `scope`, with its own.
    pub fn visible(
        &self,
        scope: &Scope,
        wanted: impl Fn(&str, NameKind) -> bool,
    ) -> Vec<(Id, NameKind)> {
        let own = scope.locals.iter().map(|(name, _)| name.clone());
        let own = own.chain(scope.given.iter().map(|&name| name.into()));
        let mut names = self.vocabulary();
        let own = Vec::from_iter(own.filter(|name| names.iter().all(|(known, _)| known != name)));
        names.extend(own.into_iter().map(|name| (name, NameKind::Local)));
        names.retain(|(name, kind)| wanted(name, *kind) && self.can_use(scope, name, *kind));
        names
    }

    /// Tries the name in the simplest formula that uses its kind.
    fn can_use(&self, scope: &Scope, name: &str, kind: NameKind) -> bool {
        let name = quote_name(name);
        let text = match kind {
            NameKind::Curve => format!("{name}[1]"),
            NameKind::Chart => format!("{name}[1, 1]"),
            NameKind::Value => format!("move.{name}"),
            NameKind::Role | NameKind::Actor => format!("{name}.hp"),
            NameKind::Group => format!("count({name})"),
            NameKind::Move => format!("used({name})"),
            // A rolling window is a stat too, though it can't stand alone.
            NameKind::Stat if scope.is_in_battle && !scope.is_starting => return true,
            _ => name,
        };
        let place = &self.project.model().place;
        formula::parse(&text).is_ok_and(|expr| self.expr(&expr, scope).problem(place).is_none())
    }
}
