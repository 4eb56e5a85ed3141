#include "common/authoring/load_world.hpp"

#include "common/authoring/compiler.hpp"

namespace handfast {

Result<World> load_world(const std::filesystem::path& dir_or_map,
                         std::vector<std::string>* warnings) {
  return authoring::Compiler{dir_or_map}.compile(warnings);
}

Result<World> load_world_to_play(const std::filesystem::path& dir_or_map) {
  authoring::Compiler compiler{dir_or_map};
  compiler.leave_tunes_on_disk();
  return compiler.compile();
}

}  // namespace handfast
