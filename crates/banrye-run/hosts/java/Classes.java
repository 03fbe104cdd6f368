package banrye;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The program's classes: read and patched once, for any number of loaders. */
final class Classes {
    static final ClassLoader JDK = ClassLoader.getSystemClassLoader().getParent();

    private final String mainClass;
    private final URLClassLoader files;
    private final Set<String> withInitialisers = new HashSet<>();
    private final Map<String, byte[]> patched = new HashMap<>();
    private final Map<String, Class<?>> shared = new HashMap<>();
    private volatile boolean useDescriptors;
    private volatile String obstacle;

    Classes(String mainClass, String[] classPath) throws IOException {
        this.mainClass = mainClass;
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

    String mainClass() {
        return mainClass;
    }

    URL resource(String name) {
        return files.findResource(name);
    }

    /** The class if all runs share it, or null if it is the program's. */
    synchronized Class<?> shared(String name) throws ClassNotFoundException {
        if (!shared.containsKey(name) && !patched.containsKey(name)) {
            try {
                shared.put(name, Class.forName(name, false, JDK));
            } catch (ClassNotFoundException notInTheJdk) {
                patched.put(name, read(name));
            }
        }
        return shared.get(name);
    }

    synchronized byte[] bytes(String name) {
        return patched.get(name);
    }

    /** Whether the JVM runs code for this class once, at its first use. */
    synchronized boolean hasInitialiser(String name) {
        return withInitialisers.contains(name);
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
            // The main class is always the first to be initialised, so the host knows when to do that.
            if (name.equals(mainClass)) {
                parsed.freeInitialiser();
            }
            if (parsed.hasInitialiser()) {
                withInitialisers.add(name);
            }
            return parsed.patched();
        } catch (IOException unreadable) {
            obstacle = name;
            throw new ClassNotFoundException(name, unreadable);
        }
    }
}
