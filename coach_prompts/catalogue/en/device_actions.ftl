# The texts of entries in the table of actions. handlers/core/entry.py says what each is for.

about-pair = Install me on your computer and connect it
example-pair = pair

about-devices = See or disconnect your computers
example-devices = devices revoke 1
