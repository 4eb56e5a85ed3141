#include "client/ui/story/advice.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "client/ui/widgets.hpp"
#include "common/net/text.hpp"
#include "common/sim/story.hpp"

namespace handfast::ui {
namespace {

using input::Control;

constexpr float kSize = 19;
constexpr float kPitch = 36;
constexpr float kSpace = 6.5F;
constexpr float kWidest = 760;
constexpr float kKeyEmblemWidth = 20;
constexpr Point kPadding{24, 6};

// The controls that "{name}" stands for: any by its name in the settings, or one of two others.
std::vector<Control> controls_named(std::string_view name) {
  if (name == "move") return {Control::Left, Control::Right};
  if (name == "potion") return {Control::CyclePotion};
  const auto row = std::ranges::find(input::kControls, name, &input::ControlRow::key);
  return row == input::kControls.end() ? std::vector<Control>{} : std::vector{row->control};
}

std::vector<Token> keys_for(std::span<const Control> controls, std::span<const Reader> readers) {
  std::vector<Token> keys;
  for (const Reader& reader : readers) {
    for (const Control control : controls) {
      std::string label = reader.labels[control];
      if (label.empty()) label = std::string{input::row_of(control).title} + ": not bound";
      const auto same = std::ranges::find(keys, label, &Token::text);
      if (same != keys.end()) {
        same->whose.reset();
      } else {
        keys.push_back({label, true, reader.role});
      }
    }
  }
  for (Token& key : keys) key.has_emblem = readers.size() > 1 && key.whose;
  return keys;
}

float token_width(Canvas& canvas, const Token& token) {
  if (!token.is_key) return canvas.width_of(token.text, kSize);
  return key_width(canvas, token.text, kSize) + 3 + (token.has_emblem ? kKeyEmblemWidth : 0);
}

struct Row {
  std::vector<Token> tokens;
  float width = 0;
};

std::vector<Row> rows_of(Canvas& canvas, const std::vector<Token>& tokens, float room) {
  std::vector<Row> rows(1);
  for (Token token : tokens) {
    if (!token.is_key) token.text = fitted(canvas, token.text, kSize, room);
    const float width = token_width(canvas, token);
    if (token.follows_space && rows.back().width + kSpace + width > room) rows.emplace_back();
    if (rows.back().tokens.empty()) token.follows_space = false;
    Row& row = rows.back();
    // Words that meet are set as one line, which keeps them on one baseline.
    if (!token.is_key && !row.tokens.empty() && !row.tokens.back().is_key) {
      Token& words = row.tokens.back();
      row.width -= token_width(canvas, words);
      words.text += (token.follows_space ? " " : "") + token.text;
      row.width += token_width(canvas, words);
    } else {
      row.width += width + (token.follows_space ? kSpace : 0);
      row.tokens.push_back(std::move(token));
    }
  }
  return rows;
}

float emblem_width(const Advice& advice) { return advice.only_for ? 28 : 0; }

std::vector<Row> rows_of(Canvas& canvas, const Advice& advice) {
  const float room = std::min(kWidest, canvas.width() - 4 * kPadding.x) - emblem_width(advice);
  return rows_of(canvas, advice.tokens, room);
}

float plate_height(const std::vector<Row>& rows) {
  return kPitch * static_cast<float>(rows.size()) + 2 * kPadding.y;
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text, std::span<const Reader> readers) {
  constexpr std::string_view kBlanks = " \t\r\n";
  std::vector<Token> tokens;
  bool follows_space = false;
  while (!text.empty()) {
    if (kBlanks.find(text.front()) != std::string_view::npos) {
      follows_space = true;
      text.remove_prefix(1);
      continue;
    }
    const std::size_t close = text.starts_with('{') ? text.find('}') : std::string_view::npos;
    std::vector<Token> next;
    if (close != std::string_view::npos) {
      next = keys_for(controls_named(folded(text.substr(1, close - 1))), readers);
    }
    std::size_t length = close + 1;
    if (next.empty()) {
      length = std::min({text.find_first_of(kBlanks), text.find('{', 1), text.size()});
      next.push_back({printable(text.substr(0, length))});
    }
    next.front().follows_space = std::exchange(follows_space, false);
    tokens.insert(tokens.end(), next.begin(), next.end());
    text.remove_prefix(length);
  }
  return tokens;
}

std::vector<Advice> advice_for(const World& world, const State& state, const HudFacts& facts) {
  const bool is_watched = !facts.labels[0] && !facts.labels[1];
  std::vector<Reader> readers;
  std::vector<Showing> hints;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const auto hint = hint_for(world, state, state.runners[seat]);
    if (!hint || (!facts.labels[seat] && !is_watched)) continue;
    readers.push_back({state.runners[seat].role, facts.labels[seat].value_or(facts.own_labels)});
    hints.push_back(*hint);
  }
  const auto words = [&](std::size_t index) {
    return hints[index].object->text(Property::Wording);
  };
  if (hints.size() == kSeats && words(0) == words(1)) {
    return {{tokens_of(words(0), readers), std::nullopt, hints[0].since}};
  }
  std::vector<Advice> advice;
  for (std::size_t index = 0; index < hints.size(); ++index) {
    advice.push_back({tokens_of(words(index), {&readers[index], 1}), {}, hints[index].since});
    if (facts.is_shared() || is_watched) advice.back().only_for = readers[index].role;
  }
  return advice;
}

float height_of(Canvas& canvas, const Advice& advice) {
  return advice.tokens.empty() ? 0 : plate_height(rows_of(canvas, advice));
}

void draw_advice(Canvas& canvas, const Advice& advice, float bottom, float strength) {
  if (advice.tokens.empty()) return;
  const float emblem = emblem_width(advice);
  const std::vector<Row> rows = rows_of(canvas, advice);
  const float width = std::ranges::max(rows, {}, &Row::width).width + emblem + 2 * kPadding.x;
  const float height = plate_height(rows);
  const Rect plate{(canvas.width() - width) / 2, bottom - height + 10 * (1 - strength), width,
                   height};
  canvas.box(plate, {kInk.faded(0.88F * strength), kLamp.faded(0.55F * strength), 1.2F, 24});
  if (advice.only_for) {
    draw_emblem(canvas, {plate.x + kPadding.x + 6, plate.middle().y}, 20 * strength,
                *advice.only_for);
  }

  float y = plate.y + kPadding.y + kPitch / 2;
  for (const Row& row : rows) {
    float x = plate.middle().x + (emblem - row.width) / 2;
    for (const Token& token : row.tokens) {
      if (token.follows_space) x += kSpace;
      if (token.is_key) {
        const Colour ring = token.whose ? colour_of(*token.whose) : kMist;
        const float indent = token.has_emblem ? kKeyEmblemWidth : 0;
        if (token.has_emblem) {
          draw_emblem(canvas, {x + indent / 2 + 1.5F, y}, 14 * strength, *token.whose);
        }
        draw_key(canvas, {x + indent + 1.5F, y}, token.text, kSize, ring.faded(strength));
      } else {
        canvas.text({x, y}, token.text, {kSize, kCream.faded(strength)});
      }
      x += token_width(canvas, token);
    }
    y += kPitch;
  }
}

}  // namespace handfast::ui
