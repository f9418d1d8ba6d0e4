"""Drives real coding agents against a scripted model, with no network, key or home folder of yours."""
