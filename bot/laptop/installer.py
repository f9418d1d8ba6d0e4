"""Installs the laptop's part of Retrocoach into an environment of its own, and then runs `retrocoach setup`.

The line from the chat runs this straight from the wheel, so it may import only the standard library.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from importlib.metadata import distribution
from pathlib import Path

_IS_WINDOWS = os.name == "nt"
_HAS_ALL_LIBRARIES = "has-all-libraries"  # a file in the environment, so that an update keeps them all


def environment() -> Path:
    return Path.home() / ".retrocoach"


def program(name: str) -> Path:
    """Returns the path of a program in the environment."""
    return environment() / (f"Scripts/{name}.exe" if _IS_WINDOWS else f"bin/{name}")


def requirements(*, laptop_only: bool) -> list[str]:
    """Returns the libraries of the `laptop` extra, or else those of the whole program."""
    declared = distribution("retrocoach").requires or []
    if laptop_only:
        return [each.partition(";")[0] for each in declared if re.search(r"extra == .laptop.", each)]
    return [each for each in declared if "extra ==" not in each]


def main() -> None:
    """Installs or updates. The line has put the wheel first on `sys.path`, and the pairing code last."""
    wheel, code = sys.path[0], sys.argv[2:]
    try:
        sys.stderr.write(f"Installing Retrocoach into {environment()}\n")
        _make_environment()
        # By this Python's pip, since some systems cannot put one into a new environment.
        pip = [sys.executable, "-m", "pip", "--python", str(program("python"))]
        is_laptop_only = not (environment() / _HAS_ALL_LIBRARIES).exists()
        _install_libraries(pip, requirements(laptop_only=is_laptop_only))
        _install(pip, "--no-deps", "--force-reinstall", wheel)
        sys.exit(subprocess.call([program("retrocoach"), "setup", *code]))
    except (OSError, subprocess.CalledProcessError) as error:
        why = error if isinstance(error, OSError) else "pip failed, as it says above"
        sys.stderr.write(f"Retrocoach could not be installed: {why}. Mend that and paste the line again.\n")
        sys.exit(3)
    except KeyboardInterrupt:
        sys.exit(130)


def add_all_libraries() -> None:
    """Installs the whole program's libraries into the running environment. Raises CalledProcessError."""
    _install_libraries([sys.executable, "-m", "pip"], requirements(laptop_only=False))
    Path(sys.prefix, _HAS_ALL_LIBRARIES).touch()


def _make_environment() -> None:
    """Makes the environment, unless one works: an update that fails must leave the timer's in order."""
    if not program("python").exists():
        # It was never made, or the Python that it led to is gone. Nothing else in the folder is touched.
        for link in program("python").parent.glob("python*"):
            link.unlink()
        venv.create(environment(), symlinks=not _IS_WINDOWS)


def _install_libraries(pip: list[str], wanted: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        tested = Path(folder, "constraints.txt")
        tested.write_text(distribution("retrocoach").read_text("extra_metadata/constraints.txt") or "")
        _install(pip, "--constraint", str(tested), *wanted)


def _install(pip: list[str], *arguments: str) -> None:
    # Python compiles the few modules in use by itself. The conflict would be the libraries left out.
    options = ["--quiet", "--no-compile", "--no-warn-conflicts", "--no-warn-script-location"]
    command = [*pip, "install", "--disable-pip-version-check", *options, *arguments]
    subprocess.run(command, stdin=subprocess.DEVNULL, check=True)
