#include "server/ban_list.hpp"

#include <algorithm>
#include <utility>

#include "common/net/records.hpp"
#include "common/net/text.hpp"

namespace handfast {
namespace {

constexpr std::string_view kKind = "bans";
constexpr std::size_t kFields = 4;
// An editor that strips the ends of lines would take an empty last field with it.
constexpr const char* kNothing = "-";

std::string to_field(const std::string& text) { return text.empty() ? kNothing : text; }
std::string from_field(const std::string& field) {
  return field == kNothing ? "" : printable(field);
}

}  // namespace

bool is_fingerprint(std::string_view text) {
  return text.size() == fingerprint({}).size() &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

Result<> BanList::read(const std::filesystem::path& folder) {
  path_ = folder / kFileName;
  const auto records = read_records(*path_, kKind, kFields);
  if (!records) return fail(records.error());
  for (const Record& record : *records) {
    Ban ban{folded(record[0]), parse_ip_address(record[1]), from_field(record[2]),
            from_field(record[3])};
    if (!is_fingerprint(ban.key) || (!ban.address && record[1] != kNothing)) {
      return fail(path_->string() + " is damaged at " + printable(record[0]));
    }
    bans_.push_back(std::move(ban));
  }
  return {};
}

const Ban* BanList::find(const std::string& key, IpAddress address) const {
  const auto found = std::ranges::find_if(
      bans_, [&](const Ban& ban) { return ban.key == key || ban.address == address; });
  return found == bans_.end() ? nullptr : &*found;
}

Result<> BanList::add(const Ban& ban) {
  std::vector<Ban> bans = bans_;
  std::erase_if(bans, [&](const Ban& earlier) { return earlier.key == ban.key; });
  bans.push_back(ban);
  return become(std::move(bans));
}

Result<> BanList::remove(const std::string& key) {
  std::vector<Ban> bans = bans_;
  std::erase_if(bans, [&](const Ban& ban) { return ban.key == key; });
  return become(std::move(bans));
}

Result<> BanList::become(std::vector<Ban> bans) {
  std::vector<Record> records;
  for (const Ban& ban : bans) {
    records.push_back({ban.key, ban.address ? dotted(*ban.address) : kNothing, to_field(ban.name),
                       to_field(ban.reason)});
  }
  const auto stored = path_ ? write_records(*path_, kKind, records) : Result<>{};
  return stored.map([&] { bans_ = std::move(bans); });
}

}  // namespace handfast
