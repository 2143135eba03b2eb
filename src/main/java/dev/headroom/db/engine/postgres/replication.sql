-- name: writable
select not current_setting('transaction_read_only')::bool

-- name: written
-- A standby is sent only what has been flushed.
select (pg_current_wal_flush_lsn() - '0/0')::text

-- name: replayed
-- A standby that was promoted keeps its last position.
select case when pg_is_in_recovery() then (pg_last_wal_replay_lsn() - '0/0')::text end
