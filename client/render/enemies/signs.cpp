#include "client/render/enemies/signs.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "common/sim/enemy_shapes.hpp"

namespace handfast::render {
namespace {

constexpr int kMostBeads = 12;

float hat_top(const Bearing& bearing) { return bearing.size.y + 1.5F * bearing.head_radius(); }

void model_ring(const Modeller& model, float radius, float girth) {
  constexpr int kPieces = 14;
  const auto corner = [&](int i) {
    return vec3{unit(kTau * static_cast<float>(i) / kPieces) * radius, 0};
  };
  for (int i = 0; i < kPieces; ++i) model.rod(corner(i), corner(i + 1), girth);
}

void model_diamond(const Modeller& model, float size) {
  model.scaled({0.75F * size, size, 0.3F * size}).lathe({{0, -1}, {1, 0}, {0, 1}}, 4);
}

void model_gem(const Modeller& model, float size, float clock) {
  const float pulse = size * (1 + 0.1F * std::sin(6 * clock));
  model_diamond(model.painted(palette::kDanger), pulse);
  model_diamond(model.at({0, 0, 0.3F * size}).painted(palette::kLip, Finish::Glowing),
                0.5F * pulse);
}

void model_bars(const Modeller& model, float size) {
  for (const float bar : {-0.5F, 0.0F, 0.5F}) {
    const vec3 middle{0, bar * size, 0.6F * size};
    const vec3 half{0.75F * size, 0, 0};
    model.painted(palette::kIron).rod(middle - half, middle + half, 0.06F * size);
  }
}

// Teeth rise along the ground from its feet outwards, and the blow falls when they reach the end.
void model_teeth(const Modeller& flat, Box danger, const Bearing& bearing, float progress) {
  constexpr float kSpacing = 0.42F;
  const float near = bearing.size.x / 2 + 0.2F;
  const float far = std::max(abs(danger.min.x), abs(danger.max.x)).to_float();
  const int count = std::max(static_cast<int>((far - near) / kSpacing), 1);
  for (int i = 0; i <= count; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(count);
    const float height = glm::mix(0.14F, 0.5F, ease(share - 0.2F, share, progress));
    flat.at({glm::mix(near, far - 0.1F, share) * bearing.facing, 0, 0})
        .painted(progress >= share ? palette::kDanger : palette::kLip)
        .lathe({{0, 0}, {0.13F, 0.02F}, {0, height}}, 5);
  }
  // A dotted arch shows how high it goes.
  const float top = -danger.min.y.to_float();
  const int dots = static_cast<int>(2 * (far + top) / 1.5F);
  for (int i = 1; i <= dots; ++i) {
    const vec2 way = unit(kPi / 2 * static_cast<float>(i) / static_cast<float>(dots + 1));
    const vec2 dot{glm::mix(near, far, std::sqrt(way.x)) * bearing.facing, top * std::sqrt(way.y)};
    flat.painted(palette::kDanger).ball({dot, 0}, 0.03F + 0.03F * progress, 6);
  }
}

// A ring closes on a cross.
void model_mark(const Modeller& model, float progress) {
  model_ring(model.painted(palette::kDanger), glm::mix(1.1F, 0.45F, progress), 0.035F);
  for (const float tilt : {-1.0F, 1.0F}) {
    const vec3 arm{0.2F, 0.2F * tilt, 0};
    model.painted(palette::kLip).rod(-arm, arm, 0.035F);
  }
}

void model_dive_line(const Modeller& flat, vec2 from, vec2 to, float progress) {
  const int dots = static_cast<int>(distance(from, to) / 0.5F);
  for (int i = 2; i < dots - 1; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(dots);
    flat.painted(progress >= share ? palette::kDanger : palette::kLip)
        .ball({mix(from, to, share), 0}, progress >= share ? 0.08F : 0.04F, 6);
  }
  model_mark(flat.at({to, 0}), progress);
}

void model_exclamation(const Modeller& flat, const Bearing& bearing) {
  const float pop = 0.2F + ease(0, 0.15F, bearing.progress);
  const Modeller mark = flat.at({0, hat_top(bearing) + 0.5F, 0}).scaled(vec3{pop});
  mark.painted(palette::kLip).ball({}, 0.08F, 8);
  mark.painted(palette::kLip).lathe({{0, 0.18F}, {0.05F, 0.2F}, {0.1F, 0.58F}, {0, 0.66F}}, 8);
}

}  // namespace

void model_weak_points(const Modeller& flat, const Object& object, const Enemy& enemy,
                       const Bearing& bearing) {
  const bool is_armoured = breed_of(object).work.opening > 0;
  // It goes round with the body as that turns.
  const float side = std::clamp(1.1F * std::cos(bearing.yaw), -1.0F, 1.0F);
  for (const Hitbox& hitbox : hitboxes_of(object)) {
    const vec2 whole = abs(upright(hitbox.box.size()));
    for (std::size_t part = 0; part < hitbox.split.parts(); ++part) {
      if (hitbox.split.responses[part] != Response::WeakPoint) continue;
      const Box extent = hitbox.split.extent_of(part);
      const vec2 spread = abs(upright(extent.size())) * whole;
      const float size = std::clamp(0.6F * std::min(spread.x, spread.y), 0.12F, 0.5F);
      // High in the part, and so on a hat rather than over a face.
      const bool is_crown = extent.min.y == Fixed{} && extent.max.y < 1_fx;
      const float down = extent.min.y.to_float() * whole.y + (is_crown ? 0 : 0.35F * spread.y);
      const vec2 spot =
          upright(hitbox.box.min) + vec2{extent.centre().x.to_float() * whole.x, -down};
      const Modeller gem = flat.at({spot.x * side, spot.y + bearing.bob, 0});
      if (is_armoured && enemy.act != Act::Open) {
        model_diamond(gem.painted(mix(palette::kDanger, palette::kPaving, 0.45F)), size);
        model_bars(gem, size);
        continue;
      }
      model_gem(gem, is_crown ? 0.6F * size : size, bearing.clock);
      // It closes as the opening does, in the colour of the runner who can use it.
      if (is_armoured) {
        model_ring(gem.painted(colour_of(other(enemy.quarry))),
                   size * glm::mix(2.4F, 1.1F, bearing.progress), 0.05F);
      }
    }
  }
}

void model_health(const Modeller& flat, const Object& object, const Enemy& enemy,
                  const Bearing& bearing) {
  constexpr float kSpacing = 0.24F;
  const float whole = health_of(object).to_float();
  const int beads = std::clamp(static_cast<int>(std::ceil(whole)), 1, kMostBeads);
  const float left = (1 - enemy.wounds.to_float() / whole) * static_cast<float>(beads);
  for (int i = 0; i < beads; ++i) {
    const float full = std::clamp(left - static_cast<float>(i), 0.0F, 1.0F);
    const float x = (static_cast<float>(i) - static_cast<float>(beads - 1) / 2) * kSpacing;
    flat.painted(full > 0 ? palette::kLip : palette::kInk)
        .ball({x, hat_top(bearing) + 0.2F, 0}, glm::mix(0.012F, 0.07F, full), 6);
  }
}

void model_warning(const Modeller& flat, const Object& object, const Enemy& enemy,
                   const Bearing& bearing, std::optional<vec2> cut) {
  const bool is_winding_up = enemy.act == Act::WindingUp;
  if (is_winding_up) model_exclamation(flat, bearing);
  if (is_winding_up && cut) model_mark(flat.at({*cut, 0}), bearing.progress);
  const auto danger = danger_box(object, enemy);
  if (!danger) return;
  const Box from_feet = *danger - enemy.body.position;
  if (breed_of(object).work.deed == Deed::Strike) {
    model_teeth(flat, from_feet, bearing, is_winding_up ? bearing.progress : 1);
  } else if (is_winding_up) {
    model_dive_line(flat, {0, bearing.size.y / 2}, upright(from_feet.centre()), bearing.progress);
  }
}

}  // namespace handfast::render
