// Reading a text that the caller no longer needs.
#pragma once

#include <string>

#include "qproof/read.hpp"

namespace qproof::read {

// As parse_model, but the model can take over the memory of the text.
template <Field T>
ModelFile<T> parse_owned(std::string text, const std::string& name,
                         const ReadOptions& options);

}  // namespace qproof::read
