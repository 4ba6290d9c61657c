# shellcheck shell=bash
# Reading and applying the patch series. A patch is a header of free text, then one unified diff for each of its files.

readonly PATCH_DIR=$ROOT/patches
readonly DIFF_START='^--- (a/|/dev/null)'

# Set SERIES to the file names of the patches, in order.
read_series() {
	[[ -f $PATCH_DIR/series ]] || die "patches/series is missing."
	mapfile -t SERIES < <(awk 'NF && $1 !~ /^#/ { print $1 }' "$PATCH_DIR/series")
	local name
	for name in "${SERIES[@]}"; do
		[[ -f $PATCH_DIR/$name ]] || die "patches/series lists $name, which does not exist."
	done
}

patch_header() {
	awk -v start="$DIFF_START" '$0 ~ start { exit } { print }' "$PATCH_DIR/$1"
}

patch_diff() {
	awk -v start="$DIFF_START" '$0 ~ start { found = 1 } found' "$PATCH_DIR/$1"
}

patch_files() {
	patch_diff "$1" | sed -n 's|^+++ b/\([^\t]*\).*|\1|p'
}

# Print the diffs of the whole series, without their headers.
series_diff() {
	local name
	for name in "${SERIES[@]}"; do patch_diff "$name"; done
}

# apply_series FOLDER
apply_series() {
	local name report
	for name in "${SERIES[@]}"; do
		report=$(patch_diff "$name" |
			patch --directory "$1" --strip=1 --fuzz=0 --force --no-backup-if-mismatch --reject-file=- 2>&1) ||
			die "patches/$name does not apply to OpenTTD $ENGINE_VERSION:" "$report"
	done
}
