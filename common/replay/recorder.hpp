#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "common/replay/records.hpp"
#include "common/replay/scribe.hpp"

namespace handfast::replay {

// A pack as a record, which is on disk if it is long. Every room of a server shares one.
using Stage = std::shared_ptr<const os::Spool>;
Stage stage_of(const Pack& pack);

// Gathers one file's ticks into chapters, and hands each to a scribe, which must outlive it.
class Recorder {
 public:
  // The scribe creates the file, so even that cannot hold up the caller.
  Recorder(Scribe& scribe, const std::filesystem::path& path);
  Recorder(Scribe& scribe, os::GrowingFile file);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // The world of the states that follow. It must come before the first.
  void set_stage(Stage stage, Epoch epoch = 0);
  // The tick need not follow the last one.
  void add(const State& state, const std::optional<TickInputs>& inputs = std::nullopt,
           std::span<const Event> events = {});

 private:
  void end_chapter();

  Scribe& scribe_;
  std::shared_ptr<Scribe::Scroll> scroll_ = std::make_shared<Scribe::Scroll>();
  Stage stage_;
  Epoch epoch_ = 0;
  bool is_stage_written_ = false;
  std::vector<Frame> chapter_;
};

}  // namespace handfast::replay
