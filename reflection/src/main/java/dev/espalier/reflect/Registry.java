package dev.espalier.reflect;

import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.access.InternalMembers;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.catalog.AllowedPackages;
import dev.espalier.reflect.internal.catalog.CatalogEntry;
import dev.espalier.reflect.internal.catalog.CatalogManager;
import dev.espalier.reflect.internal.catalog.ComponentIndex;
import dev.espalier.reflect.internal.catalog.JavaType;
import dev.espalier.reflect.internal.catalog.TypeCatalog;
import dev.espalier.reflect.internal.mapping.AssetTable;
import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The Java types that a program knows, and the schema that describes them. Types need no registration: each is read on
 * first use. A registry is thread-safe and may be shared between worlds.
 */
@Opaque
public final class Registry {
    static {
        InternalMembers.registerGetter(Registry.class, CatalogManager.class, registry -> registry.catalogs);
    }

    private final CatalogManager catalogs = new CatalogManager();
    private final AllowedPackages packages = catalogs.packages();
    private final Map<Class<?>, TypeInfo<?>> byClass = new ConcurrentHashMap<>();
    private final Map<JavaType, TypeInfo<?>> byType = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable Snapshot> snapshot = new AtomicReference<>();

    private record Snapshot(List<CatalogEntry> entries, int version, Schema schema) {}

    /** An empty registry. */
    public Registry() {}

    /**
     * The type of a class, which is registered on first use with every type that it reaches. Later calls take no lock.
     * A primitive means its box, and the body of an enum constant means its enum.
     *
     * @throws IllegalArgumentException if an annotation is faulty or a name is taken; nothing is registered then
     */
    @SuppressWarnings("unchecked") // Each class is stored with its own type.
    public <T> TypeInfo<T> type(Class<T> type) {
        TypeInfo<?> info = byClass.get(type);
        if (info == null) {
            info = infoOf(catalogs.entry(JavaType.of(declared(type))));
            byClass.put(type, info);
        }
        return (TypeInfo<T>) info;
    }

    private static Class<?> declared(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return parent != null && parent.isEnum() ? parent : ReflectiveFields.boxed(type);
    }

    private TypeInfo<?> infoOf(CatalogEntry entry) {
        return byType.computeIfAbsent(entry.type(), type -> new TypeInfo<>(catalogs, entry));
    }

    /**
     * Finds a type by full name, then former name, then unique short name. A class is loaded only from a package given
     * to {@link #allowPackage}.
     */
    public @Nullable TypeInfo<?> find(String name) {
        TypeCatalog catalog = catalogs.current();
        CatalogEntry named = catalog.named(name);
        if (named != null) {
            return infoOf(named);
        }
        Class<?> loaded = packages.byFullName(name);
        if (loaded == null && !name.contains(".")) {
            String ending = "." + name;
            List<CatalogEntry> sharing = catalog.entries().stream()
                    .filter(entry -> entry.name().endsWith(ending))
                    .toList();
            sharing = NameSuggestions.preferGame(sharing, CatalogEntry::name);
            if (!sharing.isEmpty()) {
                return sharing.size() == 1 ? infoOf(sharing.get(0)) : null;
            }
            loaded = packages.byShortName(name);
        }
        return loaded == null ? null : type(loaded);
    }

    /** Finds a registered type by its {@link TypeInfo#nameHash()}, in time linear in the number of types. */
    public @Nullable TypeInfo<?> find(long nameHash) {
        return catalogs.current().entries().stream()
                .filter(entry -> entry.nameHash() == nameHash)
                .findAny()
                .map(this::infoOf)
                .orElse(null);
    }

    /** Lets {@link #find(String)} load classes from this package and those below, by this thread's context loader. */
    public Registry allowPackage(String name) {
        packages.add(name, contextLoader());
        return this;
    }

    /** As {@link #loadIndex(ClassLoader)}, by this thread's context loader. */
    public Set<Class<?>> loadIndex() {
        return loadIndex(contextLoader());
    }

    /**
     * Registers every type that was marked {@link dev.espalier.reflect.annotation.Component} and indexed, in any jar or
     * folder that this loader sees. Configure types first, since these are in use afterwards.
     *
     * @return the indexed classes, sorted by name
     * @throws IllegalStateException if there is no index, which means that the annotation processor did not run
     */
    public Set<Class<?>> loadIndex(ClassLoader loader) {
        Set<Class<?>> classes = ComponentIndex.classes(loader);
        classes.forEach(this::type);
        return classes;
    }

    private static ClassLoader contextLoader() {
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        return context != null ? context : ClassLoader.getSystemClassLoader();
    }

    /**
     * The description of every registered type: the same instance until a type, a setting or an asset is added. It
     * runs the constructors of new types, on the calling thread, to learn their defaults.
     */
    public Schema schema() {
        while (true) {
            Snapshot known = snapshot.get();
            TypeCatalog catalog = catalogs.current();
            List<CatalogEntry> entries = catalog.entries();
            int version = catalog.assetVersion() + catalog.subtypeVersion();
            if (known != null && known.entries() == entries && known.version() == version) {
                return known.schema();
            }
            Schema schema = Schema.of(entries.stream().map(CatalogEntry::def).toList());
            // A default may be the first object of its class that the registry sees.
            if (snapshot.compareAndSet(known, new Snapshot(entries, version, schema))
                    && catalog.entries() == entries
                    && catalog.assetVersion() + catalog.subtypeVersion() == version) {
                return schema;
            }
        }
    }

    /** Configures a class in code, for when it cannot be annotated. Each call takes effect at once. */
    public <T> TypeConfig<T> configure(Class<T> type) {
        Class<?> declared = declared(type);
        return new TypeConfig<>(type, declared, catalogs, () -> byType.containsKey(JavaType.of(declared)));
    }

    /**
     * Names an object, at any time. Fields declared as {@code type} are from then on picked from a list, saved by name
     * and resolved on load. A name that is given again means the newer object.
     */
    public <T> Registry addAsset(Class<T> type, String name, T asset) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("an asset of " + type.getSimpleName() + " needs a name");
        }
        catalogs.addAsset(type, name, type.cast(Objects.requireNonNull(asset, "asset")));
        return this;
    }

    /** The asset with this name, or null. */
    public <T> @Nullable T findAsset(Class<T> type, String name) {
        AssetTable assets = catalogs.assets(type);
        return assets == null ? null : type.cast(assets.find(name));
    }
}
