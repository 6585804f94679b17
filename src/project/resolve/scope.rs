//! What a formula can see from where it stands. `docs/formulas.md` has the same rules as tables.

use std::sync::Arc;

use super::{Local, MAX_CHAIN, Resolver};
use crate::project::model::{Data, Model};
use crate::project::{Id, Key, Kind, Node, Place, Shape};

/// The default sees only constants and curves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    /// Whether it is worked out in a battle, and so has a user.
    pub is_in_battle: bool,
    pub has_target: bool,
    pub has_it: bool,
    /// Later ones hide earlier ones.
    pub locals: Vec<(Id, Local)>,
    pub can_set_amount: bool,
    /// Whether something is about to land that can be cancelled, and that can be redirected.
    pub can_cancel: bool,
    pub can_redirect: bool,
    /// Whether it is part of choosing a move, and so may ask which moves are available.
    pub is_in_brain: bool,
    /// The status, tag, item or set that it belongs to, for `source` and `tier`.
    pub holder: Option<(Kind, Id)>,
    /// Whether it is a starting value, which reads the user's stats without modifiers.
    pub is_starting: bool,
    /// What to call this kind of formula, if it may roll no dice.
    pub without_dice: Option<&'static str>,
    /// Whether a target rule's filter decides if a move is available.
    is_gate: bool,
    /// The names whose numbers come with the question.
    pub given: &'static [&'static str],
    pub subject: Option<Subject>,
}

/// What a fixed formula is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// The description of the entry at this place.
    Description(Place),
    /// One of this actor's reference figures.
    Figure(Id),
    /// The reference model, which reads the figures of `user` and `target`.
    ReferenceModel,
}

impl Scope {
    /// Sees the user, and nobody else.
    pub fn user() -> Self {
        Self { is_in_battle: true, ..Self::default() }
    }

    pub fn with_target(self) -> Self {
        Self { has_target: true, ..self }
    }

    pub fn with_it(self) -> Self {
        Self { has_it: true, ..self }
    }

    pub fn without_dice(self, kind_of_formula: &'static str) -> Self {
        Self { without_dice: Some(kind_of_formula), ..self }
    }

    fn in_brain(self) -> Self {
        Self { is_in_brain: true, ..self }
    }

    /// For what comes too late to change a hit, a heal or a status.
    fn settled(self) -> Self {
        Self { can_set_amount: false, can_cancel: false, can_redirect: false, ..self }
    }

    fn given(given: &'static [&'static str]) -> Self {
        Self { given, ..Self::default() }
    }

    fn about(subject: Subject) -> Self {
        Self { subject: Some(subject), ..Self::given(&["level", "arena", "merge"]) }
    }

    fn naming(mut self, locals: impl IntoIterator<Item = (impl Into<Id>, Local)>) -> Self {
        self.locals.extend(locals.into_iter().map(|(name, local)| (name.into(), local)));
        self
    }

    pub fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().rev().find(|(known, _)| &**known == name).map(|(_, local)| local)
    }
}

/// One step down from a record or a case, to one of its fields.
struct Step<'a> {
    /// The name of the record, or of the choice that the case belongs to.
    form: &'static str,
    case: &'static str,
    field: &'a str,
    place: &'a Place,
    node: Option<&'a Node>,
}

impl Resolver {
    /// What a formula at `place` can see. A routine, a shared brain or a table goes by its `caller`,
    /// and without one sees all that it could.
    pub fn scope(&self, place: &Place, caller: Option<&Scope>) -> Scope {
        let (mut scope, mut here) = (Scope::default(), Place::root());
        let (mut shape, mut node) = (Model::shape(), Some(self.project.root()));
        for key in place.keys() {
            scope = match (shape, shape.form(node), key) {
                (_, Some(form), Key::Name(field)) => {
                    let name =
                        if let Shape::Choice(cases) = shape { cases.name } else { form.name };
                    self.field(
                        scope,
                        Step { form: name, case: form.name, field, place: &here, node },
                    )
                }
                (Shape::Map(kind, _), _, Key::Name(id)) if here.keys().len() == 1 => {
                    self.entry(kind, id, caller)
                }
                (_, _, Key::Index(index)) => self.after_lets(scope, &here, *index),
                _ => scope,
            };
            let Some(inner) = shape.child(node, key) else { break };
            (shape, node, here) =
                (inner, node.and_then(|it| it.child(key)), here.child(key.clone()));
        }
        scope
    }

    /// The scope within one entry of a section.
    fn entry(&self, kind: Kind, id: &Id, caller: Option<&Scope>) -> Scope {
        match kind {
            Kind::Curve => Scope::given(&["level"]),
            Kind::Derived => Scope::user().without_dice("a derived stat"),
            Kind::Step => {
                let position = self.project.model().hit.get_index_of(id).unwrap_or(usize::MAX);
                self.with_steps(Scope::user().with_target(), position)
            }
            Kind::Move => Scope::user(),
            Kind::Status | Kind::Tag | Kind::Item | Kind::Set => {
                Scope { holder: Some((kind, id.clone())), ..Scope::default() }
            }
            Kind::Brain | Kind::Table => {
                let has_target = caller.is_none_or(|it| it.has_target);
                Scope { has_target, ..Scope::user().in_brain() }
            }
            Kind::Routine => caller.cloned().unwrap_or_else(|| self.callers(id, 0)[1].clone()),
            _ => Scope::default(),
        }
    }

    fn field(&self, scope: Scope, Step { form, case, field, place, node }: Step) -> Scope {
        let holding = |scope: Scope| Scope { holder: scope.holder, ..Scope::user() };
        let with_before = |it: Scope| self.after_lets(it, &place.child("before"), usize::MAX);
        match (form, field) {
            (_, "description") => {
                Scope { subject: Some(Subject::Description(place.clone())), ..Scope::default() }
            }
            ("Turns" | "TurnChanges", "order" | "actions") => Scope::user(),
            ("Order", "rate") => scope.without_dice("a rate"),
            ("Actor" | "Slot" | "Status", "brain") => holding(scope).in_brain(),
            ("StatRule", "limit") | ("Actor", "limits") => Scope::user().without_dice("a limit"),
            ("Actor" | "Slot" | "Effect", "stats") | ("TagUse", "when") => {
                Scope { is_starting: true, ..Scope::user() }
            }
            ("Actor" | "Slot" | "Side" | "Move", "target") => {
                Scope { is_gate: true, ..Scope::user() }
            }
            ("Actor", "reference") => Scope::about(Subject::Figure(last_id(place))),
            ("Actor" | "Status", "hooks") => holding(scope),
            ("Measure", _) => Scope::user().with_target().without_dice("steady damage"),

            ("Move", "needs" | "use_limit" | "cost") => {
                scope.without_dice("what makes a move available")
            }
            ("Move", "values") => Scope::default(),
            ("Move", "before") => scope.with_target(),
            ("Stage", "before") => Scope::user().with_target(),
            ("Move", "damage" | "hits" | "then" | "after") => with_before(scope.with_target()),
            ("Move", "on_hit") => self.after_hit(with_before(scope.with_target())),
            ("Effect", "on_hit" | "drain") => self.after_hit(scope),
            ("Effect", "then") if case == "Delay" => scope.settled(),
            ("Effect", "then") if case == "As" => Scope { holder: None, ..scope },
            ("Target", "when") if scope.is_gate => {
                scope.with_it().without_dice("the filter of a move's target")
            }
            ("Target", "by") if case == "Weighted" => scope.with_it().without_dice("a weight"),
            ("Target", "when" | "by") => scope.with_it(),

            ("Brain", "then") if matches!(case, "With" | "Each") => scope.with_target(),
            ("Brain", "effects") => Scope { is_in_brain: false, ..scope.with_target() },
            ("Brain", "reweigh") => scope
                .naming(["weight", "top"].map(|name| (name, Local::Let(place.child(name)))))
                .without_dice("a weight"),
            ("Entry" | "Branch", "weight") => scope.without_dice("a weight"),
            ("Entry", "needs") => scope.without_dice("what an entry needs"),
            ("Otherwise", "limit") => scope.without_dice("a limit"),

            ("Status", "add" | "multiply") => holding(scope).without_dice("a modifier"),
            ("Status", "forces_target") => holding(scope),
            ("Hook", _) => self.in_hook(scope, node.and_then(|hook| hook.field("on"))),

            ("CurveShape", "levels") => Scope::default(),
            ("Wave", "repeat")
            | ("Side", "active")
            | ("Slot" | "Goal", "merge")
            | ("Progression", "usual_merge") => Scope::given(&["level"]),
            ("Slot", "count" | "level") => Scope::given(&["level", "wave"]),
            ("ReferenceModel", _) => Scope::about(Subject::ReferenceModel),
            ("Goal", "rule") if case == "Levels" => Scope::given(&["level"]),
            ("Goal", "rule") => Scope::given(&["hits", "reference_hits", "merge", "arena"]),
            _ => scope,
        }
    }

    fn in_hook(&self, scope: Scope, moment: Option<&Node>) -> Scope {
        let scope = scope.with_target().with_it();
        let amount = |scope: Scope| scope.naming([("amount", Local::Amount)]);
        let settable = |scope| Scope { can_set_amount: true, can_cancel: true, ..amount(scope) };
        match if let Some(Node::Choice(case, _)) = moment { *case } else { "" } {
            "BeforeHitting" | "BeforeHit" => Scope { can_redirect: true, ..settable(scope) },
            "BeforeStatus" => Scope { can_cancel: true, can_redirect: true, ..scope },
            "WhileHealed" => settable(scope),
            "WhileHitting" | "WhileHit" => settable(self.with_steps(scope, usize::MAX)),
            "AfterHitting" | "AfterHit" => self.after_hit(scope),
            "AfterHealed" => amount(scope),
            "Fall" | "Kill" => amount(scope).naming([("lost", Local::Lost)]),
            _ => scope,
        }
    }

    /// With `base`, and the first `count` steps of the damage rule.
    fn with_steps(&self, scope: Scope, count: usize) -> Scope {
        let steps = self.project.model().hit.keys().take(count).enumerate();
        let steps = steps.map(|(position, id)| (id.clone(), Local::Step(position)));
        scope.naming([("base", Local::Base)]).naming(steps)
    }

    fn after_hit(&self, scope: Scope) -> Scope {
        let settled = [("amount", Local::SettledAmount), ("lost", Local::Lost)];
        self.with_steps(scope, usize::MAX).naming(settled).settled()
    }

    /// With the values that the first `count` effects of a list name.
    fn after_lets(&self, scope: Scope, list: &Place, count: usize) -> Scope {
        let name = |(position, effect): (usize, &Node)| match effect {
            Node::Choice("Let", _) => Some((position, effect.field("name")?.as_text()?.into())),
            _ => None,
        };
        let items = self.project.get(list).map_or(&[][..], Node::items);
        if count == 0 || items.is_empty() {
            return scope;
        }
        let find_all = || items.iter().enumerate().filter_map(name).collect();
        let lets: Arc<[(usize, Id)]> =
            self.known().lets.entry(list.clone()).or_insert_with(find_all).clone();
        let earlier = lets.iter().take_while(|(position, _)| *position < count);
        scope.naming(
            earlier.map(|(position, name)| (name.clone(), Local::Let(list.child(*position)))),
        )
    }

    /// What every caller of a routine can see, and what any can. One that nothing runs may read
    /// whatever a hook on a hit can, unless that would hide one of the project's own names.
    pub fn callers(&self, routine: &Id, depth: usize) -> [Scope; 2] {
        let mut unrun = self.after_hit(Scope::user().with_target().with_it());
        unrun.locals.retain(|(name, _)| self.symbols().kind(name).is_none());
        let open = Scope { can_cancel: true, can_redirect: true, ..unrun.clone() };
        let unrun = [unrun, Scope { can_set_amount: true, ..open }];
        if let Some(known) = self.known().callers.get(routine) {
            return known.clone();
        }
        // A routine that runs itself finds this, and so ends the search.
        self.known().callers.insert(routine.clone(), unrun.clone());
        let seen_from = |run: &Place| match run.keys() {
            [Key::Name(section), Key::Name(outer), ..] if &**section == "routines" => {
                let outer =
                    if depth < MAX_CHAIN { self.callers(outer, depth + 1) } else { unrun.clone() };
                outer.map(|caller| self.scope(run, Some(&caller)))
            }
            _ => [(); 2].map(|()| self.scope(run, None)),
        };
        let joined = self.runs_of(routine).iter().map(seen_from).reduce(
            |[mut all, mut any], [one, more]| {
                let is_step = |local: &Local| matches!(local, Local::Step(_));
                all.locals.retain(|(name, local)| {
                    one.local(name).is_some_and(|it| is_step(it) == is_step(local))
                });
                all.holder =
                    all.holder.filter(|own| one.holder.as_ref().is_some_and(|it| it.0 == own.0));
                let new =
                    Vec::from_iter(more.locals.into_iter().filter(|it| any.local(&it.0).is_none()));
                any.has_it |= more.has_it;
                any.holder = any.holder.or(more.holder);
                [all, any.naming(new)]
            },
        );
        let joined = joined.unwrap_or(unrun);
        self.known().callers.insert(routine.clone(), joined.clone());
        joined
    }
}

fn last_id(place: &Place) -> Id {
    if let Some(Key::Name(id)) = place.keys().last() { id.clone() } else { Id::default() }
}
