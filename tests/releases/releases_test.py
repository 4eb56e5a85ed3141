"""Holds today's build to every release that is pinned in tests/fixtures."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from offered import FIXTURES, ROOT, admin, offered, playing, run, serving


class Releases(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # Copies, since opening a file may migrate it.
        self.releases = [shutil.copytree(pinned.parent, self.scratch / pinned.parent.name)
                         for pinned in sorted(FIXTURES.glob("*/contents.txt"))]
        self.assertTrue(self.releases)

    def assert_all_kept(self, pinned: Path, today: list[str]) -> None:
        """Today may have more lines, but has each of the pinned ones, in their order."""
        rest = iter(today)
        for number, line in enumerate(pinned.read_text().splitlines(), start=1):
            if line not in rest:
                self.fail(f"{pinned.relative_to(self.scratch)}:{number} is gone: {line}")

    def test_stored_files_and_packets_open_whole(self) -> None:
        for release in self.releases:
            today = run(self.scratch, "handfast-release", "read", release)
            self.assert_all_kept(release / "contents.txt", today.splitlines())

    def test_flags_settings_properties_and_keys_are_still_offered(self) -> None:
        today = offered(self.scratch)
        for release in self.releases:
            self.assert_all_kept(release / "offered.txt", today)

    def test_schemas_conform(self) -> None:
        for release in self.releases:
            for old in (release / "schemas").iterdir():
                outcome = subprocess.run(
                    [os.environ["FLATC"], "--conform", old, ROOT / "schemas" / old.name],
                    capture_output=True, text=True)
                self.assertEqual(outcome.returncode, 0, outcome.stdout + outcome.stderr)

    def test_a_server_that_is_soon_back_still_holds_its_seat(self) -> None:
        for release in self.releases:
            data = release / "server"
            (data / "server-seats").touch()
            with serving(self.scratch, data, "--config", data / "server.toml") as address:
                with self.assertRaisesRegex(RuntimeError, "is full"):
                    run(self.scratch, "handfast-bot", "--join", address, "--room", "midway",
                        "--idle")

    def test_a_server_resumes_its_folder(self) -> None:
        for release in self.releases:
            data = release / "server"
            os.utime(data / "server-seats", (0, 0))  # so the held seat is free again
            identity = (data / "server-identity").read_bytes()
            [place] = re.findall(r"(?m)^save city midway (\w+)",
                                 (release / "contents.txt").read_text())
            with (serving(self.scratch, data, "--config", data / "server.toml") as address,
                  playing(self.scratch, data, address, "midway")):
                self.assertEqual(admin(self.scratch, data, "list")[0]["place"], place)
            self.assertEqual((data / "server-identity").read_bytes(), identity)


if __name__ == "__main__":
    unittest.main()
