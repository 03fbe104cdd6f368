package banrye;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A class file. Its constant pool names every member of the JDK that the class uses. */
final class ClassFile {
    /** An ordinary name for a static initialiser, as long as the real one. */
    static final String INITIALISER = "$clinit$";

    private static final int ENUM_OR_INTERFACE = 0x4000 | Modifier.INTERFACE;
    private static final String EXIT = "java/lang/System.exit";
    private static final List<String> DESCRIPTORS = Arrays.asList(
            "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");

    /** Prefixes of members that change the JVM for good, or that see how long it has run. */
    private static final List<String> OBSTACLES = Arrays.asList(
            "java/lang/Runtime.exit", "java/lang/Runtime.halt", "java/lang/Runtime.addShutdownHook",
            "java/lang/System.setPropert", "java/lang/System.clearProperty", "java/lang/System.getProperties",
            "java/lang/System.setSecurityManager", "java/lang/System.load", "java/lang/System.console",
            "java/util/TimeZone.setDefault", "java/io/File.deleteOnExit", "java/lang/ThreadGroup.",
            "java/lang/management/", "java/util/logging/", "java/lang/IO.", "java/io/IO.", "sun/misc/");

    private static final int POOL_COUNT_OFFSET = 8;
    private static final int LARGEST_POOL = 0xffff;
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;
    private static final int WIDE = 8;
    /** For each tag, the bytes that follow it; for text, only those of its length. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final ByteBuffer bytes;
    /** For each entry, the place just after its tag. */
    private final int[] entries;
    private final int poolEnd;
    /** The places of the class indexes that are to name {@link Hooks} instead. */
    private final List<Integer> hooked = new ArrayList<>();
    /** The place of the static initialiser's name, or zero if the JVM will find none. */
    private int initialiser;
    private boolean usesDescriptors;
    private String obstacle;

    ClassFile(InputStream file) throws IOException {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        for (int next = file.read(); next >= 0; next = file.read()) {
            whole.write(next);
        }
        bytes = ByteBuffer.wrap(whole.toByteArray());
        entries = new int[bytes.getChar(POOL_COUNT_OFFSET)];
        poolEnd = readPool();
        for (int place : entries) {
            if (place > 0 && bytes.get(place - 1) >= FIELD && bytes.get(place - 1) <= INTERFACE_METHOD) {
                examineMember(place);
            } else if (place > 0 && bytes.get(place - 1) == UTF8 && "<clinit>".equals(textAt(place))) {
                initialiser = place + 2;
            }
        }
    }

    boolean usesDescriptors() {
        return usesDescriptors;
    }

    String obstacle() {
        return obstacle;
    }

    boolean hasInitialiser() {
        return initialiser != 0;
    }

    /** Turns the static initialiser into the method {@link #INITIALISER}, which can be run again. */
    void freeInitialiser() {
        if (initialiser == 0 || (bytes.getChar(poolEnd) & ENUM_OR_INTERFACE) != 0) {
            return;
        }
        byte[] name = INITIALISER.getBytes(StandardCharsets.UTF_8);
        System.arraycopy(name, 0, bytes.array(), initialiser, name.length);
        initialiser = 0;
        // After the pool: flags, this class, its parent, its interfaces, its fields.
        int place = poolEnd + 3 * Character.BYTES;
        place += Character.BYTES * (1 + bytes.getChar(place));
        int fields = bytes.getChar(place);
        place += Character.BYTES;
        for (; fields > 0; fields--) {
            place = freeField(place);
        }
    }

    /** Lets an ordinary method assign a static field that is not a constant. Returns the next place. */
    private int freeField(int field) {
        boolean constant = false;
        int place = field + 4 * Character.BYTES;
        for (int attributes = bytes.getChar(place - Character.BYTES); attributes > 0; attributes--) {
            constant |= "ConstantValue".equals(textAt(entries[bytes.getChar(place)]));
            place += Character.BYTES + Integer.BYTES + bytes.getInt(place + Character.BYTES);
        }
        int flags = bytes.getChar(field);
        if (Modifier.isStatic(flags) && !constant) {
            bytes.putChar(field, (char) (flags & ~Modifier.FINAL));
        }
        return place;
    }

    /** The class, with two entries added that name {@link Hooks}, and its exits and descriptors sent there. */
    byte[] patched() throws IOException {
        for (int place : hooked) {
            bytes.putChar(place, (char) (entries.length + 1));
        }
        bytes.putChar(POOL_COUNT_OFFSET, (char) (entries.length + 2));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(result);
        writer.write(bytes.array(), 0, poolEnd);
        writer.writeByte(UTF8);
        writer.writeUTF(Hooks.class.getName().replace('.', '/'));
        writer.writeByte(CLASS);
        writer.writeShort(entries.length);
        writer.write(bytes.array(), poolEnd, bytes.capacity() - poolEnd);
        return result.toByteArray();
    }

    private int readPool() throws IOException {
        int place = POOL_COUNT_OFFSET + 2;
        int index = 1;
        while (index < entries.length) {
            int tag = bytes.get(place++);
            if (tag <= 0 || tag >= SIZES.length || SIZES[tag] == 0 || entries.length + 2 > LARGEST_POOL) {
                throw new IOException("a constant pool that cannot be patched");
            }
            entries[index] = place;
            place += SIZES[tag] + (tag == UTF8 ? bytes.getChar(place) : 0);
            // Longs and doubles take two indexes.
            index += SIZES[tag] == WIDE ? 2 : 1;
        }
        return place;
    }

    private void examineMember(int place) {
        String member = nameAt(place) + "." + nameAt(place + 2);
        usesDescriptors |= DESCRIPTORS.contains(member);
        if (EXIT.equals(member) || DESCRIPTORS.contains(member)) {
            hooked.add(place);
        }
        for (String prefix : OBSTACLES) {
            if (member.startsWith(prefix)) {
                obstacle = member.substring(member.lastIndexOf('/') + 1);
            }
        }
    }

    /** The name of the class, or of the name and type, whose index stands at this place. */
    private String nameAt(int place) {
        return textAt(entries[bytes.getChar(entries[bytes.getChar(place)])]);
    }

    private String textAt(int text) {
        return new String(bytes.array(), text + 2, bytes.getChar(text), StandardCharsets.UTF_8);
    }
}
