-- GrowthSql describes these. PostgresTriggers uses the last.

-- name: session
set row_security = off

-- name: session-that-ends-with-its-client
set client_connection_check_interval = '1s'

-- name: tables
select c.oid::regclass::text, case c.relkind when 'r' then 'only ' else '' end, c.relnamespace::regnamespace::text,
  (select nspname = any(current_schemas(false)) from pg_namespace where oid = c.relnamespace),
  coalesce((select sum(pg_total_relation_size(relid)) from pg_partition_tree(c.oid)), pg_total_relation_size(c.oid)),
  exists (select from pg_partition_tree(c.oid) join pg_class p on p.oid = relid where p.relkind = 'f')
from pg_class c
where c.relkind in ('r', 'p') and not c.relispartition and c.relname !~ '^headroom_'
  and c.relnamespace::regnamespace::text !~ '^(pg_|information_schema$)'
  and not exists (select from pg_depend d where d.classid = c.tableoid and d.objid = c.oid and d.deptype = 'e')
  and has_schema_privilege(c.relnamespace, 'usage')
order by 1

-- name: partitions
select oid::regclass::text, pg_partition_root(oid)::regclass::text from pg_class where relispartition and relkind in ('r', 'p')

-- name: sequences
select s.seqrelid::regclass::text, s.seqincrement, used.owner::regclass::text, lower(a.attname)
from pg_sequence s
  left join lateral (
    select refobjid as owner, refobjsubid as number from pg_depend
    where classid = 'pg_class'::regclass and objid = s.seqrelid and refobjsubid > 0 and deptype in ('a', 'i')
    union select adrelid, adnum from pg_depend join pg_attrdef d on d.oid = objid
    where classid = 'pg_attrdef'::regclass and refobjid = s.seqrelid) used on true
  left join pg_attribute a on a.attrelid = used.owner and a.attnum = used.number
where s.seqincrement > 0 and not s.seqcycle
  and (used.owner is not null or (select pg_table_is_visible(oid) from pg_class where oid = s.seqrelid))

-- name: sequence-position
select last_value from {sequence}

-- name: advance
select setval(tableoid::regclass, {value}) from {sequence} where last_value <= {value}

-- name: insert
insert into {table} ({columns}) overriding system value {rows}

-- name: begin
-- A table that has checks pending cannot have its triggers enabled.
set constraints all immediate

-- name: one-statement
-- Foreign keys are checked at its end, so the tables may refer to each other.
with {inserts} select

-- name: analyze
vacuum (analyze) {table}

-- name: digest
md5({value})

-- name: prefixed
{marker} || {column}

-- name: uuid-type
cast({value} as uuid)

-- name: rules
select pg_get_constraintdef(k.oid) from pg_attribute a join pg_constraint k on k.contype = 'c'
  and (k.contypid = a.atttypid or (k.conrelid = a.attrelid and k.conkey = array[a.attnum]))
where a.attrelid = {quoted table}::regclass and lower(a.attname) = {quoted column}
union all
select 'enum(' || string_agg(quote_literal(enumlabel), ', ' order by enumsortorder) || ')'
from pg_attribute a join pg_enum e on e.enumtypid = a.atttypid
where a.attrelid = {quoted table}::regclass and lower(a.attname) = {quoted column} having count(*) > 0

-- name: triggers
select format('alter table only %s disable %s %I', owner::regclass, kind, name),
  format('alter table only %s enable %s %s %I', owner::regclass, case state when 'A' then 'always' end, kind, name)
from cast(cast(? as text) as regclass) root, lateral (
  select tgrelid as owner, 'trigger' as kind, tgname as name, tgenabled as state from pg_trigger
  where tgtype & 4 > 0 and (not tgisinternal or tgconstraint = 0)
  union all select ev_class, 'rule', rulename, ev_enabled from pg_rewrite where ev_type = '3') found
where state in ('O', 'A') and (owner = root or owner in (select relid from pg_partition_tree(root)))
order by owner, name
