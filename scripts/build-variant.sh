#!/usr/bin/env bash
# Check that the patched engine builds another way, in build/VARIANT, and that the result plays some ticks.
#
#   build-variant.sh dedicated [OPTION...]    a dedicated server, with neither SDL nor OpenGL
#   build-variant.sh no-opengl [OPTION...]    the game with the tilted camera alone
#
# Options go to CMake, and CC and CXX choose the compilers. It builds fastest at -O0, so that is the default; for a
# build to play with, add -DCMAKE_CXX_FLAGS_RELEASE=-O2.

source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/compile.sh"

case ${1:-} in
dedicated) option=-DOPTION_DEDICATED=ON ;;
no-opengl) option=-DCMAKE_DISABLE_FIND_PACKAGE_OpenGL=ON ;;
*) die "usage: $0 dedicated|no-opengl [CMAKE_OPTION...]" ;;
esac
readonly FOLDER=$ROOT/build/$1

"$ROOT/scripts/install-packages.sh" play
"$ROOT/scripts/prepare-engine.sh"
configure "$ENGINE_DIR" "$FOLDER" "${THREE_D_OPTIONS[@]}" "$option" -DCMAKE_CXX_FLAGS_RELEASE=-O0 "${@:2}"
compile "$FOLDER" openttd

if readelf --dynamic "$FOLDER/openttd-3d" | grep -E 'NEEDED.*(libGL|libOpenGL|libepoxy)' >&2; then
	die "build/$1/openttd-3d still needs OpenGL."
fi
make_scratch
HOME=$SCRATCH "$FOLDER/openttd-3d" -c "$SCRATCH/openttd.cfg" -v null:ticks=500 -s null -m null -g >&2 ||
	die "build/$1/openttd-3d does not run."
say "build/$1/openttd-3d builds and runs, with no OpenGL."
