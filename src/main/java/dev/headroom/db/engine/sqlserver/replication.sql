-- name: writable
select case when databasepropertyex(db_name(), 'Updateability') = 'READ_ONLY' then 0 else 1 end
