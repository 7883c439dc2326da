// Edge lists have millions of lines and no nesting, so a plain loop reads them.
#include <algorithm>
#include <array>
#include <cstring>
#include <initializer_list>
#include <utility>

#include "cfl/fields.hpp"
#include "pds/cfl.hpp"
#include "text/keys.hpp"

namespace pds::cfl {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> keywords) {
    return std::ranges::any_of(
        keywords, [word](std::string_view keyword) { return text::is_keyword(word, keyword); });
}

enum class Column : std::uint8_t { source, target, label, other };

Column column_named(std::string_view name) {
    if (is_one_of(name, {"source", "src", "from"})) return Column::source;
    if (is_one_of(name, {"target", "dst", "dest", "destination", "to"})) return Column::target;
    return is_one_of(name, {"label", "type"}) ? Column::label : Column::other;
}

class GraphReader {
public:
    explicit GraphReader(const Source& source) : source_(&source), at_(source.begin()) {}

    Graph read() && {
        if (find_field(*source_, at_)) {
            choose_delimiter();
            skip_header();
        }
        graph_.edges.reserve(text::count_lines(source_->text()) + 1);
        while (find_field(*source_, at_)) read_edge();
        return std::move(graph_);
    }

private:
    /// What a table's export has between its columns. A name may then have the other separators.
    void choose_delimiter() {
        const std::string_view line{at_, std::strcspn(at_, "#\r\n")};
        const auto splits = [line](char mark) { return std::ranges::count(line, mark) >= 2; };
        if (splits('\t'))
            delimiter_ = '\t';
        else if (splits(','))
            delimiter_ = ',';
        else if (splits(';') && !splits(' '))
            source_->fail(at_ + line.find(';'),
                          "columns are split by tabs, spaces or commas, and not by semicolons");
    }

    /// Passes the first line if it names the columns.
    void skip_header() {
        constexpr std::array wanted{Column::source, Column::target, Column::label};
        const char* next = at_;
        std::array<Column, wanted.size()> columns{};
        for (Column& column : columns) column = column_named(read_field(*source_, next));
        if (columns == wanted)
            at_ = text::line_end(next);
        else if (std::ranges::is_permutation(columns, wanted))
            source_->fail(at_, "the columns must be in the order source, target, label");
    }

    text::TextKey field(std::string_view wanted) {
        const char* const where = at_;
        const std::string_view found = read_field(*source_, at_);
        if (found.empty()) text::fail_expected(*source_, where, wanted);
        return text::TextKey::padded(found);
    }

    /// A bare name goes on to the delimiter, if the line has one after each of the `columns` that
    /// are left before its label, and the label is one word.
    text::TextKey node(std::string_view wanted, std::size_t columns) {
        const char* const start = at_;
        const text::TextKey word = field(wanted);
        if (delimiter_ == ' ' || *start == '"' || start[word.text().size()] == delimiter_)
            return word;
        std::string_view rest{start, text::line_end(start)};
        rest = rest.substr(0, std::min(rest.find(" #"), rest.find("\t#")));
        const auto column = [&] { return text::trim(rest.substr(0, rest.find(delimiter_))); };
        const std::string_view name = column();
        for (; columns > 0; --columns) {
            if (rest.find(delimiter_) == std::string_view::npos) return word;
            rest = text::trim(rest.substr(rest.find(delimiter_) + 1));
        }
        if (column().empty() || column().find(' ') != std::string_view::npos) return word;
        at_ = skip_separators(start + name.size());
        return text::TextKey::padded(name);
    }

    void read_edge() {
        Graph::Edge edge;
        edge.from = text::intern(graph_.nodes, node("the edge's source", 2));
        edge.to = text::intern(graph_.nodes, node("the edge's target", 1));
        const text::TextKey label = field("the edge's label");
        edge.label = text::intern(graph_.labels, label);
        if (is_family(label.text()))
            edge.index =
                text::intern(graph_.indices, field("an index, since the label ends in '_i'"));
        else if (*at_ != '#')
            read_field(*source_, at_);
        if (*at_ != '#' && !text::is_line_break(*at_) && at_ != source_->end())
            text::fail_expected(*source_, at_,
                                "the end of the line after SOURCE TARGET LABEL INDEX");
        graph_.edges.push_back(edge);
    }

    const Source* source_;
    const char* at_;
    char delimiter_ = ' ';
    Graph graph_;
};

}  // namespace

Graph read_graph(const Source& source) {
    return GraphReader{source}.read();
}

std::vector<NodeId> read_nodes(const Source& source, const Graph& graph) {
    return read_names(source, graph.nodes, "the graph has no node");
}

std::vector<Grammar::Symbol> read_symbols(const Source& source, const Grammar& grammar) {
    return read_names(source, grammar.symbols, "the grammar has no symbol");
}

}  // namespace pds::cfl
