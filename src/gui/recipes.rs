//! New moves, statuses and rules that work as they come, in whatever game they are added to.

use super::fresh::{self, choice, list, map, record};
use crate::battle::Values;
use crate::formula::quote_name;
use crate::project::model::Order;
use crate::project::{Edit, Id, Kind, Node, Place, Project};

/// What a new move or status is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recipe {
    Attack,
    Heal,
    Buff,
    Debuff,
    Summon,
    DamageOverTime,
    Regeneration,
    Stun,
    Shield,
    StatChange,
    Mark,
}

fn text(text: impl Into<Id>) -> Node {
    Node::text(text)
}

fn set<const N: usize>(keys: [&str; N], node: Node) -> Edit {
    Edit::Set { place: Place::of(keys), node }
}

fn hook(moment: Node, effects: impl IntoIterator<Item = Node>) -> (&'static str, Node) {
    ("hooks", list([record([("on", moment), ("then", list(effects))])]))
}

fn case(name: &'static str) -> Node {
    choice(name, [])
}

/// An id that formulas could read as nothing else.
pub fn free_name(project: &Project, wanted: &str) -> Id {
    let (values, model) = (Values::new(project), project.model());
    fresh::first_free(wanted, |id| {
        !values.resolver().symbols().is_taken(id)
            && !model.curves.contains_key(id)
            && !model.stats.contains_key(id)
    })
}

impl Recipe {
    pub fn all(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Move => &[Self::Attack, Self::Heal, Self::Buff, Self::Debuff, Self::Summon],
            Kind::Status => &[
                Self::DamageOverTime,
                Self::Regeneration,
                Self::Stun,
                Self::Shield,
                Self::StatChange,
                Self::Mark,
            ],
            _ => &[],
        }
    }

    /// Its name, and a line on what it does.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Attack => ["Attack", "Deals damage to a foe."],
            Self::Heal => ["Heal", "Heals the ally who is worst hurt."],
            Self::Buff => ["Buff", "Gives its user a new status that raises a stat."],
            Self::Debuff => ["Debuff", "Gives a foe a new status that lowers a stat."],
            Self::Summon => ["Summon", "Brings a new actor onto its user's side."],
            Self::DamageOverTime => ["Damage over time", "Takes HP as it lasts, as a poison does."],
            Self::Regeneration => ["Regeneration", "Heals as it lasts."],
            Self::Stun => ["Stun", "Costs its holder its turns."],
            Self::Shield => ["Shield", "Absorbs damage until it breaks."],
            Self::StatChange => ["Stat change", "Multiplies a stat as it lasts."],
            Self::Mark => ["Plain status", "Does nothing yet. Formulas can ask for it."],
        }
    }

    pub fn changes_a_stat(self) -> bool {
        matches!(self, Self::Buff | Self::Debuff | Self::StatChange)
    }

    /// The edits that add it as `id`. Without a `stat` to change, it changes the damage dealt.
    pub fn edits(self, project: &Project, id: &str, stat: Option<&Id>) -> Vec<Edit> {
        let new_move = |fields: Vec<_>| set(["moves", id], record(fields));
        let new_status = |fields: Vec<_>| vec![set(["statuses", id], record(fields))];
        let over_time = |effect: &'static str| {
            let is_on_clock = matches!(project.model().turns.order, Order::Clock { .. });
            let tick = choice(effect, [("amount", text("max(1, max_hp / 10)"))]);
            new_status(vec![hook(case(if is_on_clock { "Every" } else { "RoundEnd" }), [tick])])
        };
        match self {
            Self::Attack => vec![new_move(vec![("damage", text(usual_damage(project)))])],
            Self::Heal => {
                let hurt = [
                    ("among", case("Allies")),
                    ("by", text("it.hp_share")),
                    ("when", text("it.hp_share < 100%")),
                ];
                let heal = choice("Heal", [("amount", text("target.max_hp / 4"))]);
                vec![new_move(vec![("target", choice("Lowest", hurt)), ("then", list([heal]))])]
            }
            Self::Buff | Self::Debuff => {
                let (status, is_buff) = (free_name(project, id), self == Self::Buff);
                let give =
                    choice("Give", [("status", text(status.clone())), ("duration", text("3"))]);
                let target = is_buff.then(|| ("target", case("User")));
                vec![
                    set(
                        ["statuses", &status],
                        record(scaling(stat, if is_buff { "1.5" } else { "0.5" })),
                    ),
                    new_move(target.into_iter().chain([("then", list([give]))]).collect()),
                ]
            }
            Self::Summon => {
                let minion = fresh::free_id(project, &Place::of(["actors"]), "minion");
                let attack = fresh::first_free("minion_attack", |it| {
                    it != id && !project.model().moves.contains_key(it)
                });
                let body = [
                    ("stats", map([("hp", text("10"))])),
                    ("brain", choice("Use", [("id", text(attack.clone()))])),
                ];
                let summon = choice("Summon", [("actor", text(minion.clone()))]);
                vec![
                    new_move(vec![
                        ("target", case("User")),
                        ("needs", text("count(allies, it.summoned) < 2")),
                        ("then", list([summon])),
                    ]),
                    set(["moves", &attack], record([("damage", text("3"))])),
                    set(["actors", &minion], record(body)),
                ]
            }
            Self::DamageOverTime => over_time("Lose"),
            Self::Regeneration => over_time("Heal"),
            Self::Stun => {
                new_status(vec![("skips_turn", Node::Flag(true)), ("counts", case("HolderTurns"))])
            }
            Self::Shield => {
                let absorbed = choice(
                    "Let",
                    [
                        ("name", text("absorbed")),
                        ("value", text(format!("min(amount, {})", quote_name(id)))),
                    ],
                );
                let rest = choice("SetAmount", [("value", text("amount - absorbed"))]);
                let worn = choice(
                    "Give",
                    [("status", text(id)), ("to", case("User")), ("stacks", text("-absorbed"))],
                );
                let stacks = record([("max", text("20")), ("given", text("20"))]);
                new_status(vec![("stacks", stacks), hook(case("WhileHit"), [absorbed, rest, worn])])
            }
            Self::StatChange => new_status(scaling(stat, "1.5")),
            Self::Mark => new_status(Vec::new()),
        }
    }
}

/// The fields of a status that lasts for some of its holder's turns, and scales a stat or its damage.
fn scaling(stat: Option<&Id>, factor: &str) -> Vec<(&'static str, Node)> {
    let scaled = choice("SetAmount", [("value", text(format!("amount * {factor}")))]);
    let of_stat = stat.map(|stat| ("multiply", map([(&**stat, text(factor))])));
    vec![
        of_stat.unwrap_or_else(|| hook(case("WhileHitting"), [scaled])),
        ("counts", case("HolderTurns")),
    ]
}

/// A number, so that it is right for any user: the middle one of the project's, or else 5.
fn usual_damage(project: &Project) -> String {
    let written = project.model().moves.values().filter_map(|it| it.damage.as_ref());
    let mut numbers =
        Vec::from_iter(written.filter_map(|it| it.text.parse::<u32>().ok()).filter(|it| *it > 0));
    numbers.sort_unstable();
    numbers.get(numbers.len() / 2).unwrap_or(&5).to_string()
}

/// The edit that multiplies the result of the damage rule, in a step of its own.
fn last_step(project: &Project, wanted: &str, factor: Option<&str>) -> Edit {
    let id = free_step(project, wanted);
    let before = project.model().hit.keys().last().map_or("base".into(), |id| quote_name(id));
    let formula = factor.map_or(before.clone(), |factor| format!("{before} * {factor}"));
    Edit::Insert { place: Place::of(["hit"]), index: usize::MAX, id: Some(id), node: text(formula) }
}

/// A step would hide a stat of the same name.
fn free_step(project: &Project, wanted: &str) -> Id {
    fresh::first_free(wanted, |id| {
        *free_name(project, id) == *id && !project.model().hit.contains_key(id)
    })
}

fn free_value(project: &Project, wanted: &str) -> Id {
    let (values, model) = (Values::new(project), project.model());
    fresh::first_free(wanted, |id| {
        !values.resolver().symbols().move_values.contains(id)
            && !model.moves.contains_key(id)
            && !model.tags.contains_key(id)
    })
}

/// Three elements, one on each move, and a rate for each actor against each.
pub fn elements(project: &Project) -> (Place, Vec<Edit>) {
    let kind = fresh::free_id(project, &Place::of(["kinds"]), "element");
    let (value, rate) = (free_value(project, &kind), free_name(project, "rate"));
    let members = ["fire", "ice", "lightning"].map(|id| text(free_name(project, id)));
    let rule = [("default", text("1")), ("decimals", text("2")), ("for_each", text(kind.clone()))];
    let edits = vec![
        set(["kinds", &kind], record([("members", list(members))])),
        set(["move_values", &value], record([("holds", text(kind.clone()))])),
        set(["stats", &rate], record(rule)),
        last_step(project, "elemental", Some(&format!("target.{rate}[move.{value}]"))),
    ];
    (Place::of(["kinds", &kind]), edits)
}

/// A chart of one kind against itself, with one of that kind for each actor and move.
pub fn matchups(project: &Project, kind: &Id) -> Vec<Edit> {
    let model = project.model();
    let holds =
        |it: &Option<crate::project::model::Name<_>>| it.as_ref().is_some_and(|it| it.id == *kind);
    let value =
        model.move_values.iter().find(|(_, rule)| holds(&rule.holds)).map(|it| it.0.clone());
    let stat = model.stats.iter().find(|(_, rule)| holds(&rule.holds)).map(|it| it.0.clone());
    let (holder, chart) = (
        record([("holds", text(kind.clone()))]),
        fresh::free_id(project, &model.charts.place, "matchup"),
    );
    let mut edits = vec![set(
        ["charts", &chart],
        record([("rows", text(kind.clone())), ("columns", text(kind.clone()))]),
    )];
    let mut declared = |known: Option<Id>, section, id: Id| {
        edits.extend(known.is_none().then(|| set([section, &id], holder.clone())));
        quote_name(&known.unwrap_or(id))
    };
    let value = declared(value, "move_values", free_value(project, kind));
    let stat = declared(stat, "stats", free_name(project, kind));
    edits.push(last_step(
        project,
        "matched",
        Some(&format!("{chart}[move.{value}, target.{stat}]")),
    ));
    edits
}

/// An accuracy for each move that has none yet, and the step at which a hit misses by it.
pub fn accuracy(project: &Project) -> Vec<Edit> {
    let is_begun = Values::new(project).resolver().symbols().move_values.contains("accuracy");
    let value = if is_begun { "accuracy".into() } else { free_value(project, "accuracy") };
    let step = free_step(project, "misses");
    let roll = text(format!("not chance(move.{value})"));
    let mut edits = vec![set(["move_values", &value, "default"], text("100%"))];
    edits.extend(project.model().hit.is_empty().then(|| last_step(project, "dealt", None)));
    edits.push(Edit::Insert {
        place: Place::of(["hit"]),
        index: 0,
        id: Some(step.clone()),
        node: roll,
    });
    edits.push(set(["miss"], text(step)));
    edits
}
