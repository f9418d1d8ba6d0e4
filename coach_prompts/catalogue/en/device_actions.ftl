# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-pair = Install me on your computer and connect it
example-pair = pair

about-pair-windows = The line for Windows
example-pair-windows = pair windows

about-devices = See your connected computers
example-devices = devices

about-devices-revoke = Disconnect a computer, by its number
example-devices-revoke = devices revoke 1

about-uninstall = How to remove me from a computer
example-uninstall = uninstall
