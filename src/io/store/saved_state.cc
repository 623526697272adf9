#include "io/store/saved_state.h"

#include <glib.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "io/files/files.h"

namespace mlpviz {
namespace {

constexpr std::string_view kReadMe =
    "The run or sweep in the folder above is not finished. Unless it is still going,\n\n"
    "    mlpviz resume FOLDER\n\n"
    "goes on from the state that is saved here, and then removes it.\n";

[[noreturn]] void fail_to_write(const std::filesystem::path& file) {
  fail_output("cannot write {}: {}", file.string(), std::strerror(errno));
}

std::optional<std::string> checksum_of_description(const std::filesystem::path& file) {
  std::error_code unreadable;
  if (!is_regular_file(file, unreadable)) return std::nullopt;
  return Checksum().add(read_file(file, std::numeric_limits<std::size_t>::max())).text();
}

void write_state_file(const std::filesystem::path& file, Json document, bool durably) {
  document.update(new_document("state"));
  std::string bytes;
  Json::to_cbor(document, bytes);
  bytes += Checksum().add(bytes).text();
  if (!durably) return write_file(file, bytes);
  const auto flags =
      static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE);
  g_autoptr(GError) error = nullptr;
  if (g_file_set_contents_full(file.c_str(), bytes.data(), std::ssize(bytes), flags, 0666, &error) == FALSE)
    fail_output("cannot write {}: {}", file.string(), error->message);
}

Json read_state_file(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, std::numeric_limits<std::size_t>::max());
  const std::string_view cbor(bytes.data(), bytes.size() - std::min(bytes.size(), Checksum().text().size()));
  if (!bytes.ends_with(Checksum().add(cbor).text()))
    refuse("{} is damaged or cut short, as its checksum differs", file.string());
  Json document = Json::from_cbor(cbor, /*strict=*/true, /*allow_exceptions=*/false);
  if (!document.is_object()) refuse("{} is no state of mlpviz", file.string());
  with_context(file.string(), [&] { check_document(document, "state"); });
  return document;
}

}  // namespace

SavedState::SavedState(std::filesystem::path folder, std::string_view description)
    : folder_(std::move(folder)),
      description_(description),
      place_(exists(folder_ / kStateFolder) ? folder_ / kStateFolder : folder_),
      found_written_(time_written()) {}

void SavedState::read() {
  const std::filesystem::path file = place_ / kStateFile;
  if (!exists(file)) return;
  try {
    document_ = read_state_file(file);
    check_files();
  } catch (const InputError& error) {
    refuse("{}. Nothing was changed. Without {}, `mlpviz resume` does the work from its start.", error.what(),
           file.string());
  }
}

void SavedState::check_files() const {
  const auto refuse_changed = [](const std::filesystem::path& file) {
    refuse(
        "{} is not as it was when the state was saved: it is edited or damaged, or the state is another "
        "run's",
        file.string());
  };
  const Names allowed = required(document_, "descriptions");
  const auto own = checksum_of_description(folder_ / description_);
  if (own && !std::ranges::contains(allowed, *own)) refuse_changed(folder_ / description_);
  for (const auto& file : required(document_, "files").items()) {
    Checksum found;
    read_blocks(file.key(), [&](std::string_view block) { found.add(block); });
    if (file.value().at("checksum") != found.text()) refuse_changed(place_ / file.key());
  }
}

Json SavedState::take(const std::string& key) { return std::exchange(document_[key], {}); }

void SavedState::read_blocks(const std::string& name, const std::function<void(std::string_view)>& take_block,
                             std::size_t size) const {
  const Json files = document_.value("files", Json());
  if (!files.contains(name)) return;
  std::ifstream file(place_ / name, std::ios::binary);
  std::string block;
  for (std::uint64_t left = files[name].at("length"); left > 0; left -= block.size()) {
    block.resize(std::min<std::uint64_t>(left, size));
    if (!file.read(block.data(), std::ssize(block)))
      refuse("{} is missing or cut short, or the state is another run's", (place_ / name).string());
    take_block(block);
  }
}

std::filesystem::file_time_type SavedState::time_written() const {
  std::error_code missing;
  return std::max(last_write_time(folder_ / kStateFolder / kStateFile, missing),
                  last_write_time(folder_ / description_, missing));
}

void SavedState::check_is_current() const {
  if (time_written() != found_written_)
    refuse("another mlpviz has just written to {}; try again", folder_.string());
}

StateWriter::StateWriter(StagedFolder& folder, std::string_view description, std::string_view text)
    : folder_(folder), place_(folder.draft() / kStateFolder), descriptions_{Checksum().add(text).text()} {
  if (const auto present = checksum_of_description(folder.path() / description))
    descriptions_.push_back(*present);
  create_directory(place_);
  write_file(place_ / "README.txt", kReadMe);
}

void StateWriter::append(const std::string& name, std::string_view bytes) {
  auto found = files_.find(name);
  if (found == files_.end())
    found =
        files_.emplace(name, GrowingFile{{std::fopen((place_ / name).c_str(), "wbe"), std::fclose}}).first;
  GrowingFile& file = found->second;
  if (!file.stream || std::fwrite(bytes.data(), 1, bytes.size(), file.stream.get()) != bytes.size())
    fail_to_write(place_ / name);
  file.length += bytes.size();
  file.checksum.add(bytes);
}

void StateWriter::write(Json content, bool durably) {
  content["descriptions"] = descriptions_;
  for (const auto& [name, file] : files_) {
    if (std::fflush(file.stream.get()) != 0 || (durably && fsync(fileno(file.stream.get())) != 0))
      fail_to_write(place_ / name);
    content["files"][name] = file.extent();
  }
  write_state_file(place_ / kStateFile, std::move(content), durably);
}

void StateWriter::begin(Json content) {
  write(std::move(content), folder_.is_resumed());
  folder_.install_state();
  place_ = home();
}

void StateWriter::save(Json content) {
  write(std::move(content), true);
  folder_.keep_state();
}

void StateWriter::copy_to_draft(const std::string& name) {
  if (std::fflush(files_.at(name).stream.get()) != 0) fail_to_write(place_ / name);
  std::error_code failure;
  copy_file(place_ / name, folder_.draft() / name, failure);
  if (failure) fail_output("cannot write {}: {}", (folder_.path() / name).string(), failure.message());
}

void StateWriter::write_final(Json content, const Names& names) {
  content["descriptions"] = Names{descriptions_.front()};
  for (const std::string& name : names) content["files"][name] = files_.at(name).extent();
  write_state_file(folder_.draft() / kStateFile, std::move(content), false);
}

}  // namespace mlpviz
