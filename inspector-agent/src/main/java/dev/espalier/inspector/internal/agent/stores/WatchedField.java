package dev.espalier.inspector.internal.agent.stores;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The listeners of one field, and its <em>socket</em>: a generated class beside the field's own, which the rewritten
 * stores call. While one object is watched, a store to any other costs two loads and a comparison.
 */
final class WatchedField implements Consumer<@Nullable Object> {
    static final String STORED = "stored";
    static final String STORED_DESCRIPTOR = "(Ljava/lang/Object;)V";

    private static final String OBJECT = Type.getDescriptor(Object.class);
    private static final String CONSUMER = Type.getDescriptor(Consumer.class);

    private record Listener(
            Consumer<@Nullable Object> target, @Nullable List<Object> owners) {
        boolean wants(@Nullable Object owner) {
            for (int i = 0; owners != null && i < owners.size(); i++) {
                if (owners.get(i) == owner) {
                    return true;
                }
            }
            return owners == null;
        }
    }

    final Field field;
    final String socketName;
    final CompletableFuture<Boolean> rewritten = new CompletableFuture<>();
    private volatile Listener[] listeners = {};
    private @Nullable Class<?> socket;

    WatchedField(Field field) {
        this.field = field;
        Class<?> owner = field.getDeclaringClass();
        String prefix = owner.getPackageName().isEmpty() ? "" : owner.getPackageName() + ".";
        socketName = prefix + "EspalierSocket$" + owner.getName().substring(prefix.length()) + "$" + field.getName();
    }

    @Override
    public void accept(@Nullable Object owner) {
        for (Listener listener : listeners) {
            if (listener.wants(owner)) {
                listener.target.accept(owner);
            }
        }
    }

    synchronized void listen(Consumer<@Nullable Object> target, @Nullable List<Object> owners) {
        listeners = Stream.concat(others(target), Stream.of(new Listener(target, owners)))
                .toArray(Listener[]::new);
        publish();
    }

    /** Returns whether any listener is left. */
    synchronized boolean forget(Consumer<@Nullable Object> target) {
        listeners = others(target).toArray(Listener[]::new);
        publish();
        return listeners.length > 0;
    }

    private Stream<Listener> others(Consumer<@Nullable Object> target) {
        return Arrays.stream(listeners).filter(listener -> !listener.target.equals(target));
    }

    private void publish() {
        Object only = null;
        boolean many = false;
        for (Listener listener : listeners) {
            many |= listener.owners == null;
            for (Object owner : listener.owners == null ? List.of() : listener.owners) {
                many |= only != null && only != owner;
                only = owner;
            }
        }
        set("only", only);
        set("many", many);
    }

    private void set(String name, @Nullable Object value) {
        try {
            if (socket != null) {
                socket.getField(name).set(null, value);
            }
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    /** Defines the socket, or finds that of an earlier watch, since a class cannot be unloaded alone. */
    boolean connect(Instrumentation instrumentation) {
        Class<?> owner = field.getDeclaringClass();
        try {
            Class<?> found = socketIn(owner.getClassLoader());
            if (found == null) {
                Map<String, Set<Module>> open = Map.of(owner.getPackageName(), Set.of(WatchedField.class.getModule()));
                instrumentation.redefineModule(owner.getModule(), Set.of(), Map.of(), open, Set.of(), Map.of());
                found = MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                        .defineClass(socketClass());
            }
            synchronized (this) {
                socket = found;
                set("listener", this);
                publish();
            }
            return true;
        } catch (IllegalAccessException | RuntimeException | LinkageError e) {
            rewritten.complete(false);
            return false;
        }
    }

    /** A method that was running keeps its rewritten code, so the socket must stay harmless. */
    synchronized void disconnect() {
        listeners = new Listener[0];
        publish();
        set("listener", null);
        socket = null;
    }

    /** Whether a class of this loader can call the socket. */
    boolean isVisibleIn(ClassLoader loader) {
        ClassLoader own = field.getDeclaringClass().getClassLoader();
        return loader == own || (socketIn(loader) != null && socketIn(loader) == socketIn(own));
    }

    private @Nullable Class<?> socketIn(ClassLoader loader) {
        try {
            return Class.forName(socketName, false, loader);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    /** Writes {@code if (owner == only || many) { Consumer to = listener; if (to != null) to.accept(owner); }}. */
    private byte[] socketClass() {
        String name = socketName.replace('.', '/');
        int shared = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        // Code of this version needs no stack frames.
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
        out.visit(Opcodes.V1_5, access, name, null, Type.getInternalName(Object.class), null);
        out.visitField(shared, "only", OBJECT, null, null);
        out.visitField(shared, "many", "Z", null, null);
        out.visitField(shared | Opcodes.ACC_VOLATILE, "listener", CONSUMER, null, null);

        MethodVisitor code = out.visitMethod(shared, STORED, STORED_DESCRIPTOR, null, null);
        Label tell = new Label();
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETSTATIC, name, "only", OBJECT);
        code.visitJumpInsn(Opcodes.IF_ACMPEQ, tell);
        code.visitFieldInsn(Opcodes.GETSTATIC, name, "many", "Z");
        code.visitJumpInsn(Opcodes.IFNE, tell);
        code.visitInsn(Opcodes.RETURN);
        code.visitLabel(tell);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, name, "tell", STORED_DESCRIPTOR, false);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);

        // This is a method apart, so that the first is small enough to be inlined anywhere.
        code = out.visitMethod(shared, "tell", STORED_DESCRIPTOR, null, null);
        Label done = new Label();
        code.visitFieldInsn(Opcodes.GETSTATIC, name, "listener", CONSUMER);
        code.visitVarInsn(Opcodes.ASTORE, 1);
        code.visitVarInsn(Opcodes.ALOAD, 1);
        code.visitJumpInsn(Opcodes.IFNULL, done);
        code.visitVarInsn(Opcodes.ALOAD, 1);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(
                Opcodes.INVOKEINTERFACE, Type.getInternalName(Consumer.class), "accept", STORED_DESCRIPTOR, true);
        code.visitLabel(done);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
        return out.toByteArray();
    }
}
