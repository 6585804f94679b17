//! Warns of rules that play, but hardly as they were meant.

use foldhash::HashSet;
use indexmap::IndexMap;

use crate::project::model::{self, Choosing, Effect, Formula, Group, Move, Order, Target, Watch};
use crate::project::resolve::{Reference, Resolver, Setup, Trait, Who};
use crate::project::{Id, Key, Kind, Node, Place, Problem, Project, Shape};

/// The moments at which no move is under way.
const BETWEEN_MOVES: [&str; 6] =
    ["RoundStart", "RoundEnd", "BeforeTurn", "BeforeAction", "LostTurn", "Every"];

pub(super) fn find(resolver: &Resolver) -> Vec<Problem> {
    let mut search = Search::of(resolver);
    search.turns();
    search.unread_values();
    search.formulas();
    search.statuses();
    resolver.project().model().moves.iter().for_each(|(id, it)| search.support_move(id, it));
    search.found
}

struct Search<'a> {
    resolver: &'a Resolver,
    project: &'a Project,
    found: Vec<Problem>,
    /// The formulas that may read a move or a tag.
    formulas: Vec<Formula>,
    /// The tags that an actor can have, and those that a move has.
    worn: [HashSet<Id>; 2],
    /// The stats that an effect sets.
    written: HashSet<Id>,
    /// The rules and effects that hand a move its target, and those that run as someone enters.
    aiming: Vec<Place>,
    entering: Vec<Place>,
    /// Whether anyone usually aims at other than a foe.
    has_own_aims: bool,
}

impl<'a> Search<'a> {
    fn of(resolver: &'a Resolver) -> Self {
        let project = resolver.project();
        let (found, formulas, worn, written, aiming, entering) = Default::default();
        let mut search = Self {
            resolver,
            project,
            found,
            formulas,
            worn,
            written,
            aiming,
            entering,
            has_own_aims: false,
        };
        project.walk(&mut |place, shape, node| search.note(place, shape, node));
        search
    }

    fn note(&mut self, place: &Place, shape: Shape, node: &Node) {
        let field = |back: usize| match place.keys().iter().rev().nth(back) {
            Some(Key::Name(name)) => &**name,
            _ => "",
        };
        match (shape, node) {
            (Shape::Formula, Node::Text(text)) if text.contains(char::is_alphabetic) => {
                self.formulas.push(Formula { text: text.clone(), place: place.clone() })
            }
            (Shape::Name(Kind::Tag), Node::Text(id))
                if field(1) == "tags" || field(2) == "tags" =>
            {
                let is_on_move = place.is_within(&self.project.model().moves.place);
                self.worn[usize::from(is_on_move)].insert(id.clone());
            }
            (Shape::StatOf, Node::Text(text)) => {
                self.written.extend(text.rsplit('.').next().map(Id::from))
            }
            (_, Node::Choice("With" | "Each", _)) => self.aiming.push(place.child("then")),
            (_, Node::Choice("Use", _)) if node.field("to").is_some() => {
                self.aiming.push(place.clone())
            }
            (_, Node::Choice("Summon", _)) => self.entering.push(place.child("on_entry")),
            (Shape::Record(form), _) if form.name == "Hook" => {
                let is_entering =
                    matches!(node.field("on"), None | Some(Node::Choice("BattleStart", _)));
                self.entering.extend(is_entering.then(|| place.child("then")));
            }
            (Shape::Record(form), _) if ["Actor", "Slot", "Side"].contains(&form.name) => {
                self.has_own_aims |= node.field("target").is_some_and(|aim| {
                    matches!(aim, Node::Choice("User" | "Actor", _))
                        || !matches!(aim.field("among"), None | Some(Node::Choice("Foes", _)))
                })
            }
            _ => {}
        }
    }

    fn warn(&mut self, place: &Place, message: String) {
        self.found.push(Problem::warning(place, message));
    }

    /// What a formula reads, with the derived stats that it leads to. A planned move is left out.
    fn readings(&self, formula: &Formula) -> Vec<Reference> {
        let (mut unread, mut read, mut all) = (vec![formula], HashSet::default(), Vec::new());
        while let Some(Ok(resolved)) = unread.pop().map(|it| self.resolver.formula(it)) {
            let mut readings = resolved.term.readings().map(|(reference, _)| reference);
            while let Some(reference) = readings.next() {
                match reference {
                    Reference::Planned(_) => _ = readings.next(),
                    Reference::Of(_, Trait::Derived(id)) if read.insert(id.clone()) => {
                        unread.extend(self.project.model().derived.get(id))
                    }
                    _ => all.push(reference.clone()),
                }
            }
        }
        all
    }

    fn asked_of_move(&self, formula: &Formula) -> Option<Id> {
        self.readings(formula).into_iter().find_map(|reference| match reference {
            Reference::MoveIs(id) | Reference::MoveHas(id) | Reference::MoveValue(id) => Some(id),
            _ => None,
        })
    }

    fn turns(&mut self) {
        let model = self.project.model();
        let of_encounters = model.encounters.keys().filter_map(|id| Setup::of(model, id).ok());
        let mut all = Vec::from_iter(of_encounters.map(|setup| setup.turns()));
        all.extend(all.is_empty().then(|| model.turns.clone()));
        if all.iter().all(|turns| turns.choose == Choosing::OnTurn) {
            self.unseen_plans();
        }
        let mut seen = HashSet::default();
        for turns in all {
            match &turns.order {
                Order::Speed { by, .. }
                    if turns.choose == Choosing::OnTurn && seen.insert(by.place.clone()) =>
                {
                    if let Some(id) = self.asked_of_move(by) {
                        let message = format!(
                            "no move is chosen yet, so `move.{id}` is the same for everyone; for \
                             priority, have everyone choose as the round starts: `choose: RoundStart`"
                        );
                        self.warn(&by.place, message);
                    }
                }
                Order::Clock { interval, rate: None, .. }
                    if seen.insert(interval.place.clone()) =>
                {
                    self.interval(interval)
                }
                Order::Sides | Order::Speed { .. } | Order::Clock { .. } => {}
            }
        }
    }

    /// Where everyone chooses on their turn, only a windup makes a plan.
    fn unseen_plans(&mut self) {
        let has_windup = self.project.model().moves.values().any(|it| &*it.windup.text != "0");
        let reads_plan = |formula: &&Formula| {
            formula.text.contains("planned")
                && self.resolver.formula(formula).is_ok_and(|it| {
                    it.term.readings().any(|it| matches!(it.0, Reference::Planned(_)))
                })
        };
        let message = "nothing is ever planned, since each actor chooses on its turn; for intents \
                       that the party can see, set the turns' `choose` to `EnemiesAtRoundStart`";
        let unseen = self.formulas.iter().filter(|_| !has_windup).filter(reads_plan);
        self.found.extend(unseen.map(|it| Problem::warning(&it.place, message)));
    }

    fn interval(&mut self, interval: &Formula) {
        let statuses = &self.project.model().statuses;
        let is_modified = |id: &Id| {
            statuses.values().any(|it| it.add.contains_key(id) || it.multiply.contains_key(id))
        };
        let changing = self.readings(interval).into_iter().find_map(|reference| match reference {
            Reference::Of(Who::User, Trait::Status(id)) if statuses.contains_key(&id) => Some(id),
            Reference::Of(Who::User, Trait::Stat(id))
                if self.written.contains(&id) || is_modified(&id) =>
            {
                Some(id)
            }
            Reference::MoveIs(id) | Reference::MoveHas(id) | Reference::MoveValue(id) => {
                Some(format!("move.{id}").into())
            }
            _ => None,
        });
        if let Some(id) = changing {
            let message = format!(
                "a wait is settled before the turn that it follows, so a change to `{id}` comes a \
                 turn late; for a gauge that follows at once, give the clock a `rate`, and a slow \
                 move a `recovery`"
            );
            self.warn(&interval.place, message);
        }
    }

    fn formulas(&mut self) {
        let [on_actors, on_moves] = std::mem::take(&mut self.worn);
        let only_on_moves = Vec::from_iter(on_moves.difference(&on_actors));
        for formula in std::mem::take(&mut self.formulas) {
            let may_read = |word: &str| formula.text.contains(word);
            if !may_read("move.") && !only_on_moves.iter().any(|id| may_read(id)) {
                continue;
            }
            if let Some(id) =
                self.asked_of_move(&formula).filter(|_| self.has_no_move(&formula.place))
            {
                let message = format!(
                    "no move is under way here; ask `planned({id})`, or `last_move` of a move"
                );
                self.warn(&formula.place, message);
            }
            let Ok(resolved) = self.resolver.formula(&formula) else { continue };
            for (reference, term) in resolved.term.readings() {
                let message = match reference {
                    Reference::Of(_, Trait::Status(id)) if only_on_moves.contains(&id) => {
                        format!(
                            "no actor has the tag `{id}`, only moves do; did you mean `move.{id}`?"
                        )
                    }
                    Reference::MoveHas(id) if on_actors.contains(id) && !on_moves.contains(id) => {
                        format!(
                            "no move has the tag `{id}`, only actors do; did you mean `{id}` or `target.{id}`?"
                        )
                    }
                    _ => continue,
                };
                let span = Some(term.span.clone()).filter(|span| !span.is_empty());
                self.found.push(Problem { span, ..Problem::warning(&formula.place, message) });
            }
        }
    }

    /// A value with a description may be there for the game alone.
    fn unread_values(&mut self) {
        let model = self.project.model();
        let mut unread: IndexMap<&Id, &Formula> =
            model.moves.values().flat_map(|it| it.values.iter()).collect();
        unread.retain(|id, _| {
            let reads = |formula: &&Formula| {
                let resolved = self.resolver.formula(formula);
                resolved.map_or(true, |it| {
                    it.term
                        .readings()
                        .any(|it| matches!(it.0, Reference::MoveValue(own) if own == *id))
                })
            };
            self.project.get(&model.move_values.place.child(*id).child("description")).is_none()
                && !self.formulas.iter().filter(|it| it.text.contains(&***id)).any(|it| reads(&it))
        });
        for (id, formula) in unread {
            let advice = match &**id {
                "accuracy" => "for misses, press Add accuracy, or name a `miss` step".to_owned(),
                _ => format!("read it as `move.{id}`, or describe it under `move_values`"),
            };
            self.warn(
                &formula.place,
                format!("no rule reads `{id}`, so it changes nothing; {advice}"),
            );
        }
    }

    /// Whether `place` lies in a hook that runs between moves, or in a brain.
    fn has_no_move(&self, place: &Place) -> bool {
        let mut around = std::iter::successors(place.parent(), Place::parent);
        around.any(|outer| match self.project.shape_at(&outer) {
            Some(Shape::Record(form)) if form.name == "Hook" => {
                let moment = self.project.get(&outer.child("on"));
                matches!(moment, Some(Node::Choice(case, _)) if BETWEEN_MOVES.contains(case))
            }
            Some(Shape::Record(form)) => form.name == "Entry",
            Some(Shape::Choice(cases)) => cases.name == "Brain",
            _ => false,
        })
    }

    fn statuses(&mut self) {
        let is_on_entering = |hook: &&model::Hook| {
            matches!(hook.on, model::Moment::BattleStart) && hook.watch == Watch::Holder
        };
        for (id, status) in self.project.model().statuses.iter() {
            for hook in status.hooks.iter().filter(is_on_entering) {
                let others =
                    self.entering.iter().filter(|it| !it.is_within(&status.place)).cloned();
                let kinds = [Kind::Status, Kind::Routine, Kind::Move];
                let given = self.project.named_from(&Vec::from_iter(others), &kinds);
                if !given.contains(&(Kind::Status, id.clone())) {
                    let message = format!(
                        "no one has `{id}` on entering the battle, so this never runs; to run as long \
                         as it lasts, use `RoundEnd`, `BeforeTurn` or `Every`"
                    );
                    self.warn(&hook.place.child("on"), message);
                }
            }
        }
    }

    fn support_move(&mut self, id: &Id, source: &Move) {
        let lists = [&source.before, &source.on_hit, &source.then, &source.after];
        let heal = lists.into_iter().flatten().find(|effect| {
            matches!(*effect.value, Effect::Heal { to: None, .. } | Effect::Revive { to: None, .. })
        });
        match (&*source.target.value, &source.damage) {
            (Target::Usual, _) if (heal.is_some() || source.heals) && !self.has_own_aims => {
                let aimed =
                    self.project.named_from(&self.aiming, &[Kind::Move, Kind::Table, Kind::Brain]);
                if !aimed.contains(&(Kind::Move, id.clone())) {
                    let message = "this heals a foe, since the move aims where its user usually does; \
                                   give it a `target`, such as `Lowest(Allies)` or `User`";
                    let place = heal.map_or(source.place.child("heals"), |it| it.place.clone());
                    self.warn(&place, message.to_owned());
                }
            }
            (aim, damage)
                if group_of(aim) == Some(Group::Foes)
                    && (source.heals || heal.is_some() && damage.is_none()) =>
            {
                let message =
                    "this heals a foe; for one of the user's own side, aim among `Allies`";
                self.warn(&source.target.place, message.to_owned());
            }
            (aim, Some(damage))
                if is_friendly(aim) && !source.heals && source.on_stat.is_none() =>
            {
                let is_nothing = &*damage.text == "0" && !self.project.model().hit.is_empty();
                if is_nothing || heal.is_some() && &*damage.text != "0" {
                    let message = "this lands a hit on an ally, and even one of 0 goes through the \
                                   damage rule; leave `damage` out, or tick `heals`";
                    self.warn(&damage.place, message.to_owned());
                }
            }
            _ => {}
        }
    }
}

fn is_friendly(aim: &Target) -> bool {
    let is_mixed =
        |it| matches!(it, Group::Foes | Group::FallenFoes | Group::AnyFoes | Group::Everyone);
    matches!(aim, Target::User) || group_of(aim).is_some_and(|group| !is_mixed(group))
}

fn group_of(aim: &Target) -> Option<Group> {
    match aim {
        Target::User | Target::Usual | Target::Current | Target::Actor { .. } => None,
        Target::All { among, .. }
        | Target::First { among, .. }
        | Target::Evenly { among, .. }
        | Target::Lowest { among, .. }
        | Target::Highest { among, .. }
        | Target::Weighted { among, .. } => Some(*among),
    }
}
