import contextlib
import gzip
import io
import json
import multiprocessing
import os
import re
import signal
import sys
import tarfile
import threading
import zipfile
from pathlib import Path

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from coach_prompts.skipped import explain
from coach_prompts.texts import Catalogue
from tests.support import more_agents
from tests.support.log_formats import (
    SCRUBBER,
    TOKEN,
    Claude,
    causes,
    jsonl,
    only,
    prompts,
    read,
    samples,
    tarred,
    zipped,
)
from transcripts import limits, reading
from transcripts.extract import Cause, Skipped, encode
from transcripts.files.reader import FileReader
from transcripts.reading import read_paths
from transcripts.selection import Selection

SAMPLES = samples("Water the rosés 🌹")
TEXTS = {name: data.decode() for name, data in SAMPLES.items() if name != "cursor database"}
GOOD = SAMPLES["claude"]
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "blank lines": lambda text: f"\n\n\n\n\n{text}\n\n".encode(),
    "colours": lambda text: re.sub(r"(?m)^.+$", "\x1b[1;32m\\g<0>\x1b[0m", text).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "zstd": lambda text: zstandard.compress(text.encode()),
    "zip from a Mac": lambda text: zipped(
        {"a/log": text.encode(), "__MACOSX/a/._log": b"\0\5", "a/.DS_Store": b"\0"}
    ),
    "tar.gz": lambda text: tarred({"./log": text.encode(), "./._log": b"\0\5"}),
}


@pytest.mark.parametrize("name", TEXTS)
def test_however_a_log_was_saved_it_reads_as_the_clean_file(name):
    clean = read(TEXTS[name])
    assert [way for way, save in SAVED_AS.items() if read(save(TEXTS[name])) != clean] == []


def test_a_torn_last_line_waits_and_a_broken_inner_line_is_counted():
    assert read(GOOD + b'{"type": "user", "mess') == read(GOOD)
    extract = read(b'ge": 1}\n' + GOOD + b"{oops\n" + bytes(Claude("b").user("more")))
    assert (len(prompts(extract)), extract.unknown_records) == (3, 2)


def test_records_that_share_a_line_are_all_read():
    assert read(GOOD + bytes(Claude("b").user("one").user("two")).replace(b"\n", b"")) == read(
        GOOD + bytes(Claude("b").user("one").user("two"))
    )


def test_half_an_emoji_or_a_bad_byte_does_not_cost_the_prompt():
    log = bytes(Claude().user("cut A").user("bad B").bash("x", "cut A", True))
    extract = read(log.replace(b"cut A", b"cut \\ud83d").replace(b"bad B", b"bad \xff"))
    assert prompts(extract) == ["cut ?", "bad \ufffd"]
    assert extract.sessions[0].turns[2].text == "Bash: x\ncut ?"


def test_jsonl_saved_as_one_array_is_read():
    assert only(json.dumps([json.loads(line) for line in GOOD.splitlines()], indent=1)) == only(GOOD)


def test_a_colour_code_inside_a_key_does_not_hide_it():
    assert prompts(read(Claude().user(f"{TOKEN[:9]}\x1b[0m{TOKEN[9:]}"))) == ["[GITHUB_TOKEN_1]"]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_one_bad_file_among_500_is_named_and_nothing_is_unpacked(pack, tmp_path):
    files = {f"../logs/{n}": Claude(n).user(f"prompt {n}") for n in range(500)}
    extract = read(("week", pack(files | {"empty": b"", "old.zst": zstandard.compress(GOOD)})))
    assert (len(extract.sessions), causes(extract)) == (501, [("week/empty", "empty")])
    assert [path.name for path in tmp_path.rglob("*")] == ["home"]


def locked_zip():
    data = bytearray(zipped({"log": GOOD}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return data


def claiming_tar():
    info = tarfile.TarInfo("log")
    info.size = limits.UNPACKED_BYTES + 1
    return gzip.compress(info.tobuf())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n\n", "empty"),
        (lambda: zipped({}), "empty"),
        (lambda: zipped({"log": GOOD})[:-30], "damaged"),
        (lambda: tarred({"log": GOOD})[:-200], "damaged"),
        (lambda: zipped({"log": GOOD}, zipfile.ZIP_BZIP2), "damaged"),
        (lambda: SAMPLES["gemini"][:-20], "damaged"),
        (lambda: SAMPLES["cursor database"][:5000], "damaged"),
        (lambda: GOOD + b"junk\n" * (limits.BROKEN_LINES + 1), "damaged"),
        (locked_zip, "encrypted"),
        (claiming_tar, "unpacks_too_large"),
        (lambda: zipped({"a": zipped({"b": zipped({"log": GOOD})})}), "nested_too_deep"),
        (lambda: b'{"a":' * 100_000, "nested_too_deep"),
        (lambda: gzip.compress(GOOD + b"\n" * 2 * limits.LINE_COUNT), "too_many_lines"),
    ],
)
def test_a_bad_file_is_named_with_its_cause_and_spares_the_good_one(make, cause):
    extract = read(make(), GOOD)
    assert ([skipped.cause for skipped in extract.skipped], len(extract.sessions)) == ([cause], 1)


@pytest.mark.parametrize(
    ("limit", "file", "cause"),
    [
        ("UPLOAD_BYTES", GOOD, "too_large"),
        ("DOCUMENT_BYTES", SAMPLES["gemini"], "too_large"),
        ("TEXT_BYTES", SAMPLES["scrollback"], "too_large"),
        ("JSON_VALUES", GOOD, "too_dense"),
        ("KEPT_CHARACTERS", GOOD, "too_dense"),
        ("LINE_BYTES", GOOD, "line_too_long"),
        ("LINE_COUNT", GOOD, "too_many_lines"),
        ("UNPACKED_BYTES", zipped({"log": GOOD}), "unpacks_too_large"),
        ("UNPACKED_BYTES", gzip.compress(GOOD), "unpacks_too_large"),
        ("UNPACKED_BYTES", zstandard.compress(GOOD), "unpacks_too_large"),
        ("FILE_COUNT", zipped(dict.fromkeys("abcd", GOOD)), "too_many_files"),
        ("FILE_COUNT", tarred(dict.fromkeys("abcd", GOOD)), "too_many_files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_limit_refuses_what_passes_it(limit, file, cause, monkeypatch):
    assert read(file).skipped == []
    monkeypatch.setattr(limits, limit, 3)
    assert causes(read(("file", file))) == [("file", cause)]


@pytest.mark.parametrize("cause", Cause.__args__)
def test_every_cause_is_explained_with_a_next_step(cause):
    assert len(re.findall(r"\.(?: |$)", explain(Skipped("file", cause), Catalogue()).why)) >= 2


@pytest.mark.skipif(os.name == "nt", reason="needs pipes and names of any bytes")
def test_a_folder_with_a_pipe_a_loop_and_an_odd_name_is_read(tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    (folder / "log").write_bytes(GOOD)
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe")
    (folder / "a\x1b[2Jb").write_text("junk")
    with contextlib.suppress(OSError):  # macOS allows only UTF-8
        (folder / os.fsdecode(b"z\xff")).write_text("junk")
    extract = read_paths([folder, tmp_path / "gone"], Selection(), SCRUBBER)
    assert len(extract.sessions) == 1
    assert (extract.skipped[0].file[-3:], extract.skipped[-1].cause) == ("/ab", "missing")
    assert encode(extract)


@pytest.mark.skipif(sys.platform != "linux", reason="only there is a worker forked")
@pytest.mark.parametrize("threads", [1, 2], ids=["forked", "spawned"])
@pytest.mark.parametrize("is_killed", [False, True])
def test_several_processes_give_what_one_gives_even_if_one_is_killed(
    tmp_path, monkeypatch, threads, is_killed
):
    for n, data in enumerate([*samples(f"use {TOKEN}").values(), b"junk"]):
        (tmp_path / str(n)).write_bytes(data)
    monkeypatch.setattr(reading, "_BYTES_PER_PROCESS", 1)
    alone = read_paths([tmp_path], Selection(), SCRUBBER)
    read, fork, here, others = FileReader.path, os.fork, os.getpid(), set(multiprocessing.active_children())
    read_here, workers = [], []

    def read_after_the_worker(*arguments):
        if os.getpid() == here and not read_here:
            workers.extend(one.pid for one in set(multiprocessing.active_children()) - others)
            if is_killed:
                os.kill(workers[0], signal.SIGKILL)
            os.waitid(os.P_PID, workers[0], os.WEXITED | os.WNOWAIT)
        read_here.append(arguments)
        return read(*arguments)

    monkeypatch.setattr(threading, "active_count", lambda: threads)
    monkeypatch.setattr(os, "fork", lambda: workers.append(fork()) or workers[-1])
    monkeypatch.setattr(FileReader, "path", read_after_the_worker)
    assert read_paths([tmp_path], Selection(), SCRUBBER, processes=2) == alone
    assert alone.sessions and alone.skipped
    assert is_killed or len(read_here) <= 1
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)


@pytest.mark.parametrize("ending", [b"", b"\n"])
def test_lines_of_any_length_are_read_whole(ending):
    texts = [f"say {'ы ' * length}{n}" for n, length in enumerate([1, 30_000, 2, 100_000, 21_000, 70_000])]
    log = Claude()
    for text in texts:
        log.user(text)
    assert [turn.text for turn in only(bytes(log).rstrip() + ending).prompts] == texts


def assert_sound(data):
    """Whatever went in, what comes out is printable, well addressed and readable again."""
    extract = read(data)
    assert extract.sessions or extract.skipped or extract.automated or b"sessions" in data
    for session in extract.sessions:
        assert re.fullmatch(r"[\w.-]+", session.id)
        assert [turn.n for turn in session.turns] == sorted({turn.n for turn in session.turns})
        assert not any(re.search(r"[\x00-\x08\x0b-\x1f]", turn.text + turn.target) for turn in session.turns)
    assert read(encode(extract)).sessions == extract.sessions


FUZZED = [
    *SAMPLES.values(),
    *(log() for log in more_agents.JSON_LOGS),
    zipped({"log": GOOD}),
    tarred({"log": GOOD}),
    zstandard.compress(GOOD),
    encode(read(GOOD)),
]


@settings(max_examples=400)
@given(
    st.sampled_from(FUZZED),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=4)), max_size=4),
)
def test_damaged_bytes_never_crash_a_reader(data, edits):
    for where, removed, inserted in edits:
        start = int(where * len(data))
        data = data[:start] + inserted + data[start + (removed or len(inserted)) :]
    assert_sound(data)


ODD = st.sampled_from([None, True, -1, 1e300, 10**30, "", "\x1b]0;x\a", [], [[]], [{}], ["x"], {}, {"a": []}])


def slots(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from slots(value[key])


@settings(max_examples=400)
@given(st.sampled_from([data for data in FUZZED if data.startswith(b"{")]), st.data())
def test_a_field_of_another_type_never_crashes_a_reader(data, draw):
    pretty = data.startswith(b"{\n")
    records = [json.loads(line) for line in ([data] if pretty else io.BytesIO(data))]
    for holder, key in draw.draw(st.lists(st.sampled_from(list(slots(records))), min_size=1, max_size=3)):
        holder[key] = draw.draw(ODD)
    assert_sound(jsonl(records))
