#include "client/render/particles/sprays.hpp"

#include <vector>

#include "client/render/tools/parts.hpp"

namespace handfast::render {
namespace {

using palette::kCream;
using palette::kDanger;
using palette::kLamplight;
using palette::kLilac;

constexpr std::nullopt_t kOwn = std::nullopt;
constexpr Colour kDust = rgb(0xDDE1FA);
constexpr Colour kEmber = kFlameHeart;
constexpr Colour kSap = kQuickstone;
constexpr Colour kFroth = rgb(0xF0FFD0);  // sap alone is lost against the moss and the stone
constexpr Colour kRubble = rgb(0x7FB49C);
constexpr Colour kShot = palette::kTeal;
constexpr Colour kSmoke = rgb(0x4A4278);
constexpr Colour kSteel = rgb(0xC4D4FF);
constexpr Colour kTimber = rgb(0x6B4A7E);

}  // namespace

std::span<const Spray> sprays() {
  using enum EventKind;
  using enum Flipbook;
  // clang-format off
  static const std::vector<Spray> table{
    // event            book  count colour      height pace          lift weight radius life
    {Jumped,            Puff,    4, kDust,      0.15F, {3, 0.5F},    1,    0,   0.24F, 0.35F},
    {Landed,            Puff,    6, kDust,      0.15F, {6, 0.6F},    1,    0,   0.28F, 0.4F},
    {Leapt,             Puff,    8, kDust,      0.15F, {7, 0.8F},    1,    0,   0.32F, 0.45F},
    {Mantled,           Puff,    3, kDust,      0.15F, {2.5F, 0.5F}, 1,    0,   0.2F,  0.3F},
    {GrabbedLedge,      Chip,    4, kDust,      1.4F,  {2, 1},       1,    30,  0.08F, 0.45F},
    {WallJumped,        Puff,    5, kDust,      0.5F,  {1.5F, 4},    0,    0,   0.24F, 0.35F},
    {Clasped,           Spark,   6, kCream,     0.9F,  {4, 4},       1,    0,   0.17F, 0.35F},
    {Caught,            Ring,    1, kCream,     0.4F,  {0, 0},       0,    0,   1.5F,  0.35F},
    {Caught,            Spark,  12, kLamplight, 0.4F,  {9, 9},       1,    4,   0.22F, 0.6F},
    {Threw,             Puff,    5, kDust,      0.15F, {6, 0.6F},    1,    0,   0.28F, 0.4F},
    {Threw,             Spark,   6, kCream,     1.5F,  {5, 5},       3,    0,   0.16F, 0.35F},
    {Slung,             Spark,   8, kCream,     1.2F,  {7, 7},       0,    0,   0.18F, 0.35F},
    {Flung,             Spark,   8, kCream,     1.2F,  {7, 7},       0,    0,   0.18F, 0.35F},
    {Lifted,            Puff,    4, kDust,      0.15F, {3, 0.5F},    1,    0,   0.22F, 0.35F},
    {Hurt,              Drop,    9, kDanger,    0.8F,  {9, 9},       2,    14,  0.24F, 0.4F},
    {Fell,              Spark,  14, kOwn,       0.8F,  {8, 8},       2,    0,   0.26F, 0.6F},
    {Respawned,         Ring,    1, kOwn,       0.8F,  {0, 0},       0,    0,   1.6F,  0.45F},
    {Respawned,         Spark,  10, kOwn,       0.8F,  {6, 6},       1,    -4,  0.2F,  0.6F},
    {ReachedCheckpoint, Spark,  14, kLamplight, 1.9F,  {5, 5},       3,    -3,  0.18F, 1.1F},
    {Turned,            Puff,    7, kDust,      0.15F, {6, 0.8F},    1.5F, 0,   0.32F, 0.55F},
    {PassedGate,        Spark,   8, kLilac,     1.2F,  {4, 5},       1,    -3,  0.16F, 0.8F},
    {ThrewPotion,       Spark,   4, kLilac,     1.3F,  {3, 3},       1,    0,   0.14F, 0.3F},
    {Kicked,            Puff,    4, kDust,      0.2F,  {4, 0.6F},    1,    0,   0.22F, 0.3F},
    {CycledPotion,      Spark,   4, kLilac,     0.7F,  {3, 3},       1,    0,   0.12F, 0.3F},
    {Traded,            Ring,    1, kCream,     0.8F,  {0, 0},       0,    0,   2.4F,  0.5F},
    {Traded,            Spark,   9, palette::kAmber, 0.8F, {8, 6},   2,    0,   0.22F, 0.7F},
    {Traded,            Spark,   9, palette::kTeal,  0.8F, {8, 6},   2,    0,   0.22F, 0.7F},
    {Downed,            Puff,    7, kDust,      0.2F,  {6, 1},       1,    0,   0.32F, 0.55F},
    {BeganReviving,     Spark,   5, kCream,     0.6F,  {3, 2},       1,    -6,  0.15F, 0.6F},
    {Revived,           Ring,    1, kOwn,       0.8F,  {0, 0},       0,    0,   1.8F,  0.45F},
    {Revived,           Spark,  12, kOwn,       0.8F,  {6, 6},       2,    -5,  0.2F,  0.8F},
    {TookLantern,       Ring,    1, kOwn,       0.9F,  {0, 0},       0,    0,   2.2F,  0.45F},
    {TookLantern,       Spark,  10, kLamplight, 0.9F,  {5, 5},       2,    -3,  0.18F, 0.9F},
    {GaveUpLantern,     Spark,   5, kLamplight, 0.9F,  {2, 2},       3,    -4,  0.16F, 0.7F},

    {CrateLanded,       Puff,    9, kDust,      0.15F, {10, 0.8F},   1,    0,   0.38F, 0.5F},
    {CrateRecalled,     Spark,  14, kLilac,     0.8F,  {7, 7},       1,    -3,  0.24F, 0.7F},
    {SwitchedOn,        Spark,   6, kLilac,     0.5F,  {3, 3},       2,    0,   0.15F, 0.45F},
    {Broke,             Puff,    8, kDust,      0.4F,  {8, 4},       1,    0,   0.45F, 0.6F},
    {Broke,             Chip,   14, kTimber,    0.4F,  {8, 6},       5,    30,  0.2F,  0.9F},
    {FireSplashed,      Puff,    6, kSmoke,     0.4F,  {5, 3},       2,    -7,  0.6F,  1.1F},
    {FireSplashed,      Drop,   12, kFlame,     0,     {10, 8},      5,    26,  0.24F, 0.6F},
    {FireSplashed,      Flame,   8, kEmber,     0.2F,  {6, 3},       1,    -9,  0.42F, 0.6F},
    {FireSplashed,      Spark,  12, kEmber,     0,     {10, 9},      4,    -4,  0.14F, 1.3F},
    {StoneSplashed,     Ring,    1, kFroth,     0,     {0, 0},       0,    0,   1.9F,  0.35F},
    {StoneSplashed,     Drop,   12, kSap,       0.2F,  {10, 7},      9,    28,  0.32F, 0.75F},
    {StoneSplashed,     Drop,    8, kFroth,     0.2F,  {8, 6},       11,   28,  0.22F, 0.75F},
    {BurstPotion,       Ring,    1, kCream,     0,     {0, 0},       0,    0,   2.6F,  0.35F},
    {BurstPotion,       Chip,    9, kSteel,     0,     {9, 9},       2,    24,  0.11F, 0.8F},
    {Ricocheted,        Ring,    1, kShot,      0,     {0, 0},       0,    0,   1.1F,  0.28F},
    {Ricocheted,        Drop,    8, kCream,     0,     {13, 13},     0,    12,  0.24F, 0.35F},
    {Ricocheted,        Spark,   1, kCream,     0,     {0, 0},       0,    0,   1,     0.2F},
    {ShotSpent,         Ring,    1, kShot,      0,     {0, 0},       0,    0,   0.9F,  0.25F},
    {ShotSpent,         Spark,   8, kShot,      0,     {8, 8},       1,    4,   0.26F, 0.5F},
    {StoneGrew,         Spark,   9, kFroth,     0,     {8, 6},       2,    -2,  0.22F, 0.9F},
    {StoneCracked,      Chip,    6, kRubble,    0,     {5, 1},       1,    26,  0.12F, 0.8F},
    {StoneCrumbled,     Puff,    8, kDust,      0,     {8, 3},       0,    2,   0.45F, 0.65F},
    {StoneCrumbled,     Chip,   18, kRubble,    0,     {9, 5},       6,    34,  0.26F, 1.1F},
    {CaughtFire,        Flame,   8, kFlame,     0.5F,  {4, 3},       2,    -9,  0.45F, 0.8F},
    {CaughtFire,        Spark,  10, kEmber,     0.5F,  {5, 5},       3,    -6,  0.14F, 1.5F},
    {EnemyTurned,       Puff,    2, kDust,      0.1F,  {2, 0.4F},    0.5F, 0,   0.16F, 0.3F},
    {EnemyStruck,       Puff,    7, kDust,      0.15F, {8, 0.8F},    1,    0,   0.34F, 0.45F},
    {EnemyOpened,       Chip,   10, kDust,      0.2F,  {8, 3},       8,    34,  0.15F, 0.7F},
    {EnemyHurt,         Drop,    7, kDanger,    0,     {7, 7},       2,    16,  0.2F,  0.35F},
    {EnemyHitWeakPoint, Ring,    1, kEmber,     0,     {0, 0},       0,    0,   1.9F,  0.35F},
    {EnemyHitWeakPoint, Spark,  12, kEmber,     0,     {11, 11},     1,    6,   0.28F, 0.55F},
    {EnemyDeflected,    Spark,   1, kSteel,     0,     {0, 0},       0,    0,   0.85F, 0.2F},
    {EnemyDeflected,    Drop,    7, kSteel,     0,     {11, 11},     0,    10,  0.18F, 0.25F},
    {EnemyAbsorbed,     Puff,    5, kSmoke,     0,     {2, 2},       1,    0,   0.28F, 0.5F},
    {EnemyBeaten,       Puff,    9, kSmoke,     0.7F,  {6, 5},       2,    -3,  0.55F, 0.8F},
    {EnemyBeaten,       Chip,   12, kSteel,     0.7F,  {8, 6},       6,    32,  0.17F, 1},
    {AllyGreeted,       Spark,   5, kLamplight, 1.5F,  {3, 2},       2,    -3,  0.15F, 0.7F},
    {AllyCranked,       Spark,   2, kLamplight, 0.7F,  {3, 3},       1,    6,   0.11F, 0.3F},
    {WallStopped,       Puff,   10, kDust,      0.2F,  {11, 1},      1,    0,   0.45F, 0.7F},
    {Diverted,          Spark,   8, kLilac,     0,     {5, 5},       1,    0,   0.2F,  0.5F},
  };
  // clang-format on
  return table;
}

std::span<const Jolt> jolts() {
  using enum EventKind;
  static const std::vector<Jolt> table{
      {Hurt, 0.1F, kDanger, 3},
      {Downed, 0.16F},
      {Caught, 0.04F, kLamplight, 4},
      {Revived, 0, kCream, 5},
      {CrateLanded, 0.07F},
      {Broke, 0.14F},
      {FireSplashed, 0.08F},
      {BurstPotion, 0.08F, kCream, 6},
      {Ricocheted, 0, kCream, 3},
      {StoneSplashed, 0, kSap, 4},
      {StoneCrumbled, 0.07F},
      {EnemyOpened, 0.16F},
      {EnemyHitWeakPoint, 0.08F, kEmber, 5},
      {EnemyBeaten, 0.1F},
      {WallMoved, 0.04F},
      {WallStopped, 0.08F},
  };
  return table;
}

}  // namespace handfast::render
