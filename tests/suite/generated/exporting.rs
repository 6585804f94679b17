//! Every number in an export is the one that a battle uses.

use counterweight::battle::{Battle, Detail, Event, Observer, Rules, Seeded, State};
use counterweight::formula::Number;
use counterweight::project::{Edit, Key, Node, Place, Project, Shape};
use serde_json::Value;

use super::VALID;
use super::playing::play;
use crate::exchange::{exported, find};
use crate::support::{case, rules, sample};

const CASES: [&str; 4] = ["constant-named-base", "reference-figure", "merged-max-hp", "limited"];

fn projects() -> impl Iterator<Item = (String, Project)> {
    let cases = CASES.map(|name| (name.to_owned(), case(&format!("exports/{name}"))));
    let samples = crate::support::bundled().map(|it| (it.id.to_owned(), sample(it.id)));
    let generated = VALID.iter().map(|(id, project)| (format!("project {id}"), project.clone()));
    cases.into_iter().chain(samples).chain(generated)
}

/// The number under `key`, as a game reads it.
fn number(record: &Value, key: &str) -> Option<String> {
    let exact = record[format!("{key}_exact")].as_str().map(str::to_owned);
    exact.or_else(|| record.get(key).map(Value::to_string))
}

/// The number that an export gives for the formula at `place`, unless it gives a formula.
fn fixed_number(project: &Project, export: &Value, place: &Place) -> Option<String> {
    let (mut here, mut above) = (export, Place::root());
    for (depth, key) in (1..).zip(place.keys()) {
        let (name, below) = (key.to_string(), above.child(key.clone()));
        let is_last = depth == place.keys().len();
        let fixed = |record: &Value, key: &str| {
            let is_fixed = record.get(format!("{key}_formula")).is_none();
            is_fixed.then(|| number(record, key).unwrap_or_else(|| panic!("{place}: {record}")))
        };
        here = match (project.shape_at(&above)?, key) {
            (Shape::Map(..) | Shape::List(_), _) => {
                let record = match key {
                    Key::Name(_) => find(here, &name),
                    // What is inherited comes first.
                    Key::Index(index) => {
                        &here[here.as_array()?.len() - project.get(&above)?.items().len() + index]
                    }
                };
                match project.shape_at(&below)? {
                    Shape::Formula => return fixed(record, "value"),
                    Shape::Map(..) => &record["entries"],
                    Shape::List(_) => &record["effects"],
                    Shape::Choice(_) if matches!(key, Key::Name(_)) => &record["rule"],
                    _ => record,
                }
            }
            _ if is_last => return fixed(here, &name),
            _ if depth == 1 && export.get(&name).is_none() => &export["project"][0][&name],
            _ => &here[&name],
        };
        if let (Some(id), Shape::Choice(cases)) = (here.as_str(), project.shape_at(&below)?) {
            here = find(&export[if cases.name == "Effect" { "effects" } else { "rules" }], id);
        }
        above = below;
    }
    None
}

struct Story(Vec<String>);

impl Observer for Story {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        // Ids and cells depend on what the formulas mention.
        let hp = counterweight::battle::Team::BOTH.map(|team| state.side_hp(team));
        let kind = std::mem::discriminant(event);
        self.0.push(format!("{kind:?} {hp:?} {} {}", state.round(), state.seconds()));
    }
}

fn story(rules: &Rules, seed: u64) -> Vec<String> {
    let mut story = Story(Vec::new());
    _ = play(rules, seed, &mut story);
    story.0
}

#[test]
fn a_number_that_is_exported_with_no_formula_can_stand_in_for_that_formula() {
    let mut replaced = 0;
    for (what, project) in projects() {
        let (export, mut edits) = (exported(&project), Vec::new());
        project.walk(&mut |place, shape, node| {
            let keys = Vec::from_iter(place.keys().iter().map(Key::to_string));
            let is_exported_as_written = match Vec::from_iter(keys.iter().map(|it| &**it))[..] {
                ["curves" | "variants" | "targets", ..] | ["actors", _, "stats", _] => false,
                _ => matches!(shape, Shape::Formula),
            };
            if is_exported_as_written
                && node.as_text().is_some_and(|text| text.parse::<i64>().is_err())
                && let Some(number) = fixed_number(&project, &export, place)
            {
                edits.push(Edit::Set { place: place.clone(), node: Node::text(number) });
            }
        });
        replaced += edits.len();
        let as_exported = project.apply_all(&edits).unwrap();
        for encounter in project.model().encounters.keys().take(3) {
            let [written, exported] = [&project, &as_exported].map(|it| rules(it, encounter));
            assert_eq!(story(&written, 0), story(&exported, 0), "{what}, {encounter}");
        }
    }
    assert!(replaced > 1_000, "{replaced}");
}

/// The project with no modifier and no hook, and with each actor alone in an encounter of its name.
fn with_bare_encounters(project: &Project, merge: Option<usize>) -> Project {
    let (mut edits, mut encounters) = (Vec::new(), String::new());
    for (id, actor) in project.model().actors.iter() {
        let fields = ["tags", "items", "hooks"].map(|field| Place::of(["actors", id, field]));
        let written = fields.into_iter().filter(|place| project.get(place).is_some());
        edits.extend(written.map(|place| Edit::Remove { place }));
        let merge = merge.map(|merge| format!("merge: {merge}")).unwrap_or_default();
        if !actor.template {
            encounters += &format!(
                r#""alone_{id}": (party: (members: [(actor: "{id}", {merge})]), enemies: ["post"],
                    no_set_bonuses: true),"#
            );
        }
    }
    let more = format!(
        r#"(format: 1, actors: {{ "post": (stats: {{ "hp": 1 }}, brain: Wait) }}, encounters: {{ {encounters} }})"#
    );
    let more = Project::parse(&more).unwrap();
    for section in ["actors", "encounters"] {
        for (id, node) in more.root().field(section).and_then(Node::entries).unwrap() {
            edits.push(Edit::Set { place: Place::of([section, id]), node: node.clone() });
        }
    }
    project.apply_all(&edits).unwrap()
}

/// The stats that an actor enters its own encounter with, unless that encounter can't be played.
fn stats_in_battle(bare: &Project, actor: &str) -> Option<Vec<(String, Number)>> {
    let rules = Rules::compile(bare, &format!("alone_{actor}")).ok()?;
    let mut state = State::new(&rules);
    Battle::new(&rules, &mut state, &mut Seeded::new(0), &mut ()).step().ok()?;
    let found = state.snapshots(&rules, &[state.find(&rules, actor)?]).remove(0);
    let stats = found.stats.into_iter().chain(found.counters);
    let stats = stats.map(|(id, value)| (rules.stat(id).id.to_string(), value));
    let hp = [("hp", found.hp), ("max_hp", found.max_hp)];
    Some(stats.chain(hp.map(|(id, value)| (id.to_owned(), value.into()))).collect())
}

#[test]
fn an_actors_exported_stats_are_those_that_it_enters_a_battle_with() {
    let mut compared = 0;
    for (what, project) in projects().take(70) {
        let export = exported(&project);
        for merge in [None, Some(2)] {
            let bare = with_bare_encounters(&project, merge);
            for actor in export["actors"].as_array().unwrap() {
                let id = actor["id"].as_str().unwrap();
                for (stat, value) in stats_in_battle(&bare, id).unwrap_or_default() {
                    let stats = actor["stats"].as_array().unwrap();
                    let Some(record) = stats.iter().find(|it| it["id"] == stat) else { continue };
                    let given = merge.map_or(&record["value"], |it| &record["by_merge"][it - 1]);
                    if let Some(given) = given.as_f64() {
                        assert_eq!(given, value.to_f64(), "{what}: {id}.{stat}, merge {merge:?}");
                        compared += 1;
                    }
                }
            }
        }
    }
    assert!(compared > 1_000, "{compared}");
}

#[test]
fn names_and_merges_export_as_worked_out_by_hand() {
    let [base, figure, merged, limited] = CASES.map(|it| exported(&case(&format!("exports/{it}"))));
    let step = find(&base["hit"], "dealt");
    assert_eq!((step.get("value"), &step["value_formula"]["text"]), (None, &"base * 2".into()));
    for (export, actor, stat, value) in [
        (&figure, "fox", "attack", 10),
        (&merged, "fox", "hp", 40),
        (&merged, "owl", "hp", 40),
        (&limited, "ogre", "hp", 120),
        (&limited, "ogre", "attack", 44),
        (&limited, "ogre", "mana", 47),
    ] {
        let record = find(&find(&export["actors"], actor)["stats"], stat);
        assert_eq!(record["value"], value, "{actor}.{stat}");
    }
}
