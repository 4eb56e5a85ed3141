"""Metrics, health, logs, signals and the end of a parent."""

import json
import socket
import subprocess
import sys
import unittest

from client import PATIENCE_S, Refused
from running import LOOPBACK, ROOT, SERVER, Server, ServerTest, get, metrics, wait_until

FORGERY = '"}\n2026-01-01 info: \x1b[2J\u009b\u2028\\'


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
