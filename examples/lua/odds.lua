-- Prints the odds of an actor's next move, from a project's export.
--
--     lua odds.lua stratos.lua focus_delilah stratos round=3 delilah.hp=0
--
-- With `picks=N` it picks N times with math.random, as a game would, and prints the shares.

package.path = arg[0]:gsub("[^/\\]*$", "?.lua;", 1) .. package.path
local fraction = require("fraction")
local formula = require("formula")
local Scene = require("scene")
local pick_move = require("brain")
local ZERO, ONE, value = fraction.ZERO, fraction.ONE, formula.value

assert(arg[3], "usage: odds.lua EXPORT ENCOUNTER ACTOR [KEY=VALUE]...")
local data = dofile(arg[1])
local encounter = assert(data.encounters[arg[2]], "no such encounter")
local state, picks = {}, nil
for index = 4, #arg do
  local key, number = arg[index]:match("^(.+)=(.+)$")
  number = assert(tonumber(number or ""), "a state is KEY=NUMBER")
  if key == "picks" then picks = number else state[#state + 1] = { key, fraction.of(number) } end
end

local function line_up(scene, side)
  local fixed, pools = scene:scope(), {}
  fixed.locals = { level = value(encounter, "level", fixed), wave = ONE }
  for id, pool in pairs(side.pools) do pools[id] = value(pool, "value", fixed) end
  for _, slot in ipairs(side.members) do
    for _ = 1, value(slot, "count", fixed).n do
      local level = value(slot, "level", fixed) or fixed.locals.level
      local actor = scene:enter(slot.actor, pools, level, value(slot, "merge", fixed) or ONE, slot.stats)
      actor.brain = slot.brain or actor.record.brain
    end
  end
end

local function adjust(scene, key, number)
  if key == "round" then
    scene.round = number
    return
  end
  local id, name = key:match("^(.+)%.(.+)$")
  local actor = assert(scene:find(id), "no such actor in " .. key)
  if data.statuses[name] or data.tags[name] then
    actor.marks[name] = number > ZERO or nil
  else
    scene:write(actor, name, number)
  end
end

local function pick(draw)
  local scene = Scene.new(data, encounter, draw)
  line_up(scene, encounter.party)
  line_up(scene, encounter.enemies)
  for _, actor in ipairs(scene.actors) do scene:fire("BattleStart", actor) end
  for _, change in ipairs(state) do adjust(scene, change[1], change[2]) end
  return pick_move(scene, assert(scene:find(arg[3]), "no such actor")) or "(none)"
end

local function total(weights)
  local sum = ZERO
  for _, weight in ipairs(weights) do sum = sum + weight end
  return sum
end

local function draw_at_random(weights)
  local sum = total(weights)
  local left = math.random() * sum.n / sum.d
  for index, weight in ipairs(weights) do
    left = left - weight.n / weight.d
    if left < 0 then return index end
  end
end

local odds = {}
local function add(move, chance) odds[move] = (odds[move] or ZERO) + chance end

-- Picks with the draws of `path`, takes the first option of each draw after those, and then goes
-- back for the other options.
local function walk(path)
  local taken, chance, others = {}, ONE, {}
  local move = pick(function(weights)
    local index = path[#taken + 1]
    for option = 1, index and 0 or #weights do
      if weights[option] > ZERO and index then
        local other = { (table.unpack or unpack)(taken) }
        other[#other + 1] = option
        others[#others + 1] = other
      elseif weights[option] > ZERO then
        index = option
      end
    end
    if index then taken[#taken + 1], chance = index, chance * weights[index] / total(weights) end
    return index
  end)
  add(move, chance)
  for _, other in ipairs(others) do walk(other) end
end

if picks then
  math.randomseed(1)
  for _ = 1, picks do add(pick(draw_at_random), fraction.new(1, picks)) end
else
  walk({})
end
for _, id in ipairs(data.moves_order) do
  if odds[id] then print(id .. " " .. tostring(odds[id])) end
end
if odds["(none)"] then print("(none) " .. tostring(odds["(none)"])) end
