package dev.espalier.reflect.internal.access;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Lets internal code in another package use a package-private member of a public class. The class registers the member
 * when it is initialised, under its own class and that of the member, so no public signature shows an internal type.
 * A user keeps what it gets in a constant.
 */
public final class InternalMembers {
    /** By the owner's class and the member's. No pair has both a getter and a setter. */
    private static final Map<List<Class<?>>, Object> REGISTERED = new ConcurrentHashMap<>();

    private InternalMembers() {}

    public static <O, M> void registerGetter(Class<? super O> owner, Class<M> member, Function<O, M> getter) {
        REGISTERED.put(List.of(owner, member), getter);
    }

    public static <O, M> void registerSetter(Class<? super O> owner, Class<? super M> member, BiConsumer<O, M> setter) {
        REGISTERED.put(List.of(owner, member), setter);
    }

    @SuppressWarnings("unchecked") // It was registered under these classes.
    public static <O, M> Function<O, M> getter(Class<? super O> owner, Class<M> member) {
        return (Function<O, M>) find(owner, member);
    }

    @SuppressWarnings("unchecked") // It was registered under these classes.
    public static <O, M> BiConsumer<O, M> setter(Class<? super O> owner, Class<? super M> member) {
        return (BiConsumer<O, M>) find(owner, member);
    }

    private static Object find(Class<?> owner, Class<?> member) {
        try {
            MethodHandles.lookup().ensureInitialized(owner);
            MethodHandles.lookup().ensureInitialized(member);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
        return Objects.requireNonNull(REGISTERED.get(List.of(owner, member)), member::getName);
    }
}
