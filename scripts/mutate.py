#!/usr/bin/env python3
"""Plant the defects of defects.py one at a time, in a copy of the sources, and report what catches each."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from defects import DEFECTS, Defect

ROOT = Path(__file__).resolve().parent.parent
COMPILER = os.environ.get("CC", "cc")
PACKAGES = ["cglm", "cmocka", "libxxhash", "stb"]
OPTIONS = ["-std=gnu11", "-O1", "-w", "-ffp-contract=off", "-DCGLM_ALL_UNALIGNED", "-Isrc"]
# The quickest come first, since the first to fail ends the search.
TESTS = ["camera", "snap", "terrain", "senses", "rig", "gesture", "rig_properties", "pick"]
TEST_LIMIT_S = 30
FAILED_ASSERTION = re.compile(r"(src/tests/\S+):(\d+): error: Failure!\n\[  FAILED  \] (\w+)")


class MutationError(Exception):
    """The table or the sources are at fault, so a result would mean nothing."""


@dataclass(frozen=True)
class Catch:
    test: str
    place: str
    assertion: str


class Workshop:
    """A copy of the sources, compiled once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        shutil.copytree(ROOT / "src", folder / "src")
        self.compile_options = OPTIONS + self.run("pkg-config", "--cflags", *PACKAGES).split()
        self.libraries = [*self.run("pkg-config", "--libs", *PACKAGES[1:]).split(), "-lm", "-pthread"]
        self.shared = [path for path in folder.glob("src/3d/**/*.c") if path.parent.name != "gl"]
        self.shared += folder.glob("src/tests/fixtures/*.c")
        self.tests = [folder / f"src/tests/test_{name}.c" for name in TESTS]

    def run(self, *command: str | Path) -> str:
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            raise MutationError(f"{command[0]} failed:\n{result.stderr}")
        return result.stdout

    def compile(self, source: Path, output: Path) -> None:
        self.run(COMPILER, *self.compile_options, "-c", source.relative_to(self.folder), "-o", output)

    def build(self) -> None:
        for source in self.shared + self.tests:
            self.compile(source, source.with_suffix(".o"))
        self.run("ar", "rcs", "shared.a", *(source.with_suffix(".o") for source in self.shared))
        for test in self.tests:
            status, output = self.run_test(test)
            if status != 0:
                raise MutationError(f"{test.name} fails with no defect planted:\n{output}")

    def run_test(self, test: Path, *objects: Path) -> tuple[int | None, str]:
        """The exit status, or None after a hang, and the output. The objects take the place of the archive's."""
        program = self.folder / "test"
        self.run(COMPILER, test.with_suffix(".o"), *objects, "shared.a", *self.libraries, "-o", program)
        try:
            result = subprocess.run(
                [program],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                timeout=TEST_LIMIT_S,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return None, f"No result in {TEST_LIMIT_S} s."
        return result.returncode, result.stdout

    def mutated(self, defect: Defect) -> str:
        text = (self.folder / "src/3d" / defect.file).read_text()
        if (count := text.count(defect.right)) != 1:
            raise MutationError(f"'{defect.right}' is in {defect.file} {count} times, and must be there once")
        return text.replace(defect.right, defect.wrong)

    def try_defect(self, defect: Defect) -> Catch | None:
        """Only an assertion counts: a crash or a hang does not."""
        source = self.folder / "mutant.c"
        source.write_text(self.mutated(defect))
        self.compile(source, source.with_suffix(".o"))
        for test in sorted(self.tests, key=lambda test: test.stem != f"test_{Path(defect.file).stem}"):
            if failure := FAILED_ASSERTION.search(self.run_test(test, source.with_suffix(".o"))[1]):
                file, line, name = failure.groups()
                assertion = (self.folder / file).read_text().splitlines()[int(line) - 1].strip()
                return Catch(name, f"{file}:{line}", assertion)
        return None


def report(workshop: Workshop, defects: list[Defect]) -> int:
    """Returns how many were caught."""
    for defect in defects:
        workshop.mutated(defect)
    workshop.build()
    caught = 0
    for defect in defects:
        print(f"{defect.file}: {defect.name}", flush=True)
        catch = workshop.try_defect(defect)
        print(f"    {catch.test}\n    {catch.place}: {catch.assertion}" if catch else "    NOT CAUGHT", flush=True)
        caught += catch is not None
    return caught


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="only the defects with this in their name or file")
    word = parser.parse_args().word
    defects = [defect for defect in DEFECTS if word in defect.name or word in defect.file]
    if not defects:
        parser.error(f"no defect matches '{word}'")
    try:
        with tempfile.TemporaryDirectory(prefix="mutate.") as folder:
            caught = report(Workshop(Path(folder)), defects)
    except MutationError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"{caught} of {len(defects)} defects caught.")
    return 0 if caught == len(defects) else 1


if __name__ == "__main__":
    sys.exit(main())
