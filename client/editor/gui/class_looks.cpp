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
  std::string_view name;
  const char* symbol;
  Family family;
  bool is_zone = false;
};

constexpr Row kRows[] = {
    {"checkpoint", "⚑", Places},
    {"marker", "✕", Places},
    {"section", "§", Places, true},
    {"hint", "?", Places, true},
    {"line", "❝", Places, true},
    {"keepsake", "★", Places},
    {"figure", "♗", Places},
    {"ending", "❖", Places, true},
    {"crate", "☒", Solids},
    {"blocker", "◼", Solids},
    {"barricade", "⊤", Solids},
    {"ladder", "☰", Solids},
    {"post", "♙", Solids},
    {"platform", "⇄", Solids},
    {"siding", "⇉", Solids},
    {"tree", "♣", Solids},
    {"bridge", "∪", Solids},
    {"kerb", "▂", Solids},
    {"light_ledge", "▱", Solids},
    {"shifting_wall", "▥", Solids},
    {"door", "◫", Machines},
    {"plate", "⊻", Machines},
    {"lever", "∠", Machines},
    {"winch", "☸", Machines},
    {"timer", "◔", Machines},
    {"flag", "⚐", Machines},
    {"target", "◎", Machines},
    {"trigger", "⚡", Machines, true},
    {"alley", "↱", Ways},
    {"gate", "∏", Ways, true},
    {"drop", "⇊", Ways},
    {"hazard", "▲", Fights},
    {"enemy", "♞", Fights},
    {"ally", "☺", Fights},
    {"thicket", "❋", Fights},
    {"masonry", "▦", Fights, true},
    {"damage_effect", "✹", Fights, true},
    {"lamp", "☀", Scenery},
    {"lantern", "☼", Scenery},
    {"lantern_stand", "♁", Scenery},
    {"dark", "☾", Scenery, true},
    {"district", "⌂", Scenery},
};

}  // namespace

ClassLook look_of(ObjectClass kind) {
  static const auto looks = [] {
    std::array<ClassLook, kObjectClassCount> all{};
    for (const ClassSpec& spec : object_classes()) {
      const Row* known = std::ranges::find(kRows, spec.name, &Row::name);
      const Row row = known != std::end(kRows) ? *known : Row{spec.name, "◆", Others};
      all[static_cast<std::size_t>(spec.kind)] = {row.symbol, kFamilies[row.family],
                                                  kColours[row.family], row.is_zone};
    }
    return all;
  }();
  return looks[static_cast<std::size_t>(kind)];
}

}  // namespace handfast::editor
