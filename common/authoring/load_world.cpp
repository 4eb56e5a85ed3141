#include "common/authoring/load_world.hpp"

#include "common/authoring/compiler.hpp"

namespace handfast {

Result<World> load_world(const std::filesystem::path& dir_or_map,
                         std::vector<std::string>* warnings) {
  return authoring::Compiler{dir_or_map}.compile(warnings);
}

}  // namespace handfast
