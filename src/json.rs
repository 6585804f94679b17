//! JSON to write out, with keys in the order given and numbers with every digit.
//!
//! `serde_json::Value` needs the features `preserve_order` and `arbitrary_precision` for that. Cargo
//! would turn them on in every game that embeds this crate, and change how that game reads JSON.

use std::fmt::{self, Display, Formatter};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::formula::Number;

pub type Object = IndexMap<String, Json, foldhash::fast::RandomState>;

/// It displays on one line, or with `{:#}` indented.
#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    /// The digits, as they are written.
    Number(String),
    String(String),
    Array(Vec<Json>),
    Object(Object),
}

/// Makes a [`Json`] from a value, or from `{ "key": value, (computed_key): { … } }`.
macro_rules! json {
    (@fill $object:ident) => {};
    (@fill $object:ident $key:tt: { $($inner:tt)* } $(, $($rest:tt)*)?) => {
        json!(@fill $object $key: json!({ $($inner)* }) $(, $($rest)*)?)
    };
    (@fill $object:ident $key:tt: $value:expr $(, $($rest:tt)*)?) => {
        $object.insert($key.to_string(), json!($value));
        json!(@fill $object $($($rest)*)?);
    };
    ({ $($fields:tt)* }) => {{
        let mut object = $crate::json::Object::default();
        json!(@fill object $($fields)*);
        $crate::json::Json::Object(object)
    }};
    ($value:expr) => {
        $crate::json::ToJson::to_json(&$value)
    };
}
pub(crate) use json;

pub trait ToJson {
    fn to_json(&self) -> Json;
}

macro_rules! to_json {
    ($([$($generics:tt)*] $type:ty: $it:ident => $json:expr;)*) => {$(
        impl<$($generics)*> ToJson for $type {
            fn to_json(&self) -> Json {
                let $it = self;
                $json
            }
        }
    )*};
}

to_json! {
    [] Json: it => it.clone();
    [] Object: it => Json::Object(it.clone());
    [] bool: it => Json::Bool(*it);
    [] str: it => Json::String(it.into());
    [] String: it => Json::String(it.clone());
    [] std::borrow::Cow<'_, str>: it => Json::String(it.to_string());
    [] i32: it => Json::Number(it.to_string());
    [] i64: it => Json::Number(it.to_string());
    [] u32: it => Json::Number(it.to_string());
    [] u64: it => Json::Number(it.to_string());
    [] usize: it => Json::Number(it.to_string());
    [] f64: it => Json::serialized(it);
    // A fraction with no decimal, such as 1/3, becomes text.
    [] Number: it => match it.to_string() {
        fraction if fraction.contains('/') => Json::String(fraction),
        digits => Json::Number(digits),
    };
    [T: ToJson + ?Sized] &T: it => (**it).to_json();
    [T: ToJson + ?Sized] Arc<T>: it => (**it).to_json();
    [T: ToJson] Option<T>: it => it.as_ref().map_or(Json::Null, T::to_json);
    [T: ToJson] [T]: it => it.iter().map(T::to_json).collect();
    [T: ToJson] Vec<T>: it => it[..].to_json();
    [T: ToJson, const N: usize] [T; N]: it => it[..].to_json();
}

impl Json {
    /// What serde makes of a value. Its keys come in alphabetical order.
    pub fn serialized(value: impl serde::Serialize) -> Self {
        use serde_json::Value;
        fn converted(value: Value) -> Json {
            match value {
                Value::Null => Json::Null,
                Value::Bool(flag) => Json::Bool(flag),
                Value::Number(number) => Json::Number(number.to_string()),
                Value::String(text) => Json::String(text),
                Value::Array(items) => items.into_iter().map(converted).collect(),
                Value::Object(fields) => {
                    fields.into_iter().map(|(key, value)| (key, converted(value))).collect()
                }
            }
        }
        serde_json::to_value(value).map_or(Self::Null, converted)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        if let Self::Object(fields) = self { fields.get(key) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// Displays this object with a list as its last field, whose items are made one at a time.
    pub fn with_streamed<I: Iterator<Item = Self>>(
        self,
        key: &str,
        items: impl Fn() -> I,
    ) -> impl Display {
        fmt::from_fn(move |f| {
            let own = if let Self::Object(fields) = &self { Some(fields) } else { None };
            let own = own.into_iter().flatten().map(|(key, value)| (&**key, Some(value)));
            write_list(f, ["{", "}"], 0, own.chain([(key, None)]), |f, (key, value)| {
                write_key(f, key)?;
                match value {
                    Some(value) => value.write(f, 1),
                    None => write_list(f, ["[", "]"], 1, items(), |f, item| item.write(f, 2)),
                }
            })
        })
    }

    fn write(&self, f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(digits) => f.write_str(digits),
            Self::String(text) => write_text(f, text),
            Self::Array(items) => {
                write_list(f, ["[", "]"], depth, items, |f, item| item.write(f, depth + 1))
            }
            Self::Object(fields) => write_list(f, ["{", "}"], depth, fields, |f, (key, value)| {
                write_key(f, key)?;
                value.write(f, depth + 1)
            }),
        }
    }
}

fn write_text(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    if text.bytes().all(|byte| !matches!(byte, ..b' ' | b'"' | b'\\')) {
        return ["\"", text, "\""].into_iter().try_for_each(|part| f.write_str(part));
    }
    f.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}

fn write_key(f: &mut Formatter<'_>, key: &str) -> fmt::Result {
    write_text(f, key)?;
    f.write_str(if f.alternate() { ": " } else { ":" })
}

fn write_list<T>(
    f: &mut Formatter<'_>,
    [open, close]: [&str; 2],
    depth: usize,
    items: impl IntoIterator<Item = T>,
    write_item: impl Fn(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    let break_line = |f: &mut Formatter<'_>, depth: usize| {
        if !f.alternate() {
            return Ok(());
        }
        f.write_str("\n")?;
        const SPACES: &str = "                                ";
        (0..depth / 16).try_for_each(|_| f.write_str(SPACES))?;
        f.write_str(&SPACES[..depth % 16 * 2])
    };
    f.write_str(open)?;
    let mut is_empty = true;
    for item in items {
        if !std::mem::take(&mut is_empty) {
            f.write_str(",")?;
        }
        break_line(f, depth + 1)?;
        write_item(f, item)?;
    }
    if !is_empty {
        break_line(f, depth)?;
    }
    f.write_str(close)
}

impl Display for Json {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl FromIterator<Json> for Json {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::Array(items.into_iter().collect())
    }
}

impl<K: Display> FromIterator<(K, Json)> for Json {
    fn from_iter<I: IntoIterator<Item = (K, Self)>>(fields: I) -> Self {
        Self::Object(fields.into_iter().map(|(key, value)| (key.to_string(), value)).collect())
    }
}

impl<K: AsRef<str>> Index<K> for Json {
    type Output = Self;

    fn index(&self, key: K) -> &Self {
        self.get(key.as_ref()).unwrap_or(&Self::Null)
    }
}

/// Adds the field if it is missing.
impl<K: AsRef<str>> IndexMut<K> for Json {
    fn index_mut(&mut self, key: K) -> &mut Self {
        let Self::Object(fields) = self else { panic!("only an object has fields") };
        fields.entry(key.as_ref().to_owned()).or_insert(Self::Null)
    }
}
