"""A real server beside a double of Agones' sidecar, and the manifests that would run it."""

import importlib
import json
import tomllib
import unittest
from typing import Any

from client import PATIENCE_S, Refused
from running import LOOPBACK, ROOT, Server, ServerTest, wait_until
from sidecar_double import COUNTER, SidecarDouble

yaml: Any = importlib.import_module("yaml")  # it has no type annotations


class Fleet(ServerTest):
    def launch(self, *flags: str, is_cluster: bool = True, **state: Any) -> Server:
        self.sidecar = SidecarDouble(is_cluster)
        self.addCleanup(self.sidecar.close)
        self.sidecar.change(**state)
        server = self.start("--agones", *flags, AGONES_SDK_HTTP_PORT=str(self.sidecar.port))
        wait_until(lambda: "no answer" in server.log())
        self.sidecar.listen()
        wait_until(lambda: "Agones: ready" in server.log())
        return server

    def wait_rounds(self, rounds: int) -> None:
        until = self.sidecar.count_of("/gameserver") + rounds
        wait_until(lambda: self.sidecar.count_of("/gameserver") >= until)

    def wait_for_count(self, count: int) -> None:
        wait_until(lambda: self.sidecar.now["count"] == count)

    def assert_shut_down(self, server: Server, readies: int = 1) -> None:
        self.assertEqual(server.process.wait(PATIENCE_S), 0)
        self.assertEqual(self.sidecar.count_of("/ready"), readies)
        self.assertEqual(self.sidecar.calls[-1], ("POST", "/shutdown", 200))
        self.assertEqual([call for call in self.sidecar.calls if call[2] != 200], [])

    def test_an_allocation_becomes_an_invite_and_its_room_is_counted_once(self) -> None:
        server = self.launch()
        status: dict[str, Any] = self.sidecar.allocate() | {
            "address": LOOPBACK,
            "ports": [{"name": "other", "port": 1}, {"name": "game", "port": server.port}]}
        self.assertEqual(list(status["metadata"]["annotations"].values()),
                         [server.admin("status")["identity"]])
        invite = self.run_server("invite-from-allocation", "--room", "tuesday",
                                 stdin=json.dumps({"status": status})).stdout.strip()
        self.wait_rounds(3)
        bot = self.bot(invite, "--idle")
        server.wait_for_players(2)
        self.assertEqual([(room["name"], room["private"]) for room in server.admin("list")],
                         [("tuesday", True)])
        self.wait_rounds(3)
        self.assertNotIn(("PATCH", COUNTER, 200), self.sidecar.calls)
        bot.terminate()
        self.wait_for_count(0)
        server.process.terminate()
        self.assert_shut_down(server)

    def test_a_room_that_nobody_joins_expires_and_an_empty_server_retires(self) -> None:
        server = self.launch("--agones-join-seconds", "1", "--agones-idle-seconds", "2")
        self.sidecar.allocate()
        self.assert_shut_down(server)
        self.assertIn("nobody joined: 1", server.log())
        self.assertIn("it has been empty", server.log())

    def test_a_failed_change_is_not_repeated_blindly(self) -> None:
        server = self.launch()
        bots = [self.bot(server.address, "--idle", "--light") for _ in range(2)]
        self.wait_for_count(2)
        self.sidecar.failures_to_come = 1
        bots[0].terminate()
        self.wait_for_count(1)
        self.wait_rounds(6)
        self.assertEqual(self.sidecar.now["count"], 1)

    def test_it_drains_by_its_own_count_in_both_modes(self) -> None:
        for is_cluster in (True, False):
            server = self.launch("--agones-join-seconds", "1", is_cluster=is_cluster)
            bot = self.bot(server.address, "--idle", "--light")
            self.wait_for_count(1)
            if is_cluster:
                self.sidecar.change(labels={"handfast-drain": "true"})
            else:
                server.process.terminate()
            wait_until(lambda: server.admin("status")["draining"])
            self.assertEqual((self.sidecar.now["capacity"], self.sidecar.now["count"]),
                             (0, 0 if is_cluster else 1))
            with self.assertRaises(Refused):
                server.join("late")
            self.wait_rounds(2)
            self.assertEqual(server.admin("status")["players"], 2)
            bot.terminate()
            self.assert_shut_down(server)

    def test_sigterm_ends_at_its_deadline_though_the_sidecar_has_gone(self) -> None:
        server = self.launch("--agones-drain-seconds", "1")
        ann = server.join("porch")
        self.sidecar.close()
        server.process.terminate()
        with self.assertRaisesRegex(Refused, "shut down"):
            ann.play_until(lambda: False)
        self.assertTrue(any("closes within 1 min" in line for line in ann.heard))
        self.assertEqual(server.process.wait(PATIENCE_S), 0)

    def test_a_server_that_is_allocated_already_does_not_ask_to_be_ready(self) -> None:
        server = self.launch(is_cluster=False, state="Allocated")
        server.process.terminate()
        self.assert_shut_down(server, readies=0)

    def test_health_is_sent_only_while_ticks_advance(self) -> None:
        server = self.launch("--stepped")
        self.assertGreater(self.sidecar.count_of("/health"), 0)
        server.join("porch")
        wait_until(lambda: server.try_admin("status").returncode == 1)
        self.wait_rounds(2)
        beats = self.sidecar.count_of("/health")
        self.wait_rounds(2)
        self.assertEqual(self.sidecar.count_of("/health"), beats)
        wait_until(lambda: server.admin("step") and self.sidecar.count_of("/health") > beats)

    def test_a_failed_allocation_gives_no_invite(self) -> None:
        for text, cause in {'{"status": {"state": "UnAllocated"}}': "UnAllocated",
                            "kind: GameServerAllocation": "-o json", "{}": "no address"}.items():
            self.assert_refused(self.run_server("invite-from-allocation", stdin=text), cause)

    def test_an_allocation_with_no_fingerprint_gives_no_invite(self) -> None:
        status = {"state": "Allocated", "address": LOOPBACK, "ports": [{"name": "game", "port": 9}]}
        self.assert_refused(
            self.run_server("invite-from-allocation", stdin=json.dumps({"status": status})),
            "lacks the annotation")

    def test_the_manifests_agree_with_each_other_and_with_the_server(self) -> None:
        fleet, scaler, allocation = (
            yaml.safe_load((ROOT / "deploy/agones" / f"{name}.yaml").read_text())
            for name in ("fleet", "autoscaler", "allocation"))
        name, game = fleet["metadata"]["name"], fleet["spec"]["template"]["spec"]
        pod, rooms = game["template"]["spec"], game["counters"]["rooms"]
        flags = pod["containers"][0]["args"]
        self.assertEqual(self.run_server("--check-config", *flags).returncode, 0)
        settings = tomllib.loads(self.run_server("--print-config", *flags).stdout)
        self.assertTrue(settings["agones"] and settings["accept_offered_saves"])
        self.assertEqual(rooms, {"count": 0, "capacity": settings["max_rooms"]})
        self.assertEqual([(port["name"], port["protocol"], port["containerPort"])
                          for port in game["ports"]], [("game", "UDP", settings["port"])])
        self.assertGreater(pod["terminationGracePeriodSeconds"], settings["agones_drain_seconds"])
        self.assertEqual(fleet["spec"]["allocationOverflow"]["labels"], {"handfast-drain": "true"})

        policy = scaler["spec"]["policy"]["counter"]
        self.assertEqual((scaler["spec"]["fleetName"], policy["key"]), (name, "rooms"))
        self.assertTrue(0 < policy["bufferSize"] <= policy["minCapacity"] <= policy["maxCapacity"])
        self.assertEqual(allocation["spec"]["selectors"], [
            {"gameServerState": state, "matchLabels": {"agones.dev/fleet": name},
             "counters": {"rooms": {"minAvailable": 1}}} for state in ("Allocated", "Ready")])
        self.assertEqual(allocation["spec"]["counters"],
                         {"rooms": {"action": "Increment", "amount": 1}})


if __name__ == "__main__":
    unittest.main()
