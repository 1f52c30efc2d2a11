package dev.espalier.reflect.internal.values.kinds;

import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the type that a stored name means, when its class may have moved to another package. */
public final class TypeMatching {
    private TypeMatching() {}

    /** As {@link Schema#find}, and else any type that the name has {@linkplain #moved moved} to. */
    public static @Nullable TypeDef find(Schema schema, String name) {
        return find(schema, name, type -> true);
    }

    public static @Nullable TypeDef find(Schema schema, String name, Predicate<TypeDef> mayHaveMoved) {
        TypeDef named = schema.find(name);
        return named != null ? named : moved(schema, name, mayHaveMoved);
    }

    /**
     * The only eligible type with the same short name. The editor has the built-in types in every world, so a game's
     * own {@code Sprite} is never taken for the standard one, and a bare {@code Sprite} only if the game has none.
     */
    public static @Nullable TypeDef moved(Schema schema, String name, Predicate<TypeDef> eligible) {
        List<TypeDef> all = schema.candidates(TypeNames.shorten(name)).stream()
                .filter(eligible)
                .toList();
        List<TypeDef> own =
                all.stream().filter(type -> !TypeNames.isBuiltIn(type.name())).toList();
        List<TypeDef> meant = own.isEmpty() && (!name.contains(".") || TypeNames.isBuiltIn(name)) ? all : own;
        return meant.size() == 1 ? meant.get(0) : null;
    }
}
