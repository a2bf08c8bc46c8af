import signal
import socket
import subprocess
import threading
from urllib.request import ProxyHandler, build_opener

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from tagsense.client import connect
from tagsense.core import errors
from tagsense.v1 import catalog_pb2, catalog_pb2_grpc, clustering_pb2, clustering_pb2_grpc
from tagsense.v1 import contextualisation_pb2 as contextualisation
from tagsense.v1.contextualisation_pb2_grpc import ContextualisationServiceStub
from tests.servers import Server, eventually, free_address
from tests.support import WORKED_EXAMPLE, run, run_json, write_rows


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home"), "--demo", "--metrics", "127.0.0.1:0") as server:
        yield server.wait()


@pytest.fixture
def channel(server):
    with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
        yield channel


def test_health_and_reflection(channel):
    for service in ("", "tagsense.v1.ClusteringService"):
        reply = health_pb2_grpc.HealthStub(channel).Check(
            health_pb2.HealthCheckRequest(service=service)
        )
        assert reply.status == health_pb2.HealthCheckResponse.SERVING
    assert (
        "tagsense.v1.EvaluationService" in ProtoReflectionDescriptorDatabase(channel).get_services()
    )


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"dataset": "demo", "tag": "kalifornia"}, "NOT_FOUND"),
        ({"dataset": "demo", "tag": "x" * 30_000}, "INVALID_ARGUMENT"),
        ({"dataset": "../../etc", "tag": "sf"}, "INVALID_ARGUMENT"),
        ({"dataset": "demo", "tag": "sf", "version": "../.."}, "INVALID_ARGUMENT"),
        ({"tag": "sf"}, "INVALID_ARGUMENT"),
        ({"dataset": "demo", "tag": "sf", "configuration": {"method": 77}}, "INVALID_ARGUMENT"),
    ],
)
def test_status_codes(channel, fields, code):
    with pytest.raises(grpc.RpcError) as raised:
        clustering_pb2_grpc.ClusteringServiceStub(channel).GetSenses(
            clustering_pb2.GetSensesRequest(**fields)
        )
    assert raised.value.code().name == code


def test_an_oversized_batch_is_refused(channel):
    request = contextualisation.BatchResolveRequest(
        dataset="demo", questions=[{"tag": "sf"}] * 2001
    )
    with pytest.raises(grpc.RpcError, match="limit is 2,000"):
        ContextualisationServiceStub(channel).BatchResolve(request)


def test_bytes_that_are_not_arrow_are_refused(channel):
    request = catalog_pb2.StageDatasetRequest(dataset="d", arrow=b"user,item,tag")
    with pytest.raises(grpc.RpcError) as raised:
        catalog_pb2_grpc.CatalogServiceStub(channel).StageDataset(iter([request]))
    assert raised.value.code().name == "INVALID_ARGUMENT"


def test_logs_and_metrics(server, channel):
    request = clustering_pb2.GetSensesRequest(dataset="demo", tag="sf")
    clustering_pb2_grpc.ClusteringServiceStub(channel).GetSenses(
        request, metadata=[("x-request-id", "r7")]
    )
    (line,) = [event for event in server.events("request") if event["request_id"] == "r7"]
    assert (line["method"], line["code"]) == ("ClusteringService/GetSenses", "OK")
    address = server.events("listening")[0]["metrics"]
    page = build_opener(ProxyHandler({})).open(f"http://{address}/metrics").read().decode()
    assert 'tagsense_requests_total{code="OK",method="ClusteringService/GetSenses"}' in page
    assert "tagsense_cache_hits_total" in page


def test_every_command_works_remotely(server, tmp_path):
    path = write_rows(tmp_path / "a.csv", WORKED_EXAMPLE)
    with socket.socket() as proxy:  # bound and deaf: a call that obeyed the variable would fail
        proxy.bind(("127.0.0.1", 0))
        options = {
            "home": tmp_path / "unused",
            "http_proxy": f"http://127.0.0.1:{proxy.getsockname()[1]}",
        }
        for command in [
            f"import {path}",
            "datasets",
            "stats",
            "build --method ctag",
            "similar research",
            "senses research",
            "ambiguous",
            f"graph research {tmp_path}/g.graphml",
            "resolve research --user bob",
            "contextualise --item umap",
            f"export {tmp_path}/out.csv",
            "evaluate -d demo",
            "status",
        ]:
            assert run_json(*command.split(), "--server", server.address, **options)
        run("remove", "a", TAGSENSE_SERVER=server.address, **options)
        run("health", "--server", server.address, **options)
    assert not (tmp_path / "unused").exists()


def test_a_port_in_use_is_an_error(server, tmp_path):
    for address in (server.address, server.address.replace("127.0.0.1", "localhost")):
        assert "already in use" in run("serve", "--listen", address, home=tmp_path, status=1).stderr


@pytest.mark.parametrize("host", ["0.0.0.0", "[::]"])
def test_listening_beyond_loopback_needs_a_token(tmp_path, host):
    assert "TAGSENSE_TOKEN" in run("serve", "--listen", f"{host}:0", home=tmp_path, status=1).stderr


def test_no_server_is_a_clear_error(tmp_path):
    address = free_address()
    error = run("senses", "sf", "-d", "d", "--server", address, status=1).stderr
    assert f"The clustering service at {address} is unavailable" in error
    run("health", "--server", address, status=1)


def test_tokens_and_tls(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    request += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    path = write_rows(tmp_path / "a.csv", WORKED_EXAMPLE)
    with Server(
        tmp_path, TOKEN="full", READ_TOKEN="reading", TLS_KEY=key, TLS_CERT=certificate
    ) as server:
        server.wait()
        with pytest.raises(errors.UnavailableError):
            server.connect(token="full").datasets()
        monkeypatch.setenv("TAGSENSE_TLS_CA", str(certificate))
        for token in ("", "wrong"):
            with pytest.raises(errors.UnauthenticatedError):
                server.connect(token=token).datasets()
        server.connect(token="full").import_file(path, name="d")
        reader = server.connect(token="reading")
        assert reader.senses("research", dataset="d").senses
        for forbidden in (
            lambda: reader.remove("d"),
            lambda: reader.import_file(path, name="e"),
            lambda: reader.build(dataset="d", method="ctag"),
        ):
            with pytest.raises(errors.PermissionDeniedError):
                forbidden()
        assert "reading" not in str(server.events("request"))


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_lets_calls_finish(tmp_path, how):
    with Server(tmp_path) as server, grpc.insecure_channel(server.wait().address) as channel:
        go_on = threading.Event()

        def rows():
            yield catalog_pb2.StageDatasetRequest(dataset="d")
            go_on.wait(30)
            yield catalog_pb2.StageDatasetRequest(assignments=[{"item": "i", "tag": "t"}])

        stub = catalog_pb2_grpc.CatalogServiceStub(channel)
        call = stub.StageDataset.future(rows())
        stub.ListDatasets(catalog_pb2.ListDatasetsRequest())  # on one connection, so after it
        server.process.send_signal(how)
        eventually(lambda: server.events("stopping"))
        go_on.set()
        assert call.result().dataset.assignments == 1
        assert server.process.wait(30) == 0


def test_servers_that_forward_in_a_circle_say_so(tmp_path):
    address = free_address()
    with Server(tmp_path, "catalog", address=address, SIMILARITY_SERVER=address) as server:
        client = connect(server.wait(everything=False).address)
        with pytest.raises(errors.FailedPreconditionError, match="in a circle"):
            client.similar("sf", dataset="d")
        with pytest.raises(errors.UnavailableError, match="TAGSENSE_CLUSTERING_SERVER is not set"):
            client.senses("sf", dataset="d")


def test_publishing_needs_a_version(server, channel):
    base = server.connect().stats(dataset="demo").dataset.version
    request = catalog_pb2.PublishDatasetRequest(dataset="demo", base_version=base)
    with pytest.raises(grpc.RpcError, match="Name the staged version"):
        catalog_pb2_grpc.CatalogServiceStub(channel).PublishDataset(request)


def test_a_web_address_is_refused_by_name(server):
    with pytest.raises(errors.InvalidArgumentError, match="HOST:PORT"):
        connect(f"http://{server.address}").datasets()
