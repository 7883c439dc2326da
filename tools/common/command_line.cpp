#include "common/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>

#include "common/output.hpp"
#include "common/run.hpp"
#include "pds/model/error.hpp"

namespace pds::cli {
namespace {

/// Lays out options as the GNU tools do, which is also what help2man reads.
class HelpLayout : public CLI::Formatter {
public:
    std::string make_option(const CLI::Option* option, bool positional) const override {
        constexpr std::size_t column = 26;
        std::string usage =
            CLI::detail::find_and_replace(option->get_name(positional, !positional), ",", ", ");
        if (!positional && option->get_type_size() > 0) usage += ' ' + option->get_type_name();
        if (usage.size() + 2 > column) usage += '\n' + std::string(column + 2, ' ');
        return fmt::format("  {:{}}{}\n", usage, column, option->get_description());
    }
};

std::string examples_text(const std::vector<Example>& examples) {
    std::string text = examples.empty() ? "" : "Examples:";
    for (const Example& example : examples)
        text += fmt::format("\n  {}\n      {}", example.command, example.purpose);
    return text;
}

/// CLI11 gives some values a meaning of its own: `[x]` is a list, `[[]]` an escape, and after
/// `--name=` it takes the next argument. A zero byte at the end, which no argument can hold, keeps
/// a value as it was typed.
std::string sealed(std::string argument) {
    const bool is_plain =
        argument == "-" || argument == "--" ||
        (!argument.empty() && std::isalnum(static_cast<unsigned char>(argument.back())) != 0);
    if (!is_plain) argument += '\0';
    return argument;
}

std::string unsealed(std::string value) {
    if (value.ends_with('\0')) value.pop_back();
    return value;
}

template <typename Number>
Number parse_within(const std::string& typed, Number least, Number most,
                    const std::string& wanted) {
    Number value = 0;
    const char* end = typed.data() + typed.size();
    const auto [stop, failure] = std::from_chars(typed.data(), end, value);
    if (failure == std::errc{} && stop == end && value >= least && value <= most) return value;
    throw Error{fmt::format("'{}' is not {}", typed, wanted)};
}

}  // namespace

Option Option::required() {
    return Option{option_->required()};
}

Option Option::repeated() {
    return Option{option_->take_all()};
}

Option Option::needs(Option other) {
    return Option{option_->needs(other.option_)};
}

Option Option::excludes(const std::vector<Option>& others) {
    for (const Option other : others) option_->excludes(other.option_);
    return *this;
}

Option Command::flag(const std::string& names, bool& given, const std::string& help) {
    const auto set = [&given] { given = true; };
    return Option{app_->add_flag_callback(names, set, help)};
}

Option Command::option(const std::string& names, const std::string& placeholder, const Reader& read,
                       const std::string& help) {
    const CLI::callback_t callback = [names, read](const CLI::results_t& typed) {
        try {
            for (const std::string& value : typed) read(unsealed(value));
        } catch (const Error& error) {
            throw CLI::ValidationError{names, error.what()};
        }
        return true;
    };
    return Option{app_->add_option(names, callback, help)->type_name(placeholder)};
}

Option Command::keyword(const std::string& names, const std::vector<std::string>& keywords,
                        const std::function<void(std::size_t)>& pick, const std::string& help) {
    const Reader read = [keywords, pick](const std::string& typed) {
        const auto found = std::ranges::find(keywords, CLI::detail::to_lower(typed));
        if (found == keywords.end())
            throw Error{fmt::format("'{}' is not one of {}", typed, fmt::join(keywords, ", "))};
        pick(found - keywords.begin());
    };
    return option(names, fmt::to_string(fmt::join(keywords, "|")), read, help);
}

Option Command::argument(const std::string& name, std::string& value, const std::string& help) {
    return text(name, "", value, help).required();
}

Option Command::argument(const std::string& name, std::optional<std::string>& value,
                         const std::string& help) {
    return text(name, "", value, help);
}

Option Command::argument(const std::string& name, std::vector<std::string>& values,
                         const std::string& help) {
    const CLI::callback_t callback = [&values](const CLI::results_t& typed) {
        for (const std::string& value : typed) values.push_back(unsealed(value));
        return true;
    };
    return Option{
        app_->add_option(name, callback, help)->expected(-1)->allow_extra_args()->take_all()}
        .required();
}

void Command::heading(const std::string& title) {
    app_->option_defaults()->group(title);
}

Command Command::subcommand(const std::string& name, const std::string& description,
                            const std::vector<Example>& examples) {
    app_->require_subcommand(1);
    CLI::App* added = app_->add_subcommand(name, description)->footer(examples_text(examples));
    added->require_subcommand(0, 0);
    return Command{std::shared_ptr<CLI::App>{app_, added}};
}

bool Command::chosen() const {
    return app_->parsed();
}

std::uint64_t Command::parse_number(const std::string& typed, std::uint64_t least,
                                    std::uint64_t most) {
    return parse_within(typed, least, most,
                        fmt::format("a whole number from {} to {}", least, most));
}

double Command::parse_decimal(const std::string& typed, double least, double most,
                              const std::string& wanted) {
    return parse_within(typed, least, most, wanted);
}

CommandLine::CommandLine(const std::string& name, const std::string& description,
                         const std::vector<Example>& examples)
    : Command{std::make_shared<CLI::App>(description, name)} {
    app().formatter(std::make_shared<HelpLayout>());
    app().get_formatter()->label("Positionals", "Arguments");
    app().footer(examples_text(examples));
    app().set_help_flag("-h,--help", "print this help and exit");
    app().set_help_all_flag("--help-all")->group("");  // with every subcommand, for the man page
    app().set_version_flag("--version", name + " " PDSREACH_VERSION, "print the version and exit");
}

void CommandLine::parse(int argc, const char* const* argv) {
    std::vector<std::string> last_first;
    for (int at = argc - 1; at > 0; --at) last_first.push_back(sealed(argv[at]));
    try {
        app().parse(last_first);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app().exit(request, text);
        Output output;
        output.write(CLI::detail::find_and_replace(text.str(), "\n\n\n", "\n\n"));
        output.commit();
        exit_now(Exit::yes);
    } catch (const CLI::ParseError& error) {
        throw Error{fmt::format("{}\nTry '{} --help'.", error.what(), app().get_name())};
    }
}

}  // namespace pds::cli
