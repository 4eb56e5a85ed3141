#include "common/net/control.hpp"

#include <algorithm>

#include "common/net/flat.hpp"
#include "common/net/text.hpp"
#include "schemas/protocol_generated.h"

namespace handfast {
namespace {

using flatbuffers::FlatBufferBuilder;

static_assert(static_cast<int>(Reason::TooManySaves) == static_cast<int>(wire::Reason::MAX));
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

// What is empty or absent costs no bytes.
auto add_text(FlatBufferBuilder& builder, const std::string& text) {
  return text.empty() ? flatbuffers::Offset<flatbuffers::String>{} : builder.CreateString(text);
}

template <typename Array>
auto add_optional(FlatBufferBuilder& builder, const std::optional<Array>& bytes) {
  return add_bytes(builder, bytes ? ByteView{*bytes} : ByteView{});
}

auto write(FlatBufferBuilder& builder, const Join& join) {
  const auto room = builder.CreateString(join.room);
  const auto token = add_bytes(builder, join.token);
  const auto checkpoint = builder.CreateString(join.checkpoint);
  const auto name = add_text(builder, join.name);
  const auto world = add_text(builder, join.world);
  const auto secret = add_optional(builder, join.secret);
  const auto password = add_optional(builder, join.password);
  const auto key = add_bytes(builder, join.proof ? ByteView{join.proof->key} : ByteView{});
  const auto signature =
      add_bytes(builder, join.proof ? ByteView{join.proof->signature} : ByteView{});
  return wire::CreateJoin(builder, room, token, from_one(join.seat), checkpoint, join.unsaved, name,
                          from_one(join.role), join.is_fleeting, static_cast<wire::Goal>(join.goal),
                          world, secret, password, key, signature);
}

auto write(FlatBufferBuilder& builder, const Welcome& welcome) {
  const auto& [lineage, digest, saved_at] = welcome.lineage;
  const auto manifest = add_bytes(builder, welcome.manifest_hash);
  const auto room = add_text(builder, welcome.room);
  const auto origin = add_bytes(builder, digest == BlobHash{} ? ByteView{} : ByteView{digest});
  return wire::CreateWelcome(builder, static_cast<std::uint8_t>(welcome.seat + 1), welcome.epoch,
                             manifest, welcome.manifest_size, room, lineage, origin, saved_at,
                             welcome.takes_offers);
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

auto write(FlatBufferBuilder& builder, const Directory& directory) {
  std::vector<flatbuffers::Offset<wire::OpenRoom>> rooms;
  for (const OpenRoom& room : directory.rooms) {
    rooms.push_back(wire::CreateOpenRoomDirect(builder, room.name.c_str(), room.world.c_str(),
                                               room.player.c_str(), room.place.c_str()));
  }
  std::vector<flatbuffers::Offset<flatbuffers::String>> worlds;
  for (const std::string& world : directory.worlds) worlds.push_back(builder.CreateString(world));
  return wire::CreateDirectoryDirect(builder, directory.name.c_str(), directory.message.c_str(),
                                     &worlds, &rooms);
}

auto write(FlatBufferBuilder& builder, const Offer& offer) {
  return wire::CreateOffer(builder, offer.lineage, offer.size, offer.offset,
                           add_bytes(builder, offer.bytes));
}

auto write(FlatBufferBuilder& builder, const Declined& declined) {
  return wire::CreateDeclined(builder, builder.CreateString(declined.text));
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

template <typename Array>
bool copy_if_given(ByteView from, std::optional<Array>& to) {
  return from.empty() || copy_exactly(from, to.emplace());
}

std::optional<Control> read(const wire::Join& table) {
  Join join{.room = flatbuffers::GetString(table.room()),
            .seat = from_zero<Seat>(table.seat()),
            .checkpoint = flatbuffers::GetString(table.checkpoint()),
            .unsaved = table.unsaved(),
            .name = flatbuffers::GetString(table.name()),
            .role = from_zero<Role>(table.role()),
            .is_fleeting = table.fleeting(),
            .goal = static_cast<Goal>(table.goal()),
            .world = flatbuffers::GetString(table.world())};
  if (table.seat() > kSeats || join.role > Role::Striker || join.goal > Goal::Partner) return {};
  if (!copy_exactly(view_of(table.token()), join.token) ||
      !copy_if_given(view_of(table.secret()), join.secret) ||
      !copy_if_given(view_of(table.password()), join.password)) {
    return {};
  }
  if (view_of(table.key()).empty()) return join;
  KeyProof& proof = join.proof.emplace();
  if (!copy_exactly(view_of(table.key()), proof.key) ||
      !copy_exactly(view_of(table.signature()), proof.signature)) {
    return {};
  }
  return join;
}

std::optional<Control> read(const wire::Welcome& table) {
  Welcome welcome{table.seat() - Seat{1},
                  table.epoch(),
                  {},
                  table.manifest_size(),
                  short_text(table.room(), kMaxRoomNameBytes),
                  {table.lineage(), {}, table.saved_at()},
                  table.takes_offers()};
  copy_exactly(view_of(table.origin()), welcome.lineage.origin);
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

std::optional<Control> read(const wire::Directory& table) {
  if (table.worlds() == nullptr || table.worlds()->size() > kMostListedWorlds) return {};
  if (table.rooms() == nullptr) return {};
  Directory directory{short_text(table.name(), kMaxServerNameBytes),
                      short_text(table.message(), kMaxTextBytes)};
  for (const flatbuffers::String* world : *table.worlds()) {
    directory.worlds.push_back(short_text(world, kMaxTextBytes));
  }
  for (const wire::OpenRoom* room : *table.rooms()) {
    directory.rooms.push_back({short_text(room->name(), kMaxRoomNameBytes),
                               short_text(room->world(), kMaxTextBytes),
                               short_text(room->player(), kMaxPlayerNameBytes),
                               short_text(room->place(), kMaxTextBytes)});
  }
  return directory;
}

std::optional<Control> read(const wire::Offer& table) {
  const ByteView bytes = view_of(table.bytes());
  if (bytes.empty() || std::uint64_t{table.offset()} + bytes.size() > table.size()) return {};
  return Offer{table.lineage(), table.size(), table.offset(), Bytes(bytes.begin(), bytes.end())};
}

std::optional<Control> read(const wire::Declined& table) {
  return Declined{short_text(table.text(), kMaxTextBytes)};
}

}  // namespace

std::string_view name_of(Reason reason) {
  return wire::EnumNameReason(static_cast<wire::Reason>(reason));
}

Bytes encode_control(const Control& control) {
  FlatBufferBuilder builder;
  const auto add = [&](const auto& message) { return wrap(builder, write(builder, message)); };
  return finish(builder, std::visit(add, control));
}

std::optional<Control> decode_control(const Bytes& message) {
  // The root, a Directory and its rooms.
  const auto* root = verified_root<wire::Control>(message, 2 + kMostListedRooms);
  if (root == nullptr) return std::nullopt;
  // Each of these is null for another type, and for a union that lacks its value.
  if (const auto* join = root->message_as_Join()) return read(*join);
  if (const auto* welcome = root->message_as_Welcome()) return read(*welcome);
  if (const auto* refusal = root->message_as_Refusal()) return read(*refusal);
  if (const auto* want = root->message_as_Want()) return read(*want);
  if (const auto* chunk = root->message_as_Chunk()) return read(*chunk);
  if (const auto* chat = root->message_as_Chat()) return read(*chat);
  if (const auto* info = root->message_as_RoomInfo()) return read(*info);
  if (const auto* directory = root->message_as_Directory()) return read(*directory);
  if (const auto* offer = root->message_as_Offer()) return read(*offer);
  if (const auto* declined = root->message_as_Declined()) return read(*declined);
  if (root->message_as_Leave() != nullptr) return Leave{};
  return std::nullopt;
}

}  // namespace handfast
