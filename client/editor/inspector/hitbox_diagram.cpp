#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "client/editor/inspector/diagrams.hpp"
#include "client/editor/inspector/plot.hpp"
#include "common/level/breeds.hpp"

namespace handfast::editor {
namespace {

constexpr double kStep = 0.05;  // of the hitbox
constexpr Fixed kThinnest = 0.05_fx;

// In the order of Response.
constexpr std::array<ImU32, kResponseNames.size()> kColours{ink::kDim, ink::kWarning, ink::kFault,
                                                            rgb(0x6FC3FF), ink::kWire};

using Lines = Few<Fixed, 2>;

Lines even_lines(std::size_t bands) {
  Lines lines;
  for (std::size_t i = 1; i < bands; ++i) {
    lines.push_back(stepped(static_cast<double>(i) / static_cast<double>(bands), kStep));
  }
  return lines;
}

// Each part of `split` answers as its middle did before.
Split with_responses_of(const Split& before, Split split) {
  split.responses = {};
  for (std::size_t part = 0; part < split.parts(); ++part) {
    const Response was = before.response_at(split.extent_of(part).centre());
    split.responses.push_back(was == Response::Ignore ? Response::Hurt : was);
  }
  return split;
}

void store(const Split& split, Object& settings) {
  std::vector<Fixed> boxes;
  for (const Box& box : split.boxes) {
    boxes.insert(boxes.end(), {box.min.x, box.min.y, box.size().x, box.size().y});
  }
  std::string responses;
  for (const Response response : split.responses) {
    if (!responses.empty()) responses += ", ";
    responses += kResponseNames[static_cast<std::size_t>(response)];
  }
  settings.set_numbers(Property::SplitColumns, {split.columns.begin(), split.columns.end()});
  settings.set_numbers(Property::SplitRows, {split.rows.begin(), split.rows.end()});
  settings.set_numbers(Property::SplitBoxes, boxes);
  settings.set_text(Property::PartResponses, responses);
}

bool choose_bands(const char* name, Lines Split::*lines, Split& split) {
  form_row(in_words(name));
  ImGui::PushID(name);
  bool changed = false;
  for (std::size_t bands = 1; bands <= Lines::kMost + 1; ++bands) {
    const std::string label = std::to_string(bands);
    const bool is_chosen = split.boxes.empty() && (split.*lines).size() + 1 == bands;
    if (bands > 1) ImGui::SameLine(0, 2);
    if (!toggle(label + " " + name, label, is_chosen, {34, 0}) || is_chosen) continue;
    Split next = split;
    next.boxes = {};
    next.*lines = even_lines(bands);
    split = with_responses_of(split, next);
    changed = true;
  }
  ImGui::PopID();
  return changed;
}

bool choose_boxes(Split& split) {
  form_row("Boxes", "Instead of lines. The first box that holds a point wins.");
  Split next{};
  ImGui::BeginDisabled(split.parts() == kMaxParts);
  const bool adds = button("Add box");
  ImGui::EndDisabled();
  ImGui::SameLine(0, 2);
  ImGui::BeginDisabled(split.boxes.empty());
  const bool removes = button("Remove", "Removes the box that is on top.");
  ImGui::EndDisabled();
  if (!adds && !removes) return false;

  next.responses = {};
  if (adds) {
    next.boxes.push_back({{0.25_fx, 0.25_fx}, {0.75_fx, 0.75_fx}});
    next.responses.push_back(Response::WeakPoint);
  }
  // Parts that were made by lines become boxes.
  for (std::size_t part = removes ? 1 : 0; part < split.parts(); ++part) {
    next.boxes.push_back(split.extent_of(part));
    next.responses.push_back(split.responses[part]);
  }
  split = next.boxes.empty() ? Split{} : next;
  return true;
}

bool drag_lines(const Plot& plot, Lines& lines, bool are_columns) {
  bool changed = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const double at = lines[i].to_double();
    const auto to = plot.handle((are_columns ? "column " : "row ") + std::to_string(i + 1),
                                are_columns ? Point{at, -0.07} : Point{-0.07, at});
    if (!to) continue;
    const Fixed least = (i == 0 ? 0_fx : lines[i - 1]) + kThinnest;
    const Fixed most = (i + 1 == lines.size() ? 1_fx : lines[i + 1]) - kThinnest;
    lines[i] = std::max(least, std::min(stepped(are_columns ? to->x : to->y, kStep), most));
    changed = true;
  }
  return changed;
}

bool drag_boxes(const Plot& plot, Split& split) {
  bool changed = false;
  for (std::size_t i = 0; i < split.boxes.size(); ++i) {
    Box& box = split.boxes[i];
    const Box shown = split.extent_of(i);
    const std::string name = "box " + std::to_string(i + 1);
    if (const auto to = plot.handle(name + " from", point_of(shown.min))) {
      box.min = {std::min(stepped(to->x, kStep), box.max.x - kThinnest),
                 std::min(stepped(to->y, kStep), box.max.y - kThinnest)};
      changed = true;
    }
    if (const auto to = plot.handle(name + " to", point_of(shown.max))) {
      box.max = {std::max(stepped(to->x, kStep), box.min.x + kThinnest),
                 std::max(stepped(to->y, kStep), box.min.y + kThinnest)};
      changed = true;
    }
  }
  return changed;
}

void draw_parts(const Plot& plot, const Split& split) {
  for (std::size_t part = split.parts(); part-- > 0;) {
    const Region region = Region::of(split.extent_of(part));
    const auto response = static_cast<std::size_t>(split.responses[part]);
    const ImVec2 from = plot.to_screen(region.min);
    const ImVec2 to = plot.to_screen(region.max);
    plot.draw().AddRectFilled(from, to, ink::kField);
    plot.draw().AddRectFilled(from, to, faded(kColours[response], 0.3F));
    plot.draw().AddRect(from, to, kColours[response]);
    const std::string_view name = kResponseNames[response];
    plot.draw().PushClipRect(from, to, true);
    plot.caption(region.centre(), std::string{name.substr(0, name.find('_'))}, {0.5F, 0.5F},
                 ink::kText);
    plot.draw().PopClipRect();
  }
}

bool click_parts(const Plot& plot, Split& split) {
  bool changed = false;
  for (std::size_t part = 0; part < split.parts(); ++part) {
    const Region region = Region::of(split.extent_of(part));
    const auto response = static_cast<std::size_t>(split.responses[part]);
    if (plot.patch("part " + std::to_string(part + 1), plot.to_screen(region.min),
                   plot.to_screen(region.max))) {
      split.responses[part] = static_cast<Response>((response + 1) % kResponseNames.size());
      changed = true;
    }
    tooltip(in_words(kResponseNames[response]), "Click for the next response");
  }
  return changed;
}

}  // namespace

bool edit_hitbox_split(Object& settings) {
  const Hitbox hitbox = hitboxes_of(settings)[0];
  Split split = hitbox.split;
  // A file may list too few or too many.
  Responses responses;
  for (std::size_t part = 0; part < split.parts(); ++part) {
    responses.push_back(part < split.responses.size() ? split.responses[part] : Response::Hurt);
  }
  split.responses = responses;

  bool changed = false;
  {
    const Plot plot{"hitbox", 180, {0, 0}, {1, 1}, 1.15F};
    draw_parts(plot, split);
    draw_shape(plot.draw(), make_shape(hitbox.shape, {{}, {1_fx, 1_fx}}, hitbox.sides),
               plot.to_screen({0, 0}), plot.to_screen({1, 1}), 0, ink::kText);
    plot.caption({0, 1}, "back", {0, -0.3F});
    plot.caption({1, 1}, "front →", {1, -0.3F});
    changed |= drag_lines(plot, split.columns, true);
    changed |= drag_lines(plot, split.rows, false);
    changed |= drag_boxes(plot, split);
    changed |= click_parts(plot, split);
  }
  changed |= choose_bands("columns", &Split::columns, split);
  changed |= choose_bands("rows", &Split::rows, split);
  changed |= choose_boxes(split);
  if (changed) store(split, settings);
  return changed;
}

}  // namespace handfast::editor
