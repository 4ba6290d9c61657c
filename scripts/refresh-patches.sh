#!/usr/bin/env bash
# Write the edits in build/engine back to patches/, keeping each patch's header.
#
#   refresh-patches.sh                 refresh every patch
#   refresh-patches.sh NAME FILE...    first give the files to patches/NAME.patch, which may be new
#
# Each engine file belongs to one patch. A FILE is a path inside the engine tree, such as src/viewport.cpp.

source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/source.sh"
source "$ROOT/scripts/lib/series.sh"
source "$ROOT/scripts/lib/tree.sh"

declare -A owner=() pristine=() present=()

read_owners() {
	local name path
	for name in "${SERIES[@]}"; do
		while read -r path; do owner[$path]=$name; done < <(patch_files "$name")
	done
}

# assign PATCH FILE...
assign() {
	local name=$1 path
	for path in "${@:2}"; do
		path=${path#"$ROOT/"}
		path=${path#build/engine/}
		[[ -n ${present[$path]:-} ]] || die "$path is not a file in build/engine."
		[[ ${present[$path]} != "${pristine[$path]:-}" ]] || die "$path is the same as in the release; edit it first."
		owner[$path]=$name
	done
}

# add_to_series PATCH
add_to_series() {
	[[ -f $PATCH_DIR/$1 ]] || {
		printf 'Subject: %s\n\n' "${1%.patch}" >"$PATCH_DIR/$1"
		say "Created patches/$1: write its subject and its reason at the top."
	}
	grep -qxF -- "$1" "$PATCH_DIR/series" || echo "$1" >>"$PATCH_DIR/series"
	read_series
}

changed_files() {
	local path
	for path in "${!present[@]}"; do
		[[ ${present[$path]} == "${pristine[$path]:-}" ]] || echo "$path"
	done | LC_ALL=C sort
}

# Print the diff of one file, with no dates in it.
diff_file() {
	local old=$SCRATCH/pristine/$1 label=a/$1
	[[ -f $old ]] || old=/dev/null label=/dev/null
	LC_ALL=C diff --unified --show-c-function --label "$label" --label "b/$1" "$old" "$ENGINE_DIR/$1" || (($? == 1))
}

# rewrite_patch PATCH: from its header and its share of CHANGED.
rewrite_patch() {
	local path
	{
		patch_header "$1"
		for path in "${CHANGED[@]}"; do
			if [[ ${owner[$path]} == "$1" ]]; then diff_file "$path"; fi
		done
	} >"$SCRATCH/patch"
	cmp --silent "$SCRATCH/patch" "$PATCH_DIR/$1" && return
	mv "$SCRATCH/patch" "$PATCH_DIR/$1"
	say "Refreshed patches/$1"
}

[[ $# != 1 && ${1:-} != -* ]] || die "usage: $0 [NAME FILE...]"
[[ -d $ENGINE_DIR ]] || die "there is no build/engine yet. Run scripts/prepare-engine.sh first."
mkdir -p "$PATCH_DIR"
touch "$PATCH_DIR/series"
read_series
[[ ! -f $TREE_RECORD ]] || record_matches_series ||
	die "the patches have changed since build/engine was made, and a refresh would undo that." \
		"Run scripts/prepare-engine.sh first. If build/engine is what you want, delete build/engine.record instead."

make_scratch
unpack_source "$SCRATCH/pristine"
manifest_of "$ENGINE_DIR" >"$SCRATCH/manifest"
read_manifest present <"$SCRATCH/manifest"
read_manifest pristine < <(manifest_of "$SCRATCH/pristine")
for path in "${!pristine[@]}"; do
	[[ -n ${present[$path]:-} ]] || die "build/engine/$path is missing. scripts/prepare-engine.sh brings it back."
done

read_owners
if (($#)); then
	assign "${1%.patch}.patch" "${@:2}"
	add_to_series "${1%.patch}.patch"
fi

# Files without a patch do not hold up the others, so that they can be given out one patch at a time.
CHANGED=() orphans=()
while read -r path; do
	if [[ -n ${owner[$path]:-} ]]; then
		CHANGED+=("$path")
	else
		orphans+=("  $path")
	fi
done < <(changed_files)

for name in "${SERIES[@]}"; do rewrite_patch "$name"; done
apply_series "$SCRATCH/pristine"
manifest_of "$SCRATCH/pristine" | write_record

((${#orphans[@]} == 0)) || die "these files are changed but belong to no patch:" "${orphans[@]}" \
	"Give each to one with: scripts/refresh-patches.sh NAME FILE..."
