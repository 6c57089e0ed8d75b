"""Stands in for `select`, over stand-ins that have ready()."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

POLLIN, POLLOUT = 1, 4


class _Poll:
    _stream: "Any" = None

    def register(self, stream: "Any", events: int) -> None:
        self._stream = stream
        self._found = ((stream, events),)

    def ipoll(self, timeout: int) -> "tuple[Any, ...]":
        return self._found if self._stream and self._stream.ready() else ()

    poll = ipoll


poll = _Poll
