#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "common/authoring/compile_street.hpp"
#include "common/authoring/media_shelf.hpp"
#include "common/authoring/tiled/inputs.hpp"

namespace handfast::authoring {

using Drafts = std::map<std::string, StreetDraft>;  // by street name

// A map that is in memory, and stands in for its file.
struct HeldMap {
  std::uint64_t revision = 0;  // never 0, and different for every different map
  std::function<tiled::Reading()> read;
};
using HeldMaps = std::function<std::optional<HeldMap>(const std::filesystem::path& file)>;

// What one compile of a world keeps for the next.
class Workbench {
 public:
  Workbench() = default;
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  // Whatever the coming compile does not ask for is forgotten at the start of the one after it.
  void begin_compile();

  void hold(HeldMaps maps) { held_ = std::move(maps); }
  // The held map, or else the file.
  [[nodiscard]] tiled::Reading read(const std::filesystem::path& map_file) const;

  // The kept draft if its files are as they were, or else a new one. `already_read` saves reading
  // the map again.
  StreetDraft& draft(const std::string& name, const std::filesystem::path& map_file,
                     const tiled::Reading* already_read = nullptr);
  const MediaFile& media(const std::filesystem::path& file);
  // Both of those note what they read here.
  [[nodiscard]] tiled::Inputs& inputs() { return inputs_; }

  void drop_tunes() { shelf_.drop_tunes(); }

  [[nodiscard]] bool stale();
  [[nodiscard]] std::size_t maps_read() const { return maps_read_; }
  [[nodiscard]] Drafts& drafts() { return drafts_; }

 private:
  HeldMaps held_ = [](const std::filesystem::path& /*file*/) { return std::nullopt; };
  tiled::Watch watch_;
  MediaShelf shelf_{watch_};
  tiled::Inputs inputs_;
  Drafts drafts_;
  Drafts earlier_drafts_;
  std::size_t maps_read_ = 0;
};

}  // namespace handfast::authoring
