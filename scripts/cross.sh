#!/bin/sh
# Runs cargo for another platform: cross.sh TARGET COMMAND [ARGUMENT...]
# Without rustup's standard library for TARGET, it builds that from source, with the same Rust from conda-forge.
set -eu
cd "$(dirname "$0")/.."
target=$1
command=$2
shift 2
if [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ]; then
    exec cargo "$command" --locked --target "$target" --target-dir target/cross "$@"
fi
version=$(rustc --version | cut -d ' ' -f 2)
rust=$PWD/target/rust-$version
[ -x "$rust/bin/cargo" ] || micromamba create --quiet --yes --no-deps --prefix "$rust" --channel conda-forge \
    "rust=$version" "rust-src=$version" "rust-std-$(rustc --print host-tuple)=$version"
export PATH="$rust/bin:$PATH" RUSTC_BOOTSTRAP=1
exec cargo "$command" -Zbuild-std --locked --target "$target" --target-dir target/cross "$@"
