create table product (id int primary key);
