//! Runs every example in the documentation.
//!
//! In a `console` block, a line that starts with `$ ` is a shell command, lines that start with `> ` continue it, and
//! the lines after are its output. `...` stands for any lines when alone, and for any text within a line.
//! `UPDATE_GOLDEN=1 cargo test` rewrites in full the output of each example that no longer matches.

#![cfg(unix)]

mod common;

use std::path::Path;
use std::process::Command;
use std::{env, fs, iter};

use common::{BINARY, ROOT, destrier, diff, run, updating};

const ELLIPSIS: &str = "...";

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once(ELLIPSIS) else { return pattern == line };
    line.strip_prefix(head)
        .is_some_and(|rest| (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|end| line_matches(tail, end))))
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match patterns {
        [] => lines.is_empty(),
        [ELLIPSIS, rest @ ..] => (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..])),
        [first, rest @ ..] => {
            lines.first().is_some_and(|line| line_matches(first, line)) && lines_match(rest, &lines[1..])
        }
    }
}

/// What a terminal would show for `script`, run in `folder` with the built binary first on the path.
fn shell(script: &str, folder: &Path) -> String {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = iter::once(Path::new(BINARY).parent().unwrap().to_owned()).chain(env::split_paths(&inherited));
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("exec 2>&1\n{script}")).current_dir(folder);
    run(command.env("PATH", env::join_paths(path).unwrap()).env_remove("RUST_LOG"), "").stdout
}

fn check(document: &str) {
    // The examples of one document share an empty folder, so one may read a file that another wrote.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs").join(document);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();

    let path = Path::new(ROOT).join(document);
    let text = fs::read_to_string(&path).unwrap();
    let mut lines = text.lines().zip(1..).peekable();
    let mut refreshed = String::new();
    let mut failures = String::new();
    let mut in_console = false;
    let mut examples = 0;
    while let Some((line, number)) = lines.next() {
        refreshed += &format!("{line}\n");
        if line.starts_with("```") {
            in_console = line == "```console";
            continue;
        }
        let Some(command) = line.strip_prefix("$ ") else { continue };
        assert!(in_console, "{document}:{number}: an example outside a console block would go untested");
        examples += 1;

        let mut script = command.to_owned();
        while let Some((more, _)) = lines.next_if(|(line, _)| line.starts_with("> ")) {
            refreshed += &format!("{more}\n");
            script += &format!("\n{}", &more[2..]);
        }
        let is_output = |(line, _): &(&str, u32)| !line.starts_with("$ ") && !line.starts_with("```");
        let shown: Vec<_> = iter::from_fn(|| lines.next_if(is_output)).map(|(line, _)| line).collect();
        let expected: String = shown.iter().flat_map(|line| [line, "\n"]).collect();
        let actual = shell(&script, &folder);
        if lines_match(&shown, &actual.lines().collect::<Vec<_>>()) {
            refreshed += &expected;
        } else {
            refreshed.extend(actual.lines().flat_map(|line| [line, "\n"]));
            failures += &format!("{document}:{number}: {line}\n{}\n", diff(&expected, &actual));
        }
    }

    assert!(examples > 0, "{document} has no examples");
    if updating() {
        fs::write(path, refreshed).unwrap();
    } else {
        assert!(failures.is_empty(), "\n{failures}If the change is meant, run `UPDATE_GOLDEN=1 cargo test`.");
    }
}

#[test]
fn readme() {
    check("README.md");
}

#[test]
fn protocol() {
    check("protocol.md");
}

#[test]
fn the_pictures_in_the_readme_are_what_their_commands_draw() {
    let pictures = [
        ("tour 6 holes a1,a6,f1,f6 closed method naive format svg", "tests/golden/tour.svg"),
        ("d format svg startpos moves e4 e6 d4 a6 Nc3 d5 Nf3 Nf6 Bb5", "tests/golden/check.svg"),
    ];
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    for (command, file) in pictures {
        assert!(readme.contains(command) && readme.contains(file));
        let drawn = run(&mut destrier(&[command]), "").stdout;
        assert!(drawn.starts_with('<') && drawn.ends_with("</svg>\n"), "{command}: the picture is not alone");
        let path = Path::new(ROOT).join(file);
        if updating() {
            fs::write(&path, &drawn).unwrap();
        }
        let kept = fs::read_to_string(path).unwrap();
        assert_eq!(kept, drawn, "if the change is meant, run `UPDATE_GOLDEN=1 cargo test`");
    }
}

#[test]
fn an_ellipsis_hides_only_its_own_part() {
    assert!(lines_match(&["...", "b ... d"], &["a", "b c d"]));
    assert!(!lines_match(&["...", "b ... d"], &["a", "b c e"]));
    assert!(!lines_match(&["a..."], &["a", "b"]));
    assert!(!lines_match(&["a", "b"], &["a"]));
}
