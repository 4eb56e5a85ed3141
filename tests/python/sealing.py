"""The handshake and the sealed packets of docs/protocol.md, through ctypes on libsodium."""

import ctypes
import struct
from collections import Counter, defaultdict
from ctypes import c_ulonglong, create_string_buffer

GREETING = b"HANDFAST" + struct.pack("<H", 1)
KEY_SIZE = 32
TAG_SIZE = 16
SIGNATURE_SIZE = 64
REPLY_SIZE = 138
WINDOW = 64

sodium = ctypes.CDLL("libsodium.so.23")


def nonce(counter: int, channel: int) -> bytes:
    return struct.pack("<IB7x", counter, channel)


def prove_key(seed: bytes, reply: bytes) -> tuple[bytes, bytes]:
    """A player's public key, and its signature of this connection."""
    public, secret = create_string_buffer(KEY_SIZE), create_string_buffer(2 * KEY_SIZE)
    sodium.crypto_sign_seed_keypair(public, secret, seed)
    signed, signature = b"handfast player" + reply, create_string_buffer(SIGNATURE_SIZE)
    sodium.crypto_sign_detached(signature, None, signed, c_ulonglong(len(signed)), secret)
    return public.raw, signature.raw


class SealedLink:
    def __init__(self, receiving_key: bytes, sending_key: bytes) -> None:
        self._receiving_key = receiving_key
        self._sending_key = sending_key
        self._sent: Counter[int] = Counter()
        self._seen: defaultdict[int, set[int]] = defaultdict(set)

    def seal(self, channel: int, message: bytes) -> bytes:
        self._sent[channel] += 1
        sealed = create_string_buffer(len(message) + TAG_SIZE)
        sodium.crypto_aead_chacha20poly1305_ietf_encrypt(
            sealed, None, message, c_ulonglong(len(message)), None, c_ulonglong(0), None,
            nonce(self._sent[channel], channel), self._sending_key)
        return struct.pack("<I", self._sent[channel]) + sealed.raw

    def open(self, channel: int, packet: bytes) -> bytes | None:
        """None for a packet that is to be dropped."""
        sealed = packet[4:]
        if len(sealed) < TAG_SIZE:
            return None
        counter = int.from_bytes(packet[:4], "little")
        seen = self._seen[channel]
        too_old = max(seen, default=0) - WINDOW
        if counter in seen or counter <= too_old:
            return None
        message = create_string_buffer(len(sealed) - TAG_SIZE)
        if sodium.crypto_aead_chacha20poly1305_ietf_decrypt(
                message, None, None, sealed, c_ulonglong(len(sealed)), None, c_ulonglong(0),
                nonce(counter, channel), self._receiving_key) != 0:
            return None
        self._seen[channel] = {other for other in seen if other > too_old} | {counter}
        return message.raw


class Handshake:
    def __init__(self) -> None:
        if sodium.sodium_init() < 0:
            raise RuntimeError("cannot start libsodium")
        self._public = create_string_buffer(KEY_SIZE)
        self._secret = create_string_buffer(KEY_SIZE)
        sodium.crypto_kx_keypair(self._public, self._secret)
        self.hello = GREETING + self._public.raw

    def finish(self, reply: bytes) -> SealedLink:
        if not reply.startswith(GREETING) or len(reply) != REPLY_SIZE:
            raise ConnectionError("the server speaks another version")
        identity, theirs, signature = reply[10:42], reply[42:74], reply[74:]
        signed = self.hello + theirs
        if sodium.crypto_sign_verify_detached(signature, signed, c_ulonglong(len(signed)),
                                              identity) != 0:
            raise ConnectionError("the server's signature is wrong")
        receiving, sending = create_string_buffer(KEY_SIZE), create_string_buffer(KEY_SIZE)
        if sodium.crypto_kx_client_session_keys(receiving, sending, self._public, self._secret,
                                                theirs) != 0:
            raise ConnectionError("the server's key is unusable")
        return SealedLink(receiving.raw, sending.raw)
