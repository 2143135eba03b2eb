-- GrowthSql describes these. MySqlTriggers uses the last two.

-- name: session
-- Rows are copied as they are, also with zeros in keys and dates, and in the hour that a clock repeats.
set sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES', time_zone = '+00:00', foreign_key_checks = 1

-- name: fresh-sizes
-- MySQL gives the sizes of up to a day ago.
set @headroom = 1 /*!80003 , information_schema_stats_expiry = 0 */

-- name: column-bytes
-- The sizes of a table that was just restored may still be those of an empty one.
coalesce(length({column}), 0)

-- name: tables
select concat('`', replace(table_name, '`', '``'), '`'), '', '', 1, coalesce(data_length + index_length, 0),
  lower(engine) not in ('innodb', 'aria', 'myisam', 'memory', 'rocksdb')
from information_schema.tables
where table_schema = database() and table_type in ('BASE TABLE', 'SYSTEM VERSIONED') and left(table_name, 9) <> 'headroom_'
order by 1

-- name: sequences
select concat('`', replace(table_name, '`', '``'), '`'), 0, null, null
from information_schema.tables where table_schema = database() and table_type = 'SEQUENCE'

-- name: sequence-position
select next_not_cached_value from {sequence}

-- name: advance
select setval({sequence}, {value})

-- name: insert
insert into {table} ({columns}) {rows}

-- name: begin-cycle
-- Each row is checked at once, and so before the row that it refers to is there.
set foreign_key_checks = 0

-- name: analyze
analyze table {table}

-- name: prefixed
concat({marker}, {column})

-- name: digest
-- MySQL has no md5 from 9.6 on.
left(sha2({value}, 256), 32)

-- name: bytes-of-hex
unhex({value})

-- name: rules
select check_clause from information_schema.check_constraints c
  join information_schema.table_constraints t on t.constraint_schema = c.constraint_schema and t.constraint_name = c.constraint_name
  /*M! and t.table_name = c.table_name */
where t.table_schema = database() and t.table_name = {bare table}
  and check_clause like concat('%`', {quoted column}, '`%') and replace(lower(check_clause), concat('`', {quoted column}, '`'), '') not like '%`%'
union all
select column_type from information_schema.columns
where table_schema = database() and table_name = {bare table} and column_name = {quoted column} and data_type in ('enum', 'set')

-- name: impossible-trigger
-- Without the right to triggers, none is listed. This always fails, and its error tells whether the rights are there.
create definer = {definer} trigger headroom_impossible before insert on {table} for each row set new.`no such column, for Headroom` = 1

-- name: triggers
select trigger_name, definer from information_schema.triggers
where trigger_schema = database() and event_manipulation = 'INSERT' and event_object_table = ?
  and (@@lower_case_table_names > 0 or cast(event_object_table as binary) = cast(? as binary))
order by action_timing, action_order
