"""Says why a file was skipped, and what to do about it."""

from coach_prompts.texts import Catalogue
from transcripts import limits
from transcripts.extract import Skipped

_PICTURES = (".jpg", ".jpeg", ".png", ".heic", ".webp", ".gif")


def explain(skipped: Skipped, catalogue: Catalogue) -> Skipped:
    """Returns a copy with `why` filled in."""
    is_picture = skipped.cause in ("unknown_format", "damaged") and skipped.file.lower().endswith(_PICTURES)
    key = "skipped-picture" if is_picture else f"skipped-{skipped.cause.replace('_', '-')}"
    if skipped.cause == "unknown_format" and skipped.file.endswith("api_conversation_history.json"):
        key = "skipped-task-requests"
    why = catalogue.text(
        key,
        upload=limits.UPLOAD_BYTES // limits.MB,
        document=limits.DOCUMENT_BYTES // limits.MB,
        text=limits.TEXT_BYTES // limits.MB,
        unpacked=limits.UNPACKED_BYTES // limits.MB,
        line=limits.LINE_BYTES // limits.MB,
        lines=limits.LINE_COUNT,
        kept=limits.KEPT_CHARACTERS // limits.MB,
        values=limits.JSON_VALUES,
        files=limits.FILE_COUNT,
    )
    return Skipped(skipped.file, skipped.cause, why)
