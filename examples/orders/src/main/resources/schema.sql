CREATE TABLE customer (
    id       BIGINT PRIMARY KEY,
    name     VARCHAR(100) NOT NULL,
    city     VARCHAR(100) NOT NULL,
    postcode VARCHAR(10)  NOT NULL,
    tier     VARCHAR(10)  NOT NULL,
    blocked  BOOLEAN      NOT NULL
);
