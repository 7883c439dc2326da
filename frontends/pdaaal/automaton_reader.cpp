// PDAAAL's P-automata in JSON. Nodes are numbered in order of first appearance, and all the edges
// from one node to another become one edge with a set of symbols.
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "readers.hpp"
#include "text/json_reader.hpp"
#include "text/keys.hpp"

namespace pds::pdaaal {
namespace {

class AutomatonReader {
public:
    AutomatonReader(text::JsonReader& in, native::SetNames& names) : in_(&in), names_(&names) {}

    ConfigSet read() &&;

private:
    /// What the file calls a node.
    struct Vertex {
        std::string_view name;
        std::optional<std::uint64_t> number;
        const char* where = nullptr;
        /// If not, it is private to this automaton, even if another automaton calls one the same.
        bool is_state = false;
    };
    struct Symbol {
        SymbolId id;
        bool was_on_top;
    };
    struct Bundle {
        SetNode from;
        SetNode to;
        std::vector<SymbolId> symbols;
        bool has_empty_edge = false;
    };

    /// `likely` is compared first, since most edges have the ends of the one before.
    SetNode read_node(std::optional<SetNode> likely = {});
    [[gnu::noinline]] SetNode node_of(Vertex vertex);
    void read_edge();
    /// A symbol is on many edges, and SetNames needs to hear of it only once.
    SymbolId symbol_of(text::Word name, bool on_top);
    Bundle& bundle(SetNode from, SetNode to);

    text::JsonReader* in_;
    native::SetNames* names_;
    ConfigSet set_;
    std::vector<Vertex> vertices_;  // by SetNode
    boost::unordered_flat_map<std::uint64_t, SetNode> by_number_;
    boost::unordered_flat_map<std::string_view, SetNode> by_name_;
    Names<> symbol_names_;
    std::vector<Symbol> symbols_;  // by their numbers there
    std::vector<Bundle> bundles_;
    boost::unordered_flat_map<std::pair<SetNode, SetNode>, std::size_t> bundle_at_;
};

SetNode AutomatonReader::read_node(std::optional<SetNode> likely) {
    constexpr std::string_view wanted = "a state's name or number";
    Vertex vertex{.where = in_->place()};
    if (*vertex.where == '"')
        vertex.name = in_->string(wanted);
    else
        vertex.number = in_->natural(wanted);
    const Vertex* guess = likely ? &vertices_[index(*likely)] : nullptr;
    return guess && guess->number == vertex.number && guess->name == vertex.name ? *likely
                                                                                 : node_of(vertex);
}

SetNode AutomatonReader::node_of(Vertex vertex) {
    const auto next = make_id<SetNode>(vertices_.size());
    const SetNode found = vertex.number ? by_number_.try_emplace(*vertex.number, next).first->second
                                        : by_name_.try_emplace(vertex.name, next).first->second;
    if (found != next) return found;
    vertex.is_state = vertex.number ? *vertex.number < names_->problem().conventions.state_indices
                                    : names_->has_state(vertex.name);
    vertices_.push_back(vertex);
    return set_.add_node();
}

AutomatonReader::Bundle& AutomatonReader::bundle(SetNode from, SetNode to) {
    if (!bundles_.empty() && bundles_.back().from == from && bundles_.back().to == to)
        return bundles_.back();
    const auto [entry, is_new] = bundle_at_.try_emplace({from, to}, bundles_.size());
    if (is_new) bundles_.push_back({from, to});
    return bundles_[entry->second];
}

[[gnu::flatten]] void AutomatonReader::read_edge() {
    const char* start = in_->place();
    std::optional<SetNode> from;
    std::optional<SetNode> to;
    if (!bundles_.empty()) {
        from = bundles_.back().from;
        to = bundles_.back().to;
    }
    text::Word symbol;
    std::size_t count = 0;
    in_->for_each_item("an edge: [from, symbol, to]", [&] {
        if (count == 0) from = read_node(from);
        if (count == 1) {
            symbol.where = in_->place();
            symbol.text = in_->string("a symbol in quotes");
        }
        if (count++ > 1) to = read_node(to);
    });
    if (count != 3) in_->source().fail(start, "an edge has three parts: [from, symbol, to]");
    if (symbol.text.empty())
        bundle(*from, *to).has_empty_edge = true;
    else
        bundle(*from, *to).symbols.push_back(symbol_of(symbol, vertices_[index(*from)].is_state));
}

SymbolId AutomatonReader::symbol_of(text::Word name, bool on_top) {
    const std::uint32_t number = text::intern(symbol_names_, text::TextKey::padded(name.text));
    if (number == symbols_.size()) symbols_.push_back({names_->symbol(name, on_top), on_top});
    if (on_top && !std::exchange(symbols_[number].was_on_top, true)) names_->symbol(name, true);
    return symbols_[number].id;
}

ConfigSet AutomatonReader::read() && {
    const char* start = in_->place();
    bool has_accepting = false;
    bool has_edges = false;
    in_->for_each_field("a P-automaton", [&](std::string_view key) {
        if (key == "edges") {
            has_edges = true;
            in_->for_each_item("an array of edges", [&] { read_edge(); });
        } else if (key == "accepting") {
            has_accepting = true;
            in_->for_each_item("an array of states", [&] { set_.accept(read_node()); });
        } else if (key == "initial") {
            in_->for_each_item("an array of states", [&] {
                const SetNode node = read_node();
                vertices_[index(node)].is_state = true;
            });
        } else {
            in_->fail_key("a P-automaton has no key", key);
        }
    });
    if (!has_accepting || !has_edges)
        in_->source().fail(start, R"(a P-automaton needs "accepting" and "edges")");

    std::vector<bool> is_entered(vertices_.size());
    for (Bundle& edges : bundles_) {
        if (edges.from != edges.to) is_entered[index(edges.to)] = true;
        if (edges.has_empty_edge) set_.add_edge(edges.from, std::nullopt, edges.to);
        if (!edges.symbols.empty())
            set_.add_edge(edges.from, SymbolSet::of(std::move(edges.symbols)), edges.to);
    }
    for (std::size_t at = 0; at < vertices_.size(); ++at) {
        const auto& [name, number, where, is_state] = vertices_[at];
        if (is_state)
            set_.add_start(
                names_->state({number ? std::to_string(*number) : std::string{name}, where}),
                make_id<SetNode>(at));
        else if (!is_entered[at] && !number)
            names_->note_unentered({name, where});
    }
    return std::move(set_);
}

}  // namespace

ConfigSet read_automaton(text::JsonReader& in, native::SetNames& names) {
    return AutomatonReader{in, names}.read();
}

ConfigSet read_automaton_file(const Source& source, native::SetNames& names) {
    text::JsonReader in{source};
    std::optional<ConfigSet> set;
    in.for_each_field("an object", [&](std::string_view key) {
        if (key != "P-automaton" || set)
            in.fail_key(R"(expected one "P-automaton", found the key)", key);
        set = read_automaton(in, names);
    });
    in.expect_end();
    if (!set) source.fail(source.begin(), R"(the JSON has no "P-automaton")");
    return std::move(*set);
}

}  // namespace pds::pdaaal
