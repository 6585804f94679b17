// Prints the hits-to-kill table from the export alone: unit, merge level, arena and hits.
//
//   counterweight export projects/snkrx.ron --format csharp --out build
//   mcs -r:System.Numerics -out:build/htk.exe build/snkrx.cs examples/csharp/*.cs
//   mono build/htk.exe

using System;
using System.Linq;
using SnkrxData;

static class HitsToKill
{
    static void Main()
    {
        var data = Export.Create();
        var table = data.project[0].progression;
        var enemy = table.enemies[0];
        var arenas = Enumerable.Range(1, (int)table.arenas)
            .Where(arena => !enemy.has_every || enemy.every > 0 && arena % enemy.every == 0)
            .Where(arena => enemy.arenas.Length == 0 || enemy.arenas.Any(listed => listed == arena));

        foreach (var unit in data.actors.Where(actor => !actor.template && actor.measure.kind == "Hits"))
        for (var merge = 1; merge <= table.merges; merge++)
        foreach (var arena in arenas)
        {
            var user = new Scope(data, unit, arena, merge);
            user.Target = new Scope(data, data.actors.Find(enemy.id), arena, 1);
            var damage = Hit(data, data.moves.Find(unit.measure.of), user);
            var hits = damage.Sign > 0 ? (user.Target.Read("hp") / damage).Round("Up").Top.ToString() : "never";
            Console.WriteLine($"{unit.id} {merge} {arena} {hits}");
        }
    }

    /// <summary>What one hit deals: the move's damage, put through the steps of `hit`.</summary>
    static Fraction Hit(Export data, Move move, Scope user)
    {
        var amount = user.Locals["base"] = user.Value(move.damage, move.damage_exact, move.damage_formula);
        foreach (var step in data.hit)
            amount = user.Locals[step.id] = user.Value(step.value, step.value_exact, step.value_formula);
        return user.Round(amount);
    }
}
