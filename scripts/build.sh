#!/usr/bin/env bash
# Install what is missing, prepare the engine and build build/bin/openttd-3d. With --tests, build all that the tests
# run too: the unit tests, ours and the engine's, and the game under sanitizers.

source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/compile.sh"

case $* in
'') purposes=(play) targets=(openttd) ;;
--tests) purposes=(play test package) targets=(openttd openttd_test regression_files openttd_asan openttd_tsan r3d_tests) ;;
*) die "usage: $0 [--tests]" ;;
esac

"$ROOT/scripts/install-packages.sh" "${purposes[@]}"
"$ROOT/scripts/prepare-engine.sh"
cd "$ROOT"

# The tests exist only if cmocka was there when CMake last looked.
if [[ $* == --tests ]]; then forget_configuration build/bin; fi
configure build/engine build/bin "${THREE_D_OPTIONS[@]}"

[[ -x $BIN_DIR/openttd-3d ]] || say "Building. The first time takes about 15 minutes on two cores."
compile build/bin "${targets[@]}"
