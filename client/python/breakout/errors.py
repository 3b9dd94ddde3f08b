"""What can go wrong between a player and a server."""

CLOSE_REASONS = (
    "other", "left", "timed out", "shutting down", "server full", "address full",
    "no common version", "protocol error", "too much waiting", "wrong password", "kicked",
    "banned", "replaced", "draining", "too many attempts", "overloaded")


class Closed(ConnectionError):
    """The connection has ended, or was refused. `reason` is one of CLOSE_REASONS."""

    def __init__(self, reason: str, text: str = "") -> None:
        super().__init__(text if text and reason == "other" else
                         f"{reason}: {text}" if text else reason)
        self.reason, self.text = reason, text


class Refused(Exception):
    """The server would not do what was asked. `kind` is that of its notice."""

    def __init__(self, kind: int, text: str) -> None:
        super().__init__(text)
        self.kind, self.text = kind, text


class WaitTimeout(TimeoutError):
    """A wait ran out of time. Its message says what each player last saw."""


class ProtocolError(Exception):
    """The server sent what the protocol does not allow."""
