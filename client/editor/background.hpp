#pragma once

#include <future>
#include <optional>
#include <utility>

#include "common/os/futures.hpp"

namespace handfast::editor {

// A value that is worked out on another thread whenever what it depends on changes, so that no
// frame waits for it. Until the new one comes, the last one stands.
template <typename Key, typename Value>
class Background {
 public:
  // `prepare` is called here, and only if the value is due. It returns the work.
  void want(const Key& key, auto&& prepare) {
    if (has_come(coming_)) collect();
    if (coming_.valid() || key_ == key) return;
    coming_key_ = key;
    coming_ = std::async(std::launch::async, prepare());
  }

  // Waits for any work that has begun.
  void collect() {
    if (!coming_.valid()) return;
    value_ = coming_.get();
    key_ = std::move(coming_key_);
  }

  [[nodiscard]] bool is_busy() const { return coming_.valid() && !has_come(coming_); }
  [[nodiscard]] bool has_news() const { return has_come(coming_); }
  // What value() was made for.
  [[nodiscard]] const std::optional<Key>& key() const { return key_; }
  [[nodiscard]] const Value& value() const { return value_; }

 private:
  std::optional<Key> key_;
  Key coming_key_{};
  Value value_{};
  std::future<Value> coming_;
};

}  // namespace handfast::editor
