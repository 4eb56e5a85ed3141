#pragma once

#include <string>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// Lists the world's streets, and the open street's layers and objects.
class Outline {
 public:
  void show(Studio& studio);

 private:
  void show_streets(Studio& studio);
  void show_objects(Studio& studio);

  std::string filter_;
  std::string revealed_;  // the street that the list was last scrolled to
};

}  // namespace handfast::editor
