"""Answers a sentence in its own language."""

from handlers.core import wording
from handlers.core.context import Context

_MIN_ENGLISH_WORDS = 3


async def follow_language(ctx: Context, text: str, *, lasts: bool = True) -> None:
    """Goes over to the language of a sentence, unless the person has chosen one.

    One word sets only that of its answer. Everyone types a few English words, so those must be a sentence.
    """
    if ctx.profile.language is None:
        await ctx.learn_account()
    language = wording.language_of(words := wording.words_in(text))
    if language == "en" and sum(word in wording.listed("common") for word in words) < _MIN_ENGLISH_WORDS:
        return
    if language and (ctx.language or language != ctx.catalogue.language) and not ctx.memory.language:
        ctx.language = language
        ctx.profile.language = language if lasts and len(words) > 1 else ctx.profile.language
