"""Resolving across separate processes with Redis: latency, batches, and a minute of load."""

import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import grpc

from tagsense.client import TagsenseError
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.contextualisation_pb2_grpc import ContextualisationServiceStub
from tests.benchmarks.harness import Result, call, medians, tagsense
from tests.redis_server import RedisServer
from tests.servers import apart, free_address

ECHO = """
import sys, grpc
from concurrent.futures import ThreadPoolExecutor
server = grpc.server(ThreadPoolExecutor(8))
echo = {"Echo": grpc.unary_unary_rpc_method_handler(lambda request, _: request)}
server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("bench", echo)])
server.add_insecure_port(sys.argv[1])
server.start()
server.wait_for_termination()
"""
DIRECT = [("grpc.enable_http_proxy", 0)]
CLIENTS, LOAD_SECONDS = 64, 60


def run(bench):
    folksonomy = bench.collection("citeulike").folksonomy
    tagsense("build", "-d", "citeulike")
    questions = _questions(folksonomy, 20_000)
    with RedisServer() as redis, apart(bench.home, REDIS_URL=redis.url) as servers:
        server = servers["contextualisation"]
        yield _latency(server, questions)
        with server.connect() as client:
            asked = [(tag, {"profile": profile}) for tag, profile in questions]
            (timing,) = medians(
                lambda: call(lambda: client.resolve_many(asked, dataset="citeulike"))
            )
        rate = len(asked) / timing.seconds
        yield Result("`resolve_many`, typed profiles", rate, "tags/s", at_least=50_000)
        yield from _load(servers, questions)


def _questions(folksonomy, count):
    """A tag of a real item, with three more of its tags. No two questions need be the same."""
    chance, common = random.Random(0), folksonomy.uses >= 50
    questions = []
    while len(questions) < count:
        tags = folksonomy.item_tags.row(chance.randrange(len(folksonomy.items)))[0]
        if common[tags].any() and len(tags) > 3:
            asked = chance.choice(folksonomy.tags.take(tags[common[tags]]))
            questions.append((asked, chance.sample(folksonomy.tags.take(tags), 3)))
    return questions


@contextmanager
def _echo():
    address = free_address()
    with subprocess.Popen([sys.executable, "-c", ECHO, address]) as process:
        try:
            with grpc.insecure_channel(address, DIRECT) as channel:
                grpc.channel_ready_future(channel).result(30)
                yield channel.unary_unary("/bench/Echo")
        finally:
            process.kill()


def _latency(server, questions):
    requests = [
        pb.ResolveRequest(
            dataset="citeulike", tag=tag, profile={"tags": [{"tag": t} for t in tags]}
        )
        for tag, tags in questions[:4000]
    ]
    with _echo() as echo, grpc.insecure_channel(server.address, DIRECT) as channel:
        resolve = ContextualisationServiceStub(channel).Resolve
        for tag in {request.tag for request in requests}:
            resolve(pb.ResolveRequest(dataset="citeulike", tag=tag))
        ours, bare = [], []
        for start in range(0, len(requests), 200):
            turn = requests[start : start + 200]
            ours += [call(resolve, request).seconds for request in turn]
            bare += [call(echo, request.SerializeToString()).seconds for request in turn]
    name = "Resolve with cached senses, against a bare echo"
    return Result(name, median(ours) * 1e6, "µs", peer=median(bare) * 1e6, at_most=2)


def _load(servers, questions):
    stop = time.monotonic() + LOAD_SECONDS

    def keep_asking(seed):
        chance, done, failed = random.Random(seed), 0, 0
        with servers["catalog"].connect() as client:  # which forwards every call
            while time.monotonic() < stop:
                tag, profile = chance.choice(questions)
                try:
                    client.resolve(tag, dataset="citeulike", profile=profile)
                except TagsenseError:
                    failed += 1
                done += 1
        return done, failed

    def megabytes():
        pages = (
            Path(f"/proc/{s.process.pid}/statm").read_text().split()[1] for s in servers.values()
        )
        return sum(map(int, pages)) * 4096 / 1e6

    with ThreadPoolExecutor(CLIENTS) as pool:
        outcomes = pool.map(keep_asking, range(CLIENTS))
        time.sleep(LOAD_SECONDS / 4)
        early = megabytes()
        done, failed = map(sum, zip(*outcomes, strict=True))
    note = f"{done / LOAD_SECONDS:,.0f} calls a second"
    yield Result(f"{CLIENTS} clients for {LOAD_SECONDS} s", failed, "errors", at_most=0, note=note)
    yield Result(
        "The servers' memory, against 15 s in", megabytes(), "MB", peer=early, at_most=1.05
    )
