#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "client/editor/inspector/diagrams.hpp"
#include "client/editor/inspector/plot.hpp"
#include "common/level/breeds.hpp"
#include "common/math/rope.hpp"
#include "common/math/shapes.hpp"

namespace handfast::editor {
namespace {

constexpr Box kUnitBox{{}, {1_fx, 1_fx}};
constexpr int kShapeCount = static_cast<int>(ShapeKind::UpperRight) + 1;

ShapeKind shape_of(const Object& settings) {
  if (settings.kind == ObjectClass::Enemy) return hitboxes_of(settings)[0].shape;
  return static_cast<ShapeKind>(settings.whole(Property::Shape));
}

}  // namespace

bool has_diagram(ObjectClass kind, Property key) {
  switch (key) {
    case Property::Shape:
    case Property::HitShape:
    case Property::SolidTop:
    case Property::SolidRight:
    case Property::SolidBottom:
    case Property::SolidLeft:
    case Property::SplitColumns:
    case Property::SplitRows:
    case Property::SplitBoxes:
    case Property::PartResponses: return true;
    case Property::Curve:
    case Property::LinearKeys: return kind == ObjectClass::DamageEffect;
    default: return false;
  }
}

bool edit_shape(Object& settings, const PropertySpec& shape) {
  const int count = static_cast<int>(shape.choices.size());
  constexpr float kGap = 2;
  const float side = (ImGui::GetContentRegionAvail().x + kGap) / static_cast<float>(count) - kGap;
  bool changed = false;
  for (int choice = 0; choice < count; ++choice) {
    const std::string name{shape.choices[choice]};
    const int kind = choice - (count - kShapeCount);
    const bool is_chosen = settings.whole(shape.key) == choice;
    if (choice > 0) ImGui::SameLine(0, kGap);
    if (toggle("shape " + name, (kind < 0 ? "•##" : "##") + name, is_chosen, {side, side})) {
      settings.set(shape.key, choice);
      changed = !is_chosen;
    }
    tooltip(in_words(name));
    if (kind < 0) continue;
    const ImU32 colour = is_chosen ? ink::kVoid : ink::kText;
    const ImVec2 inset{side / 4, side / 4};
    draw_shape(*ImGui::GetWindowDrawList(), make_shape(static_cast<ShapeKind>(kind), kUnitBox),
               ImGui::GetItemRectMin() + inset, ImGui::GetItemRectMax() - inset,
               faded(colour, 0.4F), colour);
  }
  return changed;
}

bool edit_solid_sides(Object& settings) {
  struct Bar {
    Property key;
    Point from;
    Point to;
    Point caption;
    ImVec2 align;
  };
  constexpr double kNear = 0.1;
  constexpr double kFar = 0.3;
  const std::array<Bar, 4> bars{{
      {Property::SolidTop, {0, -kFar}, {1, -kNear}, {1.15, -0.2}, {0, 0.5F}},
      {Property::SolidRight, {1 + kNear, 0}, {1 + kFar, 1}, {1.45, 0.5}, {0, 0.5F}},
      {Property::SolidBottom, {0, 1 + kNear}, {1, 1 + kFar}, {-0.15, 1.2}, {1, 0.5F}},
      {Property::SolidLeft, {-kFar, 0}, {-kNear, 1}, {-0.45, 0.5}, {1, 0.5F}},
  }};

  const Plot plot{"side", 92, {0, 0}, {1, 1}, 1};
  const SolidSides sides{settings.flag(Property::SolidTop), settings.flag(Property::SolidRight),
                         settings.flag(Property::SolidBottom), settings.flag(Property::SolidLeft)};
  draw_shape(plot.draw(), make_shape(shape_of(settings), kUnitBox, sides), plot.to_screen({0, 0}),
             plot.to_screen({1, 1}), ink::kRaised, ink::kText);

  bool changed = false;
  for (const Bar& side : bars) {
    const PropertySpec* property = find_property(settings.kind, side.key);
    if (property == nullptr) continue;
    const std::string name{property->name.substr(property->name.find('_') + 1)};
    const bool is_solid = settings.flag(side.key);
    const ImVec2 from = plot.to_screen(side.from);
    const ImVec2 to = plot.to_screen(side.to);
    if (plot.patch(name, from, to)) {
      settings.set(side.key, is_solid ? 0 : 1);
      changed = true;
    }
    tooltip(property->help, is_solid ? "Click to open this side" : "Click to make it solid");
    if (is_solid) plot.draw().AddRectFilled(from, to, ink::kAccent, 3);
    plot.draw().AddRect(from, to, ImGui::IsItemHovered() ? ink::kText : ink::kHover, 3);
    plot.caption(side.caption, name, side.align, is_solid ? ink::kText : ink::kDim);
  }
  return changed;
}

bool edit_hang(Object& settings, Fixed span) {
  const double deepest =
      Fixed::from_raw(find_property(settings.kind, Property::Hang)->most).to_double();
  const Fixed width = std::clamp(span, 1_fx, 64_fx);
  const double middle = width.to_double() / 2;
  const Plot plot{"hang", 130, {0, 0}, {2 * middle, deepest}};
  const Fixed hang = settings.number(Property::Hang);
  const Vec2 right{width, {}};

  std::vector<Fixed> weights(static_cast<std::size_t>(settings.whole(Property::Segments) - 1),
                             1_fx);
  const Rope rope = hang_rope({}, right, rope_length({}, right, hang), weights);
  const Point sunk{middle, hang.to_double()};
  plot.rule({0, 0}, point_of(right));
  plot.rule({0, 0}, sunk, faded(ink::kAccent, 0.6F));
  plot.rule(point_of(right), sunk, faded(ink::kAccent, 0.6F));
  for (std::size_t i = 0; i < rope.segments; ++i) {
    plot.rule(point_of(rope.joints[i]), point_of(rope.joints[i + 1]), ink::kText, 2);
    plot.draw().AddCircleFilled(plot.to_screen(point_of(rope.joints[i + 1])), 2.5F, ink::kText);
  }
  plot.caption(sunk, "sinks by " + short_number(sunk.y) + " under a load", {0.5F, -0.5F});

  const std::optional<Point> dragged = plot.handle("load", sunk);
  tooltip("Drag to set how far a load at the centre sinks.");
  return dragged && set_number(settings, Property::Hang, stepped(dragged->y, 0.25));
}

}  // namespace handfast::editor
