-- Picks an actor's first move of a battle's round, from its exported brain.

local fraction = require("fraction")
local formula = require("formula")
local ZERO, value, holds = fraction.ZERO, formula.value, formula.holds

-- Whether each group has `other`, given whether it is an ally and whether it stands.
local GROUPS = {
  Foes = function(is_ally, stands) return stands and not is_ally end,
  Allies = function(is_ally, stands) return stands and is_ally end,
  OtherAllies = function(is_ally, stands, is_user) return stands and is_ally and not is_user end,
  Everyone = function(_, stands) return stands end,
  FallenAllies = function(is_ally, stands) return is_ally and not stands end,
  FallenFoes = function(is_ally, stands) return not is_ally and not stands end,
}

local function can_aim(scene, user, target)
  if target.kind == "Usual" then target = user.record.target or { among = "Foes" } end
  if target.kind == "Actor" then return scene:find(target.actor) ~= nil end
  if not target.among then return target.kind == "User" end
  local scope = scene:scope(user)
  for _, other in ipairs(scene.actors) do
    scope.it = other
    local stands = scene:read(other, "standing") ~= ZERO
    if GROUPS[target.among](other.side == user.side, stands, other == user) and holds(target, "when", scope) then
      return true
    end
  end
  return false
end

-- Nothing has been used yet, so no move is cooling down.
local function is_available(scene, user, move)
  local scope = scene:scope(user)
  for _, mark in ipairs(scene:marks(user)) do
    for _, forbidden in ipairs(mark.forbids) do
      for _, tag in ipairs(move.tags) do
        if tag == forbidden then return false end
      end
    end
  end
  for stat, cost in pairs(move.cost) do
    if scene:base(user, stat) < scene:rounded(value(cost, "value", scope), stat) then return false end
  end
  return holds(move, "use_limit", scope) and holds(move, "needs", scope) and can_aim(scene, user, move.target)
end

-- Each rule gives a move's id, false to wait, or nil to leave the choice to the next rule.
local RULES = {}

local function try(id, scope)
  if not id then return nil end
  local rule = scope.scene.data.rules[id]
  return (RULES[rule.kind] or error("this example doesn't play the rule " .. id))(rule, scope)
end

function RULES.Use(rule, scope)
  return is_available(scope.scene, scope.user, scope.scene.data.moves[rule.move]) and rule.move or nil
end

function RULES.First(rule, scope)
  for _, id in ipairs(rule.rules) do
    local choice = try(id, scope)
    if choice ~= nil then return choice end
  end
end

function RULES.If(rule, scope)
  return try(holds(rule, "when", scope) and rule["then"] or rule.otherwise, scope)
end

function RULES.Do(rule, scope)
  scope.scene:run(rule.effects, scope.scene:scope(scope.user, scope.user))
  return try(rule["then"], scope)
end

function RULES.Brain(rule, scope) return try(scope.scene.data.brains[rule.brain].rule, scope) end

function RULES.Wait() return false end

local function try_entry(entry, scope)
  if not holds(entry, "needs", scope) then return nil end
  if entry["then"] then return try(entry["then"], scope) end
  return RULES.Use({ move = entry.id }, scope)
end

-- Dropping an entry once it has failed gives the odds of leaving it out at first.
function RULES.Table(rule, scope)
  local record, weights, redraws = scope.scene.data.tables[rule.table], {}, 0
  for index, id in ipairs(record.entries_order) do
    weights[index] = value(record.entries[id], "weight", scope)
  end
  for index in function() return scope:draw(weights) end do
    local entry = record.entries[record.entries_order[index]]
    local choice, otherwise = try_entry(entry, scope), entry.otherwise
    if choice == nil then choice = try(otherwise.rule, scope) end
    if choice ~= nil or otherwise.kind == "FallThrough" then return choice end
    if otherwise.kind ~= "Redraw" then
      weights[index] = ZERO
    elseif redraws < value(otherwise, "limit", scope).n then
      redraws = redraws + 1
    else
      return try(otherwise.fallback, scope)
    end
  end
end

-- The move's id, or nothing if the action is lost.
return function(scene, actor)
  local scope = scene:scope(actor)
  if scene:read(actor, "fallen") ~= ZERO then return nil end
  scene:write(actor, "actions_left", value(scene.setting.turns, "actions", scope))
  scene:fire("RoundStart", actor)
  scene:fire("BeforeTurn", actor)
  for _, mark in ipairs(scene:marks(actor)) do
    if mark.skips_turn then return nil end
  end
  scene:fire("BeforeAction", actor)
  return scene:base(actor, "actions_left") > ZERO and try(actor.brain, scope) or nil
end
