#include "client/editor/street/wiring.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "client/editor/figures.hpp"
#include "client/editor/gui/node_tool.hpp"

namespace handfast::editor {
namespace {

bool is_switch(const edit::Item& item) { return item.kind && spec_of(*item.kind).is_switch; }

// The properties of `target` that a wire from `source` could be put in.
std::vector<const PropertySpec*> ports_for(const edit::Item& source, const edit::Item& target) {
  std::vector<const PropertySpec*> ports;
  if (!is_switch(source) || !target.kind || source.id == target.id) return ports;
  for (const PropertySpec& property : spec_of(*target.kind).properties) {
    const bool fits = property.key != Property::Raises || source.kind == ObjectClass::Flag;
    if (property.type == PropertyType::Wires && fits) ports.push_back(&property);
  }
  return ports;
}

ImVec2 socket_of(const Viewport& view, const edit::Item& item) {
  return view.to_screen(cover_of(view, item.figure).centre());
}

// Returns its middle.
ImVec2 draw_strand(const Viewport& view, ImVec2 from, ImVec2 to, ImU32 colour, float width) {
  const ImVec2 bend = (from + to) * 0.5F - ImVec2{0, std::min(distance(from, to) / 3, 90.0F)};
  const ImVec2 start = from + (bend - from) * (12 / std::max(distance(from, bend), 12.0F));
  const ImVec2 end = to + (bend - to) * (12 / std::max(distance(to, bend), 12.0F));
  view.draw().AddBezierQuadratic(start, bend, end, colour, width);
  view.arrowhead(end, {to.x - bend.x, to.y - bend.y}, colour, 9);
  return (start + end) * 0.25F + bend * 0.5F;
}

}  // namespace

void Wiring::draw(Studio& studio, std::span<const edit::ItemPtr> items) {
  const bool is_in_hand = studio.tool == Tool::Wire;
  if (!studio.desk.overlays.wires && !is_in_hand) return;
  const std::uint64_t revision = studio.map()->revision();
  if (std::exchange(listed_revision_, revision) != revision) list_strands(studio, items);

  Viewport& view = studio.street_view;
  for (const Strand& strand : strands_) {
    const edit::Item& start = strand.source ? *strand.source : *strand.target;
    const Region span = cover_of(view, strand.target->figure).joined(cover_of(view, start.figure));
    if (!span.touches(view.visible().grown(4))) continue;
    const ImVec2 to = socket_of(view, *strand.target);
    const ImVec2 from = strand.source ? socket_of(view, start) : to - ImVec2{50, 46};
    const bool is_lit = is_in_hand || studio.is_selected(studio.street, strand.target->id) ||
                        studio.is_selected(studio.street, start.id);
    const ImVec2 middle =
        draw_strand(view, from, to, faded(ink::kWire, is_lit ? 1 : 0.5F), is_lit ? 2 : 1.25F);
    if (!strand.source && view.scale() > 8) view.tag(from, strand.source_name, ink::kWire);
    if (!is_lit) continue;
    if (strand.port != "wired_to") view.tag(middle - ImVec2{0, 10}, strand.port, ink::kWire);
    if (is_in_hand &&
        badge(view, "cut " + strand.source_name, middle, "×", ink::kFault, "Cut this wire")) {
      studio.desk.attempt(edit::unwire(studio.project, {studio.street, strand.target->id},
                                       strand.source_name, strand.port));
    }
  }
}

void Wiring::list_strands(const Studio& studio, std::span<const edit::ItemPtr> items) {
  std::map<std::string, edit::ItemPtr> named;
  for (const edit::ItemPtr& item : items) named.emplace(edit::name_of(studio.street, *item), item);
  strands_.clear();
  for (const edit::ItemPtr& item : items) {
    if (!item->kind || item->drawn.properties.empty()) continue;
    for (const PropertySpec& port : spec_of(*item->kind).properties) {
      if (port.type != PropertyType::Wires) continue;
      for (const std::string& name :
           edit::names_in(studio.project, {studio.street, item->id}, port.name)) {
        const auto source = named.find(name);
        strands_.push_back(
            {source == named.end() ? nullptr : source->second, name, item, port.name});
      }
    }
  }
}

void Wiring::run(Studio& studio, const edit::ItemPtr& hovered) {
  Viewport& view = studio.street_view;
  show_port_menu(studio);
  if (studio.tool == Tool::Wire) {
    studio.desk.hint = "Drag from a switch to the door, platform or bridge that it should work.";
    if (hovered && view.claim_press()) dragged_from_ = hovered;
  } else if (studio.tool == Tool::Select) {
    offer_plug(studio);
  }
  if (!dragged_from_) return;

  view.follow_drag();
  const bool fits = hovered && (!ports_for(*dragged_from_, *hovered).empty() ||
                                !ports_for(*hovered, *dragged_from_).empty());
  draw_strand(view, socket_of(view, *dragged_from_),
              fits ? socket_of(view, *hovered) : ImGui::GetMousePos(),
              fits ? ink::kGood : ink::kWire, 2.5F);
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  const edit::ItemPtr from = std::exchange(dragged_from_, nullptr);
  if (hovered && hovered->id != from->id) connect(studio, from, hovered);
}

void Wiring::offer_plug(Studio& studio) {
  if (studio.selection.size() != 1 || studio.project.in_gesture()) return;
  const edit::ItemPtr item = studio.project.item(studio.selection.front());
  if (!item || !is_switch(*item)) return;
  Viewport& view = studio.street_view;
  const Region cover = cover_of(view, item->figure);
  const ImVec2 spot = view.to_screen({cover.max.x, cover.min.y}) + ImVec2{20, 4};
  if (badge(view, "plug", spot, "⚡", ink::kWire, "Drag to what this switch should work")) {
    dragged_from_ = item;
  }
}

void Wiring::connect(Studio& studio, edit::ItemPtr from, edit::ItemPtr to) {
  if (ports_for(*from, *to).empty()) std::swap(from, to);
  ports_ = ports_for(*from, *to);
  source_ = {studio.street, from->id};
  target_ = {studio.street, to->id};
  if (ports_.empty()) {
    studio.desk.refuse("a wire runs from a switch to something that takes wires, such as a door");
  } else if (ports_.size() == 1) {
    studio.desk.attempt(edit::wire(studio.project, source_, target_, ports_[0]->name));
  } else {
    ImGui::OpenPopup("ports");
  }
}

void Wiring::show_port_menu(Studio& studio) {
  if (!ImGui::BeginPopup("ports")) return;
  for (const PropertySpec* port : ports_) {
    if (menu_item(in_words(port->name))) {
      studio.desk.attempt(edit::wire(studio.project, source_, target_, port->name));
    }
    tooltip(port->help);
  }
  ImGui::EndPopup();
}

}  // namespace handfast::editor
