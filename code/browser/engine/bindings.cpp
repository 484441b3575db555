// The module's one function.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "host.hpp"

namespace qproof::browser {
namespace {

using emscripten::val;

// The second of a pair may be bytes as well as text.
Pairs pairs_of(const val& list) {
  Pairs pairs;
  for (const val& pair : list) {
    pairs.emplace_back(pair[0].as<std::string>(), pair[1].as<std::string>());
  }
  return pairs;
}

std::string ask_for_page(const val& request, const val& progress) {
  return ask({request["subcommand"].as<std::string>(), pairs_of(request["options"]),
              pairs_of(request["files"])},
             [&](double done) { progress(done); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(qproof) { emscripten::function("ask", ask_for_page); }

}  // namespace qproof::browser
