"""Limits on what is read. Each lies well above real use; docs/logs.md states the main ones."""

MB = 1_000_000

UPLOAD_BYTES = 200 * MB  # one uploaded file, as it was sent
UNPACKED_BYTES = 1_000 * MB  # what one archive or compressed file holds
FILE_COUNT = 10_000  # files in one archive
ARCHIVE_DEPTH = 2  # a compressed log in an archive, or an archive in an archive
LINE_BYTES = 64 * MB  # one record; pasted images make long ones
LINE_COUNT = 1_000_000  # lines in one file
BROKEN_LINES = 5_000  # lines of one file that are no record at all
DOCUMENT_BYTES = 128 * MB  # a file that has to be held whole: one JSON document, or a file in an archive
TEXT_BYTES = 32 * MB  # Markdown or a terminal capture
JSON_VALUES = 10_000_000  # in one record or document; each takes far more memory than it takes bytes
KEPT_CHARACTERS = 100 * MB  # prompts, replies and commands in one file or archive: years of work
