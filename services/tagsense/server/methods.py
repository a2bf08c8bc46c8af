"""The calls of each service, from its proto."""

import re
from importlib import import_module
from typing import Any, NamedTuple

from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message_factory import GetMessageClass


class Method(NamedTuple):
    path: str
    name: str  # of the Python method that answers it
    shape: str  # as gRPC's Python names have it, such as `unary_stream`
    request: Any
    response: Any
    read_only: bool


def _descriptor(service: str) -> Any:
    (descriptor,) = import_module(f"tagsense.v1.{service}_pb2").DESCRIPTOR.services_by_name.values()
    return descriptor


def full_name(service: str) -> str:
    return str(_descriptor(service).full_name)


def methods_of(service: str) -> list[Method]:
    def side(streaming: bool) -> str:
        return "stream" if streaming else "unary"

    return [
        Method(
            path=f"/{full_name(service)}/{method.name}",
            name=re.sub("(?<=.)(?=[A-Z])", "_", method.name).lower(),
            shape=f"{side(method.client_streaming)}_{side(method.server_streaming)}",
            request=GetMessageClass(method.input_type),
            response=GetMessageClass(method.output_type),
            read_only=method.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS,
        )
        for method in _descriptor(service).methods
    ]
