-- DiskSpace describes these. InnoDB's own log has a fixed size, and the binary log has none.

-- name: folders
select @@datadir as home,
  concat(?, database()) as data,
  left(@@log_bin_basename, char_length(@@log_bin_basename) - char_length(substring_index(@@log_bin_basename, '/', -1))) as log,
  if(@@log_bin and @@sql_log_bin, 9223372036854775807, 0) as log_bytes,
  null as process,
  @@hostname as host
