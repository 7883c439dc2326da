// Weights by their spelling. A file has millions of weights, and few distinct ones.
#pragma once

#include <string_view>
#include <vector>

#include "pds/problem.hpp"
#include "pds/source.hpp"
#include "text/keys.hpp"

namespace pds::text {

class WeightCache {
public:
    WeightCache(const Source& source, Problem& problem) : source_(&source), problem_(&problem) {}

    /// `spelling` is integers, with commas and space between them. Errors point at `where`.
    WeightId operator()(const TextKey& spelling, const char* where) {
        const std::uint32_t number = intern(spellings_, spelling);
        if (number == ids_.size()) ids_.push_back(add(spelling.text(), where));
        return ids_[number];
    }
    /// The same for a part of the source.
    WeightId operator()(std::string_view spelling) {
        return (*this)(TextKey::padded(spelling), spelling.data());
    }

private:
    WeightId add(std::string_view spelling, const char* where);

    const Source* source_;
    Problem* problem_;
    Names<> spellings_;
    std::vector<WeightId> ids_;
};

}  // namespace pds::text
