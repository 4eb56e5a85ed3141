"""Shows that docs/protocol.md and the schemas are enough to play on the real server."""

import os
import subprocess
import time
import unittest
from collections.abc import Callable

import codec
from client import PATIENCE_S, Client, Refused, wire

LOOPBACK = "127.0.0.1"
TILE = 65536
X, PRESENCE, LAST_INPUT, FACING = 2, 11, 12, 14
EMPTY, HERE = 0, 1
RIGHT, LEFT, FIRST_JUMP = 0x4, 0xC, 0x1100


def runner(client: Client, seat: int, field: int) -> int:
    return client.state.get((1 + seat, field), 0)


class DocumentedExamples(unittest.TestCase):
    def test_input_message(self) -> None:
        message = codec.input_message(0, 1000, 96, 110, [(100, RIGHT), (105, RIGHT | FIRST_JUMP)])
        self.assertEqual(message.hex(" "), "00 e8 07 60 6e 64 04 05 80 22")

    def test_delta_and_hash(self) -> None:
        state = codec.apply_delta({}, bytes.fromhex("02 03 80 80 08 0c 01 00"))
        self.assertEqual(state, {(2, 2): 65536, (2, 14): -1})
        self.assertEqual(codec.hash_of(state), 0xE19320B0C1564EE0)


class RealServer(unittest.TestCase):
    """Each snapshot that a client reads is checked against the server's hash."""

    def setUp(self) -> None:
        server = self.enterContext(subprocess.Popen(
            [os.environ["HANDFAST_SERVER"], "--bind", LOOPBACK, "--port", "0", "--ephemeral"],
            env={name: value for name, value in os.environ.items()
                 if not name.startswith("HANDFAST_SERVER_")},
            stdout=subprocess.PIPE, text=True))
        self.addCleanup(server.kill)
        assert server.stdout is not None
        self.port = int(server.stdout.readline().rpartition(":")[2])
        self.clients: list[Client] = []

    def join(self, token: bytes, secret: bytes = b"", seed: bytes = b"") -> Client:
        client = Client(LOOPBACK, self.port)
        self.addCleanup(client.close)
        self.clients.append(client)
        client.join("python", token, secret, seed)
        self.play_until(lambda: runner(client, client.seat, PRESENCE) == HERE)
        return client

    def play_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            for client in self.clients:
                client.poll()

    def test_a_runner_moves_as_steered_and_the_partner_sees_it(self) -> None:
        mover, watcher = self.join(os.urandom(32)), self.join(os.urandom(32))
        self.assertEqual((mover.seat, watcher.seat), (1, 2))
        start = runner(watcher, 1, X)

        mover.steer(RIGHT)
        self.play_until(lambda: runner(watcher, 1, X) > start + 2 * TILE)
        mover.steer(LEFT)
        self.play_until(lambda: runner(watcher, 1, FACING) == -1)
        mover.steer(FIRST_JUMP)
        self.play_until(lambda: runner(watcher, 1, LAST_INPUT) == FIRST_JUMP)
        self.assertEqual(watcher.applied[-1][0], FIRST_JUMP)
        self.assertEqual(watcher.applied[-1][2], 0)
        self.play_until(lambda: mover.deltas >= 20 and watcher.deltas >= 20)

        mover.leave()
        self.clients.remove(mover)
        self.play_until(lambda: runner(watcher, 1, PRESENCE) == EMPTY)

    def test_a_token_gets_its_seat_back_and_a_stranger_gets_none(self) -> None:
        token = os.urandom(32)
        self.join(os.urandom(32))
        self.clients.remove(self.join(token))
        self.assertEqual(self.join(token).seat, 2)
        with self.assertRaises(Refused) as refusal:
            self.join(os.urandom(32))
        self.assertEqual(refusal.exception.args[0], wire("Reason").Reason.RoomFull)

    def test_a_player_with_a_key_makes_a_room_that_needs_its_secret(self) -> None:
        secret = os.urandom(12)
        self.join(os.urandom(32), secret, seed=os.urandom(32))
        with self.assertRaises(Refused) as refusal:
            self.join(os.urandom(32))
        self.assertEqual(refusal.exception.args[0], wire("Reason").Reason.WrongSecret)
        self.clients.pop()
        self.assertEqual(self.join(os.urandom(32), secret).seat, 2)


if __name__ == "__main__":
    unittest.main()
