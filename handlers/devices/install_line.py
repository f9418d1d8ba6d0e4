"""The one line that installs Retrocoach on a laptop and sets it up."""

# It fetches the wheel alone, and runs the installer from inside it. No shell reads anything into this
# between double quotes, so it may hold none of: " $ ` \ ! %
_PROGRAM = (
    "import glob,subprocess,sys,tempfile;"
    "t=tempfile.TemporaryDirectory();"
    "a='-m pip wheel -q --disable-pip-version-check --no-deps -w'.split();"
    "subprocess.call([sys.executable,*a,t.name,sys.argv[1]]) and sys.exit(3);"
    "sys.path[:0]=glob.glob(t.name+'/*.whl');"
    "import bot.laptop.installer as i;i.main()"
)


def install_line(source: str, code: str, *, windows: bool = False) -> str:
    """`source` is a URL in which the settings have escaped all that a shell would read."""
    python = "py" if windows else "python3"
    return f'{python} -c "{_PROGRAM}" "{source}" {code}'
