//! Gives something another id, so that every reference follows and none changes its meaning.

use std::cmp::Reverse;
use std::mem::discriminant;
use std::sync::Arc;

use super::mentions::{self, Meaning, Mention, Spelling};
use crate::formula::quote_name;
use crate::project::resolve::Resolver;
use crate::project::resolve::words::{self, BUILT_IN_STATS, OF_A_HIT, ROLES};
use crate::project::{Edit, Entries, Id, Kind, Node, Place, Problem, Project};

impl Project {
    /// The edits that rename what `place` names, wherever it is named. A stat is renamed for every
    /// actor, and an actor takes along the table that it draws from by its id.
    ///
    /// # Errors
    ///
    /// Refuses an id that is taken or reserved, or that would change what any name stands for.
    ///
    /// ```
    /// use counterweight::project::{Place, Project};
    ///
    /// let text = r#"(format: 1, constants: { "luck": 2 }, moves: { "bite": (damage: "luck + 1") })"#;
    /// let project = Project::parse(text)?;
    /// let edits = project.rename(&Place::of(["constants", "luck"]), "good luck")?;
    /// let renamed = project.apply_all(&edits)?;
    /// assert_eq!(renamed.values(Some("moves.bite.damage"))?[0].text, "`good luck` + 1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rename(&self, place: &Place, new: &str) -> Result<Vec<Edit>, Problem> {
        let (meaning, old) = self.subject(place)?;
        if &*old == new {
            return Ok(Vec::new());
        }
        let before = mentions::all(self);
        let mut renamed = vec![meaning];
        let takes_table = renamed[0] == Meaning::Entry(Kind::Actor)
            && self.model().tables.contains_key(&old)
            && self.model().actors.get(&old).is_some_and(|actor| actor.brain.is_none());
        renamed.extend(takes_table.then_some(Meaning::Entry(Kind::Table)));
        for meaning in &renamed {
            self.check_free(meaning, &old, new, &before)
                .map_err(|message| Problem::error(place, message))?;
        }

        let mut following: Vec<&Mention> = (before.iter())
            .filter(|mention| renamed.iter().any(|meaning| mention.may_name(meaning, &old)))
            .filter(|mention| !(takes_table && matches!(mention.spelling, Spelling::OwnTable)))
            .collect();
        if let Some(unclear) = following.iter().find(|mention| mention.meaning == Meaning::Unclear)
        {
            let message = format!(
                "it isn't clear what `{old}` means in {}; mend that formula first",
                unclear.place
            );
            return Err(Problem::error(place, message));
        }
        // A key changes after all that lies under it, whose places it is part of.
        following.sort_by_key(|mention| (Reverse(mention.place.keys().len()), is_in_key(mention)));
        let edits: Vec<Edit> = following
            .chunk_by(|a, b| a.place == b.place && is_in_key(a) == is_in_key(b))
            .map(|together| self.respell(together, &new.into()))
            .collect();

        match first_captured(&before, &mentions::all(&self.apply_all(&edits)?)) {
            Some(captured) => Err(Problem::error(place, capture_message(captured, new))),
            None => Ok(edits),
        }
    }

    fn check_free(
        &self,
        meaning: &Meaning,
        old: &str,
        new: &str,
        mentions: &[Mention],
    ) -> Result<(), String> {
        use Kind::*;
        let Meaning::Entry(kind) = *meaning else { return Move.check_id(new) };
        kind.check_id(new)?;
        if matches!(kind, Stat) && BUILT_IN_STATS.contains(&old) {
            return Err(format!("every actor has `{old}`, so it can't be renamed"));
        }
        let is_shared =
            matches!(kind, Constant | Stat | Derived | Status | Tag | Item | Set | Member);
        let is_reserved = match kind {
            Actor => ROLES.contains(&new) || new == "move",
            Step => words::is_built_in(new) || OF_A_HIT.contains(&new),
            _ => is_shared && words::is_built_in(new),
        };
        if is_reserved {
            return Err(format!("`{new}` already has a meaning in formulas; choose another id"));
        }
        let declares_it = |mention: &Mention| {
            matches!(mention.spelling, Spelling::Key)
                && mention.may_name(meaning, new)
                && (mention.place.keys().len() == 2 || matches!(kind, Loadout | Reference | Value))
        };
        let holder = match Resolver::new(self).symbols().meaning(new) {
            Meaning::Entry(holder) if is_shared => Some(holder),
            _ => mentions.iter().any(declares_it).then_some(kind),
        };
        holder.map_or(Ok(()), |holder| {
            Err(format!("the {} `{new}` has that id already", holder.noun()))
        })
    }

    /// The one edit for mentions that stand in the same key or the same text.
    fn respell(&self, together: &[&Mention], new: &Id) -> Edit {
        let (place, new_name) = (together[0].place.clone(), Node::Text(new.clone()));
        let spliced = |text: &str, spelt: &str| {
            together.iter().rev().fold(text.to_owned(), |mut text, mention| {
                if let Spelling::Word(_, span) | Spelling::PathPart(_, span) = &mention.spelling {
                    text.replace_range(span.clone(), spelt);
                }
                text
            })
        };
        match &together[0].spelling {
            Spelling::Key => Edit::SetId { place, id: new.clone() },
            Spelling::PathPart(path, _) => Edit::SetId { place, id: spliced(path, new).into() },
            Spelling::Word(text, _) => {
                let text = spliced(text, &quote_name(new));
                if self.field_at(&place).is_some_and(|field| field.default == Some(&text)) {
                    return Edit::Remove { place };
                }
                Edit::Set { place, node: Node::text(text) }
            }
            Spelling::OwnTable => {
                let fields = Entries::from([("id".into(), new_name)]);
                Edit::Set { place, node: Node::Choice("Table", Arc::new(fields)) }
            }
            // A brain that only draws from the table of its actor's id goes without saying.
            Spelling::Name => match place.parent() {
                Some(brain)
                    if together[0].meaning == Meaning::Entry(Kind::Table)
                        && brain == Place::of(["actors", new, "brain"]) =>
                {
                    Edit::Remove { place: brain }
                }
                _ => Edit::Set { place, node: new_name },
            },
        }
    }
}

fn is_in_key(mention: &Mention) -> bool {
    matches!(mention.spelling, Spelling::Key | Spelling::PathPart(..))
}

/// The first mention that stands for something else afterwards. One that stood for nothing may
/// come to stand for something, which is one way to mend it.
fn first_captured<'a>(before: &'a [Mention], after: &[Mention]) -> Option<&'a Mention> {
    let is_kept = |old: &Meaning, new: &Meaning| match old {
        Meaning::Unknown => true,
        Meaning::Label(_) => discriminant(old) == discriminant(new),
        _ => old == new,
    };
    let mut after = after.iter();
    before.iter().find(|old| !after.next().is_some_and(|new| is_kept(&old.meaning, &new.meaning)))
}

fn capture_message(captured: &Mention, new: &str) -> String {
    match captured.spelling {
        Spelling::OwnTable => format!(
            "an actor with no brain would start to draw from the table `{new}`; choose another id"
        ),
        _ => format!("`{new}` would mean two things in {}; choose another id", captured.place),
    }
}
