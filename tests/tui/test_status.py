import asyncio
import signal

import pytest

from tagsense.client import Client
from tagsense.tui import status
from tagsense.v1.status_pb2 import GetStatusResponse, ServiceStatus
from tests.servers import Server


@pytest.fixture(autouse=True)
def _quick_checks(monkeypatch):
    monkeypatch.setattr(status, "INTERVAL", 0.3)


async def test_embedded_it_says_so_and_how_to_connect(operate):
    async with operate() as operator:
        await operator.press("5")
        screen = await operator.sees(
            "Embedded", "tagsense --server 127.0.0.1:50051", "Redis is off", "contextualisation"
        )
        assert screen.count("✓ ready") == 5


async def test_it_shows_problems_and_hits_and_asks_only_while_visible(operate, monkeypatch):
    services = [
        ServiceStatus(name="catalog", ready=True, latency_seconds=0.0125),
        ServiceStatus(name="similarity", address="far:1", problem="[red]gone[/]"),
    ]
    reply = GetStatusResponse(services=services, redis="down", cache_hits=3, cache_misses=1)
    asked = []
    monkeypatch.setattr(Client, "status", lambda _: asked.append(1) or reply)
    async with operate((200, 50)) as operator:
        await operator.press("5")
        await operator.sees("✓ ready  12.50 ms", "✗ [red]gone[/]", "far:1", "Redis is down", "75%")
        reply.services[0].latency_seconds = 0.001
        await operator.sees("✓ ready  1.00 ms", "peak 12.50 ms")
        await operator.press("1")
        await operator.sees("sf · 2 senses")
        before = len(asked)
        await asyncio.sleep(3 * status.INTERVAL)
        assert len(asked) == before


async def test_it_recovers_by_itself_when_the_server_is_back(operate, tmp_path):
    with Server(tmp_path) as server:
        server.kill()
        async with operate(address=server.address) as operator:
            await operator.press("5")
            await operator.sees("No answer from the server", "Retry")
            server.start()
            await operator.sees("5 of 5 services ready", "dataset demo", without=["Retry"])
            server.process.send_signal(signal.SIGSTOP)
            await operator.sees("slow to answer", without=["✓ ready"])
            server.kill()
            await operator.sees("No answer from the server", "? unknown", without=["✓ ready"])
            server.start()
            await operator.sees(f"Connected to {server.address}", "5 of 5", without=["Retry"])
