//! Finds the values that a path with a `*` matches.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::spelling::long_form;
use super::values::Value;
use crate::formula::unknown;
use crate::project::{Place, Problem, Project};

/// Whether a pattern has to cover a whole path, or may name something that holds values.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Whole,
    WholeOrStart,
}

pub(super) fn is_pattern(path: &str) -> bool {
    path.split('.').any(|part| part == "*")
}

/// Lists each section once, however many patterns search it. It serves until a value is added.
#[derive(Default)]
pub(in crate::project) struct Patterns(HashMap<Place, Listing>);

struct Listing {
    /// Each value, and its path in the long form.
    values: Vec<(Value, String)>,
    /// By the hash of a part, the positions of the values whose paths have it.
    by_part: HashMap<u64, Vec<usize>>,
}

impl Patterns {
    /// `path`, with each `*` in it spelled as in its first match.
    pub fn example(&mut self, project: &Project, path: &str) -> String {
        let found = is_pattern(path).then(|| self.matching(project, path, Extent::Whole).ok());
        let Some(first) = found.flatten().and_then(|all| all.into_iter().next()) else {
            return path.to_owned();
        };
        let parts: Vec<&str> = path.split('.').collect();
        if is_whole(&parts, &first.path) { first.path } else { long_form(&first.place) }
    }

    /// Gives at least one value.
    pub(super) fn matching(
        &mut self,
        project: &Project,
        pattern: &str,
        extent: Extent,
    ) -> Result<Vec<Value>, Problem> {
        let parts: Vec<&str> = pattern.split('.').collect();
        // No path leaves out either of its first two steps.
        let fixed = parts.iter().take(2).take_while(|part| **part != "*").count();
        let listing = (self.0.entry(project.follow(&parts[..fixed])?))
            .or_insert_with_key(|place| Listing::of(project.values_within(place)));
        let starts = |path: &str| agreeing(&parts, path) == parts.len();
        let mut found = listing.those(&parts, |path| is_whole(&parts, path));
        if found.is_empty() && extent == Extent::WholeOrStart {
            found = listing.those(&parts, starts);
        }
        if found.is_empty() { Err(listing.no_match(pattern, &parts)) } else { Ok(found) }
    }
}

impl Listing {
    fn of(values: Vec<Value>) -> Self {
        let (mut listed, mut by_part) = (Vec::new(), HashMap::<_, Vec<_>>::default());
        for (position, value) in values.into_iter().enumerate() {
            let long = long_form(&value.place);
            for part in value.path.split('.').chain(long.split('.')) {
                let holders = by_part.entry(hash(part)).or_default();
                holders.extend((holders.last() != Some(&position)).then_some(position));
            }
            listed.push((value, long));
        }
        Self { values: listed, by_part }
    }

    /// The values that have the rarest of `parts`, and a path that `fits`.
    fn those(&self, parts: &[&str], fits: impl Fn(&str) -> bool) -> Vec<Value> {
        let holders = |part: &&str| self.by_part.get(&hash(part)).map_or(&[][..], Vec::as_slice);
        let rarest =
            parts.iter().filter(|part| **part != "*").map(holders).min_by_key(|it| it.len());
        let positions = rarest.map_or_else(|| (0..self.values.len()).collect(), <[_]>::to_vec);
        let values = positions.into_iter().map(|position| &self.values[position]);
        values.filter(|(it, long)| fits(&it.path) || fits(long)).map(|it| it.0.clone()).collect()
    }

    fn no_match(&self, pattern: &str, parts: &[&str]) -> Problem {
        let all = || self.values.iter().flat_map(|(value, long)| [&value.path, long]);
        let reached = all().map(|path| agreeing(parts, path)).max().unwrap_or(parts.len());
        let mut message = format!("`{pattern}` matches no value");
        if let Some(part) = parts.get(reached).filter(|part| **part != "*") {
            let nearest = all().filter(|path| agreeing(parts, path) == reached);
            let known = nearest.filter_map(|path| path.split('.').nth(reached));
            message = format!("{message}: {}", unknown("part", part, known));
        }
        Problem::error(&Place::root(), message)
    }
}

fn hash(part: &str) -> u64 {
    FixedState::default().hash_one(part)
}

fn is_whole(pattern: &[&str], path: &str) -> bool {
    agreeing(pattern, path) == pattern.len() && path.split('.').count() == pattern.len()
}

/// How many parts, from the first, `path` has in common with a pattern.
fn agreeing(pattern: &[&str], path: &str) -> usize {
    let pairs = pattern.iter().zip(path.split('.'));
    pairs.take_while(|(wanted, part)| **wanted == "*" || *wanted == part).count()
}
