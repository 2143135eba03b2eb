-- Catalog describes these. A name with no schema is looked for along the search path, as a DROP would.
-- The query for a kind gives each object's catalog, its oid, and whether the name is meant for it.

-- name: .describe
-- pg_identify_object gives the words that a DROP needs, with the arguments of a function.
-- CREATE OR REPLACE keeps the oid, so the id of a routine or a view includes its body.
-- An object's first dependencies are written by the transaction that creates it.
select case when p.oid is null then o.type || ' ' else '' end || o.identity || coalesce(' on ' || quote_ident(t.relname), ''),
  case when not f.meant then null
    when o.type = 'database' then ''
    when o.type = 'large object' then format('select lo_unlink(%s)', f.id)
    else 'drop ' || case o.type when 'composite type' then 'type' when 'statistics object' then 'statistics'
      when 'foreign-data wrapper' then 'foreign data wrapper' when 'user mapping' then 'user mapping for' else o.type end
      || ' ' || case o.type when 'user mapping' then replace(o.identity, ' on server ', ' server ') else o.identity end end,
  concat(f.id, md5(p.prosrc), (select md5(r.ev_action::text) from pg_rewrite r where r.ev_class = c.oid and r.rulename = '_RETURN')) as id,
  md5(p.prosrc) as definition,
  obj_description(c.oid, 'pg_class') as remarks,
  case when c.relkind in ('r', 'p', 'm', 'f', 'v') then 'comment on ' || o.type || ' ' || o.identity || ' is' end as commenting,
  (select min(d.xmin::text::bigint) from pg_depend d where d.classid = f.catalog and d.objid = f.id) as born
from ({found}) f (catalog, id, meant)
  left join pg_class c on c.tableoid = f.catalog and c.oid = f.id
  left join pg_index i on i.indexrelid = c.oid left join pg_class t on t.oid = i.indrelid
  left join pg_proc p on p.tableoid = f.catalog and p.oid = f.id,
  pg_identify_object(f.catalog, f.id, 0) o
where o.identity is not null

-- name: table,view,materialized-view,foreign-table,sequence,index
select x.tableoid, x.oid, n.nspname = coalesce(nullif(:schema, '')::name, current_schema())
    or exists (select from pg_index i join pg_class t on t.oid = i.indrelid
      where i.indexrelid = x.oid and t.relname = cast(:table as name) and pg_table_is_visible(t.oid))
from pg_class x join pg_namespace n on n.oid = x.relnamespace
where x.relname = cast(:name as name) and n.nspname = any (case when :schema = '' then current_schemas(false) else array[cast(:schema as name)] end)

-- name: function,procedure,aggregate,routine
select x.tableoid, x.oid, n.nspname = coalesce(nullif(:schema, '')::name, current_schema())
from pg_proc x join pg_namespace n on n.oid = x.pronamespace
where x.proname = cast(:name as name) and n.nspname = any (case when :schema = '' then current_schemas(false) else array[cast(:schema as name)] end)

-- name: type,domain,collation,statistics,text-search-configuration,text-search-dictionary
select x.catalog, x.id, n.nspname = coalesce(nullif(:schema, '')::name, current_schema())
from (select tableoid, oid, typname, typnamespace from pg_type
    union all select tableoid, oid, collname, collnamespace from pg_collation
    union all select tableoid, oid, stxname, stxnamespace from pg_statistic_ext
    union all select tableoid, oid, cfgname, cfgnamespace from pg_ts_config
    union all select tableoid, oid, dictname, dictnamespace from pg_ts_dict) x (catalog, id, name, namespace)
  join pg_namespace n on n.oid = x.namespace
where x.name = cast(:name as name) and n.nspname = any (case when :schema = '' then current_schemas(false) else array[cast(:schema as name)] end)

-- name: trigger,rule,policy
select x.catalog, x.id, :schema <> '' or pg_table_is_visible(c.oid)
from (select tableoid, oid, tgname, tgrelid from pg_trigger
    union all select tableoid, oid, rulename, ev_class from pg_rewrite
    union all select tableoid, oid, polname, polrelid from pg_policy) x (catalog, id, name, relation)
  join pg_class c on c.oid = x.relation join pg_namespace n on n.oid = c.relnamespace
where x.name = cast(:name as name) and c.relname = cast(:table as name) and n.nspname = any (case when :schema = '' then current_schemas(false) else array[cast(:schema as name)] end)

-- name: schema
select tableoid, oid, true from pg_namespace where nspname = cast(:name as name)

-- name: extension
select tableoid, oid, true from pg_extension where extname = cast(:name as name)

-- name: user,role
select 'pg_authid'::regclass::oid, oid, true from pg_roles where rolname = cast(:name as name)

-- name: event-trigger
select tableoid, oid, true from pg_event_trigger where evtname = cast(:name as name)

-- name: publication
select tableoid, oid, true from pg_publication where pubname = cast(:name as name)

-- name: server
select tableoid, oid, true from pg_foreign_server where srvname = cast(:name as name)

-- name: foreign-data-wrapper
select tableoid, oid, true from pg_foreign_data_wrapper where fdwname = cast(:name as name)

-- name: tablespace
select tableoid, oid, true from pg_tablespace where spcname = cast(:name as name)

-- name: database
select tableoid, oid, true from pg_database where datname = cast(:name as name)

-- name: large-object
select 'pg_largeobject'::regclass::oid, oid, true from pg_largeobject_metadata
where oid = cast(substring(cast(:name as text) from '^[0-9]+$') as oid)

-- name: object
-- Anything but a temporary table, by the oid of its catalog and its own. Before PostgreSQL 14, pg_identify_object fails for one that is gone.
select catalog, id, true
from (select cast(substring(cast(:name as text) from '^([0-9]+)/') as oid), cast(substring(cast(:name as text) from '/([0-9]+)$') as oid)) x (catalog, id)
where (exists (select from pg_depend d where d.classid = x.catalog and d.objid = x.id)
    and not exists (select from pg_class c where c.tableoid = x.catalog and c.oid = x.id and c.relpersistence = 't'))
  or exists (select from pg_namespace n where n.tableoid = x.catalog and n.oid = x.id)
  or exists (select from pg_cast c where c.tableoid = x.catalog and c.oid = x.id)

-- name: .uncommitted-objects
-- Objects whose catalog rows are no older than this transaction, without the parts that go with another object.
select case when named then o.type else 'object' end, case when named then o.schema end,
  case when named then o.name else address end, address
from (select classid, objid from pg_catalog.pg_depend where age(xmin) <= 0
    union select tableoid, oid from pg_catalog.pg_namespace where age(xmin) <= 0
    union select tableoid, oid from pg_catalog.pg_cast where age(xmin) <= 0) x (catalog, id),
  pg_identify_object(x.catalog, x.id, 0) o,
  lateral (select o.type in ('table', 'view', 'materialized view', 'foreign table', 'sequence'), x.catalog || '/' || x.id) y (named, address)
where o.type !~ '(constraint|default|toast|column| of access method|^publication )' and coalesce(o.schema, o.name, '') !~ '^pg_(temp|toast)'
  and not exists (select from pg_catalog.pg_depend d where d.classid = x.catalog and d.objid = x.id and d.objsubid = 0 and d.deptype in ('i', 'e'))
order by x.id

-- name: .uncommitted-drops
select distinct 'object', null, 'pg_catalog.pg_class'::regclass::oid || '/' || l.relation
from pg_catalog.pg_locks l
where l.pid = pg_backend_pid() and l.locktype = 'relation' and l.mode = 'AccessExclusiveLock'
  and not exists (select from pg_catalog.pg_class c where c.oid = l.relation)

-- name: .committing-procedures
select 1 from pg_proc where proname = cast(:name as name) and prosrc ~* '\m(commit|rollback|call)\M'

-- name: .foreign-keys
select format('alter table %I.%I drop constraint %I', n.nspname, c.relname, k.conname)
from pg_constraint k join pg_class c on c.oid = k.conrelid join pg_namespace n on n.oid = c.relnamespace
where k.contype = 'f' and c.relname = cast(:name as name) and n.nspname = coalesce(nullif(:schema, '')::name, current_schema())

-- name: .partitions
select 'table', quote_ident(pn.nspname), quote_ident(p.relname)
from pg_class c join pg_namespace n on n.oid = c.relnamespace
  join pg_inherits i on i.inhparent = c.oid join pg_class p on p.oid = i.inhrelid join pg_namespace pn on pn.oid = p.relnamespace
where c.relkind = 'p' and c.relname = cast(:name as name) and n.nspname = coalesce(nullif(:schema, '')::name, current_schema())

-- name: .writing-functions
select 1 from pg_catalog.pg_proc x join pg_catalog.pg_namespace n on n.oid = x.pronamespace
where x.provolatile = 'v' and n.nspname <> 'pg_catalog' and x.proname = cast(:name as name) and (:schema = '' or n.nspname = cast(:schema as name))

-- name: .all-tables
select 'table', quote_ident(n.nspname), quote_ident(c.relname), obj_description(c.oid, 'pg_class')
from pg_class c join pg_namespace n on n.oid = c.relnamespace
where c.relkind in ('r', 'p') and n.nspname !~ '^pg_' and n.nspname <> 'information_schema'
  and not exists (select from pg_depend d where d.classid = c.tableoid and d.objid = c.oid and d.deptype = 'e')
order by 2, 3

-- name: .last-write
select max(xmin::text::bigint) from {table} where {rows}

-- name: .current-schema
-- With the entries of a search path that lead to no other user's schema.
select current_schema()::text union all select 'pg_catalog'
union all select '$user' where current_schema() = current_user or not exists (select from pg_namespace where nspname = current_user)
