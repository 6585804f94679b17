//! What the C# and C++ formats share: plain classes that have exactly the JSON's fields.
//!
//! A project's ids stay text in both, so none can clash with a keyword or with another id.

use super::types::{self, FORMULA, FieldType, TYPES};
use crate::json::Json;

pub(super) struct Class {
    pub name: &'static str,
    pub help: &'static str,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    pub name: String,
    pub help: &'static str,
    pub holds: Type,
}

pub(super) enum Type {
    Flag,
    Whole,
    Number,
    Text,
    Class(&'static str),
    Array(Box<Type>),
}

impl Class {
    pub fn has_id(&self) -> bool {
        self.members.iter().any(|member| member.name == "id")
    }

    /// Each member with its value in `object`, unless that is absent or blank.
    pub fn values<'a>(
        &'a self,
        object: &'a Json,
    ) -> impl Iterator<Item = (&'a Member, Option<&'a Json>)> {
        let is_blank = |value: &Json| match value {
            Json::String(text) => text.is_empty(),
            Json::Array(items) => items.is_empty(),
            _ => *value == Json::Bool(false),
        };
        (self.members.iter())
            .map(move |member| (member, object.get(&member.name).filter(|value| !is_blank(value))))
    }
}

/// Every class, each after those that it holds, and the class of a whole export.
pub(super) fn classes() -> (Vec<Class>, Class) {
    let member = |name: &str, help, holds| Member { name: name.into(), help, holds };
    let records = TYPES.records.iter().map(|(name, record)| {
        let id = record.has_id.then(|| member("id", "", Type::Text));
        let members = id.into_iter().chain(record.fields.iter().flat_map(members)).collect();
        Class { name, help: record.help, members }
    });
    let stamp = [
        member("version", "The version of the export's layout.", Type::Whole),
        member("hash", "The BLAKE3 hash of the content, the same in every format.", Type::Text),
    ];
    let members = stamp.into_iter().chain(TYPES.sections.iter().flat_map(members)).collect();
    (records.collect(), Class { name: "Export", help: "A whole project.", members })
}

/// A field, and those that stand beside it.
fn members(field: &FieldType) -> Vec<Member> {
    use types::Type as Model;
    let array = |item| Type::Array(Box::new(item));
    let parts = match field.holds {
        Model::Flag => vec![("", Type::Flag)],
        Model::Text | Model::Case { .. } => vec![("", Type::Text)],
        Model::Count => vec![("", Type::Whole)],
        Model::Number => vec![("", Type::Number), ("_exact", Type::Text)],
        Model::Quantity => {
            vec![("", Type::Number), ("_exact", Type::Text), ("_formula", Type::Class(FORMULA))]
        }
        Model::Counts => vec![("", array(Type::Whole))],
        Model::Numbers => vec![("", array(Type::Number)), ("_exact", array(Type::Text))],
        Model::Texts => vec![("", array(Type::Text))],
        Model::Record(name) => vec![("", Type::Class(name))],
        Model::Records(name) | Model::Entries(name) => vec![("", array(Type::Class(name)))],
    };
    let flag = (field.is_optional).then(|| Member {
        name: format!("has_{}", field.name),
        help: "",
        holds: Type::Flag,
    });
    let parts = parts.into_iter().map(|(suffix, holds)| Member {
        name: format!("{}{suffix}", field.name),
        help: if suffix.is_empty() { field.help } else { "" },
        holds,
    });
    flag.into_iter().chain(parts).collect()
}

pub(super) fn class<'a>(classes: &'a [Class], name: &str) -> &'a Class {
    classes.iter().find(|class| class.name == name).expect("every held record is declared")
}

pub(super) fn items(array: &Json) -> &[Json] {
    if let Json::Array(items) = array { items } else { &[] }
}

/// A literal that both languages read as a double, however large the number is.
pub(super) fn double(number: &Json) -> String {
    let double = number.to_string().parse().ok().filter(|double: &f64| double.is_finite());
    format!("{:?}", double.unwrap_or_default())
}

/// Help on one line of ASCII, which no compiler's code page objects to.
pub(super) fn comment(help: &str) -> String {
    let plain = |c: char| match c {
        '×' => '*',
        '–' | '−' => '-',
        _ if c.is_ascii() => c,
        _ => ' ',
    };
    help.chars().map(plain).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A short name for an array's content.
pub(super) fn fingerprint(item_type: &str, items: &str) -> String {
    blake3::hash(format!("{item_type} {items}").as_bytes()).to_hex()[..16].to_owned()
}

/// The ASCII words of a namespace for the file `stem`. The first starts with a letter, and the last
/// keeps the whole from being a keyword, a macro, or a name of the standard library.
pub(super) fn namespace_words(stem: &str) -> Vec<String> {
    let spelt = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ if c.is_ascii() => " ".into(),
        _ => format!(" u{:x} ", u32::from(c)),
    };
    let spelt: String = stem.chars().map(spelt).collect();
    let lead = (!spelt.trim_start().starts_with(char::is_alphabetic)).then_some("game");
    lead.into_iter().chain(spelt.split_whitespace()).chain(["data"]).map(str::to_owned).collect()
}
