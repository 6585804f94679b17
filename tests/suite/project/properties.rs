use std::sync::Arc;

use counterweight::project::{
    Edit, Key, Node, Place, Problem, Project, Shape, Side, Source, diff, merge,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{CAVE, source};

const TEXTS: [&str; 12] = [
    "0",
    "1",
    "-2.50",
    "007",
    "true",
    "None",
    "inf",
    "",
    "a // b /* c",
    "\"q\" \\ \r\n\t\0é勇",
    "12345678901234567890123",
    "a formula that goes on for so long that it can't share a line with very much else at all",
];
const IDS: [&str; 6] = ["a", "b", "3", "4", "// \"c\"", "None"];
const SPACES: [&str; 10] = [
    " ",
    "\t",
    "\n",
    "\n\n",
    "\r\n  ",
    " // ,)\n",
    "/* ] */",
    " /*\n\n*/ ",
    "\n// a\n\n// b\n",
    "//\r\n",
];

/// Choices made by proptest, so that a failure shrinks.
struct Dice(std::vec::IntoIter<Index>);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |index| index.index(bound))
    }

    fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }

    fn node(&mut self, shape: Shape, depth: usize) -> Node {
        let size = self.below(depth + 1);
        match shape {
            Shape::Flag => Node::Flag(self.below(2) == 1),
            Shape::Count => Node::text(self.below(9).to_string()),
            Shape::List(item) => {
                Node::List(Arc::new((0..size).map(|_| self.node(item(), depth - 1)).collect()))
            }
            Shape::Map(_, entry) => {
                let entries =
                    (1..=size).map(|id| (id.to_string().into(), self.node(entry(), depth - 1)));
                Node::Map(Arc::new(entries.collect()))
            }
            Shape::Record(_) | Shape::Choice(_) => {
                let form = match shape {
                    Shape::Choice(cases) => self.pick(cases.cases),
                    _ => shape.form(None).unwrap(),
                };
                let fields = (0..size.min(form.fields.len())).map(|_| {
                    let field = self.pick(form.fields);
                    (field.name.into(), self.node((field.shape)(), depth - 1))
                });
                let fields = Arc::new(fields.collect());
                if let Shape::Choice(_) = shape {
                    Node::Choice(form.name, fields)
                } else {
                    Node::Record(fields)
                }
            }
            _ => Node::text(*self.pick(&TEXTS)),
        }
    }

    /// An edit that is likely to be accepted.
    fn edit(&mut self, project: &Project) -> Edit {
        let mut written = Vec::new();
        project.walk(&mut |place, shape, node| written.push((place.clone(), shape, node)));
        let (place, shape, node) = self.pick(&written).clone();
        let (id, index) = ((*self.pick(&IDS)).into(), self.below(4));
        match (self.below(8), shape) {
            (0, _) => Edit::Remove { place },
            (1, _) => Edit::Move { place, to: index },
            (2, _) => Edit::SetId { place, id },
            (4.., Shape::List(item)) => {
                Edit::Insert { place, index, id: None, node: self.node(item(), 3) }
            }
            (4.., Shape::Map(_, entry)) => {
                Edit::Insert { place, index, id: Some(id), node: self.node(entry(), 3) }
            }
            (5.., _)
                if let Some(form) = shape.form(Some(node))
                    && !form.fields.is_empty() =>
            {
                let field = self.pick(form.fields);
                Edit::Set { place: place.child(field.name), node: self.node((field.shape)(), 3) }
            }
            _ => Edit::Set { place, node: self.node(shape, 3) },
        }
    }

    /// The same RON with space and comments strewn around its punctuation.
    fn untidy(&mut self, tidy: &str) -> String {
        let mut text = String::new();
        for (index, piece) in tidy.replace("\\\"", "\\u{22}").split('"').enumerate() {
            if index % 2 == 1 {
                text += &format!("\"{piece}\"");
                continue;
            }
            for c in piece.chars() {
                let is_mark = "()[]{}:,".contains(c);
                let mut space =
                    || if is_mark && self.below(4) == 3 { *self.pick(&SPACES) } else { "" };
                text += &format!("{}{c}{}", space(), space());
            }
        }
        text
    }
}

fn check_edits(text: &str, dice: &mut Dice) -> Result<(), TestCaseError> {
    let source = source(text);
    let mut project = source.project().clone();
    for _ in 0..12 {
        let Ok(edited) = project.apply(&dice.edit(&project)) else { continue };
        prop_assert_eq!(diff(&project, &edited).is_empty(), project == edited);
        project = edited;
        let saved = String::from_utf8(source.render(&project)).unwrap();
        prop_assert_eq!(&Project::parse(&saved), &Ok(project.clone()), "{}", saved);
    }
    // Read afresh, it shares nothing with the source.
    let afresh = Project::parse(&project.to_ron()).unwrap();
    prop_assert_eq!(&afresh, &project);
    let saved = Source::from_bytes("saved.ron", &source.render(&afresh)).unwrap();
    prop_assert_eq!(saved.project(), &project);
    for value in project.values(None).unwrap() {
        prop_assert_eq!(project.resolve(&value.path), Ok(value.place));
    }
    prop_assert_eq!(source.render(source.project()), text.as_bytes());
    Ok(())
}

fn dice(count: usize) -> impl Strategy<Value = Vec<Index>> {
    vec(any::<Index>(), count)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_generated_project_saves_and_is_undone_to_its_bytes(seed: u64, rolls in dice(300)) {
        check_edits(&crate::generated::text(seed), &mut Dice(rolls.into_iter()))?;
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_edits_save_to_a_file_that_reads_back_the_same(rolls in dice(300)) {
        check_edits(CAVE, &mut Dice(rolls.into_iter()))?;
    }

    #[test]
    fn a_merge_saves_and_drops_no_changed_value_without_a_conflict(rolls in dice(300)) {
        let (source, mut dice) = (source(CAVE), Dice(rolls.into_iter()));
        let base = source.project();
        let [ours, theirs] = [(); 2].map(|()| {
            (0..4).fold(base.clone(), |it, _| it.apply(&dice.edit(&it)).unwrap_or(it))
        });
        let theirs = Source::from_bytes("theirs.ron", &source.render(&theirs)).unwrap();
        let texts = |project: &Project| {
            let mut texts = std::collections::HashSet::new();
            project.walk(&mut |_, _, node| texts.extend(node.as_text().map(str::to_owned)));
            texts
        };
        for (side, winner) in [(Side::Ours, &ours), (Side::Theirs, theirs.project())] {
            let (merged, _) = merge(base, &ours, theirs.project(), |_| side);
            let saved = Source::from_bytes("saved.ron", &theirs.render(&merged)).unwrap();
            prop_assert_eq!(saved.project(), &merged);
            let lost = &(&texts(winner) - &texts(base)) - &texts(&merged);
            prop_assert!(lost.is_empty(), "{:?}", lost);
        }
    }

    #[test]
    fn they_do_so_however_the_file_is_spaced(spaces in dice(900), rolls in dice(300)) {
        let text = Dice(spaces.into_iter()).untidy(&source(CAVE).project().to_ron());
        check_edits(&text, &mut Dice(rolls.into_iter()))?;
    }

    #[test]
    fn reordering_and_adding_lose_no_comment(spaces in dice(900), rolls in dice(600)) {
        let text = Dice(spaces.into_iter()).untidy(&source(CAVE).project().to_ron());
        let (source, mut dice) = (source(&text), Dice(rolls.into_iter()));
        for _ in 0..20 {
            if let edit @ (Edit::Move { .. } | Edit::Insert { .. }) = dice.edit(source.project())
                && let Ok(edited) = source.project().apply(&edit)
            {
                let saved = String::from_utf8(source.render(&edited)).unwrap();
                for comment in ["// ,)", "/* ] */", "/*\n\n*/", "// a\n"] {
                    prop_assert_eq!(saved.matches(comment).count(), text.matches(comment).count());
                }
            }
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_place(rolls in dice(9)) {
        let (mut bytes, mut dice) = (CAVE.as_bytes().to_vec(), Dice(rolls.into_iter()));
        for _ in 0..=dice.below(2) {
            let start = dice.below(bytes.len() - 3);
            let junk = dice.pick(&["", "\"", "\\", "(", "}", ",", ":", "/*", "r#", "é", "\r", "-"]);
            bytes.splice(start..start + dice.below(3), junk.bytes());
        }
        match Source::from_bytes("cave.ron", &bytes) {
            Ok(source) => {
                prop_assert_eq!(source.render(source.project()), bytes);
                let place: Place = ["moves", "swoop", "damage"].into_iter().map(Key::from).collect();
                let mut problem = Problem::error(&place, "wrong");
                problem.span = Some(3..9);
                prop_assert!(source.explain(&problem).contains('^'));
            }
            Err(error) => prop_assert!(error.line > 0 && error.column > 0),
        }
    }
}
