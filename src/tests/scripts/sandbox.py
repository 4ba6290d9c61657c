"""A copy of the scripts with a tiny engine release of its own, and stand-ins for the system's tools."""

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[3] / "scripts"

RELEASE = {"src/a.cpp": "".join(f"line {n}\n" for n in range(20)), "src/b.cpp": "b\n", "src/c.cpp": "c\n"}

FAKE_CMAKE = r"""
echo "cmake says $1"
cat >/dev/null
if [ "$1" = --build ]; then
    printf '#!/bin/sh\necho "$OPENTTD_3D_LAUNCHER|$PWD|$#|$*"; cat\n' >build/bin/openttd-3d
    chmod +x build/bin/openttd-3d
else
    mkdir -p build/bin && touch build/bin/build.ninja
fi
"""


class Sandbox:
    """The checkout's path holds a space. Downloads come from a file, and apt knows no mirror."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.root = folder / "my checkout"
        self.engine = self.root / "build/engine"
        self.patches = self.root / "patches"
        self.upstream = folder / "upstream.tar.xz"
        self.cached = folder / "cache/openttd-3d/openttd-1.0-source.tar.xz"

        for name, text in RELEASE.items():
            file = folder / "openttd-1.0" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        subprocess.run(["tar", "-cJf", self.upstream, "--mtime=2001-01-01", "openttd-1.0"], cwd=folder, check=True)

        shutil.copytree(SCRIPTS, self.root / "scripts")
        (self.root / "scripts/lib/pin.sh").write_text(
            f"ENGINE_VERSION=1.0 ENGINE_DEBIAN_SUITE=suite ENGINE_URL={self.upstream.as_uri()}\n"
            f"ENGINE_SHA256={hashlib.sha256(self.upstream.read_bytes()).hexdigest()}\n"
        )
        self.patches.mkdir()
        (self.patches / "series").touch()

        (folder / "tools").mkdir()
        (folder / "calls").touch()
        self.fake("apt-get", "")
        self.fake("sudo", 'exec "$@"')
        self.fake("cmake", FAKE_CMAKE)
        self.pretend_missing()

    def fake(self, tool: str, script: str) -> None:
        file = self.folder / "tools" / tool
        file.write_text(f'#!/bin/sh\necho "{tool} $*" >>"{self.folder}/calls"\n{script}\n')
        file.chmod(0o755)

    def calls(self, start: str) -> list[str]:
        """The command lines of the stand-ins so far that begin with `start`."""
        return [line for line in (self.folder / "calls").read_text().splitlines() if line.startswith(start)]

    def pretend_missing(self, *packages: str) -> None:
        """Have dpkg report every other word of the install script as an installed package."""
        words = (SCRIPTS / "install-packages.sh").read_text().translate(str.maketrans('"|', "  ")).split()
        listing = self.folder / "installed"
        listing.write_text("".join(f"installed {word},\n" for word in words if word not in packages))
        self.fake("dpkg-query", f'cat "{listing}"')

    def run(self, script: str, *arguments: str, stdin: str = "", **env: str) -> subprocess.CompletedProcess[str]:
        home = {"HOME": str(self.folder), "XDG_CACHE_HOME": str(self.folder / "cache")}
        return subprocess.run(
            [str(self.root / "scripts" / script), *arguments],
            env={"PATH": f"{self.folder}/tools:{os.environ['PATH']}", **home, **env},
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def succeeds(self, script: str, *arguments: str, **env: str) -> str:
        """The script's messages."""
        result = self.run(script, *arguments, **env)
        assert (result.returncode, result.stdout) == (0, ""), result.stderr
        return result.stderr

    def fails(self, script: str, *arguments: str, **env: str) -> str:
        """The script's messages."""
        result = self.run(script, *arguments, **env)
        assert result.returncode != 0, result.stderr
        return result.stderr

    def write_patch(self, name: str, diff: str, header: str = "Subject: a hook\n\nThe reason.\n\n") -> None:
        file = self.patches / f"{name}.patch"
        if not file.exists():
            with (self.patches / "series").open("a") as series:
                print(file.name, file=series)
        file.write_text(header + diff)


def change(name: str, new: str) -> str:
    """A diff that replaces the one line of src/NAME.cpp."""
    return f"--- a/src/{name}.cpp\n+++ b/src/{name}.cpp\n@@ -1 +1 @@\n-{name}\n+{new}\n"
