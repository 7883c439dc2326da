// A system is the one thing that Python can change. All that is computed from it holds a Snapshot,
// and a change to a problem that a snapshot shares is made to a copy.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "pds/draw.hpp"
#include "pds/problem.hpp"
#include "python/binding.hpp"

namespace pds::python {

class System;

/// A system as it once was. It never changes, so any thread may read it.
struct Snapshot {
    std::shared_ptr<const Problem> problem;
    std::shared_ptr<const System> origin;

    const Problem& operator*() const { return *problem; }
    const Problem* operator->() const { return problem.get(); }
    [[nodiscard]] draw::Settings settings() const;
};

/// snapshot() and change() need the GIL.
class System : public std::enable_shared_from_this<System> {
public:
    System(Problem problem, std::string name, draw::Settings settings = {})
        : problem_(std::make_shared<Problem>(std::move(problem))),
          name_(std::move(name)),
          settings_(std::move(settings)) {}

    [[nodiscard]] Snapshot snapshot() const { return {problem_, shared_from_this()}; }
    /// The reference lasts until any Python code runs, since that could take a snapshot.
    [[nodiscard]] Problem& change() {
        if (problem_.use_count() > 1) problem_ = std::make_shared<Problem>(*problem_);
        return *problem_;
    }

    /// What messages call it.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const draw::Settings& settings() const { return settings_; }

private:
    std::shared_ptr<Problem> problem_;
    std::string name_;
    draw::Settings settings_;
};

using SystemPointer = std::shared_ptr<System>;
using SystemClass = py::class_<System, SystemPointer>;

/// A system only gains names, so a set of its configurations stays one.
struct Set {
    std::shared_ptr<const System> system;
    ConfigSet members;
};

/// A `(state, stack)` by names that the problem has.
Configuration to_configuration(py::handle pair, const Problem& problem);
/// A ConfigSet of this system, a text as in `.pds`, or one configuration. Messages call the text
/// `argument`.
ConfigSet to_set(py::handle set, const Snapshot& system, const std::string& argument = "set");
std::optional<ConfigSet> to_set_or_none(py::handle set, const Snapshot& system,
                                        const std::string& argument);

/// The sets of one question, where they are not the system's own.
struct Ends {
    std::optional<ConfigSet> initial;
    std::optional<ConfigSet> target;

    [[nodiscard]] Problem put_in(Problem problem) const;
};

SystemPointer read_system(const Source& source, const OptionalText& format,
                          const OptionalText& initial, const OptionalText& target,
                          const OptionalText& maze, const OptionalText& accept_by);

}  // namespace pds::python
