// Command-line parsing. CLI11 does the work, behind this header because it is slow to compile.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace pds::cli {

/// A declared option or argument, for stating how it relates to others.
class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option required();
    /// It may be given many times, and its reader gets each value in turn.
    Option repeated();
    Option needs(Option other);
    Option excludes(const std::vector<Option>& others);

private:
    CLI::Option* option_;
};

template <typename Number>
inline constexpr std::uint64_t largest_value = std::numeric_limits<Number>::max();
template <typename Number>
inline constexpr std::uint64_t largest_value<std::optional<Number>> = largest_value<Number>;

struct Example {
    std::string command;
    std::string purpose;
};

/// A tool or one of its subcommands. `names` is like "-o,--output". The variables that receive
/// values must last until parsing is over, and keep their values if nothing is given for them.
class Command {
public:
    /// Receives an option's text. An Error that it throws becomes a usage error.
    using Reader = std::function<void(const std::string&)>;

    Option flag(const std::string& names, bool& given, const std::string& help);
    Option option(const std::string& names, const std::string& placeholder, const Reader& read,
                  const std::string& help);

    /// `Text` is std::string or an optional one.
    template <typename Text>
    Option text(const std::string& names, const std::string& placeholder, Text& value,
                const std::string& help) {
        const Reader read = [&value](const std::string& typed) { value = typed; };
        return option(names, placeholder, read, help);
    }

    /// A whole number from `least` to `most`. `Number` is unsigned, or an optional of that.
    template <typename Number>
    Option number(const std::string& names, const std::string& placeholder, Number& value,
                  const std::string& help, std::uint64_t least = 0,
                  std::uint64_t most = largest_value<Number>) {
        const Reader read = [&value, least, most](const std::string& typed) {
            value = static_cast<Number>(parse_number(typed, least, most));
        };
        return option(names, placeholder, read, help);
    }

    /// One of several keywords, in any letter case.
    template <typename Value>
    Option choice(const std::string& names, Value& value,
                  std::vector<std::pair<std::string, std::type_identity_t<Value>>> choices,
                  const std::string& help) {
        std::vector<std::string> keywords;
        keywords.reserve(choices.size());
        for (const auto& choice : choices) keywords.push_back(choice.first);
        const auto pick = [&value, choices = std::move(choices)](std::size_t position) {
            value = choices[position].second;
        };
        return keyword(names, keywords, pick, help);
    }

    /// Positional arguments, in order of declaration. All but the optional one are required.
    /// A name without dashes makes one of text() and number() too.
    Option argument(const std::string& name, std::string& value, const std::string& help);
    Option argument(const std::string& name, std::optional<std::string>& value,
                    const std::string& help);
    Option argument(const std::string& name, std::vector<std::string>& values,
                    const std::string& help);

    /// The heading in --help of the options that are declared from now on.
    void heading(const std::string& title);

    /// Once a command has subcommands, exactly one must be chosen.
    Command subcommand(const std::string& name, const std::string& description,
                       const std::vector<Example>& examples = {});
    [[nodiscard]] bool chosen() const;

    /// Throws Error unless `typed` is a decimal number from `least` to `most`.
    static std::uint64_t parse_number(const std::string& typed, std::uint64_t least,
                                      std::uint64_t most);
    /// Likewise with a fraction. The message says that it is not `wanted`.
    static double parse_decimal(const std::string& typed, double least, double most,
                                const std::string& wanted);

protected:
    explicit Command(std::shared_ptr<CLI::App> app) : app_(std::move(app)) {}
    [[nodiscard]] CLI::App& app() const { return *app_; }

private:
    Option keyword(const std::string& names, const std::vector<std::string>& keywords,
                   const std::function<void(std::size_t)>& pick, const std::string& help);

    std::shared_ptr<CLI::App> app_;
};

/// A tool's command line, which has --help and --version from the start.
class CommandLine : public Command {
public:
    CommandLine(const std::string& name, const std::string& description,
                const std::vector<Example>& examples);

    /// Fills the declared variables. Ends the process after --help or --version, and throws Error
    /// on wrong usage.
    void parse(int argc, const char* const* argv);
};

}  // namespace pds::cli
