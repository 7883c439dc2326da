// BuDDy is written in C and keeps its state in globals. It calls hooks before it collects garbage
// and before it grows, and exceptions leave it through those.
#include "symbolic/bdd.hpp"

#include <bdd.h>

#include <algorithm>
#include <chrono>
#include <new>
#include <stdexcept>

#include <boost/unordered/unordered_flat_set.hpp>

// bdd.h turns these names into their forms for its own C++ class.
#undef bdd_init
#undef bdd_ithvar
#undef bdd_makeset

/// BuDDy 2.4 reserves a place on this stack before it has the node for it, and a collection in
/// between follows whatever lies there. So the stack must begin clean.
extern "C" int* bddrefstack;

namespace pds::program::detail {
namespace {

constexpr int nodes_per_cache_entry = 8;
/// A node, and its share of the six caches.
constexpr std::size_t bytes_per_node = 20 + (6 * 24 / nodes_per_cache_entry);
/// A collection empties the caches, so a table below this size grows at each one.
constexpr int small_table = 1 << 18;
constexpr int least_free_percent = 60;
/// An operation that the caches answer costs about as much as making a node.
constexpr std::uint64_t work_per_operation = 1;
constexpr std::uint64_t operations_per_check = 8;

/// BuDDy grows its caches only between operations. One that outgrows them begins again.
struct Outgrown {};
struct TurnOver {};

struct State {
    BddManager* manager = nullptr;
    std::uint64_t operations = 0;
    int growths = 0;  // within the current operation
    int set_page = 0;
} state;

template <typename Operation>
int run(const Operation& operation) {
    if (++state.operations % operations_per_check == 0) state.manager->check();
    for (;; bdd_setcacheratio(nodes_per_cache_entry)) {
        try {
            state.growths = 0;
            return operation();
        } catch (const Outgrown&) {
            ++state.operations;
        }
    }
}

int apply(int a, int b, int op) {
    return run([=] { return bdd_apply(a, b, op); });
}

}  // namespace

struct Hooks {
    static void on_error(int code) {
        if (code == BDD_MEMORY || code == BDD_NODENUM) throw std::bad_alloc{};
        throw std::logic_error{bdd_errstring(code)};
    }

    static void on_collection(int is_before, bddGbcStat* /*statistics*/) {
        if (is_before == 0) return;
        state.manager->check();
        if (state.growths >= 2) throw Outgrown{};
    }

    static void on_growth(int old_size, int size) {
        if (size > 1 << 29) throw std::bad_alloc{};
        ++state.growths;
        if (size >= small_table) bdd_setminfreenodes(least_free_percent);
        const std::size_t bytes = static_cast<std::size_t>(size - old_size) * bytes_per_node;
        state.manager->held_ += bytes;
        state.manager->meter_->hold(bytes);
        state.manager->meter_->check();
    }
};

BddManager::BddManager(std::size_t level_count, int first_nodes, Meter& meter) : meter_(&meter) {
    static std::timed_mutex table;
    lock_ = std::unique_lock{table, std::defer_lock};
    while (!lock_.try_lock_for(std::chrono::milliseconds{10})) meter.check();
    const int levels = static_cast<int>(level_count) + 1;
    const int nodes = first_nodes + (2 * levels) + (2 * nodes_per_cache_entry);
    bdd_error_hook(Hooks::on_error);
    bdd_init(nodes, (nodes / nodes_per_cache_entry) + 2);
    bdd_error_hook(Hooks::on_error);
    bdd_setvarnum(levels);
    std::fill_n(bddrefstack, (2 * levels) + 4, 0);
    bdd_setcacheratio(nodes_per_cache_entry);
    bdd_setmaxincrease(1 << 29);
    bdd_setminfreenodes(100);
    state = {.manager = this};
    bdd_gbc_hook(Hooks::on_collection);
    bdd_resize_hook(Hooks::on_growth);
}

BddManager::~BddManager() {
    bdd_done();
    meter_->release(held_);
}

void BddManager::check() {
    bddStat statistics{};
    bdd_stats(&statistics);
    const std::uint64_t before = counted_;
    counted_ =
        static_cast<std::uint64_t>(statistics.produced) + (work_per_operation * state.operations);
    meter_->tick(counted_ - before);
    if (counted_ > turn_end_) throw TurnOver{};
}

bool BddManager::take_turn(std::uint64_t amount, const std::function<void()>& task) {
    const std::uint64_t outer = std::exchange(turn_end_, std::min(turn_end_, counted_ + amount));
    bool has_ended = true;
    try {
        task();
    } catch (const TurnOver&) {
        has_ended = false;
    }
    turn_end_ = outer;
    if (!has_ended) check();
    return has_ended;
}

Level BddNode::level() const {
    return Level{bdd_var(id_)};
}

BddNode BddNode::child(bool value) const {
    return BddNode{value ? bdd_high(id_) : bdd_low(id_)};
}

Bdd::Bdd(int id) : id_(id > 1 ? bdd_addref(id) : id) {}

void Bdd::release() const {
    bdd_delref(id_);
}

Bdd Bdd::variable(Level level) {
    return Bdd{bdd_ithvar(static_cast<int>(level))};
}

Bdd Bdd::set_of(std::vector<Level> levels) {
    std::ranges::sort(levels, std::greater{});
    Bdd set = constant(true);
    for (const Level level : levels) set = variable(level) & set;
    return set;
}

std::size_t Bdd::node_count() const {
    return static_cast<std::size_t>(bdd_nodecount(id_));
}

// bdd_support() keeps a freed table from one manager to the next, so it cannot be used.
std::vector<Level> Bdd::support() const {
    boost::unordered_flat_set<int> seen;
    std::vector<Level> levels;
    for (std::vector<BddNode> pending{root()}; !pending.empty();) {
        const BddNode node = pending.back();
        pending.pop_back();
        if (node.is_constant() || !seen.insert(node.id()).second) continue;
        levels.push_back(node.level());
        pending.insert(pending.end(), {node.child(false), node.child(true)});
    }
    std::ranges::sort(levels);
    levels.erase(std::ranges::unique(levels).begin(), levels.end());
    return levels;
}

Bdd operator!(const Bdd& a) {
    return Bdd{run([&] { return bdd_not(a.id_); })};
}

Bdd operator&(const Bdd& a, const Bdd& b) {
    if (a.id_ == 1 || b.id_ == 1) return a.id_ == 1 ? b : a;
    return Bdd{apply(a.id_, b.id_, bddop_and)};
}

Bdd operator|(const Bdd& a, const Bdd& b) {
    if (a.id_ == 0 || b.id_ == 0) return a.id_ == 0 ? b : a;
    return Bdd{apply(a.id_, b.id_, bddop_or)};
}

Bdd operator^(const Bdd& a, const Bdd& b) {
    return Bdd{apply(a.id_, b.id_, bddop_xor)};
}

// BuDDy's own difference has no shortcut for equal or constant operands, and so walks all of both.
Bdd operator-(const Bdd& a, const Bdd& b) {
    return b.id_ == 0 ? a : Bdd{run([&] { return bdd_ite(b.id_, 0, a.id_); })};
}

Bdd same(const Bdd& a, const Bdd& b) {
    return Bdd{apply(a.id_, b.id_, bddop_biimp)};
}

Bdd Bdd::without(const Bdd& levels) const {
    if (id_ < 2 || levels.id_ < 2) return *this;
    return Bdd{run([&] { return bdd_exist(id_, levels.id_); })};
}

Bdd Bdd::joined(const Bdd& other, const Bdd& levels) const {
    if (id_ == 1 || other.id_ == 1 || levels.id_ == 1) return (*this & other).without(levels);
    return Bdd{run([&] {
        // The cache tells sets of levels apart by the low 24 bits of their nodes alone.
        if (const int page = levels.id_ >> 24; page != state.set_page) {
            bdd_gbc();
            state.set_page = page;
        }
        return bdd_appex(id_, other.id_, bddop_and, levels.id_);
    })};
}

Renaming::Renaming(const LevelPairs& pairs) : table_(bdd_newpair()) {
    for (const auto& [from, to] : pairs)
        bdd_setpair(static_cast<bddPair*>(table_), static_cast<int>(from), static_cast<int>(to));
}

Bdd Renaming::operator()(const Bdd& function) const {
    return Bdd{run([&] { return bdd_replace(function.id_, static_cast<bddPair*>(table_)); })};
}

Bdd Renaming::with(const LevelPairs& pairs, const Bdd& function) {
    if (pairs.empty()) return function;
    const auto set = [this](Level from, Level to) {
        bdd_setpair(static_cast<bddPair*>(table_), static_cast<int>(from), static_cast<int>(to));
    };
    for (const Level level : borrowed_) set(level, level);
    borrowed_.clear();
    for (const auto& [from, to] : pairs) {
        set(from, to);
        borrowed_.push_back(from);
    }
    return (*this)(function);
}

}  // namespace pds::program::detail
