#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// A street, ready to be drawn and picked on the plan.
struct Road {
  edit::PlanStreet street;
  double length = 0;           // of its map, which may differ from its line's
  std::vector<Point> samples;  // evenly, from its start to the end of its map
  Region bounds;
  Point next_start;  // where the street that follows it starts, if there is one
  bool has_next = false;

  [[nodiscard]] Point start() const { return samples.front(); }
  [[nodiscard]] Point end() const { return samples.back(); }
};

// The plan's streets. Only those that have changed are sampled again.
class Roads {
 public:
  void follow(const edit::Project& project);

  [[nodiscard]] std::span<const Road> all() const { return roads_; }
  // These are null if there is none.
  [[nodiscard]] const Road* find(std::string_view name) const;
  [[nodiscard]] const Road* under_pointer(const Viewport& view) const;

  // `hovered` may be null.
  void draw(const Studio& studio, const Road* hovered) const;

 private:
  std::vector<Road> roads_;
  std::map<std::string, std::size_t, std::less<>> index_;
  std::uint64_t revision_ = 0;
};

}  // namespace handfast::editor
