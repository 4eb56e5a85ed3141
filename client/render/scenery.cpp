#include "client/render/scenery.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ranges>
#include <utility>

#include "client/render/footing.hpp"

namespace handfast::render {
namespace {

// In tiles.
constexpr float kLookAhead = 22;
constexpr float kStride = 6;  // that the eye moves between looks ahead
constexpr float kViewpointSpacing = 18;
// A camera is never far from a viewpoint, and must find all there that it looks ahead to.
constexpr float kStockMargin = kLookAhead + 26;

constexpr float kStockedFullness = 0.8F;
// The cache forgets nothing that is in use, and a server's world can put any amount in view.
constexpr float kMostFullness = 2;
// A frame uploads no further parcel once it has uploaded so many bytes.
constexpr std::size_t kFrameUploads = 128 << 10U;

bool is_roadway(const Parcel& parcel) {
  return parcel.kind == Parcel::Kind::Stretch || parcel.kind == Parcel::Kind::Hall;
}

PatchKey key_of(const Parcel& parcel, Detail detail) {
  return {parcel.kind, parcel.index.x, parcel.index.y, detail};
}

float cluster_size(const Parcel& parcel, Detail detail) {
  if (is_roadway(parcel)) return detail == Detail::Sketch ? 24 : 8;
  return parcel.kind == Parcel::Kind::Landmark ? 12 : 32;
}

// Where a camera at this distance stands along each street, nearest to `eye` last.
std::vector<vec3> viewpoints(const Survey& survey, vec3 eye, float distance) {
  std::vector<vec3> points;
  for (const Milestone& milestone : survey.milestones()) {
    const vec3 point = milestone.station.point({0, 5, distance});
    if (points.empty() || glm::distance(points.back(), point) >= kViewpointSpacing) {
      points.push_back(point);
    }
  }
  std::ranges::sort(points, {}, [&](vec3 point) { return -dot(point - eye, point - eye); });
  return points;
}

}  // namespace

Scenery::Scenery(const World& world, bool is_thrifty)
    : is_thrifty_{is_thrifty}, roadway_{world}, city_{world, is_thrifty} {}

std::vector<Sight> Scenery::streets_in(const View& view) {
  return sights_of(roadway_.parcels_near(view.eye.origin), view);
}

std::vector<Sight> Scenery::city_in(const View& view) {
  std::vector<Parcel> parcels = city_.parcels_near(view.eye.origin);
  std::erase_if(parcels, [&](const Parcel& parcel) {
    return is_thrifty_ && City::is_all_but_faded(parcel, view.eye.origin);
  });
  return sights_of(parcels, view);
}

std::vector<Sight> Scenery::sights_of(const std::vector<Parcel>& parcels, const View& view) {
  std::vector<Sight> sights;
  for (const Parcel& parcel : parcels) {
    if (!view.sees(on_longest_stilts(parcel.bounds))) continue;
    const float range = parcel.bounds.distance_to(view.eye.origin);
    const Detail detail = detail_of(parcel, range, view.distance);
    const PatchCache::Entry* patch = patches_.find(key_of(parcel, detail));
    if (patch == nullptr && patches_.fullness() > kMostFullness) continue;
    if (patch == nullptr) patch = &patches_.store(build(parcel, detail));
    if (patch->bytes > 0 && view.sees(on_longest_stilts(patch->bounds)))
      sights.push_back({parcel, patch});
  }
  std::ranges::sort(sights, {}, [&](const Sight& sight) {
    return view.depth_of((sight.patch->bounds.min + sight.patch->bounds.max) / 2.0F);
  });
  return sights;
}

void Scenery::stock(const View& view, Workshop::Deadline deadline) {
  constexpr std::size_t kBacklog = 16;  // keeps every thread busy
  const auto may_go_on = [&] {
    return std::chrono::steady_clock::now() < deadline && patches_.fullness() < kStockedFullness;
  };
  const auto collect_down_to = [&](std::size_t backlog) {
    while (workshop_.on_order() > backlog && may_go_on()) {
      if (auto built = workshop_.collect(deadline)) patches_.store(std::move(*built));
    }
  };
  order_around(view.eye.origin, view.distance, kLookAhead);
  stocked_distance_ = view.distance;
  viewpoints_ = viewpoints(city_.survey(), view.eye.origin, view.distance);
  for (const vec3 point : viewpoints_ | std::views::reverse) {
    collect_down_to(kBacklog);
    if (!may_go_on()) break;
    order_around(point, view.distance, kStockMargin);
  }
  collect_down_to(0);
  if (may_go_on()) viewpoints_.clear();

  // What has been begun is finished now, and not while the game is played.
  workshop_.cancel();
  while (workshop_.on_order() > 0) {
    if (auto built = workshop_.collect(Workshop::Deadline::max()))
      patches_.store(std::move(*built));
  }
}

void Scenery::look_ahead(const std::vector<View>& views) {
  // Ordering also marks what is here as in use, so it is done now and then even at a standstill.
  const bool is_fresh = ++frames_since_order_ < PatchCache::kKeptFrames / 2 &&
                        std::ranges::equal(views, ordered_from_, [](const View& view, vec3 eye) {
                          return distance(view.eye.origin, eye) < kStride;
                        });
  if (is_fresh) {
    for (std::size_t bytes = 0; bytes < kFrameUploads && patches_.fullness() <= kMostFullness;) {
      auto built = workshop_.collect();
      if (!built) break;
      bytes += patches_.store(std::move(*built)).bytes;
    }
    if (workshop_.on_order() == 0) stock_further();
    return;
  }
  frames_since_order_ = 0;
  ordered_from_.clear();
  workshop_.cancel();
  for (const View& view : views) {
    order_around(view.eye.origin, view.distance, kLookAhead);
    ordered_from_.push_back(view.eye.origin);
  }
}

void Scenery::stock_further() {
  if (patches_.fullness() >= kStockedFullness) viewpoints_.clear();
  if (is_stocking() && !order_around(viewpoints_.back(), stocked_distance_, kStockMargin)) {
    viewpoints_.pop_back();
  }
}

bool Scenery::order_around(vec3 eye, float distance, float margin) {
  struct Want {
    float range = 0;
    Parcel parcel;
    Detail detail{};
  };
  std::vector<Want> wants;
  for (const auto& parcels :
       {roadway_.parcels_near(eye, margin), city_.parcels_near(eye, margin)}) {
    for (const Parcel& parcel : parcels) {
      const float range = parcel.bounds.distance_to(eye);
      const Detail least = detail_of(parcel, range + margin, distance);
      const Detail most = detail_of(parcel, range - margin, distance);
      for (const Detail detail : {Detail::Sketch, Detail::Coarse, Detail::Fine}) {
        if (least <= detail && detail <= most && patches_.find(key_of(parcel, detail)) == nullptr) {
          wants.push_back({range, parcel, detail});
        }
      }
    }
  }
  std::ranges::sort(wants, {}, &Want::range);
  for (const Want& want : wants) {
    workshop_.order(key_of(want.parcel, want.detail),
                    [this, want] { return build(want.parcel, want.detail); });
  }
  return !wants.empty();
}

// `distance` is the camera's from its street.
Detail Scenery::detail_of(const Parcel& parcel, float range, float distance) const {
  if (!is_thrifty_) {
    return is_roadway(parcel) ? Roadway::detail_for(range / std::max(keenness_, 1.0F))
                              : City::detail_for(parcel, range, keenness_);
  }
  if (!is_roadway(parcel)) return City::thrifty_detail_for(parcel, range - distance);
  if (parcel.kind == Parcel::Kind::Hall) return Detail::Coarse;
  return Roadway::thrifty_detail_for(range - distance);
}

BuiltPatch Scenery::build(const Parcel& parcel, Detail detail) const {
  BuiltPatch built{key_of(parcel, detail), is_roadway(parcel) ? roadway_.build(parcel, detail)
                                                              : city_.build(parcel, detail)};
  Mesh& mesh = built.patch.mesh;
  built.bounds = mesh.bounds();
  if (is_thrifty_) {
    if (is_roadway(parcel)) weld(mesh);
    built.clusters = sort_into_clusters(mesh, cluster_size(parcel, detail));
  }
  return built;
}

}  // namespace handfast::render
