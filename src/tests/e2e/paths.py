"""Where the built game, the optional test data and the tests' own output are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BINARY = ROOT / "build/bin/openttd-3d"
ASAN_BINARY = ROOT / "build/bin/openttd-3d-asan"
TSAN_BINARY = ROOT / "build/bin/openttd-3d-tsan"
STOCK_BINARY = ROOT / "build/stock/openttd"
TITLE_GAME = ROOT / "build/bin/baseset/opntitle.dat"
CHARTS = ROOT / "build/bench"
FAILURES = ROOT / "build/test-failures"
SHADER_CACHE = ROOT / "build/shader-cache"
TEST_DATA = Path(os.environ.get("OPENTTD_3D_TEST_DATA", ROOT.parent / "shared/data")).resolve()
