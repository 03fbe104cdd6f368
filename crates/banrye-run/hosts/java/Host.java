package banrye;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;

/**
 * The Java warm host: one JVM, which clears the program's classes, or loads them anew, for each run.
 *
 * <p>The protocol is described in src/exec/warm/protocol.rs.
 */
public final class Host {
    private static final int EXITED = 0;
    private static final int READY = 2;
    private static final int AGAIN = 3;
    private static final int UNSUITABLE = 4;
    private static final int REQUEST_SIZE = 4096;
    private static final int REPLY_SIZE = 24;
    private static final int CODE_MASK = 0xff;
    private static final long JOIN_STEP_MILLIS = 20;
    private static final int JOIN_STEPS_AFTER_EXIT = 10;

    private final Classes classes;
    private final OutputStream replies;
    private final Locale locale = Locale.getDefault();
    private Loader loader;

    private Host(Classes classes, OutputStream replies) {
        this.classes = classes;
        this.loader = new Loader(classes);
        this.replies = replies;
    }

    /**
     * Serves requests until there are no more.
     *
     * @param args the main class, then the entries of the program's class path
     * @throws IOException if banrye has gone
     */
    public static void main(String[] args) throws IOException {
        try (InputStream requests = new FileInputStream(pipe("BANRYE_REQUESTS", "/dev/fd/200"));
                OutputStream replies = new FileOutputStream(pipe("BANRYE_REPLIES", "/dev/fd/201"))) {
            Host host = new Host(new Classes(args[0], Arrays.copyOfRange(args, 1, args.length)), replies);
            host.reply(READY, 0, "");
            byte[] request = new byte[REQUEST_SIZE];
            for (int length = requests.read(request); length > 0; length = requests.read(request)) {
                String joined = new String(request, Integer.BYTES, length - Integer.BYTES, StandardCharsets.UTF_8);
                String[] parts = joined.split("\0", -1);
                host.serve(Arrays.copyOf(parts, parts.length - 1));
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static String pipe(String variable, String descriptor) {
        return System.getenv().getOrDefault(variable, descriptor);
    }

    private void serve(String[] args) throws IOException {
        boolean hadDescriptors = classes.useDescriptors();
        if (hadDescriptors && !Run.CAN_REOPEN_STREAMS) {
            reply(UNSUITABLE, 0, "FileDescriptor");
            return;
        }
        Run run = Hooks.begin(hadDescriptors);
        int code = runMain(args, run);
        boolean alone = joinThreads(run);
        run.end(code);
        resetJvm();
        if (alone && !loader.clear()) {
            loader = new Loader(classes);
        }
        if (classes.obstacle() != null) {
            reply(UNSUITABLE, 0, classes.obstacle());
        } else if (!alone) {
            reply(UNSUITABLE, 0, "Thread");
        } else if (classes.useDescriptors() != hadDescriptors) {
            reply(AGAIN, 0, "");
        } else {
            reply(EXITED, run.code() & CODE_MASK, "");
        }
    }

    private int runMain(String[] args, Run run) {
        Thread self = Thread.currentThread();
        self.setContextClassLoader(loader);
        Throwable thrown;
        try {
            loader.launch(args);
            return 0;
        } catch (InvocationTargetException wrapped) {
            thrown = wrapped.getCause();
        } catch (ReflectiveOperationException missing) {
            classes.noteObstacle("void main()");
            return 1;
        } catch (Error inInitializer) {
            thrown = inInitializer;
        }
        if (!run.hasEnded()) {
            self.getUncaughtExceptionHandler().uncaughtException(self, thrown);
        }
        return 1;
    }

    /** Waits as the JVM would before it exits, and says whether no thread of the run is left. */
    private static boolean joinThreads(Run run) {
        int stepsLeft = JOIN_STEPS_AFTER_EXIT;
        for (Thread other = otherThread(); other != null; other = otherThread()) {
            if (other.isDaemon() || stepsLeft == 0) {
                return false;
            }
            stepsLeft -= run.hasEnded() ? 1 : 0;
            try {
                other.join(JOIN_STEP_MILLIS);
            } catch (InterruptedException leftOverFromTheRun) {
                continue;
            }
        }
        return true;
    }

    /** A living thread of the run, a daemon only if there is no other; or null. */
    private static Thread otherThread() {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        Thread chosen = null;
        for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
            if (threads[index] != Thread.currentThread() && (chosen == null || chosen.isDaemon())) {
                chosen = threads[index];
            }
        }
        return chosen;
    }

    private void resetJvm() throws IOException {
        // Windows cannot remove a file that the program has set as its input while that is open.
        if (System.in instanceof FileInputStream) {
            System.in.close();
        }
        Thread self = Thread.currentThread();
        Thread.interrupted();
        Thread.setDefaultUncaughtExceptionHandler(null);
        self.setUncaughtExceptionHandler(null);
        if (!"main".equals(self.getName()) || self.getPriority() != Thread.NORM_PRIORITY) {
            self.setName("main");
            self.setPriority(Thread.NORM_PRIORITY);
        }
        Locale.setDefault(locale);
    }

    private void reply(int kind, int value, String detail) throws IOException {
        byte[] words = detail.getBytes(StandardCharsets.UTF_8);
        ByteBuffer reply = ByteBuffer.allocate(REPLY_SIZE + words.length).order(ByteOrder.LITTLE_ENDIAN);
        replies.write(reply.putInt(kind).putInt(value).putLong(0).putLong(0).put(words).array());
    }
}
