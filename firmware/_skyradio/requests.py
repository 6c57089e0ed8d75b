"""Answers a request from either link. No request, however wrong, disturbs the sound."""

import errno

from _skyradio import wire
from _skyradio.loading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _skyradio.radio import Radio
    from _skyradio.transfer import Transfer

_HEAD, _BEGIN = wire.REQUESTS.index("head"), wire.REQUESTS.index("begin")
_NO_SPACE = 28  # ENOSPC, which the board's errno does not name.


class Requests:
    def __init__(self, radio: "Radio") -> None:
        self._radio = radio
        self._transfer: Transfer | None = None
        radio.storage.on_release.append(self._card_released)
        # There is one large buffer, and whoever holds it is the one who may change the card.
        self._spare = bytearray(wire.LARGE_FRAME)
        self._holder: wire.Reader | None = None

    def answer(
        self, asker: wire.Reader, operation: int, protocol: int, payload: memoryview
    ) -> "tuple[int, bytes]":
        self._radio.player.pump()
        restarts = self._radio.storage.restarts
        try:
            if protocol != wire.PROTOCOL:
                raise ValueError("protocol")
            return wire.DONE, self._serve(asker, operation, payload) or b""
        except OSError as error:
            reason = self._card_error(error)
        except ValueError as error:
            reason = str(error)
        except Exception as error:
            # The player may have restarted the card in the middle of this.
            reason = "card error" if self._radio.storage.restarts != restarts else repr(error)
        return wire.REFUSED, reason.encode()

    def _serve(self, asker: wire.Reader, operation: int, payload: memoryview) -> "bytes | None":
        name = wire.REQUESTS[operation]
        if name == "bye":
            self.release(asker)
            return None
        if operation >= _HEAD and self._radio.storage.condition != "ready":
            raise ValueError(self._radio.storage.condition)
        if operation == _BEGIN:
            self.release(self._holder)
            self._holder = asker
            self._exchange(asker)
        elif operation > _BEGIN and asker is not self._holder:
            raise ValueError("overtaken")
        answer: bytes | None = getattr(self._server(operation, len(payload)), name)(payload)
        return answer

    def _server(self, operation: int, size: int) -> object:
        """The transfer stays loaded for as long as a host is there, and the others for one request."""
        name = wire.REQUESTS[operation]
        if name == "log":
            return self._radio.memory.nvs()
        if name == "status" and size:
            from _skyradio.channels import ChannelStatus

            unload("channels")
            return ChannelStatus(self._radio)
        if name in ("clock", "control"):
            from _skyradio.remote import Remote

            unload("remote")
            return Remote(self._radio)
        if operation < _HEAD:
            from _skyradio.status import Status

            unload("status")
            return Status(self._radio)
        if self._transfer is None:
            from _skyradio.transfer import Transfer

            unload("transfer")
            self._transfer = Transfer(self._radio)
        return self._transfer

    def end_transfer(self) -> None:
        if self._transfer:
            self._transfer.close()
            self._transfer = None

    def _card_released(self) -> None:
        if self._transfer:
            self._transfer.forget()

    def release(self, asker: "wire.Reader | None") -> None:
        if asker and asker is self._holder:
            self.end_transfer()
            self._holder = None
            self._exchange(asker)

    def _exchange(self, reader: wire.Reader) -> None:
        reader.buffer, self._spare = self._spare, reader.buffer
        reader.reset()

    def _card_error(self, error: OSError) -> str:
        self.end_transfer()
        if error.errno == errno.ENOENT:
            return "no file"
        if error.errno in (_NO_SPACE, errno.EACCES):  # FAT says "denied" when a folder cannot grow.
            return "full"
        self._radio.memory.log("card error in a sync: " + repr(error))
        self._radio.player.pump()
        return "card error" if self._radio.storage.recover() else "missing"
