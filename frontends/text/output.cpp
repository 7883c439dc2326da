#include <cerrno>
#include <system_error>

#include "pds/write.hpp"
#include "text/lexical.hpp"

namespace pds {
namespace {

std::string in_quotes(std::string_view text, char quote) {
    std::string quoted{quote};
    for (const char byte : text) {
        if (byte == quote || byte == '\\') quoted += '\\';
        quoted += byte;
    }
    return quoted + quote;
}

}  // namespace

Sink file_sink(std::FILE* file) {
    return [file](std::string_view piece) {
        if (std::fwrite(piece.data(), 1, piece.size(), file) != piece.size())
            throw Error{"cannot write: " + std::generic_category().message(errno)};
    };
}

Sink string_sink(std::string& text) {
    return [&text](std::string_view piece) { text += piece; };
}

std::string quote_name(std::string_view name) {
    std::string bare{name};  // name_end() needs the zero byte
    const bool plain = !bare.empty() && text::name_end(bare.c_str()) == bare.c_str() + bare.size();
    if (plain) return bare;
    return in_quotes(name, '\'');
}

std::string quote_label(std::string_view label) {
    return in_quotes(label, '"');
}

}  // namespace pds
