#include "client/app/profile/settings_file.hpp"

#include <utility>

#include "common/os/files.hpp"
#include "common/toml/toml_file.hpp"

namespace handfast::app {
namespace {

constexpr const char* kHeading =
    "# Handfast's settings. The game keeps your comments, and any keys that it does not know.\n"
    "# A key on the keyboard is named after its position on a US one.\n";

}  // namespace

SettingsFile::SettingsFile(std::filesystem::path path) : path_{std::move(path)} {
  const auto file = TomlFile::read(path_, kMaxBytes, kVersion);
  if (!file) {
    is_broken_ = true;
    problems_.push_back(file.error().message + " (the file is kept as it is, and not used)");
    return;
  }
  stored_ = settings_from(file->entries, problems_);
  for (std::string& problem : problems_) problem.insert(0, path_.string() + ": ");
}

Result<> SettingsFile::save(const Settings& settings) {
  const auto file = TomlFile::read(path_, kMaxBytes, kVersion);
  is_broken_ = !file;
  if (!file) return fail(file.error());

  const std::vector<TomlEntry> before = entries_of(stored_);
  const std::vector<TomlEntry> after = entries_of(settings);
  std::vector<TomlEntry> changes{{"", "version", kVersion}};
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (!file->exists || after[index].value != before[index].value) changes.push_back(after[index]);
  }
  const Result<std::string> text =
      file->exists ? edit_toml(file->text, changes) : kHeading + write_toml(changes);
  if (!text) return fail(path_.string() + ": " + text.error().message);
  return os::write_text(path_, *text).map([&] { stored_ = settings; });
}

Result<std::filesystem::path> SettingsFile::start_afresh() {
  auto kept = set_aside(path_);
  if (!kept) return kept;
  is_broken_ = false;
  problems_.clear();
  return kept;
}

}  // namespace handfast::app
