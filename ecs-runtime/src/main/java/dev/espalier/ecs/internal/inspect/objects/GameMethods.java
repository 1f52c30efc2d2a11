package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.RecentEdits;
import dev.espalier.ecs.internal.inspect.objects.GameClasses.Author;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.MethodRow;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ParameterRow;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ValueForm;
import dev.espalier.reflect.internal.catalog.MethodInvoker;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.OpenBatches;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The methods that may be called on one object or class: all of the game's own, and the public ones of libGDX. */
final class GameMethods {
    private final ObjectLocator locator;
    private final @Nullable Object target;
    private final Class<?> type;

    /** On the world's thread. */
    GameMethods(ObjectLocator locator, String root, FieldPath path) {
        this.locator = locator;
        Object found = locator.receiverAt(root, path);
        if (found == null || found instanceof ObjectParts.Group) {
            throw new EcsException(
                    Reason.NO_SUCH_MEMBER,
                    (path.isRoot() ? root : path) + (found == null ? " is null" : " has no methods of its own"));
        }
        target = found instanceof ObjectParts.Statics ? null : found;
        type = found instanceof ObjectParts.Statics statics ? statics.type() : found.getClass();
    }

    /** The game's come first. Any thread. */
    private List<Method> callable() {
        Map<String, Method> bySignature = new LinkedHashMap<>();
        try {
            (target != null ? MethodInvoker.of(type) : statics())
                    .forEach(method ->
                            bySignature.putIfAbsent(method.getName() + List.of(method.getParameterTypes()), method));
        } catch (LinkageError e) {
            throw new EcsException(
                    Reason.UNSUPPORTED, "the methods of " + GameClasses.nameOf(type) + " cannot be listed: " + e);
        }
        return bySignature.values().stream()
                .filter(GameMethods::isCallable)
                .sorted(Comparator.comparing((Method method) -> GameClasses.authorOf(method.getDeclaringClass()))
                        .thenComparing(GameMethods::signature))
                .toList();
    }

    private List<Method> statics() {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers()) && !method.isSynthetic())
                .toList();
    }

    /** A call into native memory that has been freed ends the process, so it is made only where that can be told. */
    private static boolean isCallable(Method method) {
        Class<?> owner = method.getDeclaringClass();
        Author author = GameClasses.authorOf(owner);
        boolean unchecked =
                LibraryClasses.hasNativeMethod(owner) && !Box2dParts.isChecked(owner) && !LibraryClasses.isMath(owner);
        return (author == Author.GAME
                        || (author == Author.LIBGDX && Modifier.isPublic(method.getModifiers()) && !unchecked))
                && !Modifier.isNative(method.getModifiers())
                && method.trySetAccessible();
    }

    private static String signature(Method method) {
        return Arrays.stream(method.getParameterTypes())
                .map(GameClasses::shortNameOf)
                .collect(Collectors.joining(",", method.getName() + "(", ")"));
    }

    /** Any thread. It reads class files. */
    List<MethodRow> rows() {
        return callable().stream().map(this::row).toList();
    }

    private MethodRow row(Method method) {
        List<String> names = locator.classes().parameterNames(method);
        List<ParameterRow> parameters = new ArrayList<>();
        for (Class<?> parameter : method.getParameterTypes()) {
            Class<?> edited = parameter == CharSequence.class ? String.class : parameter;
            ValueForm form = new ObjectDescriber(locator).formOf(edited);
            parameters.add(new ParameterRow(
                    names.get(parameters.size()),
                    GameClasses.nameOf(parameter),
                    ObjectDescriber.blank(edited, form),
                    form));
        }
        return new MethodRow(
                method.getName(),
                signature(method),
                GameClasses.shortNameOf(method.getReturnType()),
                GameClasses.shortNameOf(method.getDeclaringClass()),
                parameters);
    }

    /** Calls the one method of this name or signature that takes the arguments. On the world's thread. */
    Value call(String wanted, List<Value> arguments) {
        String bare = wanted.replace(" ", "");
        List<Method> named = callable().stream()
                .filter(method ->
                        method.getName().equals(bare) || signature(method).equals(bare))
                .toList();
        if (named.isEmpty()) {
            throw new EcsException(
                    Reason.NO_SUCH_MEMBER,
                    GameClasses.nameOf(type) + " has no method " + wanted
                            + " that may be called; only the game's own methods and libGDX's public ones may");
        }
        Map<Method, List<Supplier<@Nullable Object>>> fitting = new LinkedHashMap<>();
        List<String> misfits = new ArrayList<>();
        for (Method method : named) {
            try {
                fitting.put(method, decode(method, arguments));
            } catch (ValueException e) {
                misfits.add(signature(method) + ": " + e.getMessage());
            }
        }
        if (fitting.isEmpty()) {
            throw new EcsException(Reason.BAD_VALUE, String.join("; ", misfits));
        }
        if (fitting.size() > 1) {
            throw new EcsException(
                    Reason.AMBIGUOUS,
                    "several methods take these arguments; name one of "
                            + fitting.keySet().stream()
                                    .map(GameMethods::signature)
                                    .toList());
        }
        Method chosen = fitting.keySet().iterator().next();
        Object result = invoke(chosen, Objects.requireNonNull(fitting.get(chosen)));
        return new ObjectDescriber(locator)
                .valueOf(ObjectPlace.readOnly(new FieldPath.Key("result"), result, "it is a result"));
    }

    private List<Supplier<@Nullable Object>> decode(Method method, List<Value> arguments) {
        Class<?>[] types = method.getParameterTypes();
        if (types.length != arguments.size()) {
            throw new ValueException(
                    FieldPath.root(), "it takes " + types.length + " arguments, not " + arguments.size());
        }
        List<Supplier<@Nullable Object>> decoded = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            try {
                decoded.add(new ArgumentDecoder(locator).decode(types[i], arguments.get(i)));
            } catch (ValueException e) {
                throw e.under(FieldPath.root().key("arguments").index(i));
            }
        }
        return decoded;
    }

    private @Nullable Object invoke(Method method, List<Supplier<@Nullable Object>> arguments) {
        OpenBatches batches = new OpenBatches();
        if (target != null) {
            batches.include(List.of(Box2dParts.usable(target)));
        }
        batches.beforeSystem();
        HeapBudget.commit();
        try (var unused = HeapBudget.suspend()) {
            return method.invoke(target, arguments.stream().map(Supplier::get).toArray());
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            batches.endBegun();
            Throwable thrown = e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
            throw new EcsException(
                    Reason.GAME_FAILED,
                    RecentEdits.describe(GameClasses.shortNameOf(type) + "." + method.getName(), thrown));
        }
    }
}
