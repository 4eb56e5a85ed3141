#include "common/level/world.hpp"

#include <utility>

#include "common/level/bridges.hpp"
#include "common/level/checks.hpp"
#include "common/level/crowding.hpp"
#include "common/level/media.hpp"
#include "common/level/ways.hpp"

namespace handfast {

Result<World> World::assemble(std::string name, std::vector<Street> streets, Media media) {
  if (auto named = check_name(name); !named) return fail(named.error());
  if (auto sound = check_streets(streets); !sound) return fail(sound.error());
  if (auto sound = check_media(streets, media); !sound) return fail(sound.error());
  for (Street& street : streets) {
    street.block_grid = Grid{street.size, bounds_of(street.blocks)};
    street.edge_grid = Grid{street.size, bounds_of(street.edges)};
    street.index = ObjectIndex{street.objects};
  }
  if (auto sound = check_crowding(streets); !sound) return fail(sound.error());
  World world;
  world.media_ = std::move(media);
  world.name_ = std::move(name);
  world.streets_ = std::move(streets);
  for (const auto stage : {&World::index_names, &World::join_seams, &World::join_ways,
                           &World::connect_wires, &World::choose_start, &World::find_subjects,
                           &World::join_sidings, &World::list_districts}) {
    if (auto done = (world.*stage)(); !done) return fail(done.error());
  }
  for (Street& street : world.streets_) {
    for (const std::uint16_t number : street.index.of_class(ObjectClass::Bridge)) {
      street.objects[number].resting = hang_bridge(street.objects[number], {});
    }
  }
  return world;
}

Result<> World::index_names() {
  for (std::size_t number = 0; number < streets_.size(); ++number) {
    const auto id = static_cast<StreetId>(number);
    Street& street = streets_[id];
    if (!street_ids_.emplace(street.name, id).second) {
      return fail("two streets are named '" + street.name + "'");
    }
    for (std::uint32_t index = 0; index < street.objects.size(); ++index) {
      Object& object = street.objects[index];
      object.id = kFirstObjectEntity + static_cast<EntityId>(homes_.size());
      object.street = id;
      object.listeners.clear();
      object.subject = object.district = kNoEntity;
      object.branch.reset();
      homes_.push_back({id, index});
      if (!object_ids_.emplace(object.name, object.id).second) {
        return fail("two objects are named '" + object.name + "'");
      }
    }
  }
  return {};
}

Result<> World::join_seams() {
  for (Street& street : streets_) street.at_start = street.at_end = std::nullopt;
  for (std::size_t number = 0; number < streets_.size(); ++number) {
    Street& street = streets_[number];
    if (street.next_name.empty()) continue;
    const auto next_id = find_street(street.next_name);
    if (!next_id || *next_id == number) {
      return fail("street '" + street.name + "' leads to '" + street.next_name +
                  "', which is not another street");
    }
    Street& next = streets_[*next_id];
    if (next.at_start) return fail("two streets lead to the start of '" + next.name + "'");
    if (auto meets = check_seam(street, next); !meets) return meets;
    const Vec2 shift = street.shift_to(next);
    street.at_end = Seam{*next_id, shift};
    next.at_start = Seam{static_cast<StreetId>(number), -shift};
  }
  return {};
}

Result<> World::join_ways() {
  for (Street& street : streets_) street.ways.clear();
  for (Street& street : streets_) {
    for (const Object& object : street.objects) {
      if (!is_way(object.kind)) continue;
      const std::string to{object.text(Property::To)};
      const auto other = find_street(to);
      if (!other) return fail("'" + object.name + "' leads to '" + to + "', which is not a street");
      if (auto meets = check_way(object, street, streets_[*other]); !meets) {
        return fail("'" + object.name + "': " + meets.error().message);
      }
      bake_way(object, street, *other, streets_[*other]);
    }
  }
  for (const Street& street : streets_) {
    if (street.ways.size() <= kMaxWaysPerStreet) continue;
    return fail("street '" + street.name + "' has more than " + std::to_string(kMaxWaysPerStreet) +
                " alleys, gates and drops");
  }
  return {};
}

Result<> World::connect_wires() {
  for (Street& street : streets_) {
    for (Object& object : street.objects) {
      for (Wire& wire : object.wires) {
        const Object* source = find_object(wire.source_name);
        if (source == nullptr || !spec_of(source->kind).is_switch) {
          return fail("'" + object.name + "' is wired to '" + wire.source_name +
                      "', which is not a switch");
        }
        if (wire.port == Property::Raises && source->kind != ObjectClass::Flag) {
          return fail("'" + object.name + "' raises '" + source->name + "', which is not a flag");
        }
        wire.source = source->id;
        const Home home = homes_[source->id - kFirstObjectEntity];
        streets_[home.street].objects[home.index].listeners.push_back(object.id);
      }
    }
  }
  return {};
}

Result<> World::choose_start() {
  for (const Street& street : streets_) {
    for (const Object& object : street.objects) {
      if (object.kind != ObjectClass::Checkpoint) continue;
      if (start_ == kNoEntity || object.flag(Property::Start)) start_ = object.id;
      if (object.flag(Property::Start)) return {};
    }
  }
  if (start_ == kNoEntity) return fail("the world has no checkpoint to start from");
  return {};
}

const Object* World::find_object(std::string_view name) const {
  const auto found = object_ids_.find(name);
  return found == object_ids_.end() ? nullptr : find_object(found->second);
}

std::shared_ptr<const Bytes> World::find_media(std::string_view name) const {
  const auto found = media_.find(name);
  return found == media_.end() ? nullptr : found->second;
}

void World::leave_on_disk(std::string_view name, std::string file) {
  const auto found = media_.find(name);
  if (found == media_.end()) return;
  tune_files_[found->first] = std::move(file);
  media_.erase(found);
}

std::optional<StreetId> World::find_street(std::string_view name) const {
  const auto found = street_ids_.find(name);
  if (found == street_ids_.end()) return std::nullopt;
  return found->second;
}

std::optional<Vec2> World::seen_across_seam(StreetId street, Place place) const {
  const Street& there = streets_[place.street];
  const bool via_start = there.at_start && there.at_start->to == street;
  const bool via_end = there.at_end && there.at_end->to == street;
  // Two streets that make a ring meet at both ends.
  const bool nearer_end = place.position.x > there.size.x / 2;
  if (via_end && (nearer_end || !via_start)) return place.position + there.at_end->shift;
  if (via_start) return place.position + there.at_start->shift;
  return std::nullopt;
}

}  // namespace handfast
