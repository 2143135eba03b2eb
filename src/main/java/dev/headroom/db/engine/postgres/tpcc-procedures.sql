-- The five transactions for PostgreSQL. Each call commits by itself. `into strict` turns a missing row into an error.

-- name: call-new-order
call headroom_new_order(?, ?, ?, ?)

-- name: call-payment
select * from headroom_payment(?, ?, ?, ?, ?, ?, ?)

-- name: call-order-status
select * from headroom_order_status(?, ?, ?, ?)

-- name: call-delivery
select headroom_delivery(?, ?)

-- name: call-stock-level
select headroom_stock_level(?, ?, ?)

-- name: create-customer-named
create function headroom_customer_named(p_w int, p_d int, p_last varchar) returns int
language plpgsql stable as $$
declare
  namesakes int[] := array(
    select c_id from customer where c_w_id = p_w and c_d_id = p_d and c_last = p_last order by c_first, c_id);
begin
  return namesakes[(cardinality(namesakes) + 1) / 2];
end $$

-- name: create-new-order
-- A procedure, since a function could only roll back by raising an error into the server's log.
create procedure headroom_new_order(
  p_w int, p_d int, p_c int, p_lines varchar,
  inout r_order int = null, inout r_last varchar = null, inout r_credit varchar = null,
  inout r_total numeric = null, inout r_lines text = '')
language plpgsql as $$
declare
  line_count int := length(p_lines) / 14;
  supplier int;
  item_id int;
  quantity int;
  suppliers int[];
  items int[];
  quantities int[];
  amounts numeric[];
  dist_infos text[];
  all_local int := 1;
  unknown_item boolean := false;
  subtotal numeric := 0;
  buyer record;
  product record;
  shelf record;
  district_tax numeric;
begin
  select c_last, c_credit, c_discount, w_tax into strict buyer
  from customer, warehouse where w_id = p_w and c_w_id = p_w and c_d_id = p_d and c_id = p_c;

  for n in 1..line_count loop
    supplier := substr(p_lines, n * 14 - 13, 6)::int;
    item_id := substr(p_lines, n * 14 - 7, 6)::int;
    quantity := substr(p_lines, n * 14 - 1, 2)::int;
    if supplier <> p_w then
      all_local := 0;
    end if;
    select i_price, i_name, i_data into product from item where i_id = item_id;
    unknown_item := not found;
    exit when unknown_item;

    update stock
    set s_quantity = s_quantity - quantity + case when s_quantity - quantity >= 10 then 0 else 91 end,
        s_ytd = s_ytd + quantity, s_order_cnt = s_order_cnt + 1, s_remote_cnt = s_remote_cnt + (supplier <> p_w)::int
    where s_w_id = supplier and s_i_id = item_id
    returning s_data, case p_d when 1 then s_dist_01 when 2 then s_dist_02 when 3 then s_dist_03 when 4 then s_dist_04
      when 5 then s_dist_05 when 6 then s_dist_06 when 7 then s_dist_07 when 8 then s_dist_08 when 9 then s_dist_09
      else s_dist_10 end as dist_info
    into strict shelf;

    suppliers[n] := supplier;
    items[n] := item_id;
    quantities[n] := quantity;
    amounts[n] := quantity * product.i_price;
    dist_infos[n] := shelf.dist_info;
    subtotal := subtotal + amounts[n];
    r_lines := r_lines || product.i_name
      || case when product.i_data like '%ORIGINAL%' and shelf.s_data like '%ORIGINAL%' then ' B ' else ' G ' end
      || amounts[n]::text || ';';
  end loop;

  update district set d_next_o_id = d_next_o_id + 1 where d_w_id = p_w and d_id = p_d
  returning d_next_o_id - 1, d_tax into strict r_order, district_tax;
  insert into orders (o_w_id, o_d_id, o_id, o_c_id, o_entry_d, o_ol_cnt, o_all_local)
  values (p_w, p_d, r_order, p_c, localtimestamp, line_count, all_local);
  insert into new_order (no_w_id, no_d_id, no_o_id) values (p_w, p_d, r_order);
  insert into order_line
    (ol_w_id, ol_d_id, ol_o_id, ol_number, ol_i_id, ol_supply_w_id, ol_quantity, ol_amount, ol_dist_info)
  select p_w, p_d, r_order, line.n, line.i, line.s, line.q, line.a, line.d
  from unnest(items, suppliers, quantities, amounts, dist_infos) with ordinality as line(i, s, q, a, d, n);

  r_last := buyer.c_last;
  r_credit := buyer.c_credit;
  if unknown_item then
    rollback;
  else
    r_total := round(subtotal * (1 - buyer.c_discount) * (1 + buyer.w_tax + district_tax), 2);
  end if;
end $$

-- name: create-payment
create function headroom_payment(
  p_w int, p_d int, p_cw int, p_cd int, p_c int, p_last varchar, p_amount numeric,
  out r_customer int, out r_last varchar, out r_balance numeric, out r_data text,
  out r_customer_details text, out r_district_address text, out r_warehouse_address text)
language plpgsql as $$
declare
  district_name text;
  warehouse_name text;
begin
  r_customer := case when p_c = 0 then headroom_customer_named(p_cw, p_cd, p_last) else p_c end;
  update customer
  set c_balance = c_balance - p_amount, c_ytd_payment = c_ytd_payment + p_amount, c_payment_cnt = c_payment_cnt + 1,
      c_data = case when c_credit = 'BC'
        then left(concat_ws(' ', c_id, p_cd, p_cw, p_d, p_w, p_amount) || '|' || c_data, 500) else c_data end
  where c_w_id = p_cw and c_d_id = p_cd and c_id = r_customer
  returning c_last, c_balance, case when c_credit = 'BC' then left(c_data, 200) else '' end,
    concat_ws(' ', c_first, c_middle, c_street_1, c_street_2, c_city, c_state, c_zip, c_phone, c_since,
      c_credit, c_credit_lim, c_discount)
  into strict r_last, r_balance, r_data, r_customer_details;

  update district set d_ytd = d_ytd + p_amount where d_w_id = p_w and d_id = p_d
  returning d_name, concat_ws(' ', d_street_1, d_street_2, d_city, d_state, d_zip)
  into strict district_name, r_district_address;
  update warehouse set w_ytd = w_ytd + p_amount where w_id = p_w
  returning w_name, concat_ws(' ', w_street_1, w_street_2, w_city, w_state, w_zip)
  into strict warehouse_name, r_warehouse_address;

  insert into history (h_c_id, h_c_d_id, h_c_w_id, h_d_id, h_w_id, h_date, h_amount, h_data)
  values (r_customer, p_cd, p_cw, p_d, p_w, localtimestamp, p_amount, warehouse_name || '    ' || district_name);
end $$

-- name: create-order-status
create function headroom_order_status(p_w int, p_d int, p_c int, p_last varchar)
returns table (r_customer int, r_order int, r_item int, r_quantity int, r_amount numeric, r_delivered timestamp,
  r_supplier int, r_entered timestamp, r_carrier int, r_first varchar, r_middle char, r_last varchar, r_balance numeric)
language plpgsql stable as $$
declare
  customer_id int := case when p_c = 0 then headroom_customer_named(p_w, p_d, p_last) else p_c end;
  order_id int := (select max(o_id) from orders where o_w_id = p_w and o_d_id = p_d and o_c_id = customer_id);
begin
  return query
  select c_id, o_id, ol_i_id, ol_quantity, ol_amount, ol_delivery_d, ol_supply_w_id,
         o_entry_d, o_carrier_id, c_first, c_middle, c_last, c_balance
  from customer, orders, order_line
  where c_w_id = p_w and c_d_id = p_d and c_id = customer_id
    and o_w_id = p_w and o_d_id = p_d and o_id = order_id
    and ol_w_id = p_w and ol_d_id = p_d and ol_o_id = order_id
  order by ol_number;
end $$

-- name: create-delivery
create function headroom_delivery(p_w int, p_carrier int) returns int
language plpgsql as $$
declare
  order_id int;
  customer_id int;
  amount numeric;
  delivered int := 0;
begin
  for d in 1..10 loop
    -- Another Delivery may take the order first; then look on.
    order_id := 0;
    loop
      select min(no_o_id) into order_id from new_order where no_w_id = p_w and no_d_id = d and no_o_id > order_id;
      exit when order_id is null;
      delete from new_order where no_w_id = p_w and no_d_id = d and no_o_id = order_id;
      exit when found;
    end loop;
    continue when order_id is null;

    update orders set o_carrier_id = p_carrier where o_w_id = p_w and o_d_id = d and o_id = order_id
    returning o_c_id into strict customer_id;
    with dated as (
      update order_line set ol_delivery_d = localtimestamp
      where ol_w_id = p_w and ol_d_id = d and ol_o_id = order_id returning ol_amount)
    select sum(ol_amount) into amount from dated;
    update customer set c_balance = c_balance + amount, c_delivery_cnt = c_delivery_cnt + 1
    where c_w_id = p_w and c_d_id = d and c_id = customer_id
    returning c_id into strict customer_id;
    delivered := delivered + 1;
  end loop;
  return delivered;
end $$

-- name: create-stock-level
create function headroom_stock_level(p_w int, p_d int, p_threshold int) returns int
language plpgsql stable as $$
declare
  next_order int;
begin
  select d_next_o_id into strict next_order from district where d_w_id = p_w and d_id = p_d;
  return (
    select count(*)
    from (select distinct ol_i_id from order_line
          where ol_w_id = p_w and ol_d_id = p_d and ol_o_id between next_order - 20 and next_order - 1) recent
    where (select s_quantity from stock where s_w_id = p_w and s_i_id = recent.ol_i_id) < p_threshold);
end $$
