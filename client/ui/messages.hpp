#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "client/ui/canvas.hpp"
#include "common/base/time.hpp"

namespace handfast::ui {

// Who spoke is kept apart from what they said, and drawn apart, so that no player's words can pass
// for the game's or for the partner's.
struct Message {
  std::optional<Role> role;  // nothing if it is the game's own
  std::string speaker;
  std::string text;
  Micros age = 0;
};

// Chat and passing news, in the lower right of the picture.
class Messages {
 public:
  static constexpr std::size_t kMostKept = 8;
  static constexpr Micros kLifetime = 10 * kMicrosPerSecond;

  void add(Message message);
  void tell(std::string news) { add({.text = std::move(news)}); }
  void age_by(Micros elapsed);
  void clear() { lines_.clear(); }

  // With `history`, also those that have faded. They keep right of `left`.
  void draw(Canvas& canvas, float left, bool history) const;

  [[nodiscard]] const std::deque<Message>& lines() const { return lines_; }

 private:
  std::deque<Message> lines_;
};

}  // namespace handfast::ui
