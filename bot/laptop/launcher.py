"""Makes `retrocoach` a command that any new terminal finds, after the installer has put it in place."""

import os
import shutil
import sys
from pathlib import Path

from bot.laptop import installer
from bot.local.console import confirm, warn


def put_on_path() -> None:
    """Links the command into ~/.local/bin, and offers to add that folder to PATH. Another's file stays."""
    if Path(sys.prefix).resolve() != installer.environment().resolve():
        return  # whoever installed it has seen to that
    command = installer.program("retrocoach")
    link = Path.home() / ".local" / "bin" / command.name
    try:
        if not (link.exists() or link.is_symlink()):
            link.parent.mkdir(parents=True, exist_ok=True)
            if os.name == "nt":  # where a link needs an administrator
                shutil.copy(command, link)
            else:
                link.symlink_to(command)
        found = shutil.which("retrocoach")
        if not _starts(Path(found or link), command):
            warn("launcher-other", other=found or str(link), path=str(command))
        elif not found:
            is_added = _offer_folder(str(link.parent))
            warn("launcher-added" if is_added else "launcher-full-path", path=str(link))
    except OSError:
        warn("launcher-full-path", path=str(command))


def _starts(launcher: Path, command: Path) -> bool:
    """Whether the file starts the environment's Python, whose path a launcher holds on every system."""
    return launcher.is_file() and os.fsencode(command.parent) in launcher.read_bytes()


def _offer_folder(folder: str) -> bool:
    """Returns whether new terminals will have the folder on PATH."""
    if not confirm("launcher-ask", folder=folder):
        return False
    import userpath  # only the installer brings it

    return bool(userpath.in_new_path(folder) or userpath.append(folder, "Retrocoach"))
