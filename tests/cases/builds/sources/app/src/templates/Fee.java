package shop.app;

class Fee {
    static final int CENTS = 1;
}
