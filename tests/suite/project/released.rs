//! Projects of a released format. Every later release has to open them whole. Add files here, and
//! never edit one.

use std::collections::BTreeSet;

use counterweight::battle::Outcome;
use counterweight::project::{Node, Project, Shape};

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
