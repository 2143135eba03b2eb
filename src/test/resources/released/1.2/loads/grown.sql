CREATE TABLE public.cart (
    id bigint NOT NULL,
    product integer
);
CREATE TABLE public.headroom_growth (
    part integer NOT NULL,
    body character varying(2000) NOT NULL COLLATE pg_catalog."C"
);
COMMENT ON TABLE public.headroom_growth IS 'Created by Headroom, which may drop it';
INSERT INTO public.cart VALUES (1, 1);
INSERT INTO public.cart VALUES (2, 1);
INSERT INTO public.cart VALUES (3, 1);
INSERT INTO public.cart VALUES (4, 1);
INSERT INTO public.cart VALUES (5, 1);
INSERT INTO public.cart VALUES (6, 1);
INSERT INTO public.headroom_growth VALUES (0, '{"finished":[{"times":3,"factors":{"\"cart\"":3},"notGrown":[],"witnesses":{"only \"cart\"":4},"lists":{},"offsets":{"cart.id":[0,2,4]}}],"unfinished":null}');
ALTER TABLE ONLY public.cart
    ADD CONSTRAINT cart_pkey PRIMARY KEY (id);
