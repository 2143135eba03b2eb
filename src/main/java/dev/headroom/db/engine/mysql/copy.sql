-- MySqlCopier and MySqlObjects use these.

-- name: exists
select 1 from information_schema.schemata where schema_name = ?

-- name: contents
select table_name, table_comment from information_schema.tables where table_schema = ?
union all select routine_name, '' from information_schema.routines where routine_schema = ?

-- name: sessions
select user from information_schema.processlist where db = ? and id <> connection_id() and user <> 'system user'

-- name: bytes
select coalesce(sum(data_length + index_length), 0) from information_schema.tables where table_schema = database()

-- name: defaults
select concat('character set ', default_character_set_name, ' collate ', default_collation_name)
from information_schema.schemata where schema_name = database()

-- name: objects
-- In the order of their creation, the largest table first. Triggers come after the rows, and in the order in which they fire.
select kind, name, engine from (
  select case table_type when 'SEQUENCE' then 1 when 'VIEW' then 4 else 2 end as stage,
    case table_type when 'BASE TABLE' then 'TABLE' else table_type end as kind, table_name as name, engine,
    0 - cast(coalesce(data_length + index_length, 0) as signed) as position
  from information_schema.tables where table_schema = database() and table_type <> 'TEMPORARY'
  union all select 3, routine_type, routine_name, null, length(routine_type)
  from information_schema.routines where routine_schema = database()
  union all select 5, 'TRIGGER', trigger_name, null, action_order
  from information_schema.triggers where trigger_schema = database()) found
order by stage, position, name

-- name: columns
select column_name from information_schema.columns
where table_schema = database() and table_name = ? and (@@lower_case_table_names > 0 or cast(table_name as binary) = cast(? as binary))
  and coalesce(generation_expression, '') = ''
order by ordinal_position

-- name: unsafe-functions
-- Unless it trusts their creators, a server with a binary log refuses these from any account.
select routine_name from information_schema.routines
where routine_schema = database() and routine_type = 'FUNCTION' and is_deterministic = 'NO' and sql_data_access not in ('NO SQL', 'READS SQL DATA')
  and @@log_bin and not @@log_bin_trust_function_creators

-- name: session
-- Rows and definitions go over as they are: zeros in keys and dates, the hour that a clock repeats, and keys in any order.
set sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES,NO_ENGINE_SUBSTITUTION', time_zone = '+00:00', foreign_key_checks = 0, unique_checks = 0,
  sql_quote_show_create = 1
