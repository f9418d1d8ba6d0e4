"""Cuts a long text to the size of result that the host takes, and notes which pages it has fetched."""

from bot.mcp import directions
from bot.mcp.directions import Misuse

# Claude Code takes what a tool declares. Codex cuts the middle out of a result over 10,000 tokens, which
# it counts as four bytes each, and a script may print the result as JSON.
DECLARED_SIZE = 160_000
_USUAL_SIZE = 30_000
_MARGIN = 500


class Pages:
    def __init__(self, host: str) -> None:
        self.size = DECLARED_SIZE if host == "claude-code" else _USUAL_SIZE
        self._pages: dict[str, list[str]] = {}
        self._fetched: dict[str, set[int]] = {}

    def __contains__(self, id: str) -> bool:
        return id in self._pages

    def add(self, id: str, text: str) -> None:
        self._pages[id], self._fetched[id] = _cut(text.encode(), self.size - _MARGIN), set()

    def fetch(self, id: str, number: int) -> str:
        pages = self._pages[id]
        if not 1 <= number <= len(pages):
            raise Misuse(directions.no_such_page(len(pages)))
        self._fetched[id].add(number)
        return directions.page(id, number, len(pages), pages[number - 1])

    def unread(self, id: str) -> list[int]:
        if id not in self:
            return [1]
        return [number for number in range(1, len(self._pages[id]) + 1) if number not in self._fetched[id]]

    def clear(self) -> None:
        self._pages.clear()
        self._fetched.clear()


def _cut(data: bytes, size: int) -> list[str]:
    """Cuts at the end of a line where one is near, and never inside a character."""
    pages = []
    while len(data) > size:
        end = data.rfind(b"\n", size // 2, size) + 1 or size
        pages.append(data[:end].decode(errors="ignore"))
        data = data[len(pages[-1].encode()) :]
    return [*pages, data.decode()]
