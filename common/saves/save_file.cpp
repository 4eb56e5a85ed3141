#include "common/saves/save_file.hpp"

#include <algorithm>
#include <functional>
#include <system_error>

#include "common/level/pack.hpp"
#include "common/os/folders.hpp"
#include "common/saves/database.hpp"

namespace handfast {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kApplicationId = 0x48465356;  // "HFSV"

constexpr const char* kCreateTable = R"(CREATE TABLE saves (
  world TEXT NOT NULL,
  room TEXT NOT NULL,
  place TEXT NOT NULL,
  saved_at INTEGER NOT NULL,
  checksum BLOB NOT NULL,
  save BLOB NOT NULL,
  PRIMARY KEY (world, room)))";

constexpr const char* kWriteRow = R"(INSERT INTO saves VALUES (?1, ?2, ?3, unixepoch(), ?4, ?5)
  ON CONFLICT DO UPDATE SET place = ?3, saved_at = unixepoch(), checksum = ?4, save = ?5
  WHERE save = ?6 OR ?7)";

// False if it has nothing in it yet, or is not one that we may touch.
bool has_saves(Database& database, const fs::path& path) {
  const std::int64_t id = database.number_from("PRAGMA application_id");
  const std::int64_t version = database.number_from("PRAGMA user_version");
  const std::int64_t tables = database.number_from("SELECT count(*) FROM sqlite_schema");
  // SQLite takes a file of one byte for an empty one.
  std::error_code ignored;
  if (id == 0 && version == 0 && tables == 0 && fs::file_size(path, ignored) != 1) return false;
  if (id != kApplicationId || version < 1) database.give_up(kDamagedDatabase);
  if (version > SaveFile::kVersion) {
    database.give_up("the database is from a newer Handfast (its format is " +
                     std::to_string(version) + ", and this one reads " +
                     std::to_string(SaveFile::kVersion) + ")");
  }
  return database.status().has_value();
}

// Does nothing where there are no saves.
Result<> in_transaction(const fs::path& path, const std::function<void(Database&)>& work,
                        const std::string& begin = "BEGIN") {
  if (std::error_code error; !fs::exists(path, error) && !error) return {};
  Database database{path};
  database.run(begin);
  if (!has_saves(database, path)) return database.status();
  work(database);
  database.run("COMMIT");
  return database.status();
}

}  // namespace

Result<> SaveFile::check() const {
  return in_transaction(path_, [](Database& database) {
    database.run("PRAGMA integrity_check(1)", {}, [&](const Database::Row& row) {
      if (row.text(0) != "ok") database.give_up(kDamagedDatabase);
    });
  });
}

Result<std::optional<Bytes>> SaveFile::read(const GameKey& key) const {
  std::optional<Bytes> save;
  const auto select = [&](Database& database) {
    database.run("SELECT save, checksum FROM saves WHERE world = ? AND room = ?",
                 {key.world, key.room}, [&](const Database::Row& row) {
                   save = row.bytes(0);
                   if (std::ranges::equal(hash_blob(*save), row.bytes(1))) return;
                   database.give_up("the save is damaged");
                 });
  };
  return in_transaction(path_, select).map([&] { return save; });
}

Result<std::vector<SaveSummary>> SaveFile::list() const {
  std::vector<SaveSummary> summaries;
  const auto select = [&](Database& database) {
    database.run("SELECT world, room, place, saved_at FROM saves ORDER BY saved_at DESC, room", {},
                 [&](const Database::Row& row) {
                   summaries.push_back({row.text(0), row.text(1), row.text(2), row.number(3)});
                 });
  };
  return in_transaction(path_, select).map([&] { return summaries; });
}

Result<> SaveFile::erase(const GameKey& key) const {
  const auto remove = [&](Database& database) {
    database.run("DELETE FROM saves WHERE world = ? AND room = ?", {key.world, key.room});
  };
  return in_transaction(path_, remove, "BEGIN IMMEDIATE");
}

Result<> SaveFile::copy_to(const SaveFile& other) const {
  std::error_code error;
  if (!fs::exists(path_, error) && !error) return {};
  Database database{path_};
  if (!has_saves(database, path_)) return database.status();
  const std::string target = fs::absolute(other.path_, error).string();
  database.run("VACUUM INTO ?", {target});
  return database.status();
}

// With a rollback journal rather than a log, reading needs no room on the disk, and the file alone
// is a whole backup.
Result<> SaveFile::write(std::span<Write> writes) const {
  std::error_code problem;
  fs::create_directories(path_.parent_path(), problem);
  if (problem) return fail("the folder cannot be made (" + problem.message() + ")");
  // If there is no database yet, SQLite would say only that it is missing.
  if (!os::may_write_in(path_.parent_path())) return fail(kReadOnlyFolder);

  Database database{path_};
  database.run("PRAGMA synchronous = EXTRA");
  database.run("BEGIN IMMEDIATE");
  if (!has_saves(database, path_)) {
    database.run("PRAGMA application_id = " + std::to_string(kApplicationId));
    database.run("PRAGMA user_version = " + std::to_string(kVersion));
    database.run(kCreateTable);
  }
  for (Write& one : writes) {
    const BlobHash checksum = hash_blob(one.save);
    database.run(kWriteRow,
                 {one.key.world, one.key.room, one.place, ByteView{checksum}, ByteView{one.save},
                  ByteView{one.replaces}, std::int64_t{one.replaces_anything ? 1 : 0}});
    one.is_done = database.has_changed_a_row();
  }
  database.run("COMMIT");
  return database.status();
}

}  // namespace handfast
