//! The words that may finish a line that is being typed. The keywords come from the grammars themselves.

use super::arguments::keywords_of;
use super::command::{DIAGRAM_FORMATS, status_argument};
use super::file::{FILE_FORMATS, PUZZLE_FORMATS};
use super::tour::arguments;
use super::verb::{VERBS, Verb};
use super::{go, prove, scan, solve, testing, winnable};

const POSITION: [&str; 3] = ["startpos", "fen", "moves"];

/// What may stand at the end of a line.
#[derive(Debug, PartialEq, Eq)]
pub enum Completion<'a> {
    /// Any of `words`, in place of the `typed` start of one.
    Words { typed: &'a str, words: Vec<&'static str> },
    /// A path that starts like this.
    Path(&'a str),
}

/// Completes `line`. `options` are the names that `setoption` takes.
pub fn complete<'a>(line: &'a str, options: &[&'static str]) -> Completion<'a> {
    let line = line.trim_start();
    let line = line.split_once(' ').filter(|(id, _)| id.starts_with('@')).map_or(line, |(_, command)| command);
    let (before, typed) = line.rsplit_once(' ').unwrap_or(("", line));
    let words = match Verb::split(before) {
        None => Vec::new(),
        Some((Verb::Blank, _)) => names(&VERBS),
        Some((verb, _)) if verb.takes_file() && after(line, " file ").is_some() => {
            return Completion::Path(after(line, " file ").unwrap_or_default());
        }
        Some((Verb::SetOption, _)) => return complete_option(line, typed, options),
        Some((verb, given)) => keywords(verb, &given.to_ascii_lowercase()),
    };
    starting_with(typed, words)
}

/// An option's name may hold spaces, so all that follows `name` is completed as one.
fn complete_option<'a>(line: &'a str, typed: &'a str, options: &[&'static str]) -> Completion<'a> {
    let Some(name) = after(line, " name ") else { return starting_with(typed, vec!["name"]) };
    let whole = name.strip_suffix(typed).unwrap_or(name).trim();
    if options.iter().any(|option| option.eq_ignore_ascii_case(whole)) {
        starting_with(typed, vec!["value"])
    } else {
        starting_with(name, options.to_vec())
    }
}

/// The keywords that may follow `verb` and the arguments that are `given`, in lower case.
fn keywords(verb: Verb, given: &str) -> Vec<&'static str> {
    let first = given.split_whitespace().next();
    let last = given.split_whitespace().next_back();
    match (verb, last) {
        (Verb::Help, None) => names(&VERBS),
        (Verb::Debug, None) => vec!["on", "off"],
        (Verb::Position, _) => POSITION.to_vec(),
        (Verb::Scan | Verb::Solve, Some("format")) => names(&PUZZLE_FORMATS),
        (_, Some("format")) if verb.takes_file() => names(&FILE_FORMATS),
        (Verb::Moves, _) => [&POSITION[..], &["format", "file"]].concat(),
        (Verb::Cases, _) => keywords_of(testing::cases_argument),
        (Verb::Prove, _) => keywords_of(prove::argument),
        (Verb::Compare | Verb::Verify, _) => keywords_of(testing::file_argument),
        (Verb::Perft, _) => keywords_of(testing::perft_argument),
        (Verb::Scan, Some("pattern")) => names(&scan::patterns()),
        (Verb::Scan, _) => keywords_of(scan::argument),
        (Verb::Status, _) => keywords_of(status_argument),
        (Verb::Diagram, Some("format")) => names(&DIAGRAM_FORMATS),
        (Verb::Diagram, _) => [&POSITION[..], &["format", "flip"]].concat(),
        (Verb::Go, _) => keywords_of(go::argument),
        (Verb::Solve, _) => keywords_of(solve::argument),
        (Verb::Winnable, _) => keywords_of(winnable::argument),
        (Verb::Tour, Some("format")) => names(&arguments::FORMATS),
        (Verb::Tour, Some("symmetric")) => names(&arguments::SYMMETRIES),
        (Verb::Tour, Some("from")) => vec!["all", "random"],
        (Verb::Tour, Some("to")) => vec!["random"],
        (Verb::Tour, Some("method")) => names(&arguments::METHODS),
        (Verb::Tour, _) => {
            let mut words = match first {
                Some("count") => keywords_of(arguments::of_count),
                Some("all") => keywords_of(arguments::of_all),
                Some("shortest") => keywords_of(arguments::of_shortest),
                Some("verify") => keywords_of(arguments::of_verify),
                _ => keywords_of(arguments::of_find),
            };
            words.retain(|word| first.is_none() || !arguments::FORMS.contains(word));
            words
        }
        _ => Vec::new(),
    }
}

fn names<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|&(name, _)| name).collect()
}

/// What follows the first `keyword` of `line`.
fn after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    line.to_ascii_lowercase().find(keyword).map(|at| line[at + keyword.len()..].trim_start())
}

fn starting_with<'a>(typed: &'a str, mut words: Vec<&'static str>) -> Completion<'a> {
    words.retain(|word| word.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed)));
    words.sort_unstable();
    words.dedup();
    Completion::Words { typed, words }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_completed_from_what_may_stand_there() {
        for (line, typed, word) in [
            ("pos", "pos", "position"),
            ("@7 SOL", "SOL", "solve"),
            ("help tou", "tou", "tour"),
            ("go depth 3 inf", "inf", "infinite"),
            ("solve #2 tre", "tre", "tree"),
            ("solve h#2 dup", "dup", "duplex"),
            ("solve h#2 whi", "whi", "white"),
            ("scan mate 2 mis", "mis", "missed"),
            ("scan pattern smo", "smo", "smothered"),
            ("status format c", "c", "csv"),
            ("scan de", "de", "dead"),
            ("win", "win", "winnable"),
            ("winnable bl", "bl", "black"),
            ("winnable white st", "st", "startpos"),
            ("tour cou", "cou", "count"),
            ("tour sho", "sho", "shortest"),
            ("tour shortest 8 format svg an", "an", "animate"),
            ("tour count 8 pa", "pa", "part"),
            ("tour all 5 format ma", "ma", "matrix"),
            ("tour 8 c", "c", "closed"),
            ("tour all 5 li", "li", "limit"),
            ("tour 8 format gr", "gr", "grid"),
            ("setoption ", "", "name"),
            ("setoption name skill l", "skill l", "Skill Level"),
            ("setoption name Skill Level ", "", "value"),
        ] {
            assert_eq!(complete(line, &["Hash", "Skill Level"]), Completion::Words { typed, words: vec![word] });
        }
        assert_eq!(complete("go é", &[]), Completion::Words { typed: "é", words: Vec::new() });
    }

    #[test]
    fn a_path_is_the_rest_of_the_line() {
        assert_eq!(complete("solve #2 file my games/a", &[]), Completion::Path("my games/a"));
        assert_eq!(complete("status file ", &[]), Completion::Path(""));
    }
}
