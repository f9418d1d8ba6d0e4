"""A loopback model that follows a script. It speaks Anthropic's, OpenAI's and Google's streaming APIs."""

import json
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from uuid import uuid4

INPUT_TOKENS, OUTPUT_TOKENS = 100, 10  # of every answer
UNSCRIPTED = "Noted."

Event = dict[str, Any]


@dataclass(frozen=True)
class Call:
    """A tool call. Its arguments are text for a tool that takes code, as Codex's `exec` does."""

    tool: str
    arguments: dict[str, Any] | str


Answer = str | Call


class ScriptedModel(ThreadingHTTPServer):
    """Use it in a `with` block. `requests` holds the body of each request so far."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[str] = []
        self.answers: deque[Answer] = deque()
        self._prompt = ""
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def expect(self, prompt: str, *answers: Answer) -> None:
        """Sets the answers to the next requests that hold the prompt."""
        self._prompt, self.answers = json.dumps(prompt)[1:-1], deque(answers)

    def answer(self, request: Event) -> Answer:
        """Returns the next answer. A request on the side, such as one for a title, gets UNSCRIPTED."""
        self.requests.append(body := json.dumps(request))
        has_tools = request.get("tools") or '"additional_tools"' in body
        on_the_side = not has_tools or "format" in request.get("text", {})
        if on_the_side or not self.answers or self._prompt not in body:
            return UNSCRIPTED
        return self.answers.popleft()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedModel

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        stream = _STREAMS.get(self.path.partition("?")[0].replace(":", "/").rpartition("/")[2])
        if not stream:
            self.send_error(404)
        else:
            with suppress(ConnectionError):  # an agent drops the requests that it no longer needs
                self.send_response(200)
                self.send_header("Content-Type", "text/event-stream")
                self.end_headers()
                for event in stream(self.server.answer(request)):
                    name = f"event: {event['type']}\n" if "type" in event else ""
                    self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def _anthropic(answer: Answer) -> Iterator[Event]:
    usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
    message = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant", "model": "scripted"}
    block: Event
    if isinstance(answer, Call):
        block = {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": answer.tool, "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(answer.arguments)}, "tool_use"
    else:
        block, delta, stop = {"type": "text", "text": ""}, {"type": "text_delta", "text": answer}, "end_turn"
    yield {"type": "message_start", "message": {**message, "content": [], "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}
    yield {"type": "message_stop"}


def _openai(answer: Answer) -> Iterator[Event]:
    name = uuid4().hex
    item: Event
    if isinstance(answer, str):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": answer}]}
    elif isinstance(answer.arguments, str):
        item = {"type": "custom_tool_call", "call_id": name, "name": answer.tool, "input": answer.arguments}
    else:
        arguments = json.dumps(answer.arguments)
        namespace, _, tool = answer.tool.rpartition(".")
        item = {"type": "function_call", "call_id": name, "name": tool, "arguments": arguments}
        item |= {"namespace": namespace} if namespace else {}
    usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS}
    usage["total_tokens"] = sum(usage.values())
    yield {"type": "response.created", "response": {"id": name}}
    yield {"type": "response.output_item.done", "output_index": 0, "item": {"id": f"item_{name}", **item}}
    yield {"type": "response.completed", "response": {"id": name, "usage": usage}}


def _google(answer: Answer) -> Iterator[Event]:
    part: Event = {"text": answer}
    if isinstance(answer, Call):
        part = {"functionCall": {"name": answer.tool, "args": answer.arguments}}
    yield {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": INPUT_TOKENS, "candidatesTokenCount": OUTPUT_TOKENS},
    }


_STREAMS = {"messages": _anthropic, "responses": _openai, "streamGenerateContent": _google}
