#!/usr/bin/env bash
# Build the game and pack it as build/openttd-3d_VERSION_ARCHITECTURE.deb, for the release that it is built on.

source "$(dirname "$0")/lib/common.sh"

"$ROOT/scripts/install-packages.sh" package
"$ROOT/scripts/build.sh"
make_scratch
cpack --config "$BIN_DIR/CPackConfig.cmake" -B "$SCRATCH" >&2 || die "the package could not be made; see above."
for package in "$SCRATCH"/*.deb; do
	mv "$package" "$ROOT/build/"
	say "Install it with: sudo apt install ${ROOT@Q}/build/${package##*/}"
done
