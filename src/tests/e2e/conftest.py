"""Fixtures for tests on the real game, and the keeping of evidence when one fails."""

import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from game import Game
from playground import build_playground
from playing import Play
from samples import ALL_SAVES


@pytest.fixture
def start_game():
    """Takes the arguments of `Game`. What it starts is closed when the test ends."""
    with ExitStack() as games:
        yield lambda *arguments, **options: games.enter_context(Game(*arguments, **options))


@pytest.fixture(scope="session")
def playground(tmp_path_factory):
    """The save that playground.py describes."""
    return build_playground(tmp_path_factory.mktemp("playground"))


@pytest.fixture
def play(playground):
    """Takes the arguments of `Play`, whose world is the playground unless another is given."""
    with ExitStack() as games:
        yield lambda *arguments, world=playground, **options: games.enter_context(Play(world, *arguments, **options))


@pytest.fixture(scope="session")
def gl_faults(tmp_path_factory):
    """The environment that preloads gl_faults.c."""
    library = tmp_path_factory.mktemp("faults") / "gl_faults.so"
    source = Path(__file__).with_name("gl_faults.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-lepoxy", "-lGL"], check=True)
    return {"LD_PRELOAD": str(library)}


@pytest.fixture(params=ALL_SAVES, ids=lambda path: path.stem)
def save(request):
    """Runs the test on the title game and on each real save at hand."""
    return request.param


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    report = (yield).get_result()
    if report.failed:
        for game in Game.running:
            report.sections.append(("Screenshot and log", str(game.keep_evidence())))
