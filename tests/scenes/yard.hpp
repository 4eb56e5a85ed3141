#pragma once

#include <filesystem>
#include <stdexcept>

#include "common/authoring/load_world.hpp"
#include "tests/support/paths.hpp"

namespace handfast {

inline std::filesystem::path yard_folder() { return test::source_path("assets/worlds/yard"); }

inline const World& yard() {
  static const World world = [] {
    auto loaded = load_world(yard_folder());
    if (!loaded) throw std::runtime_error{loaded.error().message};
    return std::move(*loaded);
  }();
  return world;
}

}  // namespace handfast
