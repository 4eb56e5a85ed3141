#include "common/net/control.hpp"

#include <algorithm>

#include "common/net/flat.hpp"
#include "common/net/text.hpp"
#include "schemas/protocol_generated.h"

namespace handfast {
namespace {

using flatbuffers::FlatBufferBuilder;

static_assert(static_cast<int>(Reason::SaveUnavailable) == static_cast<int>(wire::Reason::MAX));
constexpr std::size_t kHashBytes = std::tuple_size_v<BlobHash>;

// On the wire, 0 is nothing and the rest count from 1.
template <typename T>
std::uint8_t from_one(std::optional<T> value) {
  return static_cast<std::uint8_t>(value ? static_cast<unsigned>(*value) + 1 : 0);
}

template <typename T>
std::optional<T> from_zero(std::uint8_t number) {
  return number == 0 ? std::nullopt : std::optional{static_cast<T>(number - 1)};
}

std::string short_text(const flatbuffers::String* text, std::size_t most) {
  return printable(flatbuffers::GetString(text).substr(0, most));
}

auto write(FlatBufferBuilder& builder, const Join& join) {
  const auto room = builder.CreateString(join.room);
  const auto token = add_bytes(builder, join.token);
  const auto checkpoint = builder.CreateString(join.checkpoint);
  const auto name = join.name.empty() ? 0 : builder.CreateString(join.name);
  return wire::CreateJoin(builder, room, token, from_one(join.seat), checkpoint, join.unsaved, name,
                          from_one(join.role), join.is_fleeting);
}

auto write(FlatBufferBuilder& builder, const Welcome& welcome) {
  return wire::CreateWelcome(builder, static_cast<std::uint8_t>(welcome.seat + 1), welcome.epoch,
                             add_bytes(builder, welcome.manifest_hash), welcome.manifest_size);
}

auto write(FlatBufferBuilder& builder, const Refusal& refusal) {
  return wire::CreateRefusal(builder, static_cast<wire::Reason>(refusal.reason),
                             builder.CreateString(refusal.text));
}

auto write(FlatBufferBuilder& builder, const Want& want) {
  Bytes hashes;
  for (const BlobHash& hash : want.hashes) hashes.insert(hashes.end(), hash.begin(), hash.end());
  return wire::CreateWant(builder, add_bytes(builder, hashes), want.epoch);
}

auto write(FlatBufferBuilder& builder, const Chunk& chunk) {
  return wire::CreateChunk(builder, add_bytes(builder, chunk.bytes));
}

auto write(FlatBufferBuilder& builder, const Leave& /*leave*/) {
  return wire::CreateLeave(builder);
}

auto write(FlatBufferBuilder& builder, const ChatLine& line) {
  return wire::CreateChat(builder, builder.CreateString(line.text), from_one(line.seat));
}

auto write(FlatBufferBuilder& builder, const RoomInfo& info) {
  std::vector<flatbuffers::Offset<wire::Occupant>> seats;
  for (const RoomInfo::Occupant& occupant : info.seats) {
    seats.push_back(
        wire::CreateOccupant(builder, builder.CreateString(occupant.name), occupant.is_connected));
  }
  return wire::CreateRoomInfoDirect(builder, &seats, info.save_trouble.c_str());
}

template <typename Table>
auto wrap(FlatBufferBuilder& builder, flatbuffers::Offset<Table> table) {
  return wire::CreateControl(builder, wire::MessageTraits<Table>::enum_value, table.Union());
}

bool copy_exactly(ByteView from, auto& to) {
  if (from.size() != to.size()) return false;
  std::ranges::copy(from, to.begin());
  return true;
}

std::optional<Control> read(const wire::Join& table) {
  Join join{.room = flatbuffers::GetString(table.room()),
            .seat = from_zero<Seat>(table.seat()),
            .checkpoint = flatbuffers::GetString(table.checkpoint()),
            .unsaved = table.unsaved(),
            .name = flatbuffers::GetString(table.name()),
            .role = from_zero<Role>(table.role()),
            .is_fleeting = table.fleeting()};
  if (table.seat() > kSeats || join.role > Role::Striker) return {};
  if (!copy_exactly(view_of(table.token()), join.token)) return {};
  return join;
}

std::optional<Control> read(const wire::Welcome& table) {
  Welcome welcome{table.seat() - Seat{1}, table.epoch(), {}, table.manifest_size()};
  if (welcome.seat >= kSeats) return {};
  if (!copy_exactly(view_of(table.manifest_hash()), welcome.manifest_hash)) return {};
  return welcome;
}

std::optional<Control> read(const wire::Refusal& table) {
  return Refusal{static_cast<Reason>(table.reason()), short_text(table.text(), kMaxTextBytes)};
}

std::optional<Control> read(const wire::Want& table) {
  ByteView bytes = view_of(table.hashes());
  if (bytes.size() % kHashBytes != 0 || bytes.size() > kMaxWantedBlobs * kHashBytes) return {};
  Want want{.epoch = table.epoch()};
  for (; !bytes.empty(); bytes = bytes.subspan(kHashBytes)) {
    copy_exactly(bytes.first(kHashBytes), want.hashes.emplace_back());
  }
  return want;
}

std::optional<Control> read(const wire::Chunk& table) {
  const ByteView bytes = view_of(table.bytes());
  return Chunk{Bytes(bytes.begin(), bytes.end())};
}

std::optional<Control> read(const wire::Chat& table) {
  const auto text = normal_chat(flatbuffers::GetString(table.text()));
  if (!text || table.seat() > kSeats) return {};
  return ChatLine{from_zero<Seat>(table.seat()), *text};
}

std::optional<Control> read(const wire::RoomInfo& table) {
  if (table.seats() == nullptr || table.seats()->size() != kSeats) return {};
  RoomInfo info{.save_trouble = short_text(table.save_trouble(), kMaxTextBytes)};
  for (flatbuffers::uoffset_t seat = 0; seat < kSeats; ++seat) {
    const wire::Occupant& occupant = *table.seats()->Get(seat);
    info.seats[seat] = {short_text(occupant.name(), kMaxPlayerNameBytes), occupant.connected()};
  }
  return info;
}

}  // namespace

Bytes encode_control(const Control& control) {
  FlatBufferBuilder builder;
  const auto add = [&](const auto& message) { return wrap(builder, write(builder, message)); };
  return finish(builder, std::visit(add, control));
}

std::optional<Control> decode_control(const Bytes& message) {
  const auto* root = verified_root<wire::Control>(message);
  if (root == nullptr) return std::nullopt;
  // Each of these is null for another type, and for a union that lacks its value.
  if (const auto* join = root->message_as_Join()) return read(*join);
  if (const auto* welcome = root->message_as_Welcome()) return read(*welcome);
  if (const auto* refusal = root->message_as_Refusal()) return read(*refusal);
  if (const auto* want = root->message_as_Want()) return read(*want);
  if (const auto* chunk = root->message_as_Chunk()) return read(*chunk);
  if (const auto* chat = root->message_as_Chat()) return read(*chat);
  if (const auto* info = root->message_as_RoomInfo()) return read(*info);
  if (root->message_as_Leave() != nullptr) return Leave{};
  return std::nullopt;
}

}  // namespace handfast
