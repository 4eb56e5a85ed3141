#!/usr/bin/python3
"""Writes the game's effects to ../effects. client/audio/effects.cpp says when each is played.

Notes keep to D, E, G and A, which sit well in the streets' music.
"""

from pathlib import Path

import numpy as np

from instruments import Instrument, bell, celesta, flute, harp, marimba, strings
from synth import (RATE, Wave, clock, decibels, fading, glide, hertz, in_room, mix, noise, shaped,
                   struck, tone, write_ogg)


def thud(pitch: float, lasts: float) -> Wave:
    body = tone(glide(lasts * 6, pitch * 1.8, pitch, pitch * 0.8), (1, 0.3))
    slap = noise(lasts * 3, pitch * 2, pitch * 12)
    return mix((0, fading(body, lasts)), (0, 0.7 * fading(slap, lasts / 3)))


def tap(low: float, high: float, lasts: float, seed: int = 0) -> Wave:
    return fading(noise(lasts * 6, low, high, seed), lasts)


def whoosh(seconds: float, start: float, end: float, peak: float = 0.35) -> Wave:
    """Air whose pitch moves from one band to another."""
    along = clock(seconds) / seconds
    bands = glide(seconds, start, end)[np.linspace(0, len(along) - 1, 4).astype(int)]
    wave = np.zeros(len(along))
    for index, band in enumerate(bands):
        share = np.clip(1 - np.abs(along * 3 - index), 0, 1)
        wave += share * noise(seconds, band * 0.7, band * 1.4, index)
    return shaped(wave, seconds * peak, seconds * (1 - peak))


def chirp(seconds: float, *pitches: float) -> Wave:
    return shaped(tone(glide(seconds, *pitches), (1, 0.2, 0.06)), 0.006, seconds * 0.7)


def knock(pitch: float) -> Wave:
    return mix((0, struck(0.2, pitch, [(1, 1, 0.035), (2.3, 0.6, 0.02), (3.9, 0.4, 0.012)])),
               (0, 0.5 * tap(pitch * 2, pitch * 10, 0.006)))


def metal(pitch: float, lasts: float) -> Wave:
    modes = [(1, 1, lasts), (2.76, 0.6, lasts * 0.6), (4.2, 0.4, lasts * 0.4),
             (5.4, 0.3, lasts / 3)]
    return mix((0, struck(lasts * 5, pitch, modes)), (0, 0.8 * tap(2000, 8000, 0.005)))


def scatter(seconds: float, count: int, low: float, high: float, thins: float = 2) -> Wave:
    """Many small taps, such as falling grit, that grow fewer and softer."""
    dice = np.random.default_rng(count)
    parts = []
    for index in range(count):
        when = dice.uniform() ** thins
        pitch = low * (high / low) ** dice.uniform()
        parts.append((when * seconds, (1.1 - when) * dice.uniform(0.3, 1)
                      * tap(pitch, pitch * 1.8, 0.004 + 6 / pitch, index)))
    return mix(*parts)


def grind(seconds: float, low: float, high: float, judder: float) -> Wave:
    rough = 0.65 + 0.35 * tone(glide(seconds, judder, judder * 1.3, judder * 0.9))
    return shaped(noise(seconds, low, high) * rough, seconds / 5, seconds / 3)


def glass() -> Wave:
    return mix((0, tap(2500, 9000, 0.02)),
               *((0.023 * n, 0.35 * metal(2300 + 430 * (n * 3 % 7), 0.03)) for n in range(7)))


def notes(instrument: Instrument, gap: float, names: str) -> Wave:
    return mix(*((index * gap, fading(instrument(hertz(name), gap), 0.35))
                 for index, name in enumerate(names.split())))


def clicks(count: int, gap: float, pitch: float) -> Wave:
    return mix(*((n * gap, metal(pitch * (1 + 0.07 * (n % 2)), 0.008)) for n in range(count)))


def moves() -> dict[str, tuple[float, Wave]]:
    return {
        "step_stone": (-22, mix((0, tap(700, 3000, 0.012)), (0, 0.6 * thud(150, 0.015)))),
        "step_grass": (-25, whoosh(0.11, 3200, 2200, 0.15)),
        "step_sand": (-23, scatter(0.08, 22, 900, 3500)),
        "step_ice": (-24, mix((0, tap(3000, 8000, 0.008)), (0, 0.3 * metal(2600, 0.015)))),
        "rung": (-19, knock(420)),
        "slide": (-22, grind(0.3, 1200, 3800, 40)),
        "scrape": (-16, grind(0.45, 110, 750, 27)),
        "jump": (-13, mix((0, whoosh(0.17, 700, 2200, 0.15)), (0, 0.3 * chirp(0.12, 240, 430)))),
        "wall_jump": (-12, mix((0, tap(800, 3500, 0.015)), (0.01, 0.35 * chirp(0.13, 300, 560)),
                               (0, 0.7 * whoosh(0.18, 900, 2600, 0.2)))),
        "land": (-12, mix((0, thud(95, 0.035)), (0.01, 0.4 * tap(900, 3000, 0.025)))),
        "grab": (-15, mix((0, tap(500, 2600, 0.014)), (0.035, 0.7 * tap(400, 2000, 0.014)))),
        "mantle": (-17, mix((0, whoosh(0.25, 600, 1500)), (0.2, 0.6 * tap(600, 2500, 0.012)))),
        "hurt": (-6, mix((0, thud(120, 0.05)), (0, 0.8 * chirp(0.22, 620, 520, 260)))),
        "fall": (-11, mix((0, chirp(0.55, 740, 560, 220)), (0, 0.6 * whoosh(0.6, 2000, 400)))),
        "appear": (-12, mix((0, 0.5 * whoosh(0.3, 900, 4000, 0.8)),
                            (0.12, notes(celesta, 0.05, "D5 A5 D6")))),
        "checkpoint": (-8, mix((0, whoosh(0.4, 250, 900, 0.2)),
                               (0.04, notes(celesta, 0.09, "D5 G5 A5 D6")))),
        "turn": (-8, mix((0, whoosh(1.1, 300, 1800, 0.45)),
                         (0.1, 0.6 * notes(harp, 0.07, "D4 G4 A4 D5 E5 G5 A5")))),
        "gate": (-11, mix((0, 0.6 * whoosh(0.6, 500, 1200)), (0, notes(harp, 0.1, "D4 A4 E5")))),
        "drop": (-13, whoosh(0.6, 1800, 350)),
    }


def hands() -> dict[str, tuple[float, Wave]]:
    return {
        "reach": (-22, whoosh(0.2, 1200, 2400, 0.6)),
        "clasp": (-11, mix((0, tap(700, 2800, 0.012)), (0, 0.7 * notes(harp, 0.035, "D5 A5")))),
        "catch": (-7, mix((0, 1.5 * tap(500, 3500, 0.018)),
                          (0.02, notes(celesta, 0.045, "A5 D6 E6 A6")))),
        "let_go": (-21, mix((0, whoosh(0.15, 2200, 1100, 0.2)), (0, 0.2 * chirp(0.1, 520, 400)))),
        "wind_up": (-14, mix((0, whoosh(0.3, 300, 1100, 0.85)),
                             (0, 0.25 * shaped(tone(glide(0.3, 170, 330)), 0.22, 0.05)))),
        "throw": (-7, mix((0, 0.6 * thud(110, 0.03)), (0, whoosh(0.45, 600, 3000, 0.15)),
                          (0, 0.25 * chirp(0.35, 330, 700, 880)))),
        "sling": (-6, mix((0, whoosh(0.7, 400, 3600, 0.2)), (0, 0.3 * chirp(0.6, 260, 880, 1170)))),
        "leap": (-9, mix((0, whoosh(0.35, 600, 2400, 0.2)), (0, 0.5 * notes(harp, 0.05, "G4 D5")))),
        "haul": (-14, mix((0, whoosh(0.35, 350, 1200, 0.6)), (0.28, 0.5 * thud(130, 0.025)))),
        "downed": (-7, mix((0, thud(70, 0.08)), (0.05, notes(harp, 0.16, "A4 G4 D4")))),
        "reviving": (-14, shaped(tone(glide(0.8, 294, 440), (1, 0.4, 0.2)), 0.6, 0.15)),
        "revived": (-7, notes(celesta, 0.07, "D5 E5 A5 D6 A6")),
        "trade": (-9, mix((0, notes(celesta, 0.08, "D5 G5 A5")),
                          (0, notes(harp, 0.08, "A4 G4 D4")))),
    }


def props() -> dict[str, tuple[float, Wave]]:
    return {
        "crate": (-6, mix((0, thud(65, 0.07)), (0, 0.6 * knock(190)), (0.08, 0.25 * knock(240)))),
        "lever": (-10, mix((0, 0.5 * clicks(3, 0.03, 1300)), (0.11, knock(260)))),
        "ratchet": (-14, clicks(6, 0.065, 950)),
        "plate_down": (-11, mix((0, 0.5 * grind(0.1, 300, 1500, 50)), (0.07, thud(110, 0.04)))),
        "plate_up": (-15, mix((0, 0.5 * grind(0.1, 400, 1800, 50)), (0.07, knock(330)))),
        "door_open": (-10, mix((0, knock(150)), (0.04, grind(0.65, 90, 650, 22)))),
        "door_close": (-9, mix((0, grind(0.45, 90, 600, 20)), (0.42, 1.2 * thud(60, 0.08)))),
        "platform": (-16, mix((0, knock(130)), (0.03, 0.5 * grind(0.4, 80, 400, 14)))),
        "rope_run": (-16, mix((0, grind(0.6, 600, 2200, 32)), (0, 0.4 * clicks(5, 0.11, 520)))),
        "rope_snap": (-5, mix((0, 1.5 * tap(900, 7000, 0.012)), (0, 0.6 * chirp(0.25, 260, 110)),
                              (0.05, 0.6 * whoosh(0.6, 1800, 400)),
                              (0.3, scatter(0.5, 9, 250, 700)))),
        "timber": (-5, mix((0, scatter(0.45, 30, 400, 2500, 0.7)),
                           (0.3, whoosh(0.7, 1800, 600, 0.7)),
                           (0.9, 1.3 * thud(55, 0.1)))),
        "timer_on": (-14, mix((0, clicks(4, 0.13, 1800)), (0, 0.6 * notes(marimba, 0.13, "A5")))),
        "timer_off": (-14, notes(marimba, 0.1, "A4 D4")),
        "target": (-8, fading(bell(hertz("A5"), 0), 0.3)),
        "solved": (-10, notes(celesta, 0.12, "G5 A5 E6 D6")),
    }


def fighting() -> dict[str, tuple[float, Wave]]:
    flames = mix((0, whoosh(0.9, 700, 180, 0.2)), (0.1, 0.5 * scatter(0.8, 28, 1500, 5000, 1.3)))
    return {
        "aim": (-23, whoosh(0.14, 900, 1900, 0.6)),
        "lob": (-13, mix((0, whoosh(0.25, 900, 2300, 0.25)), (0.02, 0.3 * chirp(0.07, 500, 900)))),
        "kick": (-8, mix((0, thud(140, 0.025)), (0, 0.5 * whoosh(0.2, 2600, 1400, 0.1)))),
        "clink": (-16, mix((0, metal(hertz("A6"), 0.04)), (0.06, 0.7 * metal(hertz("D7"), 0.05)))),
        "fire": (-5, mix((0, 0.6 * glass()), (0.02, 0.9 * thud(60, 0.12)), (0.02, 1.3 * flames))),
        "burn": (-11, flames),
        "splash": (-9, mix((0, glass()), (0.02, 0.7 * whoosh(0.25, 1500, 700, 0.1)))),
        "burst": (-6, mix((0, 1.4 * tap(400, 6000, 0.02)), (0, 0.5 * chirp(0.12, 1400, 500)))),
        "ricochet": (-12, mix((0, knock(900)), (0, 0.4 * chirp(0.16, 2100, 1500)))),
        "fizzle": (-20, whoosh(0.22, 4200, 1800, 0.1)),
        "stone_grow": (-8, mix((0, grind(0.4, 70, 500, 30)),
                               (0, scatter(0.35, 16, 300, 1600, 0.7)))),
        "stone_crack": (-10, scatter(0.22, 8, 900, 3500)),
        "stone_crumble": (-8, mix((0, 0.6 * thud(70, 0.06)), (0, scatter(0.7, 45, 200, 2400)))),
        "enemy_turn": (-20, mix((0, 0.6 * grind(0.15, 300, 1300, 45)), (0.12, knock(300)))),
        "warning": (-7, shaped(tone(glide(0.5, 196, 208, 311), (1, 0.7, 0.6, 0.4, 0.3, 0.2))
                               * (0.7 + 0.3 * tone(glide(0.5, 9, 22))), 0.04, 0.1)),
        "blow": (-5, mix((0, whoosh(0.18, 1800, 500, 0.5)), (0.1, thud(65, 0.07)))),
        "stuck": (-9, mix((0, metal(240, 0.15)), (0.02, scatter(0.3, 10, 500, 2000)))),
        "enemy_hurt": (-8, mix((0, knock(340)), (0, thud(130, 0.03)),
                               (0, scatter(0.15, 6, 1200, 3000)))),
        "weak_point": (-5, mix((0, thud(100, 0.05)), (0, 0.8 * glass()),
                               (0, 0.7 * notes(celesta, 0.05, "E6 A6")))),
        "deflect": (-8, metal(780, 0.11)),
        "absorb": (-13, mix((0, chirp(0.16, 210, 90)), (0, 0.5 * tap(150, 500, 0.03)))),
        "beaten": (-6, mix((0, thud(60, 0.09)), (0, scatter(0.6, 34, 300, 3000)),
                           (0.15, 0.6 * notes(celesta, 0.08, "A5 E6 D6")))),
        "greeting": (-13, notes(flute, 0.11, "E5 G5 A5")),
    }


def signals() -> dict[str, tuple[float, Wave]]:
    return {
        "mark": (-10, notes(celesta, 0.11, "E6 E6")),
        "ask": (-11, notes(marimba, 0.12, "D5 A5")),
        "restart": (-10, mix((0, whoosh(0.5, 2500, 400, 0.7)),
                             (0, notes(harp, 0.06, "A5 G5 E5 D5 A4")))),
        "count": (-9, notes(marimba, 0.1, "A4")),
        "go": (-6, mix((0, notes(marimba, 0, "A5 D5")), (0, notes(celesta, 0, "A5")))),
        "chat": (-15, notes(marimba, 0.07, "G5 D6")),
        "menu_move": (-21, fading(marimba(hertz("A5"), 0), 0.04)),
        "menu_choose": (-14, notes(harp, 0.06, "D5 A5")),
        "menu_back": (-16, notes(harp, 0.06, "A4 D4")),
        "menu_refuse": (-15, mix((0, knock(180)), (0.1, knock(170)))),
    }


def chord(seconds: float, names: str) -> Wave:
    return mix(*((0, strings(hertz(name), seconds)) for name in names.split()))


def story() -> dict[str, tuple[float, Wave]]:
    return {
        "line": (-22, notes(harp, 0.14, "A4 E5")),
        "hint": (-18, notes(celesta, 0.13, "E5 A5")),
        "district": (-11, mix((0, fading(bell(hertz("D4"), 0), 1.1)),
                              (0.1, 0.35 * chord(1.2, "D3 A3 E4")))),
        "keepsake": (-7, mix((0, 0.5 * whoosh(0.9, 500, 3200, 0.3)),
                             (0, notes(celesta, 0.085, "A5 D6 E6 G6 A6 D7")),
                             (0, 0.3 * chord(0.6, "D4 A4")))),
        "figure_appears": (-13, mix((0, 0.5 * whoosh(0.9, 5000, 2200, 0.6)),
                                    (0.2, flute(hertz("A5"), 0.35)),
                                    (0.55, flute(hertz("E6"), 0.7)))),
        "figure_flees": (-15, mix((0, 0.7 * whoosh(0.6, 1200, 3600, 0.25)),
                                  (0, notes(harp, 0.055, "E5 G5 A5 D6 E6")))),
        "figure_fades": (-14, mix((0, 0.5 * whoosh(1.3, 2500, 6500, 0.2)),
                                  (0, fading(notes(celesta, 0.11, "A6 G6 E6 D6 A5 G5"), 0.7)))),
        "ending": (-8, mix((0, 0.5 * chord(3, "D3 A3 D4 E4 A4")),
                           (0, fading(bell(hertz("D4"), 0), 1.4)),
                           (0.5, 0.8 * notes(harp, 0.22, "D4 A4 D5 E5 A5 D6")))),
    }


def works() -> dict[str, tuple[float, Wave]]:
    return {
        "wall_grinds": (-7, mix((0, 0.8 * thud(48, 0.09)), (0, grind(1.7, 40, 330, 13)),
                                (0.15, 0.4 * scatter(1.4, 38, 500, 2600, 1)))),
        "wall_settles": (-6, mix((0, thud(44, 0.16)), (0.05, 0.45 * scatter(0.9, 26, 400, 2600)))),
        "light_given": (-10, mix((0, 0.6 * metal(1500, 0.03)), (0.03, whoosh(0.45, 250, 1000, 0.2)),
                                 (0.08, 0.7 * notes(harp, 0.07, "G4 D5 A5")))),
        "light_taken": (-14, mix((0, whoosh(0.35, 1000, 250, 0.15)),
                                 (0.03, 0.5 * notes(harp, 0.09, "D5 G4")))),
        "ledge_forms": (-17, notes(celesta, 0.035, "D6 A6")),
        "ledge_fades": (-22, mix((0, whoosh(0.25, 5000, 2400, 0.1)),
                                 (0, 0.5 * fading(celesta(hertz("A5"), 0), 0.08)))),
        "points": (-11, mix((0, clicks(2, 0.06, 700)), (0.05, 0.5 * grind(0.2, 500, 2400, 45)),
                            (0.22, metal(310, 0.07)))),
    }


def finished(wave: Wave, peak: float) -> Wave:
    """In the street's echo, at its peak level in dB, and with no silence at its end."""
    wave = in_room(wave, 0.7, 0.16)
    wave /= np.abs(wave).max()
    audible = np.flatnonzero(np.abs(wave) > decibels(-50))[-1]
    # Panning to the middle takes 3 dB from each side, which this puts back.
    return shaped(wave[:audible], 2 / RATE, 0.02) * decibels(peak + 3)


if __name__ == "__main__":
    for family in (moves, hands, props, fighting, signals, story, works):
        for name, (level, sound) in family().items():
            write_ogg(Path(__file__).resolve().parent.parent / f"effects/{name}.ogg",
                      [finished(sound, level)])
