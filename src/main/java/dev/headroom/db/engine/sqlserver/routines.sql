-- CodeWords describes this.

-- name: bodies
select definition from sys.sql_modules where definition is not null
