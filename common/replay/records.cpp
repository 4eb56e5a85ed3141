#include "common/replay/records.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "common/net/delta.hpp"
#include "common/net/flat.hpp"
#include "common/replay/framing.hpp"
#include "schemas/replay_generated.h"

namespace handfast::replay {
namespace {

template <typename T>
Bytes finish_record(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<T> content) {
  builder.Finish(
      recorded::CreateRecord(builder, recorded::ContentTraits<T>::enum_value, content.Union()));
  return framed({builder.GetBufferPointer(), builder.GetSize()});
}

recorded::Frame stored_frame(const Frame& frame, std::size_t delta_size) {
  std::array<std::uint32_t, kSeats> inputs{};
  std::array<std::uint8_t, kSeats> presence{};
  for (Seat seat = 0; frame.inputs && seat < kSeats; ++seat) {
    inputs[seat] = static_cast<std::uint32_t>(pack_input(frame.inputs->seats[seat]));
    presence[seat] = static_cast<std::uint8_t>(frame.inputs->presence[seat]);
  }
  return {hash_of(frame.facts), static_cast<std::uint32_t>(delta_size),
          flatbuffers::make_span(inputs), flatbuffers::make_span(presence),
          frame.inputs.has_value()};
}

// The picture needs no inputs, so those that today's rules do not know are no fault.
std::optional<TickInputs> inputs_of(const recorded::Chapter& chapter,
                                    flatbuffers::uoffset_t index) {
  const recorded::Frame& frame = *chapter.frames()->Get(index);
  const auto* uppers = chapter.upper_inputs();
  if (!frame.has_inputs()) return std::nullopt;
  TickInputs inputs;
  for (flatbuffers::uoffset_t seat = 0; seat < kSeats; ++seat) {
    const auto at = static_cast<flatbuffers::uoffset_t>(index * kSeats + seat);
    const std::uint64_t upper = uppers != nullptr && at < uppers->size() ? uppers->Get(at) : 0;
    const auto input = unpack_input(upper << 32U | frame.inputs()->Get(seat));
    const Presence presence{frame.presence()->Get(seat)};
    if (!input || presence > Presence::Away) return std::nullopt;
    inputs.seats[seat] = *input;
    inputs.presence[seat] = presence;
  }
  return inputs;
}

// Blobs that share their bytes could make a small record unpack to any size.
bool fits_in(const recorded::Stage& stage, std::size_t record_size) {
  std::uint64_t total = 0;
  for (const recorded::Blob* blob : *stage.blobs()) total += blob->bytes()->size();
  return total <= record_size;
}

bool is_sound(const recorded::Chapter& chapter) {
  constexpr auto kLastFirstTick = static_cast<Tick>(kAnyTick.most) - kMaxChapterFrames;
  const std::size_t count = chapter.frames()->size();
  if (count == 0 || count > kMaxChapterFrames) return false;
  // The verifier checks only that a vector's length is aligned.
  const auto address = reinterpret_cast<std::uintptr_t>(chapter.frames()->Data());
  if (address % alignof(recorded::Frame) != 0) return false;

  std::uint64_t delta_bytes = 0;
  for (const recorded::Frame* frame : *chapter.frames()) delta_bytes += frame->delta_size();
  for (const recorded::Event* event : *chapter.events()) {
    if (event->frame() >= count) return false;
  }
  return delta_bytes == chapter.deltas()->size() && chapter.first_tick() != kNever &&
         chapter.first_tick() <= kLastFirstTick;
}

}  // namespace

Bytes write_stage(const Pack& pack) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<recorded::Blob>> blobs;
  for (const auto& [hash, blob] : pack.blobs) {
    blobs.push_back(recorded::CreateBlobDirect(builder, &blob));
  }
  return finish_record(builder, recorded::CreateStageDirect(builder, &pack.manifest, &blobs));
}

Bytes write_chapter(std::span<const Frame> frames, Epoch epoch) {
  std::vector<recorded::Frame> stored;
  std::vector<recorded::Event> events;
  std::vector<std::uint32_t> uppers;
  Bytes deltas;
  std::span<const Fact> base;
  for (const Frame& frame : frames) {
    for (const Event& event : frame.events) {
      const Vec2 at = event.place.position;
      events.emplace_back(static_cast<std::uint16_t>(stored.size()), event.place.street, at.x.raw,
                          at.y.raw, event.entity, event.counter,
                          static_cast<std::uint8_t>(event.kind));
    }
    const std::size_t begins = deltas.size();
    write_delta(base, frame.facts, deltas);
    stored.push_back(stored_frame(frame, deltas.size() - begins));
    for (const Input& input : frame.inputs.value_or(TickInputs{}).seats) {
      uppers.push_back(static_cast<std::uint32_t>(pack_input(input) >> 32U));
    }
    base = frame.facts;
  }
  while (!uppers.empty() && uppers.back() == 0) uppers.pop_back();
  flatbuffers::FlatBufferBuilder builder;
  return finish_record(
      builder, recorded::CreateChapterDirect(builder, frames.front().tick, &stored, &deltas,
                                             &events, uppers.empty() ? nullptr : &uppers, epoch));
}

Result<Outline> outline_of(ByteView record) {
  constexpr flatbuffers::uoffset_t kMaxDepth = 4;
  constexpr flatbuffers::uoffset_t kMaxTables = 65'536;
  flatbuffers::Verifier verifier{record.data(), record.size(), kMaxDepth, kMaxTables};
  if (!record.empty() && recorded::VerifyRecordBuffer(verifier)) {
    const recorded::Record& root = *recorded::GetRecord(record.data());
    const recorded::Stage* stage = root.content_as_Stage();
    if (stage != nullptr && fits_in(*stage, record.size())) return Outline{.is_stage = true};
    const recorded::Chapter* chapter = root.content_as_Chapter();
    if (chapter != nullptr && is_sound(*chapter)) {
      return Outline{.frames = chapter->frames()->size(), .epoch = chapter->epoch()};
    }
  }
  return fail("one of its records makes no sense");
}

Pack read_stage(ByteView record) {
  const recorded::Stage& stage = *recorded::GetRecord(record.data())->content_as_Stage();
  const ByteView manifest = view_of(stage.manifest());
  Pack pack{.manifest = {manifest.begin(), manifest.end()}};
  for (const recorded::Blob* blob : *stage.blobs()) {
    const ByteView bytes = view_of(blob->bytes());
    pack.blobs.try_emplace(hash_blob(bytes), bytes.begin(), bytes.end());
  }
  return pack;
}

Result<std::vector<Frame>> read_chapter(ByteView record) {
  const recorded::Chapter& chapter = *recorded::GetRecord(record.data())->content_as_Chapter();
  std::vector<Frame> frames;
  ByteView deltas = view_of(chapter.deltas());
  for (const recorded::Frame* stored : *chapter.frames()) {
    const Tick tick = chapter.first_tick() + static_cast<Ticks>(frames.size());
    const auto base = frames.empty() ? std::span<const Fact>{} : frames.back().facts;
    auto facts = apply_delta(base, deltas.first(stored->delta_size()));
    if (!facts || hash_of(*facts) != stored->hash()) {
      return fail("tick " + std::to_string(tick) + " does not match its hash");
    }
    deltas = deltas.subspan(stored->delta_size());
    frames.push_back({tick, std::move(*facts), inputs_of(chapter, frames.size())});
  }
  for (const recorded::Event* event : *chapter.events()) {
    Frame& frame = frames[event->frame()];
    const Place place{event->street(), {Fixed{event->x()}, Fixed{event->y()}}};
    frame.events.push_back(
        {event->entity(), EventKind{event->kind()}, event->counter(), frame.tick, place});
  }
  return frames;
}

}  // namespace handfast::replay
