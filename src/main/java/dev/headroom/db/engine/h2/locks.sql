-- SessionLocks describes these. H2 has no named locks, so a row counts while its session lasts.

-- name: prepare
create global temporary table if not exists headroom_locks (n int primary key, owner int)

-- name: take
select count(*) from final table (
  merge into headroom_locks l using (values (cast(? as int))) wanted (n) on l.n = wanted.n
  when matched and l.owner not in (select session_id from information_schema.sessions) then update set owner = session_id()
  when not matched then insert values (wanted.n, session_id()))

-- name: release
delete from headroom_locks where n = ? and owner = session_id()

-- name: held
select n from headroom_locks where owner <> session_id() and owner in (select session_id from information_schema.sessions)
