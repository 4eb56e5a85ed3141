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
constexpr std::string_view kFoundersKind = "founders";
constexpr std::size_t kFoundersFields = 2;

}  // namespace

// A secret is 96 random bits, so it needs no stretching.
Key lock_of(const std::string& room, const RoomSecret& secret) {
  Key key{};
  std::ranges::copy(secret, key.begin());
  return derive_key(key, "handfast room " + room);
}

Result<> RoomBook::read(const std::filesystem::path& folder) {
  folder_ = folder;
  const std::filesystem::path path = folder / kFileName;
  const auto records = read_records(path, kKind, kFields);
  if (!records) return fail(records.error());
  for (const Record& record : *records) {
    const auto room = normal_room_name(record[0]);
    const auto lock = key_from_hex(record[2]);
    if (!room || !lock) return fail(path.string() + " is damaged at " + printable(record[0]));
    pages_[*room] = {record[1], lock};
  }
  return {};
}

Result<> RoomBook::read_founders() {
  if (!folder_) return {};
  const std::filesystem::path path = *folder_ / kFoundersFileName;
  const auto records = read_records(path, kFoundersKind, kFoundersFields);
  if (!records) return fail(records.error());
  for (const Record& record : *records) {
    const auto room = normal_room_name(record[0]);
    const auto address = parse_ip_address(record[1]);
    if (!room || !address) return fail(path.string() + " is damaged at " + printable(record[0]));
    if (page_of(*room).is_saved) founders_[*room] = *address;
  }
  return {};
}

RoomBook::Page RoomBook::page_of(const std::string& room) const {
  const auto found = pages_.find(room);
  return found == pages_.end() ? Page{} : found->second;
}

void RoomBook::write(const std::string& room, Page page) {
  Page& kept = pages_[room];
  if (kept.lock != page.lock || (page.lock && kept.world != page.world)) have_locks_changed_ = true;
  if (kept.is_saved) --saved_rooms_;
  if (page.is_saved) ++saved_rooms_;
  kept = std::move(page);
}

void RoomBook::erase(const std::string& room) {
  write(room, {});
  pages_.erase(room);
  if (founders_.erase(room) > 0) have_founders_changed_ = true;
}

void RoomBook::note_founder(const std::string& room, IpAddress address) {
  founders_[room] = address;
  have_founders_changed_ = true;
}

std::size_t RoomBook::founded_by(IpAddress address) const {
  return static_cast<std::size_t>(
      std::ranges::count(founders_, address, &decltype(founders_)::value_type::second));
}

void RoomBook::store() {
  if (has_come(writing_)) take_outcome();
  if (writing_.valid() || !folder_) return;
  std::vector<Record> records;
  const auto begin_writing = [&](const char* name, std::string_view kind) {
    writing_ =
        std::async(std::launch::async, write_records, *folder_ / name, kind, std::move(records));
  };
  if (std::exchange(have_locks_changed_, false)) {
    for (const auto& [room, page] : pages_) {
      if (page.lock) records.push_back({room, printable(page.world), to_hex(*page.lock)});
    }
    begin_writing(kFileName, kKind);
  } else if (std::exchange(have_founders_changed_, false)) {
    for (const auto& [room, address] : founders_) records.push_back({room, dotted(address)});
    begin_writing(kFoundersFileName, kFoundersKind);
  }
}

void RoomBook::try_again() {
  if (std::exchange(has_failed_, false)) have_locks_changed_ = have_founders_changed_ = true;
}

void RoomBook::flush() {
  if (writing_.valid()) take_outcome();
  try_again();
  for (store(); writing_.valid(); store()) take_outcome();
}

void RoomBook::take_outcome() {
  const Result<> written = writing_.get();
  if (written) return;
  has_failed_ = true;
  if (std::exchange(trouble_, written.error().message) == written.error().message) return;
  log_.warn("a restart will forget which new rooms are private, and who began them: " + trouble_);
}

}  // namespace handfast
