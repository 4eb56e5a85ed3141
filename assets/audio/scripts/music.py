#!/usr/bin/python3
"""Writes the game's music to ../music.

A line of a score is bars between '|'. A note is NAME or NAME:BEATS, '-' is a rest, and '+' joins
the notes of a chord. Every piece hands one melody between two voices, left and right.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from instruments import (Instrument, bass, bell, celesta, drip, drum, flute, harp, lute, marimba,
                         shaker, strings)
from synth import Wave, decibels, frames, hertz, in_room, write_ogg

LOUDNESS = -23  # dB of RMS, which leaves room for the effects
LONGEST_RING = 6  # seconds


@dataclass
class Part:
    instrument: Instrument
    level: float
    pan: float
    line: str
    first_bar: int = 0


@dataclass
class Piece:
    beat: float  # seconds
    beats_in_bar: int
    bars: int
    echo: float  # seconds
    wet: float
    parts: list[Part]


def bars(*each: str) -> str:
    return " | ".join(each)


def figure(pattern: str, chords: list[str]) -> str:
    """One bar for each chord. In the pattern, {0} is its lowest note."""
    return bars(*(pattern.format(*chord.split()) for chord in chords))


# The runners' tune, which the title and the first district share.
CALL = bars("A4:3 D5:2 E5", "F5:2 E5 D5:3", "C5:2 D5 E5:2 G5", "D5:5 -")
ANSWER = bars("A4:3 C5:2 D5", "F5:2 G5 A5:3", "G5:2 F5 E5:2 C5", "E5:5 -")
CLOSE = bars("F5:3 E5:2 D5", "C5:2 A4 C5:3", "B4:2 D5 G5:2 E5", "D5:6")
D_MINOR, B_FLAT = "D3 A3 D4 F4 A4", "Bb2 F3 Bb3 D4 F4"
C_MAJOR, G_MAJOR = "C3 G3 C4 E4 G4", "G2 D3 B3 D4 G4"
F_MAJOR, A_MINOR = "F2 C3 A3 C4 F4", "A2 E3 A3 C4 E4"
UNDER_CALL = [D_MINOR, B_FLAT, C_MAJOR, G_MAJOR]
UNDER_ANSWER = [F_MAJOR, D_MINOR, C_MAJOR, A_MINOR]
UNDER_CLOSE = [B_FLAT, F_MAJOR, G_MAJOR, D_MINOR]


def lamplight() -> Piece:
    middle = [B_FLAT, C_MAJOR, A_MINOR, D_MINOR, B_FLAT, F_MAJOR, G_MAJOR, A_MINOR]
    verse = UNDER_CALL + UNDER_ANSWER + UNDER_CALL + UNDER_CLOSE
    chords = UNDER_CALL + verse + middle + UNDER_ANSWER + UNDER_CLOSE
    return Piece(0.29, 6, len(chords), 2.6, 0.5, [
        Part(harp, 0.5, -0.15, figure("{0} {1} {2} {3} {4} {2}", chords)),
        Part(strings, 0.13, 0.2, figure("{1}+{3}+{4}:6", chords[12:]), 12),
        Part(bass, 0.3, 0, figure("{0}:5 -", chords[4:]), 4),
        Part(flute, 0.34, -0.45, CALL, 4),
        Part(celesta, 0.42, 0.45, ANSWER, 8),
        Part(flute, 0.34, -0.45, bars(CALL, CLOSE), 12),
        Part(celesta, 0.25, 0.45, bars("-:3 F5:3", "D6:3 Bb5:3", "G5:3 C6:3", "B5:3 G5 A5 B5",
                                       "D6:6", "A5:3 F5:3", "G5:3 B5:3", "A5:6"), 12),
        Part(lute, 0.4, 0.4, bars("D4 F4 Bb4 A4:2 F4", "G4:3 E4:2 G4", "A4 C5 E5 D5:2 C5", "A4:6",
                                  "D4 F4 Bb4 D5:2 C5", "C5:3 A4:2 F4", "G4 B4 D5 E5:2 D5", "E5:6"),
             20),
        Part(shaker, 0.07, -0.5, bars(*["- C7 C7 -:2 C7"] * 14), 20),
        Part(flute, 0.32, -0.45, bars(ANSWER, CLOSE), 28),
        Part(celesta, 0.3, 0.45, bars(ANSWER, CLOSE), 28),
    ])


def dream() -> Piece:
    chords = UNDER_CALL + UNDER_ANSWER + UNDER_CALL + UNDER_CLOSE
    return Piece(0.46, 6, len(chords), 3.6, 0.75, [
        Part(strings, 0.2, 0, figure("{0}+{1}+{3}:6", chords)),
        Part(harp, 0.28, 0.1, figure("{0} {1} {3}:4", chords[4:]), 4),
        Part(celesta, 0.5, -0.4, CALL),
        Part(harp, 0.6, 0.4, ANSWER, 4),
        Part(celesta, 0.45, -0.4, bars(CALL, CLOSE), 8),
        Part(flute, 0.16, 0.4, bars("F4:6", "Bb4:6", "G4:6", "B4:6", "Bb4:6", "A4:6", "G4:6",
                                    "F4:6"), 8),
    ])


def rooftops() -> Piece:
    """In seven, as two, two and three: a run with a skip in it."""
    a, g, d = "A2 A3 C#4 E4", "G2 G3 B3 D4", "D2 F#3 A3 D4"
    e, f_sharp = "E2 G3 B3 E4", "F#2 F#3 A3 C#4"
    verse, high = [a, a, g, d, a, a, e, a], [d, d, f_sharp, f_sharp, g, d, e, e]
    chords = verse + verse * 2 + high + verse + high + verse
    call = bars("E5:2 A5:2 G5 F#5 E5", "C#5:2 E5:2 A4:3", "B4:2 D5:2 G5 F#5 E5", "F#5:4 -:3")
    answer = bars("E5:2 A5:2 B5 A5 G5", "E5:2 C#5:2 E5:3", "G5:2 E5:2 D5 C#5 B4", "A4:4 -:3")
    soaring = bars("A5:7", "F#5:4 A5:3", "C#6:7", "A5:4 F#5:3", "B5:4 D6:3", "A5:4 F#5:3",
                   "G5:4 F#5:3", "E5:6 -")
    return Piece(0.19, 7, len(chords), 1.7, 0.33, [
        Part(lute, 0.42, -0.2, figure("{1} {3} {2} {3} {1} {2} {3}", chords)),
        Part(bass, 0.5, 0, figure("{0}:3 - {0}:2 {0}", chords[4:]), 4),
        Part(drum, 0.5, 0.1, bars(*["D2:2 A4 - D2 A4 E4", "D2:2 A4 A4 D2:2 A4",
                                    "D2:2 A4 - D2 A4 E4", "D2 D2 A4 E4 A4 E4 A4"] * 12), 8),
        Part(shaker, 0.12, 0.55, bars(*["C7 G6 C7 G6 C7 G6 G6"] * len(chords))),
        Part(marimba, 0.6, 0.45, call, 8),
        Part(lute, 0.6, -0.5, answer, 12),
        Part(marimba, 0.6, 0.45, bars(call, answer), 16),
        Part(flute, 0.22, -0.45, answer, 20),
        Part(flute, 0.3, -0.45, soaring, 24),
        Part(strings, 0.15, 0.2, figure("{1}+{2}+{3}:7", high), 24),
        Part(harp, 0.7, 0.4, bars(call, answer), 32),
        Part(flute, 0.3, -0.45, bars(soaring, call, answer), 40),
        Part(marimba, 0.4, 0.45, figure("- {3} - {2} {3} {2} {1}", high), 40),
        Part(strings, 0.15, 0.2, figure("{1}+{2}+{3}:7", high + verse), 40),
        Part(marimba, 0.5, 0.45, bars(call, answer), 48),
    ])


def undercroft() -> Piece:
    c, d_flat = "C2 G2 G3 Eb4", "Db2 Ab2 Ab3 F4"
    b_flat, a_flat = "Bb1 F2 F3 Db4", "Ab1 Eb2 Ab3 Eb4"
    chords = [c, c, d_flat, c, c, a_flat, b_flat, c] * 2
    return Piece(1.1, 4, len(chords), 4.2, 0.9, [
        Part(strings, 0.24, 0, figure("{0}+{1}:4", chords)),
        Part(strings, 0.09, 0.3, figure("{2}+{3}:4", chords[4:14]), 4),
        Part(drum, 0.3, 0, bars(*["G1:0.3 G1:3.7"] * 12), 2),
        Part(bell, 0.32, -0.5, bars("G4:2 C5:2", "Eb5:1.5 Db5:0.5 C5:2", "Ab4:4", "G4:4")),
        Part(harp, 0.3, 0.5, bars("G3 C4 Eb4 F4", "Eb4:3 C4", "Db4:2 Bb3:2", "C4:4"), 4),
        Part(flute, 0.16, -0.45, bars("G4:2 C5:2", "Eb5:1.5 Db5:0.5 C5:2", "F5:2 Db5:2", "C5:3 -"),
             8),
        Part(bell, 0.28, 0.5, bars("Eb5:2 G4:2", "Ab4:2 C5:2", "Db5:2 Bb4:2", "C5:4"), 12),
        Part(drip, 0.12, -0.8, bars(*["-:1.3 C6:2.7", "-:4", "-:2.6 G6:0.3 Eb6:1.1", "-:4"] * 4)),
        Part(drip, 0.1, 0.8, bars(*["-:4", "-:0.7 F6:3.3", "-:4", "-:3.1 Bb5:0.9"] * 4)),
    ])


def play(piece: Piece, part: Part, onto: Wave, hand: np.random.Generator) -> None:
    angle = (part.pan + 1) * np.pi / 4
    sides = np.array([[np.cos(angle)], [np.sin(angle)]])
    for number, bar in enumerate(part.line.split("|"), start=part.first_bar):
        beat = 0.0
        for word in bar.split():
            names, _, length = word.partition(":")
            beats = float(length or 1)
            for name in names.split("+") if names != "-" else []:
                wave = part.instrument(hertz(name), beats * piece.beat)
                # No player is exactly even, and each leans on a bar's first beat.
                level = part.level * hand.uniform(0.85, 1) * (1 if beat == 0 else 0.85)
                start = frames((number * piece.beats_in_bar + beat) * piece.beat
                               + hand.uniform(0, 0.008))
                onto[:, start:start + len(wave)] += level * sides * wave
            beat += beats
        assert abs(beat - piece.beats_in_bar) < 1e-6 and number < piece.bars, f"bad bar: {bar}"


def write(path: Path, piece: Piece) -> None:
    """The file runs on into a second playing, until the first one's last echo has died. A loop
    back from there finds the same sound."""
    length = frames(piece.bars * piece.beats_in_bar * piece.beat)
    dry = np.zeros((2, length + frames(LONGEST_RING)))
    hand = np.random.default_rng(length)
    for part in piece.parts:
        play(piece, part, dry, hand)
    once = np.stack([in_room(side, piece.echo, piece.wet, seed) for seed, side in enumerate(dry)])
    overlap = once.shape[1] - length
    once[:, length:] += once[:, :overlap].copy()
    once *= decibels(LOUDNESS) / once.std(axis=1, keepdims=True)
    write_ogg(path, list(once), [f"TITLE={path.stem.title()}", f"LOOPSTART={overlap}",
                                 f"LOOPLENGTH={length}"])


if __name__ == "__main__":
    for compose in (dream, lamplight, rooftops, undercroft):
        write(Path(__file__).resolve().parent.parent / f"music/{compose.__name__}.ogg", compose())
