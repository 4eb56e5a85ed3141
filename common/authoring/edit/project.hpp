#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/edit/map_file.hpp"
#include "common/base/result.hpp"
#include "common/math/path.hpp"

namespace handfast::edit {

// A map is named by its street, and the plan by this.
constexpr std::string_view kPlan{};

struct ObjectRef {
  std::string map;
  ItemId id = 0;

  bool operator==(const ObjectRef&) const = default;
};

// A street as the plan has it.
struct PlanStreet {
  std::string name;
  ItemPtr line;                      // on the plan; null for a lone map
  std::shared_ptr<const Path> path;  // as drawn, before the compiler moves its start to a seam
  double height = 0;
  std::string next;
  std::filesystem::path file;

  [[nodiscard]] ObjectRef ref() const { return {std::string{kPlan}, line ? line->id : 0}; }
};

// Every map at one moment. It never changes, so another thread may read it.
struct Snapshot {
  std::filesystem::path main_file;                  // the plan, or the lone map
  std::map<std::string, MapPtr, std::less<>> maps;  // by path
  std::uint64_t revision = 0;
};

// An open world: its maps, their history, and how they stand to the files on disk.
class Project {
 public:
  // Takes a world's folder, its plan or a lone map. A street whose map cannot be read has none.
  [[nodiscard]] static Result<Project> open(const std::filesystem::path& dir_or_map);
  // An unsaved plan with no streets, for a folder that has none. See also new_world().
  [[nodiscard]] static Result<Project> blank(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& main_file() const { return main_file_; }
  [[nodiscard]] std::filesystem::path folder() const { return main_file_.parent_path(); }
  [[nodiscard]] bool has_plan() const { return has_plan_; }
  // These last until the next change. A MapPtr or an ItemPtr may be kept.
  [[nodiscard]] std::span<const PlanStreet> streets() const { return streets_; }
  [[nodiscard]] const PlanStreet* street(std::string_view name) const;
  // Null if there is none.
  [[nodiscard]] MapPtr map(std::string_view name) const;
  [[nodiscard]] ItemPtr item(const ObjectRef& ref) const;
  // The same, with an error that says why.
  [[nodiscard]] Result<PlanStreet> need_street(std::string_view name) const;
  [[nodiscard]] Result<MapPtr> need_map(std::string_view name) const;
  [[nodiscard]] Result<ItemPtr> need_item(const ObjectRef& ref) const;
  // Rises with every change, undo and redo.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] Snapshot snapshot() const;

  // Makes all that `work` puts one step of the history, or takes it back if `work` fails. Inside
  // another change or a gesture, it is part of that step.
  [[nodiscard]] Result<> change(std::string_view label, const std::function<Result<>()>& work);
  // These two are for the work of a change.
  void put(MapFile map);
  void drop(const std::filesystem::path& file);
  // The map in that file, which is read if no street has it yet. Null if there is no such file.
  [[nodiscard]] Result<MapPtr> load(const std::filesystem::path& file);

  // A drag is a gesture: all its changes are one step.
  void begin_gesture(std::string_view label);
  // Takes back its changes so far. Call it before each move of a drag that may cut something off.
  void rewind_gesture();
  void end_gesture();
  [[nodiscard]] bool in_gesture() const { return in_gesture_; }

  // Both end a gesture first, and say whether there was a step to take.
  bool undo();
  bool redo();
  // Empty if there is no such step.
  [[nodiscard]] std::string_view undo_label() const;
  [[nodiscard]] std::string_view redo_label() const;

  // Those that save() would write or remove.
  [[nodiscard]] std::vector<std::filesystem::path> unsaved() const;
  // Each file is replaced atomically, the plan last. If someone else has changed one of them, or
  // one is read-only, nothing is written. Returns how many it wrote or removed.
  [[nodiscard]] Result<std::size_t> save();

  // Maps that someone else has changed since they were read or saved, or whose tilesets or
  // templates they have. It costs one `stat` a file.
  [[nodiscard]] std::vector<std::filesystem::path> changed_on_disk();
  // Settles one of those by taking the disk's, which can be undone. If only a tileset or a template
  // has changed, the map keeps its edits and its history.
  [[nodiscard]] Result<> reload(const std::filesystem::path& file);
  // Or by letting the next save overwrite it.
  void keep_mine(const std::filesystem::path& file);

  // A map that is not saved, as recovery.hpp keeps it.
  struct Unsaved {
    std::filesystem::path file;
    MapPtr map;         // null if the file is to be removed
    BlobHash based_on;  // what the disk held, or zero for nothing
  };
  [[nodiscard]] std::vector<Unsaved> unsaved_work() const;
  // One step. A file that no longer holds what its work was based on counts as changed on disk.
  void restore(std::span<const Unsaved> work);

 private:
  struct File {
    MapPtr now;
    MapPtr saved;              // what the disk holds, if that is known
    BlobHash on_disk{};        // zero if there is no file
    std::string problem;       // why it could not be read
    bool is_disputed = false;  // the disk holds something that is neither of those maps

    [[nodiscard]] bool is_saved() const { return now == saved && !is_disputed; }
  };
  struct Swap {
    std::string file;
    MapPtr other;  // what undo or redo puts in the place of the map there
  };
  struct Step {
    std::string label;
    std::vector<Swap> swaps;
  };

  Project() = default;

  File& read(const std::filesystem::path& file);
  void replace(const std::filesystem::path& file, MapPtr map);
  void take_back_to(std::size_t swaps);
  void close_step();
  bool travel(std::vector<Step>& from, std::vector<Step>& to);
  void list_streets();
  [[nodiscard]] PlanStreet street_from(const ItemPtr& line);
  [[nodiscard]] MapPtr map_in(const std::filesystem::path& file) const;

  std::filesystem::path main_file_;
  bool has_plan_ = true;
  std::map<std::string, File, std::less<>> files_;
  std::vector<PlanStreet> streets_;
  std::map<std::string, std::size_t, std::less<>> street_indices_;
  std::uint64_t revision_ = 1;

  Step open_;
  int depth_ = 0;  // of changes
  bool in_gesture_ = false;
  std::vector<Step> done_;
  std::vector<Step> undone_;
  tiled::Watch watch_;
};

}  // namespace handfast::edit
