// The buffer between a writer and its Sink.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

#include "pds/write.hpp"

namespace pds::text {

/// Call flush() after the last piece.
class Output {
public:
    explicit Output(const Sink& sink) : sink_(&sink) {}

    Output& operator<<(std::string_view piece) {
        buffer_ += piece;
        if (buffer_.size() >= block_size) flush();
        return *this;
    }
    Output& operator<<(char piece) {
        buffer_ += piece;
        return *this;
    }
    Output& operator<<(std::unsigned_integral auto number) {
        return *this << std::to_string(number);
    }
    void flush() {
        (*sink_)(buffer_);
        buffer_.clear();
    }

private:
    static constexpr std::size_t block_size = 1U << 16U;

    const Sink* sink_;
    std::string buffer_;
};

}  // namespace pds::text
