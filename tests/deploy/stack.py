"""Runs what compose.yaml describes as local processes, for want of a Docker engine."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.servers import ON_LOOPBACK
from tests.support import TAGSENSE

ROOT = Path(__file__).parents[2]


def require(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return program


def output(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=180, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compose_services(**variables):
    """The services, as Compose itself validates and expands them."""
    command = [require("docker-compose"), "--env-file", os.devnull, "--profile", "*"]
    command += ["config", "--format", "json"]
    return json.loads(output(command, cwd=ROOT / "deploy", env=os.environ | variables))["services"]


class Stack:
    """Each container's port becomes a free one on loopback, and each volume a folder."""

    def __init__(self, services, folder):
        self.services = services
        self.folder = folder
        self.processes = {}
        self._ports = {}
        self._reserved = ExitStack()

    def address(self, name, port=50051):
        if (name, port) not in self._ports:
            # Held until the processes start, so that no two get the same one.
            probe = self._reserved.enter_context(socket.socket())
            probe.bind(("127.0.0.1", 0))
            self._ports[name, port] = probe.getsockname()[1]
        return f"127.0.0.1:{self._ports[name, port]}"

    def _local(self, name, text):
        if text.startswith("http://127.0.0.1:"):  # a provider that the test runs
            return text
        for volume in self.services[name].get("volumes", []):
            if Path(text).is_relative_to(volume["target"]):
                folder = self.folder / volume["source"]
                folder.mkdir(exist_ok=True)
                return str(folder / Path(text).relative_to(volume["target"]))

        def mapped(match):
            host = name if match[1] in ("0.0.0.0", "127.0.0.1") else match[1]
            assert host in self.services, f"{name} names an unknown host, {host}"
            return self.address(host, int(match[2]))

        return re.sub(r"([\w.-]+):(\d+)", mapped, text)

    def environment(self, name):
        variables = self.services[name].get("environment", {})
        path = f"{Path(TAGSENSE).parent}{os.pathsep}{os.environ['PATH']}"
        local = {key: self._local(name, value) for key, value in variables.items()}
        return os.environ | {"PATH": path} | local

    def _command(self, name):
        service = self.services[name]
        command = list(service.get("command") or [])
        if name != "redis":
            entry = service.get("entrypoint") or ["sh", str(ROOT / "deploy/entrypoint.sh")]
            return [self._local(name, word) for word in entry + command]
        bind, port = command.index("--bind") + 1, command.index("--port") + 1
        command[bind], command[port] = self.address(name, int(command[port])).split(":")
        return command

    def start(self):
        names = [name for name, service in self.services.items() if "profiles" not in service]
        plans = {name: (self._command(name), self.environment(name)) for name in names}
        self._reserved.close()
        for name, (command, environment) in plans.items():
            with (self.folder / f"{name}.log").open("w") as log:
                self.processes[name] = subprocess.Popen(
                    command, env=environment, cwd=self.folder, stdout=log, stderr=log
                )
        deadline = time.monotonic() + 180
        for name in names:
            while not self.healthy(name):
                for other, process in self.processes.items():
                    assert process.poll() is None, self.log(other)
                assert time.monotonic() < deadline, self.log(name)
                time.sleep(0.5)

    def build_on_cluster(self, *arguments):
        """Runs the `cluster` profile. Dask listens everywhere unless it is told otherwise."""
        port = self.address("scheduler", 8786).rpartition(":")[2]
        self._reserved.close()
        with ExitStack() as running:
            for name, more in [("scheduler", ["--port", port]), ("worker", ["--no-nanny"])]:
                command = [*self._command(name), *more, *ON_LOOPBACK]
                process = subprocess.Popen(command, env=self.environment(name))
                running.enter_context(process)
                running.callback(process.kill)
            # The image's own TAGSENSE_HOME.
            variables = self.environment("builder") | {
                "TAGSENSE_HOME": self._local("builder", "/data")
            }
            return output([*self._command("builder"), *arguments], env=variables)

    def healthy(self, name):
        """Runs the health check, which as in Docker does not pass through the entry point."""
        kind, *words = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        command = [self._local(name, word) for word in words]
        done = subprocess.run(command, env=self.environment(name), capture_output=True, timeout=60)
        return done.returncode == 0

    def cli(self, *arguments):
        command = [*self._command("cli"), *arguments]
        return output(command, env=self.environment("cli"), cwd=self.folder)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def stop(self):
        """Sends SIGTERM, as Docker does, and returns the exit statuses."""
        for process in self.processes.values():
            process.terminate()
        try:
            return {name: process.wait(15) for name, process in self.processes.items()}
        finally:
            for process in self.processes.values():
                process.kill()
