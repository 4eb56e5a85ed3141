"""The check of includes must refuse each kind of wrong arrow, and allow the right ones."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[3] / ".ci/check_includes.py"


def is_allowed(folder: str, header: str) -> bool:
    with tempfile.TemporaryDirectory() as root:
        Path(root, folder).mkdir(parents=True)
        Path(root, folder, "file.cpp").write_text(f"#include {header}\n", encoding="utf-8")
        command = [sys.executable, str(CHECK), f"{folder}/file.cpp"]
        return subprocess.run(command, cwd=root, capture_output=True, check=False).returncode == 0


class IncludeCheck(unittest.TestCase):
    def test_allows_what_a_folder_stands_on(self) -> None:
        for folder, header in [
            ("common/sim/systems", '"common/math/vec2.hpp"'),
            ("common/level", '"schemas/pack_generated.h"'),
            ("common/math", "<cstdint>"),
            ("server", '"common/os/files.hpp"'),
            ("client/app", '"server/server.hpp"'),
            ("client/ui", "<SDL_ttf.h>"),
        ]:
            with self.subTest(folder=folder, header=header):
                self.assertTrue(is_allowed(folder, header))

    def test_refuses_the_rest(self) -> None:
        for folder, header in [
            ("common/level", '"common/sim/state.hpp"'),
            ("common/level", "<common/sim/state.hpp>"),
            ("common/level", '"../sim/state.hpp"'),
            ("common/sim", '"common/os/clock.hpp"'),
            ("common/sim", "<chrono>"),
            ("common/sim", "<sodium.h>"),
            ("client/predict", '"server/server.hpp"'),
            ("client/bot", "<SDL.h>"),
            ("client/render", '"common/sim/step.hpp"'),
            ("server", '"tests/kit/scene.hpp"'),
            ("client/unlisted", "<vector>"),
        ]:
            with self.subTest(folder=folder, header=header):
                self.assertFalse(is_allowed(folder, header))


if __name__ == "__main__":
    unittest.main()
