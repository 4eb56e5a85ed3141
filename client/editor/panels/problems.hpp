#pragma once

#include <cstddef>
#include <optional>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// What `handfast-world check` would say of the unsaved work. A click on a line goes there.
class Problems {
 public:
  [[nodiscard]] float height(const Studio& studio) const;
  void show(Studio& studio);
  void jump_to_next(Studio& studio);

 private:
  void jump(Studio& studio, std::size_t index);

  bool is_folded_ = false;
  std::optional<std::size_t> visited_;
};

[[nodiscard]] std::size_t count_faults(const edit::Preview& preview);

}  // namespace handfast::editor
