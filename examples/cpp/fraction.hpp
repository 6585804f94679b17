// An exact number, in lowest terms. Doubles would be a hit out now and then.
// It throws where a figure outgrows 64 bits.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <string>
#include <string_view>

struct Fraction {
    std::int64_t top, bottom;

    Fraction(std::int64_t above = 0, std::int64_t below = 1) {
        if (below == 0) throw std::domain_error("division by zero");
        const auto shared = std::gcd(above, below) * (below < 0 ? -1 : 1);
        top = above / shared;
        bottom = below / shared;
    }

    // An exported number: its `_exact` field, or else its double's shortest decimal.
    static Fraction of(double value, std::string_view exact) {
        if (const auto slash = exact.find('/'); slash != exact.npos)
            return {whole(exact.substr(0, slash)), whole(exact.substr(slash + 1))};
        if (!exact.empty()) return whole(exact);
        char buffer[400];
        std::string digits(buffer, std::to_chars(buffer, std::end(buffer), value, std::chars_format::fixed).ptr);
        const auto point = digits.find('.');
        if (point == digits.npos) return whole(digits);
        digits.erase(point, 1);
        return whole(digits) / Fraction(10).power(static_cast<std::int64_t>(digits.size() - point));
    }

    friend Fraction operator-(Fraction a) { return {-a.top, a.bottom}; }
    friend Fraction operator-(Fraction a, Fraction b) { return a + -b; }
    friend Fraction operator+(Fraction a, Fraction b) {
        return {times(a.top, b.bottom) + times(b.top, a.bottom), times(a.bottom, b.bottom)};
    }
    friend Fraction operator*(Fraction a, Fraction b) { return {times(a.top, b.top), times(a.bottom, b.bottom)}; }
    friend Fraction operator/(Fraction a, Fraction b) { return a * Fraction(b.bottom, b.top); }
    friend bool operator<(Fraction a, Fraction b) { return (a - b).top < 0; }

    std::int64_t to_integer() const {
        if (bottom != 1) throw std::domain_error("a whole number is needed");
        return top;
    }

    Fraction power(Fraction exponent) const {
        if (exponent.bottom != 1) {
            if (top < 0) throw std::domain_error("a negative number has no root");
            const auto root = [&](std::int64_t whole) { return std::llround(std::pow(whole, 1.0L / exponent.bottom)); };
            const auto is_exact = [&](std::int64_t whole) { return std::pow(root(whole) * 1.0L, exponent.bottom) == whole; };
            if (is_exact(top) && is_exact(bottom)) return Fraction(root(top), root(bottom)).power(exponent.top);
            return rounded(std::pow(real(), exponent.real()));
        }
        Fraction product = 1;
        for (auto left = std::abs(exponent.top); left > 0; --left) product = product * *this;
        return exponent.top < 0 ? 1 / product : product;
    }

    Fraction exp() const { return rounded(std::exp(real())); }
    Fraction log() const { return rounded(std::log(real())); }

    Fraction log(Fraction base) const {
        const auto inexact = std::log(real()) / std::log(base.real());
        for (int below = 1; below <= 64; ++below)
            if (std::abs(inexact * below - std::round(inexact * below)) < 1e-13) return {std::llround(inexact * below), below};
        return rounded(inexact);
    }

    // Rounds by a rule, named as in the project's `rounding`.
    Fraction round(std::string_view rule) const {
        if (bottom == 1) return *this;
        const auto below = top / bottom - (top < 0);
        const auto past_half = 2 * (top - below * bottom) - bottom;
        if (rule == "Down") return below;
        if (rule == "Up") return below + 1;
        if (rule == "TowardZero") return below + (top < 0);
        if (rule == "Nearest") return below + (past_half > 0 || (past_half == 0 && top > 0));
        if (rule == "NearestEven") return below + (past_half > 0 || (past_half == 0 && below % 2 != 0));
        throw std::invalid_argument("no rounding is called " + std::string(rule));
    }

private:
    long double real() const { return static_cast<long double>(top) / bottom; }

    // To the 12 significant digits that the engine gives a result that isn't exact.
    static Fraction rounded(long double value) {
        if (!std::isfinite(value)) throw std::domain_error("a power or a logarithm has no result");
        char digits[40];
        std::snprintf(digits, sizeof digits, "%.11Le", value);
        return of(std::strtod(digits, nullptr), "");
    }

    static std::int64_t whole(std::string_view digits) { return times(std::stoll(std::string(digits)), 1); }

    // Half the range, so that the sum of two products fits too.
    static std::int64_t times(std::int64_t a, std::int64_t b) {
        if (b != 0 && (a == INT64_MIN || std::abs(a) > INT64_MAX / 2 / std::abs(b)))
            throw std::overflow_error("a number is too large for this example");
        return a * b;
    }
};
