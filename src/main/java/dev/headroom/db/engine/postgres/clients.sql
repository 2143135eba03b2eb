-- OtherClients describes these. Without pg_monitor, another account's sessions show no state and no type.

-- name: connected
select usename from pg_stat_activity
where datname = current_database() and usesysid is not null and pid <> pg_backend_pid()
  and coalesce(backend_type, 'client backend') = 'client backend' and application_name !~ '^(headroom|lock of headroom)'

-- name: working
-- A monitor that asks for a table's size locks it too, but only for reading, and briefly.
select 1 from pg_locks l
  join pg_stat_activity a using (pid)
  join pg_class c on c.oid = l.relation
  join pg_namespace n on n.oid = c.relnamespace
where a.datname = current_database() and l.database = a.datid and a.usesysid is not null and pid <> pg_backend_pid()
  and coalesce(a.backend_type, 'client backend') = 'client backend' and a.application_name !~ '^(headroom|lock of headroom)'
  and c.relkind in ('r', 'p', 'm') and n.nspname !~ '^(pg_|information_schema$)'
  and (? = '' or strpos(?, ',' || lower(c.relname) || ',') > 0)
  and (l.mode <> 'AccessShareLock' or (a.state = 'active' and a.query_start < now() - interval '1 second'))

-- name: counters
-- A session that has gone idle reports its last work up to ten seconds later. So the second column
-- tells whether any session has begun, or has begun a statement.
with other as (
  select *, application_name ~ '^(headroom|lock of headroom)' as own from pg_stat_activity
  where datname = current_database() and usesysid is not null and pid <> pg_backend_pid()
)
select case when not exists (select from other where own and (application_name ~ '^lock' or state = 'active')) then
    (select sum(seq_scan + coalesce(idx_scan, 0) + n_tup_ins + n_tup_upd + n_tup_del) from pg_stat_user_tables
      where relname !~ '^headroom_' and (? = '' or strpos(?, ',' || lower(relname) || ',') > 0)) end,
  concat(
    (select coalesce(to_jsonb(d) ->> 'sessions', now()::text) from pg_stat_database d where datname = current_database()),
    (select max(case when state is null then now() else query_start end) from other where not own))
