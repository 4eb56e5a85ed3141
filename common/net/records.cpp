#include "common/net/records.hpp"

#include <sstream>

#include "common/base/text.hpp"
#include "common/net/text.hpp"
#include "common/os/files.hpp"

namespace handfast {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{4} << 20U;

std::string heading(std::string_view kind) { return "handfast " + std::string{kind} + " 1"; }

Record split(const std::string& line) {
  Record record;
  std::istringstream stream{line};
  for (std::string field; std::getline(stream, field, '\t');) {
    record.emplace_back(trimmed(field));
  }
  return record;
}

}  // namespace

Result<std::vector<Record>> read_records(const std::filesystem::path& path, std::string_view kind,
                                         std::size_t fields) {
  std::vector<Record> records;
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return records;
  const auto text = os::read_text(path, kMaxFileBytes);
  if (!text) return fail(text.error());

  std::istringstream lines{*text};
  std::string line;
  std::getline(lines, line);
  if (folded(line) != heading(kind)) {
    return fail(path.string() + " is damaged or newer: it should start '" + heading(kind) + "'");
  }
  for (int number = 2; std::getline(lines, line); ++number) {
    if (trimmed(line).empty()) continue;
    records.push_back(split(line));
    if (records.back().size() != fields) {
      return fail(path.string() + " is damaged at line " + std::to_string(number));
    }
  }
  return records;
}

Result<> write_records(const std::filesystem::path& path, std::string_view kind,
                       const std::vector<Record>& records) {
  std::string text = heading(kind) + "\n";
  for (const Record& record : records) {
    for (const std::string& field : record)
      text += field + (&field == &record.back() ? "\n" : "\t");
  }
  return os::write_text(path, text, os::Access::OwnerOnly);
}

Result<Key> lasting_secret(const std::filesystem::path& path, std::string_view kind) {
  const auto records = read_records(path, kind, 1);
  if (!records) return fail(records.error());
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    const Key secret = random_key();
    return write_records(path, kind, {{to_hex(secret)}}).map([&] { return secret; });
  }
  const auto secret = records->size() == 1 ? key_from_hex(records->front().front()) : std::nullopt;
  if (!secret) return fail(path.string() + " is damaged: it should hold one key");
  return *secret;
}

}  // namespace handfast
