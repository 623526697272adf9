#include <doctest/doctest.h>

#include "core/base/error.h"
#include "io/files/csv.h"
#include "io/store/staged_folder.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

using Listing = std::vector<std::string>;

void write_staged(const StagedFolder& folder, const Listing& names, std::string_view content) {
  for (const std::string& name : names) {
    create_directories((folder.draft() / name).parent_path());
    write_file(folder.draft() / name, content);
  }
}

void commit_files(const std::filesystem::path& out, const Listing& names, std::string_view content) {
  StagedFolder folder(out, true, "run");
  write_staged(folder, names, content);
  folder.commit();
}

}  // namespace

TEST_CASE("CSV keeps text as text, in both dialects") {
  const auto row = [](CsvDialect dialect) {
    Csv csv(dialect);
    csv.text("a,b")
        .text("say \"hi\"")
        .text("=1+1")
        .text("@x")
        .text("-1")
        .text("-")
        .number(0.1F)
        .number(-0.0)
        .count(7)
        .end_row();
    return csv.take();
  };
  CHECK(row(CsvDialect::standard) == "\"a,b\",\"say \"\"hi\"\"\",'=1+1,'@x,-1,-,0.1,0,7\n");
  CHECK(row(CsvDialect::excel_eu) == "a,b;\"say \"\"hi\"\"\";'=1+1;'@x;-1;-;0,1;0;7\n");
}

TEST_CASE("without a commit a staged folder leaves nothing, and an earlier run is intact") {
  const Shell place;
  write_staged(StagedFolder(place / "a/b", false, "run"), {"x.csv"}, "new");
  CHECK(place.listing().empty());

  commit_files(place / "out", {"x.csv"}, "old");
  write_staged(StagedFolder(place / "out", true, "run"), {"x.csv"}, "new");
  CHECK(place.listing() == Listing{"out", "out/.mlpviz-files", "out/x.csv"});
  CHECK(place.read("out/x.csv") == "old");
}

TEST_CASE("overwriting removes all of the earlier run's files and no others") {
  const Shell place;
  commit_files(place / "out", {"x.csv", "frames/0000.png", "old/0000.svg"}, "old");
  place.write("out/frames/notes.txt", "mine");
  CHECK_THROWS_AS(StagedFolder(place / "out", false, "run"), InputError);
  commit_files(place / "out", {"x.csv"}, "new");
  CHECK(place.listing() ==
        Listing{"out", "out/.mlpviz-files", "out/frames", "out/frames/notes.txt", "out/x.csv"});
  CHECK(place.read("out/x.csv") == "new");

  CHECK_THROWS_AS(StagedFolder(place / "out", true, "run").check_free(Listing{"frames/notes.txt"}),
                  InputError);
  CHECK(place.read("out/frames/notes.txt") == "mine");
  CHECK(place.read("out/x.csv") == "new");
  CHECK_THROWS_AS(StagedFolder(place / "out", true, "run", {place / "out/../out/x.csv"}), InputError);
}

TEST_CASE("a folder that holds only an earlier run is exchanged whole, also behind a link") {
  const Shell place;
  commit_files(place / "out", {"x.csv", "frames/0000.png"}, "old");
  permissions(place / "out", std::filesystem::perms::owner_all);
  create_directory_symlink(place / "out", place / "link");
  const std::string inode = place.output("stat -c %i out");
  commit_files(place / "link", {"y.csv"}, "new");
  CHECK(place.listing() == Listing{"link", "out", "out/.mlpviz-files", "out/y.csv"});
  CHECK(place.read("link/.mlpviz-files") == "y.csv\n");
  CHECK(place.output("stat -c %i out") != inode);
  CHECK(place.output("stat -c %a out") == "700\n");
}

TEST_CASE("a list of files that points out of its folder is not followed") {
  const Shell place;
  const auto outside = place.write("elsewhere/kept.txt", "mine");
  place.write("out/.mlpviz-files", "../elsewhere/kept.txt\nlink/kept.txt\n" + outside.string() + "\n");
  create_directory_symlink(outside.parent_path(), place / "out/link");
  commit_files(place / "out", {"x.csv"}, "new");
  CHECK(place.read("elsewhere/kept.txt") == "mine");
}

TEST_CASE("one command at a time writes to a folder, and a killed one's draft is no obstacle") {
  const Shell place;
  place.write("out/.mlpviz-draft/half.csv", "1,2");
  StagedFolder first(place / "out", false, "run");
  write_staged(first, {"x.csv"}, "first");
  CHECK_THROWS_AS(StagedFolder(place / "out", true, "run"), InputError);
  first.commit();
  CHECK(place.read("out/x.csv") == "first");
  CHECK_FALSE(exists(place / "out/half.csv"));
}

}  // namespace mlpviz::testing
