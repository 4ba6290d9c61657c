# shellcheck shell=bash disable=SC2034
# The engine release that the patches are for.

ENGINE_VERSION=14.1
ENGINE_SHA256=2c14c8f01f44148c4f2c88c169a30abcdb002eb128a92b9adb76baa76b013494
ENGINE_URL=https://cdn.openttd.org/openttd-releases/$ENGINE_VERSION/openttd-$ENGINE_VERSION-source.tar.xz
# The Debian release whose openttd source package holds the same file.
ENGINE_DEBIAN_SUITE=trixie
