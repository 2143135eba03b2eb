-- name: writable
select not @@read_only

-- name: written
-- Each engine takes the other's variable for a comment.
select concat('' /*M! , @@gtid_binlog_pos */ /*!50708 , @@global.gtid_executed */)

-- name: replayed
select concat('' /*M! , @@gtid_current_pos */ /*!50708 , @@global.gtid_executed */)
