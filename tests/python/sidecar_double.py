"""Stands in for Agones' sidecar, with the answers measured from v1.56 in both of its modes."""

import copy
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

COUNTER = "/v1beta1/counters/rooms"
VERBS = {"/ready": ("POST",), "/allocate": ("POST",), "/shutdown": ("POST",), "/health": ("POST",),
         "/metadata/label": ("PUT",), "/metadata/annotation": ("PUT",), "/gameserver": ("GET",),
         COUNTER: ("GET", "PATCH")}
CLUSTER_DELAY_S = 0.5

Answer = tuple[int, dict[str, Any]]


def failure(status: int, message: str) -> Answer:
    return status, {"code": 2, "message": message}


class SidecarDouble:
    """It holds its port from the start, and refuses connections until `listen`."""

    def __init__(self, is_cluster: bool = True) -> None:
        self.is_cluster = is_cluster
        self.calls: list[tuple[str, str, int]] = []
        self.failures_to_come = 0  # changes to the counter that take effect and still answer 500
        self.now: dict[str, Any] = {"state": "Scheduled", "count": 0, "capacity": 4,
                                    "labels": {}, "annotations": {}}
        self._history = [(0.0, copy.deepcopy(self.now))]
        self._lock = threading.RLock()
        double = self

        class Handler(BaseHTTPRequestHandler):
            def serve(self) -> None:
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, answer = double.answer(self.command, self.path, body)
                text = json.dumps(answer).encode()
                self.send_response(status)
                self.send_header("Content-Length", str(len(text)))
                self.end_headers()
                self.wfile.write(text)

            do_GET = do_POST = do_PUT = do_PATCH = serve

            def log_message(self, format: str, *args: Any) -> None:
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self._http.server_bind()
        self.port = self._http.server_port
        self._thread = threading.Thread(target=self._http.serve_forever, args=(0.05,))

    def listen(self) -> None:
        self._http.server_activate()
        self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive():
            self._http.shutdown()
            self._thread.join()
        self._http.server_close()

    def count_of(self, path: str) -> int:
        return sum(call[1] == path for call in self.calls)

    def change(self, **changes: Any) -> None:
        with self._lock:
            self.now.update(changes)
            shows_at = time.monotonic() + (CLUSTER_DELAY_S if self.is_cluster else 0)
            self._history.append((shows_at, copy.deepcopy(self.now)))

    def allocate(self) -> dict[str, Any]:
        """Does what the allocator does for deploy/agones/allocation.yaml."""
        with self._lock:
            assert self.now["count"] < self.now["capacity"]
            self.change(state="Allocated", count=self.now["count"] + 1)
            return {"state": "Allocated", "metadata": {"annotations": self.now["annotations"]}}

    def answer(self, verb: str, path: str, body: bytes) -> Answer:
        with self._lock:
            status, answer = self._answer(verb, path, body)
            self.calls.append((verb, path, status))
            return status, answer

    def _answer(self, verb: str, path: str, body: bytes) -> Answer:
        if path not in VERBS:
            return failure(500 if path.startswith("/v1beta1/counters/") else 404, "not found")
        if verb not in VERBS[path]:
            return failure(501, "method not allowed")
        if verb == "GET":
            shown = [state for at, state in self._history if at <= time.monotonic()][-1]
            if path == COUNTER:
                return self._counter(shown)
            return 200, {"object_meta": {key: shown[key] for key in ("labels", "annotations")},
                         "spec": {}, "status": {"state": shown["state"]}}
        try:
            request = json.loads(body)
        except ValueError:
            return failure(400, "bad JSON")
        if path == COUNTER:
            return self._patch(request)
        if path.startswith("/metadata/"):
            kind = path.removeprefix("/metadata/") + "s"
            if self.is_cluster and kind == "labels" and " " in request["value"]:
                return failure(400, "bad label")
            self.change(**{kind: self.now[kind] | {
                "agones.dev/sdk-" + request["key"]: request["value"]}})
        elif path != "/health":
            self.change(state={"/ready": "RequestReady" if self.is_cluster else "Ready",
                               "/allocate": "Allocated", "/shutdown": "Shutdown"}[path])
        return 200, {}

    def _patch(self, request: dict[str, Any]) -> Answer:
        if self.is_cluster and not request.keys() & {"count", "capacity", "countDiff"}:
            return failure(500, "nothing to update")
        capacity = int(request.get("capacity", self.now["capacity"]))
        count = int(request.get("count", self.now["count"])) + int(request.get("countDiff", 0))
        if request.keys() & {"count", "countDiff"} and not 0 <= count <= capacity:
            return failure(500, "out of range")
        self.change(count=min(count, capacity) if self.is_cluster else count, capacity=capacity)
        if self.failures_to_come > 0:
            self.failures_to_come -= 1
            return failure(500, "timed out")
        return self._counter(self.now)

    @staticmethod
    def _counter(state: dict[str, Any]) -> Answer:
        return 200, {"name": "rooms", "count": str(state["count"]),
                     "capacity": str(state["capacity"])}
