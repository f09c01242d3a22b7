#!/bin/sh
# Trains the evaluation's network: train.sh GAMES_FILE [ROUNDS [GAMES]]
# Each round adds games of the present network to the file, trains a new one on them all, and builds it in.
set -eu
touch "$1"
file=$(realpath "$1")
cd "$(dirname "$0")/.."
tune() { RUSTFLAGS=-Ctarget-cpu=native cargo run --release --features tuning --target-dir target/tune --example tune -- "$@"; }
for _ in $(seq "${2:-2}"); do
    seed=$(wc -l <"$file")
    tune play "$seed" "${3:-200000}" 3 >>"$file"
    tune evaluation "$file" 14 src/play/evaluation/weights.bin
done
