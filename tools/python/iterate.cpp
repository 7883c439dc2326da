#include "python/iterate.hpp"

namespace pds::python {

py::object iterate_batches(std::function<py::list()> next_batch) {
    return support("flatten")(py::cpp_function{std::move(next_batch)});
}

py::object iterate_numbers(std::size_t count, std::function<py::object(std::size_t)> item) {
    const py::module_ builtins = py::module_::import("builtins");
    return builtins.attr("map")(py::cpp_function{std::move(item)}, builtins.attr("range")(count));
}

py::object iterate_steps(const Witness& run, std::function<py::object(RuleId)> item) {
    return iterate_batches([steps = run.steps(), item = std::move(item)]() mutable {
        constexpr std::size_t batch_size = 32;
        py::list batch;
        for (; steps != std::default_sentinel && batch.size() < batch_size; ++steps)
            batch.append(item((*steps).rule));
        return batch;
    });
}

}  // namespace pds::python
