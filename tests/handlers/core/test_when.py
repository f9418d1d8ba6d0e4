"""A number in words is an hour only where the words around it say so."""

import pytest

from handlers.core.when import time_in


@pytest.mark.parametrize(
    "text",
    [
        "at one point it broke",
        "which one am I missing",
        "in two hours",
        "в два раза дольше",
        "через три часа",
    ],
)
def test_a_number_that_counts_is_no_hour(text):
    assert time_in(text) is None
