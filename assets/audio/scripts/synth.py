"""Oscillators, envelopes, filters and a room: what the instruments and effects are made of."""

import subprocess
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
Wave = NDArray[np.float64]


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Wave:
    return np.arange(frames(seconds), dtype=np.float64) / RATE


def hertz(note: str) -> float:
    """Of a name such as 'A4', 'F#3' or 'Bb2'."""
    semitone = "C D EF G A B".index(note[0]) + note.count("#") - note[1:].count("b")
    return float(440 * 2 ** ((semitone - 9) / 12 + int(note[-1]) - 4))


def glide(seconds: float, *points: float) -> Wave:
    """Passes through evenly spaced values, by equal ratios."""
    along = np.linspace(0, len(points) - 1, frames(seconds))
    curve: Wave = np.exp(np.interp(along, range(len(points)), np.log(points)))
    return curve


def tone(pitch: Wave, harmonics: Sequence[float] = (1,)) -> Wave:
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    wave = np.zeros(len(pitch))
    for number, level in enumerate(harmonics, start=1):
        wave += level * np.sin(number * phase)
    return wave


def struck(seconds: float, pitch: float, modes: Sequence[tuple[float, float, float]]) -> Wave:
    """Something that rings. A mode is its ratio to the pitch, its level and its time to decay."""
    time = clock(seconds)
    wave = np.zeros(len(time))
    for ratio, level, lasts in modes:
        if pitch * ratio < RATE * 0.4:
            wave += level * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-time / lasts)
    return shaped(wave, 0.002, min(0.08, seconds / 3))


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Wave:
    """Between two frequencies, and the same on every run."""
    count = frames(seconds)
    white = np.random.default_rng([seed, count, round(low)]).standard_normal(count)
    pitches = np.fft.rfftfreq(count, 1 / RATE) + 1
    band = 1 / np.sqrt((1 + (low / pitches) ** 6) * (1 + (pitches / high) ** 6))
    wave: Wave = np.fft.irfft(np.fft.rfft(white) * band, count)
    return wave / (3 * float(wave.std()))


def shaped(wave: Wave, attack: float, release: float) -> Wave:
    time = np.arange(len(wave)) / RATE
    level = np.clip(time / attack, 0, 1) * np.clip((time[-1] - time) / release, 0, 1)
    result: Wave = wave * np.sin(level * np.pi / 2) ** 2
    return result


def fading(wave: Wave, lasts: float, attack: float = 0.002) -> Wave:
    return shaped(wave * np.exp(-np.arange(len(wave)) / RATE / lasts), attack, 0.01)


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Each part is its start in seconds, and its wave."""
    total = np.zeros(max(frames(start) + len(wave) for start, wave in parts))
    for start, wave in parts:
        total[frames(start):frames(start) + len(wave)] += wave
    return total


def in_room(wave: Wave, seconds: float, wet: float, seed: int = 0) -> Wave:
    """Adds a stone room's echo, in which the high notes die first. It is longer by `seconds`."""
    echo = fading(noise(seconds, 150, 1800, seed), seconds / 6, 0.02)
    echo += 0.5 * fading(noise(seconds, 1800, 7000, seed), seconds / 14, 0.02)
    echo *= wet / np.sqrt(np.sum(echo**2))
    echo[0] = 1
    count = len(wave) + len(echo)
    size = 1 << count.bit_length()
    result: Wave = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(echo, size))[:count]
    return result


def decibels(level: float) -> float:
    return float(10 ** (level / 20))


def write_ogg(path: Path, channels: Sequence[Wave], tags: Sequence[str] = ()) -> None:
    samples = np.round(np.stack(channels, axis=1) * 32767)
    assert np.abs(samples).max() <= 32767, f"{path.name} clips"
    # A fixed serial number makes the file the same on every run.
    command = ["oggenc", "--quiet", "--raw", f"--raw-rate={RATE}", f"--raw-chan={len(channels)}",
               "--quality=3", f"--serial={zlib.crc32(path.name.encode()) >> 1}", f"--output={path}"]
    command += [f"--comment={tag}" for tag in tags]
    subprocess.run([*command, "-"], input=samples.astype("<i2").tobytes(), check=True)
