"""One ENet connection, through ctypes. The structures are those of <enet/enet.h>."""

import ctypes
from collections.abc import Iterator
from ctypes import POINTER, byref, c_int, c_size_t, c_uint8, c_uint16, c_uint32, c_void_p

CHANNELS = 4
RELIABLE = 1
UNSEQUENCED = 2
CONNECTED, DISCONNECTED, RECEIVED = 1, 2, 3


class Address(ctypes.Structure):
    _fields_ = [("host", c_uint32), ("port", c_uint16)]


class Packet(ctypes.Structure):
    _fields_ = [("references", c_size_t), ("flags", c_uint32), ("data", c_void_p),
                ("size", c_size_t)]


class Event(ctypes.Structure):
    _fields_ = [("type", c_int), ("peer", c_void_p), ("channel", c_uint8), ("data", c_uint32),
                ("packet", POINTER(Packet))]


enet = ctypes.CDLL("libenet.so.7")
enet.enet_host_create.restype = c_void_p
enet.enet_host_connect.restype = c_void_p
enet.enet_packet_create.restype = c_void_p


class Connection:
    def __init__(self, ip: str, port: int, patience_ms: int) -> None:
        address = Address(port=port)
        if enet.enet_initialize() or enet.enet_address_set_host_ip(byref(address), ip.encode()):
            raise ConnectionError(f"cannot use the address {ip}")
        self._host = c_void_p(enet.enet_host_create(None, c_size_t(1), c_size_t(CHANNELS), 0, 0))
        if not self._host:
            raise ConnectionError("cannot open a socket")
        self._peer = c_void_p(
            enet.enet_host_connect(self._host, byref(address), c_size_t(CHANNELS), 0))
        event = Event()
        enet.enet_host_service(self._host, byref(event), patience_ms)
        if event.type != CONNECTED:
            raise ConnectionError(f"no answer from {ip}:{port}")

    def send(self, channel: int, data: bytes, flags: int) -> None:
        packet = c_void_p(enet.enet_packet_create(data, c_size_t(len(data)), flags))
        if enet.enet_peer_send(self._peer, c_uint8(channel), packet) != 0:
            enet.enet_packet_destroy(packet)
            raise ConnectionError("cannot send")
        enet.enet_host_flush(self._host)

    def receive(self, wait_ms: int) -> Iterator[tuple[int, bytes]]:
        """Yields (channel, packet) for all that has come, having waited for the first."""
        event = Event()
        while enet.enet_host_service(self._host, byref(event), wait_ms) > 0:
            wait_ms = 0
            if event.type == DISCONNECTED:
                raise ConnectionError("the server hung up")
            if event.type == RECEIVED:
                data = ctypes.string_at(event.packet.contents.data, event.packet.contents.size)
                enet.enet_packet_destroy(event.packet)
                yield event.channel, data

    def close(self) -> None:
        enet.enet_host_destroy(self._host)
