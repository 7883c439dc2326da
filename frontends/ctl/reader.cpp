#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "ctl/operators.hpp"
#include "pds/propositions.hpp"
#include "pds/read_ctl.hpp"
#include "text/syntax.hpp"

namespace pds::ctl {
namespace {

using text::Word;

/// Takes a formula in postfix order.
class FormulaBuilder {
public:
    /// With `warnings`, an unknown name is false.
    FormulaBuilder(const Source& source, const Problem& problem, text::Warnings* warnings)
        : source_(&source), propositions_(problem, Labels::ignored), warnings_(warnings) {
        for (std::size_t state = 0; state < problem.states.size(); ++state) {
            const std::string_view name = problem.states[make_id<StateId>(state)];
            if (const std::size_t end = name.find_first_of("[#"); end != std::string_view::npos)
                valuations_[name.substr(0, end)].push_back(name);
        }
    }

    void add_name(const Word& name) {
        Formula::Node node{.op = Operator::proposition, .name = std::string{name.text}};
        if (!propositions_.find(name.text)) {
            if (const auto states = valuations_.find(name.text); states != valuations_.end()) {
                add_any_of(states->second);
                return;
            }
            if (name.where == name.text.data() && name.text.size() == 2 &&
                quantified(name.text[0], name.text[1]))
                text::fail_expected(*source_, skip_spaces(name.where + 2), "a formula");
            if (!warnings_) source_->fail(name.where, propositions_.complaint(name.text));
            if (unknown_.insert(node.name).second)
                warnings_->add("unknown name", name.where, [&] {
                    return text::shown(name.text) +
                           " is taken to be false: " + propositions_.complaint(name.text);
                });
            node.op = Operator::falsity;
        }
        operands_.push_back(formula_.add(std::move(node)));
    }

    void apply(Operator op) {
        const Subformula right = operand_count(op) > 1 ? pop() : Subformula{};
        const Subformula left = operand_count(op) > 0 ? pop() : Subformula{};
        operands_.push_back(formula_.add(op, left, right));
    }

    /// For an operator that comes before its last operand.
    void defer(Operator op) { deferred_.push_back(op); }
    void apply_deferred() {
        apply(deferred_.back());
        deferred_.pop_back();
    }
    void turn_to_release() {
        deferred_.back() = deferred_.back() == Operator::eu ? Operator::er : Operator::ar;
    }

    void begin_list() { list_starts_.push_back(operands_.size()); }
    /// Joins neighbours again and again, so that a long list is not a deep formula.
    void end_list(Operator op) {
        const std::size_t first = list_starts_.back();
        list_starts_.pop_back();
        while (operands_.size() > first + 1) {
            std::size_t joined = first;
            for (std::size_t at = first; at < operands_.size(); at += 2)
                operands_[joined++] = at + 1 == operands_.size()
                                          ? operands_[at]
                                          : formula_.add(op, operands_[at], operands_[at + 1]);
            operands_.resize(joined);
        }
    }

    [[noreturn]] void refuse_bare(const Word& op) const {
        Diagnostic diagnostic =
            source_->diagnose(op.where, text::shown(op.text) +
                                            " is LTL: in CTL each temporal operator has an A or E "
                                            "of its own, as in 'AG EF p' and 'A[p U q]'");
        throw NotCtl{InputError{std::move(diagnostic)}};
    }

    /// Also makes room for the next.
    Formula take() {
        operands_.clear();
        deferred_.clear();
        list_starts_.clear();
        return std::exchange(formula_, {});
    }

private:
    void add_any_of(const std::vector<std::string_view>& names) {
        begin_list();
        for (const std::string_view name : names)
            operands_.push_back(formula_.add_proposition(name));
        end_list(Operator::disjunction);
    }

    Subformula pop() {
        const Subformula top = operands_.back();
        operands_.pop_back();
        return top;
    }

    const Source* source_;
    Propositions propositions_;
    /// The state q of a program is spelt out as `q[x=0]`, `q#7` and so on, and means any of
    /// them.
    std::map<std::string_view, std::vector<std::string_view>> valuations_;
    text::Warnings* warnings_;
    std::set<std::string> unknown_;
    Formula formula_;
    std::vector<Subformula> operands_;
    std::vector<Operator> deferred_;
    std::vector<std::size_t> list_starts_;
};

namespace x3 = syntax::x3;
using syntax::call;
using syntax::keyword;
using syntax::nested;
using Builder = FormulaBuilder;
constexpr auto exact = syntax::Case::exact;

const x3::rule<class Equivalence> equivalence = "a formula";
const x3::rule<class Implication> implication = "a formula";
const x3::rule<class Conjunction> conjunction = "a formula";
const x3::rule<class Unary> unary = "a formula";

const auto iff = x3::lit("<->") | "<-->" | "<=>" | "↔";
const auto implies = x3::lit("->") | "-->" | "=>" | "→";
const auto either = x3::lit("||") | '|' | "∨" | keyword("or");
const auto both = x3::lit("&&") | '&' | "∧" | keyword("and");
const auto negation = x3::lit('!') | '~' | "¬" | keyword("not");
const auto prefix = syntax::token<Operator>(
    "an operator", [](text::Input&, const char*& at, Operator& op) { return read_prefix(at, op); });
const auto bare_prefix = syntax::span("", bare_prefix_end)[call<&Builder::refuse_bare>];
const auto bare_infix = syntax::span("", bare_infix_end)[call<&Builder::refuse_bare>];

const auto quantifier =
    (keyword("E", exact) >> &x3::char_("[("))[call<&Builder::defer, Operator::eu>] |
    (keyword("A", exact) >> &x3::char_("[("))[call<&Builder::defer, Operator::au>];
const auto infix = keyword("U", exact) | keyword("R", exact)[call<&Builder::turn_to_release>];
const auto path = nested(equivalence) > infix > nested(equivalence) > -bare_infix;
const auto name = syntax::quoted('"') | syntax::quoted('\'') | syntax::name;

const auto unary_def =
    (negation > nested(unary))[call<&Builder::apply, Operator::negation>] |
    (prefix[call<&Builder::defer>] > nested(unary))[call<&Builder::apply_deferred>] |
    (quantifier > (('[' > path > ']') | ('(' > path > ')')))[call<&Builder::apply_deferred>] |
    ('(' > nested(equivalence) > -bare_infix > ')') | bare_prefix |
    keyword("true")[call<&Builder::apply, Operator::truth>] |
    keyword("false")[call<&Builder::apply, Operator::falsity>] |
    (x3::rule<class Name, Word>{"a name"} = name)[call<&Builder::add_name>];

const auto list = x3::eps[call<&Builder::begin_list>];
const auto conjunction_def =
    (list >> unary >> *(both > unary))[call<&Builder::end_list, Operator::conjunction>];
const auto disjunction = (list >> conjunction >>
                          *(either > conjunction))[call<&Builder::end_list, Operator::disjunction>];
const auto implication_def = disjunction >>
                             -(implies >
                               nested(implication))[call<&Builder::apply, Operator::implication>];
const auto equivalence_def = implication >>
                             -(iff >
                               nested(equivalence))[call<&Builder::apply, Operator::equivalence>];

BOOST_SPIRIT_DEFINE(equivalence, implication, conjunction, unary)

const auto whole = x3::expect[equivalence] > -bare_infix >
                   syntax::described("an operator or the end of the formula", &syntax::end_of_line);

enum class Layout : std::uint8_t { typed, one_a_line };

/// Reads the formula at `start`.
Formula parse(const Source& source, const char* start, Layout layout, FormulaBuilder& builder) {
    const syntax::Space space{[layout](const char* at) {
        return *at == '#' && layout == Layout::one_a_line ? text::line_end(at) : skip_spaces(at);
    }};
    text::Input input{source};
    input.at = start;
    builder.take();
    try {
        syntax::parse(input, whole, space, builder);
    } catch (const InputError&) {
        throw;
    } catch (const Error& too_deep) {
        source.fail(start, too_deep.what());
    }
    return builder.take();
}

/// The line at `start`, up to any comment.
std::string_view without_comment(const char* start, const char* end) {
    const char* at = start;
    for (char quote = '\0'; at < end && (quote != '\0' || *at != '#'); ++at) {
        if (quote != '\0' && *at == '\\' && at + 1 < end)
            ++at;
        else if (*at == quote)
            quote = '\0';
        else if (quote == '\0' && (*at == '"' || *at == '\''))
            quote = *at;
    }
    return text::trim({start, at});
}

}  // namespace

Formula read_formula(const Source& source, const Problem& problem) {
    std::string joined{source.text()};
    std::ranges::replace_if(joined, text::is_line_break, ' ');
    const Source line{source.name(), joined};
    FormulaBuilder builder{line, problem, nullptr};
    return parse(line, line.begin(), Layout::typed, builder);
}

std::vector<WrittenFormula> read_formulas(const Source& source, const Problem& problem,
                                          const WarningHandler& on_warning) {
    text::Warnings warnings{source, on_warning};
    FormulaBuilder builder{source, problem, &warnings};
    std::vector<WrittenFormula> formulas;
    text::for_each_line(source.text(), [&](std::string_view line, std::size_t number) {
        if (const std::size_t zero = line.find('\0'); zero != std::string_view::npos)
            text::fail_expected(source, &line[zero], "a formula");
        const std::string_view written = without_comment(line.data(), line.data() + line.size());
        if (written.empty()) return;
        WrittenFormula& formula =
            formulas.emplace_back(WrittenFormula{std::string{written}, number});
        try {
            formula.formula = parse(source, line.data(), Layout::one_a_line, builder);
        } catch (const InputError& error) {
            formula.error = error;
            formula.is_ltl = dynamic_cast<const NotCtl*>(&error) != nullptr;
        }
    });
    if (formulas.empty()) source.fail("there is no formula");
    warnings.report();
    return formulas;
}

}  // namespace pds::ctl
