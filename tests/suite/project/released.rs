//! Projects of a released format. Every later release has to open them whole. Add files here, and
//! never edit one.

use std::collections::BTreeSet;

use counterweight::battle::Outcome;
use counterweight::project::{ADDED_IN_FORMAT_2, Node, Place, Project, Shape};

use super::source;
use crate::support::{parse, simulate};

const EVERYTHING: &str = include_str!("../../released/everything-1.ron");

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
fn format_2_opens_whole_and_plays() {
    for (text, encounter, wins) in [
        (include_str!("../../released/jrpg-2.ron"), "marsh", 63),
        (include_str!("../../released/gauge-2.ron"), "bridge", 42),
    ] {
        let project = parse(text);
        assert_eq!(Project::parse(&project.to_ron()).unwrap(), project);
        assert_eq!(simulate(&project, encounter, 100).count(Outcome::Win), wins);
    }
}

/// A later format has more, which a file of its own will hold.
#[test]
fn every_section_and_case_of_format_1_is_still_read() {
    let (mut sections, mut cases) = (BTreeSet::new(), BTreeSet::new());
    // A project has one rounding, so the file is read with each.
    for rounding in ["Down", "Up", "Nearest", "NearestEven", "TowardZero"] {
        let text = EVERYTHING.replace("rounding: Down", &format!("rounding: {rounding}"));
        source(&text).project().walk(&mut |place, shape, node| {
            sections.extend(place.keys().first().map(ToString::to_string));
            if let (Shape::Choice(choice), Node::Choice(case, _)) = (shape, node) {
                cases.insert((choice.name, *case));
            }
        });
    }
    assert_eq!((sections.len(), cases.len()), (24, 110));
}

/// A part that is added without a word in that list would reach an older release as a slip.
#[test]
fn all_that_format_1_lacks_is_listed_as_new() {
    let (mut unvisited, mut parts) =
        (vec![Project::empty().shape_at(&Place::root()).unwrap()], BTreeSet::new());
    while let Some(shape) = unvisited.pop() {
        let (owner, forms) = match shape {
            Shape::List(inner) | Shape::Map(_, inner) => {
                unvisited.push(inner());
                continue;
            }
            Shape::Record(form) => ("", std::slice::from_ref(form)),
            Shape::Choice(cases) => (cases.name, cases.cases),
            _ => continue,
        };
        for form in forms.iter().filter(|form| !ADDED_IN_FORMAT_2.contains(&(owner, form.name))) {
            parts.insert((owner, form.name, ""));
            let old = form
                .fields
                .iter()
                .filter(|field| !ADDED_IN_FORMAT_2.contains(&(form.name, field.name)));
            unvisited.extend(
                old.filter(|it| parts.insert((owner, form.name, it.name))).map(|it| (it.shape)()),
            );
        }
    }
    assert_eq!(parts.len(), 403);
}

#[test]
fn a_file_keeps_format_1_until_an_edit_needs_more() {
    let project = parse(EVERYTHING).with_value("progression.merges", "1").unwrap();
    assert_eq!(project.model().format, 1);
    let newer = project.with_value("progression.usual_merge", "level").unwrap();
    let saved = String::from_utf8(source(EVERYTHING).render(&newer)).unwrap();
    assert_eq!(Project::parse(&saved).unwrap().model().format, 2);
}
