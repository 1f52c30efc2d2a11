package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.inspector.internal.engines.common.ProcessedEntities;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.ObjIntConsumer;
import org.objectweb.asm.Type;

/**
 * One place in an engine's code that calls the agent. The call's first argument is the method's {@code this}.
 *
 * @param method an instance method's name, with its descriptor if it has overloads; or {@link #ANY_METHOD}
 * @param callee the method whose calls are replaced: its name, or for a void method its class, name and descriptor
 */
public record HookSite(
        Class<?> owner, String method, Place place, String callee, BiPredicate<Object, Object> listener) {
    /** Stands for every instance method of a class, of which none need have the call. */
    public static final String ANY_METHOD = "*";

    /** Where in the method, and what the call's second argument is. */
    public enum Place {
        /** At the start, with the method's first argument if that is an object, and else with {@code this} again. */
        ENTRY,
        /** At the start, with the method's first argument, which is an int. The listener takes it unboxed. */
        ENTRY_WITH_INT,
        /** Before each normal return of a method that returns void or a boolean, with {@code this} again. */
        EXIT,
        /** Before each normal return of a method that returns an object, with that object. */
        RESULT,
        /** At the start of a void method, with {@code this} again. The method returns at once if the answer is false. */
        GATE,
        /** In place of a call that has no arguments and returns void, with its receiver. */
        INSTEAD_OF_VOID_CALL,
        /** In place of a call that has no arguments and returns a boolean, with its receiver. */
        INSTEAD_OF_CALL,
        /** Around each call of a void method. The arguments are its receiver, and null or what it threw. */
        AROUND_CALL,
        /** The same, for a method of an interface. */
        AROUND_INTERFACE_CALL,
        /** As an exception leaves a void method, with that exception. The method returns if the answer is true. */
        CATCH,
        /** The same, in the owner's subclasses. */
        CATCH_IN_SUBCLASSES,
        /** As an exception leaves a method of the owner or a subclass, with that exception. */
        UNWINDING,
        /** The same, but the call's first argument is the method's first, which is an object or an int. */
        UNWINDING_WITH_ARGUMENT;

        /** Whether the game's own classes get it. Its method is then a pattern for the name and the descriptor. */
        boolean isInSubclasses() {
            return this == CATCH_IN_SUBCLASSES || this == UNWINDING || this == UNWINDING_WITH_ARGUMENT;
        }
    }

    /** The listener must not throw. */
    public static HookSite entry(Class<?> owner, String method, BiConsumer<Object, Object> listener) {
        return new HookSite(owner, method, Place.ENTRY, "", answering(listener));
    }

    /** The listener must not throw. */
    public static HookSite entryWithInt(Class<?> owner, String method, ObjIntConsumer<Object> listener) {
        return new HookSite(owner, method, Place.ENTRY_WITH_INT, "", new IntListener(listener));
    }

    /** Has the type of every listener, so that it fits the socket's array. The hook calls only {@link #accept}. */
    private record IntListener(ObjIntConsumer<Object> listener)
            implements BiPredicate<Object, Object>, ObjIntConsumer<Object> {
        @Override
        public void accept(Object self, int argument) {
            listener.accept(self, argument);
        }

        @Override
        public boolean test(Object self, Object argument) {
            accept(self, (Integer) argument);
            return true;
        }
    }

    /** The listener must not throw. */
    public static HookSite exit(Class<?> owner, String method, BiConsumer<Object, Object> listener) {
        return new HookSite(owner, method, Place.EXIT, "", answering(listener));
    }

    /** The listener must not throw. */
    public static HookSite result(Class<?> owner, String method, BiConsumer<Object, Object> listener) {
        return new HookSite(owner, method, Place.RESULT, "", answering(listener));
    }

    /** The listener must not throw. */
    public static HookSite gate(Class<?> owner, String method, BiPredicate<Object, Object> listener) {
        return new HookSite(owner, method, Place.GATE, "", listener);
    }

    /** The listener must make the call itself if it wants it made, and may throw only what the game's code throws. */
    public static HookSite insteadOf(
            Class<?> owner, String method, Method callee, BiConsumer<Object, Object> listener) {
        return new HookSite(owner, method, Place.INSTEAD_OF_VOID_CALL, callTo(callee), answering(listener));
    }

    /** The listener must make the call itself if it wants it made, and may throw only what that call throws. */
    public static HookSite insteadOf(
            Class<?> owner, String method, String callee, BiPredicate<Object, Object> listener) {
        return new HookSite(owner, method, Place.INSTEAD_OF_CALL, callee, listener);
    }

    /**
     * The listener is asked with null whether to make the call, and with an exception whether to swallow it. It must
     * not throw.
     */
    public static HookSite guard(Class<?> owner, String method, Method callee, BiPredicate<Object, Object> listener) {
        Place place = callee.getDeclaringClass().isInterface() ? Place.AROUND_INTERFACE_CALL : Place.AROUND_CALL;
        return new HookSite(owner, method, place, callTo(callee), listener);
    }

    /** The listener is asked whether to swallow an exception, and must not throw. It costs nothing until then. */
    public static HookSite catching(Class<?> owner, String method, BiPredicate<Object, Throwable> listener) {
        return new HookSite(owner, method, Place.CATCH, "", (self, thrown) -> listener.test(self, (Throwable) thrown));
    }

    /** Tells {@link ProcessedEntities} the first argument of each method that matches, as an exception leaves it. */
    public static HookSite processing(Class<?> system, String methods) {
        return new HookSite(system, methods, Place.UNWINDING_WITH_ARGUMENT, "", ProcessedEntities::note);
    }

    private static String callTo(Method callee) {
        return Type.getInternalName(callee.getDeclaringClass()) + "." + callee.getName()
                + Type.getMethodDescriptor(callee);
    }

    boolean isIn(int access, String name, String descriptor) {
        if (place.isInSubclasses()) {
            return !Modifier.isStatic(access) && !Modifier.isAbstract(access) && (name + descriptor).matches(method);
        }
        return method.equals(ANY_METHOD)
                ? !Modifier.isStatic(access) && !name.equals("<init>")
                : method.equals(name) || method.equals(name + descriptor);
    }

    private static BiPredicate<Object, Object> answering(BiConsumer<Object, Object> listener) {
        return (self, argument) -> {
            listener.accept(self, argument);
            return true;
        };
    }
}
