#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "common/base/result.hpp"
#include "common/level/world.hpp"

namespace handfast::authoring {

class Workbench;

// Compiles one world again and again, and each time only the streets whose files have changed.
// Use it from one thread at a time.
class Compiler {
 public:
  // Takes what load_world() takes, and reads nothing yet.
  explicit Compiler(std::filesystem::path dir_or_map);
  Compiler(Compiler&&) noexcept;
  Compiler& operator=(Compiler&&) noexcept;
  ~Compiler();

  // From now on, a world holds no tune's bytes, but says where its file is.
  void leave_tunes_on_disk() { leaves_tunes_ = true; }

  // The error is the first fault. Either way, stale() is then false until a file changes.
  [[nodiscard]] Result<World> compile(std::vector<std::string>* warnings = nullptr);

  // Whether a file that the last compile read, or looked for, now differs. It costs one `stat` a
  // file. True before the first compile.
  [[nodiscard]] bool stale();

  // How many streets' maps the last compile had to read.
  [[nodiscard]] std::size_t maps_read() const;

  // These carry the work from one run of a program to the next. A cache that is missing or damaged
  // only costs time.
  void recall(const std::filesystem::path& cache_folder);
  [[nodiscard]] Result<> remember(const std::filesystem::path& cache_folder);

 private:
  std::filesystem::path dir_or_map_;
  std::unique_ptr<Workbench> bench_;
  bool leaves_tunes_ = false;
};

}  // namespace handfast::authoring
