package banrye;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** One run's standard streams and exit code. Once it has ended, nothing more gets in or out. */
final class Run {
    /** Unwinds a thread that should no longer be running. */
    static final Error ENDED = new Ended();
    /** False on Windows, which has no names for the standard streams. */
    static final boolean CAN_REOPEN_STREAMS = File.separatorChar == '/';

    private static final FileInputStream STDIN = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final int OUTPUT_BUFFER = 128;

    private final boolean ownsDescriptors;
    private final FileInputStream input;
    private final FileOutputStream output;
    private final FileOutputStream errors;
    private volatile boolean ended;
    private int code;

    /** A program that takes raw descriptors may close them, so it gets its own. */
    Run(boolean ownsDescriptors) throws IOException {
        this.ownsDescriptors = ownsDescriptors;
        input = ownsDescriptors ? new FileInputStream("/dev/fd/0") : STDIN;
        output = ownsDescriptors ? new FileOutputStream("/dev/fd/1", true) : STDOUT;
        errors = ownsDescriptors ? new FileOutputStream("/dev/fd/2", true) : STDERR;
        // Layered as the JVM layers its own, so that the same bytes are left unflushed.
        System.setIn(new BufferedInputStream(new Source()));
        System.setOut(new PrintStream(new BufferedOutputStream(new Sink(output), OUTPUT_BUFFER), true));
        System.setErr(new PrintStream(new BufferedOutputStream(new Sink(errors), OUTPUT_BUFFER), true));
    }

    FileDescriptor descriptor(int number) throws IOException {
        if (!ownsDescriptors) {
            return new FileDescriptor();
        }
        return number == 0 ? input.getFD() : (number == 1 ? output : errors).getFD();
    }

    /** Ends the run, unless it has ended already. */
    synchronized void end(int exitCode) {
        if (!ended) {
            ended = true;
            code = exitCode;
            for (Closeable stream : new Closeable[] {input, output, errors}) {
                release(stream);
            }
        }
    }

    boolean hasEnded() {
        return ended;
    }

    synchronized int code() {
        return code;
    }

    private void release(Closeable stream) {
        try {
            if (ownsDescriptors) {
                stream.close();
            }
        } catch (IOException closedByTheProgram) {
            return;
        }
    }

    private static final class Ended extends Error {
        private static final long serialVersionUID = 1;

        Ended() {
            super("System.exit", null, false, false);
        }
    }

    private final class Source extends InputStream {
        @Override
        public int read() throws IOException {
            return open().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return open().read(bytes, offset, length);
        }

        @Override
        public int available() throws IOException {
            return open().available();
        }

        @Override
        public void close() {
            release(input);
        }

        private InputStream open() {
            if (ended) {
                throw ENDED;
            }
            return input;
        }
    }

    private final class Sink extends OutputStream {
        private final OutputStream target;

        Sink(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!ended) {
                target.write(bytes, offset, length);
            }
        }

        @Override
        public void close() {
            release(target);
        }
    }
}
