// Weights by their spelling. A file has millions of weights, and few distinct ones.
#pragma once

#include <string_view>
#include <vector>

#include "pds/problem.hpp"
#include "pds/source.hpp"

namespace pds::text {

class WeightCache {
public:
    WeightCache(const Source& source, Problem& problem) : source_(&source), problem_(&problem) {}

    /// `spelling` is part of the source: integers, with commas and space between them.
    WeightId operator()(std::string_view spelling) {
        const std::uint32_t number = spellings_.intern(TextKey::padded(spelling));
        if (number == ids_.size()) ids_.push_back(add(spelling));
        return ids_[number];
    }

private:
    WeightId add(std::string_view spelling);

    const Source* source_;
    Problem* problem_;
    TextTable spellings_;
    std::vector<WeightId> ids_;
};

}  // namespace pds::text
