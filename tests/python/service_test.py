"""Metrics, health, logs, signals and the end of a parent."""

import http.client
import json
import os
import socket
import subprocess
import sys
import unittest
from pathlib import Path

from client import PATIENCE_S, Refused
from running import LOOPBACK, ROOT, SERVER, Server, ServerTest, get, metrics, wait_until

FORGERY = '"}\n2026-01-01 info: \x1b[2J\u009b\u2028\\'

LANE_WITH_A_TUNE = """\
<map orientation="orthogonal" width="16" height="4" tilewidth="1" tileheight="1">
<objectgroup><object id="1" type="blocker" x="0" y="3" width="16" height="1"/>
<object id="2" name="start" type="checkpoint" x="4" y="2" width="1" height="1"/>
<object id="3" name="night" type="district" x="0" y="0" width="16" height="4"><properties>
<property name="music" type="file" value="night.ogg"/></properties></object></objectgroup></map>"""


class Service(ServerTest):
    def test_the_printed_invite_leads_to_the_server(self) -> None:
        server = self.start()
        route = ROOT / "assets/worlds/city/routes/opening.route"
        self.bot(server.invite, "--route", str(route))
        server.wait_for_players(2)

    def test_metrics_follow_the_game(self) -> None:
        server = self.start("--metrics-port", "0", "--max-rooms", "1", "--data-dir", "data")
        address = server.printed("metrics on ")
        self.assertTrue(address.startswith(LOOPBACK + ":"))
        idle = metrics(address)
        self.assertEqual([idle[name] for name in ("rooms", "players", "tick_seconds_count",
                                                  "overruns_total", "input_loss_ratio")], [0] * 5)
        ann = server.join("porch")
        with self.assertRaises(Refused):
            server.join("another")
        ann.play_until(lambda: ann.tick > 20)
        busy = metrics(address)
        self.assertEqual([busy[name] for name in ("rooms", "players",
                                                  'refusals_total{reason="ServerFull"}')], [1] * 3)
        for name in ("tick_seconds_count", "tick_seconds_sum", "room_ticks_total",
                     'network_bytes_total{direction="in"}', 'network_bytes_total{direction="out"}'):
            self.assertGreater(busy[name], 0, name)
        server.admin("export", "porch", "a.save")
        server.admin("import", "cellar", "a.save")
        wait_until(lambda: metrics(address)['saves_total{outcome="written"}'] > 0)
        self.assertEqual(get(address, "/other")[0], 404)

        port = int(address.rpartition(":")[2])
        self.assert_refused(self.run_server("--bind", LOOPBACK, "--port", "0", "--metrics-port",
                                            str(port)), "in use")
        with socket.create_connection((LOOPBACK, port)):
            self.assertEqual(server.stop(), 0)

    def test_only_get_and_head_are_served_and_stalled_clients_are_dropped(self) -> None:
        address = self.start("--metrics-port", "0").printed("metrics on ")
        port = int(address.rpartition(":")[2])
        stalled = [self.enterContext(socket.create_connection((LOOPBACK, port), PATIENCE_S))
                   for _ in range(4)]
        for each in stalled:
            each.sendall(b"GET /hea")
        for verb, path, answer in (("GET", "/health?why", (200, b"ok\n")),
                                   ("HEAD", "/health", (200, b"")),
                                   ("GET", "/../log", (404, b"try /metrics or /health\n")),
                                   ("PUT", "/health", (405, b"only GET is served\n"))):
            connection = http.client.HTTPConnection(address, timeout=PATIENCE_S)
            self.addCleanup(connection.close)
            connection.request(verb, path)
            reply = connection.getresponse()
            self.assertEqual((reply.status, reply.read()), answer)
        for each in stalled:
            self.assertNotIn(b" 200 ", each.recv(100))

    def test_a_long_tune_is_sent_from_disk_even_once_its_file_has_gone(self) -> None:
        mib = 12
        tune = b"OggS" + bytes(22) + b"\x01\x1e\x01vorbis" + os.urandom(mib << 20)
        (self.folder / "night.ogg").write_bytes(tune)
        server = self.start("--world", self.write("lane.tmx", LANE_WITH_A_TUNE))
        server.admin("reload")
        wait_until(lambda: "has not changed" in server.log())
        (self.folder / "night.ogg").unlink()
        self.write("lane.tmx", "broken, so that the old world is kept")
        # The bot checks what it downloads against its hash.
        self.bot(server.address, "--room", "main", "--idle", "--light")
        server.wait_for_players(2)
        wait_until(lambda: all(runner["presence"] == "here"
                               for runner in server.admin("state", "main")["runners"]))
        process = Path(f"/proc/{server.process.pid}")
        self.assertIn(len(tune), [each.stat().st_size for each in (process / "fd").iterdir()
                                  if "(deleted)" in os.path.realpath(each)])
        if b"san_init" not in SERVER.read_bytes():  # a sanitizer keeps what is freed
            anonymous_kib = (process / "status").read_text().partition("RssAnon:")[2].split()[0]
            self.assertLess(int(anonymous_kib), mib << 10)

    def test_health_fails_while_ticks_stand_still(self) -> None:
        server = self.start("--metrics-port", "0", "--stepped")
        address = server.printed("metrics on ")
        self.assertEqual(get(address, "/health"), (200, "ok\n"))
        server.join("porch")
        wait_until(lambda: get(address, "/health")[0] == 503)
        self.assert_refused(server.try_admin("status"), "stalled")
        wait_until(lambda: server.admin("step") and get(address, "/health")[0] == 200)

    def test_players_cannot_forge_a_line_of_the_log(self) -> None:
        for style in ("text", "json"):
            server = self.start("--log-format", style)
            talker = server.join("porch", FORGERY)
            talker.say(FORGERY + "the end")
            talker.play_until(lambda: "the end" in server.log())
            listing = server.try_admin("list").stdout
            server.process.kill()
            self.assertNotRegex(server.log() + listing, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028]")
            self.assertNotIn("\n2026-01-01", server.log() + listing)
            if style == "json":
                records = [json.loads(line) for line in server.log().splitlines()]
                self.assertEqual({tuple(record) for record in records},
                                 {("time", "level", "message")})
                self.assertIn("\\the end", records[-1]["message"])

    def test_a_failure_to_start_is_json_too(self) -> None:
        outcome = self.run_server("--bind", LOOPBACK, "--port", "0", "--world", "gone",
                                  "--log-format", "json")
        self.assertEqual((outcome.returncode, json.loads(outcome.stderr)["level"]), (1, "error"))

    def test_a_password_is_asked_for_and_not_logged(self) -> None:
        server = self.start("--password-file", self.write("password", "opal-4417\r\n"))
        with self.assertRaisesRegex(Refused, "password"):
            server.join("porch")
        self.spawn([str(SERVER.with_name("handfast-bot")), "--join", server.address, "--idle"],
                   {"HANDFAST_PASSWORD": "opal-4417"})
        server.wait_for_players(2)
        server.admin("reload")
        server.stop()
        self.assertNotIn("opal", server.log())

    def test_sigterm_tells_the_players_and_they_return_by_themselves(self) -> None:
        # A seat is taken before its player has the world, and so before there is a game to lose.
        def are_both_steering(host: Server) -> bool:
            state = host.admin("state", "porch")
            return state["tick"] > 60 and all(
                runner["presence"] == "here" for runner in state["runners"])

        server = self.start("--data-dir", "data")
        ann = server.join("cellar")
        bot = self.bot(server.address, "--room", "porch", "--idle", "--json")
        server.wait_for_players(3)
        wait_until(lambda: are_both_steering(server))
        self.assertEqual(server.stop(), 0)
        with self.assertRaisesRegex(Refused, "shut down"):
            ann.play_until(lambda: False)
        again = self.start("--data-dir", "data", "--port", str(server.port))
        self.assertEqual(again.invite, server.invite)
        again.wait_for_players(2)
        again.admin("export", "cellar", "a.save")
        wait_until(lambda: are_both_steering(again))
        bot.terminate()
        self.assertGreater(json.loads(bot.communicate()[0])["reconnects"], 0)

    def test_it_ends_with_a_parent_that_is_killed(self) -> None:
        parent = self.spawn([
            sys.executable, "-c", "import os, subprocess, sys\n"
            "subprocess.run(sys.argv[1:] + ['--exit-with', str(os.getpid())])",
            str(SERVER), "--bind", LOOPBACK, "--port", "0"], errors=subprocess.STDOUT)
        assert parent.stdout is not None
        next(line for line in parent.stdout if line.startswith("invite: "))
        parent.kill()
        self.assertIn("has ended", parent.communicate(timeout=PATIENCE_S)[0])


if __name__ == "__main__":
    unittest.main()
