//! Trains the engine's networks, tunes its search and fits its models. `scripts/README.md` has the methods.

mod evaluation;
mod games;
mod mates;
mod search;
mod wdl;

use std::error::Error;

const USAGE: &str = "usage: tune play SEED GAMES DEPTH > GAMES_FILE
       tune evaluation GAMES_FILE EPOCHS RATE WEIGHTS_FILE
       tune search SEED PAIRS NODES NAME=VALUE...
       tune wdl GAMES_FILE
       tune mates SUITE WEIGHTS_FILE";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", seed, count, depth] => games::play(seed.parse()?, count.parse()?, depth.parse()?),
        ["evaluation", games_file, epochs, rate, weights_file] => {
            evaluation::train(games_file, epochs.parse()?, rate.parse()?, weights_file)?
        }
        ["search", seed, pairs, nodes, ref trials @ ..] => {
            search::compare(seed.parse()?, pairs.parse()?, nodes.parse()?, trials)?
        }
        ["wdl", games_file] => wdl::fit(&games::read(games_file)?.collect::<Vec<_>>()),
        ["mates", suite, weights_file] => mates::train(suite, weights_file)?,
        _ => eprintln!("{USAGE}"),
    }
    Ok(())
}
