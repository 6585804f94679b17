// Works out exported formulas for one actor facing another, with no dice or modifiers.
#pragma once

#include <algorithm>
#include <map>

#include "fraction.hpp"
#include "snkrx.hpp"

namespace game = snkrx_data;

inline constexpr const auto& project = game::project[0];

struct Scope {
    const game::Actor& actor;
    std::int64_t level, merge;
    const Scope* target = nullptr;
    std::map<std::string_view, Fraction> locals{};

    // A field's value: its formula takes precedence over its number.
    Fraction value(double number, std::string_view exact, const game::Formula& formula) const {
        return formula.tree.empty() ? Fraction::of(number, exact) : evaluate(formula, 0);
    }

    template <class Entry>
    Fraction value(const Entry& entry) const {
        return value(entry.value, entry.value_exact, entry.value_formula);
    }

    Fraction read(std::string_view name) const {
        if (const auto local = locals.find(name); local != locals.end()) return local->second;
        if (name == "level") return level;
        if (name == "merge") return merge;
        if (const auto* changed = project.progression.constants.find(name)) return value(*changed);
        if (const auto* constant = game::constants.find(name)) return value(*constant);
        if (const auto* derived = game::derived.find(name)) return value(*derived);
        return stat(name);
    }

private:
    Fraction stat(std::string_view name) const {
        const auto* own = actor.stats.find(name);
        const auto* rule = game::stats.find(name);
        if (!own && !rule) unsupported(name);
        if (own && own->value_formula.tree.empty()) return item(own->by_merge, own->by_merge_exact, merge - 1);

        auto start = own ? value(*own) : value(rule->default_, rule->default_exact, rule->default_formula);
        if (const auto* factor = actor.per_merge.find(name)) start = start * value(*factor).power(merge - 1);
        const auto scale = Fraction(10).power(rule ? rule->decimals : 0);
        return (start * scale).round(project.rounding) / scale;
    }

    Fraction evaluate(const game::Formula& formula, std::size_t index) const {
        const auto& node = formula.tree[index];
        const auto arg = [&](std::size_t n) { return evaluate(formula, node.args[n]); };
        const auto op = node.op == "call" ? node.name : node.op;

        if (op == "number") return Fraction::of(node.value, node.value_exact);
        if (op == "name" || (op == "member" && node.owner == "user")) return read(node.name);
        if (op == "member" && node.owner == "target" && target) return target->read(node.name);
        if (op == "curve") {
            const auto& curve = *game::curves.find(node.name);
            return item(curve.values, curve.values_exact, arg(0).to_integer() - curve.first_level);
        }
        if (op == "negate") return -arg(0);
        if (op == "not") return !arg(0).top;
        if (op == "and") return arg(0).top && arg(1).top;
        if (op == "or") return arg(0).top || arg(1).top;
        if (op == "+") return arg(0) + arg(1);
        if (op == "-") return arg(0) - arg(1);
        if (op == "*") return arg(0) * arg(1);
        if (op == "/") return arg(0) / arg(1);
        if (op == "^" || op == "pow") return arg(0).power(arg(1));
        if (op == "sqrt") return arg(0).power({1, 2});
        if (op == "exp") return arg(0).exp();
        if (op == "log") return node.args.size() > 1 ? arg(0).log(arg(1)) : arg(0).log();
        if (op == "==") return (arg(0) - arg(1)).top == 0;
        if (op == "!=") return (arg(0) - arg(1)).top != 0;
        if (op == "<") return arg(0) < arg(1);
        if (op == "<=") return !(arg(1) < arg(0));
        if (op == ">") return arg(1) < arg(0);
        if (op == ">=") return !(arg(0) < arg(1));
        if (op == "if") return arg(arg(0).top ? 1 : 2);
        if (op == "min" || op == "max") {
            auto best = arg(0);
            for (std::size_t n = 1; n < node.args.size(); ++n)
                best = op == "min" ? std::min(best, arg(n)) : std::max(best, arg(n));
            return best;
        }
        if (op == "clamp") return std::min(std::max(arg(0), arg(1)), arg(2));
        if (op == "abs") return std::max(arg(0), -arg(0));
        if (op == "mod") return arg(0) - arg(1) * (arg(0) / arg(1)).round("Down");
        if (op == "floor") return arg(0).round("Down");
        if (op == "ceil") return arg(0).round("Up");
        if (op == "round") return arg(0).round("Nearest");
        if (op == "round_even") return arg(0).round("NearestEven");
        if (op == "trunc") return arg(0).round("TowardZero");
        unsupported(op == "member" ? node.owner : op);
    }

    static Fraction item(game::List<double> numbers, game::List<std::string_view> exact, std::int64_t index) {
        const auto at = static_cast<std::size_t>(index);
        if (at >= numbers.size()) throw std::out_of_range("no value at that level");
        return Fraction::of(numbers[at], exact.empty() ? "" : exact[at]);
    }

    [[noreturn]] static void unsupported(std::string_view name) {
        throw std::invalid_argument("`" + std::string(name) + "` needs a battle");
    }
};
