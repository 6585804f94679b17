//! Compiles target rules.

use super::Compiler;
use crate::battle::rules::{Aim, Among, Condition, Int, Pick};
use crate::project::model::{At, Group, Target};
use crate::project::{Place, Problem};

impl Compiler<'_> {
    /// Whom an actor aims at when a move leaves that open.
    pub(super) fn usual_aim(&mut self, source: Option<&At<Target>>, actor: &Place) -> Aim {
        match source.map(|source| self.aim(source)) {
            Some(Aim::Usual | Aim::Current) | None => Aim::Among(Box::new(Among {
                site: self.site(actor),
                group: Group::Foes,
                when: Condition::default(),
                pick: Pick::Evenly,
                count: None,
            })),
            Some(aim) => aim,
        }
    }

    pub(super) fn note_group(&mut self, group: Group) {
        self.rules.has_lines |= matches!(group, Group::Ahead | Group::Behind | Group::Adjacent);
    }

    pub(super) fn aim(&mut self, source: &At<Target>) -> Aim {
        let (group, when, count, pick) = match &*source.value {
            Target::Usual => return Aim::Usual,
            Target::User => return Aim::User,
            Target::Current => return Aim::Current,
            Target::Actor { id } => {
                let found = self.model.actors.find("actor", &id.id, &id.place).and_then(|found| {
                    let message = format!("`{}` is a template, which is in no battle", id.id);
                    if found.1.template {
                        Err(Problem::error(&id.place, message))
                    } else {
                        Ok(found)
                    }
                });
                let kind = self.reported(found).map(|(id, actor)| self.kind_id(id, actor));
                return kind.map_or(Aim::User, |kind| Aim::Named(self.rules.kinds[kind].named));
            }
            Target::All { among, when } => (among, when, None, Pick::All),
            Target::First { among, when, count } => (among, when, Some(count), Pick::First),
            Target::Evenly { among, when, count } => (among, when, Some(count), Pick::Evenly),
            Target::Lowest { among, by, when, count } => {
                (among, when, Some(count), Pick::Lowest(self.exact(by)))
            }
            Target::Highest { among, by, when, count } => {
                (among, when, Some(count), Pick::Highest(self.exact(by)))
            }
            Target::Weighted { among, by, when, count } => {
                (among, when, Some(count), Pick::Weighted(self.weight(by)))
            }
        };
        self.note_group(*group);
        let count = count.map(|count| self.quantity(count, 1));
        Aim::Among(Box::new(Among {
            site: self.site(&source.place),
            group: *group,
            when: self.condition(when.as_ref()),
            pick,
            count: count.filter(|count| !matches!(count.value, Int::Const(1))),
        }))
    }
}
