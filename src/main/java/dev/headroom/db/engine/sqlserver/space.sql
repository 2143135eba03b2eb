-- DiskSpace describes these. This needs VIEW SERVER STATE.

-- name: free
-- What is unused inside the filegroup's files, and what is free on each volume where one may grow.
with files as (
  select f.*, v.volume_mount_point, v.available_bytes
  from sys.database_files f
    join sys.filegroups g on g.data_space_id = f.data_space_id
    cross apply sys.dm_os_volume_stats(db_id(), f.file_id) v
  where g.name = coalesce(nullif(?, ''), (select name from sys.filegroups where is_default = 1))
)
select (select sum((cast(size as bigint) - fileproperty(name, 'SpaceUsed')) * 8192) from files)
  + (select coalesce(sum(available_bytes), 0) from (
      select max(available_bytes) as available_bytes from files where growth > 0 group by volume_mount_point) volumes)
