#include "client/app/trial/ghost_file.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "common/level/pack.hpp"
#include "common/net/varint.hpp"

namespace handfast::app {
namespace {

constexpr std::string_view kMagic = "HFGHOST\n";
constexpr std::size_t kHashBytes = BlobHash{}.size();
constexpr std::size_t kMaxNameBytes = 4096;

// The fields of a keyframe, in the order of the file, for writing and for reading.
void walk(auto& file, auto& frame, const Keyframe& last) {
  file.change(frame.at, last.at);
  file.choice(frame.grip, Grip::Carrying);
  file.choice(frame.lead, Role::Striker);
  file.choice(frame.wind_up, WindUp::Turn);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    auto& now = frame.runners[seat];
    const Posture& before = last.runners[seat];
    file.change(now.street, before.street);
    file.change(now.position.x.raw, before.position.x.raw);
    file.change(now.position.y.raw, before.position.y.raw);
    file.change(now.velocity.x.raw, before.velocity.x.raw);
    file.change(now.velocity.y.raw, before.velocity.y.raw);
    file.choice(now.motion, Motion::Reviving);
    file.choice(now.kneel, Kneel::ThroughFloor);
    file.choice(now.on_ground, true);
    file.choice(now.faces_left, true);
    file.choice(now.offers_hand, true);
  }
}

struct Writer {
  Bytes bytes{kMagic.begin(), kMagic.end()};

  void number(std::uint64_t value) { put_varint(bytes, value); }
  void change(auto value, auto before) {
    number(zigzag(static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(before)));
  }
  void choice(auto value, auto /*last*/) { number(static_cast<std::uint64_t>(value)); }
};

struct Reader {
  VarintReader numbers;

  template <typename T>
  void change(T& value, T before) {
    value = static_cast<T>(static_cast<std::uint32_t>(before) + unzigzag(numbers.take()));
  }
  template <typename T>
  void choice(T& value, T last) {
    const std::uint32_t stored = numbers.take();
    value = stored <= static_cast<std::uint32_t>(last) ? static_cast<T>(stored) : T{};
  }
};

bool is_in(Range range, Vec2 value) {
  return std::min(value.x.raw, value.y.raw) >= range.least &&
         std::max(value.x.raw, value.y.raw) <= range.most;
}

bool can_follow(const Ghost& ghost, const Keyframe& frame) {
  const bool is_later = ghost.keyframes.empty() || frame.at > ghost.keyframes.back().at;
  return is_later && frame.at <= Ghost::kLongest &&
         std::ranges::all_of(frame.runners, [&](const Posture& posture) {
           return posture.street < ghost.streets.size() && is_in(kAnyPosition, posture.position) &&
                  is_in(kAnyVelocity, posture.velocity);
         });
}

Result<Ghost> read_body(Reader& file) {
  VarintReader& numbers = file.numbers;
  Ghost ghost{.time = numbers.take()};
  ghost.streets.resize(numbers.take(kMaxStreets));
  for (std::string& name : ghost.streets) {
    name.resize(numbers.take(kMaxNameBytes));
    for (char& letter : name) letter = static_cast<char>(numbers.take<std::uint8_t>());
  }
  while (numbers.has_more()) {
    Keyframe frame;
    walk(file, frame, ghost.keyframes.empty() ? Keyframe{} : ghost.keyframes.back());
    if (!can_follow(ghost, frame)) return fail("it is damaged");
    ghost.keyframes.push_back(frame);
  }
  if (!numbers.ok() || ghost.time == 0) return fail("it is damaged");
  return ghost;
}

}  // namespace

Bytes encode_ghost(const Ghost& ghost) {
  Writer file;
  file.number(kGhostVersion);
  file.number(ghost.time);
  file.number(ghost.streets.size());
  for (const std::string& name : ghost.streets) {
    file.number(name.size());
    for (const char letter : name) file.number(static_cast<std::uint8_t>(letter));
  }
  Keyframe last;
  for (const Keyframe& frame : ghost.keyframes) {
    walk(file, frame, last);
    last = frame;
  }
  const BlobHash hash = hash_blob(file.bytes);
  file.bytes.insert(file.bytes.end(), hash.begin(), hash.end());
  return file.bytes;
}

Result<Ghost> decode_ghost(ByteView file) {
  if (file.size() < kMagic.size() || !std::equal(kMagic.begin(), kMagic.end(), file.begin())) {
    return fail("it is not a ghost");
  }
  const std::uint32_t version = VarintReader{file.subspan(kMagic.size())}.take();
  if (version > kGhostVersion) {
    return fail("it is of version " + std::to_string(version) + ", from a newer game");
  }
  if (file.size() < kMagic.size() + kHashBytes) return fail("it is cut short");
  const ByteView hashed = file.first(file.size() - kHashBytes);
  if (!std::ranges::equal(hash_blob(hashed), file.last(kHashBytes))) {
    return fail("it is damaged or cut short");
  }
  Reader reader{VarintReader{hashed.subspan(kMagic.size())}};
  if (reader.numbers.take() != kGhostVersion) return fail("it is damaged");
  return read_body(reader);
}

}  // namespace handfast::app
