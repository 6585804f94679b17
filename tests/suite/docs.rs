//! The reference and the cookbook say what the engine does.

use std::collections::BTreeSet;

use counterweight::analysis::{self, Progress, Run};
use counterweight::battle;
use counterweight::formula::{self, Function};
use counterweight::project::{Field, Form, Place, Project, Shape};

use crate::story::story;
use crate::support::{parse, sample, simulate};

const FORMAT: &str = include_str!("../../docs/format.md");
const FORMULAS: &str = include_str!("../../docs/formulas.md");
const ORDER_OF_PLAY: &str = include_str!("../../docs/order-of-play.md");
const COOKBOOK: &str = include_str!("../../docs/cookbook.md");

/// A page's code blocks in one language. There is at least one.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let found: Vec<_> = fenced.filter_map(|block| block.strip_prefix(language)).collect();
    assert!(!found.is_empty(), "no `{language}` block");
    found.into_iter().map(str::trim).collect()
}

/// An example is a whole project, or some of its sections.
fn project_of(example: &str) -> Project {
    if example.starts_with('(') {
        parse(example)
    } else {
        parse(&format!("(format: 1,\n{example}\n)"))
    }
}

#[test]
fn every_example_has_no_problems_plays_and_meets_its_targets() {
    for example in [FORMAT, FORMULAS, ORDER_OF_PLAY].iter().flat_map(|page| blocks(page, "ron")) {
        let project = project_of(example);
        assert_eq!(battle::check(&project), [], "{example}");
        for encounter in project.model().encounters.keys() {
            let draws = simulate(&project, encounter, 100).count(battle::Outcome::Draw);
            assert_eq!(draws, 0, "{encounter}");
        }
        for result in
            analysis::check_targets(&project, &Run::new(0, 300), &Progress::default()).unwrap()
        {
            assert!(result.is_met, "{}: {}", result.id, result.finding);
        }
    }
}

#[test]
fn the_example_of_the_order_of_play_goes_as_told() {
    let project = project_of(blocks(ORDER_OF_PLAY, "ron")[0]);
    let told: Vec<_> = blocks(ORDER_OF_PLAY, "text")[0].lines().collect();
    assert_eq!(story(&project, "example", &[]), told.join(", "));
}

#[test]
fn the_worked_formulas_give_their_values() {
    let examples: Vec<_> = FORMULAS.lines().filter_map(|line| line.split_once("` → `")).collect();
    assert!(!examples.is_empty());
    assert_eq!(examples.len(), FORMULAS.matches('→').count());
    for (before, after) in examples {
        let (source, value) =
            (before.rsplit_once('`').unwrap().1, after.split_once('`').unwrap().0);
        assert_eq!(formula::constant(source).unwrap().to_string(), value, "{source}");
    }
}

#[test]
fn the_cookbook_quotes_its_project_and_covers_each_enemy() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let file = squeezed(counterweight::samples::find("cookbook").unwrap().text);
    for block in blocks(COOKBOOK, "ron") {
        // A blank line parts one excerpt from the next.
        for excerpt in block.lines().collect::<Vec<_>>().split(|line| line.is_empty()) {
            assert!(file.contains(&squeezed(&excerpt.concat())), "{excerpt:#?}");
        }
    }
    for enemy in sample("cookbook").model().encounters.keys() {
        assert!(COOKBOOK.contains(&format!("The `{enemy}`'s")), "{enemy}");
    }
}

/// As `hits = 1`, or `damage` for a field with no default.
fn field_spelling(field: &Field) -> String {
    field.default.map_or(field.name.to_owned(), |default| format!("{} = {default}", field.name))
}

/// As `Delay(by = 1, then)`, which also fixes the order of the fields.
fn case_spelling(case: &Form) -> String {
    let fields: Vec<_> = case.fields.iter().map(field_spelling).collect();
    if fields.is_empty() {
        case.name.to_owned()
    } else {
        format!("{}({})", case.name, fields.join(", "))
    }
}

/// How the reference spells each field and case that a project can hold.
fn spellings() -> BTreeSet<String> {
    let (mut spellings, mut seen) = (BTreeSet::new(), BTreeSet::new());
    let mut unvisited = vec![Project::empty().shape_at(&Place::root()).unwrap()];
    let shapes_in = |form: &'static Form| form.fields.iter().map(|field| (field.shape)());
    while let Some(shape) = unvisited.pop() {
        match shape {
            Shape::List(inner) | Shape::Map(_, inner) => unvisited.push(inner()),
            Shape::Record(form) if seen.insert(form.name) => {
                spellings.extend(form.fields.iter().map(field_spelling));
                unvisited.extend(shapes_in(form));
            }
            Shape::Choice(choice) if seen.insert(choice.name) => {
                spellings.extend(choice.cases.iter().map(case_spelling));
                unvisited.extend(choice.cases.iter().flat_map(shapes_in));
            }
            _ => {}
        }
    }
    spellings
}

#[test]
fn the_reference_has_every_field_and_case_with_its_default() {
    let mut missing = spellings();
    assert!(missing.contains("Delay(by = 1, then)"), "the walk reaches the effects");
    missing.retain(|spelling| !FORMAT.contains(&format!("`{spelling}`")));
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn the_reference_has_every_function() {
    for usage in Function::ALL.iter().map(|function| function.usage()) {
        assert!(FORMULAS.contains(&format!("`{usage}`")), "{usage}");
    }
}
