-- What H2 needs written otherwise than in statements.sql.

-- name: find-oldest-order
-- H2 stops at the first index entry only when the ordering names the whole key.
select (select no_o_id from new_order where no_w_id = ? and no_d_id = ? and no_o_id > ?
        order by no_w_id, no_d_id, no_o_id fetch first row only)
