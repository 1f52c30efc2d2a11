package dev.espalier.inspector.internal.engines.fleks;

import com.github.quillraven.fleks.Component;
import com.github.quillraven.fleks.ComponentType;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.catalog.AllowedPackages;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tag or the component type that a level names, as {@link FleksTypeNames} wrote it, in the listed packages. */
final class FleksStoredTypes {
    private FleksStoredTypes() {}

    /** The pool that stands for a tag, or for one of several types of a class. Null for any other type. */
    static @Nullable FleksPool declare(TypeDef stored, AllowedPackages packages, FleksPools pools) {
        Object id = constantNamed(stored.name(), packages);
        FieldDef content = stored.field(FleksStandInLoader.FIELD);
        if (id != null && content == null) {
            return FleksTypeSearch.TAG != null && FleksTypeSearch.TAG.isInstance(id)
                    ? pools.declareTag(stored.name(), () -> id)
                    : null;
        }
        Class<?> component =
                content != null && content.kind() instanceof Kind.Named kind ? packages.byFullName(kind.type()) : null;
        ComponentType<?> type = id == null ? null : typeIn(id);
        return type != null && component != null && Component.class.isAssignableFrom(component)
                ? pools.declareType(stored.name(), component, type)
                : null;
    }

    /** A Kotlin object, or a static field. Its class is initialised only if the field can hold what is looked for. */
    private static @Nullable Object constantNamed(String name, AllowedPackages packages) {
        Class<?> own = packages.byFullName(name);
        int dot = name.lastIndexOf('.');
        Class<?> owner = own != null ? own : dot < 0 ? null : packages.byFullName(name.substring(0, dot));
        Field field = owner == null || (own != null && Component.class.isAssignableFrom(own))
                ? null
                : EngineReflection.fieldIfAny(owner, own != null ? "INSTANCE" : name.substring(dot + 1));
        boolean fits = field != null
                && Modifier.isStatic(field.getModifiers())
                && (ComponentType.class.isAssignableFrom(field.getType())
                        || (FleksTypeSearch.TAG != null && FleksTypeSearch.TAG.isAssignableFrom(field.getType()))
                        || (field.isEnumConstant()
                                && typeFieldsOf(field.getType()).findAny().isPresent()));
        return field != null && fits ? EngineReflection.get(field, null) : null;
    }

    private static @Nullable ComponentType<?> typeIn(Object constant) {
        Object type = constant instanceof Enum<?> holder
                ? typeFieldsOf(holder.getDeclaringClass())
                        .findFirst()
                        .map(field -> EngineReflection.get(field, holder))
                        .orElse(constant)
                : constant;
        return type instanceof ComponentType<?> found ? found : null;
    }

    private static Stream<Field> typeFieldsOf(Class<?> owner) {
        return Arrays.stream(owner.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers())
                        && ComponentType.class.isAssignableFrom(field.getType())
                        && field.trySetAccessible());
    }
}
