-- Works out an export's numbers and formula trees.
--
-- A scope says what names mean. It has `name(name)`, `member(owner, name)`, `curve(id)` and
-- `draw(weights)`, which gives the index of one weight.

local fraction = require("fraction")
local ZERO, ONE = fraction.ZERO, fraction.ONE

local function flag(holds) return holds and ONE or ZERO end
local function min(a, b) return b < a and b or a end
local function max(a, b) return a < b and b or a end

local OPERATORS = {
  ["+"] = function(a, b) return a + b end,
  ["-"] = function(a, b) return a - b end,
  ["*"] = function(a, b) return a * b end,
  ["/"] = function(a, b) return a / b end,
  ["^"] = function(a, b) return a ^ b end,
  ["=="] = function(a, b) return flag(a == b) end,
  ["!="] = function(a, b) return flag(a ~= b) end,
  ["<"] = function(a, b) return flag(a < b) end,
  ["<="] = function(a, b) return flag(a <= b) end,
  [">"] = function(a, b) return flag(a > b) end,
  [">="] = function(a, b) return flag(a >= b) end,
  ["not"] = function(a) return flag(a == ZERO) end,
  negate = function(a) return -a end,
}

local function folded(pick)
  return function(best, ...)
    for _, value in ipairs({ ... }) do best = pick(best, value) end
    return best
  end
end

local FUNCTIONS = {
  min = folded(min),
  max = folded(max),
  clamp = function(value, low, high) return min(max(value, low), high) end,
  abs = function(value) return max(value, -value) end,
  mod = function(value, divisor) return value - divisor * (value / divisor):round("Down") end,
  sqrt = function(value) return value ^ fraction.new(1, 2) end,
  pow = OPERATORS["^"],
  log = function(value, base) return value:log(base) end,
  exp = function(value) return value:exp() end,
  floor = function(value) return value:round("Down") end,
  ceil = function(value) return value:round("Up") end,
  round = function(value) return value:round("Nearest") end,
  round_even = function(value) return value:round("NearestEven") end,
  trunc = function(value) return value:round("TowardZero") end,
}

local function evaluate(tree, index, scope)
  local node = tree[index]
  local function arg(position) return evaluate(tree, node.args[position], scope) end
  local op, name = node.op, node.name
  if op == "number" then return fraction.of(node.value, node.value_exact) end
  if op == "name" then return scope:name(name) end
  if op == "member" then return scope:member(node.owner, name) end
  if op == "and" then return flag(arg(1) ~= ZERO and arg(2) ~= ZERO) end
  if op == "or" then return flag(arg(1) ~= ZERO or arg(2) ~= ZERO) end
  if op == "curve" then
    local curve, level = scope:curve(name), arg(1).n
    local value = assert(curve[level], "a level outside the curve " .. name)
    return fraction.of(value, curve.exact and curve.exact[level])
  end
  if name == "if" then return arg(arg(1) ~= ZERO and 2 or 3) end
  if name == "chance" then
    local chance = FUNCTIONS.clamp(arg(1), ZERO, ONE)
    return flag(scope:draw({ chance, ONE - chance }) == 1)
  end
  local apply = OPERATORS[op] or FUNCTIONS[name] or error("this example has no function " .. name)
  local values = {}
  for position = 1, #node.args do values[position] = arg(position) end
  return apply((table.unpack or unpack)(values))
end

local formula = { flag = flag, min = min, max = max }

-- The value of a record's field, or nil if it isn't set. A formula comes before a number.
function formula.value(record, field, scope)
  local written = record[field .. "_formula"]
  if written then return evaluate(written.tree, 1, scope) end
  return record[field] and fraction.of(record[field], record[field .. "_exact"])
end

-- Whether a condition holds. One that isn't set does.
function formula.holds(record, field, scope)
  return formula.value(record, field, scope) ~= ZERO
end

return formula
