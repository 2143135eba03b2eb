-- DiskSpace describes these. A database in memory has no path.

-- name: folders
select database_path() || '.mv.db' as home, cast(? as varchar) as data, null as log, 0 as log_bytes, null as process, null as host
