// A system as an automaton that reads its labels.
#include "pds/word.hpp"
#include "python/answer.hpp"
#include "python/iterate.hpp"
#include "python/parts.hpp"

namespace pds::python {
namespace {

struct ReadingAnswer : AnyAnswer {
    using AnyAnswer::AnyAnswer;
};

/// A text that an alphabet is still to split, or an iterable of letters.
class TypedWord {
public:
    explicit TypedWord(py::handle word) {
        if (py::isinstance<py::str>(word))
            text_ = to_name(word);
        else
            letters_ = to_names(word);
    }

    [[nodiscard]] Word in(const Alphabet& alphabet, const Job& job) const {
        Word word = text_ ? alphabet.split(*text_) : letters_;
        const std::vector<std::string> misses = alphabet.near_misses(word);
        if (!misses.empty()) job.warn({{.file = "word", .message = misses.front()}, misses.size()});
        return word;
    }

private:
    OptionalText text_;
    Word letters_;
};

ReadingAnswer read(const System& self, const py::object& typed, bool shortest) {
    return search([shortest, unsplit = TypedWord{typed}, system = self.snapshot()](const Job& job) {
        const Word word = unsplit.in(Alphabet{*system}, job);
        const Options options{.objective = to_objective(shortest), .budget = job.budget};
        const WordAnswer answer = accepts(*system, word, options);
        return ReadingAnswer{system, to_report(answer, word, options.objective),
                             [system, word, answer](const draw::Settings& settings) {
                                 return draw_word(*system, word, answer, settings);
                             }};
    });
}

SystemPointer restricted(const System& self, const py::object& typed) {
    return search([unsplit = TypedWord{typed}, system = self.snapshot()](const Job& job) {
        const Word word = unsplit.in(Alphabet{*system}, job);
        return std::make_shared<System>(restrict_to_word(*system, word, job.budget).problem,
                                        system.origin->name());
    });
}

std::size_t letters_read(const ReadingAnswer& self) {
    const Report& report = self.report;
    return report.rejection ? report.rejection->letters_read : report.rejected_word.size();
}

std::optional<Run> stuck_run(const ReadingAnswer& self) {
    return self.report.rejection ? run_of(self.system, self.report.rejection->run) : std::nullopt;
}

std::vector<bool> contains_each(const Language& self, const py::iterable& typed) {
    if (py::isinstance<py::str>(typed)) fail_on_type("an iterable of words", typed);
    std::vector<TypedWord> unsplit;
    for (const py::handle word : typed) unsplit.emplace_back(word);
    return search([&](const Job& job) {
        std::vector<Word> words;
        words.reserve(unsplit.size());
        for (const TypedWord& word : unsplit) words.push_back(word.in(self.alphabet(), job));
        return self.contains(words, job.budget);
    });
}

bool contains(const Language& self, const py::object& word) {
    return contains_each(self, py::make_tuple(word)).front();
}

py::object words(const Language& self, std::size_t max_length) {
    return iterate_stream<Word>(
        [self, max_length](const Stream<Word>::Emit& emit, const Budget& budget) {
            self.for_each_word(max_length, emit, budget);
        },
        [](const Word& word) { return to_python(word); });
}

std::uint64_t count(const Language& self, std::size_t max_length) {
    return search([&](const Job& job) { return self.count(max_length, job.budget); });
}

py::object first_difference(const Language& self, const Language& other, std::size_t max_length) {
    const std::optional<Language::Difference> found = search(
        [&](const Job& job) { return self.first_difference(other, max_length, job.budget); });
    return found ? support("Difference")(to_python(found->word), found->is_in_this) : py::none{};
}

Language language(const System& self) {
    return search([system = self.snapshot()](const Job&) { return Language{*system}; });
}

bool has_no_clash(const System& self) {
    return search([system = self.snapshot()](const Job&) { return !find_clash(*system); });
}

}  // namespace

void add_words(py::module_& module, SystemClass& system) {
    add_class<ReadingAnswer, AnyAnswer>(module, "WordAnswer", "Whether a word is accepted.")
        .def_property_readonly("accepted",
                               [](const ReadingAnswer& self) { return is_positive(self.report); })
        .def_property_readonly("letters_read", letters_read, "The most that any run reads.")
        .def_property_readonly("stuck_run", stuck_run,
                               "For a rejected word, a run that reads those.");

    add_class<Language>(module, "Language", "The words that a system accepts, with no runs.")
        .def("__contains__", contains)
        .def("contains_each", contains_each, "Words with a common prefix share the work for it.",
             "words"_a)
        .def("letters", [](const Language& self) { return all_names(self.alphabet().letters()); })
        .def("words", words, "Iterates over its words, shortest first.", "max_length"_a)
        .def("count", count, "max_length"_a)
        .def("first_difference", first_difference,
             "The first word that only one of the two has, or None.", "other"_a, "max_length"_a)
        .def("__repr__", [](const Language& self) {
            return "<Language over " + counted(self.alphabet().letters().size(), "letter") + ">";
        });

    system
        .def("accepts", read, "Does a run from the initial set to the target read the word?",
             "word"_a, py::kw_only{}, "shortest"_a = false)
        .def("restricted_to", restricted, "The runs that read the word, as a system.", "word"_a)
        .def("language", language, "Prepares the system as it is now for many words.")
        .def("is_deterministic", has_no_clash);
}

}  // namespace pds::python
