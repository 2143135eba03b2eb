-- CodeWords describes this.

-- name: bodies
select routine_definition from information_schema.routines where routine_schema = database() and routine_definition is not null
union all
select action_statement from information_schema.triggers where trigger_schema = database() and action_statement is not null
