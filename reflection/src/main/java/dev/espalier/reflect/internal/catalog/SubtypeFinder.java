package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.ContainerFactory;
import dev.espalier.reflect.internal.mapping.JdkCodecs;
import dev.espalier.reflect.internal.mapping.OpaqueModel;
import dev.espalier.reflect.internal.mapping.ScalarModel;
import dev.espalier.reflect.internal.mapping.StandInModel;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.SubtypeResolver;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import dev.espalier.reflect.internal.mapping.library.art.ArtValues;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.time.DayOfWeek;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that are allowed where one type is declared. This is the only way in which a name inside a value
 * resolves to a class, which is loaded without being initialised, and used only if {@link #mayBeNamed} allows it.
 */
final class SubtypeFinder implements SubtypeResolver {
    /** Bounds the search, since each dot in a name adds one candidate class. */
    private static final int MAX_NAME_LENGTH = 512;

    private static final int MAX_DIMENSIONS = 8;
    private static final List<Class<?>> PRIMITIVES = List.of(
            boolean.class, byte.class, short.class, char.class, int.class, long.class, float.class, double.class);
    private static final Pattern LIBRARY_VALUES = Pattern.compile("java\\.(time|math|util\\.concurrent)\\.\\w+"
            + "|kotlin\\.(Pair|Triple|Unit|U(Byte|Short|Int|Long)(Array)?|\\w+LazyImpl|time\\.Duration|text\\.Regex"
            + "|ranges\\.\\w+|random\\.XorWowRandom)");

    private final CatalogManager catalogs;
    private final JavaType declared;
    private final Map<Class<?>, Case> byClass = new ConcurrentHashMap<>(0);
    private final Map<String, Case> byName = new ConcurrentHashMap<>(0);

    SubtypeFinder(CatalogManager catalogs, JavaType declared) {
        this.catalogs = catalogs;
        this.declared = declared;
    }

    @Override
    public Case of(Object object) {
        Case known = byClass.get(object.getClass());
        return known != null && known.model() instanceof StructModel ? known : caseOf(savedClassOf(object));
    }

    @Override
    public Case erased(Object object) {
        return catalogs.anyObject().of(object);
    }

    private Class<?> savedClassOf(Object object) {
        if (object instanceof Enum<?> constant) {
            return constant.getDeclaringClass();
        }
        if (!(object instanceof Collection || object instanceof Map)) {
            return object instanceof Object[] && declared.raw().isArray() ? declared.raw() : object.getClass();
        }
        Class<?> saved = ContainerFactory.savedClassOf(object);
        boolean ofEnum = saved == EnumSet.class || saved == EnumMap.class;
        if (ofEnum && !declared.subtype(saved).argument(0).raw().isEnum()) {
            return saved == EnumSet.class ? HashSet.class : HashMap.class;
        }
        return declared.raw().isAssignableFrom(saved) ? saved : declared.raw();
    }

    private Case caseOf(Class<?> type) {
        Case known = byClass.get(type);
        if (known == null) {
            known = catalogs.subtype(declared, type);
            byClass.put(type, known);
        }
        return known;
    }

    @Override
    public Case named(String name, @Nullable Class<?> trusted) {
        Case known = byName.get(name);
        if (known == null) {
            known = trusted != null && name.equals(catalogs.nameOf(declared.subtype(trusted)))
                    ? caseOf(trusted)
                    : caseOf(find(name, name));
            if (known.model() instanceof OpaqueModel) {
                throw refusal(name + " is not a class that can be saved or loaded");
            }
            byName.put(name, known);
        }
        return known;
    }

    /** Registers a type that a file has here, if it is allowed here. Any other is refused where it is used. */
    void learn(String name, String className) {
        try {
            byName.putIfAbsent(name, caseOf(find(name, className)));
        } catch (ValueException unusable) {
            // Only the components that hold this type fail, each with its own location.
            return;
        }
    }

    /** The class of a name, if it is a subtype that a file may name. */
    Class<?> find(String name, String className) {
        Class<?> known = registered(name);
        Class<?> type = known != null ? known : load(className);
        if (type == null) {
            type = registeredByShortName(name);
        }
        String place = declared.raw().getSimpleName();
        if (type == null) {
            throw refusal("no class is named " + name + ". If it was renamed, give the class @FormerNames(\"" + name
                    + "\"), and register it with registry.type(...) before the load");
        }
        if (!ReflectiveFields.boxed(declared.raw()).isAssignableFrom(ReflectiveFields.boxed(type))) {
            throw refusal(name + " is not a " + place);
        }
        if (known == null && !mayBeNamed(type)) {
            throw refusal("a file may put " + name + " in a field of type " + place
                    + " only if the game knows that class." + " Call registry.type(" + type.getSimpleName()
                    + ".class) or registry.allowPackage(...) before the load");
        }
        return type;
    }

    private @Nullable Class<?> registered(String name) {
        CatalogEntry entry = catalogs.current().named(name);
        return entry == null ? null : entry.type().raw();
    }

    /** Matches a name that was written by hand, or before its class moved to another package. */
    private @Nullable Class<?> registeredByShortName(String name) {
        String ending = "." + name.substring(name.lastIndexOf('.') + 1);
        List<Class<?>> found = catalogs.current().entries().stream()
                .filter(entry -> ("." + entry.name()).endsWith(ending)
                        || entry.hints().formerNames().stream().anyMatch(former -> ("." + former).endsWith(ending)))
                .<Class<?>>map(entry -> entry.type().raw())
                .filter(declared.raw()::isAssignableFrom)
                .distinct()
                .toList();
        return found.size() == 1 ? found.get(0) : null;
    }

    private @Nullable Class<?> load(String name) {
        String item = name.replace("[]", "");
        int dimensions = (name.length() - item.length()) / 2;
        if (name.length() > MAX_NAME_LENGTH || dimensions > MAX_DIMENSIONS) {
            return null;
        }
        Class<?> type = PRIMITIVES.stream()
                .filter(primitive -> primitive.getName().equals(item))
                .findAny()
                .orElseGet(() -> catalogs.load(item, declared.raw().getClassLoader()));
        for (int i = 0; type != null && i < dimensions; i++) {
            type = type.arrayType();
        }
        return type;
    }

    private boolean mayBeNamed(Class<?> type) {
        if (type.isArray()) {
            // An array's items are checked against its item type, so that type must not let an arbitrary class pass as
            // one of the game's.
            Class<?> item = type.getComponentType();
            return item.isPrimitive() || LibraryClasses.isPlatform(item) || mayBeNamed(item);
        }
        return isValueClass(type)
                || catalogs.isGameClass(type)
                || (isGameType(declared.raw()) && catalogs.servesGame());
    }

    static boolean isGameType(Class<?> type) {
        return !type.isArray()
                && !LibraryClasses.isPlatform(type)
                && !type.getName().startsWith("kotlin.");
    }

    private static boolean isValueClass(Class<?> type) {
        return type.isPrimitive()
                || ScalarModel.isScalar(type)
                || type == Object.class
                || type == Optional.class
                || type == Class.class
                || JdkCodecs.has(type)
                || StandInModel.recordFor(type) != null
                || ContainerFactory.supports(type, DayOfWeek.class)
                || LibraryClasses.isGdxData(type)
                || ArtValues.isArtClass(type)
                || LibraryClasses.isPlatformData(type)
                || LibraryContainer.libraryClassOf(type) == type
                || (LIBRARY_VALUES.matcher(type.getName()).matches()
                        && (type.isEnum() || !LibraryClasses.isPlatform(type)));
    }

    private static ValueException refusal(String text) {
        return new ValueException(FieldPath.root(), text);
    }

    @Override
    public boolean mayHaveRelinkHook() {
        return catalogs.hasRelinkHookBelow(declared.raw());
    }
}
