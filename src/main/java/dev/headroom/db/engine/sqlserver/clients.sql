-- OtherClients describes these. Without VIEW SERVER STATE, only the last one sees anything.

-- name: connected
select login_name from sys.dm_exec_sessions
where is_user_process = 1 and database_id = db_id() and session_id <> @@spid and coalesce(program_name, '') <> 'headroom'

-- name: working
select 1 from sys.dm_tran_locks l
  join sys.dm_exec_sessions s on s.session_id = l.request_session_id
  join sys.tables t on t.object_id = l.resource_associated_entity_id
where l.resource_type = 'OBJECT' and l.resource_database_id = db_id() and l.request_mode not in ('Sch-S', 'IS')
  and t.is_ms_shipped = 0 and s.is_user_process = 1 and s.session_id <> @@spid and coalesce(s.program_name, '') <> 'headroom'
  and (? = '' or charindex(',' + lower(t.name) + ',', ?) > 0)

-- name: counters-of-use
select coalesce(sum(u.user_seeks + u.user_scans + u.user_lookups + u.user_updates), 0)
from sys.dm_db_index_usage_stats u join sys.tables t on t.object_id = u.object_id
where u.database_id = db_id() and t.is_ms_shipped = 0 and t.name not like 'headroom[_]%'
  and (? = '' or charindex(',' + lower(t.name) + ',', ?) > 0)

-- name: counters-of-rows
select coalesce(sum(p.rows), 0) from sys.partitions p join sys.tables t on t.object_id = p.object_id
where p.index_id < 2 and t.is_ms_shipped = 0 and t.name not like 'headroom[_]%'
  and (? = '' or charindex(',' + lower(t.name) + ',', ?) > 0)
