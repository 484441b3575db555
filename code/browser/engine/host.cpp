#include "host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <new>
#include <utility>

#include "front/audit_report.hpp"
#include "front/subcommand.hpp"
#include "qproof/error.hpp"
#include "qproof/text.hpp"

namespace qproof::browser {
namespace {

// A call is stopped by ending its worker, so nothing here interrupts it.
class Page final : public front::Host {
 public:
  explicit Page(std::function<void(double)> progress) : progress_(std::move(progress)) {}

  const front::Array& notices() const { return notices_; }

  void notice(const std::string& text) override { notices_.emplace_back(text); }

  bool progress(double done) override {
    progress_(done);
    return true;
  }

  void allow_partial_answer() override {}
  void require_writable(const std::filesystem::path& /*path*/,
                        const std::filesystem::path& /*input*/) override {}

 private:
  front::Array notices_;
  std::function<void(double)> progress_;
};

// Leaves these files, and no others, in the working folder, which is in memory.
void lay_out(const Pairs& files) {
  namespace fs = std::filesystem;
  fs::current_path("/");
  fs::remove_all("work");
  fs::create_directory("work");
  fs::current_path("work");
  for (const auto& [name, bytes] : files) std::ofstream(name, std::ios::binary) << bytes;
}

struct Call {
  front::Arguments arguments;
  std::string command;  // As it would be typed.
};

Call call_of(const std::string& name, const Pairs& given) {
  const auto& options = front::subcommands().at(name).options;
  Call call{{}, "qproof " + name};
  for (const auto& [word, text] : given) {
    const auto option = std::ranges::find(options, word, &front::Option::name);
    if (option == options.end()) {
      throw BadInput(fmt::format("{} has no option {}", name, quote(word)));
    }
    call.arguments.add(*option, text);
    if (word.starts_with("--")) call.command += " " + word;
    if (!option->value.empty()) call.command += " " + front::for_shell(text);
  }
  for (const front::Option& option : options) {
    if (option.occurs == front::Occurs::once && !call.arguments.has(option)) {
      throw BadInput(fmt::format("{} is required", option.name));
    }
  }
  return call;
}

}  // namespace

std::string ask(const Request& request, std::function<void(double)> progress) {
  front::Object reply{{"exit", static_cast<int>(front::Exit::bad_input)}};
  front::Object files;
  Page page(std::move(progress));
  try {
    const std::string& name = request.subcommand;
    const Call call = call_of(name, request.options);
    reply["command"] = call.command;
    lay_out(request.files);
    const front::Answer answer = front::subcommands().at(name).run(call.arguments, page);
    reply["output"] = answer.output;
    reply["exit"] = static_cast<int>(answer.exit);
    for (const auto& [path, text] : answer.files) files[path.string()] = text;
  } catch (const BadInput& error) {
    reply["error"] = front::sentence(error);
    reply["remedies"] = front::changes_json(error.remedies());
  } catch (const std::bad_alloc&) {
    reply["error"] = "this input needs more memory than a page may have";
  } catch (const std::exception& error) {
    reply["error"] = error.what();
  }
  reply["notices"] = page.notices();
  reply["files"] = files;
  return front::json_text(reply);
}

}  // namespace qproof::browser
