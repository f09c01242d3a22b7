//! Fits the evaluation's weights to games that the engine plays against itself. `scripts/README.md` has the method.
//!
//! `cargo run --release --features tuning --example tune -- ROUNDS GAMES NODES SAMPLES_FILE WEIGHTS_FILE`
//!
//! With the arguments `wdl GAMES NODES`, it fits the model of wins, draws and losses.
//! With `mates SUITE WEIGHTS_FILE`, it trains the networks of the mate search.

mod fit;
mod games;
mod mates;
mod wdl;

use std::error::Error;
use std::fmt::Write as _;
use std::fs::{self, OpenOptions};
use std::io::Write as _;

use destrier::tuning::{self, TERMS, WEIGHTS};
use fit::{Fit, Sample};

const USAGE: &str =
    "usage: tune ROUNDS GAMES NODES SAMPLES_FILE WEIGHTS_FILE, tune wdl GAMES NODES, or tune mates SUITE WEIGHTS_FILE";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [mode, games, nodes] = &arguments[..]
        && mode == "wdl"
    {
        wdl::fit(&games::play(0, games.parse()?, nodes.parse()?));
        return Ok(());
    }
    if let [mode, suite, weights_file] = &arguments[..]
        && mode == "mates"
    {
        return mates::train(suite, weights_file);
    }
    let [rounds, games, nodes, samples_file, weights_file] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let mut log = OpenOptions::new().create(true).append(true).open(samples_file)?;
    let mut samples = read_samples(&fs::read_to_string(samples_file)?)?;
    let mut fit = Fit::new(WEIGHTS);
    for round in 1..=rounds.parse::<u32>()? {
        if !samples.is_empty() {
            tuning::set_weights(&fit.improve(&samples));
        }
        let played = games::play(samples.len() as u64, games.parse()?, nodes.parse()?);
        let played: String = played.iter().map(games::samples).collect();
        log.write_all(played.as_bytes())?;
        let fresh = read_samples(&played)?;
        println!(
            "round {round}: {} samples; error on the {} new ones {:.5}",
            samples.len(),
            fresh.len(),
            fit.error(&fresh)
        );
        samples.extend(fresh);
        fs::write(weights_file, source(&fit.weights())?)?;
    }
    Ok(fs::write(weights_file, source(&fit.improve(&samples))?)?)
}

/// Lines of a FEN, a semicolon and White's expected score.
fn read_samples(text: &str) -> Result<Vec<Sample>, Box<dyn Error>> {
    let mut samples = Vec::new();
    for line in text.lines() {
        let (fen, target) = line.split_once(';').ok_or("a sample has no semicolon")?;
        let target = target.parse()?;
        samples.extend(tuning::trace(&fen.parse()?).map(|trace| Sample { trace, target }));
    }
    Ok(samples)
}

fn source(weights: &[(i16, i16)]) -> Result<String, std::fmt::Error> {
    let mut text = String::from(
        "//! The middlegame and endgame weight of each term, in centipawns. `scripts/tune` writes this file.\n\n\
         #[rustfmt::skip]\npub const WEIGHTS: [(i16, i16); super::terms::COUNT] = [\n",
    );
    for term in TERMS {
        writeln!(text, "    // {}", term.name)?;
        for row in weights[term.start..][..term.length].chunks(8) {
            let row: Vec<_> = row.iter().map(|(middlegame, endgame)| format!("({middlegame}, {endgame}),")).collect();
            writeln!(text, "    {}", row.join(" "))?;
        }
    }
    Ok(text + "];\n")
}
