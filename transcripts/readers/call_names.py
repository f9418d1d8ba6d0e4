"""Translates more agents' names for tools and arguments into those that `transcripts.tools` knows."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from transcripts.readers import loose

_TOOLS = {
    "bash": "execute execute_bash execute_cmd execute_command run_command run_commands",
    "read": "read_files fs_read view_file view_file_outline view_code_item look_at",
    "edit": "editor patch fs_write write_to_file replace_file_content multi_replace_file_content code_action "
    "undo_edit editedexistingfile newfilecreated filedeleted applieddiff insertcontent searchandreplace",
    "search": "find finder find_by_name search_web read_url_content read_web_page fetch_web_content fetchurl "
    "codesearch searchfiles listfilestoplevel listfilesrecursive listcodedefinitionnames",
    "task": "oracle librarian subagent use_subagent invoke_subagent browser_subagent newtask",
    "askuser": "question followup ask_followup_question exitspecmode plan_exit",
}
_KNOWN_TOOLS = {name: known for known, names in _TOOLS.items() for name in names.split()}
_KNOWN_ARGUMENTS = {
    **dict.fromkeys(("CommandLine", "commands"), "command"),
    **dict.fromkeys(("AbsolutePath", "TargetFile", "DirectoryPath", "directory_path"), "path"),
    **dict.fromkeys(("files", "file_paths", "operations", "fileName"), "path"),
    **dict.fromkeys(("Query", "Pattern", "queries", "regex", "filePattern", "patterns"), "query"),
    "Url": "url",
    "patchText": "patch",
}
_DRIVE = re.compile(r"\A/(?=[A-Za-z]:)")


def known_tool(name: str) -> str:
    return _KNOWN_TOOLS.get(name.lower(), name)


def known_arguments(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Adds the known names. A list of commands is joined; of any other list, the first stands for all."""
    known = dict(arguments)
    for name, known_name in _KNOWN_ARGUMENTS.items():
        if value := arguments.get(name):
            values = value if isinstance(value, list) else [value]
            texts = [loose.text(one) or loose.text(one, known_name) for one in values]
            known.setdefault(known_name, "\n".join(texts) if known_name == "command" else texts[0])
    return known | {"path": path_of(loose.text(known, "path"))}


def path_of(address: str) -> str:
    """Returns the path of a `file://` address, and any other text as it is."""
    if not address.startswith("file://"):
        return address
    return _DRIVE.sub("", unquote(address.removeprefix("file://")))
