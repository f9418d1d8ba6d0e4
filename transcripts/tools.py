"""What a tool call does and to what, whichever agent named the tool."""

import re
import shlex
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from transcripts.session import ToolAction

_TOOLS: dict[ToolAction, str] = {
    "shell": "bash shell powershell shellcommand execcommand localshell containerexec runterminalcmd "
    "runterminalcommand runshellcommand runinterminal",
    "read": "read readfile readmanyfiles notebookread view viewimage",
    "edit": "edit multiedit write notebookedit applypatch editfile writefile createfile deletefile delete "
    "replace strreplace searchreplace replacestring replacestringinfile multireplacestring "
    "multireplacestringinfile insertedit inserteditintofile editnotebook update create",
    "search": "grep glob ls list search rg websearch webfetch fetch codebasesearch semanticsearch grepsearch "
    "filesearch globfilesearch listdir listdirectory searchfilecontent googlewebsearch findfiles "
    "findtextinfiles searchcodebase ripgreprawsearch",
    "delegate": "task agent explore spawnagent runsubagent",
    "ask": "askuserquestion exitplanmode askquestion askuser requestuserinput",
}
_ACTIONS = {name: action for action, names in _TOOLS.items() for name in names.split()}

_PATHS = ("file_path", "path", "filePath", "target_file", "targetFile", "relativeWorkspacePath")
_MORE_PATHS = ("absolute_path", "notebook_path", "target_directory", "dir_path")
# Only these arguments are ever kept. The others hold file contents.
_TARGETS: dict[ToolAction, tuple[str, ...]] = {
    "shell": ("command", "cmd"),
    "read": _PATHS + _MORE_PATHS,
    "edit": _PATHS + _MORE_PATHS,
    "search": ("pattern", "glob_pattern", "query", "search_term", "url", *_PATHS, *_MORE_PATHS),
    "delegate": ("description", "agent_type"),
    "ask": ("questions", "question"),
    "other": ("skill", "url", "query", *_PATHS),
}
ARGUMENTS = sorted({name for names in _TARGETS.values() for name in names})

_PATCHED_FILE = re.compile(r"\n\*\*\* (?:Add|Update|Delete) File: (.+)")
_PATCH = re.compile(r"\*\*\* Begin Patch.*?(?:\*\*\* End Patch|\Z)", re.DOTALL)
_HEREDOC = re.compile(r"""(?<!<)<<-?[ \t]{0,9}['"\\]?([A-Za-z_][\w-]*)|@(['"])$""")


def describe(tool: str, arguments: Mapping[str, Any] | str, folder: str) -> tuple[ToolAction, str]:
    """Returns a call's action and its target: the command, path or pattern.

    `arguments` is a string where the log holds only a patch, or the call as a screen showed it.
    """
    action = action_of(tool)
    if isinstance(arguments, str):
        target = "" if action == "other" else arguments
    else:
        target = ""
        for name in _TARGETS[action]:
            if value := arguments.get(name):
                target = value if isinstance(value, str) else _list_as_text(value)
                break
        else:
            if action == "edit":
                target = str(arguments.get("input") or arguments.get("patch") or "")
    if action in ("shell", "edit") and "*** Begin Patch" in target:
        if action == "edit" or target.lstrip().startswith("apply_patch"):
            paths = _PATCHED_FILE.findall(f"\n{target}")
            return "edit", ", ".join(relative(path.strip(), folder) for path in paths)
        target = _PATCH.sub("…", target)
    if action == "shell":
        return action, without_contents(target.strip())
    if action == "edit" and "\n" in target:
        return action, ""
    return action, relative(target, folder)


@lru_cache(maxsize=1024)
def action_of(tool: str) -> ToolAction:
    name = re.sub(r"^(?:copilot_|functions\.)|_v\d$|[\W_]", "", tool.lower())
    return _ACTIONS.get(name, "other")


def relative(path: str, folder: str) -> str:
    if len(folder) > 1 and path.startswith(folder) and path[len(folder) : len(folder) + 1] in ("/", "\\"):
        return path[len(folder) + 1 :].replace("\\", "/")
    return path


def without_contents(command: str) -> str:
    """Removes the bodies of here-documents from a command, since they are file contents."""
    if "\n" not in command:
        return command
    kept: list[str] = []
    end = None
    for line in command.split("\n"):
        if end is None:
            kept.append(line)
            if opened := _HEREDOC.search(line.rstrip()):
                end = re.compile(rf"\s*{opened[1]}[\s)\"']*$" if opened[1] else f"{opened[2]}@")
                kept.append("…")
        elif end.match(line):
            kept.append(line)
            end = None
    return "\n".join(kept)


def _list_as_text(value: object) -> str:
    """Joins a command that is given as a list of words, or a menu's questions."""
    if not isinstance(value, list):
        return ""
    if isinstance(value[0], dict):
        asked = (item.get("question") or item.get("prompt") for item in value if isinstance(item, dict))
        return " ".join(question for question in asked if isinstance(question, str))
    words = [str(word) for word in value]
    if len(words) >= 3 and words[-2].lower() in ("-c", "-lc", "-command") and words[0].endswith(_SHELLS):
        return words[-1]
    return "\n".join(words) if words[0] == "apply_patch" else shlex.join(words)


_SHELLS = ("sh", "powershell", "powershell.exe", "pwsh.exe")
