"""The real command with a quicker weekly tick: `python -m benchmarks.hurried FACTOR serve`."""

import sys

if __name__ == "__main__":
    from bot.cli.main import main
    from scheduler import tick

    tick.SECONDS /= float(sys.argv.pop(1))
    main()
