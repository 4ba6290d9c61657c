# shellcheck shell=bash
# What every script starts with: strict mode, the project's folders and messages.
# Messages go to standard error, because standard output belongs to the game.

set -euo pipefail
shopt -s inherit_errexit nullglob

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # For the scripts that source this file.
readonly ROOT ENGINE_DIR=$ROOT/build/engine BIN_DIR=$ROOT/build/bin \
	CACHE_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/openttd-3d

say() {
	printf '%s\n' "$@" >&2
}

# die CAUSE [ADVICE...]
die() {
	say "error: $1" "${@:2}"
	exit 1
}

# Set SCRATCH to a folder that lasts until the script ends. It is under build/, so that moving a file from it into
# the engine tree is atomic.
make_scratch() {
	mkdir -p "$ROOT/build"
	SCRATCH=$(mktemp -d "$ROOT/build/scratch.XXXXXX")
	trap 'rm -rf "$SCRATCH"' EXIT
}
