-- Prints a project's hits-to-kill table from its export.
--
--     lua hits_to_kill.lua snkrx.lua [ENEMY]
--
-- Each line has a unit, a merge level, an arena, the hits or seconds, and the reference model's.

package.path = arg[0]:gsub("[^/\\]*$", "?.lua;", 1) .. package.path
local fraction = require("fraction")
local formula = require("formula")
local Scene = require("scene")
local ZERO, value = fraction.ZERO, formula.value

local data = dofile(assert(arg[1], "usage: hits_to_kill.lua EXPORT [ENEMY]"))
local progression = assert(data.project.progression, "this project has no progression")
local enemy_id = arg[2] or progression.enemies_order[1]

local function no_dice() error("this example doesn't work out a cell that depends on chance") end

-- The steps of the damage rule run in order from `base`, and the last is the damage.
local function damage_of_hit(scene, move, unit, enemy)
  local amount = value(move, "damage", scene:scope(unit, enemy))
  local scope = scene:scope(unit, enemy)
  scope.locals.base = amount
  for _, id in ipairs(data.hit_order) do
    amount = value(data.hit[id], "value", scope)
    scope.locals[id] = amount
  end
  return formula.max(scene:rounded(amount, "hp"), ZERO)
end

local function hits(scene, move, unit, enemy)
  local count = 0
  while scene:base(enemy, "hp") > ZERO do
    local damage = damage_of_hit(scene, move, unit, enemy)
    if damage == ZERO then return "never" end
    scene:write(enemy, "hp", scene:base(enemy, "hp") - damage)
    scene:fire("AfterHitting", unit, enemy)
    count = count + 1
  end
  return count
end

-- In the reference model, a name is one of an actor's `reference` figures.
local function reference_scope(scene, owner, unit, enemy)
  local scope = scene:scope(owner)
  local usual = scope.name
  function scope:name(name)
    local figure = owner.record.reference[name]
    return figure and value(figure, "value", self) or usual(self, name == "arena" and "level" or name)
  end
  function scope:member(role, name)
    return reference_scope(scene, role == "user" and unit or enemy, unit, enemy):name(name)
  end
  return scope
end

local function cell(record, merge, arena)
  local scene, level = Scene.new(data, progression, no_dice), fraction.new(arena)
  local unit = scene:enter(record.id, {}, level, fraction.new(merge))
  local enemy = scene:enter(enemy_id, {}, level, fraction.ONE)
  scene:fire("BattleStart", unit)
  scene:fire("BattleStart", enemy)
  local is_hits, count, reference = record.measure.kind == "Hits", "never", "-"
  if is_hits then
    count = hits(scene, data.moves[record.measure.of], unit, enemy)
  else
    local damage = value(record.measure, "damage", scene:scope(unit, enemy))
    if damage > ZERO then count = scene:base(enemy, "hp") / damage end
  end
  if progression.reference and next(record.reference) and next(enemy.record.reference) then
    local scope = reference_scope(scene, unit, unit, enemy)
    reference = value(progression.reference, "hp", scope) / value(progression.reference, "damage", scope)
    if is_hits then reference = reference:round("Up") end
  end
  return tostring(count), tostring(reference)
end

local fixed = Scene.new(data, progression, no_dice):scope()
local opponent = assert(progression.enemies[enemy_id], "no such enemy")
local arenas, every = opponent.arenas, (value(opponent, "every", fixed) or fraction.ONE).n
if #arenas == 0 then
  for arena = 1, value(progression, "arenas", fixed).n do arenas[arena] = arena end
end
for _, id in ipairs(data.actors_order) do
  local record = data.actors[id]
  if record.measure and record.measure.kind ~= "Support" and not record.template then
    for merge = 1, value(progression, "merges", fixed).n do
      for _, arena in ipairs(arenas) do
        if every > 0 and arena % every == 0 then
          print(("%s %d %d %s %s"):format(id, merge, arena, cell(record, merge, arena)))
        end
      end
    end
  end
end
