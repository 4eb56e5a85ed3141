#pragma once

#include <array>

#include "common/base/time.hpp"
#include "common/math/drag.hpp"
#include "common/math/vec2.hpp"

// Every number that sets how the game feels. Lengths are in tiles, speeds in tiles a tick, and
// accelerations in tiles a tick, each tick. docs/moves.md has the figures that they add up to.

namespace handfast::tuning {

// The body.
constexpr Vec2 kRunnerSize{0.75_fx, 1.5_fx};
constexpr Fixed kShoulderHeight = 1_fx;
constexpr Fixed kRunnerStep = 0.4_fx;       // the highest bump that is walked over
constexpr Fixed kRunnerSteepest = 1.25_fx;  // rise over run

// Running. The drag balances the drive at kRunSpeed.
constexpr Fixed kRunSpeed = 0.15_fx;
constexpr Fixed kRunDrive = 0.0444_fx;
constexpr Drag kRunDrag{0.17_fx, 0.3_fx};
constexpr Fixed kAirSteering = 0.012_fx;
constexpr Fixed kFlyingSteering = 0.007_fx;
constexpr Fixed kFlyingDrift = 0.08_fx;  // the thrower aims; the one in flight only corrects

struct Footing {
  Fixed traction;  // the share of drive and drag that takes hold
  Fixed friction;  // speed lost each tick; a runner's drive makes up for stone's
};
// By Material: stone, grass, sand, ice.
constexpr std::array<Footing, 4> kFootings{
    {{1_fx, 0.004_fx}, {0.8_fx, 0.006_fx}, {1_fx, 0.016_fx}, {0.1_fx, 0.0002_fx}}};

// Jumping and falling.
constexpr Fixed kGravity = 0.0163_fx;
constexpr Drag kFallDrag{0_fx, 0.055_fx};
constexpr Fixed kJumpSpeed = 0.334_fx;
constexpr int kJumpCutGravities = 3;   // while rising with the button up
constexpr Fixed kApexSpeed = 0.03_fx;  // below it, a held jump feels half the gravity
constexpr Ticks kGrace = 6;            // to jump after leaving a ledge
constexpr Ticks kBuffer = 8;           // to press jump before landing
constexpr Ticks kBoostTicks = 10;      // to take a throw's or a platform's speed into a jump
constexpr Fixed kBoostKept = 0.8_fx;   // of a landing's spare speed, so that hops wind down
constexpr Fixed kCornerCorrection = kRunnerSize.x / 2;
constexpr Ticks kDropTicks = 10;  // ignoring the floor, ledge or ladder just left

// Walls, ledges and ladders.
constexpr Fixed kWallSlideSpeed = 0.06_fx;
constexpr Fixed kWallJumpReach = 0.2_fx;
constexpr Vec2 kWallJump{0.17_fx, -0.31_fx};
constexpr Ticks kWallJumpTicks = 9;    // without steering
constexpr Fixed kLedgeReach = 1.5_fx;  // above the feet, in the air
constexpr Fixed kStandingLedgeReach = 2.125_fx;
constexpr Fixed kVaultHeight = 0.875_fx;  // a lower ledge is climbed without hanging first
constexpr Ticks kLedgePause = 6;          // hanging, before pressing on climbs
constexpr Fixed kMantleSpeed = 0.14_fx;
constexpr Fixed kLadderSpeed = 0.1_fx;

// Taking hands. The delays hide lag: each announces a move before it happens.
constexpr Ticks kStanceOutlasts = 12;
constexpr Ticks kReachTicks = 15;
constexpr Ticks kWindUpTicks = 18;
constexpr Ticks kLinkedDelay = 6;
constexpr Ticks kRelinkTicks = 24;     // after parting
constexpr Fixed kReach = 2.5_fx;       // from shoulder to shoulder, or to a lowered hand
constexpr Fixed kCatchAttempt = 5_fx;  // offering in the air this near counts as trying
constexpr Fixed kSlipDistance = 3.5_fx;

// Hand in hand.
constexpr Fixed kLinkedSpacing = 1.1_fx;
constexpr Fixed kLinkedSlack = 0.2_fx;
constexpr Fixed kLinkedTraction = 0.5_fx;
constexpr Fixed kArmPull = 0.25_fx;  // the furthest that arms drag a body in a tick
constexpr Fixed kLeapSpeed = 0.345_fx;
constexpr Fixed kLiftHeight = 0.9_fx;
constexpr Fixed kThrowFromAside = 0.6_fx;
constexpr Fixed kCarrySteer = 0.8_fx;

// Hanging from the partner.
constexpr Fixed kKneelSearch = 1.25_fx;  // how far off an edge may be
constexpr Fixed kKneelDrop = 1.6_fx;     // and how deep it must be
constexpr Fixed kKneelShuffle = 0.08_fx;
constexpr Vec2 kLoweredHand{0.45_fx, 0.2_fx};  // from the kneeling runner's feet
constexpr Fixed kLoweredReach = 0.4_fx;        // how much further it stretches down for a catch
constexpr Fixed kHangLength = 0.9_fx;
constexpr Fixed kSwingPush = 0.004_fx;
constexpr Fixed kSwingDamping = 0.985_fx;
constexpr Fixed kHaulAcceleration = 0.008_fx;
constexpr Fixed kHaulSpeed = 0.15_fx;
constexpr Ticks kHaulTimeout = 75;

// Launches, to the right.
constexpr Vec2 kThrowUp{0.03_fx, -0.445_fx};
constexpr Vec2 kThrowArc{0.16_fx, -0.43_fx};
constexpr Vec2 kThrowFar{0.26_fx, -0.34_fx};
constexpr Vec2 kThrowGentle{0.15_fx, -0.15_fx};
constexpr Vec2 kFling{0.12_fx, -0.3_fx};  // plus the swing's speed
constexpr Vec2 kSling{0.26_fx, -0.34_fx};
constexpr Fixed kSlingGain = 1.3_fx;  // times the pair's speed
constexpr Fixed kSlingLeastSpeed = 0.08_fx;
constexpr Fixed kTopSpeed = 1_fx;

// Props.
constexpr Fixed kUseReach = 1.1_fx;
constexpr Fixed kPushSpeed = 0.075_fx;
constexpr Fixed kPushSpeedWithHelp = 0.1_fx;
constexpr Fixed kCrateAcceleration = 0.01_fx;
constexpr int kCrateFriction = 3;  // times the footing's
constexpr Fixed kCrateStep = 0.2_fx;
constexpr Fixed kCrateSteepest = 0.75_fx;
constexpr Fixed kNudge = 1.25_fx;  // the furthest that a squeezed body is moved clear
constexpr Ticks kTreeFallTicks = 50;
constexpr Ticks kBridgeExtendTicks = 60;
constexpr Ticks kBridgeSwingTicks = 30;  // from a cut until it hangs as a ladder
constexpr Fixed kRiderWeight = 3_fx;     // a whole bridge weighs 1
constexpr Fixed kLoadChange = 0.3_fx;    // the most that a joint's weight changes in a tick
constexpr Fixed kBridgeRise = 0.4_fx;    // the most that its planks rise in a tick

// Harm.
constexpr int kHealth = 3;
constexpr Vec2 kKnockBack{0.12_fx, -0.24_fx};
constexpr Ticks kReelTicks = 18;
constexpr Ticks kSafeTicks = 75;    // after a hit
constexpr Fixed kFallDepth = 3_fx;  // below the map
constexpr Ticks kRespawnTicks = 30;
constexpr Vec2 kCheckpointSize{1_fx, 4.5_fx};

// Streets.
constexpr Fixed kWakeDistance = 28_fx;  // from a seam: further than a camera sees
constexpr Ticks kSleepTicks = 5 * kTicksPerSecond;

}  // namespace handfast::tuning
