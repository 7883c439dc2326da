#include "cflreach/printer.hpp"

#include <cstring>
#include <utility>
#include <vector>

#include "common/limits.hpp"
#include "common/messages.hpp"
#include "report/parts.hpp"
#include "text/keys.hpp"
#include "text/messages.hpp"
#include "text/utf8.hpp"

namespace pds::cli {
namespace {

/// Writes millions of short lines. Each is two pieces that were spelled beforehand, and a short
/// piece is copied as one block of fixed size.
class PairLines {
public:
    PairLines(const cfl::Graph& graph, bool json, Output& output)
        : is_json_(json), output_(&output), buffer_(buffer_size + block, '\0') {
        for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
            const std::string_view name = graph.nodes[make_id<cfl::NodeId>(node)];
            ends_.push_back(json ? text::json_string(name) + ']' : std::string{name} + '\n');
        }
        ends_.push_back(std::string(block, '\0'));
    }

    void write(cfl::NodeId source, std::span<const cfl::NodeId> targets) {
        std::string_view name = ends_[index(source)];
        name.remove_suffix(1);
        std::string padded = is_json_ ? fmt::format(", [{}, ", name) : fmt::format("{}\t", name);
        padded.append(block, '\0');
        const std::string_view start{padded.data(), padded.size() - block};
        if (is_json_ && std::exchange(is_first_, false)) {
            append(start.substr(2));
            append(ends_[index(targets.front())]);
            targets = targets.subspan(1);
        }
        for (const cfl::NodeId target : targets) {
            append(start);
            append(ends_[index(target)]);
        }
    }

    void flush() { output_->write({buffer_.data(), std::exchange(size_, 0)}); }

private:
    static constexpr std::size_t block = 16;
    /// Half of what a pipe holds, so that its reader works while the next lines are spelled.
    static constexpr std::size_t buffer_size = 1U << 15U;

    void append(std::string_view piece) {
        if (size_ + piece.size() > buffer_size) {
            flush();
            output_->write(piece);
            return;
        }
        char* const place = buffer_.data() + size_;
        size_ += piece.size();
        if (piece.size() <= block)
            std::memcpy(place, piece.data(), block);
        else
            std::memcpy(place, piece.data(), piece.size());
    }

    bool is_json_;
    bool is_first_ = true;
    Output* output_;
    text::TextList ends_;  // by NodeId: the second half of a pair
    std::string buffer_;
    std::size_t size_ = 0;
};

/// A step as it is walked, in the words of an edge list.
struct WalkedEdge {
    std::string_view from;
    std::string_view to;
    std::string label;
    std::optional<std::string_view> index;
};

WalkedEdge walked(const cfl::Graph& graph, cfl::PathStep step) {
    const cfl::Graph::Edge& edge = graph.edges[step.edge];
    WalkedEdge result{graph.nodes[edge.from], graph.nodes[edge.to],
                      std::string{graph.labels[edge.label]}};
    if (cfl::is_family(result.label)) result.index = graph.indices[edge.index];
    if (step.reversed) {
        std::swap(result.from, result.to);
        result.label.insert(result.label.size() - (result.index ? 2 : 0), "_r");
    }
    return result;
}

}  // namespace

PairPrinter::PairPrinter(std::string file, bool json)
    : file_(std::move(file)), is_json_(json), out_(output_.sink()), json_(out_) {}

void PairPrinter::begin(std::string_view result) {
    if (!is_json_) return;
    json_.begin_object().key("file").string(file_).key("result").string(result);
    report::write_warnings(json_, take_warnings());
}

void PairPrinter::end() {
    if (is_json_) json_.end_object().end_line();
    out_.flush();
    output_.commit();
}

void PairPrinter::print_count(std::uint64_t count) {
    begin("listed");
    if (is_json_)
        json_.key("count").number(count);
    else
        out_ << count << '\n';
    end();
}

void PairPrinter::print_pairs(const cfl::Graph& graph, const cfl::Relation& relation) {
    begin("listed");
    if (is_json_) json_.key("pairs").begin_array();
    out_.flush();
    PairLines lines{graph, is_json_, output_};
    relation.for_each([&](cfl::NodeId source,
                          std::span<const cfl::NodeId> targets) { lines.write(source, targets); },
                      budget());
    lines.flush();
    if (is_json_) json_.end_array();
    end();
}

void PairPrinter::print_path(const cfl::Graph& graph, const std::optional<cfl::Path>& path,
                             std::uint64_t max_steps) {
    begin(path ? "reachable" : "unreachable");
    if (!path) {
        if (!is_json_) out_ << "unreachable\n";
        end();
        return;
    }
    const std::string_view from = graph.nodes[path->from];
    const std::string_view to = graph.nodes[path->to];
    if (is_json_) {
        json_.key("from").string(from).key("to").string(to);
        json_.key("length").string(path->length.to_string()).key("steps").begin_array();
    } else {
        out_.print("a path of {} from {} to {}\n", text::counted(path->length, "edge"),
                   text::visible(from), text::visible(to));
    }
    bool is_cut = false;
    path->for_each_step([&, left = max_steps](cfl::PathStep step) mutable {
        throw_if_stopped();
        is_cut = left-- == 0;
        if (is_cut) return false;
        const WalkedEdge edge = walked(graph, step);
        if (is_json_) {
            json_.begin_object().key("from").string(edge.from).key("to").string(edge.to);
            json_.key("label").string(edge.label);
            if (edge.index) json_.key("index").string(*edge.index);
            json_.end_object();
        } else {
            out_ << edge.from << '\t' << edge.to << '\t' << edge.label;
            if (edge.index) out_ << '\t' << *edge.index;
            out_ << '\n';
        }
        return true;
    });
    if (is_json_) json_.end_array();
    if (is_cut && is_json_) json_.key("truncated").boolean(true);
    if (is_cut && !is_json_) out_ << "and so on; see --steps\n";
    end();
}

}  // namespace pds::cli
