#include "client/input/rumble.hpp"

#include <algorithm>
#include <array>

namespace handfast::input {
namespace {

enum class Felt : std::uint8_t { ByItsRunner, ByBoth };

struct Row {
  EventKind kind;
  Felt felt;
  Rumble rumble;
};

// Running and jumping are silent, so that what the partner does can be felt.
constexpr auto kRows = std::to_array<Row>({
    {EventKind::Clasped, Felt::ByBoth, {0.1F, 0.4F, 70}},
    {EventKind::Caught, Felt::ByBoth, {0.6F, 0.5F, 160}},
    {EventKind::LetGo, Felt::ByBoth, {0, 0.2F, 40}},
    {EventKind::WoundUp, Felt::ByBoth, {0.2F, 0, 250}},
    {EventKind::Threw, Felt::ByBoth, {0.5F, 0.6F, 120}},
    {EventKind::Leapt, Felt::ByBoth, {0.4F, 0.4F, 100}},
    {EventKind::Slung, Felt::ByBoth, {0.6F, 0.6F, 140}},
    {EventKind::Flung, Felt::ByBoth, {0.5F, 0.6F, 120}},
    {EventKind::Hauled, Felt::ByBoth, {0.3F, 0.1F, 200}},
    {EventKind::Marked, Felt::ByBoth, {0, 0.3F, 50}},
    {EventKind::CountedDown, Felt::ByBoth, {0, 0.4F, 80}},
    {EventKind::Revived, Felt::ByBoth, {0.3F, 0.5F, 220}},
    {EventKind::Traded, Felt::ByBoth, {0.2F, 0.4F, 150}},
    {EventKind::EnemyHitWeakPoint, Felt::ByBoth, {0.4F, 0.6F, 90}},
    {EventKind::EnemyBeaten, Felt::ByBoth, {0.6F, 0.3F, 200}},
    {EventKind::ThrewPotion, Felt::ByItsRunner, {0, 0.35F, 60}},
    {EventKind::Kicked, Felt::ByItsRunner, {0.35F, 0.3F, 60}},
    {EventKind::Downed, Felt::ByItsRunner, {1, 0.7F, 400}},
    {EventKind::GrabbedLedge, Felt::ByItsRunner, {0.1F, 0.2F, 50}},
    {EventKind::ReachedCheckpoint, Felt::ByItsRunner, {0, 0.35F, 180}},
    {EventKind::Hurt, Felt::ByItsRunner, {0.9F, 0.6F, 180}},
    {EventKind::Fell, Felt::ByItsRunner, {1, 0.4F, 320}},
});

}  // namespace

Rumble rumble_for(std::span<const Event> events, Seat seat) {
  Rumble strongest;
  for (const Event& event : events) {
    const auto* row = std::ranges::find(kRows, event.kind, &Row::kind);
    if (row == kRows.end()) continue;
    if (row->felt == Felt::ByItsRunner && event.entity != runner_entity(seat)) continue;
    if (row->rumble.heavy + row->rumble.light > strongest.heavy + strongest.light) {
      strongest = row->rumble;
    }
  }
  return strongest;
}

}  // namespace handfast::input
