#include <cmath>

#include "client/bot/route.hpp"
#include "client/bot/words.hpp"

namespace handfast {
namespace {

constexpr std::string_view kRouteVersion = "1";
constexpr double kFurthestTiles = 10'000;
constexpr double kLongestSeconds = 3600;
constexpr Ticks kFullJump = 28;
constexpr Ticks kLongestAttempt = 60 * kTicksPerSecond;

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

Result<Landmark> parse_landmark(Words& words) {
  auto name = words.take_name("an object's name");
  if (!name) return fail(name.error());
  const int side = words.take_one_of<int>({{"+", 1}, {"-", -1}}).value_or(0);
  const auto tiles = words.take_number();
  if ((side != 0 && !tiles) || std::abs(tiles.value_or(0)) > kFurthestTiles) {
    return fail("expected up to 10000 tiles after '" + *name + "'");
  }
  return Landmark{std::move(*name), Fixed::nearest(tiles.value_or(0) * (side < 0 ? -1 : 1))};
}

std::optional<Stick> parse_direction(Words& words) {
  constexpr std::int8_t kFull = Stick::kFull;
  return words.take_one_of<Stick>({{"left", {-kFull, 0}},
                                   {"right", {kFull, 0}},
                                   {"up", {0, -kFull}},
                                   {"down", {0, kFull}},
                                   {"up-left", {-kFull, -kFull}},
                                   {"up-right", {kFull, -kFull}},
                                   {"down-left", {-kFull, kFull}},
                                   {"down-right", {kFull, kFull}}});
}

// Such as "0.5 s", "12 ticks" or, for a drill to draw from, "10 to 30 ticks".
Result<RouteStep> parse_timed(Verb verb, Words& words) {
  const auto least = words.take_number();
  const auto most = least && words.take("to") ? words.take_number() : least;
  if (!least || !most) return words.expected("a time, such as '0.5 s' or '12 ticks'");
  const auto ticks_each = words.take_one_of<double>({{"s", kTicksPerSecond},
                                                     {"second", kTicksPerSecond},
                                                     {"seconds", kTicksPerSecond},
                                                     {"tick", 1},
                                                     {"ticks", 1}});
  if (!ticks_each) return words.expected("'s' or 'ticks'");
  if (*least < 0 || *most < *least || *most * *ticks_each > kLongestSeconds * kTicksPerSecond) {
    return fail("a time must be from 0 to 3600 s, with the shorter one first");
  }
  const auto ticks = [&](double time) {
    return static_cast<Ticks>(std::lround(time * *ticks_each));
  };
  return RouteStep{.verb = verb, .ticks = ticks(*least), .more_ticks = ticks(*most - *least)};
}

std::optional<Predicate> parse_state_of(Subject subject, Words& words) {
  using enum Predicate;
  if (subject == Subject::Hands) {
    return words.take_one_of<Predicate>(
        {{"apart", Apart}, {"joined", Joined}, {"hanging", Hanging}, {"carrying", Carrying}});
  }
  if (subject == Subject::Object) {
    return words.take_one_of<Predicate>({{"on", On},
                                         {"off", Off},
                                         {"broken", Broken},
                                         {"beaten", On},
                                         {"wounded", Wounded},
                                         {"winding-up", WindingUp},
                                         {"recovering", Recovering},
                                         {"open", Open},
                                         {"facing-me", FacingMe},
                                         {"facing-away", FacingAway}});
  }
  return words.take_one_of<Predicate>({{"standing", Standing},
                                       {"still", Still},
                                       {"airborne", Airborne},
                                       {"falling", Falling},
                                       {"offering", Offering},
                                       {"kneeling", Kneeling},
                                       {"climbing", Climbing},
                                       {"sliding", Sliding},
                                       {"hurt", Hurt},
                                       {"downed", Downed}});
}

Result<Condition> parse_condition(Words& words) {
  Condition condition;
  condition.subject = words
                          .take_one_of<Subject>({{"me", Subject::Me},
                                                 {"partner", Subject::Partner},
                                                 {"both", Subject::Both},
                                                 {"alchemist", Subject::Alchemist},
                                                 {"striker", Subject::Striker},
                                                 {"hands", Subject::Hands}})
                          .value_or(Subject::Object);
  if (condition.subject == Subject::Object) {
    auto name = words.take_name("a runner, 'hands' or an object's name");
    if (!name) return fail(name.error());
    condition.object = std::move(*name);
  }
  if (const auto predicate = parse_state_of(condition.subject, words)) {
    condition.predicate = *predicate;
    return condition;
  }
  if (condition.subject == Subject::Hands) {
    return words.expected("'apart', 'joined', 'hanging' or 'carrying'");
  }

  using enum Predicate;
  const auto relation = words.take_one_of<Predicate>({{"at", At},
                                                      {"past", Past},
                                                      {"before", Before},
                                                      {"above", Above},
                                                      {"below", Below},
                                                      {"in", In}});
  if (!relation) return words.expected("a state or a place, such as 'standing' or 'past gate'");
  condition.predicate = *relation;
  return parse_landmark(words).map([&](Landmark landmark) {
    condition.landmark = std::move(landmark);
    return condition;
  });
}

Result<RouteStep> parse_wait_for(Words& words) {
  return parse_condition(words).map([](Condition condition) {
    return RouteStep{.verb = Verb::WaitFor, .condition = std::move(condition)};
  });
}

Result<RouteStep> parse_run(Words& words) {
  const auto verb = words.take_one_of<Verb>({{"to", Verb::RunTo}, {"past", Verb::RunPast}});
  if (!verb) return words.expected("'to' or 'past'");
  auto target = parse_landmark(words);
  if (!target) return fail(target.error());
  RouteStep step{.verb = *verb, .target = std::move(*target)};
  if (words.take("to")) {
    const auto tiles = words.take_number();
    if (!tiles || std::abs(*tiles) > kFurthestTiles) return words.expected("a number of tiles");
    step.more_tiles = Fixed::nearest(*tiles) - step.target.further;
  }
  return step;
}

Result<RouteStep> parse_offer(Words& words) {
  if (!words.take("hand")) return words.expected("'hand'");
  if (!words.take("on")) return RouteStep{.verb = Verb::Hold, .button = Button::Hand};
  if (!words.take("cue")) return words.expected("'cue'");
  return RouteStep{.verb = Verb::OfferOnCue};
}

Result<RouteStep> parse_wait(Words& words) {
  if (words.take("for")) return parse_wait_for(words);
  return parse_timed(words.take("until") ? Verb::WaitUntil : Verb::Wait, words);
}

Result<RouteStep> parse_step(Words& words) {
  const auto ending_in = [&](std::string_view word, Verb verb, Button button) -> Result<RouteStep> {
    if (!words.take(word)) return words.expected("'" + std::string{word} + "'");
    return RouteStep{.verb = verb, .button = button};
  };

  if (words.take("run")) return parse_run(words);
  if (words.take("stop")) return RouteStep{.verb = Verb::Steer, .stick = Stick{}};
  if (words.take("steer")) {
    const auto stick = parse_direction(words);
    if (!stick) return words.expected("a direction, such as 'right' or 'up-left'");
    return RouteStep{.verb = Verb::Steer, .stick = stick};
  }
  if (words.take("jump")) {
    return words.take("for") ? parse_timed(Verb::Jump, words)
                             : RouteStep{.verb = Verb::Jump, .ticks = kFullJump};
  }
  if (words.take("offer")) return parse_offer(words);
  if (words.take("let")) return ending_in("go", Verb::Release, Button::Hand);
  if (words.take("hold")) return ending_in("use", Verb::Hold, Button::Use);
  if (words.take("release")) return ending_in("use", Verb::Release, Button::Use);
  if (words.take("use")) return RouteStep{.verb = Verb::Tap, .button = Button::Use};
  if (words.take("throw")) {
    return RouteStep{.verb = Verb::Tap, .stick = parse_direction(words), .button = Button::Throw};
  }
  if (words.take("respawn")) return RouteStep{.verb = Verb::Respawn};
  if (words.take("wait")) return parse_wait(words);
  return words.expected("a step, such as 'run to', 'jump' or 'wait for'");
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

Result<> parse_start(Words& value, Route& route) {
  if (!route.start.empty()) return fail("the route already has a start");
  auto name = value.take_name("a checkpoint's name");
  if (!name) return fail(name.error());
  route.start = std::move(*name);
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

Result<> parse_setting(Words& label, Words value, Route& route) {
  Result<> parsed;
  if (label.take("version")) {
    if (!value.take(kRouteVersion)) return value.expected("version 1, which this build reads");
  } else if (label.take("start")) {
    parsed = parse_start(value, route);
  } else if (label.take("attempt")) {
    parsed = parse_attempt(value, route);
  } else {
    return label.expected(
        "'version', 'start', 'goal', 'attempt', 'both', 'alchemist' or 'striker'");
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
    parsed = parse_setting(label, Words{rest}, route);
  }
  if (parsed && !label.is_empty()) return label.expected("a colon");
  return parsed;
}

}  // namespace

Result<Route> parse_route(std::string_view text, std::string source) {
  Route route{.source = std::move(source)};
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
  return route;
}

}  // namespace handfast
