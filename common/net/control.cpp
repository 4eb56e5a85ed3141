#include "common/net/control.hpp"

#include <algorithm>

#include "common/net/flat.hpp"
#include "common/net/text.hpp"
#include "schemas/protocol_generated.h"

namespace handfast {
namespace {

using flatbuffers::FlatBufferBuilder;

static_assert(static_cast<int>(Reason::ShuttingDown) == static_cast<int>(wire::Reason::MAX));
constexpr std::size_t kHashBytes = std::tuple_size_v<BlobHash>;

auto write(FlatBufferBuilder& builder, const Join& join) {
  const auto room = builder.CreateString(join.room);
  const auto token = add_bytes(builder, join.token);
  const auto checkpoint = builder.CreateString(join.checkpoint);
  const auto seat = static_cast<std::uint8_t>(join.seat ? *join.seat + 1 : 0);
  return wire::CreateJoin(builder, room, token, seat, checkpoint, join.unsaved);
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
  return wire::CreateWant(builder, add_bytes(builder, hashes));
}

auto write(FlatBufferBuilder& builder, const Chunk& chunk) {
  return wire::CreateChunk(builder, add_bytes(builder, chunk.bytes));
}

auto write(FlatBufferBuilder& builder, const Leave& /*leave*/) {
  return wire::CreateLeave(builder);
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
            .checkpoint = flatbuffers::GetString(table.checkpoint()),
            .unsaved = table.unsaved()};
  if (table.seat() > kSeats || !copy_exactly(view_of(table.token()), join.token)) return {};
  if (table.seat() != 0) join.seat = table.seat() - 1U;
  return join;
}

std::optional<Control> read(const wire::Welcome& table) {
  Welcome welcome{table.seat() - Seat{1}, table.epoch(), {}, table.manifest_size()};
  if (welcome.seat >= kSeats) return {};
  if (!copy_exactly(view_of(table.manifest_hash()), welcome.manifest_hash)) return {};
  return welcome;
}

std::optional<Control> read(const wire::Refusal& table) {
  const std::string text = flatbuffers::GetString(table.text());
  return Refusal{static_cast<Reason>(table.reason()), printable(text.substr(0, kMaxTextBytes))};
}

std::optional<Control> read(const wire::Want& table) {
  ByteView bytes = view_of(table.hashes());
  if (bytes.size() % kHashBytes != 0 || bytes.size() > kMaxWantedBlobs * kHashBytes) return {};
  Want want;
  for (; !bytes.empty(); bytes = bytes.subspan(kHashBytes)) {
    copy_exactly(bytes.first(kHashBytes), want.hashes.emplace_back());
  }
  return want;
}

std::optional<Control> read(const wire::Chunk& table) {
  const ByteView bytes = view_of(table.bytes());
  return Chunk{Bytes(bytes.begin(), bytes.end())};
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
  if (root->message_as_Leave() != nullptr) return Leave{};
  return std::nullopt;
}

}  // namespace handfast
