-- Catalog describes these. H2 has no lasting ids, so an object is known by its comment. JDBC finds tables and views.

-- name: sequence
select distinct 'sequence ' || quoted, 'drop sequence ' || quoted, remarks, 'comment on sequence ' || quoted || ' is' as commenting
from (select quote_ident(sequence_schema) || '.' || quote_ident(sequence_name) as quoted, remarks from information_schema.sequences
  where sequence_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and sequence_name = :name)

-- name: index
select distinct 'index ' || quoted, 'drop index ' || quoted, remarks, 'comment on index ' || quoted || ' is' as commenting
from (select quote_ident(index_schema) || '.' || quote_ident(index_name) as quoted, remarks from information_schema.indexes
  where index_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and index_name = :name)

-- name: trigger
select distinct 'trigger ' || quoted, 'drop trigger ' || quoted, remarks, 'comment on trigger ' || quoted || ' is' as commenting
from (select quote_ident(trigger_schema) || '.' || quote_ident(trigger_name) as quoted, remarks from information_schema.triggers
  where trigger_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and trigger_name = :name)

-- name: domain,type
select distinct 'domain ' || quoted, 'drop domain ' || quoted, remarks, 'comment on domain ' || quoted || ' is' as commenting
from (select quote_ident(domain_schema) || '.' || quote_ident(domain_name) as quoted, remarks from information_schema.domains
  where domain_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and domain_name = :name)

-- name: alias
select distinct 'alias ' || quoted, 'drop alias ' || quoted, remarks, 'comment on alias ' || quoted || ' is' as commenting
from (select quote_ident(routine_schema) || '.' || quote_ident(routine_name) as quoted, remarks from information_schema.routines
  where routine_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and routine_name = :name)

-- name: synonym
select distinct 'synonym ' || quoted, 'drop synonym ' || quoted, definition
from (select quote_ident(synonym_schema) || '.' || quote_ident(synonym_name) as quoted, synonym_for as definition from information_schema.synonyms
  where synonym_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and synonym_name = :name)

-- name: constant
select distinct 'constant ' || quoted, 'drop constant ' || quoted, remarks, 'comment on constant ' || quoted || ' is' as commenting
from (select quote_ident(constant_schema) || '.' || quote_ident(constant_name) as quoted, remarks from information_schema.constants
  where constant_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and constant_name = :name)

-- name: schema
select 'schema ' || schema_name, 'drop schema ' || quote_ident(schema_name) || ' restrict',
  remarks, 'comment on schema ' || quote_ident(schema_name) || ' is' as commenting
from information_schema.schemata where schema_name = :name

-- name: user
select 'user ' || user_name, 'drop user ' || quote_ident(user_name),
  remarks, 'comment on user ' || quote_ident(user_name) || ' is' as commenting
from information_schema.users where user_name = :name

-- name: role
select 'role ' || role_name, 'drop role ' || quote_ident(role_name),
  remarks, 'comment on role ' || quote_ident(role_name) || ' is' as commenting
from information_schema.roles where role_name = :name

-- name: .foreign-keys
select 'alter table ' || quote_ident(table_schema) || '.' || quote_ident(table_name) || ' drop constraint ' || quote_ident(constraint_name)
from information_schema.table_constraints
where constraint_type = 'FOREIGN KEY' and table_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and table_name = :name

-- name: .writing-functions
select 1 from information_schema.routines
where routine_schema = coalesce(nullif(cast(:schema as varchar), ''), current_schema) and routine_name = :name

-- name: .all-tables
select 'table', quote_ident(table_schema), quote_ident(table_name), remarks from information_schema.tables
where table_type = 'BASE TABLE' and upper(table_schema) not in ('INFORMATION_SCHEMA', 'PG_CATALOG') order by 2, 3
