#!/bin/sh
# Trains the evaluation's network further: train.sh [ROUNDS [GAMES]]
# Each round plays games with the present network, trains it on them, and builds it in.
set -eu
cd "$(dirname "$0")/.."
weights=src/play/evaluation/weights.bin
games=target/tune/games.txt
mkdir -p target/tune
tune() { RUSTFLAGS=-Ctarget-cpu=native cargo run --release --features tuning --target-dir target/tune --example tune -- "$@"; }
for _ in $(seq "${1:-1}"); do
    # Each network gets other openings.
    seed=$(cksum <$weights | cut -d ' ' -f 1)
    tune play "$seed" "${2:-400000}" 3 >$games
    tune evaluation $games 5 0.0015 $weights
done
