"""Claude Code's session-start hook. It imports nothing of ours, and whatever goes wrong, it says nothing."""

import json
import sys
from contextlib import suppress


def main() -> None:
    with suppress(Exception), open(sys.argv[1], "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
        # Plain output would go to the model. This field is shown to the person.
        if message := json.load(file)["message"]:
            sys.stdout.write(json.dumps({"systemMessage": message}))


if __name__ == "__main__":
    main()
