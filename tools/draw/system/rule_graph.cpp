#include "draw/system/rule_graph.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <map>

#include "pds/sets.hpp"
#include "support/buckets.hpp"

namespace pds::draw {
namespace {

using Link = RuleGraph::Link;
using Key = std::pair<std::uint32_t, std::uint32_t>;  // of a head

class HeadLinker {
public:
    HeadLinker(const Problem& problem, RuleGraph& graph)
        : problem_(problem), graph_(graph), readers_(problem.symbols.size()) {
        problem_.for_each_rule([this](RuleId id) {
            const Rule rule = problem_.rule(id);
            const bool is_new = !vertices_.contains(key(rule.from, rule.left));
            const Vertex from = vertex(rule.from, rule.left);
            if (is_new && !rule.left.empty()) readers_[index(rule.left.front())].push_back(from);
        });
        problem_.for_each_rule([this](RuleId id) { link(id, problem_.rule(id)); });
        if (problem.initial) mark(*problem.initial, &Role::start);
        if (problem.target) mark(*problem.target, &Role::target);
    }

private:
    void mark(const ConfigSet& set, bool Role::* role) {
        std::multimap<std::optional<StateId>, SymbolSet> tops;  // no state: every one
        const ConfigSet direct = without_empty_edges(set).value();
        for (const ConfigSet::Start& start : direct.starts()) {
            for (const ConfigSet::Edge& edge : direct.leaving(start.node)) {
                tops.emplace(start.state, *edge.symbols);
                if (start.state && edge.symbols->single())
                    vertex(*start.state, edge.symbols->listed());
            }
        }
        for (std::size_t at = 0; at < graph_.size(); ++at) {
            const auto [state, top] = graph_.heads[at];
            for (const auto& [first, last] : {tops.equal_range(state), tops.equal_range({})})
                for (auto entry = first; entry != last; ++entry)
                    graph_.roles[at].*role |= !top || entry->second.contains(*top);
        }
    }

    void link(RuleId id, const Rule& rule) {
        const Vertex from = vertex(rule.from, rule.left);
        if (rule.right.empty() && !vertices_.contains(key(rule.to, {}))) {
            graph_.links.push_back({from, from, id, Link::Kind::pop});
            return;
        }
        graph_.links.push_back({from, vertex(rule.to, rule.right), id});
        if (rule.right.size() < 2 || rule.right.size() <= rule.left.size()) return;
        // The state after the return is unknown. Where many could go on, take that of the call.
        constexpr std::size_t most_resumptions = 4;
        const std::vector<Vertex>& readers = readers_[index(rule.right[1])];
        if (readers.size() <= most_resumptions) {
            for (const Vertex to : readers)
                graph_.links.push_back({from, to, id, Link::Kind::resume});
        } else if (const auto to = vertices_.find(key(rule.to, rule.right.subspan(1)));
                   to != vertices_.end()) {
            graph_.links.push_back({from, to->second, id, Link::Kind::resume});
        }
    }

    static Key key(StateId state, std::span<const SymbolId> side) {
        return {index(state), side.empty() ? ~0U : index(side.front())};
    }

    Vertex vertex(StateId state, std::span<const SymbolId> side) {
        const auto [entry, is_new] =
            vertices_.try_emplace(key(state, side), make_id<Vertex>(graph_.size()));
        if (is_new) {
            graph_.heads.push_back({state, side.empty() ? std::nullopt : std::optional{side[0]}});
            graph_.roles.emplace_back();
        }
        return entry->second;
    }

    const Problem& problem_;
    RuleGraph& graph_;
    boost::unordered_flat_map<Key, Vertex> vertices_;
    std::vector<std::vector<Vertex>> readers_;  // by symbol: the heads at which rules read it
};

/// A few starts and targets.
std::vector<Vertex> query(const RuleGraph& graph) {
    std::vector<Vertex> found;
    for (const bool Role::* role : {&Role::start, &Role::target}) {
        const std::size_t enough = found.size() + 2;
        for (std::size_t at = 0; at < graph.size() && found.size() < enough; ++at)
            if (graph.roles[at].*role) found.push_back(make_id<Vertex>(at));
    }
    if (found.empty() && !graph.links.empty()) found.push_back(graph.links.front().from);
    return found;
}

/// Breadth first, a few neighbours at a time, so that one busy vertex does not fill the picture.
void spread_outward(const RuleGraph& graph, std::size_t most, Subgraph& subgraph) {
    constexpr int neighbours_a_turn = 3;
    // By vertex, its links; the outgoing ones first.
    const auto list_links = [&graph](auto emit) {
        for (const Vertex Link::* end : {&Link::from, &Link::to})
            for (std::uint32_t link = 0; link < graph.links.size(); ++link)
                emit(index(graph.links[link].*end), link);
    };
    const detail::Buckets<std::uint32_t> around{graph.size(), list_links};
    std::deque<std::pair<Vertex, std::span<const std::uint32_t>>> turns;
    for (const Vertex seed : subgraph.vertices) turns.emplace_back(seed, around[index(seed)]);
    for (; !turns.empty() && subgraph.vertices.size() < most; turns.pop_front()) {
        auto [vertex, rest] = turns.front();
        const std::size_t enough = std::min(most, subgraph.vertices.size() + neighbours_a_turn);
        for (; !rest.empty() && subgraph.vertices.size() < enough; rest = rest.subspan(1)) {
            const Link& link = graph.links[rest.front()];
            const Vertex other = link.from == vertex ? link.to : link.from;
            if (subgraph.holds[index(other)]) continue;
            subgraph.holds[index(other)] = true;
            subgraph.vertices.push_back(other);
            subgraph.links.push_back(rest.front());
            turns.emplace_back(other, around[index(other)]);
        }
        if (!rest.empty()) turns.emplace_back(vertex, rest);
    }
}

}  // namespace

NodeKind nodes_for(const Problem& problem, const Settings& settings) {
    if (settings.nodes) return *settings.nodes;
    bool reads_top = notation_for(problem, settings) != Notation::textbook &&
                     problem.symbols.size() > problem.states.size();
    problem.for_each_rule([&](RuleId id) { reads_top &= !problem.rule(id).left.empty(); });
    return reads_top && problem.symbols.size() > 4 ? NodeKind::heads : NodeKind::states;
}

RuleGraph::RuleGraph(const Problem& problem, NodeKind node_kind) : kind(node_kind) {
    links.reserve(problem.rule_count());
    if (kind == NodeKind::heads) {
        const HeadLinker linker{problem, *this};
        return;
    }
    for (std::size_t position = 0; position < problem.rule_count(); ++position) {
        const Rule rule = problem.rule(rule_at(position));
        links.push_back({Vertex{index(rule.from)}, Vertex{index(rule.to)}, rule_at(position)});
    }
    roles.resize(problem.states.size());
    const auto mark = [this](const ConfigSet& set, bool Role::* role) {
        for (const ConfigSet::Start& start : set.starts())
            if (start.state) roles[index(*start.state)].*role = true;
    };
    if (problem.initial) mark(*problem.initial, &Role::start);
    if (problem.target) mark(*problem.target, &Role::target);
}

Configuration RuleGraph::place(Vertex vertex) const {
    if (kind == NodeKind::states) return {StateId{index(vertex)}};
    const auto [state, top] = heads[index(vertex)];
    return top ? Configuration{state, {*top}} : Configuration{state};
}

std::size_t RuleGraph::link_of(RuleId rule) const {
    if (kind == NodeKind::states) return position_of(rule);
    return std::ranges::lower_bound(links, rule, {}, &Link::rule) - links.begin();
}

Subgraph cut(const RuleGraph& graph, std::size_t most, const std::vector<Vertex>& path) {
    const bool fits = graph.size() <= most;
    Subgraph subgraph{.holds = std::vector<bool>(graph.size(), fits),
                      .is_cut = std::vector<bool>(graph.size())};
    for (std::size_t at = 0; fits && at < graph.size(); ++at)
        subgraph.vertices.push_back(make_id<Vertex>(at));
    for (const Vertex seed : path.empty() ? query(graph) : path) {
        if (subgraph.holds[index(seed)] || subgraph.vertices.size() == most) continue;
        subgraph.holds[index(seed)] = true;
        subgraph.vertices.push_back(seed);
    }
    if (!fits && path.empty()) spread_outward(graph, most, subgraph);

    std::vector<bool> is_listed(graph.links.size());
    for (const std::size_t link : subgraph.links) is_listed[link] = true;
    for (std::size_t at = 0; at < graph.links.size(); ++at) {
        const Link& link = graph.links[at];
        const bool has_from = subgraph.holds[index(link.from)];
        if (has_from != subgraph.holds[index(link.to)])
            subgraph.is_cut[index(has_from ? link.from : link.to)] = true;
        else if (has_from && !is_listed[at])
            subgraph.links.push_back(at);
    }
    return subgraph;
}

}  // namespace pds::draw
