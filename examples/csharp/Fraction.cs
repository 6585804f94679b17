using System;
using System.Globalization;
using System.Numerics;

/// <summary>An exact number, in lowest terms. Doubles would be a hit out now and then.</summary>
struct Fraction
{
    public readonly BigInteger Top, Bottom;

    public Fraction(BigInteger top, BigInteger bottom)
    {
        if (bottom.IsZero) throw new DivideByZeroException();
        var shared = BigInteger.GreatestCommonDivisor(top, bottom) * bottom.Sign;
        Top = top / shared;
        Bottom = bottom / shared;
    }

    /// <summary>An exported number: its `_exact` field, or else its double's shortest decimal.</summary>
    public static Fraction Of(double value, string exact)
    {
        var culture = CultureInfo.InvariantCulture;
        if (!string.IsNullOrEmpty(exact))
        {
            var halves = (exact + "/1").Split('/');
            return new Fraction(BigInteger.Parse(halves[0], culture), BigInteger.Parse(halves[1], culture));
        }
        var places = 0;
        while (double.Parse(value.ToString("E" + places, culture), culture) != value) places++;
        var parts = value.ToString("E" + places, culture).Replace(".", "").Split('E');
        var digits = new Fraction(BigInteger.Parse(parts[0], culture), 1);
        return digits * ((Fraction)10).Power(int.Parse(parts[1], culture) - places);
    }

    public int Sign => Top.Sign;

    public static implicit operator Fraction(int whole) => new Fraction(whole, 1);
    public static Fraction operator -(Fraction a) => new Fraction(-a.Top, a.Bottom);
    public static Fraction operator -(Fraction a, Fraction b) => a + -b;
    public static Fraction operator +(Fraction a, Fraction b) =>
        new Fraction(a.Top * b.Bottom + b.Top * a.Bottom, a.Bottom * b.Bottom);
    public static Fraction operator *(Fraction a, Fraction b) => new Fraction(a.Top * b.Top, a.Bottom * b.Bottom);
    public static Fraction operator /(Fraction a, Fraction b) => new Fraction(a.Top * b.Bottom, a.Bottom * b.Top);

    public int ToInt()
    {
        if (!Bottom.IsOne) throw new ArithmeticException($"{Top}/{Bottom} isn't whole");
        return (int)Top;
    }

    public Fraction Power(int exponent) => exponent < 0
        ? 1 / Power(-exponent)
        : new Fraction(BigInteger.Pow(Top, exponent), BigInteger.Pow(Bottom, exponent));

    public Fraction Power(Fraction exponent)
    {
        var degree = (int)exponent.Bottom;
        if (degree > 1 && Sign < 0) throw new ArithmeticException("a negative number has no root");
        Func<BigInteger, BigInteger> root = whole =>
            degree == 1 ? whole : new BigInteger(Math.Round(Math.Pow((double)whole, 1.0 / degree)));
        var roots = new Fraction(root(Top), root(Bottom));
        var bits = BigInteger.Log(BigInteger.Max(BigInteger.Abs(roots.Top), roots.Bottom), 2) * Math.Abs((double)exponent.Top);
        // The engine rounds a power of over 16,384 bits too.
        var isExact = bits < 16384 && (roots.Power(degree) - this).Sign == 0;
        return isExact ? roots.Power((int)exponent.Top) : Rounded(Math.Pow(Real, exponent.Real));
    }

    public Fraction Exp() => Rounded(Math.Exp(Real));
    public Fraction Log() => Rounded(Math.Log(Real));

    public Fraction Log(Fraction toBase)
    {
        var near = Math.Log(Real, toBase.Real);
        for (var below = 1; below <= 64; below++)
            if (Math.Abs(near * below - Math.Round(near * below)) < 1e-13) return new Fraction((long)Math.Round(near * below), below);
        return Rounded(near);
    }

    double Real => (double)Top / (double)Bottom;

    /// <summary>To the 12 significant digits that the engine gives a result that isn't exact.</summary>
    static Fraction Rounded(double value)
    {
        if (double.IsNaN(value) || double.IsInfinity(value)) throw new ArithmeticException("a power or a logarithm has no result");
        return Of(double.Parse(value.ToString("E11", CultureInfo.InvariantCulture), CultureInfo.InvariantCulture), null);
    }

    /// <summary>Rounds by a rule, named as in the project's `rounding`.</summary>
    public Fraction Round(string rule)
    {
        if (Bottom.IsOne) return this;
        var below = Top / Bottom - (Sign < 0 ? 1 : 0);
        var pastHalf = (2 * (Top - below * Bottom) - Bottom).Sign;
        bool up;
        switch (rule)
        {
            case "Down": up = false; break;
            case "Up": up = true; break;
            case "TowardZero": up = Sign < 0; break;
            case "Nearest": up = pastHalf > 0 || pastHalf == 0 && Sign > 0; break;
            case "NearestEven": up = pastHalf > 0 || pastHalf == 0 && !below.IsEven; break;
            default: throw new NotSupportedException($"no rounding is called `{rule}`");
        }
        return new Fraction(below + (up ? 1 : 0), 1);
    }
}
