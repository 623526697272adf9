// Answers a page's requests. page/types.d.ts has their forms.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mlpviz/picture.h"

namespace mlpviz {

struct Response {
  std::string json;
  std::vector<double> shapes;  // see shape_numbers.h
};

class Responder {
 public:
  // The measure must outlive it.
  Responder(std::string_view catalogue, const TextMeasure& measure);
  Responder(const Responder&) = delete;
  Responder& operator=(const Responder&) = delete;
  ~Responder();

  // A refusal becomes the response's `refusal`.
  Response respond(std::string_view text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mlpviz
