package shop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

public class Till {
    public interface Ledger {
        List<String> findAll(String owner, int limit);

        List<? extends Number> rates();

        Receipt save(Receipt receipt, long at);

        void flush() throws IOException;
    }

    public interface Printer {
        void print(List<String> lines);
    }

    public static class Receipt {
        public int amount;
    }

    private final Ledger ledger;
    private Printer printer;

    public Till(Ledger ledger) {
        this.ledger = ledger;
    }

    public Receipt charge(int amount) throws IOException {
        if (amount < 0) {
            throw new IllegalArgumentException("The amount must not be negative, whatever the customer says about it, and however long this message gets");
        }
        Receipt receipt = new Receipt();
        receipt.amount = amount;
        ledger.flush();
        return ledger.save(receipt, 7L);
    }

    public List<String> history(String owner) {
        List<String> lines = new ArrayList<String>(ledger.findAll(owner, 10));
        if (!lines.isEmpty()) {
            printer.print(lines);
        }
        return lines;
    }

    public int countRates() {
        return ledger.rates().size();
    }

    public static double share(double parts) {
        return 1 / parts;
    }

    public static Integer boxed(int number) {
        return number;
    }

    public static byte[] bytes(byte... bytes) {
        return bytes;
    }

    public static double[] halves() {
        return new double[] {0.5};
    }

    public static String show(Object value) {
        return value instanceof String ? "" + value.hashCode() : value instanceof Character ? "" + (int) ((Character) value).charValue() : "" + value;
    }

    public static String show(Process process) {
        return "own";
    }

    @Deprecated
    public static boolean isOld(java.lang.Process process) {
        return process == null;
    }
}

class Process {}
