"""Installing, building and starting, with stand-ins for apt and CMake."""

import pytest

from sandbox import FAKE_CMAKE


def test_the_game_gets_the_callers_arguments_folder_input_and_output(box):
    result = box.run("play.sh", "-g", "my game.sav", stdin="camera\n")
    assert result.stdout == f"1|{box.folder}|2|-g my game.sav\ncamera\n"


def test_a_second_start_only_asks_the_build_tool(box):
    box.succeeds("build.sh")
    box.cached.unlink()
    assert box.succeeds("build.sh") == "cmake says --build\n"


def test_building_the_tests_configures_again(box):
    box.succeeds("build.sh")
    box.succeeds("build.sh", "--tests")
    assert len(box.calls("cmake -S")) == 2
    assert box.calls("cmake --build")[-1].endswith("r3d_tests")


@pytest.mark.parametrize(("step", "cause"), [("-S", "could not configure"), ("--build", "the build failed")])
def test_a_failed_step_starts_no_game_and_the_next_try_recovers(box, step, cause):
    box.fake("cmake", f'{FAKE_CMAKE}[ "$1" != {step} ]')
    result = box.run("play.sh")
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr

    box.fake("cmake", FAKE_CMAKE)
    assert box.run("play.sh").stdout.startswith("1|")


@pytest.mark.parametrize("user_id", [0, 1000])
def test_missing_packages_are_announced_and_then_installed(box, user_id):
    box.pretend_missing("libcglm-dev", "xdotool")
    box.fake("id", f"echo {user_id}")
    box.fake("apt-get", "echo apt runs")
    messages = box.succeeds("install-packages.sh", "play")
    assert messages.index("libcglm-dev") < messages.index("apt runs")
    assert box.calls("apt-get install") == ["apt-get install --yes --no-install-recommends libcglm-dev"]
    assert bool(box.calls("sudo")) == (user_id != 0)


def test_another_flavour_of_libcurl_will_do(box):
    box.pretend_missing("libcurl4-openssl-dev", "libcurl-dev")
    with (box.folder / "installed").open("a") as listing:
        print("installed libcurl4-gnutls-dev,libcurl-dev (= 8), libcurl4-dev", file=listing)
    box.succeeds("install-packages.sh", "play")
    assert box.calls("apt-get") == []


def test_only_a_needed_package_that_cannot_be_installed_stops_the_build(box):
    box.pretend_missing("libcglm-dev", "openttd-opensfx")
    box.fake("apt-get", 'case "$*" in *opensfx) exit 100 ;; esac')
    assert "without openttd-opensfx" in box.succeeds("build.sh")
    box.fake("apt-get", "exit 100")
    assert "could not install: libcglm-dev" in box.fails("build.sh")
