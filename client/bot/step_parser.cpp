#include "client/bot/step_parser.hpp"

#include <cmath>
#include <initializer_list>
#include <span>
#include <utility>

#include "client/bot/vocabulary.hpp"
#include "common/sim/tuning/tools.hpp"

namespace handfast {
namespace {

constexpr double kFurthestTiles = 10'000;
constexpr double kLongestSeconds = 3600;
constexpr Ticks kFullJump = 28;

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

Result<Sight> parse_sight_at(Words& words) {
  if (words.take("potion")) return Sight{.is_potion = true};
  auto landmark = parse_landmark(words);
  if (!landmark) return fail(landmark.error());
  Sight sight{.landmark = std::move(*landmark), .height = tuning::kTargetHeight};
  if (const auto way = words.take_one_of<int>({{"up", 1}, {"down", -1}})) {
    const auto tiles = words.take_number();
    if (!tiles || std::abs(*tiles) > kFurthestTiles) return words.expected("a number of tiles");
    sight.height = Fixed::nearest(*tiles * *way);
  }
  return sight;
}

// With nothing after it, "lob" or "kick" sends what is already aimed.
Result<RouteStep> parse_aimed(Verb verb, Words& words) {
  if (verb != Verb::Aim && words.is_empty()) return RouteStep{.verb = verb};
  if (const auto stick = parse_direction(words)) {
    return RouteStep{.verb = verb, .sight = Sight{.direction = stick}};
  }
  if (!words.take("at")) return words.expected("'at' and a place, or a direction");
  return parse_sight_at(words).map(
      [&](Sight sight) { return RouteStep{.verb = verb, .sight = std::move(sight)}; });
}

Result<RouteStep> parse_choose(Words& words) {
  const auto potion = words.take_one_of<Potion>({{"fire", Potion::Fire}, {"stone", Potion::Stone}});
  if (!potion) return words.expected("'fire' or 'stone'");
  return RouteStep{.verb = Verb::Choose, .potion = *potion};
}

Result<RouteStep> parse_button(Verb verb, Words& words) {
  for (std::size_t index = 0; index < kButtonCount; ++index) {
    if (!words.take(kButtonWords[index])) continue;
    return RouteStep{.verb = verb, .button = static_cast<Button>(index)};
  }
  return words.expected("'jump', 'hand', 'throw', 'use' or 'tool'");
}

// Two numbers, as so many steps of which `steps_each` make 1.
template <typename Pair>
Result<Pair> parse_pair(Words& words, int steps_each, int most_steps, std::string_view what) {
  Pair pair;
  for (std::int8_t* part : {&pair.x, &pair.y}) {
    const auto number = words.take_number();
    if (!number) return words.expected(what);
    if (std::abs(*number * steps_each) > most_steps) return fail("expected " + std::string{what});
    *part = static_cast<std::int8_t>(std::lround(*number * steps_each));
  }
  return pair;
}

Result<RouteStep> parse_steer(Words& words) {
  if (const auto stick = parse_direction(words)) {
    return RouteStep{.verb = Verb::Steer, .stick = stick};
  }
  return parse_pair<Stick>(words, Stick::kFull, Stick::kFull,
                           "a direction, such as 'right' or 'up-left', or two tilts from -1 to 1")
      .map([](Stick stick) { return RouteStep{.verb = Verb::Steer, .stick = stick}; });
}

Result<RouteStep> parse_point(Words& words) {
  return parse_pair<Aim>(words, Aim::kStepsPerTile, Aim::kFurthest,
                         "tiles to the right and down, each from -31.75 to 31.75")
      .map([](Aim aim) { return RouteStep{.verb = Verb::Point, .aim = aim}; });
}

Result<RouteStep> parse_command(Words& words) {
  for (std::size_t index = 0; index < kCommandPhrases.size(); ++index) {
    const std::vector<std::string_view> keywords = split_unquoted(kCommandPhrases[index], ' ');
    if (!words.take(keywords.front())) continue;
    for (const std::string_view keyword : std::span{keywords}.subspan(1)) {
      if (!words.take(keyword)) return words.expected("'" + std::string{keyword} + "'");
    }
    return RouteStep{.verb = Verb::Command, .command = static_cast<Command>(index + 1)};
  }
  return words.expected("a step, such as 'run to', 'jump' or 'wait for'");
}

}  // namespace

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

Result<RouteStep> parse_wait_for(Words& words) {
  return parse_condition(words).map([](Condition condition) {
    return RouteStep{.verb = Verb::WaitFor, .condition = std::move(condition)};
  });
}

Result<RouteStep> parse_step(Words& words) {
  const auto ending_in = [&](std::string_view word, Verb verb, Button button) -> Result<RouteStep> {
    if (!words.take(word)) return words.expected("'" + std::string{word} + "'");
    return RouteStep{.verb = verb, .button = button};
  };

  if (words.take("run")) return parse_run(words);
  if (words.take("stop")) return RouteStep{.verb = Verb::Steer, .stick = Stick{}};
  if (words.take("steer")) return parse_steer(words);
  if (words.take("point")) return parse_point(words);
  if (words.take("start")) return ending_in("clock", Verb::StartClock, {});
  if (words.take("jump")) {
    return words.take("for") ? parse_timed(Verb::Jump, words)
                             : RouteStep{.verb = Verb::Jump, .ticks = kFullJump};
  }
  if (words.take("offer")) return parse_offer(words);
  if (words.take("let")) return ending_in("go", Verb::Release, Button::Hand);
  if (const auto verb = words.take_one_of<Verb>(
          {{"hold", Verb::Hold}, {"release", Verb::Release}, {"tap", Verb::Press}})) {
    return parse_button(*verb, words);
  }
  if (words.take("use")) return RouteStep{.verb = Verb::Tap, .button = Button::Use};
  if (words.take("throw")) {
    return RouteStep{.verb = Verb::Tap, .stick = parse_direction(words), .button = Button::Throw};
  }
  if (const auto verb =
          words.take_one_of<Verb>({{"aim", Verb::Aim}, {"lob", Verb::Lob}, {"kick", Verb::Kick}})) {
    return parse_aimed(*verb, words);
  }
  if (words.take("choose")) return parse_choose(words);
  if (words.take("trade")) return RouteStep{.verb = Verb::Trade};
  if (words.take("wait")) return parse_wait(words);
  return parse_command(words);
}

}  // namespace handfast
