"""A slow pattern is tried only where its hint is found, so the hint must hold for all that it matches."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from transcripts import failures
from transcripts.scrub import numbers, prose_tokens, values


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (failures._ERROR_WORDS, failures._ERROR_HINTS),
        (prose_tokens._TOKEN_WORD, prose_tokens._TOKEN_HINTS),
        (values._TECHNICAL, values._TECHNICAL_HINTS),
        (numbers._PHONE_LABEL, numbers._LABEL_HINTS),
        (numbers._ID_LABEL, numbers._LABEL_HINTS),
        (numbers._ACCOUNT_LABEL, numbers._LABEL_HINTS),
    ],
    ids=["errors", "tokens", "technical words", "phones", "identity numbers", "accounts"],
)
@settings(max_examples=400, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_hint_is_in_every_match(words, hint, data):
    assert hint.are_in(data.draw(st.from_regex(words, fullmatch=True)).casefold())
