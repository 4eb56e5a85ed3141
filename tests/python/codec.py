"""The varint formats and the hash of docs/protocol.md."""

from collections.abc import Iterable, Iterator

# By (entity, field). Zeros are left out.
State = dict[tuple[int, int], int]
# From this tick on, this input.
Change = tuple[int, int]
# Seat 1's input and presence, and then seat 2's.
TickInputs = tuple[int, int, int, int]


def write_varints(numbers: Iterable[int]) -> bytes:
    out = bytearray()
    for number in numbers:
        while number >= 0x80:
            out.append(number & 0x7F | 0x80)
            number >>= 7
        out.append(number)
    return bytes(out)


def read_varints(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield number
            number = shift = 0


def input_message(epoch: int, stamp: int, snapshot: int, through: int,
                  changes: Iterable[Change]) -> bytes:
    numbers = [epoch, stamp % 65536, snapshot, through]
    last_tick = last_input = 0
    for tick, bits in changes:
        numbers += [tick - last_tick, bits ^ last_input]
        last_tick, last_input = tick, bits
    return write_varints(numbers)


def apply_delta(baseline: State, delta: bytes) -> State:
    state = dict(baseline)
    numbers = read_varints(delta)
    entity = 0
    for entity_step in numbers:
        entity += entity_step
        field = -1
        while (step := next(numbers)) != 0:
            field += step
            code = next(numbers)
            value = state.get((entity, field), 0) + ((code >> 1) ^ -(code & 1))
            state[entity, field] = (value + 2**31) % 2**32 - 2**31
    return {key: value for key, value in state.items() if value != 0}


def scramble(x: int) -> int:
    x %= 2**64
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB % 2**64
    return x ^ (x >> 31)


def hash_of(state: State) -> int:
    return sum(scramble(scramble(entity << 16 | field) + value % 2**32)
               for (entity, field), value in state.items()) % 2**64


def confirmed_inputs(runs: bytes) -> list[TickInputs]:
    """One for each tick, oldest first."""
    ticks: list[TickInputs] = []
    numbers = read_varints(runs)
    first = second = 0
    for length in numbers:
        first ^= next(numbers)
        first_presence = next(numbers)
        second ^= next(numbers)
        ticks += [(first, first_presence, second, next(numbers))] * length
    return ticks
