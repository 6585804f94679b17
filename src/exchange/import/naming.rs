//! Finds entries by the names that people see, and gives new ones an id.

use std::collections::{HashMap, HashSet};

use super::columns::{Spellings, Subject};
use super::sheet::Input;
use crate::exchange::sheets::names::{folded, id_for};
use crate::project::resolve::words::ROLES;
use crate::project::{Node, Project};

pub struct Naming {
    /// The ids of the entries that have each folded name.
    by_name: HashMap<String, Vec<String>>,
    ids: Spellings,
    taken: HashSet<String>,
    /// The ids of new entries, by their folded names.
    added: HashMap<String, String>,
}

impl Naming {
    pub fn of(project: &Project, subject: Subject) -> Self {
        let section = project.root().field(subject.section()).and_then(Node::entries);
        let (mut by_name, entries) = (HashMap::<_, Vec<_>>::new(), section.into_iter().flatten());
        for (id, entry) in entries.clone() {
            if let Some(name) = entry.field("name").and_then(Node::as_text) {
                by_name.entry(folded(name)).or_default().push(id.to_string());
            }
        }
        let ids = entries.map(|(id, _)| &**id);
        let taken = ids.clone().chain(ROLES).chain(["move"]).map(folded).collect();
        Self { by_name, ids: Spellings::of(ids), taken, added: HashMap::new() }
    }

    /// The project's entry that has this name, or else this id.
    pub fn find(&self, cell: &Input) -> Result<Option<String>, String> {
        match self.by_name.get(&folded(cell.text())).map(Vec::as_slice) {
            Some([only]) => Ok(Some(only.clone())),
            Some([one, other, ..]) => Err(format!(
                "both `{one}` and `{other}` are called `{}`; write the id of one",
                cell.text()
            )),
            _ => Ok(self.ids.find(cell)?.map(str::to_owned)),
        }
    }

    /// The id of a new entry. Names that differ only in their signs, as `Bat` and `Bat+` do, get two.
    pub fn add(&mut self, cell: &Input) -> String {
        let name = folded(cell.text());
        let stem = Some(id_for(&name)).filter(|id| !id.is_empty()).unwrap_or("unnamed".into());
        let free = || {
            let later = (self.taken.len()..).map(|number| format!("{stem}_{number}"));
            let first = (2..10).map(|number| format!("{stem}_{number}"));
            let mut ids = [stem.clone()].into_iter().chain(first).chain(later);
            let id = ids.find(|id| !self.taken.contains(id)).unwrap_or_default();
            self.taken.insert(id.clone());
            id
        };
        self.added.entry(name).or_insert_with(free).clone()
    }
}
