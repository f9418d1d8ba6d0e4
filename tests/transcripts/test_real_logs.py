import json

from tests.support.log_formats import prompts, read
from transcripts.extract import encode
from transcripts.reading import read_paths
from transcripts.scrub import Scrubber
from transcripts.selection import Selection


def test_every_real_log_agrees_with_its_model_labelled_count(shared, scanner_cache):
    scrubber = Scrubber(cache_dir=scanner_cache)
    expected = json.loads((shared / "logs" / "expected.json").read_text(encoding="utf-8"))
    found = {}
    for name in expected:
        extract = read_paths([shared / "logs" / name], Selection(), scrubber)
        typed = prompts(extract)
        found[name] = {
            "typed": len(typed),
            "first": "".join(typed[:1])[:40],
            "last": "".join(typed[-1:])[:40],
        }
        assert (extract.unknown_records, extract.dropped) == (0, 0), name
    assert found == expected


REPORTED = [
    "cases/claude-*",
    "cases/codex-*",
    "cases/*gemini-*",
    "cases/cursor-*",
    "cases/*-copilot-*",
    "cases/copilot-chat-*",
    "samples/gemini/*",
]


def test_every_reported_fault_is_mended(shared):
    for pattern in REPORTED:
        check_against_labels(shared, pattern)


def check_against_labels(shared, pattern):
    folder = shared / "more-logs" / pattern.partition("/")[0]
    labels = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    paths = list(folder.parent.glob(pattern))
    assert paths
    for path in paths:
        expected, extract = labels[path.relative_to(folder).as_posix()], read(path.read_bytes())
        first, text = extract.sessions[0], encode(extract).decode()
        found = {
            "typed": len(prompts(extract)),
            "first": prompts(extract)[0][: len(expected["first"])],
            "absent": [words for words in expected.get("absent", []) if words not in text],
            "present": [words for words in expected.get("present", []) if words in text],
            "project": ", ".join({session.project for session in extract.sessions}),
            "sessions": len(extract.sessions),
            "tokens": first.tokens and {"input": first.tokens.input, "output": first.tokens.output},
            "first_at": first.turns[0].at and f"{first.turns[0].at:%Y-%m-%dT%H:%M:%SZ}",
        }
        assert {name: found[name] for name in expected} == expected, path.name
        assert (extract.skipped, extract.unknown_records) == ([], 0), path.name
