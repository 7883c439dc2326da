// The questions of the command line, put to the library for one problem.
#pragma once

#include <optional>
#include <string>

#include "pds/word_list.hpp"
#include "pdsreach/printer.hpp"

namespace pds::reach {

/// What is read once, for all files.
struct SharedInputs {
    std::optional<WordList> words;
    std::optional<Language> reference;  ///< of --compare
};

/// Reachability or LTL, with no need to spell the program out. Propositions add to `file`.
program::ProgramReport ask_program(program::ProgramFile& file, const Request& request);

/// For a property that holds only because nothing runs.
void warn_of_vacuity(const Request& request, const std::string& file);

/// All that it is given must outlive it.
class Asker {
public:
    Asker(const Problem& problem, const Request& request, const SharedInputs& shared,
          Printer& printer)
        : problem_(problem),
          request_(request),
          shared_(shared),
          printer_(printer),
          file_(printer.next().file) {}

    /// Prints all answers in place of the printer's next one. Throws Error, and may throw Stopped.
    void answer(const Phase& reading);

private:
    // The questions with one answer.
    Report ask();
    Report ask_reachability();
    [[nodiscard]] Report ask_word() const;
    [[nodiscard]] Report ask_monitor() const;
    [[nodiscard]] Report ask_property() const;
    [[nodiscard]] Report ask_ctl() const;
    [[nodiscard]] Report ask_comparison() const;
    [[nodiscard]] Report ask_classes() const;
    /// A long list is made as it is printed.
    [[nodiscard]] Report ask_list() const;
    void export_problem() const;

    // Those with many, in batches.cpp.
    void answer_queries();
    void answer_all();
    void answer_formulas();
    void answer_words();

    void require_sets() const;
    Solver& solver();
    /// With --stats, works out what they say of the system.
    void find_traits();
    /// Adds those, and drops a run that nobody asked for.
    [[nodiscard]] Report finished(Report report) const;

    const Problem& problem_;
    const Request& request_;
    const SharedInputs& shared_;
    Printer& printer_;
    std::string file_;
    std::optional<Solver> solver_;
    std::optional<SystemTraits> traits_;
};

}  // namespace pds::reach
