//! Projects of a released format. Every later release has to open them whole. Add files here, and
//! never edit one.

use std::collections::{BTreeSet, HashSet};

use counterweight::battle::Outcome;
use counterweight::project::{Node, Place, Project, Shape};

use super::source;
use crate::support::{parse, simulate};

const EVERYTHING: &str = include_str!("../../released/everything-1.ron");

/// Adds every case that can stand in `shape`, as `Choice::Case`.
fn add_cases(shape: Shape, seen: &mut HashSet<&str>, cases: &mut BTreeSet<String>) {
    let forms = match shape {
        Shape::List(inner) | Shape::Map(_, inner) => return add_cases(inner(), seen, cases),
        Shape::Record(form) if seen.insert(form.name) => std::slice::from_ref(form),
        Shape::Choice(choice) if seen.insert(choice.name) => {
            cases.extend(choice.cases.iter().map(|case| format!("{}::{}", choice.name, case.name)));
            choice.cases
        }
        _ => return,
    };
    for field in forms.iter().flat_map(|form| form.fields) {
        add_cases((field.shape)(), seen, cases);
    }
}

#[test]
fn format_1_opens_whole_and_plays() {
    let project = parse(EVERYTHING);
    assert_eq!(Project::parse(&project.to_ron()).unwrap(), project);
    assert_eq!(source(EVERYTHING).render(&project), EVERYTHING.as_bytes());
    let wins =
        ["glade", "chase", "vigil"].map(|id| simulate(&project, id, 100).count(Outcome::Win));
    assert_eq!(wins, [77, 53, 96]);
}

#[test]
fn the_released_file_has_every_section_and_case() {
    let root = Project::empty().shape_at(&Place::root()).unwrap();
    let mut unused = BTreeSet::new();
    add_cases(root, &mut HashSet::new(), &mut unused);
    assert!(unused.contains("Effect::Summon"));
    unused.extend(root.form(None).unwrap().fields.iter().map(|field| field.name.to_owned()));
    // A project has one rounding, so the file is read with each.
    for rounding in ["Down", "Up", "Nearest", "NearestEven", "TowardZero"] {
        let text = EVERYTHING.replace("rounding: Down", &format!("rounding: {rounding}"));
        source(&text).project().walk(&mut |place, shape, node| {
            unused.remove(&place.to_string());
            if let (Shape::Choice(choice), Node::Choice(case, _)) = (shape, node) {
                unused.remove(&format!("{}::{case}", choice.name));
            }
        });
    }
    assert_eq!(unused, BTreeSet::new());
}
