using System;
using System.Collections.Generic;
using System.Linq;
using SnkrxData;

/// <summary>Works out exported formulas for one actor facing another, with no dice or modifiers.</summary>
sealed class Scope
{
    public readonly Dictionary<string, Fraction> Locals = new Dictionary<string, Fraction>();
    public Scope Target;

    readonly Export data;
    readonly Actor actor;
    readonly int level, merge;

    public Scope(Export data, Actor actor, int level, int merge)
    {
        this.data = data;
        this.actor = actor;
        this.level = level;
        this.merge = merge;
    }

    public Fraction Round(Fraction value) => value.Round(data.project[0].rounding);

    /// <summary>A field's value: its formula takes precedence over its number.</summary>
    public Fraction Value(double number, string exact, Formula formula) =>
        formula.tree.Length > 0 ? Evaluate(formula.tree, 0) : Fraction.Of(number, exact);

    public Fraction Read(string name)
    {
        if (Locals.ContainsKey(name)) return Locals[name];
        if (name == "level") return level;
        if (name == "merge") return merge;
        var changed = data.project[0].progression.constants.Find(name);
        if (changed != null) return Value(changed.value, changed.value_exact, changed.value_formula);
        var constant = data.constants.Find(name);
        if (constant != null) return Value(constant.value, constant.value_exact, constant.value_formula);
        var derived = data.derived.Find(name);
        if (derived != null) return Value(derived.value, derived.value_exact, derived.value_formula);
        return Stat(name);
    }

    Fraction Stat(string name)
    {
        var own = actor.stats.Find(name);
        var rule = data.stats.Find(name);
        if (own == null && rule == null) throw new NotSupportedException($"this example can't read `{name}`");
        if (own != null && own.value_formula.tree.Length == 0)
            return Fraction.Of(own.by_merge[merge - 1], own.by_merge_exact.ElementAtOrDefault(merge - 1));

        var value = own != null
            ? Evaluate(own.value_formula.tree, 0)
            : Value(rule.@default, rule.default_exact, rule.default_formula);
        var factor = actor.per_merge.Find(name);
        if (factor != null) value *= Value(factor.value, factor.value_exact, factor.value_formula).Power(merge - 1);
        var scale = ((Fraction)10).Power(rule == null ? 0 : (int)rule.decimals);
        return Round(value * scale) / scale;
    }

    Fraction Evaluate(FormulaNode[] tree, int index)
    {
        var node = tree[index];
        Func<int, Fraction> arg = n => Evaluate(tree, (int)node.args[n]);
        Func<int> order = () => (arg(0) - arg(1)).Sign;
        switch (node.op)
        {
            case "number": return Fraction.Of(node.value, node.value_exact);
            case "name": return Read(node.name);
            case "member": return Owner(node.owner).Read(node.name);
            case "curve": return Point(data.curves.Find(node.name), arg(0).ToInt());
            case "call": return Call(node.name, arg, node.args.Length);
            case "negate": return -arg(0);
            case "not": return Truth(arg(0).Sign == 0);
            case "and": return Truth(arg(0).Sign != 0 && arg(1).Sign != 0);
            case "or": return Truth(arg(0).Sign != 0 || arg(1).Sign != 0);
            case "+": return arg(0) + arg(1);
            case "-": return arg(0) - arg(1);
            case "*": return arg(0) * arg(1);
            case "/": return arg(0) / arg(1);
            case "^": return arg(0).Power(arg(1));
            case "==": return Truth(order() == 0);
            case "!=": return Truth(order() != 0);
            case "<": return Truth(order() < 0);
            case "<=": return Truth(order() <= 0);
            case ">": return Truth(order() > 0);
            case ">=": return Truth(order() >= 0);
            default: throw new NotSupportedException($"this example has no `{node.op}`");
        }
    }

    Scope Owner(string name)
    {
        if (name == "user") return this;
        if (name == "target") return Target;
        throw new NotSupportedException($"`{name}` needs a battle");
    }

    static Fraction Call(string function, Func<int, Fraction> arg, int count)
    {
        var all = Enumerable.Range(0, count).Select(arg);
        switch (function)
        {
            case "if": return arg(arg(0).Sign != 0 ? 1 : 2);
            case "min": return all.Aggregate(Min);
            case "max": return all.Aggregate(Max);
            case "clamp": return Min(Max(arg(0), arg(1)), arg(2));
            case "abs": return Max(arg(0), -arg(0));
            case "mod": return arg(0) - arg(1) * (arg(0) / arg(1)).Round("Down");
            case "sqrt": return arg(0).Power(new Fraction(1, 2));
            case "pow": return arg(0).Power(arg(1));
            case "log": return count > 1 ? arg(0).Log(arg(1)) : arg(0).Log();
            case "exp": return arg(0).Exp();
            case "floor": return arg(0).Round("Down");
            case "ceil": return arg(0).Round("Up");
            case "round": return arg(0).Round("Nearest");
            case "round_even": return arg(0).Round("NearestEven");
            case "trunc": return arg(0).Round("TowardZero");
            default: throw new NotSupportedException($"`{function}` needs a battle");
        }
    }

    static Fraction Point(Curve curve, int level)
    {
        var index = level - (int)curve.first_level;
        return Fraction.Of(curve.values[index], curve.values_exact.ElementAtOrDefault(index));
    }

    static Fraction Truth(bool holds) => holds ? 1 : 0;
    static Fraction Min(Fraction a, Fraction b) => (a - b).Sign < 0 ? a : b;
    static Fraction Max(Fraction a, Fraction b) => (a - b).Sign > 0 ? a : b;
}
