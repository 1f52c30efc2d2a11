package dev.espalier.editor.document.levels;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A place in a world that refers to an entity, of its own level or of another.
 *
 * @param entity the handle of the entity that has the place, or {@code globals}
 * @param kind the kind that is declared for the place
 * @param base the file that the entity's paths are relative to
 */
public record EntityReference(
        String entity, TypeDef type, String component, FieldPath path, Kind kind, Value value, Path base) {
    /** Every reference in a world. Call it on the world's thread. */
    public static List<EntityReference> allIn(World world, Path file) {
        WorldAccess access = WorldInternals.inside(world);
        Schema schema = access.schema();
        List<EntityReference> found = new ArrayList<>();
        BiConsumer<PoolAccess, Long> reader = (pool, entity) -> {
            boolean global = entity == WorldAccess.GLOBALS;
            EntityOrigin origin = global ? null : access.entities().origin(entity);
            URI source = origin != null
                    ? origin.load().source()
                    : EntityOrigin.firstSource(access.entities().loads());
            Path base = source != null && "file".equals(source.getScheme()) ? Path.of(source) : file;
            Kind kind = new Kind.Named(pool.type().name());
            new EntityReference(
                            WorldLookup.text(entity),
                            pool.type(),
                            WorldLookup.nameOf(schema, pool),
                            FieldPath.root(),
                            kind,
                            pool.read(entity),
                            base)
                    .collect(schema, found);
        };
        Predicate<PoolAccess> mayRefer = pool -> !TypeNames.isStandard(
                        pool.type().name())
                && !pool.type().name().equals(TypeNames.PREFAB_INSTANCE)
                && KindQueries.mayRefer(schema, new Kind.Named(pool.type().name()));
        access.pools().stream()
                .filter(mayRefer)
                .forEach(pool -> pool.entities().forEach(entity -> reader.accept(pool, entity)));
        access.globals().stream().filter(mayRefer).forEach(pool -> reader.accept(pool, WorldAccess.GLOBALS));
        return found;
    }

    private void collect(Schema schema, List<EntityReference> found) {
        if (value instanceof Value.Ref || LinkTarget.isLink(value)) {
            found.add(this);
        } else if (value instanceof Value.Struct struct) {
            struct.fields()
                    .forEach((key, part) -> at(path.key(key), KindQueries.ofKey(schema, kind, struct, key), part)
                            .collect(schema, found));
        } else if (value instanceof Value.Items list) {
            Kind item = KindQueries.ofItem(schema, kind);
            for (int i = 0; i < list.items().size(); i++) {
                at(path.index(i), item, list.items().get(i)).collect(schema, found);
            }
        }
    }

    private EntityReference at(FieldPath place, Kind declared, Value part) {
        return new EntityReference(entity, type, component, place, declared, part, base);
    }

    /** The handle that it refers to; null if it leads to another level. */
    public @Nullable String localTarget() {
        return value instanceof Value.Ref ref ? ref.target() : null;
    }

    /** Where it leads; null for a reference within its world, and for a link that names no file. */
    public @Nullable EntityAddress address() {
        LinkTarget link = LinkTarget.of(value);
        return link == null ? null : EntityAddress.of(link, base);
    }

    /** Such as {@code Door.leadsTo}. */
    public String field() {
        return ValueTrees.place(component, path);
    }

    /** The patch that gives some of a world's references other values. Call it on the world's thread. */
    static List<Edit> replacing(World world, Map<EntityReference, Value> values) {
        // Each field is set once, since the items of a set change their positions when one of them changes.
        record Field(String entity, String component, FieldPath path) {}
        WorldAccess access = WorldInternals.inside(world);
        Map<Field, Value> components = new LinkedHashMap<>();
        values.forEach((place, value) -> {
            Field field = new Field(
                    place.entity,
                    place.component,
                    place.path.prefix(Math.min(1, place.path.steps().size())));
            long entity = WorldLookup.entityOrGlobals(access, place.entity);
            Value whole = components.computeIfAbsent(
                    field,
                    first -> WorldLookup.poolHolding(access, entity, place.component)
                            .read(entity));
            components.put(field, place.path.set(whole, value));
        });
        List<Edit> edits = new ArrayList<>();
        components.forEach((field, whole) -> edits.add(Edit.set(
                field.entity(), field.component(), field.path(), field.path().get(whole))));
        return edits;
    }
}
