package banrye;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.Map;

/** The program's classes: read and patched once, and defined anew for each run. */
final class Classes {
    private static final ClassLoader JDK = ClassLoader.getSystemClassLoader().getParent();

    private final URLClassLoader files;
    private final Map<String, byte[]> patched = new HashMap<>();
    private final Map<String, Class<?>> shared = new HashMap<>();
    private volatile boolean useDescriptors;
    private volatile String obstacle;

    Classes(String[] classPath) throws IOException {
        URL[] places = new URL[classPath.length];
        for (int index = 0; index < places.length; index++) {
            places[index] = new File(classPath[index]).toURI().toURL();
        }
        files = new URLClassLoader(places, null);
        shared.put(Hooks.class.getName(), Hooks.class);
    }

    /** Whether a class loaded so far takes a raw standard descriptor. */
    boolean useDescriptors() {
        return useDescriptors;
    }

    /** Something that the program uses and that cannot be undone, or null. */
    String obstacle() {
        return obstacle;
    }

    void noteObstacle(String name) {
        obstacle = name;
    }

    ClassLoader newLoader() {
        return new Loader();
    }

    /** Learns whether the name is one of the JDK's or one of the program's. */
    private void find(String name) throws ClassNotFoundException {
        try {
            shared.put(name, Class.forName(name, false, JDK));
        } catch (ClassNotFoundException notInTheJdk) {
            patched.put(name, read(name));
        }
    }

    private byte[] read(String name) throws ClassNotFoundException {
        try (InputStream file = files.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            ClassFile parsed = new ClassFile(file);
            useDescriptors |= parsed.usesDescriptors();
            if (parsed.obstacle() != null) {
                obstacle = parsed.obstacle();
                throw Run.ENDED;
            }
            return parsed.patched();
        } catch (IOException unreadable) {
            obstacle = name;
            throw new ClassNotFoundException(name, unreadable);
        }
    }

    private final class Loader extends ClassLoader {
        Loader() {
            super(JDK);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes;
            synchronized (shared) {
                if (!shared.containsKey(name) && !patched.containsKey(name)) {
                    find(name);
                }
                bytes = patched.get(name);
                if (bytes == null) {
                    return shared.get(name);
                }
            }
            synchronized (this) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        }

        @Override
        protected URL findResource(String name) {
            return files.findResource(name);
        }
    }
}
