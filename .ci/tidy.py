#!/usr/bin/env python3
"""Runs clang-tidy on whatever among the given files has changed since it last passed.

A pass is recorded in the user's cache folder under a hash of all that decides it. The hash holds
no absolute path, so every checkout on a machine shares the record.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-16"
ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/release"
RECORD = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "handfast-lint"
PLUGIN = ".ci/tidy_scope.cpp"
PLUGIN_FLAGS = ["-std=c++17", "-isystem", "/usr/lib/llvm-16/include"]
# Parsing these anew for each source would take most of the time. The build finds a missing include.
STANDARD_HEADERS = """
    algorithm array atomic charconv chrono cmath deque filesystem fstream functional future
    iostream map memory mutex optional set span sstream string thread unordered_map variant vector
    tl/expected.hpp""".split()
TEST_HEADERS = ["gmock/gmock.h", "gtest/gtest.h"]
PRECOMPILED_FLAGS = ["-O0", "-pthread", "-fPIE"]
AT_ONCE = int(os.environ.get("HANDFAST_LINT_JOBS", "2"))
INCLUDE = re.compile(rb'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)


@functools.cache
def content(name: str) -> bytes:
    """Of a file in the repository, or of a generated header. Empty if there is neither."""
    for path in (ROOT / name, BUILD / "generated" / name):
        if path.is_file():
            return path.read_bytes()
    return b""


def with_headers(source: str) -> set[str]:
    found = {source}
    waiting = [source]
    while waiting:
        new = {name.decode() for name in INCLUDE.findall(content(waiting.pop()))} - found
        found |= new
        waiting += new
    return found


def compile_commands() -> dict[str, str]:
    """By source file, without what differs between checkouts or between CI and a desk."""
    commands = {PLUGIN: " ".join(PLUGIN_FLAGS)}
    for entry in json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8")):
        source = Path(entry["file"]).resolve()
        if source.is_relative_to(ROOT):
            command = entry["command"].replace(str(ROOT), "").replace(" -Werror", "")
            commands[str(source.relative_to(ROOT))] = command
    return commands


@functools.cache
def tidy_version() -> str:
    output = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout
    return next(line for line in output.splitlines() if "version" in line)


def record_of(source: str, command: str) -> Path:
    configs = {str(folder / ".clang-tidy") for folder in Path(source).parents}
    digest = hashlib.sha256(f"{tidy_version()}\0{command}\0".encode())
    for name in sorted(with_headers(source) | configs | {PLUGIN}):
        digest.update(name.encode() + b"\0" + content(name) + b"\0")
    return RECORD / digest.hexdigest()


def built_plugin() -> Path:
    plugin = record_of(PLUGIN, "plugin").with_suffix(".so")
    if not plugin.exists():
        partial = plugin.with_suffix(f".{os.getpid()}")
        subprocess.run(["g++", *PLUGIN_FLAGS, "-shared", "-fPIC", PLUGIN, "-o", str(partial)],
                       cwd=ROOT, check=True)
        partial.replace(plugin)
    return plugin


def precompiled(headers: list[str], path: Path) -> Path:
    path.write_text("".join(f"#include <{name}>\n" for name in headers), encoding="utf-8")
    subprocess.run(["clang++-16", "-std=c++20", *PRECOMPILED_FLAGS, "-fpch-instantiate-templates",
                    "-x", "c++-header", str(path), "-o", f"{path}.pch"], check=True)
    return Path(f"{path}.pch")


def is_test(source: str) -> bool:
    return any(b"<gtest/" in content(name) or b"<gmock/" in content(name)
               for name in with_headers(source))


def passes(source: str, record: Path, plugin: Path, headers: Path) -> bool:
    # g++ owns the compiler warnings; clang's differ, and -Werror would make them errors here.
    arguments = [TIDY, "--quiet", f"--load={plugin}", "--checks=handfast-own-code-only",
                 "--extra-arg=-w", source]
    if source == PLUGIN:
        arguments += ["--", *PLUGIN_FLAGS]
    else:
        flags = [*PRECOMPILED_FLAGS, "-include-pch", str(headers)]
        arguments += ["-p", str(BUILD), *(f"--extra-arg={flag}" for flag in flags)]
    result = subprocess.run(arguments, cwd=ROOT, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or f"{source}: {result.stderr}", end="", flush=True)
        return False
    record.touch()
    return True


def main(files: list[str]) -> int:
    if not (BUILD / "compile_commands.json").is_file():
        print("tidy: build/release is not built; run tests/run first", file=sys.stderr)
        return 1
    commands = compile_commands()

    # A header is checked through a source that includes it: one among the files, if there is one.
    sources = [file for file in files if file in commands]
    covered = {name for source in sources for name in with_headers(source)}
    for source in sorted(commands):
        if with_headers(source) & (set(files) - covered):
            sources.append(source)
            covered |= with_headers(source)

    RECORD.mkdir(parents=True, exist_ok=True)
    records = {source: record_of(source, commands[source]) for source in sources}
    changed = [source for source in sources if not records[source].exists()]
    print(f"tidy: {len(changed)} of {len(sources)} sources have changed", flush=True)
    if not changed:
        return 0
    plugin = built_plugin()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(AT_ONCE) as pool:
        plain, for_tests = pool.map(
            precompiled, [STANDARD_HEADERS, STANDARD_HEADERS + TEST_HEADERS],
            [Path(folder, "plain.hpp"), Path(folder, "tests.hpp")])
        results = list(pool.map(
            lambda source: passes(source, records[source], plugin,
                                  for_tests if is_test(source) else plain), changed))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
