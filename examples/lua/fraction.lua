-- Exact fractions, since with doubles 100 * 1.15 falls short of 115 and a kill takes a hit more.

local Fraction = {}
Fraction.__index = Fraction

local function gcd(a, b)
  while b ~= 0 do a, b = b, a % b end
  return math.abs(a)
end

local function safe(whole)
  assert(math.abs(whole) < 2 ^ 53, "a number is too large for this example's fractions")
  return whole
end

-- Both parts are kept as doubles, so that every Lua gives the same results.
local function new(n, d)
  n, d = safe(n + 0.0), safe((d or 1) + 0.0)
  assert(d ~= 0, "division by zero")
  local common = d < 0 and -gcd(n, d) or gcd(n, d)
  return setmetatable({ n = n == 0 and 0.0 or n / common, d = d / common }, Fraction)
end

function Fraction.__add(a, b) return new(safe(a.n * b.d) + safe(b.n * a.d), a.d * b.d) end
function Fraction.__sub(a, b) return a + -b end
function Fraction.__mul(a, b) return new(a.n * b.n, a.d * b.d) end
function Fraction.__div(a, b) return new(a.n * b.d, a.d * b.n) end
function Fraction.__unm(a) return new(-a.n, a.d) end
function Fraction.__eq(a, b) return a.n == b.n and a.d == b.d end
function Fraction.__lt(a, b) return (a - b).n < 0 end
function Fraction.__le(a, b) return (a - b).n <= 0 end

-- A double to the 12 significant digits that the engine gives a result that isn't exact.
local function rounded(number)
  local head, tail, decades = ("%.11e"):format(number):match("^(-?%d)%.(%d-)0*e(.*)$")
  assert(head, "a power or a logarithm has no result")
  local digits, places = tonumber(head .. tail), #tail - tonumber(decades)
  return places > 0 and new(digits, 10 ^ places) or new(digits * 10 ^ -places)
end

function Fraction.__pow(a, b)
  if b.d ~= 1 then
    assert(a.n >= 0, "a negative number has no root")
    local function root(whole)
      local near = math.floor(whole ^ (1 / b.d) + 0.5)
      return near ^ b.d == whole and near
    end
    if not (root(a.n) and root(a.d)) then return rounded((a.n / a.d) ^ (b.n / b.d)) end
    a = new(root(a.n), root(a.d))
  end
  local power = new(1)
  for _ = 1, math.abs(b.n) do power = power * a end
  return b.n < 0 and new(1) / power or power
end

function Fraction:exp() return rounded(math.exp(self.n / self.d)) end

function Fraction:log(base)
  local near = math.log(self.n / self.d) / (base and math.log(base.n / base.d) or 1)
  for d = 1, base and 64 or 0 do
    local n = math.floor(near * d + 0.5)
    if math.abs(near * d - n) < 1e-13 then return new(n, d) end
  end
  return rounded(near)
end

function Fraction.__tostring(a)
  return a.d == 1 and ("%.0f"):format(a.n) or ("%.0f/%.0f"):format(a.n, a.d)
end

-- `rule` is one of the cases of a project's `rounding`.
function Fraction:round(rule)
  local rest = self.n % self.d
  local below, is_half = (self.n - rest) / self.d, 2 * rest == self.d
  local goes_up = ({
    Down = false,
    Up = rest > 0,
    TowardZero = rest > 0 and self.n < 0,
    Nearest = 2 * rest > self.d or is_half and self.n > 0,
    NearestEven = 2 * rest > self.d or is_half and below % 2 == 1,
  })[rule]
  return new(goes_up and below + 1 or below)
end

-- An exported number. Without an exact text beside it, its shortest decimal is exact.
local function of(number, exact)
  if exact then
    local n, d = exact:match("^([^/]+)/?(.*)$")
    return new(tonumber(n), tonumber(d))
  end
  for places = 0, 15 do
    local text = ("%." .. places .. "f"):format(number)
    if tonumber(text) == number then return new(tonumber((text:gsub("%.", ""))), 10 ^ places) end
  end
  error(number .. " is too fine for this example's fractions")
end

return { new = new, of = of, ZERO = new(0), ONE = new(1) }
