"""Each takes a pitch in hertz and how long the note is held, and returns its sound."""

import functools
from collections.abc import Callable

import numpy as np

from synth import Wave, clock, fading, glide, mix, noise, shaped, struck, tone

Instrument = Callable[[float, float], Wave]


@functools.cache
def harp(pitch: float, _: float) -> Wave:
    rings = 0.9 * (220 / pitch) ** 0.4
    return struck(2.6, pitch, [(n, abs(np.sin(n * 0.9)) / n**1.7, rings / n**0.8)
                               for n in range(1, 9)])


@functools.cache
def lute(pitch: float, held: float) -> Wave:
    """Two strings to a course, a little out of tune, and the click of the quill."""
    seconds = min(held + 0.35, 1.4)
    modes = [(n * detune, abs(np.sin(n * 0.5)) / n**1.2, 0.42 / n**0.6)
             for n in range(1, 12) for detune in (0.999, 1.001)]
    return mix((0, 0.6 * struck(seconds, pitch, modes)),
               (0, 0.12 * fading(noise(0.04, 1500, 5000), 0.006)))


@functools.cache
def celesta(pitch: float, _: float) -> Wave:
    return struck(2.4, pitch, [(1, 1, 0.7), (2, 0.12, 0.4), (4, 0.16, 0.12), (10.1, 0.04, 0.03)])


@functools.cache
def marimba(pitch: float, _: float) -> Wave:
    return struck(0.9, pitch, [(1, 1, 0.22), (3.98, 0.3, 0.05), (9.2, 0.08, 0.015)])


@functools.cache
def bell(pitch: float, _: float) -> Wave:
    return 0.6 * struck(5, pitch, [(0.5, 0.4, 1.6), (1, 1, 1.3), (1.003, 0.4, 1.3),
                                   (1.19, 0.25, 0.8),
                                   (1.5, 0.15, 0.6), (2, 0.35, 0.5), (3.01, 0.12, 0.25)])


@functools.cache
def flute(pitch: float, held: float) -> Wave:
    seconds = held + 0.12
    time = clock(seconds)
    vibrato = 0.004 * np.sin(2 * np.pi * 5.1 * time) * np.clip((time - 0.2) / 0.5, 0, 1)
    scoop = -0.012 * np.exp(-time / 0.035)
    wave = tone(pitch * (1 + vibrato + scoop), (1, 0.24, 0.11, 0.03))
    breath = noise(seconds, pitch * 1.5, pitch * 5) * (0.04 + 0.2 * np.exp(-time / 0.05))
    return shaped((wave + breath) * (0.8 + 0.2 * np.sin(np.pi * time / seconds)), 0.05, 0.14)


@functools.cache
def strings(pitch: float, held: float) -> Wave:
    seconds = held + 0.9
    time = clock(seconds)
    wave = np.zeros(len(time))
    for detune, sway in ((0.997, 0.31), (1, 0.47), (1.0035, 0.23)):
        wander = 1 + 0.0012 * np.sin(2 * np.pi * sway * time + pitch)
        wave += tone(pitch * detune * wander, (1, 0.42, 0.22, 0.1, 0.05))
    return shaped(wave / 3, min(0.8, held / 2), 1.1)


@functools.cache
def bass(pitch: float, held: float) -> Wave:
    return struck(held + 0.15, pitch, [(1, 1, 0.9), (2, 0.45, 0.4), (3, 0.18, 0.2), (4, 0.06, 0.1)])


@functools.cache
def drum(pitch: float, _: float) -> Wave:
    """A frame drum: low in the middle, and a high note is a slap on the rim."""
    if pitch > 200:
        return mix((0, 0.5 * fading(noise(0.12, 900, 5000), 0.018)),
                   (0, 0.5 * struck(0.12, pitch, [(1, 1, 0.03), (1.6, 0.6, 0.02)])))
    return mix((0, fading(tone(glide(0.5, pitch * 1.5, *[pitch] * 8), (1, 0.2)), 0.13)),
               (0, 0.2 * fading(noise(0.06, 200, 1200), 0.012)))


@functools.cache
def shaker(pitch: float, _: float) -> Wave:
    return fading(noise(0.14, pitch * 2, pitch * 5), 0.025, 0.015)


@functools.cache
def drip(pitch: float, _: float) -> Wave:
    return fading(tone(glide(0.14, pitch * 0.7, pitch, pitch * 1.1)), 0.03)
