"""The server's settings: its file, its environment and its flags."""

import tomllib
import unittest
from typing import Any

from running import ROOT, ServerTest

SHIPPED = ROOT / "deploy" / "server.toml"


class Config(ServerTest):
    def printed(self, *flags: str, **variables: str) -> dict[str, Any]:
        outcome = self.run_server("--print-config", *flags, **variables)
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        return tomllib.loads(outcome.stdout)

    def test_the_shipped_file_is_the_table_with_its_defaults(self) -> None:
        for flags in ((), ("--config", str(SHIPPED))):
            self.assertEqual(self.run_server("--print-config", *flags).stdout, SHIPPED.read_text(),
                             "handfast-server --print-config > deploy/server.toml")
        self.assertEqual(self.run_server("--check-config", "--config", str(SHIPPED)).returncode, 0)

    def test_the_environment_overrides_the_file_and_flags_override_both(self) -> None:
        file = self.write("a.toml", 'name = "file"\nmax_rooms = 1\nport = 1\nlan = false\n'
                                    "upnp = true\n")
        settings = self.printed("--port", "3", "--no-upnp", HANDFAST_SERVER_CONFIG=file,
                                HANDFAST_SERVER_MAX_ROOMS="2", HANDFAST_SERVER_PORT="2",
                                HANDFAST_SERVER_LAN="yes", HANDFAST_SERVER_NAME="")
        self.assertEqual([settings[key] for key in ("name", "max_rooms", "port", "lan", "upnp")],
                         ["file", 2, 3, True, False])

    def test_what_is_printed_reads_back_the_same(self) -> None:
        flags = ("--message", 'a "b" \\ é', "--metrics-port", "9", "--more-worlds", "/a,/b")
        file = self.write("a.toml", self.run_server("--print-config", *flags).stdout)
        self.assertEqual(self.printed("--config", file), self.printed(*flags))
        self.assertEqual(self.printed(*flags)["more_worlds"], ["/a", "/b"])

    def test_a_file_as_people_type_it(self) -> None:
        file = self.write("etc/a.toml", '\ufeffMax-Rooms = " 7"\r\nlog_format = "JSON"\r\n'
                                        'data_dir = "data"\r\nrecord = "~/replays"')
        settings = self.printed("--config", file)
        self.assertEqual(
            [settings[key] for key in ("max_rooms", "log_format", "data_dir", "record")],
            [7, "json", str(self.folder / "etc/data"), str(self.folder / "replays")])

    def test_a_fault_names_its_line(self) -> None:
        for text, cause in {
            "max_room = 3": "line 3: unknown key 'max_room' (the nearest is 'max_rooms')",
            "[limits]\nmax_rooms = 3": "line 4: unknown key 'limits.max_rooms'",
            "port = 70000": "line 3: port: '70000' is not a whole number from 0 to 65535",
            'max_rooms = "1.000"': "line 3: max_rooms: '1.000' is not a whole number",
            "lan = 3": "line 3: lan: it must be true or false",
            'bind = "here"': "line 3: bind: 'here' is not an IPv4 address",
            "max-rooms = 1\nmax_rooms = 2": "line 4: max_rooms is set twice",
            "version = 2": "line 3: a newer Handfast wrote it",
            "name =": "line 3: ",
        }.items():
            with self.subTest(text):
                file = self.write("a.toml", f"# mine\n\n{text}\n")
                self.assert_refused(self.run_server("--check-config", "--config", file), cause)

    def test_checking_finds_other_faults_and_stores_nothing(self) -> None:
        for flags, cause in {("--config", "gone.toml"): "gone.toml", ("--world", "gone"): "gone",
                             ("--name", "n" * 999): "name is longer",
                             ("--password-file", "gone.txt"): "gone.txt"}.items():
            self.assert_refused(self.run_server("--check-config", *flags), cause)
        self.assert_refused(self.run_server("--check-config", HANDFAST_SERVER_PORT="x"),
                            "HANDFAST_SERVER_PORT: 'x'")
        outcome = self.run_server("--check-config", HANDFAST_SERVER_MAXROOM="3")
        self.assertEqual(outcome.returncode, 0)
        self.assertIn("the nearest is 'HANDFAST_SERVER_MAX_ROOMS'", outcome.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_password_is_never_printed(self) -> None:
        for line in ('password = "opal-4417"', "password = opal-4417", "password = 4417",
                     'pasword = "opal-4417"', 'password = "opal-4417', "password = 4417opal"):
            self.write("a.toml", line)
            outcome = self.run_server("--print-config", "--config", "a.toml")
            self.assertNotRegex(outcome.stdout + outcome.stderr, "opal|4417")


if __name__ == "__main__":
    unittest.main()
