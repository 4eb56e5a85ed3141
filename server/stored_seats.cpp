#include "server/stored_seats.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <optional>

#include "common/net/protocol.hpp"
#include "common/net/records.hpp"
#include "common/net/text.hpp"

namespace handfast {
namespace {

constexpr std::string_view kKind = "seats";
constexpr std::size_t kFields = 6;

Record to_record(const StoredSeat& seat) {
  return {seat.room,
          printable(seat.checkpoint),
          std::to_string(seat.seat + 1),
          to_hex(seat.token_digest),
          std::to_string(seat.time_left / kMicrosPerSecond),
          seat.takes_strangers ? "strangers" : "friends"};
}

std::optional<StoredSeat> from_record(const Record& record) {
  const auto room = normal_room_name(record[0]);
  const auto digest = key_from_hex(record[3]);
  int seconds = 0;
  const auto parsed =
      std::from_chars(record[4].data(), record[4].data() + record[4].size(), seconds);
  if (!room || (record[2] != "1" && record[2] != "2") || !digest || parsed.ec != std::errc{}) {
    return std::nullopt;
  }
  return StoredSeat{*room,
                    record[1],
                    record[2] == "1" ? Seat{0} : Seat{1},
                    *digest,
                    std::min(seconds * kMicrosPerSecond, kSeatHold),
                    record[5] == "strangers"};
}

Micros age_of(const std::filesystem::path& path) {
  std::error_code error;
  const auto written_at = std::filesystem::last_write_time(path, error);
  if (error) return 0;
  const auto age = std::filesystem::file_time_type::clock::now() - written_at;
  return std::max<Micros>(0, std::chrono::duration_cast<std::chrono::microseconds>(age).count());
}

}  // namespace

Result<std::vector<StoredSeat>> SeatFile::read() const {
  const auto records = read_records(path_, kKind, kFields);
  if (!records) return fail(records.error());
  const Micros age = age_of(path_);
  std::vector<StoredSeat> seats;
  for (const Record& record : *records) {
    auto seat = from_record(record);
    if (!seat) return fail(path_.string() + " is damaged: remove it to free every seat");
    seat->time_left -= age;
    if (seat->time_left > 0) seats.push_back(*seat);
  }
  return seats;
}

void SeatFile::write(const std::vector<StoredSeat>& seats) {
  std::vector<Record> records(seats.size());
  std::ranges::transform(seats, records.begin(), to_record);
  if (writing_.valid()) writing_.wait();
  writing_ = std::async(std::launch::async, [path = path_, log = log_, all = std::move(records)] {
    const auto written = write_records(path, kKind, all);
    if (!written) log.warn("seats will not survive a restart: " + written.error().message);
  });
}

bool SeatFile::is_writing() const {
  return writing_.valid() &&
         writing_.wait_for(std::chrono::seconds{0}) != std::future_status::ready;
}

}  // namespace handfast
