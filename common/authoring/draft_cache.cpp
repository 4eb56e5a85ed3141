#include "common/authoring/draft_cache.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "common/authoring/text.hpp"
#include "common/level/limits.hpp"
#include "common/level/street_blob.hpp"
#include "common/os/files.hpp"
#include "common/os/stamp.hpp"
#include "schemas/drafts_generated.h"

namespace handfast::authoring {
namespace {

namespace fs = std::filesystem;
using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

constexpr std::size_t kHashBytes = BlobHash{}.size();

// Drafts hold paths as they were given, which mean the same only from the same working folder.
fs::path cache_file(const fs::path& folder, const fs::path& world) {
  std::error_code ignored;
  const std::string key = fs::absolute(world, ignored).string() + '\n' + world.string();
  return folder / (hex_of(hash_blob(bytes_of(key))) + ".drafts");
}

BlobHash hash_in(const flatbuffers::Vector<std::uint8_t>& stored) {
  BlobHash hash{};
  std::copy_n(stored.data(), std::min<std::size_t>(stored.size(), kHashBytes), hash.begin());
  return hash;
}

Offset<drafted::Draft> write_draft(FlatBufferBuilder& builder, const StreetDraft& draft) {
  std::vector<Offset<drafted::Input>> inputs;
  for (const tiled::Input& input : draft.inputs) {
    const Bytes hash{input.hash.begin(), input.hash.end()};
    inputs.push_back(drafted::CreateInputDirect(builder, input.path.c_str(), &hash));
  }
  std::vector<Offset<drafted::Source>> sources;
  for (const auto& [name, source] : draft.sources) {
    sources.push_back(
        drafted::CreateSourceDirect(builder, name.c_str(), source.line, source.subject.c_str()));
  }
  std::vector<Offset<flatbuffers::String>> warnings;
  for (const std::string& line : draft.findings.warnings()) {
    warnings.push_back(builder.CreateString(line));
  }
  std::vector<Offset<flatbuffers::String>> images;
  for (const fs::path& file : draft.image_files)
    images.push_back(builder.CreateString(file.c_str()));
  std::vector<std::int32_t> cancels;
  for (const Box& box : draft.cancels) {
    cancels.insert(cancels.end(), {box.min.x.raw, box.min.y.raw, box.max.x.raw, box.max.y.raw});
  }
  const Bytes street = write_street_blob(draft.street);
  const Bytes edges_from{draft.edges_from.begin(), draft.edges_from.end()};
  return drafted::CreateDraftDirect(builder, draft.map_file.c_str(), &inputs, &warnings, &street,
                                    &cancels, &sources, &images, &edges_from);
}

std::optional<StreetDraft> read_draft(const drafted::Draft& stored) {
  auto street = read_street_blob({stored.street()->begin(), stored.street()->end()});
  if (!street) return std::nullopt;
  StreetDraft draft{.map_file = stored.map_file()->str(),
                    .is_street = true,
                    .is_complete = true,
                    .street = std::move(*street),
                    .edges_from = hash_in(*stored.edges_from())};
  for (const drafted::Input* input : *stored.inputs()) {
    draft.inputs.insert({input->path()->str(), hash_in(*input->hash())});
  }
  for (const drafted::Source* source : *stored.sources()) {
    draft.sources[source->object()->str()] = {draft.map_file.string(), source->line(),
                                              source->subject()->str()};
  }
  for (const auto* line : *stored.warnings()) draft.findings.warn(line->str());
  for (const auto* file : *stored.image_files()) draft.image_files.emplace_back(file->str());
  const auto point = [&](std::size_t at) {
    return Vec2{Fixed{stored.cancels()->Get(at)}, Fixed{stored.cancels()->Get(at + 1)}};
  };
  for (std::size_t at = 0; at + 3 < stored.cancels()->size(); at += 4) {
    draft.cancels.push_back({point(at), point(at + 2)});
  }
  return draft;
}

}  // namespace

Result<> save_drafts(const Drafts& drafts, const fs::path& folder, const fs::path& world) {
  const auto program = os::stamp_of_this_program();
  if (!program) return fail("this program cannot find its own file");
  FlatBufferBuilder builder;
  std::vector<Offset<drafted::Draft>> written;
  for (const auto& [name, draft] : drafts) {
    if (draft.findings.faults().empty()) written.push_back(write_draft(builder, draft));
  }
  const std::vector<std::int64_t> marks{program->marks.begin(), program->marks.end()};
  drafted::FinishDraftsBuffer(builder, drafted::CreateDraftsDirect(builder, &marks, &written));
  const ByteView body{builder.GetBufferPointer(), builder.GetSize()};
  const BlobHash hash = hash_blob(body);
  Bytes bytes(kHashBytes + body.size());
  std::ranges::copy(body, std::ranges::copy(hash, bytes.begin()).out);
  return os::write_file(cache_file(folder, world), bytes);
}

Drafts load_drafts(const fs::path& folder, const fs::path& world) {
  const auto program = os::stamp_of_this_program();
  const auto bytes = os::read_file(cache_file(folder, world), 2 * kMaxPackBytes);
  if (!program || !bytes || bytes->size() <= kHashBytes) return {};
  const ByteView body = ByteView{*bytes}.subspan(kHashBytes);
  flatbuffers::Verifier verifier{body.data(), body.size()};
  if (!std::ranges::equal(hash_blob(body), ByteView{*bytes}.first(kHashBytes)) ||
      !drafted::VerifyDraftsBuffer(verifier)) {
    return {};
  }
  const drafted::Drafts& stored = *drafted::GetDrafts(body.data());
  if (!std::equal(program->marks.begin(), program->marks.end(), stored.program()->begin(),
                  stored.program()->end())) {
    return {};
  }
  Drafts drafts;
  for (const drafted::Draft* entry : *stored.drafts()) {
    if (auto draft = read_draft(*entry)) {
      std::string name = draft->street.name;
      drafts.emplace(std::move(name), std::move(*draft));
    }
  }
  return drafts;
}

}  // namespace handfast::authoring
