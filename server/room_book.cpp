#include "server/room_book.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/net/protocol.hpp"
#include "common/net/records.hpp"
#include "common/net/text.hpp"
#include "common/os/futures.hpp"

namespace handfast {
namespace {

constexpr std::string_view kKind = "rooms";
constexpr std::size_t kFields = 3;

}  // namespace

// A secret is 96 random bits, so it needs no stretching.
Key lock_of(const std::string& room, const RoomSecret& secret) {
  Key key{};
  std::ranges::copy(secret, key.begin());
  return derive_key(key, "handfast room " + room);
}

Result<> RoomBook::read(const std::filesystem::path& folder) {
  path_ = folder / kFileName;
  const auto records = read_records(*path_, kKind, kFields);
  if (!records) return fail(records.error());
  for (const Record& record : *records) {
    const auto room = normal_room_name(record[0]);
    const auto lock = key_from_hex(record[2]);
    if (!room || !lock) return fail(path_->string() + " is damaged at " + printable(record[0]));
    pages_[*room] = {record[1], lock};
  }
  return {};
}

RoomBook::Page RoomBook::page_of(const std::string& room) const {
  const auto found = pages_.find(room);
  return found == pages_.end() ? Page{} : found->second;
}

void RoomBook::write(const std::string& room, Page page) {
  Page& kept = pages_[room];
  has_changed_ = has_changed_ || kept.lock != page.lock || (page.lock && kept.world != page.world);
  if (kept.is_saved) --saved_rooms_;
  if (page.is_saved) ++saved_rooms_;
  kept = std::move(page);
}

void RoomBook::erase(const std::string& room) {
  write(room, {});
  pages_.erase(room);
}

void RoomBook::store() {
  if (has_come(writing_)) take_outcome();
  if (writing_.valid() || !path_ || !std::exchange(has_changed_, false)) return;
  std::vector<Record> records;
  for (const auto& [room, page] : pages_) {
    if (page.lock) records.push_back({room, printable(page.world), to_hex(*page.lock)});
  }
  writing_ = std::async(std::launch::async, [path = *path_, all = std::move(records)] {
    return write_records(path, kKind, all);
  });
}

void RoomBook::flush() {
  if (writing_.valid()) take_outcome();
  try_again();
  store();
  if (writing_.valid()) take_outcome();
}

void RoomBook::take_outcome() {
  const Result<> written = writing_.get();
  if (!written && !has_failed_) {
    log_.warn("new rooms will not stay private after a restart: " + written.error().message);
  }
  has_failed_ = !written;
}

}  // namespace handfast
