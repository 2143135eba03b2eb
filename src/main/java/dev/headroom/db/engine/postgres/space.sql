-- DiskSpace describes these. Without pg_read_all_settings, the data directory is hidden.

-- name: folders
select (select setting from pg_settings where name = 'data_directory') as home,
  pg_tablespace_location(coalesce(
    (select oid from pg_tablespace where spcname = ?),
    (select dattablespace from pg_database where datname = current_database()))) as data,
  'pg_wal' as log,
  pg_size_bytes(current_setting('max_wal_size')) as log_bytes,
  pg_backend_pid() as process,
  null as host

-- name: log-present
select sum(size) from pg_ls_waldir()
