#!/usr/bin/env bash
# Install what is missing, prepare the engine and build build/bin/openttd-3d. With --tests, build the unit tests too.

source "$(dirname "$0")/lib/common.sh"

case $* in
'') purposes=(play) targets=(openttd) ;;
--tests) purposes=(play test) targets=(openttd r3d_tests) ;;
*) die "usage: $0 [--tests]" ;;
esac

# Without these, the engine's precompiled header defeats ccache, and checkouts share nothing.
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime CCACHE_BASEDIR=$ROOT

# PERSONAL_DIR would follow BINARY_NAME, and the player's saves and base sets would not be found.
readonly OPTIONS=(
	-G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DOPTION_USE_ASSERTS=ON
	-DBINARY_NAME=openttd-3d -DPERSONAL_DIR=.openttd -DGLOBAL_DIR=/usr/share/games/openttd
	"-DTHREE_D_ROOT=$ROOT" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
)
readonly USED_OPTIONS=$BIN_DIR/options.txt

is_configured() {
	[[ -f $BIN_DIR/build.ninja && -f $USED_OPTIONS && $(<"$USED_OPTIONS") == "${OPTIONS[*]}" ]]
}

"$ROOT/scripts/install-packages.sh" "${purposes[@]}"
"$ROOT/scripts/prepare-engine.sh"
cd "$ROOT"

# The tests exist only if cmocka was there when CMake last looked.
if [[ $* == --tests ]] || ! is_configured; then
	rm -f "$USED_OPTIONS"
	cmake -S build/engine -B build/bin "${OPTIONS[@]}" >&2 || die "CMake could not configure the build; see above."
	echo "${OPTIONS[*]}" >"$USED_OPTIONS"
fi

[[ -x $BIN_DIR/openttd-3d ]] || say "Building. The first time takes about 15 minutes on two cores."
cmake --build build/bin --target "${targets[@]}" >&2 || die "the build failed; see above."
