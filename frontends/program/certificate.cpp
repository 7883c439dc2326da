// Proofs that a program has a run. The checker evaluates each firing by itself, and leaves it to
// the checker of plain systems to see that they follow one another.
#include <algorithm>

#include <fmt/format.h>

#include "pds/solve.hpp"
#include "program/evaluate.hpp"
#include "program/run_problem.hpp"
#include "text/output.hpp"
#include "text/syntax.hpp"

namespace pds::program {
namespace {

namespace x3 = syntax::x3;
using syntax::call;
using syntax::keyword;
using text::Number;

constexpr std::string_view heading = "pdsreach program certificate";

class Builder {
public:
    Run run;

    static void check(bool is_right, const char* where, std::string_view fault) {
        if (!is_right) throw syntax::Fault{where, std::string{fault}};
    }
    void add_valuation(const Number& number, const text::Word& bits) {
        check(number.value == valuations_.size(), number.where, gap);
        valuations_.push_back(run.valuations.intern(bits.text));
    }
    void set_start(const Number& globals, const Number& locals) {
        run.globals = valuation(globals);
        run.locals = valuation(locals);
    }
    void begin_firing(const Number& number, const Number& command) {
        check(number.value == run.firings.size(), number.where, gap);
        run.firings.push_back(
            {make_id<CommandId>(std::min<std::uint64_t>(command.value, max_ids))});
    }
    void set_values(ValuationId Firing::* which, const Number& number) {
        run.firings.back().*which = valuation(number);
    }
    void begin_part(const Number& number) {
        check(number.value == run.steps.part_count(), number.where, gap);
        items_.clear();
    }
    void add_firing(const Number& number) {
        check(number.value < run.firings.size(), number.where, undefined);
        items_.emplace_back(rule_at(number.value));
    }
    void add_part(const Number& number) {
        check(number.value < run.steps.part_count(), number.where, undefined);
        items_.emplace_back(make_id<PartId>(number.value));
    }
    void end_part() { run.steps.add_part(items_); }

private:
    static constexpr std::string_view gap = "definitions are numbered from 0, without gaps";
    static constexpr std::string_view undefined = "this has not been defined";

    [[nodiscard]] ValuationId valuation(const Number& number) const {
        check(number.value < valuations_.size(), number.where, undefined);
        return valuations_[number.value];
    }

    std::vector<ValuationId> valuations_;
    std::vector<Witness::Item> items_;
};

constexpr auto numbered(char letter, std::string_view wanted) {
    return syntax::described(wanted, letter >> syntax::number);
}

const auto valuation = numbered('v', "a valuation");
template <ValuationId Firing::* Which>
const auto values = valuation[call<&Builder::set_values, Which>];
const auto bits =
    syntax::token<text::Word>("", [](text::Input&, const char*& at, text::Word& found) {
        found = {{at, std::strspn(at, "01")}, at};
        at += found.text.size();
        return true;
    });
const auto line_end = syntax::end_of_line > *(!syntax::end_of_input >> syntax::end_of_line);

const auto firing_line = (numbered('f', "a firing") > '=' > keyword("command") >
                          syntax::number)[call<&Builder::begin_firing>] > values<&Firing::globals> >
                         values<&Firing::locals> > "-->" > values<&Firing::new_globals> >
                         values<&Firing::new_locals> > values<&Firing::passed>;
const auto part = numbered('p', "a part")[call<&Builder::begin_part>] > '=' >
                  *(numbered('f', "")[call<&Builder::add_firing>] |
                    numbered('p',
                             "")[call<&Builder::add_part>]) > x3::eps[call<&Builder::end_part>];
const auto file = x3::expect[keyword("pdsreach")] > keyword("program") >
                  keyword("certificate") > syntax::described("version 1", keyword("1")) > line_end >
                  *((valuation > '=' > bits)[call<&Builder::add_valuation>] > line_end) >
                  keyword("start") >
                  (valuation >
                   numbered('v', "a valuation of the locals"))[call<&Builder::set_start>] > line_end
                  > *(firing_line > line_end) > *(part > line_end) > keyword("end") > line_end
                  > syntax::end_of_input;

Run read_run(const Source& certificate) {
    text::Input in{certificate};
    Builder builder;
    syntax::parse(in, file, syntax::blanks | syntax::line_comment("#"), builder);
    return std::move(builder.run);
}

std::optional<std::string> fault_in(const Program& program, const Run& run, const Command& command,
                                    const Firing& firing) {
    const Valuations& all = run.valuations;
    const detail::Surroundings around{all[firing.globals], all[firing.locals],
                                      all[firing.new_globals], all[firing.new_locals],
                                      all[firing.passed]};
    const auto fits = [&](std::string_view found, ScopeId scope) {
        return found.size() == program.terms[scope].bits;
    };
    const bool is_start = &command == &program.start();
    if (!fits(around.globals, global_scope) || !fits(around.new_globals, global_scope) ||
        !fits(around.passed, program.scope_of(command.callee)) ||
        (!is_start && (!fits(around.locals, program.scope_of(command.top)) ||
                       !fits(around.new_locals, program.scope_of(command.next)))))
        return "its values do not fit the variables";
    return detail::fault_in(program, command, around);
}

std::optional<std::string> fault_in_firings(const Program& program, const Run& run, Meter& meter) {
    const Firing start{.globals = run.globals, .new_globals = run.globals, .passed = run.locals};
    if (const auto fault = fault_in(program, run, program.start(), start))
        return "the start is wrong: " + *fault;
    for (std::size_t at = 0; at < run.firings.size(); ++at) {
        meter.tick(program.terms[global_scope].variables.size() + 1);
        const Firing& firing = run.firings[at];
        if (index(firing.command) >= program.commands().size())
            return fmt::format("f{} names no command of the program", at);
        const Command& command = program[firing.command];
        if (const auto fault = fault_in(program, run, command, firing))
            return fmt::format("f{} is no step of line {}: {}", at, command.place.line, *fault);
    }
    return std::nullopt;
}

ConfigSet targets_in(const detail::RunProblem& plain, const Program& program, const Run& run,
                     const Predicate& target) {
    // The end is only a guess until the run has been checked, and then it is checked too.
    const Configuration end = plain.steps.end(plain.problem, 1);
    const Control control = plain.controls[index(end.state)];
    const std::optional<Cell> top =
        end.stack.empty() ? std::nullopt : std::optional{plain.cells[index(end.stack[0])]};
    const detail::Surroundings around{run.valuations[ValuationId{control.tag}],
                                      top ? run.valuations[top->locals] : ""};
    const bool is_target = std::ranges::any_of(target.cases, [&](const Predicate::Case& each) {
        const bool top_fits =
            top ? each.top.value_or(top->symbol) == top->symbol && !each.needs_empty_stack
                : !each.top;
        return top_fits && each.state.value_or(control.origin) == control.origin &&
               detail::can_hold(program.terms, each.condition, around);
    });
    if (!is_target) return {};
    return top ? ConfigSet::starting_with(end) : ConfigSet::of(end);
}

}  // namespace

void write_certificate(const Run& run, const Sink& sink) {
    // Only what the run uses is written, so each kind is numbered anew.
    detail::PairMap<std::size_t> numbers;
    text::Output out{sink};
    out << heading << " 1\n";
    const auto define = [&](ValuationId id) {
        if (numbers.try_emplace(index(id), numbers.size()).second)
            out << 'v' << numbers.size() - 1 << (run.valuations[id].empty() ? " =" : " = ")
                << run.valuations[id] << '\n';
    };
    const auto number = [&](ValuationId id) { return numbers.at(index(id)); };
    const std::vector<RuleId> used = run.steps.rules_used();
    define(run.globals);
    define(run.locals);
    for (const RuleId rule : used)
        for (const Firing& firing = run[rule];
             const ValuationId id :
             {firing.globals, firing.locals, firing.new_globals, firing.new_locals, firing.passed})
            define(id);
    out.print("start v{} v{}\n", number(run.globals), number(run.locals));
    detail::PairMap<std::size_t> firings;
    for (const RuleId rule : used) {
        const Firing& firing = run[rule];
        out.print("f{} = command {} v{} v{} --> v{} v{} v{}\n", firings.size(),
                  index(firing.command), number(firing.globals), number(firing.locals),
                  number(firing.new_globals), number(firing.new_locals), number(firing.passed));
        firings.try_emplace(index(rule), firings.size());
    }
    for (std::size_t at = 0; at < run.steps.part_count(); ++at) {
        out << 'p' << at << " =";
        for (const Witness::Item item : run.steps.part(make_id<PartId>(at)))
            if (item.is_part())
                out << " p" << index(item.part());
            else if (const auto found = firings.find(index(item.rule())); found != firings.end())
                out << " f" << found->second;
        out << '\n';
    }
    out << "end\n";
    out.flush();
}

bool holds_run(const Source& certificate) {
    return certificate.text().starts_with(heading);
}

CertificateCheck check_certificate(const Program& program, const Predicate& target,
                                   const Source& certificate, const Budget& budget) {
    program.validate(target);
    const Run run = read_run(certificate);
    Meter meter{budget};
    CertificateCheck check{true, "reachable in " + text::counted(run.steps.length(), "step"),
                           fault_in_firings(program, run, meter)};
    if (check.fault) return check;
    detail::RunProblem plain{program, run};
    plain.problem.target = targets_in(plain, program, run, target);
    std::string proof;
    pds::write_certificate(plain.problem, {.verdict = Verdict::reachable, .witness = plain.steps},
                           string_sink(proof));
    if (pds::check_certificate(plain.problem, Source{certificate.name(), proof}, budget).fault)
        check.fault = "the firings are no run from the start to a target";
    return check;
}

}  // namespace pds::program
