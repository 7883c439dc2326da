// Reads `.pds`. The grammar's actions write into the Problem; there is no syntax tree.
//
// Looking up names is most of the cost, and on a large system each lookup misses the cache. So a
// name's slot is prefetched when it is scanned, and rules are added a batch at a time.
#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "lexer.hpp"
#include "readers.hpp"
#include "set_reader.hpp"
#include "text/weights.hpp"

namespace pds {
namespace {

constexpr std::string_view no_variables = "Moped's variables and rule guards are not supported";

/// A rule whose names have been scanned and not yet looked up.
struct ScannedRule {
    TextKey from;
    TextKey to;
    std::size_t left_end = 0;  ///< positions among the batch's symbols
    std::size_t right_end = 0;
    Wildcard wildcard = Wildcard::none;
    RuleTraits traits;
};

class Reader {
public:
    explicit Reader(const Source& source)
        : source_(&source), in_(source), weights_(source, problem_) {}

    Problem read() &&;

private:
    /// Reads rules, and stops before anything else.
    void read_rules(const char*& position);
    Wildcard wildcard_of(const char* left_star, const char* right_star) const;
    bool read_weight(const char*& at);
    [[gnu::noinline]] void add_batch();

    void read_declaration(const char*& at);
    void read_atoms(const char*& at);
    void read_moped_start(const char*& at);
    /// Matches a name in a declaration, and calls `action(Word)`.
    template <typename Action>
    auto declared(std::string_view wanted, Action action);
    template <typename Id>
    void read_names(const char*& at, Names<Id>& names);

    const Source* source_;
    const char* unreleased_ = source_->begin();
    Lexer in_;
    Problem problem_;
    text::WeightCache weights_;
    std::string weight_;  // the one being scanned, without space or comments
    std::array<ScannedRule, 32> batch_;
    decltype(batch_)::iterator rule_ = batch_.begin();  // the one being scanned
    std::vector<TextKey> symbols_;
    std::vector<SymbolId> symbol_ids_;
    bool is_moped_ = false;
    const char* brace_ = nullptr;  // the first line that only Moped takes for a comment
};

/// Whether the name at `at` is a state's, which is to say that `<` follows it.
bool is_state(const Source& source, const char* at) {
    Lexer ahead{source};
    return ahead.run(at, ahead.name([](Word) {}) >> ahead.mark<'<'>());
}

[[gnu::flatten]] void Reader::read_rules(const char*& position) {
    const char* star = nullptr;
    const char* left_star = nullptr;
    const auto name_in = [this](const auto& names, auto destination) {
        return in_.name([&names, destination](Word word) {
            TextKey& key = destination();
            key = TextKey::padded(word.text);
            names.prefetch(key);
        });
    };
    const auto from = name_in(problem_.states, [this]() -> TextKey& { return rule_->from; });
    const auto to = name_in(problem_.states, [this]() -> TextKey& { return rule_->to; });
    const auto symbol =
        name_in(problem_.symbols, [this]() -> TextKey& { return symbols_.emplace_back(); });

    const auto wildcard = Scan{[&](const char*& at) {
        star = *at == '*' ? at : nullptr;
        if (star) at = in_.skip(at + 1);
        return star != nullptr;
    }};
    const auto close = in_.mark<'>'>();
    const auto side =
        *symbol >> ((wildcard >> in_.expect(close, "'>', since '*' comes last on a side")) |
                    in_.expect(close, "a symbol, '*' or '>'"));
    const auto left = side >> then([&] {
                          rule_->left_end = symbols_.size();
                          left_star = star;
                      });
    const auto right = side >> then([&] {
                           rule_->right_end = symbols_.size();
                           rule_->wildcard =
                               left_star || star ? wildcard_of(left_star, star) : Wildcard::none;
                       });
    const auto arrow = in_.mark<'-', '-', '>'>() |
                       in_.mark<'<', '-', '-', '>'>([&] { rule_->traits.two_way = true; });
    const auto label = in_.label([&](Word word) { rule_->traits.label = word.text; });
    const auto weight =
        Scan{[&](const char*& at) { return (*at == 'w' || *at == 'W') && read_weight(at); }};
    const auto begin = then([&] { rule_->traits = {.line = in_.line()}; });
    const auto end = then([&] {
        if (++rule_ == batch_.end()) add_batch();
    });
    const auto rule = begin >> from >> in_.mark<'<'>() >> left >>
                      in_.expect(arrow, "'-->' or '<-->'") >> in_.expect(to, "a state") >>
                      in_.expect(in_.mark<'<'>(), "'<'") >> right >> -label >> -weight >> end;

    const char* at = position;
    while (in_.run(at, rule)) unreleased_ = source_->release(unreleased_, at);
    in_.rewind_to(rule_->traits.line);  // what looked like a state was a keyword
    position = at;
    add_batch();
}

Wildcard Reader::wildcard_of(const char* left_star, const char* right_star) const {
    if (rule_->traits.two_way && !(left_star && right_star))
        source_->fail(left_star ? left_star : right_star,
                      "a two-way rule needs '*' on both sides or neither, or it has no mirror");
    if (!left_star) source_->fail(right_star, "'*' may be on the right only if it is on the left");
    return right_star ? Wildcard::keep : Wildcard::drop;
}

bool Reader::read_weight(const char*& at) {
    constexpr std::string_view keyword = "weight";
    const auto integer_end = [](const char* start) {
        return text::name_end(*start == '-' || *start == '+' ? start + 1 : start);
    };
    if (!text::is_keyword({at, keyword.size()}, keyword) ||
        text::name_end(at) != at + keyword.size())
        return false;
    const std::uint32_t line = in_.line();
    const char* start = in_.skip(at + keyword.size());
    if (*start == '<') {
        in_.rewind_to(line);
        return false;
    }
    weight_.clear();
    for (const char* next = start;; next = in_.skip(at + 1)) {
        const char* end = integer_end(next);
        if (end == next) text::fail_expected(*source_, next, "an integer");
        weight_.append(next, end - next);
        at = in_.skip(end);
        if (*at != ',') break;
        weight_ += ',';
    }
    rule_->traits.weight = weights_(TextKey{weight_}, start);
    return true;
}

void Reader::add_batch() {
    symbol_ids_.resize(symbols_.size());
    std::ranges::transform(symbols_, symbol_ids_.begin(),
                           [this](const TextKey& name) { return problem_.symbols.intern(name); });
    const SymbolId* symbols = symbol_ids_.data();
    std::size_t start = 0;
    for (const ScannedRule& rule : std::span{batch_.begin(), rule_}) {
        problem_.add_rule({problem_.states.intern(rule.from),
                           {symbols + start, symbols + rule.left_end},
                           problem_.states.intern(rule.to),
                           {symbols + rule.left_end, symbols + rule.right_end},
                           rule.wildcard},
                          rule.traits);
        start = rule.right_end;
    }
    rule_ = batch_.begin();
    symbols_.clear();
}

template <typename Action>
auto Reader::declared(std::string_view wanted, Action action) {
    const auto no_rule = Scan{[this, wanted](const char*& at) {
        if (is_state(*source_, at))
            source_->fail(at, fmt::format("expected {}, found the start of a rule", wanted));
        return true;
    }};
    return in_.expect(no_rule >> in_.name(action), wanted);
}

template <typename Id>
void Reader::read_names(const char*& at, Names<Id>& names) {
    in_.run(at, declared("a name", [&](Word word) { names.intern(word.text); }) % in_.mark<','>());
}

void Reader::read_atoms(const char*& at) {
    SymbolId symbol{};
    const auto top =
        declared("a symbol", [&](Word word) { symbol = problem_.symbols.intern(word.text); });
    const auto atom = declared("a proposition", [&](Word word) {
        problem_.atoms.push_back({symbol, problem_.atom_names.intern(word.text)});
    });
    in_.run(at, top >> atom % in_.mark<','>());
}

/// `(p <a>)`. After a rule, a bracket that holds anything else is a guard.
void Reader::read_moped_start(const char*& at) {
    if (problem_.rule_count() > 0 && !is_state(*source_, Lexer{*source_}.skip(at + 1)))
        source_->fail(at, no_variables);
    is_moped_ = true;
    in_.allow_stray_dots(true);
    Configuration start;
    const auto state =
        in_.name([&](Word word) { start.state = problem_.states.intern(word.text); });
    const auto symbol =
        in_.name([&](Word word) { start.stack.push_back(problem_.symbols.intern(word.text)); });
    const auto no_guard = Scan{[&](const char*& here) {
        if (*here == '(') source_->fail(here, no_variables);
        return true;
    }};
    in_.run(at, in_.mark<'('>() >> in_.expect(state, "a state") >> no_guard >>
                    in_.expect(in_.mark<'<'>(), "'<'") >> *symbol >> no_guard >>
                    in_.expect(in_.mark<'>'>(), "a symbol or '>'") >>
                    in_.expect(in_.mark<')'>(), "')'"));
    if (!problem_.initial) problem_.initial.emplace();
    problem_.initial->add(ConfigSet::of(start));
}

void Reader::read_declaration(const char*& at) {
    Word first;
    in_.run(at,
            in_.expect(in_.name([&](Word word) { first = word; }), "a rule, 'init' or 'target'"));
    const auto is = [&](std::string_view keyword) {
        return *first.where != '\'' && text::is_keyword(first.text, keyword);
    };
    if (is("init") || is("target")) {
        std::optional<ConfigSet>& set = is("init") ? problem_.initial : problem_.target;
        SetReader{in_, problem_, NewNames::declare}.read(at, set ? *set : set.emplace());
    } else if (is("atoms")) {
        read_atoms(at);
    } else if (is("states")) {
        read_names(at, problem_.states);
    } else if (is("symbols")) {
        read_names(at, problem_.symbols);
    } else if (is("global") || is("local") || is("define")) {
        source_->fail(first.where, no_variables);
    } else if (is("weight")) {
        source_->fail(first.where, "a rule has one weight, which follows its right side and label");
    } else if (text::name_end(at) != at || *at == '[') {
        text::fail_expected(*source_, first.where,
                            "'init', 'target', 'atoms', or a state before '<'");
    } else {
        text::fail_expected(*source_, at,
                            fmt::format("'<' after the state {}", text::shown(first.text)));
    }
}

Problem Reader::read() && {
    const char* at = in_.skip(source_->begin());
    if (at == source_->end()) source_->fail(at, "the input is empty: it has no rules and no sets");
    constexpr std::size_t short_rule = 20;  // bytes; pages that stay untouched cost nothing
    const std::size_t rules = source_->text().size() / short_rule;
    problem_.reserve_rules(rules);
    // Growing a small table again and again costs more than clearing one that is too large.
    const std::size_t names = std::min<std::size_t>(rules / 2, 1U << 15U);
    problem_.states.reserve(names, source_->text().size() / 2);
    for (read_rules(at); at != source_->end(); read_rules(at)) {
        if (*at == '(') {
            read_moped_start(at);
        } else if (*at == '{' || *at == '}') {
            if (!brace_) brace_ = at;
            at = in_.skip(Lexer::line_end(at));
        } else if (*at == '"') {
            source_->fail(at, "a rule has one label, which comes before its weight");
        } else {
            read_declaration(at);
        }
    }
    if (brace_ && !is_moped_) text::fail_expected(*source_, brace_, "a rule, 'init' or 'target'");
    return std::move(problem_);
}

}  // namespace

Problem read_pds(const Source& source) {
    return Reader{source}.read();
}

}  // namespace pds
