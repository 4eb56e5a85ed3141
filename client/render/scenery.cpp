#include "client/render/scenery.hpp"

#include <optional>
#include <utility>

namespace handfast::render {
namespace {

constexpr float kLookAhead = 25;  // tiles

bool is_roadway(const Parcel& parcel) {
  return parcel.kind == Parcel::Kind::Stretch || parcel.kind == Parcel::Kind::Hall;
}

Detail detail_of(const Parcel& parcel, float range, float keenness) {
  if (parcel.kind == Parcel::Kind::Hall && keenness < 1) return Detail::Coarse;
  if (is_roadway(parcel)) return Roadway::detail_for(range / std::max(keenness, 1.0F));
  return City::detail_for(parcel, range, keenness);
}

}  // namespace

std::vector<Sight> Scenery::streets_in(const View& view, float keenness) {
  return sights_of(roadway_.parcels_near(view.eye.origin), view, keenness);
}

std::vector<Sight> Scenery::city_in(const View& view, float keenness) {
  std::vector<Parcel> parcels = city_.parcels_near(view.eye.origin);
  std::erase_if(parcels, [&](const Parcel& parcel) {
    return keenness < 1 && City::is_all_but_faded(parcel, view.eye.origin);
  });
  return sights_of(parcels, view, keenness);
}

std::vector<Sight> Scenery::sights_of(const std::vector<Parcel>& parcels, const View& view,
                                      float keenness) {
  std::vector<Sight> sights;
  for (const Parcel& parcel : parcels) {
    if (!view.sees(parcel.bounds)) continue;
    const Detail detail = detail_of(parcel, parcel.bounds.distance_to(view.eye.origin), keenness);
    const PatchCache::Entry& patch = patches_.get(parcel, detail, builder(parcel, detail));
    if (patch.bytes > 0 && view.sees(patch.bounds)) sights.push_back({parcel, &patch});
  }
  std::ranges::sort(sights, {}, [&](const Sight& sight) {
    return view.depth_of((sight.patch->bounds.min + sight.patch->bounds.max) / 2.0F);
  });
  return sights;
}

void Scenery::look_ahead(vec3 eye, float keenness) {
  std::optional<std::pair<Parcel, Detail>> next;
  float nearest = View::kFar;
  for (const auto& parcels :
       {roadway_.parcels_near(eye, kLookAhead), city_.parcels_near(eye, kLookAhead)}) {
    for (const Parcel& parcel : parcels) {
      const float range = parcel.bounds.distance_to(eye);
      for (const float step : {0.0F, -kLookAhead, kLookAhead}) {
        const Detail detail = detail_of(parcel, range + step, keenness);
        if (patches_.keep(parcel, detail) || range >= nearest) continue;
        nearest = range;
        next = {parcel, detail};
      }
    }
  }
  if (next && !patches_.is_preparing()) {
    patches_.prepare(next->first, next->second, builder(next->first, next->second));
  }
}

PatchCache::Build Scenery::builder(const Parcel& parcel, Detail detail) const {
  return [this, parcel, detail] {
    return is_roadway(parcel) ? roadway_.build(parcel, detail) : city_.build(parcel, detail);
  };
}

}  // namespace handfast::render
