-- OtherClients describes these. H2 counts no reads.

-- name: connected
select user_name from information_schema.sessions where session_id <> session_id()

-- name: counters
select sum(last_modification) from information_schema.tables
where table_type = 'BASE TABLE' and table_schema <> 'INFORMATION_SCHEMA' and table_name not like 'HEADROOM\_%'
  and (? = '' or locate(',' || lower(table_name) || ',', ?) > 0)
