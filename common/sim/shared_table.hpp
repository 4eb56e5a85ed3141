#pragma once

#include <cstddef>
#include <memory>

#include "common/sim/table.hpp"

namespace handfast {

// A table for rows that are many and seldom change. Copies share them until one is written to, so
// copying a state costs the same however much its room remembers.
template <typename T>
class SharedTable {
 public:
  [[nodiscard]] const T* find(EntityId id) const { return rows().find(id); }
  [[nodiscard]] T get(EntityId id) const { return rows().get(id); }

  T& operator[](EntityId id) { return own_rows()[id]; }
  void erase(EntityId id) {
    if (find(id) != nullptr) own_rows().erase(id);
  }

  // If so, they are equal.
  [[nodiscard]] bool shares_rows_with(const SharedTable& copy) const { return rows_ == copy.rows_; }

  [[nodiscard]] std::size_t size() const { return rows().size(); }
  [[nodiscard]] auto begin() const { return rows().begin(); }
  [[nodiscard]] auto end() const { return rows().end(); }

 private:
  [[nodiscard]] const Table<T>& rows() const {
    static const Table<T> none;
    return rows_ ? *rows_ : none;
  }
  Table<T>& own_rows() {
    if (rows_.use_count() != 1) rows_ = std::make_shared<Table<T>>(rows());
    return *rows_;
  }

  std::shared_ptr<Table<T>> rows_;
};

// Each row is in one of two tables. A lookup sees both, and a walk only the awake one.
template <typename T>
struct KeptTable {
  Table<T> awake;
  SharedTable<T> asleep;

  [[nodiscard]] const T* find(EntityId id) const {
    const T* value = awake.find(id);
    return value != nullptr ? value : asleep.find(id);
  }
  [[nodiscard]] T get(EntityId id) const {
    const T* value = find(id);
    return value != nullptr ? *value : T{};
  }

  // Wakes the row, or adds it.
  T& operator[](EntityId id) {
    if (const T* value = asleep.find(id)) {
      awake[id] = *value;
      asleep.erase(id);
    }
    return awake[id];
  }
  void erase(EntityId id) {
    awake.erase(id);
    asleep.erase(id);
  }

  [[nodiscard]] auto begin() const { return awake.begin(); }
  [[nodiscard]] auto end() const { return awake.end(); }
};

}  // namespace handfast
