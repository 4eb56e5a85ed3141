#include "common/authoring/media_shelf.hpp"

#include <utility>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/map.hpp"

namespace handfast::authoring {
namespace {

MediaFile read_media(const std::filesystem::path& file) {
  MediaFile media;
  const std::filesystem::path path = tiled::in_stored_case(file);
  const auto content = tiled::read_input(path, media.inputs);
  if (!content) {
    media.problem = content.error().message;
    return media;
  }
  const ByteView bytes = bytes_of(*content);
  const auto header = read_media_header(bytes);
  if (!header) {
    media.problem = file.string() + ": " + header.error().message;
    return media;
  }
  media.name = media_name(bytes, header->kind);
  media.path = path;
  media.header = *header;
  media.bytes = std::make_shared<const Bytes>(bytes.begin(), bytes.end());
  return media;
}

}  // namespace

const MediaFile& MediaShelf::get(const std::filesystem::path& file) {
  const std::string key = file.string();
  if (const auto found = used_.find(key); found != used_.end()) return found->second;
  auto kept = earlier_.extract(key);
  const bool holds = !kept.empty() && watch_.still_hold(kept.mapped().inputs);
  return used_[key] = holds ? std::move(kept.mapped()) : read_media(file);
}

void MediaShelf::drop_unused() { earlier_ = std::exchange(used_, {}); }

void MediaShelf::drop_tunes() {
  const auto is_tune = [](const auto& row) {
    return row.second.bytes && row.second.header.kind == MediaKind::Vorbis;
  };
  std::erase_if(used_, is_tune);
  std::erase_if(earlier_, is_tune);
}

}  // namespace handfast::authoring
