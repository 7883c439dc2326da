#include "program/syntax.hpp"

namespace pds::program::tree {

void ExpressionBuilder::release() {
    const Item item = waiting_.back().item;
    waiting_.pop_back();
    if (item.form == Form::end_of_body) items[item.value].value = items.size();
    items.push_back(item);
}

void ExpressionBuilder::close() {
    while (waiting_.back().rank != barrier) release();
    waiting_.pop_back();
}

void ExpressionBuilder::add_infix(const text::Word& token, Ranked ranked) {
    while (waiting_.back().rank >= ranked.rank) release();
    waiting_.push_back({{token.text, 0, Form::infix, ranked.infix}, ranked.rank});
}

void ExpressionBuilder::postpone(Form form) {
    waiting_.push_back({{items.back().text, items.back().value, form}, barrier});
    items.pop_back();
}

void ExpressionBuilder::begin_body() {
    release();
    waiting_.push_back({{items.back().text, items.size() - 1, Form::end_of_body}, 0});
}

}  // namespace pds::program::tree
