-- OtherClients describes these. Other accounts' sessions are listed only with the PROCESS right.
-- MySqlDialect.identify marks Headroom's own with a lock.

-- name: prepare
-- MySQL would give a table's time of change from a cache that is a day old.
set @headroom = 1 /*!80003 , information_schema_stats_expiry = 0 */

-- name: connected
select user from information_schema.processlist
where db = database() and id <> connection_id() and is_used_lock(concat('headroom.', id)) is null

-- name: working-statements
select 1 from information_schema.processlist
where db = database() and id <> connection_id() and is_used_lock(concat('headroom.', id)) is null
  and command in ('Query', 'Execute') and lower(info) regexp '^[[:space:]]*(insert|update|delete|replace)[[:space:]]'

-- name: working-transactions
select 1 from information_schema.innodb_trx t join information_schema.processlist p on p.id = t.trx_mysql_thread_id
where p.db = database() and p.id <> connection_id() and is_used_lock(concat('headroom.', p.id)) is null
  and t.trx_rows_locked + t.trx_rows_modified > 0

-- name: counters-of-writes
select coalesce(cast(max(update_time) as char), 'never') from information_schema.tables
where table_schema = database() and table_name not like 'headroom\_%'
  and (? = '' or locate(concat(',', lower(table_name), ','), ?) > 0)

-- name: counters-of-tables
select sum(count_star) from performance_schema.table_io_waits_summary_by_table
where object_schema = database() and object_name not like 'headroom\_%'
  and (? = '' or locate(concat(',', lower(object_name), ','), ?) > 0)

-- name: counters-of-mariadb
-- The rows are the whole server's, so a session of this database must also be sending statements.
-- MySQL has no such counter: its own includes the rows that a monitor reads.
select (select variable_value from information_schema.global_status where variable_name = 'Rows_read'), max(query_id)
from information_schema.processlist
where db = database() and id <> connection_id() and is_used_lock(concat('headroom.', id)) is null
