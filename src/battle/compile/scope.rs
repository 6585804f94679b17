//! What a formula can see from where it stands.

use foldhash::HashMap;

use super::algebra::Value;
use crate::battle::StatusId;
use crate::battle::rules::{Base, Local};
use crate::formula::Number;
use crate::project::Id;

#[derive(Clone)]
pub(super) struct Scope {
    /// Whose stats a bare name reads.
    pub user: Base,
    pub has_target: bool,
    pub has_it: bool,
    /// What to call this kind of formula, if it may roll no dice.
    pub without_dice: Option<&'static str>,
    /// Later ones hide earlier ones.
    pub locals: Vec<(Id, Local)>,
    /// The status whose hook or modifier this is, for `source` and `tier`.
    pub status: Option<StatusId>,
    pub can_set_amount: bool,
    /// For a starting value, the actor's stats that are known beforehand.
    pub starting: Option<HashMap<Id, Number>>,
    /// Whether a constant condition rules this out, so that its arithmetic can't go wrong.
    pub is_unreachable: bool,
}

impl Scope {
    /// Sees only the user.
    pub fn user() -> Self {
        Self {
            user: Base::User,
            has_target: false,
            has_it: false,
            without_dice: None,
            locals: Vec::new(),
            status: None,
            can_set_amount: false,
            starting: None,
            is_unreachable: false,
        }
    }

    /// Sees the user and a target.
    pub fn pair() -> Self {
        Self { has_target: true, ..Self::user() }
    }

    pub fn with_it(&self) -> Self {
        Self { has_it: true, ..self.clone() }
    }

    pub fn without_dice(&self, kind_of_formula: &'static str) -> Self {
        Self { without_dice: Some(kind_of_formula), ..self.clone() }
    }

    /// The scope of what is reached only if `condition` is `wanted`.
    pub fn only_if(&self, condition: &Value, wanted: bool) -> std::borrow::Cow<'_, Self> {
        match condition {
            Value::Const(value) if value.is_zero() == wanted => {
                std::borrow::Cow::Owned(Self { is_unreachable: true, ..self.clone() })
            }
            _ => std::borrow::Cow::Borrowed(self),
        }
    }

    pub fn local(&self, name: &str) -> Option<Local> {
        self.locals.iter().rev().find(|(known, _)| &**known == name).map(|(_, local)| *local)
    }
}
