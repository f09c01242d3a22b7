//! Arguments that come in any order.
//!
//! A command is a struct, and a [`Grammar`] that reads one argument into it. [`read`] does the rest:
//!
//! ```text
//! fn argument(&mut self, text: &'a str) -> Parsed<'a, ()> {
//!     alt((switch("first", &mut self.first), limit(&mut self.limits), store(&mut self.file, file))).parse(text)
//! }
//! ```

use nom::Parser;
use nom::error::ParseError;

use super::grammar::{Mismatch, Parsed, end, fail, first_name, flag};
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

/// Reads the argument that starts a text into a command.
pub type Grammar<'a, C> = fn(&mut C, &'a str) -> Parsed<'a, ()>;
type GrammarRef<'g, 'a, C> = &'g dyn Fn(&mut C, &'a str) -> Parsed<'a, ()>;

/// The command that all of `text` makes. `what` is like "an argument of scan".
pub fn read<'a, C: Default>(mut text: &'a str, what: &str, grammar: Grammar<'a, C>) -> Result<C, Refusal> {
    let mut command = C::default();
    read_into(&mut command, &mut text, grammar).map_err(|mismatch| mismatch.refusal(text, what))?;
    Ok(command)
}

/// Takes arguments off `text`. After an error, `text` starts at the argument that has it.
pub fn read_into<'a, C>(command: &mut C, text: &mut &'a str, grammar: Grammar<'a, C>) -> Result<(), Mismatch> {
    let mut given: Vec<&str> = Vec::new();
    while end(text).is_err() {
        let name = first_name(text);
        if given.iter().any(|earlier| earlier.eq_ignore_ascii_case(name)) {
            return Err(Mismatch::Refused(Code::Syntax.because(format!("{} is given twice", Quoted(name)))));
        }
        if !name.eq_ignore_ascii_case("searchmoves") {
            given.push(name);
        }
        (*text, ()) = grammar(command, text)?;
    }
    Ok(())
}

/// The keywords that an argument may start with.
pub fn keywords_of<C: Default>(grammar: Grammar<'static, C>) -> Vec<&'static str> {
    match grammar(&mut C::default(), "").map_err(Mismatch::from) {
        Err(Mismatch::Expected(names)) => names,
        _ => Vec::new(),
    }
}

/// Reads an argument by the first of `grammars` that knows it.
pub fn any_of<'a, C>(command: &mut C, text: &'a str, grammars: &[GrammarRef<'_, 'a, C>]) -> Parsed<'a, ()> {
    let mut expected = Mismatch::Expected(Vec::new());
    for grammar in grammars {
        match grammar(command, text) {
            Err(nom::Err::Error(mismatch)) => expected = expected.or(mismatch),
            parsed => return parsed,
        }
    }
    Err(nom::Err::Error(expected))
}

/// Keeps what `parser` reads in `field`.
pub fn store<'a, T, V: Into<T>>(
    field: &mut T,
    parser: impl Parser<&'a str, Output = V, Error = Mismatch>,
) -> impl Parser<&'a str, Output = (), Error = Mismatch> {
    parser.map(move |value| *field = value.into())
}

/// Adds what `parser` reads to `list`. This is for `searchmoves`, the one argument that may be repeated.
pub fn append<'a, T>(
    list: &mut Vec<T>,
    parser: impl Parser<&'a str, Output = Vec<T>, Error = Mismatch>,
) -> impl Parser<&'a str, Output = (), Error = Mismatch> {
    parser.map(move |items| list.extend(items))
}

/// The keyword `name`, which sets `field`.
pub fn switch<'a>(name: &'static str, field: &mut bool) -> impl Parser<&'a str, Output = (), Error = Mismatch> {
    store(field, flag(name, true))
}

/// As [`store`], for a field that several keywords set. Only one of them may be given, and `what` names their kind.
pub fn store_one<'a, T>(
    what: &'static str,
    field: &mut Option<T>,
    mut parser: impl Parser<&'a str, Output = T, Error = Mismatch>,
) -> impl Parser<&'a str, Output = (), Error = Mismatch> {
    move |text| {
        let (rest, value) = parser.parse(text)?;
        match field.replace(value) {
            Some(_) => fail(format!("{} is a second {what}; write one", Quoted(first_name(text)))),
            None => Ok((rest, ())),
        }
    }
}
