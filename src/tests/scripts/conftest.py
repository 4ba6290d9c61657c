import pytest

from sandbox import Sandbox, change


@pytest.fixture
def box(tmp_path):
    return Sandbox(tmp_path)


@pytest.fixture
def prepared(box):
    """A sandbox whose engine tree has been made, with one patch."""
    box.write_patch("hook", change("b", "hooked"))
    box.succeeds("prepare-engine.sh")
    return box
