#include "pds/model/weight.hpp"

#include <algorithm>

namespace pds {

std::string Weight::to_string(std::size_t width) const {
    std::string text = (*this)[0].to_string();
    for (std::size_t at = 1; at < std::max(width, size()); ++at)
        text += ',' + (*this)[at].to_string();
    return text;
}

Weight& Weight::operator+=(const Weight& other) {
    components_.resize(std::max(size(), other.size()));
    for (std::size_t at = 0; at < other.size(); ++at) components_[at] += other.components_[at];
    return *this;
}

Weight operator*(const Weight& weight, const Integer& times) {
    Weight product = weight;
    for (Integer& component : product.components_) component = component * times;
    return product;
}

std::strong_ordering operator<=>(const Weight& a, const Weight& b) {
    for (std::size_t at = 0; at < std::max(a.size(), b.size()); ++at)
        if (const std::strong_ordering order = a[at] <=> b[at]; std::is_neq(order)) return order;
    return std::strong_ordering::equal;
}

}  // namespace pds
