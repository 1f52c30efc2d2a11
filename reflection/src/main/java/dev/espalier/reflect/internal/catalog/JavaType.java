package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A class with its type arguments resolved. An array's one argument is its item type. */
public record JavaType(Class<?> raw, List<JavaType> arguments) {
    private static final JavaType OBJECT = new JavaType(Object.class, List.of());

    public static JavaType of(Class<?> type) {
        return new JavaType(type, type.isArray() ? List.of(of(type.getComponentType())) : List.of());
    }

    /** Resolves a type that was written inside this class or one of its superclasses. */
    JavaType resolve(Type type) {
        if (type instanceof Class<?> plain) {
            return of(plain);
        }
        if (type instanceof ParameterizedType generic) {
            return new JavaType(
                    (Class<?>) generic.getRawType(),
                    Arrays.stream(generic.getActualTypeArguments())
                            .map(this::resolve)
                            .toList());
        }
        if (type instanceof GenericArrayType array) {
            JavaType item = resolve(array.getGenericComponentType());
            return new JavaType(item.raw.arrayType(), List.of(item));
        }
        if (type instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0]);
        }
        return variable((TypeVariable<?>) type);
    }

    private JavaType variable(TypeVariable<?> variable) {
        int position = Arrays.asList(raw.getTypeParameters()).indexOf(variable);
        if (position >= 0 && position < arguments.size()) {
            return arguments.get(position);
        }
        if (position < 0
                && variable.getGenericDeclaration() instanceof Class<?> owner
                && raw.getSuperclass() != null
                && owner.isAssignableFrom(raw.getSuperclass())) {
            return resolve(raw.getGenericSuperclass()).variable(variable);
        }
        Type bound = variable.getBounds()[0];
        return bound instanceof ParameterizedType generic ? of((Class<?>) generic.getRawType()) : resolve(bound);
    }

    /** A subtype, with the arguments that it passes on to this type. */
    JavaType subtype(Class<?> subclass) {
        TypeVariable<?>[] variables = subclass.getTypeParameters();
        if (subclass == raw) {
            return this;
        }
        if (arguments.isEmpty() || raw.isArray() || variables.length == 0 || !raw.isAssignableFrom(subclass)) {
            return of(subclass);
        }
        // Each type variable is bound to a unique marker type, to find its position in the supertype.
        List<JavaType> marks = IntStream.range(0, variables.length)
                .mapToObj(i -> new JavaType(void.class, Collections.nCopies(i, OBJECT)))
                .toList();
        List<JavaType> passed = new JavaType(subclass, marks).as(raw).arguments;
        return new JavaType(
                subclass,
                marks.stream().map(mark -> argument(passed.indexOf(mark))).toList());
    }

    /** One of this type's supertypes, with the arguments that this type gives it. */
    JavaType as(Class<?> supertype) {
        if (raw == supertype) {
            return this;
        }
        return Stream.concat(Stream.ofNullable(raw.getGenericSuperclass()), Arrays.stream(raw.getGenericInterfaces()))
                .map(this::resolve)
                .filter(above -> supertype.isAssignableFrom(above.raw))
                .findFirst()
                .map(above -> above.as(supertype))
                .orElse(of(supertype));
    }

    /**
     * For a game's subclass of a library collection, that collection with the arguments that it passes on. Any other
     * type is returned unchanged, as is a subclass that holds such subclasses, which could recurse without end.
     */
    JavaType asLibraryContainer() {
        JavaType base = this;
        while (LibraryContainer.of(raw) != null && base.extendsLibraryContainer()) {
            base = base.resolve(base.raw.getGenericSuperclass());
        }
        return !base.equals(this) && base.holdsSuchSubclass() ? this : base;
    }

    boolean extendsLibraryContainer() {
        Class<?> base = LibraryContainer.libraryClassOf(raw);
        return base != null && base != raw;
    }

    private boolean holdsSuchSubclass() {
        return arguments.stream().anyMatch(it -> it.extendsLibraryContainer() || it.holdsSuchSubclass());
    }

    JavaType argument(int position) {
        return position >= 0 && position < arguments.size() ? arguments.get(position) : OBJECT;
    }

    /** Whether this is such a class, or a collection of such. */
    boolean mentions(Predicate<Class<?>> wanted) {
        return wanted.test(raw)
                || (isContainer()
                        && asLibraryContainer().arguments.stream().anyMatch(argument -> argument.mentions(wanted)));
    }

    /** Whether an item that has the kind of a primitive can be null, at any depth of collections. */
    boolean hasBoxedItems() {
        return isContainer()
                && asLibraryContainer().arguments.stream()
                        .anyMatch(argument -> argument.hasBoxedItems() || (raw != Optional.class && argument.isBox()));
    }

    private boolean isBox() {
        return !raw.isPrimitive()
                && MethodType.methodType(raw).unwrap().returnType().isPrimitive();
    }

    private boolean isContainer() {
        return raw.isArray() || LibraryClasses.isPlatform(raw) || LibraryContainer.of(raw) != null;
    }

    int depth() {
        return 1 + arguments.stream().mapToInt(JavaType::depth).max().orElse(0);
    }

    /** The name suffix that distinguishes this use of a generic class, such as {@code OfStringAndItem}. */
    String suffix() {
        return raw.isArray() || arguments.isEmpty()
                ? ""
                : arguments.stream()
                        .map(argument -> argument.raw.getSimpleName().replace("[]", "Array") + argument.suffix())
                        .collect(Collectors.joining("And", "Of", ""));
    }
}
