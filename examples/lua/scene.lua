-- Actors, and what the names in formulas mean for them.
--
-- It covers stats, modifiers and the simplest hooks, and stops with an error at an effect or a name
-- that it doesn't know. It leaves out limits, items and set bonuses.

local fraction = require("fraction")
local formula = require("formula")
local ZERO, ONE, value, flag = fraction.ZERO, fraction.ONE, formula.value, formula.flag

local Scene, Scope = {}, {}
Scene.__index, Scope.__index = Scene, Scope

-- `setting` is an encounter or the progression: either can change constants and curves.
function Scene.new(data, setting, draw)
  return setmetatable({ data = data, setting = setting, draw = draw, round = ONE, actors = {} }, Scene)
end

function Scene:scope(user, target)
  return setmetatable({ scene = self, user = user, target = target, locals = {} }, Scope)
end

function Scene:rounded(number, stat)
  local rule = self.data.stats[stat]
  local scale = fraction.new(10 ^ (rule and rule.decimals or 0))
  return (number * scale):round(self.data.project.rounding) / scale
end

-- `side` holds the pools that the actor shares, and `changed` the stats of its place in a line-up.
function Scene:enter(id, side, level, merge, changed)
  local record = self.data.actors[id]
  local actor = { record = record, side = side, changed = changed or {}, marks = {} }
  actor.stats = { level = level, merge = merge, actions_left = ZERO }
  self.actors[#self.actors + 1] = actor
  for _, use in ipairs(record.tags) do
    actor.marks[use.tag] = formula.holds(use, "when", self:scope(actor)) or nil
  end
  if not (record.stats.hp and record.stats.max_hp) then actor.stats.hp = self:read(actor, "max_hp") end
  return actor
end

function Scene:find(id)
  for _, actor in ipairs(self.actors) do
    if actor.record.id == id then return actor end
  end
end

-- A stat without modifiers. It is worked out when it is first read, since stats read each other.
function Scene:base(actor, stat)
  local known = actor.stats[stat] or actor.side[stat]
  if known then return known end
  local record, scope = actor.record, self:scope(actor)
  local function given(id) return actor.changed[id] or record.stats[id] end
  local id = stat == "max_hp" and not given(stat) and "hp" or stat
  local start = ZERO
  if given(id) then
    local factor = record.per_merge[id] and value(record.per_merge[id], "value", scope) or ONE
    start = value(given(id), "value", scope) * factor ^ (actor.stats.merge - ONE)
  elseif self.data.stats[id] then
    start = value(self.data.stats[id], "default", scope)
  elseif not self:is_declared(id) then
    error("this example doesn't know the name " .. id)
  end
  actor.stats[stat] = self:rounded(start, stat)
  return actor.stats[stat]
end

function Scene:is_declared(stat)
  for _, record in pairs(self.data.actors) do
    if record.stats[stat] then return true end
    for _, counter in ipairs(record.counters) do
      if counter == stat then return true end
    end
  end
end

-- The tags and statuses that an actor has, in the project's order.
function Scene:marks(actor)
  local held = {}
  for _, section in ipairs(next(actor.marks) and { "tags", "statuses" } or {}) do
    for _, id in ipairs(self.data[section .. "_order"]) do
      if actor.marks[id] then held[#held + 1] = self.data[section][id] end
    end
  end
  return held
end

function Scene:read(actor, name)
  local data, scope = self.data, self:scope(actor)
  if data.tags[name] or data.statuses[name] then return flag(actor.marks[name]) end
  if data.derived[name] then return value(data.derived[name], "value", scope) end
  if name == "hp_share" then return self:read(actor, "hp") / self:read(actor, "max_hp") end
  if name == "standing" then return flag(self:base(actor, "hp") > ZERO) end
  if name == "fallen" then return flag(self:base(actor, "hp") <= ZERO) end
  local sum, factor = self:base(actor, name), ONE
  for _, mark in ipairs(self:marks(actor)) do
    if mark.add[name] then sum = sum + value(mark.add[name], "value", scope) end
    if mark.multiply[name] then factor = factor * value(mark.multiply[name], "value", scope) end
  end
  return self:rounded(sum * factor, name)
end

function Scene:write(actor, stat, number)
  local holder = actor.side[stat] and actor.side or actor.stats
  holder[stat] = self:rounded(number, stat)
end

function Scene:run(effects, scope)
  for _, id in ipairs(effects) do
    local effect = self.data.effects[id]
    if effect.kind == "Set" or effect.kind == "Add" then
      local owner, stat = effect.stat:match("^(.-)%.?([^.]+)$")
      local actor = owner == "" and scope.user or scope:actor(owner)
      local new = value(effect, "value", scope) or self:base(actor, stat) + value(effect, "amount", scope)
      self:write(actor, stat, new)
    elseif effect.kind == "GrantActions" and not effect.to and not effect.next_round then
      local left = self:base(scope.target, "actions_left") + value(effect, "count", scope)
      self:write(scope.target, "actions_left", formula.max(left, ZERO))
    elseif effect.kind == "If" then
      self:run(formula.holds(effect, "when", scope) and effect["then"] or effect.otherwise, scope)
    else
      error("this example doesn't play the effect " .. id)
    end
  end
end

-- Runs the hooks that an actor has for something that happens to itself.
function Scene:fire(moment, actor, other)
  for _, holder in ipairs({ actor.record, (table.unpack or unpack)(self:marks(actor)) }) do
    for _, hook in ipairs(holder.hooks) do
      if hook.on.kind == moment and hook.watch ~= "Foes" and not actor.marks[hook] then
        local scope = self:scope(actor, other or actor)
        if formula.holds(hook, "when", scope) then
          actor.marks[hook] = (hook.once or hook.phase ~= "") or nil
          self:run(hook["then"], scope)
        end
      end
    end
  end
end

function Scope:actor(name)
  if name == "user" or name == "target" or name == "it" then return self[name] end
  return self.scene:find(name)
end

function Scope:name(name)
  local scene = self.scene
  if self.locals[name] then return self.locals[name] end
  local constant = scene.setting.constants[name] or scene.data.constants[name]
  if constant then return value(constant, "value", scene:scope()) end
  if name == "round" then return scene.round end
  return self:actor(name) or scene:read(self.user, name)
end

function Scope:member(owner, name)
  local actor = self:actor(owner)
  assert(actor or self.scene.data.actors[owner], "this example doesn't know " .. owner)
  return actor and self.scene:read(actor, name) or ZERO
end

function Scope:curve(id) return self.scene.setting.curves[id] or self.scene.data.curves[id] end

function Scope:draw(weights) return self.scene.draw(weights) end

return Scene
