#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "common/authoring/tiled/inputs.hpp"
#include "common/base/bytes.hpp"
#include "common/level/media.hpp"

namespace handfast::authoring {

struct MediaFile {
  tiled::Inputs inputs;  // itself
  std::string problem;   // why it cannot be used, in which case the rest is empty
  std::string name;
  std::filesystem::path path;  // in the case that the disk has
  MediaHeader header;
  std::shared_ptr<const Bytes> bytes;
};

// Reads each image and tune once, however many streets use it, and again when it changes.
class MediaShelf {
 public:
  explicit MediaShelf(tiled::Watch& watch) : watch_{watch} {}

  // In any letter case.
  const MediaFile& get(const std::filesystem::path& file);
  // Forgets what get() was not asked for since the last call.
  void drop_unused();
  // They are long, and quick to read again.
  void drop_tunes();

 private:
  tiled::Watch& watch_;
  std::map<std::string, MediaFile> used_;
  std::map<std::string, MediaFile> earlier_;
};

}  // namespace handfast::authoring
