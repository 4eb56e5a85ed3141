#include "client/render/city/city.hpp"

#include <utility>

#include "client/render/air.hpp"
#include "client/render/city/buildings.hpp"

namespace handfast::render {
namespace {

using Kind = Parcel::Kind;

constexpr float kLot = 9.5F;
constexpr float kHouseRadius = 6.5F;
constexpr int kLotsAcross = 5;
constexpr float kWard = kLot * kLotsAcross;
constexpr float kOverhang = 7;  // how far a building may spread beyond its ward

// The distances at which things have faded away.
constexpr float kHouseReach = 270;
constexpr float kThriftyHouseReach = 165;
constexpr float kHillReach = 480;

constexpr float kHillRadius = 100;
constexpr float kRoadRadius = 150;    // its road begins well out in the valley
constexpr float kHillDistance = 215;  // behind the street that it is placed for
constexpr float kHillClearance = 135;
constexpr float kHillTurns = 3.3F;
constexpr float kApproach = -0.17F;  // the climb at which that road begins
constexpr float kSpan = 5.5F;
constexpr float kPierDrop = 22;
constexpr float kLongestCauseway = 330;

constexpr float kLandmarkSpacing = 42;
constexpr float kLandmarkRadius = 14;
constexpr float kLandmarkDepth = 6.5F;  // of its ground below the street
constexpr float kMostSinking = 14;

vec3 on_plan(vec2 place, float height) { return {place.x, height, place.y}; }

Bounds column_round(vec2 centre, float radius) {
  constexpr float kAnyHeight = 1e6F;
  return {on_plan(centre - radius, -kAnyHeight), on_plan(centre + radius, kAnyHeight)};
}

// The foot of a wall is all but lost in the mist, and yet is a third of its pixels.
void trim_footings(Mesh& mesh) {
  constexpr float kLowest = -4.5F;
  for (Vertex& vertex : mesh.vertices) {
    if (vertex.pattern.y >= kLowest) continue;
    vertex.position.y += kLowest - vertex.pattern.y;
    vertex.pattern.y = -Architect::kFootings;
  }
}

// Gathers buildings into a patch, and keeps each of them out of the camera's way.
class Site {
 public:
  Site(const Survey& survey, vec2 centre, float radius, Detail detail, float reach)
      : survey_{survey.around(centre, radius + kLandmarkRadius)}, detail_{detail}, reach_{reach} {}

  void set_style(DistrictStyle style) { style_ = style; }

  // Sinks what `design` models until it is clear, or leaves it out if it would sink too far.
  void build(vec3 ground, float radius, float may_sink, auto&& design) {
    piece_.mesh.clear();
    piece_.sprites.clear();
    design(Architect{piece_, detail_, style_}, Modeller{piece_.mesh}.at(ground));
    const float excess = piece_.mesh.bounds().max.y - survey_.headroom(ground_plan(ground), radius);
    if (excess <= may_sink) keep_piece(ground.y, std::max(excess, 0.0F));
  }

  void build_any(vec3 ground, Dice dice) {
    if (survey_.is_under_street(ground_plan(ground), kHouseRadius)) return;
    const float yaw = kPi / 2 * static_cast<float>(dice.whole(0, 3)) + dice.between(0.3F, 0.75F);
    build(ground, kHouseRadius, kMostSinking,
          [&](const Architect& architect, const Modeller& model) {
            architect.any_building(model.turned(yaw), dice);
          });
  }

  void build_span(vec3 from, vec3 to) {
    build(from - kUp * (kPierDrop - Architect::kFootings), 1.5F * kSpan, 0,
          [&](const Architect& architect, const Modeller& /*model*/) {
            architect.viaduct_span(from, to, kPierDrop);
          });
  }

  // Along `curve`, which runs from 0 to 1.
  void build_viaduct(auto&& curve) {
    constexpr int kSteps = 3000;
    vec3 pier = curve(0);
    for (int step = 1; step <= kSteps; ++step) {
      const vec3 next = curve(static_cast<float>(step) / kSteps);
      if (distance(pier, next) >= kSpan) build_span(std::exchange(pier, next), next);
    }
  }

  [[nodiscard]] Patch finish() { return std::move(patch_); }

 private:
  void keep_piece(float mist_level, float sinking) {
    const auto first = static_cast<std::uint32_t>(patch_.mesh.vertices.size());
    for (const std::uint32_t index : piece_.mesh.indices) {
      patch_.mesh.indices.push_back(first + index);
    }
    for (Vertex vertex : piece_.mesh.vertices) {
      vertex.pattern = {reach_, vertex.position.y - mist_level};
      vertex.position.y -= sinking;
      patch_.mesh.vertices.push_back(vertex);
    }
    for (Sprite sprite : piece_.sprites) {
      sprite.centre.y -= sinking;
      patch_.sprites.push_back(sprite);
    }
  }

  Survey survey_;
  Detail detail_;
  float reach_;
  DistrictStyle style_{};
  Patch patch_;
  Patch piece_;
};

}  // namespace

vec3 City::Hill::road(float climb) const {
  const float radius = kHillRadius * (0.09F + 0.91F * std::exp(-2.3F * climb));
  const vec2 way = unit(first_bearing + climb * kHillTurns * kTau);
  return centre + on_plan(way * radius, std::max(-4.0F, glm::mix(-5.0F, 33.0F, climb))) * scale;
}

City::City(const World& world, bool is_thrifty)
    : survey_{world},
      is_thrifty_{is_thrifty},
      house_reach_{is_thrifty ? kThriftyHouseReach : kHouseReach} {
  for (const char letter : world.name())
    seed_ = scramble(seed_ + static_cast<std::uint8_t>(letter));
  place_hills();
  place_landmarks();
}

Dice City::dice_for(Kind kind, glm::ivec2 index, const Object* district) const {
  const std::int32_t chosen = district != nullptr ? district->whole(Property::DistrictSeed) : 0;
  return Dice{seed_ + static_cast<std::uint64_t>(kind) + 16 * static_cast<std::uint64_t>(chosen),
              index.x, index.y};
}

// Behind the streets, so that there is nearly always one in the picture. Where streets lie close
// together, a smaller one that stands nearer looks as large.
void City::place_hills() {
  constexpr std::size_t kLeastStride = 6;
  constexpr std::size_t kMostSites = 2048;
  Dice dice{seed_};
  const std::span<const Milestone> milestones = survey_.milestones();
  const std::size_t stride = std::max(kLeastStride, milestones.size() / kMostSites);
  for (const float scale : {1.0F, 0.8F, 0.62F}) {
    for (std::size_t i = 0; i < milestones.size(); i += stride) {
      const Station& street = milestones[i].station;
      for (const float aside : {70.0F, 0.0F, -110.0F}) {
        const vec2 place = ground_plan(street.point(vec3{aside, 0, -kHillDistance} * scale));
        if (!has_room_for_hill(place, scale)) continue;
        // The approach sweeps past the street.
        const vec2 to_street = ground_plan(street.origin) - place;
        hills_.push_back({on_plan(place, survey_.street_level(place)), scale,
                          std::atan2(to_street.y, to_street.x) + dice.between(0.8F, 1.6F)});
      }
    }
  }
}

bool City::has_room_for_hill(vec2 place, float scale) const {
  const bool crowded = std::any_of(hills_.rbegin(), hills_.rend(), [&](const Hill& hill) {
    return distance(ground_plan(hill.centre), place) < kHillRadius * (hill.scale + scale);
  });
  if (crowded) return false;
  // In a dense plan, the nearest few streets rule out most places, and are far quicker to gather.
  if (survey_.around(place, 0).is_under_street(place, kHillClearance * scale)) return false;
  const float core = 0.55F * kHillRadius * scale;
  const Survey near = survey_.around(place, kHillClearance);
  return !near.is_under_street(place, kHillClearance * scale) &&
         std::isinf(near.headroom(place, core));
}

// Where the street is low, since a bright wall behind a high ledge would hide its lip.
void City::place_landmarks() {
  constexpr float kMostRelief = 4.5F;
  Dice dice{seed_, 1};
  for (const Milestone& milestone : survey_.milestones()) {
    const Station site{milestone.station.point({-7, -kLandmarkDepth, -dice.between(20, 24)}),
                       milestone.station.along};
    if (milestone.relief > kMostRelief) continue;
    const bool crowded =
        std::any_of(landmarks_.rbegin(), landmarks_.rend(), [&](const Station& other) {
          return distance(other.origin, site.origin) < kLandmarkSpacing;
        });
    if (!crowded) landmarks_.push_back(site);
  }
}

// The streets run high above a valley, whose sides rise to the skyline.
float City::ground_level(vec2 place) const {
  const float swell = 2.5F * std::sin(place.x / 23) * std::sin(place.y / 29);
  return survey_.street_level(place) + swell +
         glm::mix(-19.0F, 1.0F, ease(130, 260, survey_.distance_to_street(place)));
}

// Houses gather in quarters with lakes of mist between them, and leave the hills' roads in sight.
bool City::is_built_up(vec2 place, Dice& dice) const {
  const bool by_hill = std::ranges::any_of(hills_, [&](const Hill& hill) {
    return distance(ground_plan(hill.centre), place) < 0.55F * kHillRadius * hill.scale;
  });
  const float quarter =
      std::sin(place.x / 17 + 2 * std::sin(place.y / 31)) * std::cos(place.y / 19);
  const float crowding =
      ease(-0.5F, 0.4F, quarter) + 0.5F * ease(50, 10, survey_.distance_to_street(place));
  return !by_hill && dice.between(0, 1.25F) < crowding;
}

std::vector<Parcel> City::parcels_near(vec3 eye, float margin) const {
  std::vector<Parcel> parcels;
  const auto offer = [&](Kind kind, glm::ivec2 index, vec2 centre, float radius, float reach) {
    const Bounds bounds = column_round(centre, radius);
    if (bounds.distance_to(eye) < 0.9F * reach + margin)
      parcels.push_back({kind, index, bounds, reach});
  };
  const glm::ivec2 first{floor((ground_plan(eye) - house_reach_ - margin) / kWard)};
  const glm::ivec2 last{floor((ground_plan(eye) + house_reach_ + margin) / kWard)};
  for (int x = first.x; x <= last.x; ++x) {
    for (int y = first.y; y <= last.y; ++y) {
      offer(Kind::Ward, {x, y}, (vec2{x, y} + 0.5F) * kWard, kWard / 2 + kOverhang, house_reach_);
    }
  }
  for (int i = 0; i < static_cast<int>(landmarks_.size()); ++i) {
    offer(Kind::Landmark, {i, 0}, ground_plan(landmarks_[i].origin), kLandmarkRadius, house_reach_);
  }
  for (int i = 0; i < static_cast<int>(hills_.size()); ++i) {
    const vec2 centre = ground_plan(hills_[i].centre);
    offer(Kind::Hill, {i, 0}, centre, kRoadRadius * hills_[i].scale, kHillReach);
    offer(Kind::Causeway, {i, 0}, centre, kRoadRadius + kLongestCauseway, kHillReach);
  }
  return parcels;
}

bool City::is_all_but_faded(const Parcel& parcel, vec3 eye) {
  const vec2 middle = ground_plan(parcel.bounds.min + parcel.bounds.max) / 2.0F;
  return parcel.kind != Kind::Causeway && distance(middle, ground_plan(eye)) > 0.92F * parcel.reach;
}

Detail City::detail_for(const Parcel& parcel, float range, float keenness) {
  range /= keenness;
  if (parcel.kind == Kind::Landmark) return range < 150 ? Detail::Fine : Detail::Coarse;
  if (parcel.kind == Kind::Causeway) return keenness > 1 ? Detail::Coarse : Detail::Sketch;
  if (range < 30) return Detail::Fine;
  return range < (parcel.kind == Kind::Hill ? 190.0F : 100.0F) ? Detail::Coarse : Detail::Sketch;
}

Detail City::thrifty_detail_for(const Parcel& parcel, float beyond) {
  if (parcel.kind == Kind::Landmark) return beyond < 35 ? Detail::Fine : Detail::Coarse;
  return parcel.kind == Kind::Ward && beyond < 15 ? Detail::Coarse : Detail::Sketch;
}

Patch City::build(const Parcel& parcel, Detail detail) const {
  Patch patch;
  switch (parcel.kind) {
    case Kind::Landmark: patch = build_landmark(parcel.index.x, detail); break;
    case Kind::Hill: patch = build_hill(parcel.index.x, detail); break;
    case Kind::Causeway: patch = build_causeway(parcel.index.x, detail); break;
    default: patch = build_ward(parcel.index, detail); break;
  }
  if (is_thrifty_) trim_footings(patch.mesh);
  return patch;
}

Patch City::build_ward(glm::ivec2 index, Detail detail) const {
  const vec2 corner = vec2{index} * kWard;
  Site site{survey_, corner + kWard / 2, kWard, detail, house_reach_};
  Dice plots = dice_for(Kind::Ward, index, nullptr);
  for (int lot = 0; lot < kLotsAcross * kLotsAcross; ++lot) {
    const glm::ivec2 cell{lot % kLotsAcross, lot / kLotsAcross};
    const vec2 place =
        corner + (vec2{cell} + 0.5F) * kLot + vec2{plots.either_way(2), plots.either_way(2)};
    if (!is_built_up(place, plots) || (is_thrifty_ && lot % 3 == 1)) continue;
    const Object* district = survey_.district_near(place);
    site.set_style(style_of(district));
    site.build_any(on_plan(place, ground_level(place)),
                   dice_for(Kind::Ward, index * kLotsAcross + cell, district).split());
  }
  return site.finish();
}

Patch City::build_landmark(int index, Detail detail) const {
  const Station& place = landmarks_[index];
  Site site{survey_, ground_plan(place.origin), 0, detail, house_reach_};
  const Object* district = survey_.district_near(ground_plan(place.origin));
  site.set_style(style_of(district));
  Dice dice = dice_for(Kind::Landmark, {index, 0}, district);
  const float yaw = -std::atan2(place.along.z, place.along.x) - dice.between(0.15F, 0.45F);
  site.build(place.origin, kLandmarkRadius, 0,
             [&](const Architect& architect, const Modeller& model) {
               architect.landmark(model.turned(yaw), index % 3 != 1, dice.split());
             });
  return site.finish();
}

Patch City::build_hill(int index, Detail detail) const {
  const Hill& hill = hills_[index];
  Site site{survey_, ground_plan(hill.centre), kRoadRadius, detail, kHillReach};
  const Object* district = survey_.district_near(ground_plan(hill.centre));
  site.set_style(style_of(district));
  Dice dice = dice_for(Kind::Hill, {index, 0}, district);
  const vec3 summit{hill.centre.x, hill.road(1).y, hill.centre.z};
  site.build(summit - kUp * 8.0F, 18, 0, [&](const Architect& architect, const Modeller& model) {
    architect.rotunda(model.at(kUp * 8.0F).scaled(vec3{hill.scale}), dice.split());
  });
  site.build_viaduct([&](float share) { return hill.road(glm::mix(kApproach, 1.0F, share)); });

  // Houses crowd the slope between one turn of the road and the next.
  const float houses = 100 * hill.scale * hill.scale;
  for (int i = 0; static_cast<float>(i) < houses; ++i) {
    const float climb = 0.72F * hill.scale * std::pow(static_cast<float>(i) / houses, 1.5F);
    const vec3 road = hill.road(climb);
    const vec3 place = mix(road, hill.road(climb + 1 / kHillTurns), dice.between(0.25F, 0.8F));
    const vec3 ground{place.x, road.y - dice.between(2, 6), place.z};
    const Dice own = dice.split();
    if (!is_thrifty_ || i % 3 != 1) site.build_any(ground, own);
  }
  // The rock behind the arches.
  site.build(hill.centre - kUp * 14.0F, 0.55F * kHillRadius * hill.scale, 0,
             [&](const Architect& /*architect*/, const Modeller& model) {
               model.at(kUp * 14.0F)
                   .scaled(vec3{hill.scale})
                   .painted(rgb(0x9CA6DE))
                   .lathe({{55, -26}, {40, -2}, {19, 12}, {11, 20}, {10, 33}}, 14);
             });
  return site.finish();
}

// The thread of the skein: it wanders from the foot of one hill's road to the nearest earlier one.
Patch City::build_causeway(int index, Detail detail) const {
  const vec3 start = hills_[index].road(kApproach);
  const std::span others = std::span{hills_}.first(index);
  const auto gap = [&](const Hill& hill) { return distance(hill.road(kApproach), start); };
  const auto nearest = std::ranges::min_element(others, {}, gap);
  if (nearest == others.end() || gap(*nearest) > kLongestCauseway) return {};

  const vec3 end = nearest->road(kApproach);
  const vec3 aside = cross(end - start, kUp) * 0.12F;
  Site site{survey_, ground_plan(start), kLongestCauseway, detail, kHillReach};
  site.build_viaduct(
      [&](float share) { return mix(start, end, share) + aside * std::sin(share * kTau); });
  return site.finish();
}

}  // namespace handfast::render
