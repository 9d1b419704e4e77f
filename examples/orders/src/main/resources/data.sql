INSERT INTO customer VALUES (1, 'Head office', 'Berlin', '10115', 'GOLD', FALSE);
INSERT INTO customer VALUES (2, 'South branch', 'Munich', '80331', 'STANDARD', FALSE);
INSERT INTO customer VALUES (3, 'Old depot', 'Berlin', '10245', 'STANDARD', TRUE);
