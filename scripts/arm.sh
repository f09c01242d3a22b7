#!/bin/sh
# Builds for ARM Linux, and runs the golden transcripts and `bench` under qemu. The output must be that of x86-64.
# Needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user.
set -eu
cd "$(dirname "$0")/.."
target=aarch64-unknown-linux-gnu
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc scripts/cross.sh $target build --release

folder=$PWD/target/cross/$target/release
printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu "%s" "$@"\n' "$folder/destrier" >"$folder/emulated"
chmod +x "$folder/emulated"
# One of the transcripts holds the node count of a shallow bench.
DESTRIER=$folder/emulated scripts/golden.sh tests/golden
"$folder/emulated" --no-timing bench
