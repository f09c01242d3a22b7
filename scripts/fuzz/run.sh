#!/bin/sh
# Fuzzes one parser. Usage: run.sh command|fen|pgn|popeye|answers|proof [SECONDS]
set -eu
target=${1:?usage: run.sh command|fen|pgn|popeye|answers|proof [SECONDS]}
cd "$(dirname "$0")/../.."
fuzz=scripts/fuzz
cmp -s $fuzz/manifest.toml $fuzz/Cargo.toml || cp $fuzz/manifest.toml $fuzz/Cargo.toml

# Each line of a seed file is one input, in which \n stands for a line end.
corpus=$fuzz/corpus/$target
mkdir -p "$corpus"
count=0
while IFS= read -r seed; do
    count=$((count + 1))
    printf '%b' "$seed" >"$corpus/seed-$count"
done <"$fuzz/seeds/$target.txt"

exec cargo fuzz run --sanitizer none --debug-assertions --codegen-units 16 --fuzz-dir $fuzz "$target" -- \
    -dict="$PWD/$fuzz/dictionary.txt" -max_total_time="${2:-600}" -max_len=1024 -timeout=20 -print_final_stats=1
