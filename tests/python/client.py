"""A second client, which shares no code with the game and knows none of its rules."""

import importlib
import time
from typing import Any

import codec
from sealing import Handshake, prove_key
from transport import RELIABLE, UNSEQUENCED, Connection

CONTROL, INPUTS = 0, 1
SNAPSHOT_CHANNELS = (2, 3)
PATIENCE_S = 120
TICK_MS = 16
LEAD_TICKS = 9

# Neither this nor the modules that flatc makes have type annotations.
flatbuffers: Any = importlib.import_module("flatbuffers")


def wire(name: str) -> Any:
    return importlib.import_module(f"handfast.wire.{name}")


class Refused(Exception):
    pass


class WrongHash(Exception):
    pass


class Client:
    def __init__(self, ip: str, port: int) -> None:
        self.seat = 0
        self.tick = 0
        self.state: codec.State = {}
        self.applied: list[codec.TickInputs] = []  # of the newest snapshot
        self.deltas = 0  # snapshots that were built on another
        self._epoch = 0
        self._baselines: dict[int, codec.State] = {}
        self._through = 0
        self._changes: list[codec.Change] = []

        self._connection = Connection(ip, port, PATIENCE_S * 1000)
        handshake = Handshake()
        self._connection.send(CONTROL, handshake.hello, RELIABLE)
        _, self._reply = next(self._connection.receive(PATIENCE_S * 1000))
        self._link = handshake.finish(self._reply)

    def join(self, room: str, token: bytes, secret: bytes = b"", seed: bytes = b"") -> None:
        builder = flatbuffers.Builder()
        join = wire("Join")
        room_at, token_at = builder.CreateString(room), builder.CreateByteVector(token)
        key, signature = prove_key(seed, self._reply) if seed else (b"", b"")
        secret_at, key_at, signature_at = map(builder.CreateByteVector, (secret, key, signature))
        join.Start(builder)
        join.AddRoom(builder, room_at)
        join.AddToken(builder, token_at)
        join.AddSecret(builder, secret_at)
        join.AddKey(builder, key_at)
        join.AddSignature(builder, signature_at)
        self._send_control(builder, "Join", join.End(builder))

    def leave(self) -> None:
        builder = flatbuffers.Builder()
        wire("Leave").Start(builder)
        self._send_control(builder, "Leave", wire("Leave").End(builder))

    def steer(self, bits: int) -> None:
        self._through = max(self._through + 1, self.tick + LEAD_TICKS)
        self._changes.append((self._through, bits))

    def poll(self) -> None:
        """Takes about a tick."""
        for channel, packet in self._connection.receive(TICK_MS):
            message = self._link.open(channel, packet)
            if message is not None and channel == CONTROL:
                self._read_control(wire("Control").Control.GetRootAs(message))
            elif message is not None and channel in SNAPSHOT_CHANNELS:
                self._read_snapshot(wire("Snapshot").Snapshot.GetRootAs(message))
        if self.seat:
            self._send_inputs()

    def close(self) -> None:
        self._connection.close()

    def _send_control(self, builder: Any, kind: str, message: int) -> None:
        control = wire("Control")
        control.Start(builder)
        control.AddMessageType(builder, getattr(wire("Message").Message, kind))
        control.AddMessage(builder, message)
        builder.Finish(control.End(builder))
        self._connection.send(CONTROL, self._link.seal(CONTROL, bytes(builder.Output())), RELIABLE)

    def _send_inputs(self) -> None:
        if self.tick:
            self._through = max(self._through, self.tick + LEAD_TICKS)
        message = codec.input_message(self._epoch, int(time.monotonic() * 1000), self.tick,
                                      self._through, self._changes)
        self._connection.send(INPUTS, self._link.seal(INPUTS, message), UNSEQUENCED)

    def _read_control(self, control: Any) -> None:
        kinds, table = wire("Message").Message, control.Message()
        if control.MessageType() == kinds.Welcome:
            welcome = wire("Welcome").Welcome()
            welcome.Init(table.Bytes, table.Pos)
            self.seat, self._epoch = welcome.Seat(), welcome.Epoch()
            self._baselines, self.tick = {}, 0  # after a reload, they are of another world
        elif control.MessageType() == kinds.Refusal:
            refusal = wire("Refusal").Refusal()
            refusal.Init(table.Bytes, table.Pos)
            raise Refused(refusal.Reason(), refusal.Text().decode())

    def _read_snapshot(self, snapshot: Any) -> None:
        tick, baseline = snapshot.Tick(), snapshot.Baseline()
        if tick <= self.tick or snapshot.Epoch() != self._epoch:
            return
        delta = bytes(map(snapshot.Delta, range(snapshot.DeltaLength())))
        state = codec.apply_delta(self._baselines[baseline] if baseline else {}, delta)
        # A real client would ask for a whole state. This one exists to find such faults.
        if codec.hash_of(state) != snapshot.Hash():
            raise WrongHash(f"tick {tick}, built on tick {baseline}")

        self.tick, self.state = tick, state
        self.applied = codec.confirmed_inputs(
            bytes(map(snapshot.Inputs, range(snapshot.InputsLength()))))
        self.deltas += baseline != 0
        self._baselines = {at: old for at, old in self._baselines.items() if at >= baseline}
        self._baselines[tick] = state
        self._changes = [change for change in self._changes if change[0] > snapshot.Heard()]
