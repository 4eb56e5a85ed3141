#pragma once

#include <imgui.h>

#include <array>
#include <string_view>

#include "common/level/classes.hpp"

namespace handfast::editor {

// How a class is shown, and where it is listed.
struct ClassLook {
  const char* symbol;
  std::string_view family;
  ImU32 colour;
  bool is_zone = false;  // a stretch of air, which is picked by its outline
};

constexpr std::array<std::string_view, 7> kFamilies{"Places", "Solids",  "Machines", "Ways",
                                                    "Fights", "Scenery", "Others"};

// A class that it does not know gets a plain one.
[[nodiscard]] ClassLook look_of(ObjectClass kind);

}  // namespace handfast::editor
