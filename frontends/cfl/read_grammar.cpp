// Grammars as people write them, and as POCR and Graspan store them.
#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "cfl/fields.hpp"
#include "cfl/terminals.hpp"
#include "pds/cfl.hpp"
#include "text/syntax.hpp"

namespace pds::cfl {
namespace {

using text::Word;

/// POCR's files have sections. Its hints are `Insert:` and `Follow:`.
enum class Section : std::uint8_t { productions, starts, hints };
enum class Form : std::uint8_t { arrows, columns };

class GrammarBuilder {
public:
    explicit GrammarBuilder(const Source& source) : source_(&source) {}

    void begin_section(Section section) { section_ = section; }
    [[nodiscard]] bool is_in_list() const { return section_ != Section::productions; }

    void add_listed(const Word& name) {
        if (section_ == Section::starts) starts_.push_back(name);
    }

    void set_left(const Word& name) {
        if (name.text.ends_with(':'))
            source_->fail(name.where,
                          "expected 'Production:', 'Count:', 'Insert:', 'Follow:' or a production "
                          "such as 'S -> a S b'");
        left_ = name;
    }

    void begin_production(Form form) {
        if (!first_) first_ = {form, left_.where};
        if (form != first_->first)
            source_->fail(left_.where, "either every production has an arrow, or none",
                          first_->second, "the first production");
        grammar_.productions.push_back({intern(left_)});
    }

    void add_alternative(const Word& bar) {
        if (!first_ || first_->first != Form::arrows)
            source_->fail(bar.where, "'|' goes on with a production such as 'S -> a S b'");
        begin_production(Form::arrows);
    }

    void add_right(const Word& name) {
        constexpr std::array<std::string_view, 6> empty_words{"epsilon", "eps", "ε", "ϵ", "λ", "$"};
        const bool is_bare = name.where == name.text.data();
        if (is_bare && std::ranges::find(empty_words, name.text) != empty_words.end()) return;
        grammar_.productions.back().right.push_back(intern(name));
    }

    void finish() {
        if (grammar_.productions.empty()) source_->fail("the grammar has no productions");
        for (const Word& name : starts_) {
            const std::optional<Grammar::Symbol> start = grammar_.symbols.find(name.text);
            if (!start)
                source_->fail(name.where, "the grammar has no symbol " + text::shown(name.text) +
                                              did_you_mean(name.text, {grammar_.symbols}));
            grammar_.starts.push_back(*start);
        }
    }

    /// A grammar may well have terminals that a graph lacks. It is a slip if the graph then has
    /// labels that nothing reads, or if the symbol looks like a nonterminal.
    void warn_of_slips(const Graph& graph, const WarningHandler& on_warning) const {
        std::vector<bool> is_defined(places_.size());
        Names<> nonterminals;
        for (const Grammar::Production& production : grammar_.productions) {
            is_defined[index(production.left)] = true;
            nonterminals.intern(grammar_.symbols[production.left]);
        }
        Terminals terminals{graph};
        std::vector<Grammar::Symbol> idle;
        for (std::size_t at = 0; at < places_.size(); ++at)
            if (const auto symbol = make_id<Grammar::Symbol>(at);
                !terminals.add(grammar_.symbols[symbol], !is_defined[at]) && !is_defined[at])
                idle.push_back(symbol);

        const Names<> unread = terminals.unread_labels();
        text::Warnings warnings{*source_, on_warning};
        for (const Grammar::Symbol symbol : idle) {
            const std::string_view name = grammar_.symbols[symbol];
            if (unread.size() == 0 && (name.front() < 'A' || name.front() > 'Z')) continue;
            warnings.add("idle symbol", places_[index(symbol)], [&] {
                std::string hint = did_you_mean(name, {unread, nonterminals});
                if (hint.empty() && unread.size() > 0)
                    hint = ", and nothing reads the label " + text::shown(unread[0]);
                return text::shown(name) + " has no production and no edge" + hint;
            });
        }
        warnings.report();
    }

    Grammar take() && { return std::move(grammar_); }

private:
    Grammar::Symbol intern(const Word& name) {
        if (name.text.empty()) source_->fail(name.where, "a symbol cannot be empty; write epsilon");
        const Grammar::Symbol symbol = grammar_.symbols.intern(name.text);
        if (index(symbol) == places_.size()) places_.push_back(name.where);
        return symbol;
    }

    const Source* source_;
    Grammar grammar_;
    std::vector<const char*> places_;  // by Symbol: its first use
    Section section_ = Section::productions;
    Word left_;
    std::optional<std::pair<Form, const char*>> first_;
    std::vector<Word> starts_;
};

namespace x3 = syntax::x3;
using syntax::call;

const char* arrow_end(const char* at) {
    for (const std::string_view arrow : {"->", "-->", "→", "::="})
        if (std::string_view{at, arrow.size()} == arrow) return at + arrow.size();
    return at;
}

const char* symbol_end(const char* at) {
    while (!ends_name(at) && *at != '|' && *at != ',' && arrow_end(at) == at) ++at;
    return at;
}

const auto arrow = x3::omit[syntax::span("'->'", arrow_end)];
const auto bar = syntax::span("'|'", [](const char* at) { return *at == '|' ? at + 1 : at; });
const auto symbol = x3::rule<class Symbol, Word>{"a symbol"} =
    syntax::quoted('\'') | syntax::quoted('"') | syntax::span("a symbol", symbol_end);
const auto right_side = *symbol[call<&GrammarBuilder::add_right>];
const auto alternatives = *(bar[call<&GrammarBuilder::add_alternative>] >> right_side);
const auto production = symbol[call<&GrammarBuilder::set_left>] >>
                        (arrow[call<&GrammarBuilder::begin_production, Form::arrows>] |
                         syntax::refused(x3::lit(':') | '=', "expected '->' after the left side") |
                         x3::eps[call<&GrammarBuilder::begin_production, Form::columns>]) >>
                        right_side;

const auto heading =
    x3::lit("Production:")[call<&GrammarBuilder::begin_section, Section::productions>] |
    x3::lit("Count:")[call<&GrammarBuilder::begin_section, Section::starts>] |
    (x3::lit("Insert:") | "Follow:")[call<&GrammarBuilder::begin_section, Section::hints>];
const auto in_list = x3::eps[(
    [](auto& context) { x3::_pass(context) = x3::get<syntax::BuilderKey>(context).is_in_list(); })];
const auto list = in_list >> *(symbol[call<&GrammarBuilder::add_listed>] | ',');

const auto line =
    -heading >> (list | (-production >> alternatives)) >>
    x3::expect[syntax::described("a symbol or the end of the line", syntax::end_of_line)];
const auto file = *(!syntax::end_of_input >> line);

}  // namespace

Grammar read_grammar(const Source& source, const Graph& graph, const WarningHandler& on_warning) {
    text::Input input{source};
    GrammarBuilder builder{source};
    syntax::parse(input, file, syntax::blanks | syntax::line_comment("#"), builder);
    builder.finish();
    if (on_warning) builder.warn_of_slips(graph, on_warning);
    return std::move(builder).take();
}

Grammar read_grammar(const Source& source) {
    return read_grammar(source, Graph{}, {});
}

}  // namespace pds::cfl
