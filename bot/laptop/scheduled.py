"""What the timer runs. It mostly finds that nothing is due, so the rest is imported only when needed."""

import os
import sys

from bot.errors import CommandError
from bot.laptop.push_interval import is_due
from bot.laptop.state import Agent, Progress, device_lock, now
from bot.local.files import home
from bot.local.write_errors import explaining_file_errors

# What decides where logs are found, which names are scrubbed, and how the bot is reached.
VARIABLES = (
    *("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA"),
    *("XDG_DATA_HOME", "COPILOT_HOME", "CLINE_DIR", "CLINE_DATA_DIR", "PI_CODING_AGENT_DIR"),
    *("CLINE_SESSION_DATA_DIR", "CURSOR_DATA_DIR", "FACTORY_HOME_OVERRIDE", "KILO_DB", "KIRO_HOME"),
    *("OPENCODE_DB", "PI_CODING_AGENT_SESSION_DIR", "QWEN_HOME", "QWEN_RUNTIME_DIR"),
    *("HOME", "PATH", "USER", "LOGNAME", "GIT_CONFIG_GLOBAL", "TZ"),
    *("HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy", "NO_PROXY", "no_proxy"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR"),
)


def run(*, anyway: bool = False) -> None:
    """Pushes if that is due, with the variables that were saved when the timer was installed."""
    if not (anyway or is_due(Progress.load(), now())):
        return
    from bot.laptop import auto_push

    with device_lock():
        if (variables := Agent.load().variables) is not None:
            os.environ["RETROCOACH_HOME"] = str(home())
            for name in VARIABLES:
                os.environ.pop(name, None)
            os.environ.update(variables)
        auto_push.push()


def main(folder: str) -> int:
    os.environ["RETROCOACH_HOME"] = folder
    try:
        with explaining_file_errors():
            run()
    except CommandError as error:
        from bot.local.console import warn

        warn(error.key, **error.values)
        return error.exit_code
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
