#include "io/files/gzip.h"

#include <gio/gio.h>

#include "data/helpers.h"

namespace mlpviz::testing {

// With zlib, through GIO.
std::string gzipped(std::string_view bytes) {
  GZlibCompressor* const compressor = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  std::string packed(bytes.size() + 1000, '\0');
  gsize read = 0;
  gsize written = 0;
  g_converter_convert(G_CONVERTER(compressor), bytes.data(), bytes.size(), packed.data(), packed.size(),
                      G_CONVERTER_INPUT_AT_END, &read, &written, nullptr);
  g_object_unref(compressor);
  return packed.substr(0, written);
}

TEST_CASE("gzip members are read one after another") {
  const std::string first = table_text("n", 90'000, [](int k) { return std::to_string(k); });
  CHECK(gunzip(gzipped(first) + gzipped("") + gzipped("end") + std::string(9, '\0'), 1'000'000) ==
        first + "end");
}

TEST_CASE("gzip data that is cut, damaged or too long is refused") {
  const std::string packed = gzipped(table_text("n", 50, [](int k) { return std::to_string(k); }));
  for (std::size_t length = 2; length < packed.size(); ++length)
    CHECK_THROWS_AS(gunzip(packed.substr(0, length), 1000), InputError);
  std::string damaged = packed;
  damaged[damaged.size() - 6] ^= 1;
  check_has(refusal_of([&] { gunzip(damaged, 1000); }), {"damaged"});
  CHECK_THROWS_AS(gunzip(packed + "trailing text", 1000), InputError);
  check_has(refusal_of([&] { gunzip(gzipped(std::string(1001, 'a')), 1000); }), {"limit of 1,000"});
}

}  // namespace mlpviz::testing
