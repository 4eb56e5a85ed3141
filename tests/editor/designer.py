"""A designer at handfast-editor: an X server of their own, a real mouse and real keys."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Long enough for a heavily loaded machine. Only a failing test waits this long.
PATIENCE_S = 120

Report = dict[str, Any]
# A control by the name that --print-state gives it, or a place in the view, in tiles.
Spot = str | tuple[float, float]


def wait_until(condition: Callable[[], object], what: Callable[[], str]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, what()
        time.sleep(0.02)


class Designer:
    """Each action returns once the editor has shown its result."""

    def __init__(self, program: Path, home: Path, size: tuple[int, int] = (1280, 800)) -> None:
        self._program, self._home, self._size = program, home, size
        self._display = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
             f"{size[0]}x{size[1]}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            text=True)
        assert self._display.stdout is not None
        with self._display.stdout as output:
            number = output.readline().strip()
        self.environment = os.environ | {
            "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy",
            "XMODIFIERS": "", "ASAN_OPTIONS": "detect_leaks=0", "HOME": str(home)
        } | {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("DATA", "CONFIG", "CACHE")}
        self._editor: subprocess.Popen[bytes] | None = None
        self._read = 0
        self._pauses = 0
        self._report: Report = {}

    def start(self, *arguments: str) -> None:
        self._read, self._pauses, self._report = 0, 0, {}
        with (self._home / "reports").open("wb") as output, \
                (self._home / "errors").open("wb") as errors:
            self._editor = subprocess.Popen(
                [self._program, "--print-state", "--width", str(self._size[0]), "--height",
                 str(self._size[1]), *arguments],
                env=self.environment, cwd=self._home, stdout=output, stderr=errors)
        self.see("a first frame", bool)
        self.do("mousemove", "640", "4")

    def kill(self) -> None:
        if self._editor:
            self._editor.kill()
            self._editor.wait()

    def close(self) -> None:
        self.kill()
        self._display.terminate()
        self._display.wait()

    def wait_for_exit(self) -> int:
        assert self._editor
        return self._editor.wait(PATIENCE_S)

    @property
    def shown(self) -> Report:
        with (self._home / "reports").open("rb") as reports:
            reports.seek(self._read)
            lines = reports.read().split(b"\n")[:-1]
        self._read += sum(len(line) + 1 for line in lines)
        if lines:
            self._report = json.loads(lines[-1])
        return self._report

    def see(self, what: str, wanted: Callable[[Report], object]) -> Report:
        def account() -> str:
            return f"never saw {what}\n{self.shown}\n{(self._home / 'errors').read_text()}"

        def has_come() -> object:
            assert self._editor and self._editor.poll() is None, account()
            return self.shown and wanted(self._report)

        wait_until(has_come, account)
        return self._report

    def send(self, *words: str) -> None:
        subprocess.run(["xdotool", *words], env=self.environment, check=True)

    def do(self, *words: str) -> None:
        self.send(*words, "key", "Pause")
        self._pauses += 1
        self.see(f"the end of {words}", lambda shown: shown["pauses"] == self._pauses)

    def place_of(self, spot: Spot) -> tuple[int, int]:
        if isinstance(spot, str):
            x, y = self.see(f"'{spot}'", lambda shown: spot in shown["spots"])["spots"][spot]
            return x, y
        # The list of faults takes its room from the view.
        shown = self.checked()
        (left, top), scale = shown["origin"], shown["scale"]
        return round(left + spot[0] * scale), round(top + spot[1] * scale)

    def _to(self, spot: Spot) -> list[str]:
        return ["mousemove", *map(str, self.place_of(spot))]

    def checked(self) -> Report:
        return self.see("the world checked", lambda shown: shown["checked"])

    def point(self, spot: Spot) -> None:
        self.do(*self._to(spot))

    def click(self, *spots: Spot, button: int = 1) -> None:
        for spot in spots:
            self.do(*self._to(spot), "click", str(button))

    def drag(self, start: Spot, *spots: Spot, button: int = 1) -> None:
        stops = [self._to(spot) for spot in spots]
        self.do(*self._to(start), "mousedown", str(button))
        for stop in stops:
            self.do(*stop)
        self.do("mouseup", str(button))

    def press(self, *keys: str) -> None:
        self.do("key", *keys)

    def enter(self, text: str) -> None:
        """Types over the field that has the keyboard."""
        self.send("key", "ctrl+a", "type", "--delay", "2", "--", text)
        self.press("Return")

    def fill_in(self, field: str, text: str) -> None:
        self.click(field)
        self.enter(text)

    def take(self, kind: str) -> str:
        """Finds a class in the kit, and returns its spot."""
        self.fill_in("kit filter", kind.replace("_", " "))
        return f"kit {kind}"

    def save(self) -> None:
        self.press("ctrl+s")
        self.see("it saved", lambda shown: not shown["unsaved"])

    def photograph(self, file: Path) -> None:
        subprocess.run(["import", "-silent", "-window", "root", file], env=self.environment,
                       check=True)
