#!/bin/sh
# Start the installed game, wherever its prefix is. The variable has it choose the orbit camera the first time.
OPENTTD_3D_LAUNCHER=1 exec "$(dirname "$(readlink -f "$0")")/../lib/openttd-3d/openttd-3d" "$@"
