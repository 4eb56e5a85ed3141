#include "common/authoring/edit/recovery.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/words.hpp"
#include "common/authoring/text.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"

// The file is the line "handfast-recovery 1", a line with the hash of the rest, and then for each
// map a line of its path, the hash that it was based on and its size, and that many bytes. A map
// that is to be removed has the size 0.

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormat = "handfast-recovery";
constexpr int kVersion = 1;
constexpr std::size_t kMaxRecoveryBytes = std::size_t{1} << 30U;

std::string hash_text(std::string_view text) {
  return hex_of(hash_blob(authoring::bytes_of(text)));
}

std::string_view take(std::string_view& rest, std::size_t size) {
  if (size > rest.size()) refuse("it is cut short");
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(size);
  return taken;
}

std::string_view take_line(std::string_view& rest) {
  return take(rest, std::min(rest.find('\n'), rest.size()) + 1);
}

BlobHash hash_from(std::string_view hex) {
  BlobHash hash{};
  for (std::uint8_t& byte : hash) {
    const std::string_view digits = take(hex, 2);
    std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
  }
  return hash;
}

// A map whose tileset has gone cannot be opened, which is no reason to lose it or the others.
std::string set_aside(const fs::path& recovery, const fs::path& map, std::string_view text,
                      const Error& why) {
  const fs::path aside = recovery.string() + "." + map.filename().string();
  const auto written = os::write_text(aside, text, os::Access::OwnerOnly);
  return why.message + "; " +
         (written ? "its unsaved text is in " + aside.string() : written.error().message);
}

std::vector<Project::Unsaved> work_in(std::string_view rest, const fs::path& file,
                                      std::string& left_out) {
  Lines{take_line(rest)}.check_header(kFormat, kVersion);
  const std::string_view expected = trimmed(take_line(rest));
  if (expected != hash_text(rest)) refuse("it is damaged");
  std::vector<Project::Unsaved> work;
  while (!rest.empty()) {
    Words words{take_line(rest)};
    Project::Unsaved each{};
    each.file = words.word("a path");
    each.based_on = hash_from(words.word("a hash"));
    const double size = authoring::parse_number(words.word("a size")).value_or(0);
    const std::string_view text =
        take(rest, static_cast<std::size_t>(std::clamp<double>(size, 0, kMaxRecoveryBytes)));
    if (!text.empty()) {
      auto map = MapFile::parse(std::string{text}, each.file);
      if (!map) {
        left_out += "; " + set_aside(file, each.file, text, map.error());
        continue;
      }
      each.map = std::make_shared<MapFile>(std::move(*map));
    }
    work.push_back(std::move(each));
  }
  return work;
}

}  // namespace

Result<fs::path> recovery_file(const Project& project) {
  return os::data_folder().map([&](const fs::path& data) {
    return data / "recovery" / (hash_text(project.main_file().string()) + ".unsaved");
  });
}

Result<> keep_for_recovery(std::span<const Project::Unsaved> work, const fs::path& file) {
  if (work.empty()) {
    std::error_code error;
    fs::remove(file, error);
    if (error) return fail("cannot remove " + file.string() + ": " + error.message());
    return {};
  }
  std::string body;
  for (const auto& [path, map, based_on] : work) {
    const std::string text = map ? map->text() : std::string{};
    body += word_text(path.string()) + ' ' + hex_of(based_on) + ' ' + std::to_string(text.size()) +
            '\n';
    body += text;
  }
  const std::string header = std::string{kFormat} + ' ' + std::to_string(kVersion) + '\n';
  return os::write_text(file, header + hash_text(body) + '\n' + body, os::Access::OwnerOnly);
}

Result<bool> recover(Project& project, const fs::path& file) {
  if (std::error_code ignored; !fs::exists(file, ignored)) return false;
  const auto text = os::read_text(file, kMaxRecoveryBytes);
  if (!text) return fail(text.error());
  std::string left_out;
  const auto work = attempt([&] { return work_in(*text, file, left_out); });
  if (!work) return fail("cannot recover from " + file.string() + ": " + work.error().message);
  project.restore(*work);
  if (!left_out.empty()) return fail("only some of the work was recovered" + left_out);
  return !work->empty();
}

}  // namespace handfast::edit
