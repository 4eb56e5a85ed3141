#!/usr/bin/env python3
"""Checks that the given C++ files include only what their folder may depend on."""

import re
import sys
from pathlib import Path

# What each folder stands on. It may also include whatever those stand on.
ARROWS: dict[str, list[str]] = {
    "common/base": [],
    "common/os": ["common/base"],
    "common/cli": ["common/base"],
    "common/math": ["common/base"],
    "common/level": ["common/math", "schemas"],
    "common/sim": ["common/level"],
    "common/net": ["common/sim", "common/os", "common/cli"],
    "common/replay": ["common/net"],
    "common/saves": ["common/net"],
    "common/toml": ["common/net"],
    "common/authoring": ["common/sim", "common/os", "common/cli"],
    "server/daemon": ["server", "common/toml"],
    "server": ["common/replay", "common/saves", "common/authoring"],
    "client/predict": ["common/replay", "common/saves"],
    "client/watch": ["client/predict"],
    "client/bot": ["client/predict"],
    "client/audio": ["client/predict"],
    "client/input": ["common/sim", "common/os", "common/cli"],
    "client/render": ["common/sim", "common/os", "common/cli"],
    "client/ui": ["client/input", "client/render", "client/watch"],
    "client/app": ["client/ui", "client/audio", "client/bot", "server", "common/toml"],
    "client/editor": ["client/app"],
    "schemas": [],
}

MAY_USE_SDL = {
    f"client/{name}" for name in ("audio", "input", "render", "ui", "app", "editor")
}
SDL_OR_GL = re.compile(r"SDL|epoxy/|GL/|GLES|EGL/|imgui")

# These must give the same results on every machine, and build for any of them.
PURE = {"common/base", "common/math", "common/level", "common/sim"}
STANDARD_OR_HEADER_ONLY = re.compile(r"[a-z_]+$|tl/|flatbuffers/|xxhash\.h$")
IMPURE_STANDARD = {"chrono", "ctime", "filesystem", "fstream", "iostream", "random", "thread"}

# The picture only reads the state, and a replay must play whatever the rules have become.
FORBIDDEN = {
    (folder, "common/sim/step.hpp")
    for folder in ("client/render", "client/ui", "common/replay", "client/watch")
}

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')


def folder_of(path: str) -> str | None:
    return next((folder for folder in ARROWS if path.startswith(folder + "/")), None)


def reachable_from(folder: str) -> set[str]:
    return {folder}.union(*(reachable_from(below) for below in ARROWS[folder]))


def fault_in(folder: str, header: str, quoted: bool) -> str | None:
    target = folder_of(header)
    if ".." in header.split("/") or (quoted and target is None):
        return "include by a path from the repository's root, and never from tests"
    if target is not None:
        if target not in reachable_from(folder) or (folder, header) in FORBIDDEN:
            return f"{folder} may not depend on it"
    elif SDL_OR_GL.match(header) and folder not in MAY_USE_SDL:
        return f"{folder} must build without SDL and OpenGL"
    elif folder in PURE:
        if header in IMPURE_STANDARD or not STANDARD_OR_HEADER_ONLY.match(header):
            return f"{folder} may use no clock, file, thread or linked library"
    return None


def faults_in(path: str) -> list[str]:
    if path.startswith(("tests/", ".ci/")):
        return []
    folder = folder_of(path)
    if folder is None:
        return [f"{path}: its folder has no arrows in .ci/check_includes.py"]
    faults = []
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), start=1):
        include = INCLUDE.match(line)
        if include and (fault := fault_in(folder, include[2], quoted=include[1] == '"')):
            faults.append(f"{path}:{number}: {include[2]}: {fault}")
    return faults


def main(paths: list[str]) -> int:
    faults = [fault for path in paths for fault in faults_in(path)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
