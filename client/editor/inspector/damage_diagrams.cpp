#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "client/editor/inspector/diagrams.hpp"
#include "client/editor/inspector/plot.hpp"
#include "common/level/damage_effect.hpp"

namespace handfast::editor {
namespace {

constexpr double kTimeStep = 0.05;  // seconds
constexpr double kLongest = static_cast<double>(kLongestEffect) / kTicksPerSecond;

// A plot's range leaves room beyond its contents, and keeps still while anything is dragged.
Point steady_range(const char* name, Point wanted) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  ImGui::PushID(name);
  float& x = *storage.GetFloatRef(ImGui::GetID("x"));
  if (x == 0 || !ImGui::IsAnyItemActive()) x = static_cast<float>(wanted.x);
  const float kept_x = x;  // the next look-up may move it
  float& y = *storage.GetFloatRef(ImGui::GetID("y"));
  if (y == 0 || !ImGui::IsAnyItemActive()) y = static_cast<float>(wanted.y);
  ImGui::PopID();
  return {kept_x, y};
}

void draw_graph(const Plot& plot, Point range, std::span<const Point> line, const char* unit) {
  plot.rule({0, 0}, {range.x, 0}, ink::kHover);
  plot.rule({0, 0}, {0, range.y}, ink::kHover);
  plot.rule({0, 1}, {range.x, 1});
  plot.caption({0, 1}, "1", {2, 0.5F});
  plot.caption({range.x, 0}, short_number(range.x) + unit, {1, -0.3F});

  ImDrawList& draw = plot.draw();
  const ImDrawListFlags flags = draw.Flags;
  draw.Flags &= ~ImDrawListFlags_AntiAliasedFill;  // or the strips' edges would show
  for (std::size_t i = 1; i < line.size(); ++i) {
    draw.AddQuadFilled(plot.to_screen(line[i - 1]), plot.to_screen(line[i]),
                       plot.to_screen({line[i].x, 0}), plot.to_screen({line[i - 1].x, 0}),
                       faded(ink::kFault, 0.2F));
  }
  draw.Flags = flags;
  for (const Point point : line) draw.PathLineToMergeDuplicate(plot.to_screen(point));
  draw.PathStroke(ink::kFault, ImDrawFlags_None, 2);
}

using Keys = std::vector<Curve::Key>;

void store(const Keys& keys, Object& settings) {
  std::vector<Fixed> numbers;
  std::vector<Fixed> linear;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    numbers.insert(numbers.end(), {keys[i].time, keys[i].value});
    if (keys[i].is_linear) linear.push_back(Fixed::from_int(static_cast<std::int64_t>(i) + 1));
  }
  settings.set_numbers(Property::Curve, numbers);
  settings.set_numbers(Property::LinearKeys, linear);
}

bool edit_key(const Plot& plot, Keys& keys, std::size_t index) {
  Curve::Key& key = keys[index];
  const auto to = plot.handle("key " + std::to_string(index + 1), point_of({key.time, key.value}),
                              key.is_linear ? ink::kGood : ink::kAccent);
  tooltip(short_number(key.value.to_double()) + " at " + short_number(key.time.to_double()) + " s",
          "Right-click for its choices");
  bool changed = false;
  if (to) {
    const Fixed time = stepped(to->x, kTimeStep);
    const bool is_in_order = (index == 0 || time > keys[index - 1].time) &&
                             (index + 1 == keys.size() || time < keys[index + 1].time);
    if (is_in_order) key.time = time;
    key.value = stepped(to->y, 0.05);
    changed = true;
  }
  if (!ImGui::BeginPopupContextItem()) return changed;
  changed |= ImGui::MenuItem("Straight to the next key", nullptr, &key.is_linear);
  if (menu_item("Remove key", keys.size() > 2)) {
    keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(index));
    changed = true;
  }
  ImGui::EndPopup();
  return changed;
}

bool add_key(Point at, Keys& keys) {
  const Curve::Key key{stepped(at.x, kTimeStep), stepped(at.y, 0.05)};
  const auto after = std::ranges::lower_bound(keys, key.time, {}, &Curve::Key::time);
  if (keys.size() == Curve::kMostKeys || (after != keys.end() && after->time == key.time)) {
    return false;
  }
  keys.insert(after, key);
  return true;
}

}  // namespace

bool edit_damage_ramp(Object& settings) {
  const Point inner = point_of(
      {settings.number(Property::InnerRadius), settings.number(Property::InnerMultiplier)});
  const Point outer = point_of(
      {settings.number(Property::OuterRadius), settings.number(Property::OuterMultiplier)});
  const Point range =
      steady_range("ramp", {std::min(std::ceil(outer.x) + 2, kWidestEffect.to_double()),
                            std::ceil(std::max({inner.y, outer.y, 1.0})) + 1});
  const Plot plot{"ramp", 120, {0, range.y}, {range.x, 0}};
  const std::vector<Point> line{{0, inner.y}, inner, outer, {outer.x, 0}};
  draw_graph(plot, range, line, " tiles");

  bool changed = false;
  if (const auto to = plot.handle("inner", inner)) {
    changed |= set_number(settings, Property::InnerRadius, stepped(std::min(to->x, outer.x), 0.25));
    changed |= set_number(settings, Property::InnerMultiplier, stepped(to->y, 0.05));
  }
  tooltip("The inner radius, and the multiplier within it.");
  if (const auto to = plot.handle("outer", outer)) {
    changed |= set_number(settings, Property::OuterRadius, stepped(std::max(to->x, inner.x), 0.25));
    changed |= set_number(settings, Property::OuterMultiplier, stepped(to->y, 0.05));
  }
  tooltip("The outer radius, and the multiplier there.");
  return changed;
}

bool edit_damage_curve(Object& settings) {
  // A curve that the game would refuse is shown as the usual one, until it is touched.
  const bool is_readable = settings.numbers(Property::Curve).size() != 1 &&
                           settings.numbers(Property::Curve).size() <= 2 * Curve::kMostKeys;
  const Curve curve = is_readable ? damage_effect_of(settings).curve : usual_fire().curve;
  Keys keys{curve.keys.begin(), curve.keys.begin() + static_cast<std::ptrdiff_t>(curve.count)};
  const double end = curve.end().to_double();
  const Point range = steady_range("curve", {std::min(std::ceil(end * 2) / 2 + 0.5, kLongest),
                                             std::max(curve.peak().to_double(), 1.0) + 0.25});
  const Plot plot{"curve", 130, {0, range.y}, {range.x, 0}};

  constexpr int kSamples = 64;
  std::vector<Point> line;
  for (int i = 0; i <= kSamples; ++i) {
    const double time = end * i / kSamples;
    line.push_back({time, curve.at(Fixed::nearest(time)).to_double()});
  }
  draw_graph(plot, range, line, " s");

  bool changed = false;
  for (std::size_t i = 0; i < keys.size(); ++i) changed |= edit_key(plot, keys, i);
  plot.patch("space", plot.to_screen({0, range.y}), plot.to_screen({range.x, 0}));
  tooltip("How its damage is spread over time.", "Double-click to add a key");
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    changed |= add_key(plot.pointer(), keys);
  }
  if (changed) store(keys, settings);
  return changed;
}

}  // namespace handfast::editor
