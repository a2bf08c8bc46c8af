"""Answers gRPC calls with a service's methods: access, deadlines, status codes, logs, metrics."""

import os
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any

import grpc

from tagsense.core.calls import Call, current_call
from tagsense.core.errors import FailedPreconditionError, TagsenseError
from tagsense.server.access import Gate
from tagsense.server.methods import Method, full_name, methods_of
from tagsense.server.remote import HOPS, MOST_HOPS, OWN_ERROR, READ_ONLY, REQUEST_ID
from tagsense.server.telemetry import Metrics, log

# Longer details overflow gRPC's metadata, which then hides the real status.
_MOST_DETAILS = 600
_NO_DEADLINE = 1e8  # gRPC reports a missing deadline as a very distant one


def handler_for(name: str, service: Any, gate: Gate, metrics: Metrics) -> Any:
    handlers = {
        method.path.rpartition("/")[2]: getattr(grpc, f"{method.shape}_rpc_method_handler")(
            _behaviour(method, getattr(service, method.name), gate, metrics),
            request_deserializer=method.request.FromString,
            response_serializer=method.response.SerializeToString,
        )
        for method in methods_of(name)
    }
    return full_name(name), handlers


def _behaviour(method: Method, answer: Callable[[Any], Any], gate: Gate, metrics: Metrics) -> Any:
    def unary(request: Any, context: Any) -> Any:
        with _Exchange(method, context, metrics) as exchange:
            exchange.admit(gate)
            return answer(request)

    def stream(request: Any, context: Any) -> Iterator[Any]:
        with _Exchange(method, context, metrics) as exchange:
            exchange.admit(gate)
            yield from answer(request)

    return stream if method.shape.endswith("stream") else unary


class _Exchange:
    def __init__(self, method: Method, context: Any, metrics: Metrics) -> None:
        self._method, self._context, self._metrics = method, context, metrics
        self._start = time.monotonic()
        self._metadata = dict(context.invocation_metadata())
        self._id = self._metadata.get(REQUEST_ID, "")[:64] or os.urandom(8).hex()

    def __enter__(self) -> "_Exchange":
        return self

    def admit(self, gate: Gate) -> None:
        restricted = gate.admit(self._metadata.get("authorization", ""), self._method.read_only)
        hops = self._metadata.get(HOPS, "0")
        if len(hops) != 1 or not "0" <= hops < str(MOST_HOPS):
            raise FailedPreconditionError(
                "The servers pass this call round in a circle. Check their TAGSENSE_*_SERVER."
            )
        left = self._context.time_remaining()
        deadline = self._start + left if left < _NO_DEADLINE else float("inf")
        current_call.set(
            Call(self._id, deadline, int(hops) + 1, restricted or READ_ONLY in self._metadata)
        )

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        code, details = self._status(error) if error else ("OK", "")
        seconds, name = time.monotonic() - self._start, self._method.path[len("/tagsense.v1.") :]
        self._metrics.record(name, code, seconds)
        # Details stay out of the log, as they can name users and their tags.
        log("request", request_id=self._id, method=name, code=code, ms=round(seconds * 1000, 2))
        if details:
            self._context.set_trailing_metadata(((OWN_ERROR, "1"), (REQUEST_ID, self._id)))
            self._context.abort(grpc.StatusCode[code], details[:_MOST_DETAILS])

    def _status(self, error: BaseException) -> tuple[str, str]:
        if isinstance(error, GeneratorExit | grpc.RpcError):  # the caller went away
            return "CANCELLED", ""
        if isinstance(error, TagsenseError):
            return error.code, str(error)
        log("failure", request_id=self._id, trace="".join(traceback.format_exception(error)))
        return "INTERNAL", f"The server failed. Its log has the cause, under request {self._id}."
