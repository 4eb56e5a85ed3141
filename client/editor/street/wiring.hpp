#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// Shows a street's wires, and makes one when a switch is dragged to what it should work.
class Wiring {
 public:
  void draw(Studio& studio, std::span<const edit::ItemPtr> items);
  // In the wire tool any object can be dragged from; otherwise, the plug of a selected switch.
  void run(Studio& studio, const edit::ItemPtr& hovered);

 private:
  struct Strand {
    edit::ItemPtr source;  // null if it is on another street
    std::string source_name;
    edit::ItemPtr target;
    std::string_view port;
  };

  void list_strands(const Studio& studio, std::span<const edit::ItemPtr> items);
  void offer_plug(Studio& studio);
  void connect(Studio& studio, edit::ItemPtr from, edit::ItemPtr to);
  void show_port_menu(Studio& studio);

  std::vector<Strand> strands_;
  std::uint64_t listed_revision_ = 0;
  edit::ItemPtr dragged_from_;
  edit::ObjectRef source_;  // these three wait for the menu
  edit::ObjectRef target_;
  std::vector<const PropertySpec*> ports_;
};

}  // namespace handfast::editor
