// The support for `throw` and `catch` that Debian's libraries for WebAssembly are built without. The browser
// unwinds the stack; what remains is to find the handler in the compiler's tables (Itanium C++ ABI). It
// serves exceptions that derive from std::exception alone, which all of ours and our libraries' do.
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <typeinfo>
#include <vector>

__asm__(".globl __cpp_exception\n.tagtype __cpp_exception i32\n__cpp_exception:");

namespace {

// It lies just before the thrown object.
struct alignas(16) Thrown {
  const std::type_info* type = nullptr;
  void* (*destroy)(void*) = nullptr;
  bool rethrown = false;
};

std::vector<Thrown*> being_handled;

// How the ABI describes a class with one base.
struct DerivedType {
  const void* vtable;
  const char* name;
  const std::type_info* base;
};

bool catches(const std::type_info* handler, const std::type_info* type) {
  while (type != handler && type != &typeid(std::exception))
    type = reinterpret_cast<const DerivedType*>(type)->base;
  return handler == nullptr || type == handler;
}

// LEB128
std::int32_t next_number(const std::uint8_t*& bytes, bool is_signed = false) {
  std::int32_t number = 0;
  int bits = 0;
  do {
    number |= (*bytes & 0x7f) << bits;
    bits += 7;
  } while ((*bytes++ & 0x80) != 0);
  return is_signed && (bytes[-1] & 0x40) != 0 ? number - (1 << bits) : number;
}

// The number of the first handler at this landing pad that takes the type, or 0.
std::int32_t selector_for(const std::type_info* type, const std::uint8_t* table, std::int32_t landing_pad) {
  constexpr std::uint8_t kOmitted = 0xff;
  if (table[1] == kOmitted) return 0;
  table += 2;
  const std::int32_t to_types = next_number(table);
  const auto* const types = reinterpret_cast<const std::type_info* const*>(table + to_types);
  ++table;
  const std::int32_t to_actions = next_number(table);
  const std::uint8_t* const actions = table + to_actions;
  std::int32_t first = 0;
  for (std::int32_t pad = 0; pad <= landing_pad; ++pad) {
    next_number(table);
    first = next_number(table);
  }
  if (first == 0) return 0;
  for (const std::uint8_t* action = actions + first - 1;;) {
    const std::int32_t handler = next_number(action, true);
    if (handler > 0 && catches(types[-handler], type)) return handler;
    const std::uint8_t* const link = action;
    const std::int32_t onward = next_number(action, true);
    if (onward == 0) return 0;
    action = link + onward;
  }
}

}  // namespace

extern "C" {

struct LandingPad {
  std::int32_t index;
  const std::uint8_t* table;
  std::int32_t selector;
} __wasm_lpad_context;

int _Unwind_CallPersonality(void* object) {
  LandingPad& pad = __wasm_lpad_context;
  pad.selector = selector_for(static_cast<Thrown*>(object)[-1].type, pad.table, pad.index);
  return 0;
}

void* __cxa_allocate_exception(std::size_t size) {
  auto* const thrown = static_cast<Thrown*>(std::malloc(sizeof(Thrown) + size));
  return thrown + 1;
}
void __cxa_free_exception(void* object) { std::free(static_cast<Thrown*>(object) - 1); }

void __cxa_throw(void* object, void* type, void* (*destroy)(void*)) {
  static_cast<Thrown*>(object)[-1] = {static_cast<const std::type_info*>(type), destroy};
  __builtin_wasm_throw(0, object);
}

void __cxa_rethrow() {
  being_handled.back()->rethrown = true;
  __builtin_wasm_throw(0, being_handled.back() + 1);
}

void* __cxa_begin_catch(void* object) {
  being_handled.push_back(static_cast<Thrown*>(object) - 1);
  being_handled.back()->rethrown = false;
  return object;
}

void __cxa_end_catch() {
  Thrown* const thrown = being_handled.back();
  being_handled.pop_back();
  if (thrown->rethrown) return;
  if (thrown->destroy != nullptr) thrown->destroy(thrown + 1);
  __cxa_free_exception(thrown + 1);
}
}
