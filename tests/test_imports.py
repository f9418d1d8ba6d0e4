"""Which way imports run among the tests and the benchmarks."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def imports_in(folder):
    """Each (file, dotted name) that the Python files under a folder import."""
    for path in (ROOT / folder).rglob("*.py"):
        for name in re.findall(r"^\s*(?:from|import) ([\w.]+)", path.read_text(encoding="utf-8"), re.M):
            yield path.relative_to(ROOT).as_posix(), name


def test_tests_import_nothing_from_the_benchmarks():
    assert [(file, name) for file, name in imports_in("tests") if name.startswith("benchmarks")] == []


def test_benchmarks_import_only_the_support_modules_and_loopback_servers():
    packages = {
        ".".join(name.split(".")[:2]) for _, name in imports_in("benchmarks") if name.startswith("tests")
    }
    assert packages == {"tests.support", "tests.loopback"}


def test_no_file_imports_from_a_test_file():
    assert [(file, name) for file, name in imports_in("tests") if re.match(r"tests\..*\btest_", name)] == []


def test_no_field_of_a_record_hides_a_type_that_its_annotations_name():
    """From Python 3.14 annotations are read late, so in `date: date` the second is then the field itself."""
    hidden = []
    packages = ("bot", "coach", "coach_prompts", "handlers", "reports", "scheduler", "storage", "transcripts")
    for path in (path for package in packages for path in (ROOT / package).rglob("*.py")):
        for record in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(record, ast.ClassDef):
                fields = [one for one in record.body if isinstance(one, ast.AnnAssign)]
                names = {one.target.id for one in fields}
                names |= {one.name for one in record.body if isinstance(one, ast.FunctionDef)}
                used = {n.id for one in fields for n in ast.walk(one.annotation) if isinstance(n, ast.Name)}
                hidden += [f"{path.name}: {record.name}.{name}" for name in names & used]
    assert hidden == []
