-- CodeWords describes this.

-- name: bodies
select prosrc from pg_proc p join pg_language l on l.oid = p.prolang
where pronamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
  and l.lanname not in ('c', 'internal')
