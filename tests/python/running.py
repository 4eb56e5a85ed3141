"""Real servers and bots on loopback, for the tests of handfast-server as a service."""

import http.client
import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from client import PATIENCE_S, Client, flatbuffers, wire

LOOPBACK = "127.0.0.1"
ROOT = Path(__file__).resolve().parents[2]
SERVER = Path(os.environ["HANDFAST_SERVER"]).resolve()
BOT = SERVER.with_name("handfast-bot")


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def get(address: str, path: str) -> tuple[int, str]:
    connection = http.client.HTTPConnection(address, timeout=PATIENCE_S)
    try:
        connection.request("GET", path)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()
    finally:
        connection.close()


def metrics(address: str) -> dict[str, float]:
    lines = [line.rpartition(" ") for line in get(address, "/metrics")[1].splitlines()]
    return {name.removeprefix("handfast_"): float(value)
            for name, _, value in lines if not name.startswith("#")}


class Talker(Client):
    """A client with a name, which can chat, and keeps what it is told."""

    def __init__(self, port: int, room: str, name: str) -> None:
        super().__init__(LOOPBACK, port)
        self.heard: list[str] = []
        builder, join = flatbuffers.Builder(), wire("Join")
        room_at, name_at = builder.CreateString(room), builder.CreateString(name)
        token_at = builder.CreateByteVector(os.urandom(32))
        join.Start(builder)
        join.AddRoom(builder, room_at)
        join.AddToken(builder, token_at)
        join.AddName(builder, name_at)
        self._send_control(builder, "Join", join.End(builder))

    def say(self, text: str) -> None:
        builder, chat = flatbuffers.Builder(), wire("Chat")
        text_at = builder.CreateString(text)
        chat.Start(builder)
        chat.AddText(builder, text_at)
        self._send_control(builder, "Chat", chat.End(builder))

    def play_until(self, condition: Callable[[], object]) -> None:
        def poll_and_look() -> object:
            self.poll()
            return condition()

        wait_until(poll_and_look)

    def _read_control(self, control: Any) -> None:
        if control.MessageType() == wire("Message").Message.Chat:
            chat = wire("Chat").Chat()
            chat.Init(control.Message().Bytes, control.Message().Pos)
            self.heard.append(chat.Text().decode())
        super()._read_control(control)


class Server:
    def __init__(self, case: "ServerTest", flags: tuple[str, ...], more: dict[str, str]) -> None:
        self._case = case
        self._log = Path(tempfile.mkdtemp(dir=case.folder)) / "log"
        self.socket = self._log.with_name("admin.sock")
        usual = {"HANDFAST_SERVER_PORT": "0", "HANDFAST_SERVER_ADMIN_SOCKET": str(self.socket)}
        with self._log.open("wb") as log:
            self.process = case.spawn([str(SERVER), "--bind", LOOPBACK, *flags], usual | more, log)
        self.address = self.printed("listening on ")
        self.port = int(self.address.rpartition(":")[2])
        self.invite = self.printed("invite: ")

    def printed(self, prefix: str) -> str:
        assert self.process.stdout is not None
        line = self.process.stdout.readline()
        assert line.startswith(prefix), line + self.log()
        return line.removeprefix(prefix).strip()

    def log(self) -> str:
        return self._log.read_bytes().decode()

    def try_admin(self, *words: str) -> subprocess.CompletedProcess[str]:
        return self._case.run_server("admin", "--admin-socket", str(self.socket), *words)

    def admin(self, *words: str) -> Any:
        outcome = self.try_admin(*words, "--json")
        assert outcome.returncode == 0, outcome.stderr
        return json.loads(outcome.stdout)

    def wait_for_players(self, count: int) -> None:
        wait_until(lambda: self.admin("status")["players"] == count)

    def join(self, room: str, name: str = "ann") -> Talker:
        talker = Talker(self.port, room, name)
        self._case.addCleanup(talker.close)
        talker.play_until(lambda: talker.seat)
        return talker

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(PATIENCE_S)


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {
            name: value for name, value in os.environ.items()
            if not name.startswith(("HANDFAST_SERVER_", "XDG_", "AGONES_"))
        } | {"HOME": str(self.folder)}

    def spawn(self, command: list[str], more: dict[str, str] | None = None,
              errors: Any = subprocess.PIPE) -> "subprocess.Popen[str]":
        process = self.enterContext(subprocess.Popen(
            command, env=self.environment | (more or {}), cwd=self.folder, text=True,
            stdout=subprocess.PIPE, stderr=errors))
        self.addCleanup(process.kill)
        return process

    def start(self, *flags: str, **variables: str) -> Server:
        return Server(self, flags, variables)

    def bot(self, target: str, *flags: str) -> "subprocess.Popen[str]":
        return self.spawn([str(BOT), "--join", target, *flags])

    def run_server(self, *words: str, stdin: str = "",
                   **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([SERVER, *words], env=self.environment | variables, cwd=self.folder,
                              input=stdin, capture_output=True, text=True, timeout=PATIENCE_S)

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return str(path)

    def assert_refused(self, outcome: subprocess.CompletedProcess[str], cause: str) -> None:
        self.assertIn(outcome.returncode, (1, 2), outcome)
        self.assertIn(cause, outcome.stderr)
        self.assertEqual(outcome.stderr.count("\n"), 1, outcome.stderr)
