package dev.espalier.inspector.internal.agent.stores;

import dev.espalier.inspector.internal.engines.common.MethodsVisitor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds the classes that store to a field, from their class files. It loads no class. Any thread. */
final class StoreFinder {
    /** The JDK, Espalier, and large libraries that know nothing of a game or of libGDX. */
    private static final Pattern SKIPPED = Pattern.compile("(javax?|javafx|jdk|sun|com\\.sun|kotlinx?|org\\.lwjgl"
            + "|espalier\\.agent|dev\\.espalier\\.(ecs|reflect|inspector)\\.internal)\\.");

    private record Store(String owner, String name, String descriptor) {}

    private final ClassValue<List<Store>> stores = new ClassValue<>() {
        @Override
        protected List<Store> computeValue(Class<?> type) {
            Set<Store> found = new HashSet<>();
            MethodVisitor code = new MethodVisitor(Opcodes.ASM9) {
                @Override
                public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                    if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
                        found.add(new Store(owner, name, descriptor));
                    }
                }
            };
            ClassReader in = read(type.getClassLoader(), Type.getInternalName(type));
            if (in != null) {
                in.accept(
                        new MethodsVisitor(null, (access, name, descriptor, next) -> code),
                        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            }
            return List.copyOf(found);
        }
    };

    static boolean isSearched(String className) {
        return !SKIPPED.matcher(className).lookingAt();
    }

    boolean storesTo(Class<?> type, List<WatchedField> fields) {
        ClassLoader loader = type.getClassLoader();
        return loader != null
                && isSearched(type.getName())
                && stores.get(type).stream()
                        .anyMatch(store -> meant(loader, fields, store.owner, store.name, store.descriptor) != null);
    }

    /** The watched field that an instruction names, also through a subclass; null if there is none. */
    static @Nullable WatchedField meant(
            ClassLoader loader, List<WatchedField> fields, String owner, String name, String descriptor) {
        for (WatchedField watched : fields) {
            Field field = watched.field;
            if (field.getName().equals(name)
                    && Type.getDescriptor(field.getType()).equals(descriptor)
                    && descends(loader, owner, Type.getInternalName(field.getDeclaringClass()))
                    && watched.isVisibleIn(loader)) {
                return watched;
            }
        }
        return null;
    }

    private static boolean descends(ClassLoader loader, @Nullable String type, String ancestor) {
        if (type == null || type.equals(ancestor) || type.startsWith("java/")) {
            return ancestor.equals(type);
        }
        ClassReader in = read(loader, type);
        return in != null && descends(loader, in.getSuperName(), ancestor);
    }

    /** Null for a generated class, and one that is too new for ASM. Comparing finds what such a class writes. */
    private static @Nullable ClassReader read(ClassLoader loader, String type) {
        try (InputStream in = loader.getResourceAsStream(type + ".class")) {
            return in == null ? null : new ClassReader(in);
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }
}
