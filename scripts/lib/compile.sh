# shellcheck shell=bash
# The options that every build of the engine shares, and running CMake with them.

# Without these, the engine's precompiled header defeats ccache, and checkouts share nothing.
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime CCACHE_BASEDIR=$ROOT
# Nor would they share what has debugging information, which names the build folder.
export CCACHE_NOHASHDIR=1

# PERSONAL_DIR would follow BINARY_NAME, and the player's saves and base sets would not be found.
readonly ENGINE_OPTIONS=(
	-G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DOPTION_USE_ASSERTS=ON
	-DPERSONAL_DIR=.openttd -DGLOBAL_DIR=/usr/share/games/openttd -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
)
# shellcheck disable=SC2034 # For the scripts that source this file.
readonly THREE_D_OPTIONS=(-DBINARY_NAME=openttd-3d "-DTHREE_D_ROOT=$ROOT")

# Make the next configure of the named folder run, whatever its options.
forget_configuration() {
	rm -f "$1/options.txt"
}

# configure SOURCE FOLDER [OPTION...]: does nothing if the folder already has these options.
configure() {
	local source=$1 folder=$2 options=("${ENGINE_OPTIONS[@]}" "${@:3}")
	[[ -f $folder/build.ninja && -f $folder/options.txt && $(<"$folder/options.txt") == "${options[*]}" ]] && return
	forget_configuration "$folder"
	cmake -S "$source" -B "$folder" "${options[@]}" >&2 || die "CMake could not configure the build; see above."
	echo "${options[*]}" >"$folder/options.txt"
}

# compile FOLDER TARGET...
compile() {
	cmake --build "$1" --target "${@:2}" >&2 || die "the build failed; see above."
}
