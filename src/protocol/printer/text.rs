//! The text form of a line, from the same struct as its JSON: `word [result] name value ...`.
//!
//! The keys `type` and `result` have no name. A list is joined by commas, `-` stands for an empty list or `None`, and a
//! `bool` is `yes` or `no`. To write a field otherwise, name a function of this file in its `serialize_with`.

use std::fmt::{self, Display, Write};

use serde::ser::{Impossible, SerializeMap, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use super::escape::Escaped;

// A mark travels as the name of a newtype, which JSON ignores.
const UNNAMED: &str = "text: unnamed";
const JSON_ONLY: &str = "text: left out";
const NAME_ONLY: &str = "text: name only";
const SPACED: &str = "text: spaced";

/// Writes the value of a field without its name.
pub fn unnamed<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(UNNAMED, value)
}

/// Leaves a field out of the text.
pub fn json_only<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(JSON_ONLY, value)
}

/// Writes the name of a field without its value.
pub fn name_only<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(NAME_ONLY, value)
}

/// Joins a list by spaces.
pub fn spaced<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_struct(SPACED, value)
}

/// The text of `line`, without a line break.
pub fn to_text(line: &impl Serialize) -> String {
    let mut writer = TextWriter { text: String::with_capacity(128), field_start: 0, gap: "", list_gap: "," };
    let written = line.serialize(&mut writer);
    debug_assert!(written.is_ok(), "no text form for what follows {}", writer.text);
    writer.text
}

struct TextWriter {
    text: String,
    /// Where the name of the present field starts, with the space before it.
    field_start: usize,
    /// What goes before the next word.
    gap: &'static str,
    /// What goes between the items of a list in the present field.
    list_gap: &'static str,
}

impl TextWriter {
    fn start_word(&mut self) -> Escaped<&mut String> {
        self.text += std::mem::replace(&mut self.gap, " ");
        Escaped(&mut self.text)
    }

    fn word(&mut self, word: &dyn Display) -> fmt::Result {
        write!(self.start_word(), "{word}")
    }

    fn erase_name(&mut self) {
        self.text.truncate(self.field_start);
        self.gap = if self.text.is_empty() { "" } else { " " };
    }
}

/// Methods of `Serializer` that write their value as it is displayed.
macro_rules! displayed {
    ($($method:ident($value:ty)),*) => {
        $(fn $method(self, value: $value) -> fmt::Result { self.word(&value) })*
    };
}

/// Methods of `Serializer` for what has no text form.
macro_rules! unsupported {
    ($($method:ident($($argument:ty),*) -> $output:ty;)*) => {
        $(fn $method(self, $(_: $argument),*) -> Result<$output, fmt::Error> { Err(fmt::Error) })*
    };
}

type Never = Impossible<(), fmt::Error>;

impl<'w> Serializer for &'w mut TextWriter {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = List<'w>;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    displayed!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64));
    displayed!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    displayed!(serialize_f32(f32), serialize_f64(f64), serialize_char(char));

    unsupported! {
        serialize_bytes(&[u8]) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&str) -> ();
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(&str, usize) -> Never;
        serialize_tuple_variant(&str, u32, &str, usize) -> Never;
        serialize_struct_variant(&str, u32, &str, usize) -> Never;
    }

    fn serialize_str(self, text: &str) -> fmt::Result {
        self.start_word().write_str(text)
    }

    fn serialize_bool(self, holds: bool) -> fmt::Result {
        self.serialize_str(if holds { "yes" } else { "no" })
    }

    fn serialize_none(self) -> fmt::Result {
        self.serialize_str("-")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> fmt::Result {
        self.serialize_str(variant)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        mut self,
        _: &str,
        _: u32,
        name: &str,
        value: &T,
    ) -> fmt::Result {
        self.serialize_entry(name, value)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, mark: &str, value: &T) -> fmt::Result {
        match mark {
            UNNAMED | JSON_ONLY => self.erase_name(),
            SPACED => self.list_gap = " ",
            _ => {}
        }
        if matches!(mark, JSON_ONLY | NAME_ONLY) { Ok(()) } else { value.serialize(self) }
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<List<'w>, fmt::Error> {
        Ok(List { writer: self, is_empty: true })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, fmt::Error> {
        Ok(self)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }
}

impl SerializeMap for &mut TextWriter {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, name: &T) -> fmt::Result {
        self.field_start = self.text.len();
        self.list_gap = ",";
        name.serialize(&mut **self)?;
        if matches!(&self.text[self.field_start..], "type" | " result") {
            self.erase_name();
        }
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        value.serialize(&mut **self)
    }

    fn end(self) -> fmt::Result {
        Ok(())
    }
}

impl SerializeStruct for &mut TextWriter {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> fmt::Result {
        self.serialize_entry(name, value)
    }

    fn end(self) -> fmt::Result {
        Ok(())
    }
}

struct List<'w> {
    writer: &'w mut TextWriter,
    is_empty: bool,
}

impl SerializeSeq for List<'_> {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> fmt::Result {
        if !std::mem::take(&mut self.is_empty) {
            self.writer.gap = self.writer.list_gap;
        }
        item.serialize(&mut *self.writer)
    }

    fn end(self) -> fmt::Result {
        if self.is_empty { self.writer.serialize_none() } else { Ok(()) }
    }
}
