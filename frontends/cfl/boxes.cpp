#include "cfl/boxes.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "cfl/holding.hpp"
#include "cfl/rewriting.hpp"
#include "support/depth_first.hpp"

namespace pds::cfl {
namespace {

/// The most that the copies of one box may add. Each state multiplies the graph.
constexpr std::size_t most_new_states = 64;
constexpr std::size_t most_new_transitions = 100'000;

class Inliner {
public:
    Inliner(const Productions& productions, Meter& meter) : meter_(&meter) {
        for (const Definition& definition : productions) {
            boxes_.push_back(
                {union_of(definition.right_sides), definition.is_family, definition.is_nested});
            meter.tick(boxes_.back().body.transitions.size());
        }
    }

    /// Says whether that was possible: a family may nest within itself.
    bool inline_families() {
        inline_while_possible(true);
        return std::ranges::none_of(called_boxes(),
                                    [this](std::uint32_t box) { return boxes_[box].is_family; });
    }

    Boxes finish() && {
        for (const std::uint32_t box : called_boxes())
            boxes_[box].body = with_index_on_stack(boxes_[box].body);
        inline_while_possible(false);

        // The outermost level needs no call, except for nesting.
        const std::vector<Uses> uses = find_uses();
        std::vector<const Automaton*> bodies(boxes_.size());
        for (std::size_t box = 0; box < boxes_.size(); ++box)
            if (!boxes_[box].is_nested && is_small(box, uses[box].in_start))
                bodies[box] = &boxes_[box].body;
        boxes_.front().body = substituted(boxes_.front().body, bodies);

        Boxes all{boxes_.front().body, std::vector<State>(boxes_.size())};
        for (const std::uint32_t box : called_boxes())
            if (box != 0) all.entries[box] = all.automaton.append(boxes_[box].body);
        all.automaton = merge_equal_states(all.automaton, all.entries);
        return all;
    }

private:
    struct Box {
        Automaton body;
        bool is_family;
        bool is_nested;
    };
    struct Uses {
        std::vector<std::uint32_t> callers;  // one for each call
        std::size_t in_start = 0;
        bool is_recursive = false;
    };

    /// Those that the start needs, with the start.
    [[nodiscard]] std::vector<std::uint32_t> called_boxes() const {
        detail::PostOrder search{boxes_.size()};
        search.add(0, [this](std::uint32_t box, auto visit) {
            meter_->tick(boxes_[box].body.transitions.size());
            for (const Transition& transition : boxes_[box].body.transitions)
                if (transition.letter.is_call()) visit(transition.letter.id);
        });
        return search.order();
    }

    [[nodiscard]] std::vector<Uses> find_uses() const {
        std::vector<Uses> uses(boxes_.size());
        for (const std::uint32_t box : called_boxes())
            for (const Transition& transition : boxes_[box].body.transitions) {
                if (!transition.letter.is_call()) continue;
                Uses& of_callee = uses[transition.letter.id];
                of_callee.callers.push_back(box);
                of_callee.in_start += box == 0 ? 1 : 0;
                of_callee.is_recursive = of_callee.is_recursive || transition.letter.id == box;
            }
        return uses;
    }

    [[nodiscard]] std::size_t new_states(std::size_t box, std::size_t copies) const {
        return (std::max<std::size_t>(copies, 1) - 1) *
               (std::max<std::size_t>(boxes_[box].body.size(), 2) - 2);
    }
    [[nodiscard]] bool is_small(std::size_t box, std::size_t copies) const {
        return copies <= 1 ||
               (new_states(box, copies) <= most_new_states &&
                (copies - 1) * boxes_[box].body.transitions.size() <= most_new_transitions);
    }

    /// Boxes to inline at once, so none of them calls another.
    [[nodiscard]] std::vector<std::uint32_t> choose(bool families,
                                                    const std::vector<Uses>& uses) const {
        std::vector<std::tuple<bool, std::size_t, std::uint32_t>> candidates;
        for (std::uint32_t box = 0; box < boxes_.size(); ++box)
            if (const std::size_t copies = uses[box].callers.size();
                boxes_[box].is_family == families && copies > 0 && !uses[box].is_recursive &&
                is_small(box, copies))
                candidates.emplace_back(boxes_[box].is_nested, new_states(box, copies), box);
        std::ranges::sort(candidates);

        std::vector<std::uint32_t> chosen;
        std::vector<bool> is_neighbour(boxes_.size());
        for (const auto& [is_nested, growth, box] : candidates) {
            if (is_neighbour[box] || is_nested != std::get<bool>(candidates.front())) continue;
            chosen.push_back(box);
            for (const std::uint32_t caller : uses[box].callers) is_neighbour[caller] = true;
            for (const Transition& transition : boxes_[box].body.transitions)
                if (transition.letter.is_call()) is_neighbour[transition.letter.id] = true;
        }
        return chosen;
    }

    /// Until its index is on the stack, a plain box must stay a choice of single productions.
    void make_loops(std::uint32_t box, bool families) {
        if (boxes_[box].is_family == families)
            boxes_[box].body = with_loops(std::move(boxes_[box].body), Nonterminal{box});
    }

    void inline_while_possible(bool families) {
        for (const std::uint32_t box : called_boxes()) make_loops(box, families);
        for (;;) {
            const std::vector<Uses> uses = find_uses();
            const std::vector<std::uint32_t> chosen = choose(families, uses);
            if (chosen.empty()) return;
            std::vector<const Automaton*> bodies(boxes_.size());
            std::vector<bool> is_caller(boxes_.size());
            for (const std::uint32_t box : chosen) {
                bodies[box] = &boxes_[box].body;
                for (const std::uint32_t caller : uses[box].callers) is_caller[caller] = true;
            }
            for (std::uint32_t box = 0; box < boxes_.size(); ++box) {
                if (!is_caller[box]) continue;
                boxes_[box].body = substituted(boxes_[box].body, bodies);
                make_loops(box, families);
                meter_->tick(boxes_[box].body.transitions.size());
            }
        }
    }

    Meter* meter_;
    std::vector<Box> boxes_;  // by Nonterminal
};

std::optional<Boxes> derive(Productions productions, Meter& meter) {
    name_nested_runs(productions);
    Inliner inliner{productions, meter};
    if (!inliner.inline_families()) return std::nullopt;
    return std::move(inliner).finish();
}

}  // namespace

Boxes to_boxes(Productions productions, Terminals& terminals, Meter& meter) {
    merge_equal_nonterminals(productions, meter);
    if (std::optional<Boxes> boxes = derive(productions, meter)) return std::move(*boxes);
    hold_indices(productions, terminals);
    return *derive(std::move(productions), meter);
}

}  // namespace pds::cfl
