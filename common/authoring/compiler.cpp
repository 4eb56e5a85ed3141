#include "common/authoring/compiler.hpp"

#include <system_error>
#include <utility>

#include "common/authoring/compile_world.hpp"
#include "common/authoring/draft_cache.hpp"
#include "common/authoring/workbench.hpp"

namespace handfast::authoring {

Compiler::Compiler(std::filesystem::path dir_or_map)
    : dir_or_map_{std::move(dir_or_map)}, bench_{std::make_unique<Workbench>()} {}
Compiler::Compiler(Compiler&&) noexcept = default;
Compiler& Compiler::operator=(Compiler&&) noexcept = default;
Compiler::~Compiler() = default;

Result<World> Compiler::compile(std::vector<std::string>* warnings) {
  Findings findings;
  auto compiled = compile_world(dir_or_map_, findings, *bench_);
  bench_->drop_tunes();
  if (warnings != nullptr) {
    warnings->insert(warnings->end(), findings.warnings().begin(), findings.warnings().end());
  }
  const std::vector<std::string>& faults = findings.faults();
  if (compiled && faults.empty()) {
    for (const auto& [name, path] : compiled->tunes) {
      std::error_code error;
      const std::filesystem::path file = std::filesystem::absolute(path, error);
      if (leaves_tunes_ && !error) compiled->world.leave_on_disk(name, file.string());
    }
    return std::move(compiled->world);
  }
  if (faults.size() == 1) return fail(faults.front());
  return fail(faults.front() + " (`handfast-world check` lists " +
              std::to_string(faults.size() - 1) + " more)");
}

bool Compiler::stale() { return bench_->stale(); }

std::size_t Compiler::maps_read() const { return bench_->maps_read(); }

void Compiler::recall(const std::filesystem::path& cache_folder) {
  bench_->drafts() = load_drafts(cache_folder, dir_or_map_);
}

Result<> Compiler::remember(const std::filesystem::path& cache_folder) {
  return save_drafts(bench_->drafts(), cache_folder, dir_or_map_);
}

}  // namespace handfast::authoring
