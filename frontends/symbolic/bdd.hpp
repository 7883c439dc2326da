// Binary decision diagrams, from BuDDy. Only bdd.cpp sees that library.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "pds/budget.hpp"

namespace pds::program::detail {

/// A variable of the diagrams. Lower levels are nearer the root.
enum class Level : int {};

/// A node that some Bdd keeps alive.
class BddNode {
public:
    explicit BddNode(int number = 0) : id_(number) {}

    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] bool is_false() const { return id_ == 0; }
    [[nodiscard]] bool is_true() const { return id_ == 1; }
    [[nodiscard]] bool is_constant() const { return id_ < 2; }
    [[nodiscard]] Level level() const;
    [[nodiscard]] BddNode child(bool value) const;

private:
    int id_;
};

/// A Boolean function. It must not outlive the BddManager. A set of levels is their conjunction.
class Bdd {
public:
    Bdd() = default;
    Bdd(const Bdd& other) : Bdd(other.id_) {}
    Bdd(Bdd&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Bdd& operator=(const Bdd& other) { return *this = Bdd{other}; }
    Bdd& operator=(Bdd&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Bdd() {
        if (id_ > 1) release();
    }

    static Bdd constant(bool value) { return Bdd{value ? 1 : 0}; }
    static Bdd variable(Level level);
    static Bdd set_of(std::vector<Level> levels);

    [[nodiscard]] BddNode root() const { return BddNode{id_}; }
    [[nodiscard]] bool is_empty() const { return id_ == 0; }
    [[nodiscard]] std::size_t node_count() const;
    /// The levels on which it depends, rising.
    [[nodiscard]] std::vector<Level> support() const;

    friend bool operator==(const Bdd& a, const Bdd& b) { return a.id_ == b.id_; }
    friend Bdd operator!(const Bdd& a);
    friend Bdd operator&(const Bdd& a, const Bdd& b);
    friend Bdd operator|(const Bdd& a, const Bdd& b);
    friend Bdd operator^(const Bdd& a, const Bdd& b);
    friend Bdd operator-(const Bdd& a, const Bdd& b);
    friend Bdd same(const Bdd& a, const Bdd& b);

    /// Quantifies `levels` away. On a set of levels, that removes them.
    [[nodiscard]] Bdd without(const Bdd& levels) const;
    /// `(*this & other).without(levels)`, in one pass.
    [[nodiscard]] Bdd joined(const Bdd& other, const Bdd& levels) const;

private:
    friend class Renaming;

    explicit Bdd(int id);
    void release() const;

    int id_ = 0;
};

using LevelPairs = std::vector<std::pair<Level, Level>>;

/// A substitution of levels for levels. The manager owns its table.
class Renaming {
public:
    explicit Renaming(const LevelPairs& pairs = {});

    Bdd operator()(const Bdd& function) const;
    /// For a substitution that is used once, on a Renaming with no pairs of its own.
    Bdd with(const LevelPairs& pairs, const Bdd& function);

private:
    void* table_;
    std::vector<Level> borrowed_;
};

/// BuDDy's one table, held under a lock. Any operation may throw Stopped at a limit of the meter.
class BddManager {
public:
    BddManager(std::size_t level_count, int first_nodes, Meter& meter);
    BddManager(const BddManager&) = delete;
    BddManager& operator=(const BddManager&) = delete;
    ~BddManager();

    /// Tells the meter of the work so far, and ends the turn if it is over.
    void check();
    [[nodiscard]] std::uint64_t work() const { return counted_; }

    /// Runs `task` until it ends or has done `amount` of work, and says whether it ended. An
    /// exception from some operation cuts it short, which harms no diagram. A turn that this one
    /// lies within still ends when it must.
    bool take_turn(std::uint64_t amount, const std::function<void()>& task);

private:
    friend struct Hooks;

    std::unique_lock<std::timed_mutex> lock_;
    Meter* meter_;
    std::uint64_t counted_ = 0;
    std::uint64_t turn_end_ = std::numeric_limits<std::uint64_t>::max();
    std::size_t held_ = 0;
};

}  // namespace pds::program::detail
