# shellcheck shell=bash
# The record of what build/engine held when it last agreed with the patches. It tells a hand edit from a file that is
# only out of date. Its first line identifies the release and the series; the rest is a manifest, in sha256sum's format.

readonly TREE_RECORD=$ROOT/build/engine.record

series_id() {
	{ echo "$ENGINE_SHA256" && series_diff; } | sha256sum | cut -d' ' -f1
}

record_matches_series() {
	[[ -f $TREE_RECORD && $(head -n 1 "$TREE_RECORD") == "$(series_id)" ]]
}

recorded_manifest() {
	tail -n +2 "$TREE_RECORD"
}

# manifest_of FOLDER
manifest_of() {
	(cd "$1" && find . -type f -printf '%P\0' | xargs -0 --no-run-if-empty sha256sum --)
}

# Fill the named associative array, from path to checksum, with the manifest on standard input.
read_manifest() {
	local -n checksums=$1
	local checksum path
	while read -r checksum path; do
		# shellcheck disable=SC2034 # It is a reference to the caller's array.
		checksums["$path"]=$checksum
	done
}

# Record the manifest on standard input as the result of the present series.
write_record() {
	{ series_id && cat; } >"$SCRATCH/record"
	mv "$SCRATCH/record" "$TREE_RECORD"
}
