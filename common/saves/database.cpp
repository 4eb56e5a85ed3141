#include "common/saves/database.hpp"

#include <sqlite3.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace handfast {
namespace {

// Another program's commit takes milliseconds. A shutdown must not wait much longer than this.
constexpr int kBusyTimeoutMs = 1000;

std::string cause_of(int code, int system_error) {
  const bool is_file_error = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
  const int why = is_file_error ? system_error : 0;
  if (code == SQLITE_FULL || why == ENOSPC || why == EDQUOT) return "the disk is full";
  if (code == SQLITE_READONLY || why == EROFS || why == EACCES) return kReadOnlyFolder;
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) return kDamagedDatabase;
  // Our statements are sound, so one that is refused has met tables that are not ours.
  if (code == SQLITE_ERROR) return kDamagedDatabase;
  if (code == SQLITE_BUSY) return "another program has locked the database";
  const std::string words = sqlite3_errstr(code);
  return why == 0 ? words : words + " (" + std::generic_category().message(why) + ")";
}

int bind_value(sqlite3_stmt* statement, int index, const Database::Value& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, index, *number);
  }
  // A null pointer would bind NULL, and the last argument says that the bytes outlast the
  // statement.
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    return sqlite3_bind_text64(statement, index, text->empty() ? "" : text->data(), text->size(),
                               nullptr, SQLITE_UTF8);
  }
  const ByteView bytes = std::get<ByteView>(value);
  if (bytes.empty()) return sqlite3_bind_zeroblob(statement, index, 0);
  return sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), nullptr);
}

}  // namespace

std::int64_t Database::Row::number(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::string Database::Row::text(int column) const {
  const Bytes letters = bytes(column);
  return {letters.begin(), letters.end()};
}

Bytes Database::Row::bytes(int column) const {
  const auto* first = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_, column));
  return {first, first + sqlite3_column_bytes(statement_, column)};
}

Database::Database(const std::filesystem::path& path) : handle_{nullptr, sqlite3_close} {
  sqlite3* handle = nullptr;
  std::error_code ignored;
  // A relative path that begins with "file:" would be read as a URI.
  const int code = sqlite3_open_v2(std::filesystem::absolute(path, ignored).c_str(), &handle,
                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  handle_.reset(handle);
  if (check(code)) sqlite3_busy_timeout(handle, kBusyTimeoutMs);
}

void Database::run(const std::string& sql, std::initializer_list<Value> values,
                   const std::function<void(const Row&)>& each_row) {
  sqlite3_stmt* prepared = nullptr;
  if (failure_ || !check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &prepared, nullptr))) {
    return;
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement{prepared, sqlite3_finalize};
  int index = 0;
  for (const Value& value : values) {
    if (!check(bind_value(prepared, ++index, value))) return;
  }
  int code = sqlite3_step(prepared);
  for (; code == SQLITE_ROW; code = sqlite3_step(prepared)) {
    if (each_row) each_row(Row{prepared});
  }
  if (code != SQLITE_DONE) check(code);
}

std::int64_t Database::number_from(const std::string& sql) {
  std::int64_t number = 0;
  run(sql, {}, [&](const Row& row) { number = row.number(0); });
  return number;
}

bool Database::has_changed_a_row() const { return !failure_ && sqlite3_changes(handle_.get()) > 0; }

void Database::give_up(std::string why) {
  if (!failure_) failure_ = Error{std::move(why)};
}

Result<> Database::status() const {
  if (failure_) return fail(*failure_);
  return {};
}

bool Database::check(int code) {
  if (code != SQLITE_OK) give_up(cause_of(code, sqlite3_system_errno(handle_.get())));
  return code == SQLITE_OK;
}

}  // namespace handfast
