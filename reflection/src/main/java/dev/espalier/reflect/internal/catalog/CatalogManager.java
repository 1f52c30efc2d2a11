package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.mapping.AssetTable;
import dev.espalier.reflect.internal.mapping.ForeignHandleModel;
import dev.espalier.reflect.internal.mapping.HandleModel;
import dev.espalier.reflect.internal.mapping.JdkCodecs;
import dev.espalier.reflect.internal.mapping.OpaqueModel;
import dev.espalier.reflect.internal.mapping.StandInModel;
import dev.espalier.reflect.internal.mapping.SubtypeResolver;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.internal.values.HandleType;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a registry's configuration and current catalog. Reconfiguring a type in use creates a new catalog. */
public final class CatalogManager {
    /** This module cannot name the class of entity handles. */
    private static final String HANDLE = "dev.espalier.ecs.Entity";

    private final Map<Class<?>, TypeSettings> settings = new HashMap<>();
    private final Set<JavaType> roots = new LinkedHashSet<>();
    private final Set<JavaType> configured = new LinkedHashSet<>();
    private final AllowedPackages packages = new AllowedPackages();

    private volatile TypeCatalog catalog = new TypeCatalog();
    private volatile boolean pending;
    private volatile boolean servesGame = true;
    private @Nullable ForeignEntities foreign;

    public boolean servesGame() {
        return servesGame;
    }

    public void serveFile() {
        servesGame = false;
    }

    public synchronized void adapt(ForeignEntities entities) {
        if (!roots.isEmpty()) {
            throw new IllegalStateException("a registry is adapted before its first use");
        }
        foreign = entities;
        catalog.foreign = entities;
    }

    /** The model of a class of entity references, which is not registered; null for any other class. */
    public @Nullable TypeModel referenceModel(Class<?> type) {
        if (type.isAnnotationPresent(HandleType.class)) {
            return new HandleModel(type);
        }
        ForeignEntities entities = catalog.foreign;
        return entities != null && entities.isReference(type) ? new ForeignHandleModel(type, entities) : null;
    }

    /** The catalog with every type that was asked for or configured. */
    public TypeCatalog current() {
        return pending ? catchUp() : catalog;
    }

    private synchronized TypeCatalog catchUp() {
        TypeCatalog next = catalog.isStale() ? new TypeCatalog() : catalog;
        for (JavaType type : Stream.concat(roots.stream(), configured.stream()).toList()) {
            try {
                new TypeModelBuilder(this, next, settings, foreign).register(type);
            } catch (IllegalArgumentException e) {
                // One faulty type must not break look-ups of the others; asking for it reports the fault.
                roots.remove(type);
            }
        }
        next.foreign = foreign;
        catalog = next;
        pending = false;
        return next;
    }

    /** The entry of a type, which is registered if need be, with all that it reaches or not at all. */
    public synchronized CatalogEntry entry(JavaType type) {
        CatalogEntry entry = reflector().register(type);
        roots.add(type);
        return entry;
    }

    private TypeModelBuilder reflector() {
        return new TypeModelBuilder(this, current(), settings, foreign);
    }

    public AllowedPackages packages() {
        return packages;
    }

    SubtypeResolver anyObject() {
        return entry(JavaType.of(Object.class)).model().subtypes();
    }

    /** The model of a class found where a supertype is declared. It is registered if it has a description. */
    synchronized SubtypeResolver.Case subtype(JavaType declared, Class<?> actual) {
        JavaType type = declared.subtype(storedAs(actual));
        TypeModel model;
        try {
            model = reflector().registerPart(type);
        } catch (IllegalArgumentException faulty) {
            model = reflector().unsavable(type);
        }
        CatalogEntry entry = current().get(type);
        if (entry == null || model instanceof OpaqueModel) {
            return new SubtypeResolver.Case(type.raw().getTypeName(), model);
        }
        roots.add(type);
        current().addSubtype(declared.raw(), entry.name(), type.raw());
        return new SubtypeResolver.Case(entry.name(), entry.model());
    }

    /** The class itself, or the supertype whose assets, codec or {@code @Opaque} also apply to it. */
    private Class<?> storedAs(Class<?> actual) {
        Deque<Class<?>> waiting = new ArrayDeque<>(List.of(actual));
        for (Class<?> at = waiting.poll(); at != null; at = waiting.poll()) {
            TypeSettings own = settings.get(at);
            boolean configured = own != null
                    && (own.assets != null || own.codec != null || own.hints.containsKey(AnnotationHints.OPAQUE));
            boolean abstractValue =
                    JdkCodecs.has(at) && Modifier.isAbstract(at.getModifiers()) && LibraryClasses.isPlatform(actual);
            if (configured
                    || abstractValue
                    || (at == actual && JdkCodecs.has(at))
                    || at.isAnnotationPresent(Opaque.class)) {
                return at;
            }
            Stream.concat(Stream.ofNullable(at.getSuperclass()), Arrays.stream(at.getInterfaces()))
                    .forEach(waiting::add);
        }
        return Map.Entry.class.isAssignableFrom(actual)
                        && LibraryClasses.isPlatform(actual)
                        && StandInModel.recordFor(actual) == null
                ? Map.Entry.class
                : actual;
    }

    synchronized String nameOf(JavaType type) {
        CatalogEntry known = current().get(type);
        return known != null ? known.name() : reflector().nameOf(type);
    }

    /** Loads a class without initialising it, by any loader that is known to have some of the game. */
    @Nullable
    Class<?> load(String name, @Nullable ClassLoader nearest) {
        Class<?> allowed = packages.byFullName(name);
        if (allowed != null || !name.chars().allMatch(c -> c == '.' || Character.isJavaIdentifierPart(c))) {
            return allowed;
        }
        return Stream.of(
                        Stream.ofNullable(nearest),
                        Stream.of(
                                CatalogManager.class.getClassLoader(),
                                Thread.currentThread().getContextClassLoader()),
                        current().entries().stream()
                                .map(entry -> entry.type().raw().getClassLoader()))
                .flatMap(loaders -> loaders)
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(loader -> Stream.<Class<?>>ofNullable(AllowedPackages.byCanonicalName(name, 0, loader)))
                .findFirst()
                .orElse(null);
    }

    /** Whether the game has declared or used this class as one of its own. */
    boolean isGameClass(Class<?> type) {
        boolean handle =
                foreign != null ? foreign.entityClass() == type : type.getName().equals(HANDLE);
        return handle
                || packages.byFullName(type.getName()) == type
                || current().entries().stream().anyMatch(entry -> entry.type().raw() == type);
    }

    /** Registers the subclasses that a file's types name, if they extend types that are already known. */
    public void learn(Schema stored) {
        Set<TypeDef> waiting = stored.types().stream()
                .filter(type -> !type.subtypes().isEmpty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        // Registering a subclass also registers the types of its fields.
        boolean more = true;
        while (more) {
            more = waiting.removeIf(this::learnSubtypesOf);
        }
    }

    private boolean learnSubtypesOf(TypeDef stored) {
        CatalogEntry known = current().named(stored.name());
        if (known != null && known.model().subtypes() instanceof SubtypeFinder finder) {
            Value classes = stored.toValue().get(TypeDescriber.CLASSES);
            for (String name : stored.subtypes()) {
                finder.learn(
                        name,
                        classes instanceof Value.Struct all && all.get(name) instanceof Value.Text binary
                                ? binary.value()
                                : name);
            }
        }
        return known != null;
    }

    synchronized boolean hasRelinkHookBelow(Class<?> declared) {
        return settings.entrySet().stream()
                .anyMatch(each -> each.getValue().relinkHook != null && declared.isAssignableFrom(each.getKey()));
    }

    public synchronized void configure(Class<?> type, Consumer<TypeSettings> change) {
        change.accept(settings.computeIfAbsent(type, key -> new TypeSettings()));
        configured.add(JavaType.of(type));
        catalog.reconfigured(type);
        pending = true;
    }

    public synchronized void addAsset(Class<?> type, String name, Object asset) {
        AssetTable known = assets(type);
        AssetTable table = known == null ? new AssetTable() : known;
        table.put(name, asset);
        if (known == null) {
            configure(type, each -> each.assets = table);
        }
        catalog.assetAdded();
    }

    public synchronized @Nullable AssetTable assets(Class<?> type) {
        TypeSettings known = settings.get(type);
        return known == null ? null : known.assets;
    }
}
