// Writes PDAAAL's JSON. An instance's automata have no empty edges and no edges into control
// states, on both of which PDAAAL 1.1.0 gives wrong answers.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "pds/rewrite.hpp"
#include "pds/write.hpp"
#include "text/json_writer.hpp"
#include "text/keys.hpp"

namespace pds {
namespace {

using rewrite::UnitStep;

/// Every name as a JSON string. A name in `reserved` gives way to a new one.
template <typename Id>
text::TextList json_strings(Names<Id> names,
                            std::initializer_list<std::string_view> reserved = {}) {
    text::TextList spelled;
    for (std::size_t at = 0, count = names.size(); at < count; ++at) {
        auto id = make_id<Id>(at);
        if (std::ranges::find(reserved, names[id]) != reserved.end()) id = names.fresh("renamed");
        spelled.push_back(text::json_string(names[id]));
    }
    return spelled;
}

/// The states in JSON: as numbers, where the system was read with indexed states.
text::TextList names_or_indices(const Problem& problem) {
    const text::TextList quoted = json_strings(problem.states);
    text::TextList spelled;
    for (std::size_t at = 0; at < quoted.size(); ++at) {
        const std::string_view name = problem.states[make_id<StateId>(at)];
        std::uint64_t number = 0;
        std::from_chars(name.data(), name.data() + name.size(), number);
        const bool indexed =
            number < problem.conventions.state_indices && std::to_string(number) == name;
        spelled.push_back(indexed ? name : quoted[at]);
    }
    return spelled;
}

class Writer {
public:
    Writer(text::JsonWriter& json, text::TextList states, text::TextList symbols)
        : json_(&json), states_(std::move(states)), symbols_(std::move(symbols)) {}

    /// `weights` is by WeightId, or empty for a system with none. The steps are sorted.
    void write_system(std::span<const UnitStep> steps, const std::vector<std::string>& weights);
    /// Writes the fields "accepting" and "edges". Node i is the number `first_number` + i.
    void write_automaton(const ConfigSet& set, std::uint64_t first_number);
    void write_initial_states();

private:
    void write_step(const UnitStep& step, const std::vector<std::string>& weights);
    [[nodiscard]] std::string_view top(const UnitStep& step) const {
        return step.top ? symbols_[index(*step.top)] : R"("*")";
    }

    text::JsonWriter* json_;
    text::TextList states_;
    text::TextList symbols_;
};

void Writer::write_step(const UnitStep& step, const std::vector<std::string>& weights) {
    json_->begin_object().key("to").spelled(states_[index(step.to)]);
    if (step.pushed)
        json_->key("push").spelled(symbols_[index(*step.pushed)]);
    else if (step.action == UnitStep::Action::pop)
        json_->key("pop").string("");
    else if (step.action == UnitStep::Action::keep)
        json_->key("swap").spelled(top(step));
    else
        json_->key("swap").spelled(symbols_[index(step.swapped_in)]);
    if (!weights.empty()) json_->key("weight").spelled(weights[index(step.weight)]);
    json_->end_object();
}

void Writer::write_system(std::span<const UnitStep> steps,
                          const std::vector<std::string>& weights) {
    json_->begin_object().key("states").begin_object();
    auto step = steps.begin();
    for (std::size_t state = 0; state < states_.size(); ++state) {
        const auto in_state = [&] { return step != steps.end() && index(step->from) == state; };
        json_->wrap().spelled_key(states_[state]).begin_object();
        while (in_state()) {
            json_->spelled_key(top(*step)).begin_array();
            for (const std::optional<SymbolId> shared = step->top;
                 in_state() && step->top == shared; ++step)
                write_step(*step, weights);
            json_->end_array();
        }
        json_->end_object();
    }
    json_->wrap().end_object().end_object();
}

void Writer::write_initial_states() {
    json_->wrap().key("initial").begin_array();
    for (std::size_t state = 0; state < states_.size(); ++state) json_->spelled(states_[state]);
    json_->end_array().wrap();
}

// A control state copies the edges of its nodes, so a node that no edge enters can be left out.
void Writer::write_automaton(const ConfigSet& set, std::uint64_t first_number) {
    std::vector<std::vector<std::string>> spellings(set.node_count());
    for (const ConfigSet::Edge& edge : set.edges())
        if (auto& names = spellings[index(edge.to)]; names.empty())
            names.push_back(std::to_string(first_number + index(edge.to)));
    set.for_each_start(states_.size(), [&](StateId state, SetNode node) {
        spellings[index(node)].emplace_back(states_[index(state)]);
    });

    json_->key("accepting").begin_array();
    for (const SetNode node : set.accepting())
        for (const std::string& name : spellings[index(node)]) json_->spelled(name);

    json_->end_array().wrap().key("edges").begin_array();
    for (const ConfigSet::Edge& edge : set.edges()) {
        const std::string& to = spellings[index(edge.to)].front();
        const auto write = [&](std::string_view symbol) {
            for (const std::string& from : spellings[index(edge.from)])
                json_->wrap().begin_array().spelled(from).spelled(symbol).spelled(to).end_array();
        };
        if (!edge.symbols) write(R"("")");
        if (edge.symbols)
            for (const SymbolId symbol : edge.symbols->members(symbols_.size()))
                write(symbols_[index(symbol)]);
    }
    json_->wrap().end_array();
}

/// PDAAAL's wildcard would match the bottom symbol, so a step that keeps what it matched is
/// repeated for each other symbol. One that removes the bottom symbol leads to no target anyway.
std::vector<UnitStep> sparing(SymbolId bottom, const std::vector<UnitStep>& steps) {
    std::vector<UnitStep> spared;
    for (UnitStep step : steps) {
        const bool repeated = step.spares_bottom && step.action == UnitStep::Action::keep;
        if (!repeated) spared.push_back(step);
        for (std::size_t at = 0; repeated && at < index(bottom); ++at) {
            step.top = make_id<SymbolId>(at);
            spared.push_back(step);
        }
    }
    return spared;
}

std::vector<std::string> spell_weights(const Problem& problem, const std::vector<UnitStep>& steps) {
    std::vector<std::string> weights;
    if (std::ranges::all_of(steps, [](const UnitStep& step) { return step.weight == unit_weight; }))
        return weights;
    const std::size_t width = problem.weight_width();
    for (const Weight& weight : problem.weights())
        weights.push_back(width > 1 ? '[' + weight.to_string(width) + ']' : weight.to_string());
    return weights;
}

std::string weight_type(const Problem& problem) {
    const std::string element = problem.has_negative_weight() ? R"("int")" : R"("uint")";
    return problem.weight_width() > 1 ? '[' + element + ']' : element;
}

/// The number of edges that write_automaton() gives a set whose states are pinned.
std::uint64_t written_size(const ConfigSet& set, std::size_t alphabet) {
    std::vector<std::uint64_t> copies(set.node_count());
    for (const ConfigSet::Edge& edge : set.edges()) copies[index(edge.to)] = 1;
    for (const ConfigSet::Start& start : set.starts()) ++copies[index(start.node)];
    std::uint64_t size = 0;
    for (const ConfigSet::Edge& edge : set.edges())
        size += copies[index(edge.from)] * rewrite::spelled_size(edge, alphabet);
    return size;
}

/// Takes the empty edges out of both sets. False if the instance would be out of proportion then.
bool flatten_sets(Problem& problem) {
    rewrite::pin_states(problem);
    const std::size_t alphabet = problem.symbols.size();
    std::uint64_t input = problem.rule_count();
    std::uint64_t output = 0;
    if (rewrite::fires_on_empty_stack(problem)) {
        problem.for_each_rule([&](RuleId id) {
            if (problem.rule(id).wildcard == Wildcard::keep) output += alphabet;
        });
    }
    for (ConfigSet* set : {&*problem.initial, &*problem.target}) {
        std::optional<ConfigSet> flat = rewrite::without_empty_edges_in_proportion(*set);
        if (!flat) return false;
        const std::uint64_t size = rewrite::spelled_size(*set, alphabet);
        rewrite::check_copies(size);
        input += size + set->starts().size();
        output += written_size(*flat, alphabet);
        *set = std::move(*flat);
    }
    return output <= rewrite::proportionate(input);
}

}  // namespace

void write_pdaaal(const Problem& problem, const Sink& sink) {
    const bool is_lone =
        !problem.initial && !problem.target && !rewrite::fires_on_empty_stack(problem);
    if (!is_lone && (!problem.initial || !problem.target))
        throw Error{std::string{"a PDAAAL instance needs both sets, and the problem has no "} +
                    (problem.initial ? "target" : "init")};
    Problem flat = problem;
    if (!is_lone && !flatten_sets(flat)) {
        flat.initial = problem.initial;
        flat.target = problem.target;
        const SymbolId bottom = rewrite::absorb_sets(flat).bottom;
        flat = rewrite::with_marks(flat, bottom);
    }
    std::vector<UnitStep> steps = unit_steps(flat, rewrite::SwapAndPush::apart);
    if (rewrite::fires_on_empty_stack(flat)) steps = sparing(rewrite::add_bottom(flat), steps);
    std::ranges::sort(steps);
    const std::vector<std::string> weights = spell_weights(flat, steps);

    text::Output out{sink};
    text::JsonWriter json{out, text::JsonWriter::Style::compact};
    Writer writer{json, json_strings(flat.states), json_strings(flat.symbols, {"", "*"})};
    json.begin_object().key(is_lone ? "pda" : "instance");
    if (is_lone) {
        writer.write_system(steps, weights);
    } else {
        json.begin_array().begin_object().key("state-names").boolean(true).key("weight-type");
        json.spelled(weights.empty() ? R"("none")" : weight_type(flat)).end_object().wrap();
        writer.write_system(steps, weights);
        for (const ConfigSet* set : {&*flat.initial, &*flat.target}) {
            json.wrap().begin_object();
            writer.write_automaton(*set, 0);
            json.end_object();
        }
        json.end_array();
    }
    json.end_object().end_line();
    out.flush();
}

void write_p_automaton(const Problem& problem, const ConfigSet& set, const Sink& sink) {
    if (problem.symbols.find(""))
        throw Error{"a P-automaton cannot hold a symbol whose name is empty"};
    text::Output out{sink};
    text::JsonWriter json{out, text::JsonWriter::Style::compact};
    Writer writer{json, names_or_indices(problem), json_strings(problem.symbols)};
    json.begin_object().key("P-automaton").begin_object();
    writer.write_initial_states();
    writer.write_automaton(set, problem.conventions.state_indices);
    json.end_object().end_object().end_line();
    out.flush();
}

}  // namespace pds
