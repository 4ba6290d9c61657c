#!/usr/bin/env bash
# Run the linters on the named files, or on the whole project. clang-tidy needs a build: scripts/build.sh --tests.

source "$(dirname "$0")/lib/common.sh"

readonly RUFF_PREFIX=$CACHE_DIR/ruff RUFF_VERSION=0.16

c_files=() c_sources=() python_files=() typed_files=() shell_files=() patch_files=() failures=()
declare -A shader_programs=()

sort_by_kind() {
	local file
	for file; do
		case $file in
		*.c | *.cpp) c_files+=("$file") c_sources+=("$file") ;;
		*.h | *.hpp) c_files+=("$file") ;;
		*/test_*.py | */conftest.py) python_files+=("$file") ;;
		*.py) python_files+=("$file") typed_files+=("$file") ;;
		*.sh | .ci/run) shell_files+=("$file") ;;
		*.vert | *.frag) shader_programs[${file%.*}]=1 ;;
		patches/*) patch_files+=("$file") ;;
		esac
	done
}

# check NAME [FILE...]: run lint_NAME if there are files for it.
check() {
	(($# > 1)) || return 0
	say "== $1"
	"lint_$1" "${@:2}" || failures+=("$1")
}

lint_format() {
	clang-format --dry-run --Werror "$@"
}

# The compile commands are GCC's. Clang lacks two of the options, and would try to load GCC's precompiled header
# unless -include goes straight to its front end.
lint_tidy() {
	sed -E 's/ -(flifetime-dse=1|fno-tree-vrp)//g; s/ -include / -Xclang -include -Xclang /' \
		"$BIN_DIR/compile_commands.json" >"$SCRATCH/compile_commands.json" || return
	printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p "$SCRATCH" --extra-arg=-w \
		--extra-arg=-fno-caret-diagnostics
}

# Debian 12 has no ruff.
lint_ruff() {
	local PATH=$PATH:$RUFF_PREFIX/bin
	if ! command -v ruff >/dev/null; then
		say "ruff is not on PATH; installing it in $RUFF_PREFIX with micromamba."
		micromamba create --quiet --yes --prefix "$RUFF_PREFIX" --channel conda-forge "ruff=$RUFF_VERSION" || return
	fi
	ruff check --quiet "$@" && ruff format --quiet --diff "$@"
}

lint_mypy() {
	/usr/bin/python3 -m mypy --no-error-summary "$@"
}

lint_shell() {
	shellcheck "$@"
}

lint_shaders() {
	local program status=0
	for program; do glslangValidator -l "$program.vert" "$program.frag" || status=1; done
	return "$status"
}

lint_patches() {
	scripts/check-patches.sh
}

"$ROOT/scripts/install-packages.sh" play test lint
if (($#)); then
	listing=$(realpath --canonicalize-existing --relative-to="$ROOT" -- "$@")
else
	listing=$(git -C "$ROOT" ls-files --cached --others --exclude-standard)
fi
mapfile -t files <<<"$listing"
cd "$ROOT"
make_scratch
sort_by_kind "${files[@]}"

check format "${c_files[@]}"
check ruff "${python_files[@]}"
check mypy "${typed_files[@]}"
check shell "${shell_files[@]}"
check shaders "${!shader_programs[@]}"
check patches "${patch_files[@]}"
check tidy "${c_sources[@]}"

((${#failures[@]} == 0)) || die "these checks failed: ${failures[*]}"
say "All checks passed."
