package crypto;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

class Chance {
    private final Random letters = new Random(); // fixed: weak-random

    String text(int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            text.append("abcdefgh".charAt(letters.nextInt(8)));
        }
        return text.toString();
    }

    void invite(Map<String, String> mail) {
        mail.put("password", text(12));
    }

    int verificationCode() {
        return ThreadLocalRandom.current().nextInt(100000, 1000000); // fixed: weak-random
    }

    String sessionId() {
        return Double.toString(Math.random()); // fixed: weak-random
    }

    long replayedToken(long seed) {
        return new Random(seed).nextLong(); // finding: weak-random
    }

    String sample(List<String> tokens, Map<Integer, String> cache) throws InterruptedException {
        Thread.sleep((long) (Math.random() * 100));
        int key = new Random().nextInt(10);
        String token = tokens.get(new Random().nextInt(tokens.size()));
        return cache.put(key, token);
    }

    int roll() {
        SecureRandom dice = new SecureRandom();
        dice.setSeed(System.currentTimeMillis()); // fixed: predictable-seed
        return dice.nextInt(6);
    }
}
