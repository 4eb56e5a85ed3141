#include "client/app/trial/records.hpp"

#include <algorithm>
#include <cstddef>
#include <system_error>
#include <utility>

#include "client/app/trial/ghost_file.hpp"
#include "common/level/pack.hpp"
#include "common/os/files.hpp"
#include "common/toml/toml_file.hpp"

namespace handfast::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFinished = "finished";

// A name may come from a stranger's server. One that is not plainly safe gives way to its hash.
std::string file_name_for(std::string_view name) {
  constexpr std::size_t kLongest = 100;
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' ||
           letter == '-';
  };
  if (!name.empty() && name.size() <= kLongest && std::ranges::all_of(name, is_plain)) {
    return std::string{name};
  }
  return "=" + hex_of(hash_blob(Bytes(name.begin(), name.end())));
}

// A broken link counts, so that it is reported and moved aside rather than written over.
bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

}  // namespace

Records::Records(const std::optional<fs::path>& data, std::string_view world, Report report)
    : report_{std::move(report)} {
  if (data) folder_ = *data / "records" / file_name_for(world);
}

bool Records::has_finished() const { return folder_ && is_there(*folder_ / kFinished); }

void Records::note_finished() const {
  if (!folder_ || has_finished()) return;
  const Result<> written = os::write_text(*folder_ / kFinished, "version = 1\n");
  if (!written) report_("Time trials will not stay unlocked: " + written.error().message);
}

Result<std::optional<Ghost>> Records::best_run(std::string_view district) const {
  if (!folder_ || !is_there(ghost_path(district))) return std::nullopt;
  const fs::path path = ghost_path(district);
  const auto bytes = os::read_file(path, kMaxGhostBytes);
  if (!bytes) return fail(bytes.error());
  auto ghost = decode_ghost(*bytes);
  if (!ghost) return fail("cannot read " + path.string() + ": " + ghost.error().message);
  return std::move(*ghost);
}

void Records::keep_if_best(std::string_view district, const Ghost& run) const {
  if (!folder_) return;
  const fs::path path = ghost_path(district);
  // It is read again, since another window may have done better meanwhile.
  const auto best = best_run(district);
  if (best && *best && (*best)->time <= run.time) return;
  if (!best) {
    const auto aside = set_aside(path);
    if (!aside) return report_("This run is not kept: " + aside.error().message);
    report_("The ghost that could not be read is kept as " + aside->string());
  }
  const Result<> written = os::write_file(path, encode_ghost(run));
  if (!written) report_("This run is not kept: " + written.error().message);
}

fs::path Records::ghost_path(std::string_view district) const {
  return *folder_ / (file_name_for(district) + ".ghost");
}

}  // namespace handfast::app
