#include "io/store/saving.h"

#include <new>

#include "core/base/error.h"

namespace mlpviz {

void save_before(const std::function<void()>& work, StagedFolder& folder, std::string_view what,
                 std::string_view advice, const Monitor& monitor) {
  const std::filesystem::path home = folder.save();
  // A command that is killed cannot say so afterwards.
  if (home != folder.path())
    monitor.note(fmt::format("{} waits in {} until its folder is complete.", what, home.string()));
  const auto fail = [&](std::string_view cause) {
    fail_output("{}\n{} is kept in {}, without pictures{}.", cause, what, home.string(), advice);
  };
  try {
    work();
  } catch (const std::bad_alloc&) {
    fail("there is not enough memory; try a smaller --size or fewer --threads");
  } catch (const std::exception& failure) {
    fail(failure.what());
  }
}

}  // namespace mlpviz
