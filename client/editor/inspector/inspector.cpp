#include "client/editor/inspector/inspector.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "client/editor/gui/class_looks.hpp"
#include "client/editor/gui/gui.hpp"
#include "client/editor/inspector/properties.hpp"
#include "common/authoring/edit/streets.hpp"

namespace handfast::editor {
namespace {

constexpr double kFar = 100'000;  // tiles

void show_title(const char* symbol, ImU32 colour, const std::string& title) {
  ImGui::PushFont(large_font());
  text(symbol, colour);
  ImGui::SameLine();
  text(title);
  ImGui::PopFont();
}

// Two fields side by side.
bool pair_field(const std::string& first, const std::string& second, Point& value, double step,
                double least) {
  const float half = (ImGui::GetContentRegionAvail().x - 4) / 2;
  ImGui::SetNextItemWidth(half);
  bool changed = number_field(first, value.x, step, least, kFar);
  tooltip(in_words(first) + ", in tiles. Click to type, or drag.");
  ImGui::SameLine(0, 4);
  ImGui::SetNextItemWidth(half);
  changed |= number_field(second, value.y, step, least, kFar);
  tooltip(in_words(second) + ", in tiles. Click to type, or drag.");
  return changed;
}

void show_figure(Studio& studio, const edit::ObjectRef& ref, const edit::Item& item) {
  edit::Figure figure = item.figure;
  Point at = figure.at;
  form_row("Position");
  if (pair_field("x", "y", at, 0.25, -kFar)) figure = figure.moved(at - figure.at);
  if (figure.has_points()) {
    const bool may_loop = !item.kind || spec_of(*item.kind).geometry != Geometry::Span;
    bool is_closed = figure.shape == edit::Shape::Polygon;
    if (may_loop && figure.points.size() > 2) {
      form_row("Closed", "Its last node leads back to its first.");
      if (ImGui::Checkbox("##closed", &is_closed)) {
        figure = edit::Figure::line(figure.points, is_closed);
      }
      note_item("closed");
    }
  } else if (figure.shape != edit::Shape::Dot) {
    form_row("Size");
    pair_field("box width", "box height", figure.size, 0.25, 0.25);
  }
  if (figure == item.figure) return;
  if (is_control_dragged()) studio.stroke("Reshape");
  studio.desk.attempt(edit::reshape(studio.project, ref, figure));
}

void show_name(Studio& studio, const edit::ObjectRef& ref, const edit::Item& item) {
  form_row("Name", "Unique in the world. Wires and seams follow a renaming.");
  std::string name = item.drawn.name;
  if (text_field("name", name, edit::name_of(ref.map, item).c_str())) {
    studio.desk.attempt(edit::rename(studio.project, ref, name));
  }
}

// They keep their place, measured from the map's bottom left corner, as far as it is long enough.
void show_home(Studio& studio, const std::vector<edit::ObjectRef>& refs, const edit::Item& first) {
  const std::string& home = refs.front().map;
  if (home == edit::kPlan || studio.project.streets().size() < 2) return;
  form_row("Street", "Choose another to move there, with names and wires kept.");
  const std::optional<std::string> chosen = pick_street(studio, home);
  if (!chosen || *chosen == home) return;
  const Result<edit::MapPtr> there = studio.project.need_map(*chosen);
  if (!studio.desk.attempt(there)) return;
  const Region from = region_of(studio.project.map(home)->bounds());
  const Region to = region_of((*there)->bounds());
  const Point by{
      std::min(to.min.x - from.min.x, std::floor(to.max.x - first.figure.bounds().max.x)),
      to.max.y - from.max.y};
  const auto moved = edit::move_to_street(studio.project, refs, *chosen, by);
  if (!studio.desk.attempt(moved)) return;
  studio.jump_to(moved->front());
  studio.select(*moved);
}

void show_street(Studio& studio) {
  const edit::PlanStreet* open = studio.project.street(studio.street);
  if (open == nullptr) return paragraph("This world has no street yet. Draw one on the plan.");
  const edit::PlanStreet street = *open;
  show_title("∿", ink::kRoad, "Street");
  if (street.line) show_name(studio, street.ref(), *street.line);

  if (const edit::MapPtr map = studio.map()) {
    const Point before = region_of(map->bounds()).size();
    Point size = before;
    form_row("Size", "Columns are added at its end, and rows at its top.");
    if (pair_field("columns", "rows", size, 1, 1)) {
      if (is_control_dragged()) studio.drag("Resize");
      const edit::Cell more = cell_at(size - region_of(studio.map()->bounds()).size());
      studio.desk.attempt(edit::resize(studio.project, street.name,
                                       {.top = more.y, .right = more.x},
                                       edit::NewColumns::LikeTheEdge));
    }
    if (street.line && std::abs(street.path->length() - before.x) >= 1) {
      form_row("Line");
      const std::string length = short_number(std::round(street.path->length()));
      if (button("Fit to its " + length + " tiles",
                 "Makes the map as long as its line on the plan.", {-FLT_MIN, 0})) {
        studio.desk.attempt(edit::fit_to_line(studio.project, street.name));
      }
    }
  }
  if (street.line) show_properties(studio, {street.ref()});
  if (studio.side != Side::Plan) return;
  ImGui::Spacing();
  if (main_button("Open street", "Shows it from the side.", {-FLT_MIN, 28})) {
    studio.show(Side::Street);
  }
}

void show_objects(Studio& studio, const std::vector<edit::ObjectRef>& refs,
                  const edit::Item& first) {
  const bool is_one_class = std::ranges::all_of(refs, [&](const edit::ObjectRef& ref) {
    const edit::ItemPtr item = studio.project.item(ref);
    return item && item->kind == first.kind;
  });
  const std::string count = refs.size() > 1 ? std::to_string(refs.size()) + " × " : "";
  if (!is_one_class) {
    show_title("◇", ink::kDim, std::to_string(refs.size()) + " objects");
    paragraph("Objects of one class can be changed together.");
    return show_home(studio, refs, first);
  }
  if (first.kind) {
    const ClassSpec& spec = spec_of(*first.kind);
    show_title(look_of(spec.kind).symbol, look_of(spec.kind).colour, count + in_words(spec.name));
    paragraph(spec.help);
  } else {
    show_title("◇", ink::kDim, count + "Object");
    paragraph("It has none of the game's classes. It is kept as it is.");
  }
  if (!first.fault.empty()) return paragraph(first.fault, ink::kFault);
  if (refs.size() == 1) {
    ImGui::Spacing();
    show_name(studio, refs.front(), first);
    show_figure(studio, refs.front(), first);
  }
  show_home(studio, refs, first);
  show_properties(studio, refs);
}

}  // namespace

void show_inspector(Studio& studio) {
  // A click elsewhere ends typing and changes the selection at once. What was typed is meant for
  // what was selected, so this runs before the views, and no field outlives its subject.
  const std::vector<edit::ObjectRef> refs = studio.selection;
  const edit::ItemPtr first = refs.empty() ? nullptr : studio.project.item(refs.front());
  const bool is_street =
      !first || (refs.front().map == edit::kPlan && edit::is_street_line(*first));
  ImGui::PushID(is_street ? studio.street.c_str() : refs.front().map.c_str());
  ImGui::PushID(is_street ? 0 : static_cast<int>(first->id));
  if (is_street) {
    show_street(studio);
  } else {
    show_objects(studio, refs, *first);
  }
  ImGui::PopID();
  ImGui::PopID();
}

}  // namespace handfast::editor
