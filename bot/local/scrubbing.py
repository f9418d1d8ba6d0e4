"""The scrubber for this computer's logs."""

import getpass
import subprocess
from contextlib import suppress

from platformdirs import user_cache_path

from bot.local.choices import Choices
from transcripts.scrub import Scrubber
from transcripts.scrub.emails import account

# On Windows, a program that the timer starts would otherwise open a console.
_NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def local_scrubber() -> Scrubber:
    """Returns a scrubber that knows this person's names, and their remembered and current terms."""
    names = []
    with suppress(OSError, KeyError, ImportError):  # a container's user may have no name
        names.append(getpass.getuser())
    with suppress(OSError, subprocess.TimeoutExpired):  # git need not be installed
        git = subprocess.run(
            ["git", "config", "--get-regexp", r"^(user\.(name|email)|git(hub|lab)\.user)$"],
            capture_output=True,
            stdin=subprocess.DEVNULL,
            timeout=5,
            check=False,
            creationflags=_NO_WINDOW,
        )
        for line in git.stdout.decode(errors="replace").splitlines():
            setting, _, value = line.partition(" ")
            if setting != "user.email":
                names.append(value.strip())
            elif value.endswith("@users.noreply.github.com"):
                names.append(account(value))
    return Scrubber(tuple(filter(None, names)), Choices.load().all_terms(), user_cache_path("retrocoach"))
