//! Works on JSON as text. A tree of values takes up to a hundred times the room, so one is built for one object at a
//! time, and only after that object has been weighed.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

/// The YAML parser remembers a mapping's keys, at many times their size.
const MAX_KEYS: usize = 100_000;

/// The documents of a stream that is known to be valid.
pub fn documents(stream: &str) -> impl Iterator<Item = &str> {
    serde_json::Deserializer::from_str(stream).into_iter::<&RawValue>().map_while(Result::ok).map(RawValue::get)
}

/// Visits the fields of a mapping, or the elements of a list with an empty key.
pub fn for_each<'a>(json: &'a str, visit: &mut dyn FnMut(&str, &'a str)) {
    struct Children<'a, 'v>(&'v mut dyn FnMut(&str, &'a str));

    impl<'a> Visitor<'a> for Children<'a, '_> {
        type Value = ();

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a mapping or a list")
        }

        fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
            while let Some(element) = list.next_element::<&RawValue>()? {
                self.0("", element.get());
            }
            Ok(())
        }

        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
            while let Some((key, field)) = map.next_entry::<String, &RawValue>()? {
                self.0(&key, field.get());
            }
            Ok(())
        }
    }
    // A scalar has nothing to visit.
    let _ = serde_json::Deserializer::from_str(json).deserialize_any(Children(visit));
}

/// The bytes that are not in a string, each with its offset.
pub fn structure(json: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut escaped) = (false, false);
    json.bytes().enumerate().filter(move |(_, byte)| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            _ => return !in_string,
        }
        false
    })
}

/// The size of its tree, in units of about a hundred bytes.
pub fn weight(json: &str) -> usize {
    let of = |(_, byte)| match byte {
        b'{' | b'[' => 4,
        b',' => 1,
        _ => 0,
    };
    structure(json).map(of).sum()
}

/// A document of any format, written as JSON while it is read.
pub struct Transcoded(pub Vec<u8>);

impl<'de> Deserialize<'de> for Transcoded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut json = Vec::new();
        Writer(&mut json).deserialize(deserializer)?;
        Ok(Self(json))
    }
}

struct Writer<'a>(&'a mut Vec<u8>);

impl Writer<'_> {
    fn scalar<E: de::Error>(self, value: impl Serialize) -> Result<(), E> {
        serde_json::to_writer(self.0, &value).map_err(E::custom)
    }

    fn close(self, bracket: u8) {
        self.0.pop_if(|last| *last == b',');
        self.0.push(bracket);
    }
}

impl<'de> DeserializeSeed<'de> for Writer<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Writer<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value that JSON can hold")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.scalar(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.scalar(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.0.push(b'[');
        while list.next_element_seed(Writer(self.0))?.is_some() {
            self.0.push(b',');
        }
        self.close(b']');
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        self.0.push(b'{');
        let mut count = 0;
        while let Some(key) = map.next_key::<String>()? {
            count += 1;
            if count > MAX_KEYS {
                return Err(de::Error::custom(format!("a mapping has more keys than the limit of {MAX_KEYS}")));
            }
            Writer(self.0).scalar::<A::Error>(key)?;
            self.0.push(b':');
            map.next_value_seed(Writer(self.0))?;
            self.0.push(b',');
        }
        self.close(b'}');
        Ok(())
    }
}
