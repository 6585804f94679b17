//! The project as the tools ask about it.
//!
//! An answer is out of date once its question differs. So the export destinations are left out,
//! or remembering one would fade an answer that took minutes to find.

use crate::project::{Edit, Place, Project};

pub struct Subject {
    whole: Project,
    bare: Project,
}

impl Subject {
    /// Brings `known` up to date with `project`, and gives the project to ask about.
    pub fn follow<'a>(known: &'a mut Option<Self>, project: &Project) -> &'a Project {
        known.take_if(|known| known.whole != *project);
        let make = || {
            let bare = project.apply(&Edit::Remove { place: Place::of(["exports"]) });
            Self { whole: project.clone(), bare: bare.unwrap_or_else(|_| project.clone()) }
        };
        &known.get_or_insert_with(make).bare
    }
}
