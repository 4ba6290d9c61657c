#!/usr/bin/env python3
"""Install what is missing, build, and run the tests, a benchmark or a long check.

./autotest.py [PATTERN]         all tests, or those whose name or file name holds PATTERN
./autotest.py bench [SAVE...]   time the 3D view against 2D
./autotest.py bench-stock       time the game with the camera off against stock OpenTTD
./autotest.py monkey            play at random under sanitizers, for an hour
./autotest.py multiplayer       play a game year on a stock server

The last four take --help.
"""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent
BUILD = ROOT / "build"
#: The system's own Python, which is the one that sees the system's packages.
PYTHON = "/usr/bin/python3"
UNIT_TEST_TIMEOUT_S = 600
#: Tests run one to a core, but each game has threads of its own and may take a gigabyte.
MOST_GAMES = 4

GAME, ALL_TESTS, STOCK = ["build.sh"], ["build.sh", "--tests"], ["build-stock.sh"]
TEST_TOOLS = ["install-packages.sh", "test"]
#: Each command's module in src/tests/e2e, and the scripts that make what it runs.
COMMANDS = {
    "bench": ("benchmark.py", [TEST_TOOLS, GAME]),
    "bench-stock": ("benchmark_stock.py", [TEST_TOOLS, GAME, STOCK]),
    "monkey": ("monkey.py", [ALL_TESTS]),
    "multiplayer": ("multiplayer.py", [TEST_TOOLS, GAME, STOCK]),
}


def build(steps: list[list[str]]) -> None:
    for script, *options in steps:
        if status := subprocess.call([ROOT / "scripts" / script, *options]):
            sys.exit(status)


def unit_test_programs(pattern: str) -> list[Path]:
    """A program runs whole if its name or that of one of its tests matches."""
    return [
        BUILD / "bin/three_d" / source.stem
        for source in sorted(ROOT.glob("src/tests/test_*.c"))
        if any(
            pattern in name for name in [source.name, *re.findall(r"cmocka_unit_test\w*\(\s*(\w+)", source.read_text())]
        )
    ]


def run_unit_tests(program: Path) -> Counter[str]:
    result = subprocess.run(
        ["timeout", str(UNIT_TEST_TIMEOUT_S), program],
        env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "TAP"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    passed = len(re.findall(r"^ok \d+ - ", result.stdout, re.MULTILINE))
    failed = len(re.findall(r"^not ok \d+ - ", result.stdout, re.MULTILINE))
    if result.returncode:
        failed = max(failed, 1)  # A crash reports nothing.
        print(f"{result.stdout}{program.name} ended with status {result.returncode}")
    print(f"{program.name}: {passed} ok, {failed} not ok", flush=True)
    return Counter(passed=passed, failed=failed)


def run_pytest(pattern: str) -> Counter[str]:
    no_tests_matched = 5
    report = BUILD / "pytest.xml"
    report.unlink(missing_ok=True)
    options = ["-k", pattern, f"--junitxml={report}", "--numprocesses=auto", f"--maxprocesses={MOST_GAMES}"]
    status = subprocess.call([PYTHON, "-m", "pytest", *options], cwd=ROOT)

    counts: Counter[str] = Counter()
    for case in ElementTree.parse(report).iter("testcase") if report.exists() else ():
        marks = {child.tag for child in case}
        counts["failed" if marks & {"failure", "error"} else "skipped" if "skipped" in marks else "passed"] += 1
    if status not in (0, no_tests_matched):
        counts["failed"] = max(counts["failed"], 1)
    return counts


def run_tests(pattern: str) -> int:
    shutil.rmtree(BUILD / "test-failures", ignore_errors=True)
    counts = sum(map(run_unit_tests, unit_test_programs(pattern)), Counter[str]()) + run_pytest(pattern)
    if not counts:
        print(f"No test matches '{pattern}'.")
    print(f"{counts['passed']} passed, {counts['failed']} failed")
    return 0 if counts["passed"] and not counts["failed"] else 1


def main(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        module, steps = COMMANDS[arguments[0]]
        build(steps)
        return subprocess.call([PYTHON, ROOT / "src/tests/e2e" / module, *arguments[1:]])
    pattern = "".join(arguments)
    if len(arguments) > 1 or pattern.startswith("-"):
        print(__doc__)
        return 0 if pattern in ("-h", "--help") else 2
    build([ALL_TESTS, STOCK])
    return run_tests(pattern)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
