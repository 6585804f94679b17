//! Numbers and places, in the form that a file holds them.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::formula::Number;
use crate::project::{Key, Place};

/// A number that is stored as text, so that `1/3` stays exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exact(pub Number);

impl From<&Number> for Exact {
    fn from(number: &Number) -> Self {
        Self(number.clone())
    }
}

impl std::fmt::Display for Exact {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_fraction())
    }
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(ExactText)
    }
}

/// Reads a number with no copy of its text, since a long battle has millions.
struct ExactText;

impl de::Visitor<'_> for ExactText {
    type Value = Exact;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a number as text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Exact, E> {
        text.parse().map(Exact).map_err(|_| E::custom(format!("`{text}` isn't a number")))
    }
}

/// A place in the replay's own project, stored as a list of names and indexes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site(pub Place);

impl From<&Place> for Site {
    fn from(place: &Place) -> Self {
        Self(place.clone())
    }
}

impl Serialize for Site {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.keys().iter().map(|key| match key {
            Key::Name(name) => Value::from(&**name),
            Key::Index(index) => Value::from(*index),
        }))
    }
}

impl<'de> Deserialize<'de> for Site {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let steps = Vec::<Step>::deserialize(deserializer)?;
        Ok(Self(steps.into_iter().map(|Step(key)| key).collect()))
    }
}

struct Step(Key);

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameOrIndex).map(Self)
    }
}

struct NameOrIndex;

impl de::Visitor<'_> for NameOrIndex {
    type Value = Key;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a name or an index of a place")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Key, E> {
        Ok(name.into())
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Key, E> {
        usize::try_from(index).map(Key::from).map_err(E::custom)
    }
}
