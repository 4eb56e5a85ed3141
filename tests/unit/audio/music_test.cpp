#include <SDL_rwops.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <future>
#include <numbers>
#include <thread>
#include <utility>

#include "client/audio/jukebox.hpp"
#include "common/os/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/audio/ogg.hpp"

namespace handfast::audio {
namespace {

using test::sine;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Samples = std::vector<float>;

std::size_t frame_at(double seconds) { return std::lround(seconds * kSampleRate); }

std::span<const float> between(const Samples& samples, double from, double to) {
  return std::span{samples}.subspan(frame_at(from), frame_at(to) - frame_at(from));
}

float peak_of(std::span<const float> samples) {
  float peak = 0;
  for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  return peak;
}

double level_of(std::span<const float> samples, double pitch) {
  double real = 0;
  double imaginary = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double angle = 2 * std::numbers::pi * pitch * static_cast<double>(i) / kSampleRate;
    real += samples[i] * std::cos(angle);
    imaginary += samples[i] * std::sin(angle);
  }
  return 2 * std::hypot(real, imaginary) / static_cast<double>(samples.size());
}

class Music : public testing::Test {
 protected:
  void write(const std::string& name, const Samples& samples, const std::vector<std::string>& tags,
             int rate = kSampleRate) {
    scratch.write("music/" + name + ".ogg", test::ogg_of(samples, rate, tags));
  }

  // As the game does, a frame at a time. Returns the left channel.
  Samples hear(const std::string& name, double seconds) {
    Samples heard;
    std::vector<Stereo> frame(kSampleRate / 60);
    while (heard.size() < frame_at(seconds)) {
      jukebox.keep_playing(name, nullptr);
      mixer.render(frame);
      for (const Stereo sample : frame) heard.push_back(sample.left);
    }
    return heard;
  }

  Warn warn() {
    return [this](const std::string& message) { warnings.push_back(message); };
  }

  test::Scratch scratch;
  std::vector<std::string> warnings;
  Mixer mixer;
  Jukebox jukebox{mixer, scratch.path(), warn()};
};

TEST_F(Music, LoopsAtItsTagsWithoutLosingASample) {
  // A different note after the loop's end would show if it were ever played.
  Samples samples = sine(440, 1, kSampleRate);
  std::ranges::copy(sine(1000, 0.25, kSampleRate), std::back_inserter(samples));
  write("tune", samples, {"LoopStart=12000", "LOOPLENGTH= 24000 "});

  Samples error = hear("tune", 3);
  std::ranges::transform(error, sine(440, 3, kSampleRate), error.begin(), std::minus{});
  // One sample early or late is an error of 0.029.
  EXPECT_LT(peak_of(between(error, 0.1, 3)), 0.015);
}

TEST_F(Music, LoopsWholeAndInTuneAtAnotherSampleRate) {
  write("tune", sine(300, 0.5, 22'050), {}, 22'050);
  const Samples heard = hear("tune", 2);
  EXPECT_NEAR(level_of(heard, 300), 0.5, 0.02);
  for (int period = 3; period < 600; ++period) {
    ASSERT_GT(peak_of(between(heard, period / 300.0, (period + 1) / 300.0)), 0.4) << period;
  }
}

TEST_F(Music, OneThatWasMissingPlaysOnceItIsThere) {
  EXPECT_EQ(peak_of(hear("tune", 2.5)), 0);
  write("tune", sine(440, 1, kSampleRate), {});
  EXPECT_GT(peak_of(hear("tune", 2.5)), 0.3);
  EXPECT_EQ(warnings.size(), 1);
}

TEST_F(Music, EndsOnItsLastSampleAndStaysSilent) {
  write("tune", sine(440, 0.73, kSampleRate), {"LOOPLENGTH=0"});
  const Samples heard = hear("tune", 2);
  EXPECT_GT(peak_of(between(heard, 0.728, 0.73)), 0.3);
  EXPECT_EQ(peak_of(between(heard, 0.73, 2)), 0);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Music, CrossFadesAtAnEvenPowerAndCanTurnBack) {
  write("low", sine(300, 1, kSampleRate), {});
  write("high", sine(700, 1, kSampleRate), {});
  hear("low", 0.5);
  const Samples away = hear("high", 1);
  EXPECT_NEAR(level_of(between(away, 0.9, 1), 300), 0.37, 0.02);
  EXPECT_NEAR(level_of(between(away, 0.9, 1), 700), 0.34, 0.02);
  const Samples back = hear("low", 1.5);
  EXPECT_NEAR(level_of(between(back, 1.1, 1.5), 300), 0.5, 0.02);
  EXPECT_LT(level_of(between(back, 1.1, 1.5), 700), 0.005);
  EXPECT_EQ(peak_of(between(hear("", 2.5), 2, 2.5)), 0);
}

TEST_F(Music, AMissingOrBrokenFileIsReportedOnce) {
  scratch.write("music/text.ogg", "OggS is all that this has of one");
  scratch.write("music/empty.ogg", "");
  for (const char* name : {"gone", "text", "empty", "gone", "text"}) {
    EXPECT_EQ(peak_of(hear(name, 0.1)), 0);
    jukebox.play_effect("lost", {});
  }
  EXPECT_THAT(warnings,
              ElementsAre(HasSubstr("gone.ogg: it cannot be opened"), HasSubstr("lost.ogg"),
                          HasSubstr("text.ogg: it is not an Ogg Vorbis file"),
                          HasSubstr("empty.ogg: it is not")));
}

TEST_F(Music, AFileDamagedInTheMiddlePlaysUpToThere) {
  std::string file = test::ogg_of(sine(440, 3, kSampleRate), kSampleRate, {});
  file.replace(file.size() * 3 / 4, 200, 200, 'x');
  scratch.write("music/tune.ogg", file);
  const Samples heard = hear("tune", 4);
  EXPECT_GT(peak_of(between(heard, 0, 0.5)), 0.4);
  EXPECT_EQ(peak_of(between(heard, 3, 4)), 0);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("tune.ogg: it is damaged")));
}

TEST_F(Music, ManyEffectsAtOnceNeverClip) {
  scratch.write("effects/loud.ogg", test::ogg_of(sine(440, 0.2, kSampleRate), kSampleRate, {}));
  for (int i = 0; i < 100; ++i) jukebox.play_effect("loud", {.pan = -1});
  const Samples heard = hear("", 0.5);
  EXPECT_GT(peak_of(heard), 0.9);
  EXPECT_LT(peak_of(heard), 1);
  EXPECT_EQ(peak_of(between(heard, 0.2, 0.5)), 0);
}

// A file on a disk that can be made to hang.
class SlowDisk {
 public:
  explicit SlowDisk(std::string file) : file_{std::move(file)} {}

  SDL_RWops* open() {
    SDL_RWops* source = SDL_AllocRW();
    source->hidden.unknown.data1 = this;
    source->seek = [](SDL_RWops* self, Sint64 offset, int whence) {
      return SDL_RWseek(of(self).memory_.get(), offset, whence);
    };
    source->read = [](SDL_RWops* self, void* to, std::size_t size, std::size_t count) {
      SlowDisk& disk = of(self);
      if (std::exchange(disk.hangs_next, false)) {
        disk.hung.set_value();
        disk.recovered.get_future().wait();
      }
      return SDL_RWread(disk.memory_.get(), to, size, count);
    };
    source->close = [](SDL_RWops* self) {
      SDL_FreeRW(self);
      return 0;
    };
    return source;
  }

  bool hangs_next = false;
  std::promise<void> hung;
  std::promise<void> recovered;

 private:
  static SlowDisk& of(SDL_RWops* source) {
    return *static_cast<SlowDisk*>(source->hidden.unknown.data1);
  }

  std::string file_;
  std::unique_ptr<SDL_RWops, int (*)(SDL_RWops*)> memory_{
      SDL_RWFromConstMem(file_.data(), static_cast<int>(file_.size())), SDL_RWclose};
};

TEST_F(Music, AFrameDoesNotWaitForADiskThatHangs) {
  SlowDisk disk{test::ogg_of(sine(440, 1, kSampleRate), kSampleRate, {})};
  mixer.start("slow", Tune::open("slow", disk.open()).value());
  disk.hangs_next = true;
  std::vector<Stereo> out(frame_at(3));  // which goes round the loop, and so must read
  std::thread speaker{[&] { mixer.render(out); }};
  disk.hung.get_future().wait();

  auto frame = std::async(std::launch::async, [&] {
    mixer.set_gains(0, 1);
    mixer.play(std::make_shared<Clip>(100, 0.5F), {.pan = -1});
    jukebox.keep_playing("", nullptr);
  });
  // Only a failure waits that long.
  EXPECT_EQ(frame.wait_for(std::chrono::seconds{20}), std::future_status::ready);
  disk.recovered.set_value();
  speaker.join();
  EXPECT_FLOAT_EQ(out.front().left, 0.5F) << "the effect is in the very block that was held up";
}

TEST_F(Music, AWorldsTuneThatWasLeftOnDiskPlaysFromThere) {
  const std::string file = test::ogg_of(sine(440, 1, kSampleRate), kSampleRate, {});
  Street street{.name = "lane", .size = {20_fx, 10_fx}, .path = Path{{.nodes = {{0, 0}, {20, 0}}}}};
  street.objects = {make_object(ObjectClass::Checkpoint, "start", {})};
  World world = World::assemble("w", {street},
                                {{"own.ogg", std::make_shared<Bytes>(file.begin(), file.end())}})
                    .value();
  const std::weak_ptr<const Bytes> bytes = world.find_media("own.ogg");
  world.leave_on_disk("own.ogg", scratch.write("cached", file).string());
  EXPECT_TRUE(bytes.expired());
  jukebox.keep_playing("own.ogg", &world);
  EXPECT_NEAR(level_of(hear("own.ogg", 0.5), 440), 0.5, 0.02);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Music, WithNoDeviceItWarnsAndGoesOn) {
  setenv("SDL_AUDIODRIVER", "no such driver", 1);
  Sound sound{scratch.path(), warn()};
  sound.follow_title();
  sound.play(MenuCue::Choose);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("there is no sound")));
}

TEST_F(Music, ReachesTheDeviceAndEndsThere) {
  write("dream", sine(440, 0.5, kSampleRate), {"LOOPLENGTH=0"});
  const auto raw = scratch / "device.raw";
  setenv("SDL_AUDIODRIVER", "disk", 1);
  setenv("SDL_DISKAUDIOFILE", raw.c_str(), 1);
  setenv("SDL_DISKAUDIODELAY", "2", 1);
  {
    Sound sound{scratch.path(), warn()};
    ASSERT_THAT(warnings, IsEmpty());
    sound.follow_title();
    const auto enough = std::filesystem::file_size(raw) + frame_at(1.5) * sizeof(Stereo);
    while (std::filesystem::file_size(raw) < enough) {
      sound.follow_title();
      std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
  }
  const Bytes bytes = os::read_file(raw, 1U << 28U).value();
  Samples both(bytes.size() / sizeof(float));
  std::memcpy(both.data(), bytes.data(), both.size() * sizeof(float));
  const auto sounding = std::ranges::count_if(both, [](float sample) { return sample != 0; });
  EXPECT_NEAR(static_cast<double>(sounding) / 2, kSampleRate / 2.0, 10);
}

class ShippedMusic : public testing::TestWithParam<const char*> {};

TEST_P(ShippedMusic, StreamsInLittleMemoryAtAnEvenLevelRoundItsLoop) {
  std::vector<Stereo> block(kSampleRate / 4);
  const std::size_t heap_before = mallinfo2().uordblks + mallinfo2().hblkhd;
  auto tune = Tune::open(test::source_path("assets/audio/music") / GetParam());
  ASSERT_TRUE(tune) << tune.error().message;
  // Longer than any piece.
  for (int quarter = 0; quarter < 4 * 90; ++quarter) {
    ASSERT_EQ(tune->read(block), block.size());
    float peak = 0;
    for (std::size_t i = 0; i < block.size(); i += 7)
      peak = std::max(peak, std::abs(block[i].left));
    ASSERT_LT(peak, 0.75) << quarter;
    ASSERT_GT(peak, 0.005) << quarter;
  }
  EXPECT_LT(mallinfo2().uordblks + mallinfo2().hblkhd, heap_before + (1U << 20U));
}

INSTANTIATE_TEST_SUITE_P(Each, ShippedMusic,
                         testing::Values("dream.ogg", "lamplight.ogg", "rooftops.ogg",
                                         "undercroft.ogg"));

}  // namespace
}  // namespace handfast::audio
