#include "client/editor/panels/outline.hpp"

#include <algorithm>
#include <cfloat>
#include <cstddef>
#include <utility>
#include <vector>

#include "client/editor/gui/class_looks.hpp"
#include "common/authoring/edit/painting.hpp"

namespace handfast::editor {
namespace {

// Shorter lists need no search.
constexpr std::size_t kLeastToSearch = 12;

bool begin_tab(const char* label) {
  const bool is_open = ImGui::BeginTabItem(label);
  note_item(label);
  return is_open;
}

void search_field(std::size_t count, std::string& filter) {
  if (count < kLeastToSearch && filter.empty()) return;
  ImGui::SetNextItemWidth(-FLT_MIN);
  text_input("outline filter", filter, "Search");
}

void reveal_row(float row) {
  const float height = ImGui::GetTextLineHeightWithSpacing();
  const float top = row * height - ImGui::GetScrollY();
  if (top >= 0 && top + height <= ImGui::GetWindowHeight()) return;
  ImGui::SetScrollY((row + 0.5F) * height - ImGui::GetWindowHeight() / 2);
}

void show_layers(Studio& studio) {
  const edit::MapPtr map = studio.map();
  if (!map) return;
  ImGui::BeginChild("layers");
  for (std::size_t i = map->layers().size(); i-- > 0;) {
    const edit::Layer& layer = map->layers()[i];
    if (layer.kind != edit::LayerKind::Tiles) continue;
    if (list_row("layer " + std::to_string(i), "▦  " + layer.head.name, studio.tile_layer() == i)) {
      studio.layer = i;
    }
  }
  if (button("Add a tile layer…")) {
    studio.desk.dialogs.ask_for_text("Add a tile layer", "It goes on top of the others.", "Tiles",
                                     "Add", [&studio](const std::string& name) {
                                       return edit::add_layer(studio.project, studio.street,
                                                              edit::LayerKind::Tiles, name)
                                           .map([&](std::size_t layer) { studio.layer = layer; });
                                     });
  }
  ImGui::EndChild();
}

}  // namespace

void Outline::show(Studio& studio) {
  if (!ImGui::BeginTabBar("outline")) return;
  if (begin_tab("Streets")) {
    show_streets(studio);
    ImGui::EndTabItem();
  }
  if (begin_tab("Objects")) {
    show_objects(studio);
    ImGui::EndTabItem();
  }
  if (begin_tab("Layers")) {
    show_layers(studio);
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

void Outline::show_streets(Studio& studio) {
  search_field(studio.project.streets().size(), filter_);
  std::vector<const edit::PlanStreet*> shown;
  for (const edit::PlanStreet& street : studio.project.streets()) {
    if (mentions(street.name, filter_)) shown.push_back(&street);
  }
  ImGui::BeginChild("streets");
  const auto open = std::ranges::find(shown, studio.project.street(studio.street));
  const std::string subject = studio.street + (studio.side == Side::Plan ? "/plan" : "");
  if (std::exchange(revealed_, subject) != subject && open != shown.end()) {
    reveal_row(static_cast<float>(open - shown.begin()));
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(shown.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const edit::PlanStreet& street = *shown[row];
      if (!list_row("list " + street.name, street.name, street.name == studio.street)) continue;
      studio.choose_street(street.name);
      if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) studio.show(Side::Street);
      const Point middle = street.path->at(street.path->length() / 2).position;
      if (!studio.plan_view.visible().holds(middle)) studio.plan_view.look_at(middle);
    }
  }
  ImGui::EndChild();
}

void Outline::show_objects(Studio& studio) {
  const edit::MapPtr map = studio.map();
  if (!map) return;
  const std::string street = studio.street;
  std::vector<edit::ItemPtr> items = map->items();
  search_field(items.size(), filter_);
  std::erase_if(items, [&](const edit::ItemPtr& item) {
    return !mentions(edit::name_of(street, *item), filter_) &&
           !mentions(item->drawn.class_name, filter_);
  });
  ImGui::BeginChild("objects");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(items.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const edit::Item& item = *items[row];
      const std::string symbol = item.kind ? look_of(*item.kind).symbol : "◇";
      if (list_row("item " + std::to_string(item.id), symbol + "  " + edit::name_of(street, item),
                   studio.is_selected(street, item.id))) {
        studio.jump_to({street, item.id});
      }
    }
  }
  ImGui::EndChild();
}

}  // namespace handfast::editor
