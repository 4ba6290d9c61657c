#!/usr/bin/env bash
# Check that the series is complete, explained and small, and that it applies to the release with no fuzz.

source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/source.sh"
source "$ROOT/scripts/lib/series.sh"

# The patches are only hooks, which keeps a move to a new release cheap. Anything longer belongs in src/bridge.
readonly MAX_ADDED_LINES=600

list_problems() {
	local file name header
	printf '%s\n' "${SERIES[@]}" | sort | uniq --repeated | sed 's/$/ is in the series more than once/'
	for file in "$PATCH_DIR"/*.patch; do
		name=${file##*/}
		[[ " ${SERIES[*]} " == *" $name "* ]] || echo "$name is not in the series"
		header=$(patch_header "$name")
		grep -q '^Subject: .' <<<"$header" || echo "$name has no Subject line"
		grep -qvE '^(Subject:|\s*$)' <<<"$header" || echo "$name gives no reason below its subject"
		[[ -n $(patch_files "$name") ]] || echo "$name changes nothing"
	done
	for file in "$PATCH_DIR"/*.patch; do patch_files "${file##*/}"; done |
		sort | uniq --repeated | sed 's/$/ is changed by more than one patch/'
	((added <= MAX_ADDED_LINES)) || echo "the series adds $added lines, and the limit is $MAX_ADDED_LINES"
}

read_series
added=$(series_diff | awk '/^\+/ && !/^\+\+\+ b\// { count++ } END { print count + 0 }')
problems=$(list_problems)
[[ -z $problems ]] || die "the patch series needs attention:" "$problems"

make_scratch
unpack_source "$SCRATCH/engine"
apply_series "$SCRATCH/engine"
say "${#SERIES[@]} patches apply, and add $added lines of the $MAX_ADDED_LINES allowed."
