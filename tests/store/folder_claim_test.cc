#include "io/store/folder_claim.h"

#include <doctest/doctest.h>

#include "io/files/files.h"
#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("a folder that another machine writes to is refused, and taken once that command has ended") {
  const Shell shell;
  {
    FolderClaim first;
    first.create(shell / "here");
    first.lock();
    write_file(first.draft() / "weights.json", "live");
    // As NFS shows it to a second machine: the same draft, in a folder whose own lock is free.
    shell.output("mkdir there; mv here/.mlpviz-draft there; cd there/.mlpviz-draft; mv * first-machine");
    shell.check_refuses("mlpviz train --problem or --frames none --out there", "another mlpviz is writing");
    CHECK(shell.read("there/.mlpviz-draft/first-machine/weights.json") == "live");
  }
  shell.output("mlpviz train --problem or --frames none --out there");
  CHECK_FALSE(exists(shell / "there/.mlpviz-draft"));
}

TEST_CASE("a link in the place of the draft is removed, and not followed") {
  const Shell shell;
  shell.write("mine/notes.txt", "mine");
  shell.output(
      "mkdir run; ln -s ../mine run/.mlpviz-draft; mlpviz train --problem or --frames none --out run");
  CHECK(shell.output("ls -A mine") == "notes.txt\n");
}

}  // namespace mlpviz::testing
