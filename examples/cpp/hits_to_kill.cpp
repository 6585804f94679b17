// Prints the hits-to-kill table from the export alone: unit, merge level, arena and hits.
//
//   counterweight export projects/snkrx.ron --format cpp --out build
//   g++ -std=c++17 -I build -o build/htk examples/cpp/hits_to_kill.cpp
//   build/htk

#include <algorithm>
#include <iostream>

#include "scope.hpp"

// What one hit deals: the move's damage, put through the steps of `hit`.
static Fraction hit(const game::Move& move, Scope user) {
    auto amount = user.locals["base"] = user.value(move.damage, move.damage_exact, move.damage_formula);
    for (const auto& step : game::hit) amount = user.locals[step.id] = user.value(step);
    return amount.round(project.rounding);
}

int main() {
    const auto& table = project.progression;
    const auto& enemy = table.enemies[0];
    for (const auto& unit : game::actors) {
        if (unit.template_ || unit.measure.kind != "Hits") continue;
        for (int merge = 1; merge <= table.merges; ++merge) {
            for (int arena = 1; arena <= table.arenas; ++arena) {
                if (!enemy.arenas.empty() && !std::count(enemy.arenas.begin(), enemy.arenas.end(), arena)) continue;
                if (enemy.has_every && (enemy.every == 0 || arena % static_cast<int>(enemy.every) != 0)) continue;
                const Scope target{*game::actors.find(enemy.id), arena, 1};
                const auto damage = hit(*game::moves.find(unit.measure.of), {unit, arena, merge, &target});
                std::cout << unit.id << ' ' << merge << ' ' << arena << ' ';
                if (damage.top > 0) std::cout << (target.read("hp") / damage).round("Up").top << '\n';
                else std::cout << "never\n";
            }
        }
    }
}
