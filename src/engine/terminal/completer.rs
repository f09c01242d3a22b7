//! What the Tab key offers.

use std::cell::RefCell;
use std::fs;
use std::path::Path;

use rustyline::completion::Pair;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::engine::jobs::in_home;
use crate::engine::options::DECLARED;
use crate::protocol::parse::complete::{Completion, complete};

#[derive(Default)]
pub struct Completer {
    /// The line being edited, which `rustyline` does not return if a read fails.
    line: RefCell<String>,
}

impl Completer {
    pub fn take_line(&self) -> String {
        self.line.take()
    }
}

impl rustyline::completion::Completer for Completer {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let pair = |word: &str| Pair { display: word.into(), replacement: format!("{word} ") };
        Ok(match complete(&line[..cursor], &DECLARED.map(|(name, _)| name)) {
            Completion::Words { typed, words } => (cursor - typed.len(), words.into_iter().map(pair).collect()),
            Completion::Path(path) => {
                let (folder, name) = path.split_at(path.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
                (cursor - name.len(), entries(folder, name))
            }
        })
    }
}

/// The entries of `folder` whose names begin with `start`. A path is the rest of its line, so none needs quoting.
fn entries(folder: &str, start: &str) -> Vec<Pair> {
    let folder = in_home(folder.as_ref()).unwrap_or_else(|| Path::new(".").join(folder));
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_hidden = name.starts_with('.') && start.is_empty();
        if name.starts_with(start) && !is_hidden && !name.contains(char::is_control) {
            names.push(if entry.path().is_dir() { name + "/" } else { name });
        }
    }
    names.sort();
    names.into_iter().map(|name| Pair { display: name.clone(), replacement: name }).collect()
}

impl Hinter for Completer {
    type Hint = String;

    /// This is called after each change to the line. There are no hints.
    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<String> {
        line.clone_into(&mut self.line.borrow_mut());
        None
    }
}

impl Highlighter for Completer {}
impl Validator for Completer {}
impl Helper for Completer {}
