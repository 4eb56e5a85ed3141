"""Several servers on one machine, set up as the systemd template sets them up."""

import json
import socket
import unittest

from running import LOOPBACK, ROOT, ServerTest


def free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


class Instances(ServerTest):
    def variables_of(self, port: int) -> dict[str, str]:
        unit = (ROOT / "deploy/linux/instance.conf").read_text().replace("%i", str(port))
        words = unit.partition("\nEnvironment=")[2].splitlines()[0].split()
        pairs = (word.split("=") for word in words)
        return {name: value.replace("/var/lib", str(self.folder)) for name, value in pairs}

    def test_each_has_its_own_port_rooms_and_admin_socket(self) -> None:
        config = self.write("server.toml", (ROOT / "deploy/server.toml").read_text())
        players_at = {}
        for players in (1, 2):
            port = free_port()
            server = self.start("--config", config, HANDFAST_SERVER_ADMIN_SOCKET="",
                                **self.variables_of(port))
            self.assertEqual(server.port, port)
            for _ in range(players):
                server.join("porch")
            players_at[port] = players

        for port, players in players_at.items():
            status = self.run_server("admin", "--config", config, "status", "--json",
                                     **self.variables_of(port))
            self.assertEqual(json.loads(status.stdout)["players"], players)


if __name__ == "__main__":
    unittest.main()
