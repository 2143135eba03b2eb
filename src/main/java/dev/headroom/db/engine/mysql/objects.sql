-- Catalog describes these. information_schema compares names without their case, which tables may have.

-- name: table,view,sequence
-- A table's only id is the second in which it was last created or altered. A view has none.
select concat('table ', quoted), concat('drop ', case table_type when 'VIEW' then 'view ' when 'SEQUENCE' then 'sequence ' else 'table ' end, quoted),
  if(table_type = 'VIEW', null, concat(born, ' ', table_comment)) as id,
  if(table_type = 'VIEW',
    (select view_definition from information_schema.views
      where table_schema = coalesce(nullif(:schema, ''), database()) and table_name = :name limit 1),
    (select concat(count(*), ' ', sum(crc32(concat(ordinal_position, column_name, data_type)))) from information_schema.columns
      where table_schema = coalesce(nullif(:schema, ''), database()) and table_name = :name)) as definition,
  if(table_type = 'VIEW', '', table_comment) as remarks,
  if(table_type = 'VIEW', null, concat('alter table ', quoted, ' comment')) as commenting,
  if(table_type = 'VIEW', null, born) as born
from (select table_type, table_comment, floor(unix_timestamp(create_time)) as born,
    concat('`', replace(table_schema, '`', '``'), '`.`', replace(table_name, '`', '``'), '`') as quoted
  from information_schema.tables
  where table_schema = coalesce(nullif(:schema, ''), database()) and table_name = :name
    and (@@lower_case_table_names > 0 or cast(table_name as binary) = cast(:name as binary))) found

-- name: index
select min(concat('index `', replace(table_schema, '`', '``'), '`.`', replace(table_name, '`', '``'), '`.`', replace(index_name, '`', '``'), '`')),
  min(concat('drop index `', replace(index_name, '`', '``'), '` on `', replace(table_schema, '`', '``'), '`.`', replace(table_name, '`', '``'), '`')),
  group_concat(non_unique, column_name order by seq_in_index) as definition
from information_schema.statistics
where table_schema = coalesce(nullif(:schema, ''), database()) and table_name = :table and index_name = :name
  and (@@lower_case_table_names > 0 or cast(table_name as binary) = cast(:table as binary))
having count(*) > 0

-- name: function,procedure,package,package-body
select object, concat('drop ', object), born as id, born, routine_definition as definition
from (select floor(unix_timestamp(created)) as born, routine_definition, concat(routine_type, ' ', concat('`', replace(routine_schema, '`', '``'), '`.`', replace(routine_name, '`', '``'), '`')) as object
  from information_schema.routines where routine_schema = coalesce(nullif(:schema, ''), database()) and routine_name = :name) found

-- name: trigger
select object, concat('drop ', object), id, floor(id) as born
from (select unix_timestamp(created) as id, concat('trigger ', concat('`', replace(trigger_schema, '`', '``'), '`.`', replace(trigger_name, '`', '``'), '`')) as object
  from information_schema.triggers where trigger_schema = coalesce(nullif(:schema, ''), database()) and trigger_name = :name) found

-- name: event
select object, concat('drop ', object), born as id, born
from (select floor(unix_timestamp(created)) as born, concat('event ', concat('`', replace(event_schema, '`', '``'), '`.`', replace(event_name, '`', '``'), '`')) as object
  from information_schema.events where event_schema = coalesce(nullif(:schema, ''), database()) and event_name = :name) found

-- name: schema,database
-- Its DROP would take along all that is in it.
select concat('database ', schema_name),
  if(exists (select 1 from information_schema.tables where table_schema = schema_name)
    or exists (select 1 from information_schema.routines where routine_schema = schema_name)
    or exists (select 1 from information_schema.events where event_schema = schema_name),
    '', concat('drop database ', concat('`', replace(schema_name, '`', '``'), '`')))
from information_schema.schemata where schema_name = :name

-- name: user
select distinct grantee, concat('drop user ', grantee) from information_schema.user_privileges
where substring_index(grantee, '@', 1) = concat('''', :name, '''')

-- name: role
select distinct concat('role ', role_name), concat('drop role `', replace(role_name, '`', '``'), '`')
from information_schema.applicable_roles where role_name = :name

-- name: .foreign-keys
select concat('alter table ', concat('`', replace(table_schema, '`', '``'), '`.`', replace(table_name, '`', '``'), '`'),
  ' drop foreign key ', concat('`', replace(constraint_name, '`', '``'), '`'))
from information_schema.table_constraints
where constraint_type = 'FOREIGN KEY' and table_schema = coalesce(nullif(:schema, ''), database()) and table_name = :name
  and (@@lower_case_table_names > 0 or cast(table_name as binary) = cast(:name as binary))

-- name: .select-list
-- A star would leave out invisible columns, and the driver cannot read MySQL's type for vectors.
-- Invisible columns come last, since an insert without names leaves them out too.
select concat(if(data_type = 'vector', 'null as ', ''), '`', replace(column_name, '`', '``'), '`')
from information_schema.columns
where table_schema = coalesce(nullif(:schema, ''), database()) and table_name = :name
  and (@@lower_case_table_names > 0 or cast(table_name as binary) = cast(:name as binary))
order by extra like '%INVISIBLE%', ordinal_position

-- name: .unique-expressions
-- JDBC gives these parts of MySQL's keys no name. MariaDB has no such keys, nor the column `expression`.
select * from information_schema.statistics
where table_schema = coalesce(nullif(:schema, ''), database()) and table_name = :name and non_unique = 0 and column_name is null
  and (@@lower_case_table_names > 0 or cast(table_name as binary) = cast(:name as binary))

-- name: .writing-functions
-- The server does not hold a function to its READS SQL DATA.
select 1 from information_schema.routines
where routine_type = 'FUNCTION' and routine_schema = coalesce(nullif(:schema, ''), database()) and routine_name = :name

-- name: .all-tables
select 'table', concat('`', replace(table_schema, '`', '``'), '`'), concat('`', replace(table_name, '`', '``'), '`'), table_comment
from information_schema.tables where table_schema = database() and table_type in ('BASE TABLE', 'SYSTEM VERSIONED') order by 3

-- name: .all-objects
select case table_type when 'VIEW' then 'view' when 'SEQUENCE' then 'sequence' else 'table' end, null, concat('`', replace(table_name, '`', '``'), '`')
from information_schema.tables where table_schema = database() and table_type <> 'TEMPORARY'

-- name: .ddl-of-all
show global status where variable_name like 'Com_create%' or variable_name like 'Com_rename%' or variable_name like 'Com_alter%'

-- name: .ddl-of-session
show session status where variable_name like 'Com_create%' or variable_name like 'Com_rename%' or variable_name like 'Com_alter%'

-- name: .storage-id-mariadb
select table_id from information_schema.innodb_sys_tables where name = concat(coalesce(nullif(:schema, ''), database()), '/', :name)

-- name: .storage-id-mysql
select table_id from information_schema.innodb_tables where name = concat(coalesce(nullif(:schema, ''), database()), '/', :name)

-- name: .clock
select unix_timestamp()

-- name: .last-write
-- The server forgets it when it restarts.
select max(floor(unix_timestamp(update_time))) from information_schema.tables where table_schema = database() and table_name = '{table}'

-- name: .current-schema
select database()
