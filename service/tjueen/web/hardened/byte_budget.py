"""Limits the memory that a worker spends on request and response bodies, which a slow client can tie up for long."""

from collections.abc import Iterator
from contextlib import ExitStack

from flask import Flask, Response
from werkzeug.exceptions import ServiceUnavailable

from tjueen.web.problems import refusal_response

UNCOUNTED_BYTES = 8 * 1024  # a body up to this size needs no reservation
MAX_SMALL_BODY = 256 * 1024  # enough for the page, the spec or an analysis
BUDGET = 24 * 1024 * 1024
BUDGET_FOR_SMALL_BODIES = BUDGET + 8 * 1024 * 1024  # higher, so that large bodies cannot crowd out small ones
PIECE_BYTES = 64 * 1024


class ByteBudget:
    """Counts the bytes that are held in memory, either for requests or for responses."""

    def __init__(self) -> None:
        self._reserved = 0

    def reserve(self, size: int) -> ExitStack:
        """Reserve `size` bytes, or raise a 503 if the budget is already spent.

        Close the result to release them. Closing it again does nothing.
        """
        if self._reserved >= (BUDGET if size > MAX_SMALL_BODY else BUDGET_FOR_SMALL_BODIES):
            raise ServiceUnavailable
        self._reserved += size
        reservation = ExitStack()
        reservation.callback(self._release, size)
        return reservation

    def _release(self, size: int) -> None:
        self._reserved -= size


def budget_responses(app: Flask) -> None:
    """Count each large response against a budget until it is sent, or answer 503 if the budget is spent."""
    budget = ByteBudget()

    @app.after_request  # the last to be added runs first, so a refusal here gets its CORS headers
    def reserve_memory(response: Response) -> Response:
        size = response.content_length or 0
        if size <= UNCOUNTED_BYTES or response.direct_passthrough:  # the latter is a file, sent from the disk
            return response
        try:
            reservation = budget.reserve(size)
        except ServiceUnavailable as busy:
            return refusal_response(busy)
        response.response = _in_pieces(response.get_data(), reservation)
        response.call_on_close(reservation.close)
        return response


def _in_pieces(body: bytes, reservation: ExitStack) -> Iterator[bytes]:
    """Yield the body piece by piece, and then release its reservation.

    The write timeout applies to each piece, so a slow client gets everything, and one that stops reading is dropped.
    """
    with reservation:
        for start in range(0, len(body), PIECE_BYTES):
            yield body[start : start + PIECE_BYTES]
