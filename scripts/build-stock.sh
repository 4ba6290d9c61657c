#!/usr/bin/env bash
# Build the unpatched engine with our own options, for the tests to compare with. It is kept in the user's cache
# folder, where every checkout finds it, and build/stock links to it.

source "$(dirname "$0")/lib/common.sh"
source "$ROOT/scripts/lib/source.sh"
source "$ROOT/scripts/lib/compile.sh"

readonly STOCK_DIR=$CACHE_DIR/stock-$ENGINE_VERSION

"$ROOT/scripts/install-packages.sh" play
make_scratch
mkdir -p "$STOCK_DIR"
ln -sfn "$STOCK_DIR/bin" "$ROOT/build/stock"
exec {lock}>"$STOCK_DIR/lock"
flock "$lock"

if [[ ! -d $STOCK_DIR/source ]]; then
	unpack_source "$STOCK_DIR/unpacking"
	mv "$STOCK_DIR/unpacking" "$STOCK_DIR/source"
fi
[[ -x $STOCK_DIR/bin/openttd ]] || say "Building stock OpenTTD $ENGINE_VERSION, once, in $STOCK_DIR"
CCACHE_BASEDIR=$STOCK_DIR
configure "$STOCK_DIR/source" "$STOCK_DIR/bin"
compile "$STOCK_DIR/bin" openttd
