#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

struct sqlite3;       // NOLINT(readability-identifier-naming)
struct sqlite3_stmt;  // NOLINT(readability-identifier-naming)

namespace handfast {

// One connection to SQLite. After a failure it does nothing more, so a caller may run on and ask
// status() once. Closing it rolls back what was not committed.
class Database {
 public:
  using Value = std::variant<std::int64_t, std::string_view, ByteView>;

  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_{statement} {}

    [[nodiscard]] std::int64_t number(int column) const;
    [[nodiscard]] std::string text(int column) const;
    [[nodiscard]] Bytes bytes(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  // A missing file is made.
  explicit Database(const std::filesystem::path& path);

  // One statement, with a value for each `?`.
  void run(const std::string& sql, std::initializer_list<Value> values = {},
           const std::function<void(const Row&)>& each_row = {});
  [[nodiscard]] std::int64_t number_from(const std::string& sql);
  [[nodiscard]] bool has_changed_a_row() const;

  void give_up(std::string why);
  // The error is a cause in a player's words. It has no path, since it may be sent to one.
  [[nodiscard]] Result<> status() const;

 private:
  bool check(int code);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::optional<Error> failure_;
};

constexpr const char* kDamagedDatabase = "the database is damaged";
constexpr const char* kReadOnlyFolder = "the folder is read-only";

}  // namespace handfast
