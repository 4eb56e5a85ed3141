#pragma once

#include <algorithm>
#include <vector>

#include "common/level/ids.hpp"

namespace handfast {

// Components by entity, in order of id. Copying into a table that has the room allocates nothing.
template <typename T>
class Table {
 public:
  struct Row {
    EntityId id = kNoEntity;
    T value;
  };

  [[nodiscard]] const T* find(EntityId id) const {
    const auto row = std::ranges::lower_bound(rows_, id, {}, &Row::id);
    return row != rows_.end() && row->id == id ? &row->value : nullptr;
  }

  [[nodiscard]] T get(EntityId id) const {
    const T* value = find(id);
    return value != nullptr ? *value : T{};
  }

  // Adds the row if it is missing, which moves the others.
  T& operator[](EntityId id) {
    auto row = std::ranges::lower_bound(rows_, id, {}, &Row::id);
    if (row == rows_.end() || row->id != id) row = rows_.insert(row, Row{id, T{}});
    return row->value;
  }

  void erase_if(auto&& unwanted) { std::erase_if(rows_, unwanted); }
  void erase(EntityId id) {
    const auto row = std::ranges::lower_bound(rows_, id, {}, &Row::id);
    if (row != rows_.end() && row->id == id) rows_.erase(row);
  }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] auto begin() const { return rows_.begin(); }
  [[nodiscard]] auto end() const { return rows_.end(); }
  auto begin() { return rows_.begin(); }
  auto end() { return rows_.end(); }

 private:
  std::vector<Row> rows_;
};

}  // namespace handfast
