"""`handfast-server admin`, and the line protocol beneath it."""

import json
import signal
import socket
import stat
import unittest
from typing import Any

import codec
from client import PATIENCE_S, Refused
from running import LOOPBACK, ROOT, Server, ServerTest, wait_until

RIGHT = 0x4


class Admin(ServerTest):
    def connect(self, server: Server) -> Any:
        connection = self.enterContext(socket.socket(socket.AF_UNIX))
        connection.settimeout(PATIENCE_S)
        connection.connect(str(server.socket))
        return self.enterContext(connection.makefile("rw", encoding="utf-8"))

    def ask(self, stream: Any, request: object) -> Any:
        stream.write((request if isinstance(request, str) else json.dumps(request)) + "\n")
        stream.flush()
        return json.loads(stream.readline())

    def test_the_socket_is_its_owners_and_is_found_in_a_deep_data_folder(self) -> None:
        data = self.folder / ("deep" * 30)
        for _ in range(2):  # the second finds the socket that the first left when it was killed
            server = self.start("--data-dir", str(data), HANDFAST_SERVER_ADMIN_SOCKET="")
            self.assertEqual(stat.S_IMODE((data / "admin.sock").stat().st_mode), 0o600)
            self.assertEqual(self.run_server("admin", "list", "--data-dir", str(data)).stdout,
                             "no rooms\n")
            server.process.kill()
            server.process.wait()
        self.assert_refused(self.run_server("admin", "--data-dir", str(data), "list"), "refused")

    def test_it_takes_neither_another_servers_socket_nor_a_file(self) -> None:
        server = self.start()
        for path, cause in ((server.socket, "using it"), (self.write("notes", "x"), "in the way")):
            self.assert_refused(self.run_server(
                "--bind", LOOPBACK, "--port", "0", "--admin-socket", str(path)), cause)
        self.assertEqual(server.admin("list"), [])
        self.assertEqual(server.stop(), 0)
        self.assertFalse(server.socket.exists())

    def test_list_say_and_kick(self) -> None:
        server = self.start()
        ann = server.join("porch", "ann")
        [room] = server.admin("list")
        self.assertEqual((room["name"], room["players"][0]["name"]), ("porch", "ann"))
        self.assertIn("seat 1: 'ann'", server.try_admin("list").stdout)
        self.assertEqual(server.admin("say", "back soon"), {"heard": 1})
        ann.play_until(lambda: any("back soon" in line for line in ann.heard))
        self.assert_refused(server.try_admin("kick", "bob"), "bob")
        server.admin("kick", "ann", "bedtime")
        with self.assertRaisesRegex(Refused, "bedtime"):
            ann.play_until(lambda: False)

    def test_a_ban_outlasts_a_restart_until_it_is_lifted(self) -> None:
        server = self.start("--data-dir", "data")
        server.join("porch")
        key = server.admin("ban", "ann", "rude", "--address")["key"]
        server.stop()
        server = self.start("--data-dir", "data")
        self.assertEqual([ban["address"] for ban in server.admin("bans")], [LOOPBACK])
        with self.assertRaisesRegex(Refused, "rude"):
            server.join("porch")
        server.admin("unban", key)
        self.assertEqual(server.join("porch").seat, 1)

    def test_an_invite_opens_a_private_room_and_stays_out_of_the_log(self) -> None:
        server = self.start()
        self.assertEqual(server.admin("invite")["invite"], server.invite)
        made = server.admin("invite", "--private")
        self.bot(made["invite"], "--idle", "--seat", "1")
        server.wait_for_players(1)
        [room] = server.admin("list")
        self.assertEqual((room["name"], room["private"]), (made["room"], True))
        with self.assertRaises(Refused):
            server.join(made["room"])
        self.assertNotIn(made["invite"], server.log())

    def test_reload_takes_what_it_can_and_a_broken_file_changes_nothing(self) -> None:
        server = self.start("--config", self.write("a.toml", ""))
        self.write("a.toml", 'max_name_bytes = 4\nmax_rooms = 9\npublic_address = "127.0.0.2"\n')
        self.assertIn("max_rooms needs a restart", server.try_admin("reload").stdout)
        self.assertNotEqual(server.printed("invite: "), server.invite)
        self.write("a.toml", "max_name_byte = 40\n")
        self.assert_refused(server.try_admin("reload"), "line 1: unknown key")
        with self.assertRaises(Refused):
            server.join("porch", "annabel")

        self.write("a.toml", "")
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: server.log().count("read the settings again") == 2)
        self.assertEqual(server.join("porch", "annabel").seat, 1)

    def test_draining_opens_no_room_and_can_end_with_the_last(self) -> None:
        server = self.start()
        server.admin("drain")
        with self.assertRaises(Refused):
            server.join("porch")
        server.admin("drain", "--cancel")
        ann = server.join("porch")
        self.assertEqual(server.admin("drain", "--exit"), {"rooms": 1})
        ann.play_until(lambda: ann.tick > 60)
        ann.leave()
        ann.play_until(lambda: server.process.poll() is not None)
        self.assertEqual(server.process.returncode, 0)

    def test_saves_move_between_running_servers(self) -> None:
        def checkpoint_in(host: Server, room: str) -> Any:
            host.join(room)
            return host.admin("state", room)["checkpoint"]

        yard = ("--world", str(ROOT / "assets/worlds/yard"))
        server = self.start("--data-dir", "data", *yard)
        route = self.write("a.route", "version: 1\nstart: ways_start\n"
                                      "goal: both past ways_start\nboth: stop\n")
        self.bot(server.address, "--room", "far", "--route", route, "--seconds", "1").wait()
        self.assertNotEqual(checkpoint_in(server, "near"), "ways_start")
        server.admin("export", "far", "far.save")
        self.assert_refused(server.try_admin("export", "near", "far.save"), "exists already")
        self.assert_refused(server.try_admin("import", "near", str(ROOT / "README.md")), "save")
        server.admin("import", "near", "far.save")
        self.assertEqual(server.admin("state", "near")["checkpoint"], "ways_start")

        server.admin("backup", "copy")
        twin = self.start("--data-dir", "copy", *yard)
        self.assertEqual(twin.admin("status")["identity"], server.admin("status")["identity"])
        self.assertEqual(checkpoint_in(twin, "far"), "ways_start")

    def test_time_moves_only_when_it_is_told_to(self) -> None:
        server = self.start("--stepped")
        stream, ann = self.connect(server), server.join("porch")

        def state() -> Any:
            return self.ask(stream, {"command": "state", "room": "porch"})["result"]

        before = state()
        ann.tick = before["tick"]
        ann.steer(RIGHT)
        for _ in range(20):
            ann.poll()
        self.assertEqual(state(), before)
        for ticks in (1, 2, 27):
            self.assertTrue(self.ask(stream, {"command": "step", "ticks": ticks})["ok"])
        after = state()
        self.assertEqual(after["tick"], before["tick"] + 30)
        self.assertGreater(after["runners"][0]["x"], before["runners"][0]["x"] + 1)
        self.assertEqual(after["runners"][1]["x"], before["runners"][1]["x"])
        self.assertEqual(after["objects"][after["checkpoint"]]["class"], "checkpoint")
        facts = {(entity, field): value for entity, field, value in after["facts"]}
        self.assertEqual(codec.hash_of(facts), int(after["hash"]))

    def test_runners_are_placed_where_they_could_stand(self) -> None:
        server = self.start("--stepped")
        server.join("porch")
        runner = server.admin("state", "porch")["runners"][1]
        x, y = runner["x"] + 1.5, runner["y"]
        server.admin("place", "porch", str(x), str(y), "--seat", "2")
        self.assertEqual(server.admin("state", "porch")["runners"][1]["x"], x)
        for words, cause in ((("place", "porch", "3", "3"), "a seat or an object"),
                             (("place", "porch", "3", "3", "--seat", "3"), "1 and 2"),
                             (("place", "porch", "nan", "3", "--seat", "1"), "outside any street"),
                             (("place", "porch", "left", "3", "--seat", "1"), "a number"),
                             (("set", "porch", "nothing"), "no object 'nothing'")):
            self.assert_refused(server.try_admin(*words), cause)

    def test_a_bad_request_is_answered_and_the_next_is_served(self) -> None:
        server = self.start()
        stalled, stream = self.connect(server), self.connect(server)
        stalled.write('{"command":')
        stalled.flush()
        for request, cause in {
            "list": "not JSON", "[]": "an object", "[" * 9999: "nests deeper", "1e999": "too large",
            '{"command": "lst"}': "the nearest is 'list'",
            '{"command": "state", "rom": "a"}': "the nearest is 'room'",
            '{"command": "state"}': "'room' must be given",
            '{"command": "state", "room": "a"}': "no room 'a'",
            '{"command": "step", "ticks": -1}': "from 1 to",
            '{"command": "step"}': "--stepped",
            '{"command": "backup", "folder": "a"}': "absolute",
            '{"command": "import", "room": "a", "save": "0x"}': "hexadecimal",
        }.items():
            self.assertIn(cause, self.ask(stream, request)["error"])
        self.assertEqual(self.ask(stream, {"command": "list"})["result"], [])
        self.assertEqual(server.stop(), 0)


if __name__ == "__main__":
    unittest.main()
