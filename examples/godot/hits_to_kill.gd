# Prints a project's hits to kill against its first enemy, from its GDScript export.
#
#     godot3-server -s hits_to_kill.gd    # beside game.gd
#
# Each line has a unit, a merge level, an arena and the hits. It covers plain damage rules, and leaves
# out hooks, modifiers and dice.
extends SceneTree

const DATA = preload("game.gd").DATA


func _init():
	var progression = DATA.project.progression
	var enemy_id = progression.enemies_order[0]
	for id in DATA.actors_order:
		var record = DATA.actors[id]
		if record.template or not record.has("measure") or record.measure.kind != "Hits":
			continue
		for merge in range(1, progression.merges + 1):
			for arena in range(1, progression.arenas + 1):
				var unit = {"record": record, "merge": merge, "level": arena}
				var enemy = {"record": DATA.actors[enemy_id], "merge": 1, "level": arena}
				print("%s %d %d %d" % [id, merge, arena, hits(unit, enemy)])
	quit()


# The steps of the damage rule run in order from `base`, and the last is the damage.
func hits(unit, enemy):
	var scope = {"user": unit, "target": enemy, "steps": {}}
	var damage = value(DATA.moves[unit.record.measure.of], "damage", scope)
	scope.steps["base"] = damage
	for id in DATA.hit_order:
		damage = value(DATA.hit[id], "value", scope)
		scope.steps[id] = damage
	damage = int(floor(damage))
	return (stat(enemy, "hp") + damage - 1) / damage


func stat(actor, id):
	if actor.has(id):
		return actor[id]
	if not actor.record.stats.has(id):
		return DATA.stats[id].default if DATA.stats.has(id) else 0
	var own = actor.record.stats[id]
	if own.has("value_formula"):
		return int(floor(value(own, "value", {"user": actor, "steps": {}})))
	return own.by_merge[actor.merge - 1]


# A formula comes before a number.
func value(record, field, scope):
	if record.has(field + "_formula"):
		return evaluate(record[field + "_formula"].tree, 0, scope)
	return record[field]


func named(id, scope):
	if scope.steps.has(id):
		return scope.steps[id]
	for constants in [DATA.project.progression.constants, DATA.constants]:
		if constants.has(id):
			return value(constants[id], "value", scope)
	return stat(scope.user, id)


func evaluate(tree, index, scope):
	var node = tree[index]
	var args = []
	for position in node.args:
		args.append(evaluate(tree, position, scope))
		if node.op == "and" and args[0] == 0:
			return 0
	match node.name if node.op == "call" else node.op:
		"number":
			return node.value
		"name":
			return named(node.name, scope)
		"member":
			return stat(scope[node.owner], node.name)
		"curve":
			return DATA.curves[node.name][args[0]]
		"and":
			return int(args[1] != 0)
		"+":
			return args[0] + args[1]
		"-":
			return args[0] - args[1]
		"*":
			return args[0] * args[1]
		"/":
			return float(args[0]) / args[1]
		"max":
			return args.max()
		"min":
			return args.min()
	push_error("this example can't work out " + str(node))
