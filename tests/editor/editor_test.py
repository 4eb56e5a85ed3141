"""The real handfast-editor under Xvfb, judged by the files that it writes and by bots."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from designer import PATIENCE_S, Designer, wait_until

EDITOR = Path(os.environ["HANDFAST_EDITOR"]).resolve()
FLOOR = 14  # of a new street, which is 20 rows high
STONE, ICE = 1, 43  # gids


class EditorTest(unittest.TestCase):
    """Begins in a new world, whose one street runs east from (40, 200) for 48 tiles."""

    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.world = self.home / "town"
        self.me = Designer(EDITOR, self.home)
        self.addCleanup(self.me.close)
        self.me.start("town")
        self.me.click("Create")
        self.me.see("the street", lambda shown: shown["screen"] == "street")
        self.me.press("p", "Home")  # the preview is slow in software

    def program(self, name: str, *arguments: str | Path) -> str:
        outcome = subprocess.run([EDITOR.with_name(name), *arguments], env=self.me.environment,
                                 capture_output=True, text=True, timeout=PATIENCE_S)
        self.assertEqual(outcome.returncode, 0, outcome.stdout + outcome.stderr)
        return outcome.stdout

    def play(self, route: Path) -> Any:
        return json.loads(
            self.program("handfast-lab", "--world", self.world, "--route", route, "--json"))

    def write_route(self, text: str) -> Path:
        (self.home / "test.route").write_text("version: 1\nstart: start\n" + text)
        return self.home / "test.route"

    def place(self, kind: str, name: str, x: float, y: float = FLOOR - 0.5) -> None:
        self.me.click(self.me.take(kind), (x, y))
        self.me.fill_in("name", name)
        self.assertEqual(self.me.shown["selection"], [name])

    def cells(self) -> list[list[int]]:
        self.me.save()
        text = ElementTree.parse(self.world / "first.tmx").findtext("layer/data", "")
        return [[int(gid) for gid in row.strip(",").split(",")] for row in text.split()]

    def element(self, name: str, file: str = "first.tmx") -> ElementTree.Element:
        self.me.save()
        found = ElementTree.parse(self.world / file).find(f".//object[@name='{name}']")
        assert found is not None, (self.world / file).read_text()
        return found

    def properties(self, name: str, file: str = "first.tmx") -> dict[str, str]:
        return {each.attrib["name"]: each.attrib["value"]
                for each in self.element(name, file).iter("property")}

    def box(self, name: str) -> list[float]:
        attributes = self.element(name).attrib
        return [float(attributes[key]) / 32 for key in ("x", "y", "width", "height")]

    def nodes(self, name: str) -> list[tuple[float, ...]]:
        line = self.element(name, "plan.tmx")
        tile = float(ElementTree.parse(self.world / "plan.tmx").getroot().attrib["tilewidth"])
        return [tuple((float(line.attrib[axis]) + float(offset)) / tile
                      for axis, offset in zip("xy", point.split(",")))
                for point in line.findall("polyline")[0].attrib["points"].split()]


class Making(EditorTest):
    def draw_street(self, name: str, *nodes: tuple[float, float]) -> None:
        self.me.click("tool Draw", *nodes)
        self.me.press("Return")
        self.me.fill_in("name", name)
        self.assertEqual(self.me.shown["street"], name)

    def test_a_bot_plays_a_world_that_was_made_with_the_mouse(self) -> None:
        me = self.me
        me.click("Plan")
        self.draw_street("second", (88, 200), (124, 200))
        me.click("Open street")
        me.press("Home")
        self.place("marker", "stitched_on", 6)
        me.click("Plan", "tool Stitch", (80, 200), (100, 200))
        self.assertEqual(me.shown["streets"], ["first"])
        self.draw_street("lane", (112, 200), (112, 170))
        me.drag(me.take("alley"), (112, 200))
        me.click("list lane", "Open street")
        me.press("Home")
        self.place("marker", "goal", 20)

        # A crate is made global, dragged into a palette, and then painted from there.
        self.place("crate", "model", 26)
        me.click("global", "menu Palettes", "New palette")
        me.drag("object model", (24, 8), "palette 1")
        me.press("Delete")
        me.click("list first")
        me.press("Home")
        me.click("palette 1 swatch 1", (1.5, FLOOR - 0.5))
        me.fill_in("name", "keeper")

        # Only the platform leads over this pit.
        me.press("e")
        me.do("keydown", "shift")
        me.drag((12.5, FLOOR + 0.5), (29.5, 19.5))
        me.do("keyup", "shift")
        me.click(me.take("platform"))
        me.drag((13.5, FLOOR), (28.5, FLOOR))
        me.fill_in("name", "ferry")
        self.assertEqual(me.checked()["problems"], [])
        self.assertEqual([row[11:31] for row in self.cells()[FLOOR:]],
                         [[STONE] + [0] * 18 + [STONE]] * 6)

        report = self.play(self.write_route("""
            goal: both in lane, both past goal
            both: run to start + 6.5, wait for ferry past start + 20
            both: wait for ferry before start + 10.5, run to ferry, wait for ferry past start + 24
            both: run to stitched_on, offer hand, wait for hands joined, run to goal + 2
            """))
        self.assertTrue(report["finished"])
        self.assertEqual(report["streets"], ["first", "lane"])
        self.assertEqual([(each["name"], each["street"]) for each in report["globals"]],
                         [("keeper", "first")])

    def test_nodes_are_dragged_added_and_removed_and_a_street_is_split(self) -> None:
        me = self.me
        start = float(self.element("start").attrib["x"]) / 32
        me.click("Plan")
        me.drag("node 3", (90, 190), (96, 180))
        me.click("node 1 +")
        nodes = self.nodes("first")
        self.assertEqual((len(nodes), nodes[2:]), (4, [(64, 200), (96, 180)]))
        me.click("node 2 -", "start +")
        nodes = self.nodes("first")
        self.assertEqual(nodes[1:], [(40, 200), (64, 200), (96, 180)])
        self.assertAlmostEqual(float(self.element("start").attrib["x"]) / 32,
                               start + 40 - nodes[0][0], delta=1)

        me.press("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
        self.assertEqual(me.shown["undo"], "")
        me.click("tool Split", (56, 200), "gate")
        me.fill_in("new street", "later")
        self.assertEqual(me.shown["streets"], ["first", "later"])
        self.assertEqual(me.checked()["problems"], [])
        me.save()
        self.assertIn('"gate"', (self.world / "first.tmx").read_text())


class Painting(EditorTest):
    def test_tiles_are_painted_filled_copied_and_undone(self) -> None:
        me = self.me
        before = (self.world / "first.tmx").read_bytes()
        me.click(f"terrain {ICE - 1}")
        me.drag((10.5, 5.5), (14.5, 5.5))
        me.drag((12.5, 5.5), (12.6, 5.5), button=3)
        me.press("v")
        me.drag((9.5, 4.5), (15.5, 6.5))
        me.press("ctrl+c", "ctrl+v")
        me.click((30.5, 9.5))
        me.press("f")
        me.click((20.5, 17.5))
        cells = self.cells()
        self.assertEqual(cells[5][9:16], [0, ICE, ICE, 0, ICE, ICE, 0])
        self.assertEqual(cells[9][27:34], cells[5][9:16])
        self.assertEqual(cells[FLOOR:], [[ICE] * 48] * 6)

        me.press("v")
        me.drag("map right", (44.4, 10))
        self.assertLess(len(self.cells()[0]), 46)
        me.press(*["ctrl+z"] * 5)
        me.save()
        self.assertEqual((self.world / "first.tmx").read_bytes(), before)
        me.press("ctrl+y")
        self.assertEqual(self.cells()[5][10:15], [ICE] * 5)

    def test_nudged_tiles_harm_nothing_that_they_pass(self) -> None:
        me = self.me
        me.click(f"terrain {ICE - 1}", (30.5, 5.5), f"terrain {STONE - 1}", (32.5, 5.5))
        me.press("v")
        me.drag((30.1, 5.1), (30.9, 5.9))
        me.press(*["Right"] * 4)
        self.assertEqual(self.cells()[5][30:35], [0, 0, STONE, 0, ICE])

    def test_a_palette_is_saved_and_painted_from_on_another_day(self) -> None:
        me = self.me
        me.press("ctrl+p")
        me.drag(f"terrain {ICE - 1}", "palette 1")
        me.click("palette 1 save")
        me.enter(str(self.home / "data/handfast/palettes/winter"))
        me.kill()
        me.start("town")
        me.click("menu Palettes", "Winter", "palette 1 swatch 1", (5.5, 5.5))
        self.assertEqual(self.cells()[5][5], ICE)


class Inspecting(EditorTest):
    def test_a_wire_is_dragged_and_outlasts_a_renaming(self) -> None:
        me = self.me
        me.click(me.take("door"))
        me.drag((30, 10), (31, FLOOR))
        me.fill_in("name", "gate")
        me.drag("handle top", (30.5, 7.8))
        me.drag("object gate", (34.5, 11))
        self.assertEqual(self.box("gate"), [34, 8, 1, 6])

        self.place("lever", "pull", 14)
        me.drag("plug", "object gate")
        me.fill_in("name", "gate")
        self.assertIn("gate", me.shown["notice"])
        me.fill_in("name", "handle")
        self.assertEqual(self.properties("gate"), {"wired_to": "handle"})

    def test_typing_is_finished_by_a_drag_or_a_save(self) -> None:
        me = self.me
        self.place("timer", "clock", 14)
        me.click("seconds")
        me.press("ctrl+a", "7")
        me.drag("object clock", (20, 9))
        self.assertEqual(self.properties("clock"), {"seconds": "7"})
        me.click("seconds")
        me.press("ctrl+a", "9", "ctrl+s")
        self.assertFalse(me.shown["unsaved"])
        self.assertEqual(self.properties("clock"), {"seconds": "9"})

    def test_a_switch_moves_to_another_street_with_its_wire(self) -> None:
        me = self.me
        self.place("door", "gate", 12)
        self.place("lever", "pull", 6)
        me.drag("plug", "object gate")
        me.press("Tab", "k")
        me.click((64, 200))
        me.fill_in("new street", "later")
        me.press("Tab")
        me.click("object pull", "on street", "choice later")
        self.element("pull", "later.tmx")
        self.assertEqual(self.properties("gate"), {"wired_to": "pull"})

    def test_diagrams_write_their_properties(self) -> None:
        me = self.me
        self.place("blocker", "ramp", 12)
        me.click("shape lower_left", "side bottom")
        self.assertEqual(self.properties("ramp"), {"shape": "lower_left", "solid_bottom": "false"})

        self.place("enemy", "guard", 20)
        me.click("2 columns", "1 rows", "hitbox part 2")
        guard = self.properties("guard")
        self.assertEqual(guard["columns"], "0.5")
        self.assertEqual(len(set(guard["responses"].split(", "))), 2)

        self.place("damage_effect", "blaze", 30)
        me.drag("ramp outer", "ramp inner")
        me.drag("curve key 1", "curve space")
        blaze = self.properties("blaze")
        self.assertEqual((float(blaze["outer_radius"]), float(blaze["outer_multiplier"])), (1, 1))
        self.assertEqual(len(blaze["curve"].split(",")), 6)

        self.place("bridge", "span", 34, 6)
        x, y = me.place_of("hang load")
        me.do("mousemove", str(x), str(y), "mousedown", "1", "mousemove", str(x), "799",
              "mouseup", "1")
        me.fill_in("segments", "7")
        self.assertEqual(self.properties("span"), {"hang": "8", "segments": "7"})

    def test_a_fault_is_listed_and_leads_to_its_object(self) -> None:
        me = self.me
        self.place("alley", "nowhere", 30)
        me.click("Plan")
        self.assertIn("nowhere", me.checked()["problems"][0])
        me.click("problem 1")
        self.assertEqual((me.shown["screen"], me.shown["selection"]), ("street", ["nowhere"]))


class Keeping(EditorTest):
    def test_unsaved_work_outlasts_a_crash_and_is_asked_about(self) -> None:
        me = self.me
        self.place("marker", "precious", 20)
        me.see("the work kept", lambda shown: shown["kept"] and shown["unsaved"])
        me.kill()
        me.start("town")
        me.click("Keep them")
        self.assertNotIn("precious", (self.world / "first.tmx").read_text())

        me.press("ctrl+q")
        me.click("Cancel")
        me.press("ctrl+q")
        me.point("Save")
        me.send("click", "1")
        self.assertEqual(me.wait_for_exit(), 0)
        self.assertIn("precious", (self.world / "first.tmx").read_text())
        me.start("town")
        self.assertEqual((me.shown["dialog"], me.shown["unsaved"]), ("", False))

    def test_an_unsaved_palette_outlasts_a_crash_until_it_is_given_up(self) -> None:
        me, backups = self.me, self.home / "data/handfast/recovery/palettes"
        me.press("ctrl+p")
        me.drag(f"terrain {ICE - 1}", "palette 1")
        me.see("the palette kept", lambda shown: shown["kept"])
        me.kill()
        (backups / "0.palette").write_text("not a palette")
        me.start("town")
        self.assertEqual((backups / "0.palette.broken").read_text(), "not a palette")
        me.click("palette 1 swatch 1", (5.5, 5.5))
        self.assertEqual(self.cells()[5][5], ICE)

        me.press("ctrl+q")
        me.point("Discard")
        me.send("click", "1")
        self.assertEqual(me.wait_for_exit(), 0)
        self.assertEqual(list(backups.glob("*.palette")), [])

    def test_the_open_dialog_lists_maps_in_any_letter_case(self) -> None:
        for name in ("OLD.TMX", "NOTES.TXT"):
            (self.home / name).touch()
        self.me.press("ctrl+o")
        self.me.place_of("entry town")
        self.assertIn("entry OLD.TMX", self.me.shown["spots"])
        self.assertNotIn("entry NOTES.TXT", self.me.shown["spots"])

    def test_a_file_changed_on_disk_is_never_silently_overwritten(self) -> None:
        me, file = self.me, self.world / "first.tmx"

        def rename_on_disk(old: str, new: str) -> None:
            (self.home / "new").write_text(
                re.sub(f'(<object [^>]*name="){old}', rf"\g<1>{new}", file.read_text()))
            (self.home / "new").replace(file)

        rename_on_disk("start", "dawn")
        me.see("it read again", lambda shown: "object dawn" in shown["spots"])

        self.place("marker", "mine", 20)
        rename_on_disk("dawn", "theirs")
        me.press("ctrl+s")
        me.see("the question", lambda shown: shown["dialog"] == "Changed on disk")
        self.assertIn("theirs", file.read_text())
        me.click("Keep mine")
        self.element("mine")


class Playing(EditorTest):
    def run_right(self, seat: int, to: float) -> None:
        self.me.do("keydown", "d")
        self.me.see("the run", lambda shown: shown["runners"][seat][0] > to)
        self.me.do("keyup", "d")

    def test_one_key_plays_unsaved_work_from_the_pointer(self) -> None:
        me = self.me
        me.press("r")
        me.drag((20.5, 8.5), (45.5, 8.5))
        me.point((24, 5))
        me.press("F5")
        for x, y in me.see("the play", lambda shown: shown["screen"] == "play")["runners"]:
            self.assertAlmostEqual(x, 24, delta=1)
            self.assertEqual(y, 8)
        self.assertEqual(me.shown["legend"][-1], "Editor")
        me.press("Tab")
        me.see("the swap", lambda shown: shown["steered"] == 1)
        self.run_right(1, 26)
        me.press("F5")
        self.assertEqual((me.shown["screen"], me.shown["unsaved"]), ("street", True))

    def test_bots_repeat_a_recording_and_an_export_plays(self) -> None:
        me = self.me
        me.press("r")
        me.drag((30.5, 2.5), (30.5, FLOOR - 0.5))  # however long the key is held, the run ends here
        me.save()
        me.press("F6")
        self.run_right(0, 20)
        self.assertNotIn("Chat", me.shown["legend"])
        me.press("Escape")
        me.enter("stroll")
        route = self.world / "routes/stroll.route"
        self.assertIn("steer right", route.read_text())
        self.assertTrue(self.play(route)["finished"])

        me.press("ctrl+e")
        me.click("Export")
        self.world = Path(me.shown["notice"].removeprefix("Exported "))
        self.assertTrue(self.world.is_relative_to(self.home / "data") and self.world.is_file())
        self.assertTrue(self.play(route)["finished"])
        self.program("handfast-bot", "--join", self.serve("handfast-server"), "--route", route)
        offline = self.program("handfast", "--world", self.world, "--route", route, "--size",
                               "64x64", "--frames", "600", "--screenshot", self.home / "end.png",
                               "--print-state")
        self.assertGreater(json.loads(offline.splitlines()[-1])["runners"][0]["x"], 20)

    def serve(self, name: str, *arguments: str) -> str:
        """Returns the address at which that program has the world."""
        log = self.home / "server.log"
        with log.open("w") as output:
            server = self.enterContext(subprocess.Popen(
                [EDITOR.with_name(name), "--bind", "127.0.0.1", "--port", "0", "--world",
                 self.world, *arguments], stdout=output, stderr=output,
                env=self.me.environment | {"SDL_VIDEODRIVER": "offscreen"}))
        self.addCleanup(server.kill)
        wait_until(lambda: "invite" in log.read_text(), log.read_text)
        return log.read_text().partition("listening on ")[2].split()[0]

    def expect_bots_to_see_a_save(self, server: list[str], seats: list[str]) -> None:
        me = self.me
        self.place("marker", "goal", 1)
        me.save()
        address = self.serve(*server)

        # The runners stand still, so they finish only if the goal is moved to their other side.
        route = self.write_route("goal: both before goal\nboth: stop\n")
        replay = self.home / "bots.replay"
        bots = self.enterContext(subprocess.Popen(
            [EDITOR.with_name("handfast-bot"), "--join", address, "--route", route, "--seconds",
             str(PATIENCE_S), "--record", replay, *seats], env=me.environment,
            stdout=subprocess.DEVNULL))
        self.addCleanup(bots.kill)
        # Their replay names the goal once they have the world as it is now.
        wait_until(lambda: replay.exists() and b"goal" in replay.read_bytes(),
                   (self.home / "server.log").read_text)
        me.drag("object goal", (20, FLOOR - 1))
        self.assertIsNone(bots.poll())
        me.save()
        self.assertEqual(bots.wait(PATIENCE_S), 0)

    def test_players_on_a_server_see_a_save(self) -> None:
        self.expect_bots_to_see_a_save(["handfast-server"], [])

    def test_the_friend_of_a_host_sees_a_save(self) -> None:
        self.expect_bots_to_see_a_save(["handfast", "--host", "--room", "ours", "--size", "64x64"],
                                       ["--room", "ours", "--seat", "2"])


if __name__ == "__main__":
    unittest.main()
