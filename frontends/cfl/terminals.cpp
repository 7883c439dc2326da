#include "cfl/terminals.hpp"

#include <algorithm>
#include <utility>

#include "text/lexical.hpp"

namespace pds::cfl {
namespace {

using detail::pair_key;

struct SplitName {
    std::string stem;
    std::string_view member;  ///< empty unless the name spells an index
};

SplitName split(std::string_view name) {
    const std::string_view suffix = name.ends_with("_r") ? "_r" : "";
    const std::string_view rest = name.substr(0, name.size() - suffix.size());
    const std::size_t mark = rest.rfind('_');
    if (mark == std::string_view::npos || mark == 0 || mark + 1 == rest.size() ||
        !std::ranges::all_of(rest.substr(mark + 1), text::is_digit))
        return {std::string{name}, {}};
    return {std::string{rest.substr(0, mark)}.append(suffix).append("_i"), rest.substr(mark + 1)};
}

/// `x` for `x_r`, and `x_i` for `x_r_i`.
std::optional<std::string> unreversed(std::string stem) {
    const std::size_t end = stem.size() - (is_family(stem) ? 2 : 0);
    if (!std::string_view{stem}.substr(0, end).ends_with("_r")) return std::nullopt;
    return stem.erase(end - 2, 2);
}

}  // namespace

Terminals::Terminals(const Graph& graph) : graph_(&graph), indices_(graph.indices) {
    std::vector<std::uint8_t> has_index;
    for (std::size_t label = 0; label < graph.labels.size(); ++label) {
        const std::string_view written = graph.labels[make_id<LabelId>(label)];
        const SplitName name = split(written);
        labels_.push_back({stems_.intern(name.stem)});
        if (!name.member.empty()) labels_.back().member = indices_.intern(name.member);
        has_index.push_back(is_family(written) ? 1 : 0);
    }
    if (graph.edges.size() > max_ids) throw Error{"more edges than the limit of 2^30 - 2"};
    for (const Graph::Edge& edge : graph.edges)
        if (index(std::max(edge.from, edge.to)) >= graph.nodes.size() ||
            index(edge.label) >= labels_.size() ||
            (has_index[index(edge.label)] != 0 && index(edge.index) >= graph.indices.size()))
            throw Error{"an edge has a node, label or index that the graph lacks"};
}

std::optional<Terminal> Terminals::add(std::string_view symbol, bool may_reverse) {
    const SplitName name = split(symbol);
    std::optional<Stem> stem = stems_.find(name.stem);
    const bool is_reversed = !stem;
    if (const std::optional<std::string> other = unreversed(name.stem);
        !stem && may_reverse && other)
        stem = stems_.find(*other);
    const std::optional<IndexId> member =
        name.member.empty() ? std::nullopt : indices_.find(name.member);
    if (!stem || (!name.member.empty() && !(member && has_member(*stem, *member))))
        return std::nullopt;
    return add({std::string{symbol}, *stem, member, is_reversed});
}

Terminal Terminals::add_holding(Terminal family) {
    Selector selector = terminals_[index(family)];
    selector.holds_index = true;
    return add(std::move(selector));
}

bool Terminals::has_member(Stem family, IndexId member) {
    if (members_.empty())
        for (const Graph::Edge& edge : graph_->edges)
            members_.insert(pair_key(labels_[index(edge.label)].stem, index_of(edge)));
    return members_.contains(pair_key(family, member));
}

Terminal Terminals::add(Selector selector) {
    const std::uint32_t way = (selector.is_reversed ? 1 : 0) + (selector.holds_index ? 2 : 0);
    const auto [known, is_new] = known_.try_emplace(
        pair_key((4 * index(selector.stem)) + way, selector.member.value_or(no_index)),
        make_id<Terminal>(terminals_.size()));
    if (is_new) terminals_.push_back(std::move(selector));
    return known->second;
}

Names<> Terminals::unread_labels() const {
    std::vector<bool> is_read(stems_.size());
    for (const Selector& terminal : terminals_) is_read[index(terminal.stem)] = true;
    Names<> unread;
    for (std::size_t stem = 0; stem < stems_.size(); ++stem)
        if (!is_read[stem]) unread.intern(stems_[make_id<Stem>(stem)]);
    return unread;
}

detail::Buckets<Arc> Terminals::arcs(const std::vector<bool>& is_wanted) const {
    std::vector<std::vector<Terminal>> of_stem(stems_.size());
    detail::PairMap<std::vector<Terminal>> of_member;
    for (std::size_t at = 0; at < terminals_.size(); ++at)
        if (const Selector& terminal = terminals_[at]; is_wanted[at])
            (terminal.member ? of_member[pair_key(terminal.stem, *terminal.member)]
                             : of_stem[index(terminal.stem)])
                .push_back(make_id<Terminal>(at));

    const auto for_each_arc = [&](auto emit) {
        for (std::uint32_t at = 0; at < graph_->edges.size(); ++at) {
            const Graph::Edge& edge = graph_->edges[at];
            const auto read_by = [&](const std::vector<Terminal>& readers) {
                for (const Terminal terminal : readers) {
                    const bool back = is_reversed(terminal);
                    emit(index(back ? edge.to : edge.from),
                         Arc{terminal, back ? edge.from : edge.to, index_of(edge), at});
                }
            };
            const Stem stem = labels_[index(edge.label)].stem;
            read_by(of_stem[index(stem)]);
            if (of_member.empty()) continue;
            const auto readers = of_member.find(pair_key(stem, index_of(edge)));
            if (readers != of_member.end()) read_by(readers->second);
        }
    };
    return {graph_->nodes.size(), for_each_arc};
}

}  // namespace pds::cfl
