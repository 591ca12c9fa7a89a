"""The server's log. It holds no students' text, no addresses and no secrets.

Our own messages never mention them. An exception's message may quote anything, so only its type and its
frames are logged.
"""

import logging
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime

import orjson

_OURS = __name__.rpartition(".cli.")[0]
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
_LINE = "%(asctime)s %(levelname)s %(message)s"


def _trace(error: BaseException) -> Iterator[str]:
    yield "Traceback (most recent call last):"
    for frame in traceback.extract_tb(error.__traceback__):
        yield f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}'
    # A worker process sends its own frames as a note.
    for note in getattr(error, "__notes__", ()):
        yield from (line for line in note.splitlines() if line.startswith('  File "'))
    yield type(error).__qualname__
    if isinstance(error, BaseExceptionGroup):
        for part in error.exceptions:
            yield from _trace(part)


class Discreet(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        # After its first line, asyncio describes sockets, with their peers.
        message = record.getMessage().partition("\n")[0]
        error = record.exc_info[1] if record.exc_info else None
        trace = list(_trace(error)) if error else []
        if not self._as_json:
            return "\n".join([f"{self.formatTime(record)} {record.levelname} {message}", *trace])
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": message,
        }
        if record.name.startswith(_OURS):
            entry |= {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if trace:
            entry["exception"] = "\n".join(trace)
        return orjson.dumps(entry, default=str).decode()


def configure(style: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter(_LINE) if style == "debug" else Discreet(as_json=style == "json"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    if style == "json":
        logging.getLogger(_OURS).setLevel(logging.INFO)
