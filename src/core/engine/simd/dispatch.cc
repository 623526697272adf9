// Highway compiles this file, and with it every -inl.h file, once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/simd/dispatch.cc"
#include <hwy/foreach_target.h>

#include "core/engine/evaluate.h"
#include "core/engine/simd/backend-inl.h"
#include "core/engine/simd/network_lanes-inl.h"
#include "core/engine/simd/online-inl.h"
#include "core/engine/simd/tiled-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

std::unique_ptr<Machine> build_machine(const Machine::Design& design) {
  if (design.layout == Layout::online) return std::make_unique<MachineFor<Online>>(design);
  if (design.layout == Layout::tiled) return std::make_unique<MachineFor<Tiled>>(design);
  return std::make_unique<MachineFor<NetworkLanes>>(design);
}

std::size_t count_network_lanes() { return NetworkLanes::kNetworks; }

Transfer transfer_at(Activation activation, float sum) {
  using V = Online::V;
  Transfer transfer{};
  with_activation<V>(activation, [&](auto f) {
    const V output = f.output(all<V>(sum));
    transfer = {hn::GetLane(output), hn::GetLane(f.slope(output, all<V>(0)))};
  });
  return transfer;
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mlpviz {

HWY_EXPORT(build_machine);
HWY_EXPORT(count_network_lanes);
HWY_EXPORT(transfer_at);

std::unique_ptr<Machine> Machine::build(const Design& design) {
  return HWY_DYNAMIC_DISPATCH(build_machine)(design);
}

std::size_t Machine::network_lanes() { return HWY_DYNAMIC_DISPATCH(count_network_lanes)(); }

std::vector<Transfer> transfer_of(Activation activation, std::span<const float> sums) {
  const FlushDenormals flush;
  std::vector<Transfer> transfers;
  transfers.reserve(sums.size());
  for (const float sum : sums) transfers.push_back(HWY_DYNAMIC_DISPATCH(transfer_at)(activation, sum));
  return transfers;
}

}  // namespace mlpviz
#endif
