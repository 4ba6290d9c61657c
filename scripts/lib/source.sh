# shellcheck shell=bash
# Finding, verifying and unpacking the engine's release tarball. Call make_scratch first.

source "$ROOT/scripts/lib/pin.sh"

readonly CACHED_TARBALL=$CACHE_DIR/openttd-$ENGINE_VERSION-source.tar.xz

# verify_tarball FILE ORIGIN
verify_tarball() {
	local actual
	actual=$(sha256sum <"$1" | cut -d' ' -f1)
	[[ $actual == "$ENGINE_SHA256" ]] && return
	say "Wrong checksum for $2:" "  expected SHA-256 $ENGINE_SHA256" "  found            $actual"
	return 1
}

# Ask the Debian mirror that apt already uses, with private lists and caches, so that the system is left as it is.
download_from_debian() {
	local target=$1 work=$SCRATCH/apt mirror
	command -v apt-get >/dev/null || return
	# shellcheck disable=SC2016 # The field is apt's to expand.
	mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
	[[ -n $mirror ]] || return

	say "Downloading the OpenTTD $ENGINE_VERSION source from Debian ($mirror)"
	mkdir -p "$work/lists/partial" "$work/parts"
	echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $ENGINE_DEBIAN_SUITE main" \
		>"$work/sources.list"
	cat >"$work/apt.conf" <<-CONF
		#clear APT::Update::Post-Invoke;
		#clear APT::Update::Post-Invoke-Success;
		APT::Sandbox::User "$(id -un)";
		Dir::Etc::sourcelist "$work/sources.list";
		Dir::Etc::sourceparts "$work/parts";
		Dir::State::Lists "$work/lists";
		Dir::Cache::pkgcache "$work/pkgcache.bin";
		Dir::Cache::srcpkgcache "$work/srcpkgcache.bin";
	CONF
	(
		cd "$work" &&
			apt-get -c apt.conf -qq update &&
			apt-get -c apt.conf -qq source --download-only openttd &&
			mv "openttd_$ENGINE_VERSION.orig.tar.xz" "$target"
	) >&2
}

download_from_upstream() {
	say "Downloading $ENGINE_URL"
	curl --fail --location --progress-bar --connect-timeout 20 --output "$1" "$ENGINE_URL"
}

# Only a verified file enters the cache.
download_tarball() {
	local origin download=$SCRATCH/download.tar.xz
	for origin in debian upstream; do
		if "download_from_$origin" "$download" && verify_tarball "$download" "the download from $origin"; then
			mkdir -p "$CACHE_DIR"
			mv "$download" "$CACHED_TARBALL"
			return
		fi
	done
	die "could not download the OpenTTD $ENGINE_VERSION source." \
		"Check the network and try again, or get $ENGINE_URL" \
		"another way and set OPENTTD_TARBALL to its path."
}

# Print the path of a verified tarball: the user's, the cached one, or a new download.
find_tarball() {
	if [[ -n ${OPENTTD_TARBALL:-} ]]; then
		[[ -f $OPENTTD_TARBALL ]] || die "OPENTTD_TARBALL names $OPENTTD_TARBALL, which is not a file."
		verify_tarball "$OPENTTD_TARBALL" "$OPENTTD_TARBALL" ||
			die "OPENTTD_TARBALL is not the OpenTTD $ENGINE_VERSION source release." "Unset it to download the right one."
		echo "$OPENTTD_TARBALL"
		return
	fi
	if ! { [[ -f $CACHED_TARBALL ]] && verify_tarball "$CACHED_TARBALL" "$CACHED_TARBALL"; }; then
		download_tarball
	fi
	echo "$CACHED_TARBALL"
}

# unpack_source FOLDER
unpack_source() {
	local tarball
	tarball=$(find_tarball)
	mkdir -p "$1"
	tar --extract --xz --no-same-owner --strip-components=1 --directory "$1" <"$tarball"
}
