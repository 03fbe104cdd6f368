/**
 * The probe in a copy of a Java solution. The protocol is described in src/protocol.rs.
 *
 * <p>It follows the solution in one file, so it imports nothing. It has no static initialiser, so that a warm
 * host can use the same classes again.
 */
final class BanryeProbe {
    private static final String ORDERS = "banrye_probe";
    private static final int COUNT = 1;
    private static final int MEASURE = 2;
    private static final int SPENT = 113;

    private static long[] totals;
    private static int mode;
    private static int chosen;
    private static int edit;
    private static long budget;
    private static int last;
    private static long since;

    private BanryeProbe() {
    }

    /** Tells whether this step is the edited one. */
    static boolean at(int step) {
        if (totals == null) {
            start();
        }
        if (mode == MEASURE) {
            long now = System.nanoTime();
            totals[last] += now - since;
            last = step;
            since = now;
            if (now - budget > 0) {
                System.exit(SPENT);
            }
            return false;
        }
        if (mode == COUNT && Long.bitCount(++totals[step]) == 1) {
            report(step);
        }
        if (--budget < 0) {
            System.exit(SPENT);
        }
        return step == chosen;
    }

    static int edit() {
        return edit;
    }

    /** Lets any expression stand where Java wants a statement. */
    static Object ignore(Object value) {
        return value;
    }

    private static void start() {
        byte[] bytes = new byte[128];
        String[] words;
        try (java.io.InputStream orders = new java.io.FileInputStream(ORDERS)) {
            words = new String(bytes, 0, orders.read(bytes), "UTF-8").split(" ");
        } catch (java.io.IOException unreadable) {
            throw new IllegalStateException(unreadable);
        }
        mode = Integer.parseInt(words[0]);
        totals = new long[Integer.parseInt(words[1])];
        chosen = Integer.parseInt(words[2]);
        edit = Integer.parseInt(words[3]);
        budget = Long.parseLong(words[4]);
        if (mode == MEASURE) {
            Ending.install();
            since = System.nanoTime();
            budget = since + budget * 1_000_000;
        }
    }

    private static void report(int step) {
        System.err.print(new StringBuilder("\036").append(step).append(' ').append(totals[step]).append('\n'));
    }

    /** A warm host refuses any class that adds a shutdown hook, so that is done in a class of its own. */
    private static final class Ending implements Runnable {
        static void install() {
            Runtime.getRuntime().addShutdownHook(new Thread(new Ending()));
        }

        @Override
        public void run() {
            totals[last] += System.nanoTime() - since;
            for (int step = 0; step < totals.length; step++) {
                if (totals[step] > 0) {
                    report(step);
                }
            }
        }
    }
}
