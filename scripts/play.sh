#!/usr/bin/env bash
# Install what is missing, build, and start the game with the given arguments.

source "$(dirname "$0")/lib/common.sh"

# Standard input and output are the game's: with --console they carry its commands and their answers.
"$ROOT/scripts/build.sh" </dev/null >&2

# The variable tells the game to choose the orbit camera if this is the first such start.
OPENTTD_3D_LAUNCHER=1 exec "$BIN_DIR/openttd-3d" "$@"
