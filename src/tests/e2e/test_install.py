"""The installed game needs nothing of the checkout, and has no file that the system's own OpenTTD has."""

import configparser
import subprocess
from pathlib import Path

import pytest

from paths import BINARY, ROOT


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def install_with_cmake(folder):
    output_of("cmake", "--install", BINARY.parent, "--prefix", folder / "my prefix")
    return folder / "my prefix"


def unpack_the_package(folder):
    output_of("cpack", "--config", BINARY.parent / "CPackConfig.cmake", "-B", folder)
    (package,) = folder.glob("*.deb")
    assert output_of("dpkg-deb", "--field", package, "Package") == "openttd-3d\n"
    assert all(name in output_of("dpkg-deb", "--field", package, "Depends") for name in ("opengfx", "libepoxy"))
    output_of("dpkg-deb", "--extract", package, folder / "root")
    return folder / "root/usr"


@pytest.mark.parametrize("install", [install_with_cmake, unpack_the_package])
def test_the_installed_command_opens_in_3d(start_game, tmp_path, install):
    prefix = install(tmp_path)
    assert all("openttd-3d" in str(path.relative_to(prefix)) for path in prefix.rglob("*") if path.is_file())
    assert (prefix / "share/man/man6/openttd-3d.6").is_file()
    desktop = configparser.ConfigParser()
    desktop.read(prefix / "share/applications/openttd-3d.desktop")
    entry = desktop["Desktop Entry"]
    assert (prefix / f"share/icons/hicolor/64x64/apps/{entry['Icon']}.png").is_file()

    link = tmp_path / "link"
    link.symlink_to(prefix / "bin" / entry["Exec"])
    game = start_game(program=link, configure=False, size=(640, 480), arguments=["-d", "misc=3"])
    assert game.camera()["mode"] == "orbit"
    assert game.json("camera vehicles")["vehicles"]  # The title game was found.
    assert Path(f"/proc/{game.process.pid}/exe").resolve().is_relative_to(prefix)
    assert f"{prefix}/lib/openttd-3d/ added as search path" in game.log()
    assert f"{ROOT}/" not in game.log()
