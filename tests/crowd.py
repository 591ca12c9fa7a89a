"""Thousands of phones on raw sockets, cheap enough that the server is what gets measured."""

import json
import re
import selectors
import socket
import struct
import time
import zlib

from server.cli.listener import raise_open_file_limit

PATIENCE = 120
ARRIVING_AT_ONCE = 500
_TEXT, _COMPRESSED_TEXT, _PING = 0x81, 0xC1, 0x89
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


def http(method, path, token=None, body=None):
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: hall\r\nContent-Type: application/json\r\n"
    head += "Accept-Encoding: gzip\r\n" if ".svg" in path else ""
    head += f"Authorization: Bearer {token}\r\n" if token else ""
    return f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content


def masked(payload, opcode=1):
    """A client's frame. A mask of zeros leaves the payload as it is."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


class Line:
    """One connection. `heard` gets each HTTP body or WebSocket message, and None at the end."""

    def __init__(self, crowd, port, request, heard, upgrade=False):
        self.crowd, self.heard, self.buffer = crowd, heard, b""
        self.parse = self._handshake if upgrade else self._response
        self.socket = socket.socket()
        # Closing by reset leaves no TIME_WAIT, which would use up the ports.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.connect(("127.0.0.1", port))
        self.socket.sendall(request)
        crowd.selector.register(self.socket, selectors.EVENT_READ, self)

    def readable(self):
        try:
            data = self.socket.recv(65536)
        except ConnectionError:
            data = b""
        if not data:
            self.close()
            self.heard(None)
            return
        self.buffer += data
        self.parse()

    def _response(self):
        head, found, body = self.buffer.partition(b"\r\n\r\n")
        if found and len(body) >= int(re.search(rb"content-length: (\d+)", head)[1]):
            self.buffer, self.status = b"", int(head[9:12])
            self.heard(body)

    def _handshake(self):
        head, found, rest = self.buffer.partition(b"\r\n\r\n")
        if found:
            assert head.startswith(b"HTTP/1.1 101"), head
            self.buffer, self.parse = rest, self.frames
            # Browsers offer compression, and it is up to the server.
            self.inflater = zlib.decompressobj(-15) if b"permessage-deflate" in head else None
            self.frames()

    def frames(self):
        buffer = self.buffer
        while len(buffer) >= 2:
            start, size = 2, buffer[1]
            if size == 126:
                start, size = 4, int.from_bytes(buffer[2:4])
            if len(buffer) < start + size:
                break
            head, payload, buffer = buffer[0], buffer[start : start + size], buffer[start + size :]
            if head == _TEXT:
                self.heard(payload)
            elif head == _COMPRESSED_TEXT:
                self.heard(self.inflater.decompress(payload + b"\0\0\xff\xff"))
            elif head == _PING:
                self.socket.send(masked(payload, opcode=10))
        self.buffer = buffer

    def close(self):
        if self.socket.fileno() >= 0:
            self.crowd.selector.unregister(self.socket)
            self.socket.close()


class Phone:
    def __init__(self, crowd, port, code):
        self.crowd, self.port, self.code = crowd, port, code
        self.token = self.line = self.last = None
        self.saved = []
        """The `saved` messages, as bytes."""

    def arrive(self):
        if self.token is None:
            joining = http("POST", "/api/join", body={"code": self.code})
            self.line = Line(self.crowd, self.port, joining, self._joined)
            return
        request = (
            f"GET /ws/{self.code} HTTP/1.1\r\nHost: hall\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
            f"Authorization: Bearer {self.token}\r\n\r\n"
        )
        self.line = Line(self.crowd, self.port, request.encode(), self._heard, upgrade=True)

    def _joined(self, body):
        self.token = json.loads(body)["token"]
        self.line.close()
        self.arrive()

    def _heard(self, message):
        crowd = self.crowd
        if message is not None and message.startswith(b'{"type":"saved"'):
            self.saved.append(message)
        if self in crowd.waiting and (message is None or crowd.awaited.search(message)):
            self.last = message
            crowd.waiting.discard(self)


class Crowd:
    nap = 1
    """With 0 it polls without sleeping. Waking a local process costs the sender more than the send itself."""
    idle = 0
    """Seconds spent in polls that found nothing."""

    def __init__(self, phones=()):
        """`phones` are pairs of a port and a session id."""
        raise_open_file_limit()
        self.selector = selectors.DefaultSelector()
        self.phones = [Phone(self, port, code) for port, code in phones]
        self.waiting, self.awaited = set(), None

    def expect(self, pattern, phones=None):
        self.awaited, self.waiting = re.compile(pattern), set(self.phones if phones is None else phones)

    def pump(self, timeout=None):
        started = time.perf_counter()
        ready = self.selector.select(Crowd.nap if timeout is None else timeout)
        if not ready:
            Crowd.idle += time.perf_counter() - started
        for key, _ in ready:
            key.data.readable()

    def run(self, until=None):
        """Until each phone has heard what is expected, or has lost its connection."""
        deadline = time.monotonic() + PATIENCE
        while not until() if until else self.waiting:
            assert time.monotonic() < deadline, f"{len(self.waiting)} are still waiting."
            self.pump()

    def rest(self, seconds):
        self.expect(b"^$", ())
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.pump(left)

    def arrive(self, phones=None):
        """Joins, or reconnects, until each has the session's state."""
        self.expect(b'"type":"state"', ())
        for phone in self.phones if phones is None else phones:
            if phone.line:
                phone.line.close()
            self.waiting.add(phone)
            phone.arrive()
            self.run(until=lambda: len(self.waiting) < ARRIVING_AT_ONCE)
        self.run()

    def answers(self, n=1, value=lambda position: [position % 3]):
        """Each phone's answer to the round in the last message that it waited for, ready to send."""
        rounds = {last: json.loads(last)["round"] for last in {phone.last for phone in self.phones}}
        return [
            masked(
                json.dumps(
                    {"type": "answer", "round": rounds[phone.last], "n": n, "value": value(i)}
                ).encode()
            )
            for i, phone in enumerate(self.phones)
        ]

    def send(self, frames):
        """`frames` is a list with one for every phone, or a mapping from some phones."""
        frames = frames if isinstance(frames, dict) else dict(zip(self.phones, frames, strict=True))
        self.expect(b'"type":"(saved|refused)"', frames)
        for phone, frame in frames.items():
            try:
                phone.line.socket.send(frame)
            except OSError:
                phone.line.close()
                phone.line.heard(None)

    def insist(self, frames, meanwhile):
        """Sends the answers, has something go wrong, and then does as phones do until each is saved."""
        unsaved = dict(zip(self.phones, frames, strict=True))
        self.send(unsaved)
        meanwhile()
        for _ in range(100):
            self.run()
            unsaved = {
                phone: frame for phone, frame in unsaved.items() if b'"saved"' not in (phone.last or b"")
            }
            lost = [phone for phone in self.phones if phone.line.socket.fileno() < 0]
            if not unsaved and not lost:
                return
            self.arrive(lost)
            self.send(unsaved)
        raise AssertionError(f"{len(unsaved)} answers were never saved.")

    def request(self, port, request):
        """Starts one HTTP request. Its body is appended to the list returned."""
        bodies = []

        def heard(body):
            line.close()
            bodies.append(body)

        line = Line(self, port, request, heard)
        return bodies

    def fetch(self, port, requests):
        """The bodies of many requests, all under way at once."""
        return self.collect([self.request(port, request) for request in requests])

    def collect(self, replies):
        for reply in replies:
            self.run(until=reply.__len__)
        return [reply[0] for reply in replies]

    def close(self):
        for key in list(self.selector.get_map().values()):
            key.data.close()
        self.selector.close()
