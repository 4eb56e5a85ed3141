#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "client/bot/route.hpp"
#include "client/bot/step_parser.hpp"

namespace handfast {
namespace {

constexpr std::string_view kRouteVersion = "1";
constexpr Ticks kLongestAttempt = 60 * kTicksPerSecond;
constexpr int kMostRetries = 9;

// Text as editors and word processors leave it: a byte order mark, any line ending, odd spaces.
std::string tidied(std::string_view raw) {
  std::string text{raw};
  for (const auto& [from, to] :
       std::initializer_list<std::pair<std::string_view, char>>{{"\xEF\xBB\xBF", ' '},
                                                                {"\xC2\xA0", ' '},
                                                                {"\r\n", '\n'},
                                                                {"\r", '\n'},
                                                                {"\xE2\x80\x9C", '"'},
                                                                {"\xE2\x80\x9D", '"'},
                                                                {"\xE2\x88\x92", '-'}}) {
    std::string replaced;
    for (std::size_t at = 0; at < text.size();) {
      const bool matches = text.compare(at, from.size(), from) == 0;
      replaced += matches ? to : text[at];
      at += matches ? from.size() : 1;
    }
    text = std::move(replaced);
  }
  return text;
}

// Each phrase between commas is one step.
Result<> parse_phrases(std::string_view text, int line, auto&& parse,
                       std::vector<RouteStep>& steps) {
  for (const std::string_view phrase : split_unquoted(text, ',')) {
    Words words{phrase};
    if (words.is_empty()) continue;
    auto step = parse(words);
    if (!step) return fail(step.error());
    if (!words.is_empty()) return words.expected("a comma or the end of the line");
    step->line = line;
    step->text = trimmed(phrase);
    steps.push_back(std::move(*step));
  }
  return {};
}

Result<RouteStep> parse_goal(Words& words) {
  auto goal = parse_wait_for(words);
  if (goal &&
      (goal->condition.subject == Subject::Me || goal->condition.subject == Subject::Partner)) {
    return fail("a goal is about 'both', 'alchemist', 'striker' or an object");
  }
  return goal;
}

Result<> parse_start(Words& value, int line, Route& route) {
  if (!route.start.empty()) return fail("the route already has a start");
  auto name = value.take_name("a checkpoint's name");
  if (!name) return fail(name.error());
  route.start = std::move(*name);
  route.legs.front() = {route.start, line};
  return {};
}

Result<> parse_leg(Words& value, int line, Route& route) {
  if (route.is_drill()) return fail("a drill has no legs");
  auto name = value.take_name("a checkpoint's name");
  if (!name) return fail(name.error());
  if (route.scripts.empty() && *name == route.start) return {};
  route.legs.push_back({std::move(*name), line});
  route.scripts.resize(route.legs.size());
  return {};
}

Result<> parse_retries(Words& value, Route& route) {
  const double retries = value.take_number().value_or(-1);
  if (retries < 0 || retries > kMostRetries || retries != std::floor(retries)) {
    return fail("retries must be a whole number from 0 to " + std::to_string(kMostRetries));
  }
  route.retries = static_cast<int>(retries);
  return {};
}

Result<> parse_attempt(Words& value, Route& route) {
  const auto period = parse_timed(Verb::Wait, value);
  if (!period) return fail(period.error());
  if (period->ticks == 0 || period->ticks > kLongestAttempt) {
    return fail("an attempt must last from 1 tick to 60 s");
  }
  if (route.is_drill() ? period->ticks != route.period : !route.scripts.empty()) {
    return fail("in a drill, every step belongs to an attempt, and all attempts are equally long");
  }
  route.period = period->ticks;
  route.scripts.emplace_back();
  return {};
}

Result<> parse_setting(Words& label, Words value, int line, Route& route) {
  Result<> parsed;
  if (label.take("version")) {
    if (!value.take(kRouteVersion)) return value.expected("version 1, which this build reads");
  } else if (label.take("start")) {
    parsed = parse_start(value, line, route);
  } else if (label.take("leg")) {
    parsed = parse_leg(value, line, route);
  } else if (label.take("retries")) {
    parsed = parse_retries(value, route);
  } else if (label.take("attempt")) {
    parsed = parse_attempt(value, route);
  } else {
    return label.expected(
        "'version', 'start', 'goal', 'leg', 'retries', 'attempt', 'both', 'alchemist' or "
        "'striker'");
  }
  if (parsed && !value.is_empty()) return value.expected("the end of the line");
  return parsed;
}

Result<> parse_line(std::string_view text, int line, Route& route) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    return fail("expected a label and a colon, as in 'both: jump'");
  }
  Words label{text.substr(0, colon)};
  const std::string_view rest = text.substr(colon + 1);

  Result<> parsed;
  if (const auto roles =
          label.take_one_of<unsigned>({{"alchemist", 1}, {"striker", 2}, {"both", 3}})) {
    if (route.scripts.empty()) route.scripts.emplace_back();
    for (std::size_t role = 0; role < kSeats; ++role) {
      if ((*roles >> role & 1U) == 0) continue;
      parsed = parse_phrases(rest, line, parse_step, route.scripts.back()[role]);
    }
  } else if (label.take("goal")) {
    parsed = parse_phrases(rest, line, parse_goal, route.goals);
  } else {
    parsed = parse_setting(label, Words{rest}, line, route);
  }
  if (parsed && !label.is_empty()) return label.expected("a colon");
  return parsed;
}

Result<> check_tools(const Script& script) {
  for (const Role role : {Role::Alchemist, Role::Striker}) {
    for (const RouteStep& step : script[static_cast<std::size_t>(role)]) {
      const bool needs_potions = step.verb == Verb::Lob || step.verb == Verb::Choose;
      if (role == Role::Striker ? !needs_potions : step.verb != Verb::Kick) continue;
      return fail(std::to_string(step.line) + ": only the " +
                  (needs_potions ? "alchemist has potions" : "striker has shots"));
    }
  }
  return {};
}

// A label means whoever has that role by then, so at each trade the rest changes hands.
Result<> follow_trades(Script& script) {
  Script followed;
  std::array<std::size_t, kSeats> next{};
  for (std::size_t trades = 0;; ++trades) {
    std::vector<int> lines;
    for (std::size_t role = 0; role < kSeats; ++role) {
      while (next[role] < script[role].size()) {
        const RouteStep& step = script[role][next[role]++];
        followed[(role + trades) % kSeats].push_back(step);
        if (step.verb != Verb::Trade) continue;
        lines.push_back(step.line);
        break;
      }
    }
    if (lines.empty()) break;
    if (lines.size() < kSeats) {
      return fail(std::to_string(lines.front()) + ": the partner never agrees to this trade");
    }
  }
  script = std::move(followed);
  return {};
}

}  // namespace

Result<Route> parse_route(std::string_view text, std::string source) {
  Route route{.source = std::move(source), .legs = {RouteLeg{}}};
  if (text.find('\0') != std::string_view::npos) {
    return fail(route.source + ": this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
  }
  const std::string tidy = tidied(text);
  int number = 0;
  for (const std::string_view whole_line : split_unquoted(tidy, '\n')) {
    ++number;
    const std::string_view line = trimmed(split_unquoted(whole_line, '#').front());
    if (line.empty()) continue;
    if (const auto parsed = parse_line(line, number, route); !parsed) {
      return fail(route.source + ":" + std::to_string(number) + ": " + parsed.error().message);
    }
  }
  if (route.start.empty()) return fail(route.source + ": it needs a line 'start: CHECKPOINT'");
  if (route.goals.empty() && !route.is_drill()) {
    return fail(route.source + ": it needs a line 'goal: CONDITION'");
  }
  if (route.scripts.empty()) route.scripts.emplace_back();
  for (Script& script : route.scripts) {
    const auto sound = check_tools(script).and_then([&] { return follow_trades(script); });
    if (!sound) return fail(route.source + ":" + sound.error().message);
  }
  return route;
}

}  // namespace handfast
