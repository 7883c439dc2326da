// PDAAAL's instances and lone systems, read in one pass with no document tree.
#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include "readers.hpp"
#include "text/json_reader.hpp"
#include "text/keys.hpp"
#include "text/lexical.hpp"
#include "text/messages.hpp"
#include "text/weights.hpp"

namespace pds::pdaaal {
namespace {

class Reader {
public:
    Reader(const Source& source, const WarningHandler& on_warning)
        : in_(source), warnings_(source, on_warning), weights_(source, problem_) {}

    Problem read() &&;

private:
    enum class Weights : std::uint8_t { unknown, none, required };

    /// The top symbol that a group of rules matches.
    struct Head {
        StateId state{};
        text::TextKey name;
        SymbolId symbol{};
        bool is_wildcard = false;
    };

    void read_instance();
    void read_meta();
    void read_system();
    void read_states();
    void read_state(StateId state);
    void read_rule(const Head& head);
    StateId read_destination();
    WeightId read_weight();

    text::JsonReader in_;
    text::Warnings warnings_;
    Problem problem_;
    text::WeightCache weights_;
    Weights weight_use_ = Weights::unknown;
    bool indexed_ = false;
    /// A state below this number has the number as its id. No file lists so many, since each takes
    /// three bytes, and a higher "to" gets the next free id so that it allocates nothing.
    std::uint64_t dense_limit_ = (in_.source().text().size() / 3) + 1;
};

StateId Reader::read_destination() {
    if (!indexed_)
        return text::intern(problem_.states, text::TextKey::padded(in_.string("a state's name")));
    const std::uint64_t number = in_.natural("a state's number");
    problem_.conventions.state_indices = std::max(problem_.conventions.state_indices, number + 1);
    if (number < dense_limit_) return make_id<StateId>(number);
    problem_.states.intern_numerals(dense_limit_);
    return problem_.states.intern(std::to_string(number));
}

WeightId Reader::read_weight() {
    if (weight_use_ == Weights::none)
        in_.fail_key(R"("weight-type" is "none", so a rule has no key)", "weight");
    if (*in_.place() != '[') return weights_(in_.numeral("an integer or an array of them"));
    const char* start = in_.place() + 1;
    const char* end = start;
    in_.for_each_item({}, [&] {
        const std::string_view component = in_.numeral("an integer");
        end = component.data() + component.size();
    });
    return weights_(text::trim({start, end}));
}

void Reader::read_rule(const Head& head) {
    const char* start = in_.place();
    std::array<SymbolId, 2> right{SymbolId{}, head.symbol};
    Rule rule{.from = head.state, .left = {&head.symbol, head.is_wildcard ? 0U : 1U}};
    RuleTraits traits;
    bool keeps_top = false;
    int destinations = 0;
    int operations = 0;
    int weights = 0;
    in_.for_each_field("a rule, or an array of rules", [&](std::string_view key) {
        if (key == "to") {
            ++destinations;
            rule.to = read_destination();
        } else if (key == "swap" || key == "push") {
            ++operations;
            const text::TextKey name = text::TextKey::padded(in_.string("a symbol in quotes"));
            const bool unchanged = key == "swap" && name == head.name;
            keeps_top = unchanged || key == "push";
            if (!unchanged) right[0] = text::intern(problem_.symbols, name);
            rule.right = {right.data() + (unchanged ? 1 : 0),
                          right.data() + (keeps_top && !head.is_wildcard ? 2 : 1)};
        } else if (key == "weight") {
            ++weights;
            traits.weight = read_weight();
        } else if (key == "pop") {
            ++operations;
            in_.string(R"("")");
        } else {
            in_.fail_key("a rule has no key", key);
        }
    });
    if (destinations != 1 || operations != 1)
        in_.source().fail(start, R"(a rule needs one "to", and one of "pop", "swap" and "push")");
    if (weights > 1 || (weights == 0 && weight_use_ == Weights::required))
        in_.source().fail(start, R"(a rule of a weighted system needs one "weight")");
    if (head.is_wildcard) rule.wildcard = keeps_top ? Wildcard::keep : Wildcard::drop;
    problem_.add_rule(rule, traits);
}

[[gnu::flatten]] void Reader::read_state(StateId state) {
    in_.for_each_field("an object of rules by top symbol", [&](std::string_view key) {
        Head head{.state = state, .name = text::TextKey::padded(key), .is_wildcard = key == "*"};
        if (!head.is_wildcard) head.symbol = text::intern(problem_.symbols, head.name);
        if (*in_.place() != '[') {
            read_rule(head);
            return;
        }
        in_.for_each_item({}, [&] { read_rule(head); });
    });
}

void Reader::read_states() {
    constexpr std::size_t short_rule = 18;  // bytes; pages that stay untouched cost nothing
    problem_.reserve_rules(in_.source().text().size() / short_rule);
    indexed_ = *in_.place() == '[';
    if (!indexed_) {
        in_.for_each_field("an array or object of states", [&](std::string_view name) {
            read_state(text::intern(problem_.states, text::TextKey::padded(name)));
        });
        return;
    }
    std::uint64_t count = 0;
    in_.for_each_item({}, [&] { read_state(make_id<StateId>(count++)); });
    problem_.conventions.state_indices = std::max(problem_.conventions.state_indices, count);
    problem_.states.intern_numerals(std::min(problem_.conventions.state_indices, dense_limit_));
}

void Reader::read_system() {
    const char* start = in_.place();
    bool found = false;
    in_.for_each_field("a pushdown system", [&](std::string_view key) {
        if (key != "states") return;  // PDAAAL allows other keys here
        if (std::exchange(found, true)) in_.fail_key("a system has only one", key);
        read_states();
    });
    if (!found) in_.source().fail(start, R"(a pushdown system needs "states")");
}

void Reader::read_meta() {
    constexpr std::string_view types = R"("none", "uint", "int", ["uint"] or ["int"])";
    in_.for_each_field("an object of settings", [&](std::string_view key) {
        if (key == "state-names") {
            in_.boolean();  // the shape of "states" says the same
            return;
        }
        if (key != "weight-type") in_.fail_key("the settings have no key", key);
        const char* start = in_.place();
        std::string_view type;
        if (*start == '[') {
            in_.for_each_item({}, [&] {
                if (type.empty()) type = in_.string(types);  // a length may follow
            });
        } else {
            type = in_.string(types);
        }
        if (type != "none" && type != "uint" && type != "int")
            in_.source().fail(start, "the weight type must be " + std::string{types});
        weight_use_ = type == "none" ? Weights::none : Weights::required;
    });
}

void Reader::read_instance() {
    const char* start = in_.place();
    std::optional<native::SetNames> names;  // once the system is known
    const auto read_set = [&](native::Role role) {
        if (!names) names.emplace(problem_, warnings_.wanted());
        names->enter(role, warnings_);
        ConfigSet set = read_automaton(in_, *names);
        names->take_new_names().declare_in(problem_);
        return set;
    };
    std::size_t count = 0;
    in_.for_each_item("an array", [&] {
        if (count == 0) read_meta();
        if (count == 1) read_system();
        if (count == 2) problem_.initial = read_set(native::Role::initial);
        if (count == 3) problem_.target = read_set(native::Role::target);
        ++count;
    });
    if (count != 4)
        in_.source().fail(
            start,
            "an instance has four parts: settings, a system, and the initial and final automata");
    names->warn_of_typos(native::SetNames::Strays::usual);
}

Problem Reader::read() && {
    bool found = false;
    in_.for_each_field("an object", [&](std::string_view key) {
        if (key == "P-automaton")
            in_.fail_key("give this file as a set, written @FILE, since it holds a", key);
        if (key != "instance" && key != "pda") return;
        if (std::exchange(found, true))
            in_.fail_key("a file holds one system, and this is a second", key);
        if (key == "pda")
            read_system();
        else
            read_instance();
    });
    in_.expect_end();
    if (!found)
        in_.source().fail(in_.source().begin(),
                          R"(the JSON has neither an "instance" nor a "pda")");
    warnings_.report();
    return std::move(problem_);
}

}  // namespace

Problem read_json(const Source& source, const WarningHandler& on_warning) {
    return Reader{source, on_warning}.read();
}

}  // namespace pds::pdaaal
