"""A home folder and an environment that make the game behave the same on every machine."""

import configparser
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from paths import SHADER_CACHE

#: Values by "section.name", as in openttd.cfg.
Settings = Mapping[str, object]

_NEWS_KINDS = """arrival_player arrival_other accident accident_other company_info open close economy production_player
    production_other production_nobody advice new_vehicles acceptance subsidies general"""

PINNED_SETTINGS: Settings = {
    "version.ini_version": 7,  # The present format: an older one would have its values converted.
    "misc.language": "english.lng",
    "misc.gui_scale": 100,
    "misc.video_vsync": False,
    "gui.autosave_interval": 0,
    "gui.hover_delay_ms": 6000,  # The longest. With 0, the right button would show tooltips instead.
    **{f"news_display.{kind}": "off" for kind in _NEWS_KINDS.split()},
}

PRIVATE_SETTINGS: Settings = {
    "network.participate_survey": "no",
    "network.client_name": "Tester",
    "network.server_name": "Test",
}

#: No labels and no palette animation, for comparing pictures.
STILL_PICTURE: Settings = {"misc.display_opt": "FULL_DETAIL"}


def _write_ini(path: Path, settings: Settings) -> None:
    ini = configparser.ConfigParser(interpolation=None)
    ini.optionxform = str  # type: ignore[assignment]
    for key, value in settings.items():
        section, name = key.split(".", 1)
        ini.read_dict({section: {name: str(value).lower() if isinstance(value, bool) else str(value)}})
    with path.open("w") as file:
        ini.write(file)


def write_config(folder: Path, settings: Settings, newgrfs: Sequence[Path], paused: bool) -> Path:
    """Fill a folder for the game's `-c` option, and return the file to name there."""
    for name in ("newgrf", "scripts"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for newgrf in newgrfs:
        (folder / "newgrf" / newgrf.name).write_bytes(newgrf.read_bytes())
    (folder / "scripts/game_start.scr").write_text("pause\n" if paused else "unpause\n")
    _write_ini(folder / "private.cfg", PRIVATE_SETTINGS)
    config = folder / "openttd.cfg"
    _write_ini(config, {**PINNED_SETTINGS, **settings, **{f"newgrf.{newgrf.name}": "" for newgrf in newgrfs}})
    return config


def environment(home: Path, display_name: str) -> dict[str, str]:
    """Nothing of the user's desktop, locale or graphics driver gets through."""
    return {
        **{name: value for name, value in os.environ.items() if name == "PATH" or name.endswith("SAN_OPTIONS")},
        "HOME": str(home),
        "DISPLAY": display_name,
        "LANG": "C.UTF-8",
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "MESA_SHADER_CACHE_DIR": str(SHADER_CACHE),
        "SDL_FRAMEBUFFER_ACCELERATION": "0",
        "SDL_VIDEODRIVER": "x11",
    }
