#!/usr/bin/env python3
"""Writes terrain.tsx and terrain.png beside this file.

Tiled shows the picture; the game reads only the tiles' classes and shapes.
Maps store a tile's place in the set, so only ever add tiles to its end.
"""

import math
import struct
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

SIZE = 32
HALF = SIZE // 2
COLUMNS = 14

Point = tuple[float, float]
Colour = tuple[int, int, int]

MATERIALS: dict[str, Colour] = {
    "stone": (96, 106, 176),
    "grass": (72, 148, 110),
    "sand": (204, 172, 110),
    "ice": (140, 204, 232),
}
THORNS: Colour = (214, 72, 104)
CANCEL: Colour = (255, 165, 31)
LIP: Colour = (255, 253, 246)

BOX: list[Point] = [(0, 0), (SIZE, 0), (SIZE, SIZE), (0, SIZE)]
TRIANGLES: dict[str, list[Point]] = {
    "lower_left": [(0, 0), (SIZE, SIZE), (0, SIZE)],
    "lower_right": [(SIZE, 0), (SIZE, SIZE), (0, SIZE)],
    "upper_left": [(0, 0), (SIZE, 0), (0, SIZE)],
    "upper_right": [(0, 0), (SIZE, 0), (SIZE, SIZE)],
}
GENTLE_SLOPES: list[list[Point]] = [
    [(SIZE, HALF), (SIZE, SIZE), (0, SIZE)],
    [(0, HALF), (SIZE, 0), (SIZE, SIZE), (0, SIZE)],
    [(0, 0), (SIZE, HALF), (SIZE, SIZE), (0, SIZE)],
    [(0, HALF), (SIZE, SIZE), (0, SIZE)],
]
OTHER_SHAPES: dict[str, list[Point]] = {
    "circle": [
        (HALF + HALF * math.cos(math.radians(angle)), HALF + HALF * math.sin(math.radians(angle)))
        for angle in range(0, 360, 10)
    ],
    "rising_line": [(0, SIZE), (SIZE, 0), (SIZE, 6), (6, SIZE)],
    "falling_line": [(0, 0), (SIZE, SIZE), (SIZE - 6, SIZE), (0, 6)],
}
PLANK: list[Point] = [(0, 0), (SIZE, 0), (SIZE, 7), (0, 7)]
DIAMOND: list[Point] = [(HALF, 6), (SIZE - 6, HALF), (HALF, SIZE - 6), (6, HALF)]


@dataclass
class Tile:
    kind: str
    colour: Colour
    outline: list[Point]  # convex and clockwise
    properties: dict[str, str | bool] = field(default_factory=dict)
    collides_as_drawn: bool = False


def solid_tiles(material: str, colour: Colour) -> list[Tile]:
    def tile(outline: list[Point], **properties: str | bool) -> Tile:
        return Tile("solid", colour, outline, {"material": material, **properties})

    slopes = [tile(outline) for outline in GENTLE_SLOPES]
    for slope in slopes:
        slope.collides_as_drawn = True
    return [
        tile(BOX),
        *(tile(outline, shape=name) for name, outline in TRIANGLES.items()),
        *slopes,
        tile(BOX, rough=True),
        tile(PLANK, solid_right=False, solid_bottom=False, solid_left=False),
        *(tile(outline, shape=name) for name, outline in OTHER_SHAPES.items()),
    ]


def all_tiles() -> list[Tile]:
    tiles = [tile for pair in MATERIALS.items() for tile in solid_tiles(*pair)]
    tiles.append(Tile("hazard", THORNS, BOX))
    for name, outline in TRIANGLES.items():
        tiles.append(Tile("hazard", THORNS, outline, {"shape": name}))
    tiles.append(Tile("cancel", CANCEL, DIAMOND))
    return tiles


def covers(outline: list[Point], x: float, y: float) -> bool:
    edges = zip(outline, outline[1:] + outline[:1])
    return all((bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in edges)


def pixel(tile: Tile, x: int, y: int) -> bytes:
    if not covers(tile.outline, x + 0.5, y + 0.5):
        return bytes(4)
    is_top = tile.outline != BOX and not covers(tile.outline, x + 0.5, y - 1.5)
    if tile.kind == "solid" and is_top:
        return bytes([*LIP, 255])
    is_ridge = "rough" in tile.properties and y % 8 < 3
    is_thorn = tile.kind == "hazard" and abs(x % 8 - 4) * 2 > y % 8
    is_joint = SIZE - 1 in (x, y)
    shade = 0.6 if is_ridge or is_thorn else 0.85 if is_joint else 1
    return bytes([*(round(channel * shade) for channel in tile.colour), 255])


def picture(tiles: list[Tile], width: int, height: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    rows = bytearray()
    for y in range(height):
        rows.append(0)  # no filter
        for x in range(width):
            index = y // SIZE * COLUMNS + x // SIZE
            rows += pixel(tiles[index], x % SIZE, y % SIZE) if index < len(tiles) else bytes(4)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows, 9))
        + chunk(b"IEND", b"")
    )


def add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    return ElementTree.SubElement(parent, tag, {key: str(v) for key, v in attributes.items()})


def describe(element: ElementTree.Element, tile: Tile) -> None:
    if tile.properties:
        properties = add(element, "properties")
        for name, value in sorted(tile.properties.items()):
            typed = {"type": "bool"} if isinstance(value, bool) else {"propertytype": name}
            add(properties, "property", name=name, **typed, value=str(value).lower())
    if tile.collides_as_drawn:
        shape = add(add(element, "objectgroup", draworder="index"), "object", id=1, x=0, y=0)
        add(shape, "polygon", points=" ".join(f"{x},{y}" for x, y in tile.outline))


def tileset(tiles: list[Tile], width: int, height: int) -> str:
    root = ElementTree.Element("tileset", version="1.10", name="terrain")
    root.attrib.update(tilewidth=str(SIZE), tileheight=str(SIZE), columns=str(COLUMNS))
    root.set("tilecount", str(COLUMNS * height // SIZE))
    add(add(root, "properties"), "property", name="drawn", type="bool", value="false")
    add(root, "image", source="terrain.png", width=width, height=height)
    for index, tile in enumerate(tiles):
        describe(add(root, "tile", id=index, type=tile.kind), tile)
    ElementTree.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def main() -> None:
    tiles = all_tiles()
    width, height = COLUMNS * SIZE, -(-len(tiles) // COLUMNS) * SIZE
    folder = Path(__file__).parent
    (folder / "terrain.png").write_bytes(picture(tiles, width, height))
    (folder / "terrain.tsx").write_text(tileset(tiles, width, height), encoding="utf-8")


if __name__ == "__main__":
    main()
