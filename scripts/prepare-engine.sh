#!/usr/bin/env bash
# Bring build/engine up to date with the release and the patches. Only files whose text changes are touched, so that
# little is compiled again, and a hand edit is never overwritten.

source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/source.sh"
source "$ROOT/scripts/lib/series.sh"
source "$ROOT/scripts/lib/tree.sh"

declare -A recorded=() present=() wanted=()

tree_is_complete() {
	local path
	read_manifest recorded < <(recorded_manifest)
	for path in "${!recorded[@]}"; do
		[[ -f $ENGINE_DIR/$path ]] || return
	done
}

# Merge the patched tree in the named folder into build/engine, or change nothing if that would lose an edit.
update_tree() {
	local patched=$1 path outdated=() edited=() conflicts=()
	read_manifest present < <(manifest_of "$ENGINE_DIR")
	read_manifest wanted <"$SCRATCH/manifest"

	while read -r path; do
		if [[ ${present[$path]:-} == "${wanted[$path]:-}" ]]; then
			continue
		elif [[ -z ${present[$path]:-} || ${present[$path]} == "${recorded[$path]:-}" ]]; then
			outdated+=("$path")
		elif [[ ${wanted[$path]:-} == "${recorded[$path]:-}" ]]; then
			edited+=("  $path")
		else
			conflicts+=("  $path")
		fi
	done < <(printf '%s\n' "${!present[@]}" "${!wanted[@]}" | sort -u)

	((${#conflicts[@]} == 0)) || die "the patches change these files, which have hand edits in build/engine:" \
		"${conflicts[@]}" "Move them out of build/engine and try again; then put your edits back."
	((${#edited[@]} == 0)) || say "Keeping hand edits in build/engine that are in no patch yet:" "${edited[@]}"

	for path in "${outdated[@]}"; do
		if [[ -n ${wanted[$path]:-} ]]; then
			mkdir -p "$(dirname "$ENGINE_DIR/$path")"
			touch "$patched/$path" # The tarball's date is older than the objects.
			mv "$patched/$path" "$ENGINE_DIR/$path"
		else
			rm "$ENGINE_DIR/$path"
		fi
	done
}

read_series
if record_matches_series && tree_is_complete; then exit; fi

say "Applying the patches to OpenTTD $ENGINE_VERSION"
make_scratch
unpack_source "$SCRATCH/engine"
# With no record, anything that differs from the release may be somebody's work.
read_manifest recorded < <(if [[ -f $TREE_RECORD ]]; then recorded_manifest; else manifest_of "$SCRATCH/engine"; fi)
apply_series "$SCRATCH/engine"
manifest_of "$SCRATCH/engine" >"$SCRATCH/manifest"

if [[ -d $ENGINE_DIR ]]; then
	update_tree "$SCRATCH/engine"
else
	find "$SCRATCH/engine" -type f -exec touch {} + # Objects of an earlier tree may still be there.
	mv "$SCRATCH/engine" "$ENGINE_DIR"
fi
write_record <"$SCRATCH/manifest"
