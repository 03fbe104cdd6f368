package banrye;

import java.io.FileDescriptor;
import java.io.IOException;

/** What the program's classes are patched to use in place of members of the JDK. */
@SuppressWarnings("checkstyle:VisibilityModifier")
public final class Hooks {
    /** Stands for {@link FileDescriptor#in}. */
    public static FileDescriptor in;
    /** Stands for {@link FileDescriptor#out}. */
    public static FileDescriptor out;
    /** Stands for {@link FileDescriptor#err}. */
    public static FileDescriptor err;

    private static volatile Run current;

    private Hooks() {
    }

    static Run begin(boolean withDescriptors) throws IOException {
        Run run = new Run(withDescriptors);
        in = run.descriptor(0);
        out = run.descriptor(1);
        err = run.descriptor(2);
        current = run;
        return run;
    }

    /**
     * Stands for {@link System#exit}: ends the run, and unwinds the calling thread.
     *
     * @param code the exit code
     */
    public static void exit(int code) {
        current.end(code);
        throw Run.ENDED;
    }
}
