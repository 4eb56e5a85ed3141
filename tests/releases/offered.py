"""Asks the built programs what they offer: flags, settings, map properties and JSON keys."""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures"
BIN = Path(os.environ.get("HANDFAST_BUILD", ROOT / "build/release")).resolve() / "bin"
PROGRAMS = ("handfast", "handfast-editor", "handfast-server", "handfast-server admin",
            "handfast-server invite-from-allocation", "handfast-bot", "handfast-lab",
            "handfast-verify", "handfast-world")
KEYED_BY_NAME = ("admin state.objects", "inspect.objects[].properties")
PATIENCE_S = 300


def environment(scratch: Path) -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "HOME": str(scratch), "SDL_VIDEODRIVER": "offscreen",
            "SDL_AUDIODRIVER": "dummy", "ASAN_OPTIONS": "detect_leaks=0"}


def run(scratch: Path, program: str, *words: str | Path) -> str:
    outcome = subprocess.run([BIN / program, *words], env=environment(scratch), text=True,
                             capture_output=True, timeout=PATIENCE_S)
    if outcome.returncode != 0:
        raise RuntimeError(f"{program} failed: {outcome.stderr}")
    return outcome.stdout


@contextmanager
def serving(scratch: Path, data: Path, *flags: str | Path) -> Iterator[str]:
    """Runs a server on loopback, and gives its address."""
    command: list[str | Path] = [BIN / "handfast-server", "--bind", "127.0.0.1", "--port", "0",
                                 "--data-dir", data, *flags]
    with subprocess.Popen(command, env=environment(scratch), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout is not None
            line = server.stdout.readline()
            assert line.startswith("listening on "), f"the server does not start on {data}"
            yield line.split()[-1]
        finally:
            server.terminate()


def admin(scratch: Path, data: Path, *words: str) -> Any:
    command = ("handfast-server", "admin", "--data-dir", str(data))
    return json.loads(run(scratch, *command, *words, "--json"))


@contextmanager
def playing(scratch: Path, data: Path, address: str, room: str) -> Iterator[None]:
    """Keeps a room open with an idle bot."""
    with subprocess.Popen([BIN / "handfast-bot", "--join", address, "--room", room, "--idle"],
                          env=environment(scratch), stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as bot:
        try:
            while admin(scratch, data, "status")["players"] < 2:
                assert bot.poll() is None, f"the bot could not join {room}"
                time.sleep(0.05)
            yield
        finally:
            bot.terminate()


def flags(scratch: Path, command: list[str]) -> Iterator[str]:
    options, _, subcommands = run(scratch, *command, "--help").partition("\nSubcommands:")
    for flag in re.findall(r"^  (?:-\w,)?(--[\w-]+)", options, re.MULTILINE):
        yield " ".join([*command, flag])
    for name in re.findall(r"^  (\w[\w-]*)", subcommands, re.MULTILINE):
        yield from flags(scratch, [*command, name])


def keys(path: str, value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            inside = f"{path}.{'NAME' if path in KEYED_BY_NAME else key}"
            yield inside
            yield from keys(inside, inner)
    elif isinstance(value, list):
        for inner in value:
            yield from keys(f"{path}[]", inner)


def map_properties(scratch: Path) -> Iterator[str]:
    for section in run(scratch, "handfast-world", "classes").split("\n## ")[1:]:
        name = section.split()[0]
        yield f"class {name}"
        for key, default in re.findall(r"^\| `(\w+)` \|.*?\| (.*?) ?\|", section, re.MULTILINE):
            yield f"class {name}: {key} = {default}".strip()


def server_settings(scratch: Path) -> Iterator[str]:
    table = ""
    for line in run(scratch, "handfast-server", "--print-config").splitlines():
        if header := re.match(r"\[(\w+)\]", line):
            table = header[1] + "."
        elif setting := re.match(r"(?:# ?)?(\w+) =", line):
            yield f"server setting {table}{setting[1]}"


def reports(scratch: Path) -> Iterator[str]:
    yard = ROOT / "assets/worlds/yard"
    lab = ("handfast-lab", "--world", str(yard), "--json", "--seconds")
    commands = {
        "lab": (*lab, "1", "--wander"),
        "drill": (*lab, "15", "--route", str(yard / "routes/catch-drill.route")),
        "inspect": ("handfast-world", "inspect", str(yard / "doors.tmx")),
        "state": ("handfast", "--local", "--frames", "1", "--size", "64x64", "--print-state",
                  "--world", str(yard)),
    }
    for name, command in commands.items():
        text = run(scratch, *command)
        yield from keys(name, json.loads(text.splitlines()[-1] if name == "state" else text))

    data = scratch / "offered"
    with serving(scratch, data) as address:
        route = ROOT / "assets/worlds/city/routes/opening.route"
        report = run(scratch, "handfast-bot", "--join", address, "--route", route, "--json")
        yield from keys("bot", json.loads(report))
        with playing(scratch, data, address, "s"):
            for name in ("status", "list", "invite", "state s"):
                yield from keys(f"admin {name.split()[0]}", admin(scratch, data, *name.split()))


def offered(scratch: Path) -> list[str]:
    lines = {*map_properties(scratch), *server_settings(scratch), *reports(scratch)}
    for program in PROGRAMS:
        lines.update(flags(scratch, program.split()))
    return sorted(lines)
