#!/bin/sh
# Runs golden transcripts against destrier. scripts/README.md describes the format.
set -eu

usage="usage: [DESTRIER=BINARY] $0 [--update] FILE.in|FOLDER..."
engine=${DESTRIER:-destrier}
update=false
passed=0
failed=0

die() {
    echo "$1" >&2
    exit 2
}

# Prints what the engine answers to the file $1, then its exit status unless that is 0. It runs in the
# folder of that file.
transcript() (
    set -f
    flags=$(sed -n '1s/^# flags://p' "$1" | tr -d '\r')
    exec <"$1"
    CDPATH='' cd -- "$(dirname -- "$1")"
    # The flags are unquoted so that they split into words.
    "$engine" --no-timing $flags || echo "[exit $?]"
)

check() {
    [ -f "$1" ] && [ "$1" != "${1%.in}" ] || die "$1: no such .in file"
    expected=${1%.in}.out
    if $update; then
        transcript "$1" >"$expected"
        echo "wrote $expected"
    elif [ ! -f "$expected" ]; then
        echo "FAILED $1: $expected is missing; --update writes it"
        failed=$((failed + 1))
    elif transcript "$1" | diff -u "$expected" -; then
        passed=$((passed + 1))
    else
        echo "FAILED $1"
        failed=$((failed + 1))
    fi
}

case ${1:-} in
-h | --help) echo "$usage" && exit ;;
--update) update=true && shift ;;
esac
[ $# -gt 0 ] || die "$usage"
found=$(command -v "$engine") || die "$engine not found: install it, or set DESTRIER to the binary"
# A relative path would not hold in a case's folder.
case $found in
/*) engine=$found ;;
*) engine=$PWD/$found ;;
esac

for path; do
    if [ -d "$path" ]; then
        for file in "${path%/}"/*.in; do check "$file"; done
    else
        check "$path"
    fi
done
$update || echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
