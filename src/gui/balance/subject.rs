//! The project as the tools ask about it.
//!
//! An answer is out of date once its question differs. So the export destinations are left out,
//! or remembering one would fade an answer that took minutes to find.

use crate::gui::context::ViewContext;
use crate::gui::live::vary;
use crate::project::{Edit, Id, Place, Problem, Project};

pub struct Subject {
    made_from: (Project, Option<Id>),
    pub project: Project,
    pub varied: Result<Project, Problem>,
}

impl Subject {
    /// Brings `known` up to date, and gives it.
    pub fn follow<'a>(known: &'a mut Option<Self>, cx: &ViewContext) -> &'a Self {
        let made_from = (cx.project.clone(), cx.live.variant.clone());
        known.take_if(|known| known.made_from != made_from);
        known.get_or_insert_with(|| {
            let bare = cx.project.apply(&Edit::Remove { place: Place::of(["exports"]) });
            let project = bare.unwrap_or_else(|_| cx.project.clone());
            Self { varied: vary(&project, cx.live.variant.as_ref()), project, made_from }
        })
    }
}
