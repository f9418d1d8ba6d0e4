"""Every table, whichever module defines it."""

import pkgutil
from importlib import import_module

import sqlalchemy as sa

import storage
from storage.tables import metadata


def all_tables() -> list[sa.Table]:
    """Each comes after those that it points at."""
    for module in pkgutil.iter_modules(storage.__path__, "storage."):
        import_module(module.name)
    return metadata.sorted_tables
