#include "common/toml/toml_file.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "common/os/files.hpp"

namespace handfast {

namespace fs = std::filesystem;

Result<TomlFile> TomlFile::read(const fs::path& path, std::size_t max_bytes,
                                std::int64_t latest_version) {
  std::error_code unknown;
  if (fs::status(path, unknown).type() == fs::file_type::not_found) return TomlFile{};
  auto text = os::read_text(path, max_bytes);
  if (!text) return fail(text.error());
  auto entries = read_toml(*text);
  if (!entries) return fail(path.string() + ": " + entries.error().message);

  const auto version = std::ranges::find_if(*entries, [](const TomlEntry& entry) {
    return entry.table.empty() && entry.key == "version";
  });
  if (version != entries->end()) {
    const auto* number = std::get_if<std::int64_t>(&version->value);
    const std::string where = path.string() + ": line " + std::to_string(version->line) + ": ";
    if (number == nullptr || *number < 1) return fail(where + "version must be a number from 1");
    if (*number > latest_version) {
      return fail(where + "a newer Handfast wrote it, in version " + std::to_string(*number));
    }
    entries->erase(version);
  }
  return TomlFile{true, std::move(*text), std::move(*entries)};
}

Result<fs::path> set_aside(const fs::path& path) {
  std::error_code problem;
  fs::path kept = path.string() + ".broken";
  for (int number = 2; fs::exists(kept, problem); ++number) {
    kept = path.string() + ".broken-" + std::to_string(number);
  }
  fs::rename(path, kept, problem);
  if (problem) return fail("cannot rename " + path.string() + ": " + problem.message());
  return kept;
}

}  // namespace handfast
