// A page as the host of a subcommand. page/protocol.ts gives the same types.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace qproof::browser {

using Pairs = std::vector<std::pair<std::string, std::string>>;

struct Request {
  std::string subcommand;
  Pairs options;  // Each name, with its text.
  Pairs files;    // Each name, with its bytes.
};

// The reply is JSON. `progress` is told the fraction that is done.
std::string ask(const Request& request, std::function<void(double)> progress);

}  // namespace qproof::browser
