// An answer as one line of JSON.
#include "common/json.hpp"
#include "pdsreach/report.hpp"

namespace pds::reach {
namespace {

class JsonReport {
public:
    JsonReport(const Problem& problem, std::uint32_t max_steps, const Sink& sink)
        : problem_(problem), max_steps_(max_steps), sink_(sink) {}

    void write(const Subject& subject, const Report& report) {
        json_.begin_object().key("file").string(subject.file);
        if (!subject.maze.empty()) json_.key("maze").string(subject.maze);
        if (!subject.query.empty()) json_.key("query").string(subject.query);
        if (report.folding)
            write_classes(*report.folding);
        else
            json_.key("result").string(to_string(report.result));
        if (report.reason) json_.key("reason").string(to_string(*report.reason));
        if (report.engine) json_.key("engine").string(to_string(*report.engine));
        if (report.witness) write_witness(*report.witness, report.unbounded);
        if (report.rejection) {
            json_.key("letters_read").number(report.rejection->letters_read).key("stuck_in");
            write_states(report.rejection->stuck_in);
        }
        if (report.counterexample) write_lasso(*report.counterexample);
        if (report.traits) write_statistics(*report.traits, report.phases);
        sink_(json_.end_object().take_line());
    }

private:
    void write_witness(const Witness& witness, std::string_view unbounded) {
        const Integer length = witness.length();
        json_.key("length").string(length.to_string()).key("weight");
        json_.string(unbounded.empty() ? weight_text(witness, length, problem_) : unbounded);
        Replay at = write_start(witness);
        if (length > max_steps_) {
            write_program(witness);
        } else {
            json_.key("steps");
            write_steps(witness, at);
        }
    }

    void write_lasso(const Lasso& lasso) {
        const Integer stem = lasso.stem.length();
        const Integer loop = lasso.loop.length();
        json_.key("stem_length").string(stem.to_string());
        json_.key("loop_length").string(loop.to_string());
        Replay at = write_start(lasso.stem);
        for (const auto& [name, run] : {std::pair{"stem", &lasso.stem}, {"loop", &lasso.loop}}) {
            json_.key(name);
            if (stem + loop > max_steps_) {
                json_.begin_object();
                write_program(*run);
                json_.end_object();
            } else {
                write_steps(*run, at);
            }
        }
    }

    Replay write_start(const Witness& run) {
        Replay at{run.start};
        json_.key("start").begin_object();
        write_configuration(at);
        json_.end_object();
        return at;
    }

    void write_steps(const Witness& run, Replay& at) {
        json_.begin_array();
        for (const Step& step : run.steps()) {
            take_step(at, step, problem_);
            json_.begin_object();
            write_rule(step.rule);
            json_.key("weight").string(
                problem_.weight(step.rule).to_string(problem_.weight_width()));
            write_configuration(at);
            sink_(json_.end_object().take());
        }
        json_.end_array();
    }

    void write_program(const Witness& run) {
        json_.key("program").begin_array();
        for (std::size_t part = 0; part < run.part_count(); ++part) {
            json_.begin_array();
            for (const Witness::Item item : run.part(make_id<PartId>(part))) {
                json_.begin_object();
                if (item.is_part())
                    json_.key("part").number(index(item.part()));
                else
                    write_rule(item.rule());
                sink_(json_.end_object().take());
            }
            json_.end_array();
        }
        json_.end_array();
    }

    void write_rule(RuleId rule) {
        json_.key("rule").number(position_of(rule));
        if (is_mirrored(rule)) json_.key("mirrored").boolean(true);
        if (problem_.line(rule) > 0) json_.key("line").number(problem_.line(rule));
        json_.key("label").string(problem_.label(rule));
    }

    void write_configuration(const Replay& at) {
        json_.key("state").string(problem_.states[at.state()]).key("stack").begin_array();
        for (std::size_t below = 0; below < at.depth(); ++below)
            json_.string(problem_.symbols[at.symbol(below)]);
        json_.end_array();
    }

    void write_states(std::span<const StateId> states) {
        json_.begin_array();
        for (const StateId state : states) json_.string(problem_.states[state]);
        json_.end_array();
    }

    void write_classes(const Folding& folding) {
        json_.key("classes").begin_array();
        folding.for_each_class([this](std::span<const StateId> members) { write_states(members); });
        json_.end_array();
    }

    void write_statistics(SystemTraits traits, const std::vector<Phase>& phases) {
        json_.key("stats").begin_object();
        json_.key("states").number(problem_.states.size());
        json_.key("symbols").number(problem_.symbols.size());
        json_.key("rules").number(problem_.rule_count());
        json_.key("reversible").boolean(traits.reversible);
        json_.key("deterministic").boolean(traits.deterministic);
        json_.key("phases").begin_array();
        for (const Phase& phase : phases) {
            json_.begin_object().key("name").string(phase.name);
            json_.key("seconds").decimal(std::chrono::duration<double>{phase.time}.count());
            json_.key("work").number(phase.work).end_object();
        }
        json_.end_array().end_object();
    }

    const Problem& problem_;
    Integer max_steps_;
    const Sink& sink_;
    cli::Json json_;
};

}  // namespace

void write_json(const Subject& subject, const Report& report, const Problem& problem,
                std::uint32_t max_steps, const Sink& sink) {
    JsonReport{problem, max_steps, sink}.write(subject, report);
}

}  // namespace pds::reach
