package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.reflect.internal.catalog.AnnotatedComponentFinder;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.migration.ReachableTypes;
import dev.espalier.reflect.internal.migration.RenameCheck;
import dev.espalier.reflect.internal.migration.StoredClassFinder;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.kinds.TypeMatching;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds an archive's types in a world: by full name, then former name, then unique short name. */
final class TypeMatcher {

    private final WorldAccess world;
    private final Archive archive;
    private final boolean bySchema;
    private final TypeDriftPolicy drift;
    private final Map<String, Optional<Class<?>>> rerouted = new HashMap<>();

    /** By short name, how many of the archive's types have it. */
    private final Map<String, Integer> sharing = new HashMap<>();

    private @Nullable Boolean unchanged;

    /** @param bySchema whether the world's declared types take the place of a game's classes */
    TypeMatcher(WorldAccess world, Archive archive, boolean bySchema, TypeDriftPolicy drift) {
        this.drift = drift;
        this.world = world;
        this.archive = archive;
        this.bySchema = bySchema;
        archive.types().types().forEach(type -> sharing.merge(type.shortName(), 1, Integer::sum));
    }

    /** The world's types that this one may mean: none if it is new there, and several if its name is ambiguous. */
    List<TypeDef> matches(TypeDef stored) {
        List<TypeDef> found = byName(stored);
        Function<String, @Nullable Class<?>> reroute = drift.reroute();
        if (reroute == null
                || (found.size() == 1 && world.registry().find(found.get(0).name()) != null)) {
            return found;
        }
        return rerouted.computeIfAbsent(stored.name(), name -> Optional.ofNullable(reroute.apply(name)))
                .map(type -> List.of(world.registry().type(type).def()))
                .orElse(found);
    }

    /** The message for a type that the world's schema lacks. */
    String unknown(TypeDef stored) {
        Schema schema = world.schema();
        List<String> names = schema.types().stream().map(schema::nameOf).toList();
        return "the schema has no such type" + NameSuggestions.didYouMean(stored.shortName(), names);
    }

    /** Throws {@link dev.espalier.reflect.value.ValueException} if the stored values cannot be brought up to date. */
    TableMigrator drift(TypeDef stored, TypeDef type, ReferenceRelinker relinker) {
        TableMigrator.Mode mode = drift.strict()
                ? TableMigrator.Mode.STRICT
                : bySchema ? TableMigrator.Mode.VALIDATE : TableMigrator.Mode.LOSSES;
        List<TypeEvolution> successions = isAlike(stored, type) && isUnchanged()
                ? List.of(new TypeEvolution(stored, type))
                : TypeEvolution.all(stored, type, archive.types(), world.schema());
        return new TableMigrator(
                archive.types(), world.schema(), drift.migrationsFor(world), successions, relinker, mode);
    }

    /** A file lists only the subtypes that it uses. */
    private static boolean isAlike(TypeDef stored, @Nullable TypeDef current) {
        return current != null
                && (stored.equals(current) || stored.withSubtypes(List.of()).equals(current.withSubtypes(List.of())));
    }

    /** Whether the world has every type as the archive does, so that no table's parts need to be looked up. */
    private boolean isUnchanged() {
        if (unchanged == null) {
            Schema today = world.schema();
            unchanged = archive.types().types().stream()
                    .allMatch(type -> isAlike(type, TypeEvolution.successorOf(type, today)));
        }
        return unchanged;
    }

    /** The game's class that a type with none was most likely renamed to; null if there is none. */
    @Nullable
    TypeDef likelySuccessor(TypeDef stored) {
        if (drift.reroute() != null || !RegistryInternals.servesGame(world.registry())) {
            return null;
        }
        Schema classes = world.registry().schema();
        return classes.types().stream()
                .filter(type -> RenameCheck.isSameShape(stored, type))
                .filter(type -> archive.types().types().stream()
                        .noneMatch(saved -> type.equals(TypeEvolution.successorOf(saved, classes))))
                .filter(type -> isComponent(type, classes)
                        && !AnnotatedComponentFinder.exists(
                                RegistryInternals.catalogsOf(world.registry()), stored.name()))
                .findFirst()
                .orElse(null);
    }

    /** A class such as a vector is registered only because a component holds it. */
    private boolean isComponent(TypeDef type, Schema classes) {
        return world.pools().stream().anyMatch(pool -> pool.type().name().equals(type.name()))
                || classes.types().stream()
                        .noneMatch(other -> !other.equals(type)
                                && ReachableTypes.from(classes, List.of(other)).contains(type));
    }

    boolean isStrict() {
        return drift.strict();
    }

    private List<TypeDef> byName(TypeDef stored) {
        // Asking the registry is what loads a marked class, or one from a package that the game has listed.
        boolean hasClass = StoredClassFinder.find(world.registry(), stored) != null;
        List<TypeDef> found = world.schema().candidates(stored.name());
        if (stored.form() == TypeDef.Form.UNTYPED) {
            List<TypeDef> own = found.stream()
                    .filter(type -> !TypeNames.isStandard(type.name()))
                    .toList();
            return own.isEmpty() ? found : own;
        }
        for (TypeDef type : found) {
            boolean named =
                    type.name().equals(stored.name()) || type.formerNames().contains(stored.name());
            if (named && (hasClass || type.form() != TypeDef.Form.UNTYPED)) {
                return List.of(type);
            }
        }
        return moved(stored);
    }

    /** A class with the same short name, unless there is reason to think that it is another type altogether. */
    private List<TypeDef> moved(TypeDef stored) {
        String name = stored.shortName();
        if (sharing.getOrDefault(name, 0) > 1) {
            return List.of();
        }
        world.registry().find(name);
        // An empty world knows only a project's declared types, which also represent classes.
        Schema classes = bySchema || world.entities().count() == 0
                ? world.schema()
                : world.registry().schema();
        TypeDef found = TypeMatching.moved(classes, stored.name(), type -> type.form() != TypeDef.Form.UNTYPED);
        return found == null ? List.of() : List.of(found);
    }

    /** Gives the world these types of the archive and those that they need, where it lacks them. */
    void declare(List<TypeDef> types) {
        List<TypeDef> missing = new ArrayList<>();
        Set<TypeDef> asked = Set.copyOf(types);
        for (TypeDef type : ArchiveTypes.reachable(archive.types(), types)) {
            TypeDef known = world.schema().find(type.name());
            if (known == null
                    || known.form() == TypeDef.Form.UNTYPED
                    || !known.subtypes().containsAll(type.subtypes())
                    || (asked.contains(type) && matches(type).isEmpty())) {
                missing.add(type);
            }
        }
        if (!missing.isEmpty()) {
            world.declare(missing);
        }
    }

    /** The types that the archive declares and no component of it needs. */
    List<TypeDef> unused() {
        List<TypeDef> roots = Stream.concat(archive.pools().stream(), archive.globals().stream())
                .map(ComponentTable::type)
                .toList();
        Set<String> used = ArchiveTypes.reachable(archive.types(), roots).stream()
                .map(TypeDef::name)
                .collect(Collectors.toSet());
        return archive.types().types().stream()
                .filter(type -> !used.contains(type.name()))
                .toList();
    }
}
