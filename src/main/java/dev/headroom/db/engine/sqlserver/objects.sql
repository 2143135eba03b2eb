-- Catalog describes these. JDBC finds a table or a view whose name has a database.

-- name: table,view
-- A name with no schema leads on to dbo.
select concat('object ', quotename(schema_name(o.schema_id)), '.', quotename(o.name)),
  case when o.schema_id = schema_id(coalesce(nullif(:schema, ''), schema_name()))
    then concat('drop ', case o.type when 'V' then 'view ' else 'table ' end, quotename(schema_name(o.schema_id)), '.', quotename(o.name)) end,
  concat(o.object_id, ' ', convert(varchar(30), o.create_date, 126)) as id,
  cast(p.value as nvarchar(200)) as remarks,
  datediff(second, '20000101', o.create_date) as born
from sys.objects o
left join sys.extended_properties p on p.class = 1 and p.major_id = o.object_id and p.minor_id = 0 and p.name = 'headroom'
where o.name = :name and o.type in ('U', 'V', 'SN')
  and (o.schema_id = schema_id(coalesce(nullif(:schema, ''), schema_name())) or (:schema = '' and o.schema_id = schema_id('dbo')))

-- name: function,procedure,proc,trigger,sequence,synonym
select concat('object ', quotename(schema_name(schema_id)), '.', quotename(name)),
  concat('drop ', case when type in ('P', 'PC') then 'procedure' when type in ('TR', 'TA') then 'trigger' when type = 'SO' then 'sequence'
    when type = 'SN' then 'synonym' else 'function' end, ' ', quotename(schema_name(schema_id)), '.', quotename(name)),
  concat(object_id, ' ', convert(varchar(30), create_date, 126), ' ', checksum(object_definition(object_id))) as id,
  object_definition(object_id) as definition,
  datediff(second, '20000101', create_date) as born
from sys.objects where schema_id = schema_id(coalesce(nullif(:schema, ''), schema_name())) and name = :name

-- name: index
select concat('index ', i.object_id, ' ', i.name),
  concat('drop index ', quotename(i.name), ' on ', quotename(schema_name(o.schema_id)), '.', quotename(o.name))
from sys.indexes i join sys.objects o on o.object_id = i.object_id
where o.schema_id = schema_id(coalesce(nullif(:schema, ''), schema_name())) and o.name = :table and i.name = :name

-- name: type
select concat('type ', schema_id, ' ', name), concat('drop type ', quotename(schema_name(schema_id)), '.', quotename(name)), user_type_id as id
from sys.types where schema_id = schema_id(coalesce(nullif(:schema, ''), schema_name())) and name = :name

-- name: schema
select concat('schema ', schema_id), concat('drop schema ', quotename(name)) from sys.schemas where name = :name

-- name: database
select concat('database ', database_id), '' from sys.databases where name = :name

-- name: user,role
select concat('principal ', name), concat('drop ', case type when 'R' then 'role ' else 'user ' end, quotename(name)),
  convert(varchar(30), create_date, 126) as id
from sys.database_principals where name = :name

-- name: login
select concat('login ', name), concat('drop login ', quotename(name)), convert(varchar(30), create_date, 126) as id
from sys.server_principals where name = :name

-- name: .foreign-keys
select concat('alter table ', quotename(schema_name(o.schema_id)), '.', quotename(o.name), ' drop constraint ', quotename(k.name))
from sys.foreign_keys k join sys.objects o on o.object_id = k.parent_object_id
where o.schema_id = schema_id(coalesce(nullif(:schema, ''), schema_name())) and o.name = :name

-- name: .all-tables
select 'table', quotename(schema_name(t.schema_id)), quotename(t.name), cast(p.value as nvarchar(200))
from sys.tables t
left join sys.extended_properties p on p.class = 1 and p.major_id = t.object_id and p.minor_id = 0 and p.name = 'headroom'
where t.is_ms_shipped = 0 order by 2, 3

-- name: .open-transaction
select 1 where @@trancount > 0

-- name: .current-schema
select db_name()
