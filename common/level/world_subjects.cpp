// The stages of World::assemble that tie one object to another, other than by a wire.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "common/level/crowding.hpp"
#include "common/level/districts.hpp"
#include "common/level/world.hpp"

namespace handfast {
namespace {

constexpr Fixed kJunctionSlack = 0.5_fx;

// The first of the track's points that lie nearest to the siding's start, if that is near enough.
std::optional<std::uint32_t> junction_of(const Object& platform, const Object& siding) {
  const Vec2 start = siding.points.front();
  const auto nearest = std::ranges::min_element(
      platform.points, {}, [&](Vec2 point) { return dot(point - start, point - start); });
  if (!is_within(*nearest - start, kJunctionSlack)) return std::nullopt;
  return static_cast<std::uint32_t>(nearest - platform.points.begin());
}

Result<> join_siding(Street& street, Object& siding) {
  for (Object& platform : street.objects) {
    const bool is_meant = siding.subject == kNoEntity ? platform.kind == ObjectClass::Platform
                                                      : platform.id == siding.subject;
    const auto junction = is_meant ? junction_of(platform, siding) : std::nullopt;
    if (!junction) continue;
    if (platform.branch) return fail("'" + platform.name + "' has two sidings, and may have one");

    siding.subject = platform.id;
    platform.branch = {siding.id, *junction, siding.points, siding.spacing};
    const Vec2 miss = platform.points[*junction] - siding.points.front();
    for (Vec2& point : platform.branch->points) point += miss;
    return {};
  }
  return fail("'" + siding.name + "' must begin within half a tile of its platform's track");
}

using Titles = std::map<std::string_view, const Object*>;

// Of the objects that share a title, the one that names a checkpoint stands for them all.
Result<> add_title(Titles& titles, const Object& district) {
  const std::string_view title = district.text(Property::Title);
  if (title.empty()) {
    if (district.subject == kNoEntity) return {};
    return fail("'" + district.name + "' names a first checkpoint, so it needs a title");
  }
  const Object*& head = titles.try_emplace(title, &district).first->second;
  if (head->subject == kNoEntity && district.subject != kNoEntity) head = &district;
  if (district.subject == kNoEntity || district.subject == head->subject) return {};
  return fail("'" + head->name + "' and '" + district.name +
              "' have one title, but name different first checkpoints");
}

EntityId titled_district_of(const World& world, const Titles& titles, const Object& object) {
  const bool is_placed =
      object.kind == ObjectClass::Checkpoint || object.kind == ObjectClass::Keepsake;
  const Object* district = is_placed ? district_at(world, object.place()) : &object;
  if (district == nullptr) return kNoEntity;
  const auto head = titles.find(district->text(Property::Title));
  return head != titles.end() ? head->second->id : kNoEntity;
}

}  // namespace

Result<> World::find_subjects() {
  for (Street& street : streets_) {
    for (Object& object : street.objects) {
      const std::string_view name = object.text(Property::Subject);
      if (name.empty()) continue;
      const ObjectClass wanted =
          object.kind == ObjectClass::Siding ? ObjectClass::Platform : ObjectClass::Checkpoint;
      const Object* subject = find_object(name);
      if (subject == nullptr || subject->kind != wanted) {
        return fail("'" + object.name + "' names '" + std::string{name} + "', which is not a " +
                    std::string{spec_of(wanted).name});
      }
      object.subject = subject->id;
    }
  }
  return {};
}

Result<> World::join_sidings() {
  for (Street& street : streets_) {
    for (Object& object : street.objects) {
      if (object.kind != ObjectClass::Siding) continue;
      if (auto joined = join_siding(street, object); !joined) return joined;
    }
  }
  return {};
}

Result<> World::list_districts() {
  Titles titles;
  for (const Street& street : streets_) {
    for (const Object& object : street.objects) {
      if (object.kind == ObjectClass::Keepsake) keepsakes_.push_back(object.id);
      if (object.kind != ObjectClass::District) continue;
      if (auto added = add_title(titles, object); !added) return added;
    }
  }
  if (titles.empty()) return {};
  if (titles.size() > kMaxDistricts) {
    return fail("the world's districts have more than " + std::to_string(kMaxDistricts) +
                " titles");
  }

  for (Street& street : streets_) {
    for (Object& object : street.objects)
      object.district = titled_district_of(*this, titles, object);
  }
  for (const auto& [title, head] : titles) {
    districts_.push_back(head->id);
    if (head->subject == kNoEntity) continue;
    const Home home = homes_[head->subject - kFirstObjectEntity];
    streets_[home.street].objects[home.index].district = head->id;
  }
  std::ranges::sort(districts_, {}, [&](EntityId id) {
    return std::pair{object(id).whole(Property::Order), id};
  });
  return {};
}

}  // namespace handfast
