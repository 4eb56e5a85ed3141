#include "client/editor/gui/class_looks.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "client/editor/gui/theme.hpp"

namespace handfast::editor {
namespace {

// In the order of kFamilies.
enum Family : std::uint8_t { Places, Solids, Machines, Ways, Fights, Scenery, Others };

constexpr std::array<ImU32, kFamilies.size()> kColours{
    ink::kGood, rgb(0xE889B8), ink::kWire, rgb(0x6FC3FF), ink::kFault, ink::kWarning, ink::kRoad};

struct Row {
  ObjectClass kind;
  const char* symbol;
  Family family;
  bool is_zone = false;
};

constexpr Row kRows[] = {
    {ObjectClass::Checkpoint, "⚑", Places},
    {ObjectClass::Marker, "✕", Places},
    {ObjectClass::Section, "§", Places, true},
    {ObjectClass::Hint, "?", Places, true},
    {ObjectClass::Line, "❝", Places, true},
    {ObjectClass::Keepsake, "★", Places},
    {ObjectClass::Figure, "♗", Places},
    {ObjectClass::Ending, "❖", Places, true},
    {ObjectClass::Crate, "☒", Solids},
    {ObjectClass::Blocker, "◼", Solids},
    {ObjectClass::Barricade, "⊤", Solids},
    {ObjectClass::Ladder, "☰", Solids},
    {ObjectClass::Post, "♙", Solids},
    {ObjectClass::Platform, "⇄", Solids},
    {ObjectClass::Siding, "⇉", Solids},
    {ObjectClass::Tree, "♣", Solids},
    {ObjectClass::Bridge, "∪", Solids},
    {ObjectClass::Kerb, "▂", Solids},
    {ObjectClass::LightLedge, "▱", Solids},
    {ObjectClass::ShiftingWall, "▥", Solids},
    {ObjectClass::Door, "◫", Machines},
    {ObjectClass::Plate, "⊻", Machines},
    {ObjectClass::Lever, "∠", Machines},
    {ObjectClass::Winch, "☸", Machines},
    {ObjectClass::Timer, "◔", Machines},
    {ObjectClass::Flag, "⚐", Machines},
    {ObjectClass::Target, "◎", Machines},
    {ObjectClass::Trigger, "⚡", Machines, true},
    {ObjectClass::Alley, "↱", Ways},
    {ObjectClass::Gate, "∏", Ways, true},
    {ObjectClass::Drop, "⇊", Ways},
    {ObjectClass::Hazard, "▲", Fights},
    {ObjectClass::Enemy, "♞", Fights},
    {ObjectClass::Ally, "☺", Fights},
    {ObjectClass::Thicket, "❋", Fights},
    {ObjectClass::Masonry, "▦", Fights, true},
    {ObjectClass::DamageEffect, "✹", Fights, true},
    {ObjectClass::Lamp, "☀", Scenery},
    {ObjectClass::Lantern, "☼", Scenery},
    {ObjectClass::LanternStand, "♁", Scenery},
    {ObjectClass::Dark, "☾", Scenery, true},
    {ObjectClass::District, "⌂", Scenery},
};

}  // namespace

ClassLook look_of(ObjectClass kind) {
  static const auto looks = [] {
    std::array<ClassLook, kObjectClassCount> all{};
    for (const ClassSpec& spec : object_classes()) {
      const Row* known = std::ranges::find(kRows, spec.kind, &Row::kind);
      const Row row = known != std::end(kRows) ? *known : Row{spec.kind, "◆", Others};
      all[static_cast<std::size_t>(spec.kind)] = {row.symbol, kFamilies[row.family],
                                                  kColours[row.family], row.is_zone};
    }
    return all;
  }();
  return looks[static_cast<std::size_t>(kind)];
}

}  // namespace handfast::editor
