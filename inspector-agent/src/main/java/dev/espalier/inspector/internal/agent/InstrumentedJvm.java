package dev.espalier.inspector.internal.agent;

import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.ecs.internal.inspect.objects.JvmAccess;
import dev.espalier.inspector.internal.agent.stores.StoreRewriter;
import dev.espalier.inspector.internal.engines.common.MethodsVisitor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Gives each world what the {@code object} methods need to know about the JVM. Nothing is done until one is called. */
final class InstrumentedJvm {
    private final Instrumentation instrumentation;
    private final StoreRewriter stores;
    private @Nullable Predicate<Object> probe;

    InstrumentedJvm(Instrumentation instrumentation, StoreRewriter stores) {
        this.stores = stores;
        this.instrumentation = instrumentation;
    }

    /** A runtime that lacks the methods would refuse the message. */
    void offerTo(UnaryOperator<Map<String, Object>> port) {
        if (Port.field(port.apply(Map.of("op", "describe")), "effects", Map.class)
                .containsKey("object.roots")) {
            JvmAccess access = new JvmAccess(
                    instrumentation::getAllLoadedClasses,
                    type -> probe().test(type),
                    field -> probe().test(field),
                    InstrumentedJvm::parameterNames,
                    stores);
            var unused = port.apply(access.toMessage());
        }
    }

    @SuppressWarnings("unchecked") // It is a JvmProbe of another class loader.
    private synchronized Predicate<Object> probe() {
        if (probe == null) {
            try {
                Class<?> type = new ProbeLoader().define(classFile(JvmProbe.class));
                Set<Module> own = Set.of(type.getModule());
                instrumentation.redefineModule(
                        Object.class.getModule(),
                        Set.of(),
                        Map.of("jdk.internal.misc", own),
                        Map.of("java.util", own),
                        Set.of(),
                        Map.of());
                probe = (Predicate<Object>) type.getConstructor().newInstance();
            } catch (IOException | ReflectiveOperationException e) {
                throw new IllegalStateException("this JVM does not say which classes are initialised", e);
            }
        }
        return probe;
    }

    private static byte[] classFile(Class<?> type) throws IOException {
        try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            if (in == null) {
                throw new IOException(type.getName() + " has no class file");
            }
            return in.readAllBytes();
        }
    }

    private static List<String> parameterNames(Method method) {
        if (method.getParameterCount() == 0) {
            return List.of();
        }
        String wanted = method.getName() + Type.getMethodDescriptor(method);
        Map<Integer, String> bySlot = new TreeMap<>();
        MethodVisitor variables = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitLocalVariable(
                    String name, String type, @Nullable String generic, Label from, Label to, int slot) {
                bySlot.putIfAbsent(slot, name);
            }
        };
        ClassVisitor methods = new MethodsVisitor(
                null, (access, name, descriptor, next) -> wanted.equals(name + descriptor) ? variables : null);
        try {
            new ClassReader(classFile(method.getDeclaringClass())).accept(methods, ClassReader.SKIP_FRAMES);
        } catch (IOException | IllegalArgumentException missingOrTooNew) {
            return List.of();
        }
        return bySlot.values().stream()
                .skip(Modifier.isStatic(method.getModifiers()) ? 0 : 1)
                .limit(method.getParameterCount())
                .toList();
    }

    private static final class ProbeLoader extends ClassLoader {
        ProbeLoader() {
            super(ClassLoader.getPlatformClassLoader());
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }
}
