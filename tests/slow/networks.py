"""Machines, wires and routers, in network namespaces that nothing can leave."""

import os
import queue
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

PATIENCE = 60.0
NUMBERS = count()

ROUTER_RULES = """
table inet filter {
  chain input { type filter hook input priority 0; iifname "wan" ct state new drop; }
  chain forward {
    type filter hook forward priority 0; policy drop;
    iifname "lan" accept; ct state established,related accept; jump miniupnpd;
  }
  chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
  chain postrouting {
    type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname "wan" masquerade;
  }
  chain miniupnpd { }
  chain prerouting_miniupnpd { }
  chain postrouting_miniupnpd { }
}
"""


def seal_off() -> None:
    """Runs this script again with no network. All that it starts will end with it."""
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if not os.environ.pop("HANDFAST_SEALED", ""):
        os.environ["HANDFAST_SEALED"] = "1"
        flags = "--user --map-root-user --net --mount --pid --fork --kill-child --mount-proc"
        os.execvp("unshare", ["unshare", *flags.split(), sys.executable, "-B", *sys.argv])
    if os.getpid() != 1 or subprocess.check_output(["ip", "-oneline", "address"]):
        sys.exit(f"not sealed off, so nothing was run: there are {socket.if_nameindex()}")
    subprocess.run(["mount", "-t", "tmpfs", "tmpfs", "/run"], check=True)


def ip(words: str) -> None:
    subprocess.run(["ip", *words.split()], check=True)


def wait_until(condition: Callable[[], object], what: str) -> None:
    end = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > end:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.1)


class Program:
    """One that runs on. Its stdout and stderr are read together."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self.process = subprocess.Popen(command, env=environment, text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines: list[str] = []
        self._unread: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as output:
            for line in output:
                self.lines.append(line)
                self._unread.put(line)
        self._unread.put(None)

    def line(self, wanted: str | Callable[[str], bool]) -> str:
        """The next line that holds the text, or that the function accepts."""
        end = time.monotonic() + PATIENCE
        try:
            while line := self._unread.get(timeout=max(0, end - time.monotonic())):
                if wanted in line if isinstance(wanted, str) else wanted(line):
                    return line
        except queue.Empty:
            pass
        raise AssertionError(f"never saw {wanted!r} in:\n" + "".join(self.lines[-30:]))

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(PATIENCE)


class Wire:
    def __init__(self) -> None:
        self.name = f"wire{next(NUMBERS)}"
        ip(f"link add {self.name} up type bridge mcast_snooping 0")


class Machine:
    """It has a user of its own, whose files last from one program to the next."""

    def __init__(self) -> None:
        self.name = f"machine{next(NUMBERS)}"
        self.home = Path(tempfile.mkdtemp(dir="/run"))
        self.programs: list[Program] = []
        self.environment = os.environ | {
            f"XDG_{kind}_HOME": str(self.home / kind) for kind in ("DATA", "CONFIG", "CACHE")}
        ip(f"netns add {self.name}")
        ip(f"-n {self.name} link set lo up")

    def plug(self, wire: Wire, address: str, gateway: str = "", device: str = "") -> "Machine":
        end = f"end{next(NUMBERS)}"
        device = device or f"eth{next(NUMBERS)}"
        ip(f"link add {end} up master {wire.name} type veth peer {device} netns {self.name}")
        ip(f"-n {self.name} address add {address}/24 dev {device}")
        ip(f"-n {self.name} link set {device} up")
        if gateway:
            ip(f"-n {self.name} route add default via {gateway}")
        wait_until(lambda: "state UP" in self.run("ip", "link", "show", device).stdout, "a link")
        return self

    def start(self, *command: str) -> Program:
        here = ["ip", "netns", "exec", self.name, *command]
        self.programs.append(Program(here, self.environment))
        return self.programs[-1]

    def run(self, *command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["ip", "netns", "exec", self.name, *command], env=self.environment,
                              capture_output=True, text=True, timeout=PATIENCE)

    def must(self, *command: str) -> str:
        done = self.run(*command)
        assert done.returncode == 0, f"{command[0]}: {done.stderr}"
        return done.stdout

    def switch_off(self) -> None:
        for program in self.programs:
            program.process.kill()
            program.process.wait()


class Router(Machine):
    """As in a home: it hides its LAN behind one address, and lets nobody in."""

    def __init__(self, lan: Wire, inside: str, wan: Wire, outside: str) -> None:
        super().__init__()
        self.plug(lan, inside, device="lan").plug(wan, outside, device="wan")
        self.must("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        (self.home / "rules").write_text(ROUTER_RULES)
        self.must("nft", "--file", str(self.home / "rules"))

    def offer_upnp(self, permission: str = "allow") -> Program:
        (self.home / "upnp").write_text(
            "ext_ifname=wan\nlistening_ip=lan\nenable_natpmp=no\nsecure_mode=yes\n"
            "uuid=00000000-0000-4000-8000-000000000000\n"
            f"{permission} 0-65535 0.0.0.0/0 0-65535\n")
        daemon = self.start("miniupnpd", "-d", "-f", str(self.home / "upnp"),
                            "-P", str(self.home / "pid"))
        wait_until(lambda: ":1900" in self.must("ss", "--udp", "--all", "--numeric"), "miniupnpd")
        return daemon

    def forwards(self) -> list[str]:
        rules = self.must("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd")
        return [rule.strip() for rule in rules.splitlines() if "dnat" in rule]
