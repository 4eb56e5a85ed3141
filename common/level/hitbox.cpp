#include "common/level/hitbox.hpp"

#include <algorithm>
#include <string>

namespace handfast {
namespace {

std::size_t band_of(const Few<Fixed, 2>& lines, Fixed share) {
  return static_cast<std::size_t>(
      std::ranges::count_if(lines, [&](Fixed line) { return share >= line; }));
}

Fixed band_start(const Few<Fixed, 2>& lines, std::size_t band) {
  if (band == 0) return {};
  return band > lines.size() ? 1_fx : lines[band - 1];
}

Vec2 within_hitbox(Vec2 share) {
  return {std::clamp(share.x, Fixed{}, 1_fx), std::clamp(share.y, Fixed{}, 1_fx)};
}

// In small letters, and with nothing between its words.
std::string spelling_of(std::string_view name) {
  std::string letters;
  for (const char letter : name) {
    if (letter >= 'A' && letter <= 'Z') letters += static_cast<char>(letter - 'A' + 'a');
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) letters += letter;
  }
  return letters;
}

}  // namespace

std::size_t Split::parts() const {
  return boxes.empty() ? (columns.size() + 1) * (rows.size() + 1) : boxes.size();
}

Response Split::response_at(Vec2 share) const {
  if (boxes.empty()) {
    return responses[band_of(rows, share.y) * (columns.size() + 1) + band_of(columns, share.x)];
  }
  for (std::size_t part = 0; part < boxes.size(); ++part) {
    if (touches(boxes[part], {share, share})) return responses[part];
  }
  return Response::Ignore;
}

Box Split::extent_of(std::size_t part) const {
  if (!boxes.empty()) return {within_hitbox(boxes[part].min), within_hitbox(boxes[part].max)};
  const std::size_t column = part % (columns.size() + 1);
  const std::size_t row = part / (columns.size() + 1);
  return {{band_start(columns, column), band_start(rows, row)},
          {band_start(columns, column + 1), band_start(rows, row + 1)}};
}

Response Hitbox::response_at(Vec2 point) const {
  const Vec2 size = box.size();
  return split.response_at({(point.x - box.min.x) / size.x, (point.y - box.min.y) / size.y});
}

Result<Responses> parse_responses(std::string_view text) {
  Responses responses;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(",;/", start), text.size());
    const std::string word = spelling_of(text.substr(start, end - start));
    start = end + 1;
    if (word.empty()) continue;
    const auto* const known = std::ranges::find(kResponseNames, word, spelling_of);
    if (known == kResponseNames.end()) {
      return fail("'responses' holds '" + word +
                  "', which must be one of hurt, weak_point, deflect, absorb, ignore");
    }
    if (responses.size() == kMaxParts) {
      return fail("'responses' lists more than " + std::to_string(kMaxParts) + " parts");
    }
    responses.push_back(static_cast<Response>(known - kResponseNames.begin()));
  }
  return responses;
}

}  // namespace handfast
