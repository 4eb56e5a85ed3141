#include "common/authoring/workbench.hpp"

#include <utility>

namespace handfast::authoring {

void Workbench::begin_compile() {
  watch_.look_again();
  shelf_.drop_unused();
  inputs_.clear();
  maps_read_ = 0;
  // A plan that was broken for a moment asked for no street, and should cost none.
  if (!drafts_.empty()) earlier_drafts_ = std::exchange(drafts_, {});
}

tiled::Reading Workbench::read(const std::filesystem::path& map_file) const {
  const auto held = held_(map_file);
  return held ? held->read() : tiled::read_past_faults(map_file);
}

StreetDraft& Workbench::draft(const std::string& name, const std::filesystem::path& map_file,
                              const tiled::Reading* already_read) {
  StreetDraft& found = drafts_[name];
  auto kept = earlier_drafts_.extract(name);
  const std::uint64_t revision = held_(map_file).value_or(HeldMap{}).revision;
  if (!kept.empty() && kept.mapped().revision == revision &&
      kept.mapped().map_file.native() == map_file.native() &&
      watch_.still_hold(kept.mapped().inputs)) {
    found = std::move(kept.mapped());
  } else {
    ++maps_read_;
    found = already_read != nullptr ? compile_street(*already_read, name, shelf_)
                                    : compile_street(read(map_file), name, shelf_);
    found.revision = revision;
    found.map_file = map_file;
  }
  inputs_.insert(found.inputs.begin(), found.inputs.end());
  return found;
}

const MediaFile& Workbench::media(const std::filesystem::path& file) {
  const MediaFile& found = shelf_.get(file);
  inputs_.insert(found.inputs.begin(), found.inputs.end());
  return found;
}

bool Workbench::stale() {
  watch_.look_again();
  return inputs_.empty() || !watch_.still_hold(inputs_);
}

}  // namespace handfast::authoring
