#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace handfast {

// A list of plain data that lasts no longer than a tick. Up to `Usual` items lie within it, in
// memory that is not cleared first. More are no error, but they cost an allocation.
template <typename T, std::size_t Usual>
class StackList {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  // Defaulted, it would not be allowed to leave the union alone.
  StackList() {}
  StackList(const StackList&) = delete;
  StackList& operator=(const StackList&) = delete;

  // Adds a T{}. As in a vector, that may move the others.
  T& add() {
    if (size_ == room_) grow();
    return *std::construct_at(items_ + size_++);
  }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }

 private:
  void grow() {
    if (spilled_.empty()) spilled_.assign(begin(), end());
    room_ *= 2;
    spilled_.resize(room_);
    items_ = spilled_.data();
  }

  T* items_ = within_;
  std::size_t size_ = 0;
  std::size_t room_ = Usual;
  std::vector<T> spilled_;
  union {              // so that none is constructed until it is added
    T within_[Usual];  // NOLINT(readability-identifier-naming): the union itself is private
  };
};

}  // namespace handfast
