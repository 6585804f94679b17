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
        let text = String::deserialize(deserializer)?;
        text.parse().map(Self).map_err(|_| de::Error::custom(format!("`{text}` isn't a number")))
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
        let key = |part: &Value| match part.as_str() {
            Some(name) => Some(Key::from(name)),
            None => usize::try_from(part.as_u64()?).ok().map(Key::from),
        };
        let place: Option<Place> =
            Vec::<Value>::deserialize(deserializer)?.iter().map(key).collect();
        place.map(Self).ok_or_else(|| de::Error::custom("a place holds only names and indexes"))
    }
}
