"""The limits that a host sets, and the expiry of saves."""

import re
import socket
import sqlite3
import struct
import unittest
from contextlib import closing

from client import Refused
from running import LOOPBACK, ServerTest, metrics, wait_until


class Limits(ServerTest):
    def test_each_refusal_says_why(self) -> None:
        for flag, most, cause in (("--max-per-address", "1", "too many seats"),
                                  ("--max-saved-rooms", "1", "limit on saved rooms is 1"),
                                  ("--max-saved-rooms-per-address", "1", "begun from your address"),
                                  ("--max-name-bytes", "4", "limit of 4 bytes")):
            with self.subTest(flag):
                server = self.start("--data-dir", flag.strip("-"), flag, most)
                server.join("first", "ann")
                with self.assertRaisesRegex(Refused, cause):
                    server.join("second", "annabel")

    def test_too_many_attempts_are_refused(self) -> None:
        server = self.start("--max-per-address", "3", "--max-attempts-per-minute", "1")
        for _ in range(4):
            server.join("porch").leave()
        with self.assertRaisesRegex(Refused, "too many attempts"):
            server.join("porch")

    def test_too_many_connections_are_refused(self) -> None:
        server = self.start("--max-per-address", "1", "--max-spare-connections", "0")
        server.join("porch")
        with self.assertRaisesRegex(Refused, "too many connections"):
            server.join("porch")

    def test_a_packet_over_the_limit_is_dropped_and_its_sender_told(self) -> None:
        player = self.start("--max-packet-bytes", "5000").join("porch")
        player.say("a" * 6000)
        player.say("still here")
        player.play_until(lambda: len(player.heard) == 2)
        self.assertIn("(the limit is 5000)", player.heard[0])
        self.assertEqual(player.heard[1], "still here")

    def test_half_open_connections_past_the_limit_are_dropped_and_logged(self) -> None:
        server = self.start("--max-per-address", "2", "--max-half-open", "2")
        for number in range(8):
            # ENet's header and its Connect command. Nobody reads the answer.
            connect = struct.pack(">HHBBHHBB10I", 0x8FFF, 1, 0x82, 0xFF, 1, 0, 0xFF, 0xFF,
                                  1400, 65536, 4, 0, 0, 5000, 2, 2, number + 1, 0)
            caller = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
            caller.sendto(connect, (LOOPBACK, server.port))
        wait_until(lambda: re.search(" [1-6] connections dropped at the limit", server.log()))
        server.join("porch")

    def test_a_room_goes_on_beside_a_flood_and_a_stall(self) -> None:
        server = self.start("--max-packets-per-second", "150", "--metrics-port", "0")
        address = server.printed("metrics on ")
        server.join("stalled")
        flooder, player = server.join("flooded"), server.join("quiet")
        player.play_until(lambda: player.tick)
        began = player.tick
        with self.assertRaisesRegex(Refused, "too many packets"):
            for _ in range(300):
                for _ in range(50):
                    flooder._send_inputs()
                flooder.poll()
                player.poll()
        player.play_until(lambda: player.tick >= began + 120)
        self.assertGreater(metrics(address)['dropped_packets_total{reason="over_rate"}'], 0)

    def test_recording_stops_while_the_folder_is_at_its_limit(self) -> None:
        folder = self.folder / "replays"
        server = self.start("--record", str(folder), "--max-record-mib", "1")
        player = server.join("first")
        self.write("replays/old.replay", "a" * 2**20)
        player.play_until(lambda: "recording stopped" in server.log())
        server.join("second")
        self.assertRegex(server.log(), "not recording room 'second': .* limit of 1 MiB")
        self.assertEqual(server.stop(), 0)
        self.assertEqual(len(list(folder.iterdir())), 2)

    def test_only_an_expiry_deletes_a_save_and_only_an_old_one(self) -> None:
        def run_sql(statement: str) -> list[tuple[str]]:
            with closing(sqlite3.connect(self.folder / "data/saves.sqlite")) as saves, saves:
                return saves.execute(statement).fetchall()

        server = self.start("--data-dir", "data")
        server.join("old")
        server.join("new")
        self.assertEqual(server.stop(), 0)
        run_sql("UPDATE saves SET saved_at = saved_at - 3 * 86400 WHERE room = 'old'")
        (self.folder / "data/server-seats").unlink()

        self.assertEqual(self.start("--data-dir", "data").stop(), 0)
        self.assertEqual(len(run_sql("SELECT room FROM saves")), 2)
        server = self.start("--data-dir", "data", "--expire-saves-after-days", "2")
        wait_until(lambda: "has expired" in server.log())
        self.assertEqual(run_sql("SELECT room FROM saves"), [("new",)])


if __name__ == "__main__":
    unittest.main()
