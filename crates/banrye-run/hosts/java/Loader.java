package banrye;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;

/**
 * One copy of the program's classes.
 *
 * <p>Their only state is their static fields and, for a class with an initialiser, whether that has run.
 * A copy with no such class can therefore be cleared and used again, with its code still compiled.
 */
final class Loader extends ClassLoader {
    private final Classes classes;
    private final List<Class<?>> unexamined = new ArrayList<>();
    private final List<Field> statics = new ArrayList<>();
    private boolean clearable = true;
    private Method initialiser;
    private Method main;

    Loader(Classes classes) {
        super(Classes.JDK);
        this.classes = classes;
    }

    /** Initialises the main class and calls its {@code main}. */
    void launch(String[] args) throws ReflectiveOperationException {
        if (main == null) {
            findMethods(Class.forName(classes.mainClass(), false, this));
        }
        if (initialiser != null) {
            initialiser.invoke(null);
        }
        main.invoke(null, (Object) args);
    }

    /** Makes the classes as good as new, or says that it cannot. */
    synchronized boolean clear() {
        try {
            // Looking at a class's fields can load more classes.
            while (clearable && !unexamined.isEmpty()) {
                findStatics(unexamined.remove(unexamined.size() - 1));
            }
            for (int index = 0; clearable && index < statics.size(); index++) {
                Class<?> type = statics.get(index).getType();
                statics.get(index).set(null, type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null);
            }
            return clearable;
        } catch (IllegalAccessException | Error unusual) {
            return false;
        }
    }

    private void findMethods(Class<?> mainClass) throws NoSuchMethodException {
        Method found = mainClass.getMethod("main", String[].class);
        if (!Modifier.isStatic(found.getModifiers())) {
            throw new NoSuchMethodException();
        }
        try {
            initialiser = mainClass.getDeclaredMethod(ClassFile.INITIALISER);
            initialiser.setAccessible(true);
        } catch (NoSuchMethodException none) {
            initialiser = null;
        }
        found.setAccessible(true);
        main = found;
    }

    private void findStatics(Class<?> owner) {
        for (Field field : owner.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
                field.setAccessible(true);
                statics.add(field);
            }
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> found = classes.shared(name);
        if (found == null) {
            found = findLoadedClass(name);
        }
        if (found == null) {
            byte[] bytes = classes.bytes(name);
            clearable &= !classes.hasInitialiser(name);
            found = defineClass(name, bytes, 0, bytes.length);
            unexamined.add(found);
        }
        return found;
    }

    @Override
    protected URL findResource(String name) {
        return classes.resource(name);
    }
}
