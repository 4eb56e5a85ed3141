#include "common/sim/save/codec.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/level/checks.hpp"
#include "common/level/pack.hpp"
#include "schemas/save_generated.h"

namespace handfast {
namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;
using StoredNames = flatbuffers::Vector<Offset<flatbuffers::String>>;

Offset<flatbuffers::String> write(FlatBufferBuilder& builder, const std::string& name) {
  return name.empty() ? Offset<flatbuffers::String>{} : builder.CreateSharedString(name);
}

saved::Point point_of(Vec2 vector) { return {vector.x.raw, vector.y.raw}; }

Offset<saved::Place> write(FlatBufferBuilder& builder, const SavedPlace& place) {
  const auto street = builder.CreateSharedString(place.street);
  const auto landmark = write(builder, place.landmark);
  const saved::Point from_landmark = point_of(place.from_landmark);
  const saved::Point from_corner = point_of(place.from_corner);
  return saved::CreatePlace(builder, street, landmark, &from_landmark, place.is_near_end ? 1 : 0,
                            &from_corner);
}

Offset<saved::Standing> write(FlatBufferBuilder& builder, const Standing& standing) {
  const auto place = standing.place ? write(builder, *standing.place) : Offset<saved::Place>{};
  const DeviceSetting& setting = standing.setting;
  return saved::CreateStanding(builder, place, setting.on ? 1 : 0, setting.broken ? 1 : 0,
                               setting.run, setting.diverted ? 1 : 0);
}

// Each part is named first, since compilers differ on the order of a call's arguments.
Offset<saved::Object> write(FlatBufferBuilder& builder, const SavedObject& object) {
  const auto name = builder.CreateString(object.name);
  const auto kind = builder.CreateSharedString(object.kind);
  const auto now = write(builder, object.now);
  const auto first_section = write(builder, object.first_section);
  const auto section = write(builder, object.section);
  const auto before = write(builder, object.before);
  const saved::Point velocity = point_of(object.velocity);
  return saved::CreateObject(builder, name, kind, now, &velocity, first_section, section, before,
                             object.wounds.raw);
}

Offset<saved::Time> write(FlatBufferBuilder& builder, const SavedTime& spent) {
  const auto district = builder.CreateString(spent.district);
  return saved::CreateTime(builder, district, spent.time.ticks, spent.time.is_done ? 1 : 0);
}

template <typename T>
auto write_all(FlatBufferBuilder& builder, const std::vector<T>& list) {
  std::vector<decltype(write(builder, list.front()))> each;
  each.reserve(list.size());
  for (const T& item : list) each.push_back(write(builder, item));
  return builder.CreateVector(each);
}

Bytes write_progress(const Save& save) {
  FlatBufferBuilder builder;
  const auto objects = write_all(builder, save.objects);
  const auto checkpoint = write(builder, save.checkpoint);
  const auto unlocked = builder.CreateVectorOfStrings(save.unlocked);
  const auto flags = builder.CreateVectorOfStrings(save.flags);
  const auto walked = builder.CreateVectorOfStrings(save.walked);
  const auto times = write_all(builder, save.times);
  builder.Finish(saved::CreateProgress(
      builder, checkpoint, unlocked, static_cast<std::uint8_t>(save.first_seat), flags, objects,
      walked, times, save.finished ? 1 : 0, save.lanterns ? 1 : 0));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

// Reads a verified buffer, and remembers the first thing in it that makes no sense.
class Reader {
 public:
  Result<Save> read(const saved::Progress& stored) {
    Save save{.checkpoint = optional_name(stored.checkpoint()),
              .unlocked = names(*stored.unlocked()),
              .first_seat = flag(stored.first_seat()) ? Role::Striker : Role::Alchemist,
              .flags = names(*stored.flags()),
              .finished = flag(stored.finished()),
              .lanterns = flag(stored.lanterns())};
    if (stored.walked() != nullptr) save.walked = names(*stored.walked());
    if (stored.times() != nullptr) save.times = times(*stored.times());
    expect(std::ranges::is_sorted(save.walked), "its streets are out of order");
    expect(std::ranges::is_sorted(save.flags), "its flags are out of order");
    expect(stored.objects()->size() <= kMaxSavedNames, "it has too many objects");
    for (const saved::Object* each : *stored.objects()) {
      if (fault_ != nullptr) break;
      SavedObject next = object(*each);
      expect(save.objects.empty() || save.objects.back().name < next.name,
             "its objects are repeated or out of order");
      save.objects.push_back(std::move(next));
    }
    if (fault_ != nullptr) return fail(std::string{"the save is damaged: "} + fault_);
    return save;
  }

 private:
  bool expect(bool holds, const char* fault) {
    if (!holds && fault_ == nullptr) fault_ = fault;
    return holds;
  }

  std::string name(const flatbuffers::String& stored) {
    const std::string_view text{stored.c_str(), stored.size()};
    const bool is_sound = check_name(text).has_value();
    return expect(is_sound, "a name is empty, too long or not plain text") ? std::string{text} : "";
  }

  std::string optional_name(const flatbuffers::String* stored) {
    return stored == nullptr ? "" : name(*stored);
  }

  std::vector<std::string> names(const StoredNames& stored) {
    std::vector<std::string> list;
    std::set<std::string> seen;
    expect(stored.size() <= kMaxSavedNames, "a list has too many names");
    for (const flatbuffers::String* each : stored) {
      if (fault_ != nullptr) break;
      list.push_back(name(*each));
      expect(seen.insert(list.back()).second, "a name is listed twice");
    }
    return list;
  }

  std::vector<SavedTime> times(const flatbuffers::Vector<Offset<saved::Time>>& stored) {
    std::vector<SavedTime> list;
    expect(stored.size() <= kMaxSavedNames, "a list has too many names");
    for (const saved::Time* each : stored) {
      if (fault_ != nullptr) break;
      SavedTime next{name(*each->district()), {each->ticks(), flag(each->is_done())}};
      expect(next.time.ticks <= static_cast<Ticks>(kAnyTick.most), "a number is out of range");
      expect(list.empty() || list.back().district < next.district,
             "its times are repeated or out of order");
      list.push_back(std::move(next));
    }
    return list;
  }

  bool flag(std::uint8_t stored) {
    expect(stored <= 1, "a number is out of range");
    return stored == 1;
  }

  Fixed wounds(std::int32_t stored) {
    expect(stored >= 0 && stored <= Enemy::kMostWounds.raw, "a number is out of range");
    return Fixed::from_raw(stored);
  }

  Vec2 point(const saved::Point* stored, Range range) {
    if (stored == nullptr) return {};
    const auto [least, most] = std::minmax({stored->x(), stored->y()});
    expect(least >= range.least && most <= range.most, "a place or a speed is out of range");
    return {Fixed::from_raw(stored->x()), Fixed::from_raw(stored->y())};
  }

  Standing standing(const saved::Standing& stored) {
    expect(stored.run() <= static_cast<Ticks>(kAnyTick.most), "a number is out of range");
    Standing read{.setting = {flag(stored.on()), flag(stored.broken()), stored.run(),
                              flag(stored.diverted())}};
    if (const saved::Place* place = stored.place()) {
      read.place =
          SavedPlace{name(*place->street()), optional_name(place->landmark()),
                     point(place->from_landmark(), kAnyPosition), flag(place->is_near_end()),
                     point(place->from_corner(), kAnyPosition)};
    }
    return read;
  }

  SavedObject object(const saved::Object& stored) {
    return {name(*stored.name()),
            name(*stored.kind()),
            standing(*stored.now()),
            point(stored.velocity(), kAnyVelocity),
            optional_name(stored.first_section()),
            optional_name(stored.section()),
            standing(*stored.before()),
            wounds(stored.wounds())};
  }

  const char* fault_ = nullptr;
};

Result<Save> read_progress(const Bytes& bytes) {
  constexpr flatbuffers::uoffset_t kDeepest = 8;
  constexpr flatbuffers::uoffset_t kMostTables = 6 * kMaxSavedNames + 1;
  flatbuffers::Verifier verifier{bytes.data(), bytes.size(), kDeepest, kMostTables};
  if (!verifier.VerifyBuffer<saved::Progress>(nullptr)) {
    return fail("the save is damaged: its tables are malformed");
  }
  return Reader{}.read(*flatbuffers::GetRoot<saved::Progress>(bytes.data()));
}

}  // namespace

Bytes encode_save(const Save& save) {
  const Bytes progress = write_progress(save);
  const BlobHash hash = hash_blob(progress);
  const Bytes checksum{hash.begin(), hash.end()};
  FlatBufferBuilder builder;
  saved::FinishSaveBuffer(builder,
                          saved::CreateSaveDirect(builder, kSaveVersion, &progress, &checksum));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

Result<Save> decode_save(ByteView bytes) {
  if (bytes.size() > kMaxSaveBytes) return fail("the save is damaged: it is too large");
  const Bytes aligned{bytes.begin(), bytes.end()};
  flatbuffers::Verifier verifier{aligned.data(), aligned.size()};
  if (!saved::VerifySaveBuffer(verifier) || saved::GetSave(aligned.data())->version() == 0) {
    return fail("the save is damaged: it is cut short, or is not a save");
  }
  const saved::Save& stored = *saved::GetSave(aligned.data());
  if (stored.version() > kSaveVersion) {
    return fail("the save is from a newer Handfast: it has format " +
                std::to_string(stored.version()) + ", and this one reads format " +
                std::to_string(kSaveVersion));
  }
  const std::uint8_t* first = stored.progress()->data();
  const Bytes progress(first, first + stored.progress()->size());
  if (!std::ranges::equal(hash_blob(progress),
                          ByteView{stored.checksum()->data(), stored.checksum()->size()})) {
    return fail("the save is damaged: its checksum does not match");
  }
  return read_progress(progress);
}

}  // namespace handfast
