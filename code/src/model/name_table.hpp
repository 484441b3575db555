// Numbers names in the order in which they first occur.
#pragma once

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <charconv>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "qproof/text.hpp"

namespace qproof {

class NameTable {
 public:
  std::uint32_t operator[](std::string_view name) {
    if (const std::uint32_t id = find_as_written(name); id != absent) return id;
    std::uint32_t& id = slot_of(name);
    if (id == absent) {
      id = size();
      names_.emplace_back(name);
    }
    return id;
  }

  std::optional<std::uint32_t> find(std::string_view name) const {
    std::uint32_t id = find_as_written(name);
    if (id == absent) id = find_as_written(composed(name));
    return id == absent ? std::nullopt : std::optional(id);
  }

  // Starts to fetch the memory that a look-up of this name will read.
  [[gnu::always_inline]] void prefetch(std::string_view name) const {
    if (const std::uint32_t number = as_number(name); number == absent) {
      by_text_.contains(Wanted{name});
    } else if (number < by_number_.size()) {
      __builtin_prefetch(&by_number_[number]);
    }
  }

  bool contains(std::string_view name) const { return find(name).has_value(); }
  const std::string& name(std::uint32_t id) const { return names_[id]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

 private:
  static constexpr std::uint32_t absent = UINT32_MAX;

  // Boost's table has no call to prefetch, so this key does it in place of comparing.
  struct Wanted : std::string_view {};

  struct Equal {
    using is_transparent = void;
    bool operator()(std::string_view name, std::string_view key) const {
      return name == key;
    }
    [[gnu::always_inline]] bool operator()(Wanted /*name*/,
                                           const std::string& key) const {
      __builtin_prefetch(&key);
      __builtin_prefetch(&key + 1);
      return true;
    }
  };

  struct Hash : boost::hash<std::string_view> {
    using is_transparent = void;
    using is_avalanching = std::true_type;
  };

  // Large models number their states, and an array of them stays in cache.
  static std::uint32_t as_number(std::string_view name) {
    if (name.empty() || name.size() > 7 || (name.size() > 1 && name[0] == '0')) {
      return absent;
    }
    std::uint32_t number = 0;
    const char* end = name.data() + name.size();
    return std::from_chars(&name.front(), end, number).ptr == end ? number : absent;
  }

  std::uint32_t find_as_written(std::string_view name) const {
    if (const std::uint32_t number = as_number(name); number != absent) {
      return number < by_number_.size() ? by_number_[number] : absent;
    }
    const auto found = by_text_.find(name);
    return found == by_text_.end() ? absent : found->second;
  }

  std::uint32_t& slot_of(std::string_view name) {
    const std::uint32_t number = as_number(name);
    if (number == absent)
      return by_text_.try_emplace(composed(name), absent).first->second;
    if (number >= by_number_.size()) by_number_.resize(number + 1, absent);
    return by_number_[number];
  }

  std::vector<std::string> names_;
  std::vector<std::uint32_t> by_number_;
  boost::unordered_flat_map<std::string, std::uint32_t, Hash, Equal> by_text_;
};

}  // namespace qproof
