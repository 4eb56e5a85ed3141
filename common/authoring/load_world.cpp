#include "common/authoring/load_world.hpp"

#include "common/authoring/compile_world.hpp"

namespace handfast {

Result<World> load_world(const std::filesystem::path& dir_or_map,
                         std::vector<std::string>* warnings) {
  authoring::Findings findings;
  auto compiled = authoring::compile_world(dir_or_map, findings);
  if (warnings != nullptr) {
    warnings->insert(warnings->end(), findings.warnings().begin(), findings.warnings().end());
  }
  const std::vector<std::string>& faults = findings.faults();
  if (compiled && faults.empty()) return std::move(compiled->world);
  if (faults.size() == 1) return fail(faults.front());
  return fail(faults.front() + " (`handfast-world check` lists " +
              std::to_string(faults.size() - 1) + " more)");
}

}  // namespace handfast
