#!/usr/bin/env bash
# Install the Debian or Ubuntu packages that are missing for the named purposes: play, test, package, lint.

source "$(dirname "$0")/lib/common.sh"

# In "a|b" either will do, and a is the one to install. A package that provides a name counts as that name.
declare -rA PACKAGES=(
	[play]="build-essential cmake ninja-build ccache pkg-config patch xz-utils curl ca-certificates libsdl2-dev
		zlib1g-dev liblzma-dev liblzo2-dev libpng-dev libfreetype-dev libfontconfig-dev libharfbuzz-dev libicu-dev
		libcurl4-openssl-dev|libcurl-dev libgl-dev libgl1-mesa-dri libepoxy-dev libcglm-dev libstb-dev
		libxxhash-dev openttd-opengfx"
	[test]="libcmocka-dev xvfb xdotool python3-pytest python3-pytest-xdist python3-numpy python3-pil"
	[package]="dpkg-dev file"
	[lint]="git clang-format clang-tidy shellcheck mypy glslang-tools"
)
# These come along with the others when apt has them. The game runs without, and Ubuntu may keep them in multiverse.
declare -rA EXTRAS=([play]="openttd-opensfx")

# Print those of the named packages that are not installed.
missing_of() {
	local installed choices
	installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package},${Provides}\n' |
		sed -n 's/^installed //p' | tr ',' '\n' | awk '{ print $1 }')
	for choices; do
		grep -qxF -- "${choices//|/$'\n'}" <<<"$installed" || echo "${choices%%|*}"
	done
}

as_root() {
	if (($(id -u) == 0)); then "$@"; else sudo "$@"; fi
}

apt_install() {
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@" >&2
}

wanted=() extras=()
for purpose; do
	[[ -n ${PACKAGES[$purpose]:-} ]] || die "usage: $0 [play] [test] [package] [lint]"
	# shellcheck disable=SC2206 # The lists are meant to be split into words.
	wanted+=(${PACKAGES[$purpose]}) extras+=(${EXTRAS[$purpose]:-})
done

if ! command -v apt-get >/dev/null; then
	[[ -x $BIN_DIR/openttd-3d ]] ||
		say "This is not Debian or Ubuntu, so nothing is installed for you. You need your system's equivalents of:" \
			"  ${wanted[*]%%|*} ${extras[*]}"
	exit 0
fi

mapfile -t wanted < <(missing_of "${wanted[@]}")
((${#wanted[@]})) || exit 0
mapfile -t extras < <(missing_of "${extras[@]}")

say "These packages will be installed with apt-get: ${wanted[*]} ${extras[*]}"
as_root apt-get update >&2 || say "Not every package list could be updated; going on with those at hand."
apt_install "${wanted[@]}" || die "could not install: ${wanted[*]}" \
	"Install them as root and try again. On Ubuntu some are in universe: sudo add-apt-repository universe"
((${#extras[@]} == 0)) || apt_install "${extras[@]}" || say "Going on without ${extras[*]}."
