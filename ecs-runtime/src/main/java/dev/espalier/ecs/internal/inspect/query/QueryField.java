package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.objects.SharedValueResolver;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.world.BoundedComponentReader;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query's subject, resolved against the schema to a type and a path.
 *
 * @param kind what the path leads to, without optionals and bare-value types around it; {@code ANY} if undeclared
 * @param target the type that {@code kind} names, if it names one
 * @param shared finds the shared objects of components without a class
 * @param path the steps that a pool can follow
 * @param rest the steps after those, from the first {@code [*]} or {@code length}
 */
record QueryField(
        TypeDef type,
        FieldPath path,
        List<QuerySubject.Step> rest,
        Kind kind,
        @Nullable TypeDef target,
        @Nullable SharedValueResolver shared) {
    private static final FieldPath.Key LENGTH = new FieldPath.Key("length");
    private static final String ITEMS = "items";

    /** At most this many components are searched for subclasses that the registry has not met. */
    private static final int MAX_SAMPLES = 500;

    /** As {@link #of(Schema, Subject)}, for the components of a world. */
    static QueryField of(WorldAccess world, Schema schema, QuerySubject written) {
        QueryField field;
        try {
            field = of(schema, written);
        } catch (EcsException unknown) {
            QuerySubject subject = written.expanded();
            for (PoolAccess pool : Stream.concat(world.pools().stream(), world.globals().stream())
                    .toList()) {
                if (pool.javaType() != null && pool.type().shortName().equals(subject.first())) {
                    discoverSubclasses(world, pool);
                }
            }
            field = of(world.schema(), written);
        }
        return new QueryField(
                field.type, field.path, field.rest, field.kind, field.target, new SharedValueResolver(world));
    }

    /** Makes the accessors for a subject's {@link #reader}. Any thread. */
    static void prepare(Schema schema, Registry registry, QuerySubject subject) {
        try {
            if (subject.isComponent()) {
                QueryField field = of(schema, subject);
                PrimitiveFieldReader.prepare(registry, field.type.name(), field.path);
            }
        } catch (EcsException unknown) {
            // The plan either finds the field in a subclass that it meets in the world, or reports the error.
        }
    }

    /** Returns null if this field of the pool can only be {@link #read} as values. */
    @Nullable
    PrimitiveFieldReader reader(Registry registry, PoolAccess pool) {
        return rest.isEmpty() && kind != Kind.Scalar.ANY ? PrimitiveFieldReader.of(registry, pool, path) : null;
    }

    private static void discoverSubclasses(WorldAccess world, PoolAccess pool) {
        long mark = HeapBudget.mark();
        long entity = pool.next(0);
        for (int n = 0; n < MAX_SAMPLES && entity != HandleBits.NONE; n++) {
            BoundedComponentReader.read(world, pool, entity);
            HeapBudget.rewind(mark);
            entity = entity == WorldAccess.GLOBALS ? HandleBits.NONE : pool.next(HandleBits.index(entity) + 1);
        }
    }

    /** Takes the longest run of leading words that names a type, and checks the rest as a path in it. */
    static QueryField of(Schema schema, QuerySubject written) {
        QuerySubject subject = written.expanded();
        List<String> names = new ArrayList<>(List.of(subject.first()));
        for (QuerySubject.Step step : subject.steps()) {
            if (subject.quoted() || !(step.step() instanceof FieldPath.Key key)) {
                break;
            }
            names.add(names.get(names.size() - 1) + "." + key.name());
        }
        for (int used = names.size() - 1; used >= 0; used--) {
            List<TypeDef> found = schema.candidates(names.get(used));
            if (found.size() > 1) {
                throw QuerySyntaxException.at(
                        subject.column(), names.get(used) + " could be any of " + found + "; use the full name");
            }
            if (found.size() == 1) {
                return below(
                        schema,
                        found.get(0),
                        subject.steps().subList(used, subject.steps().size()));
            }
        }
        // By convention, words in lower case are a package, and the first that is not ends the type's name.
        String meant = names.stream()
                .filter(name -> name.matches("(?s)(.*\\.)?\\p{Lu}[^.]*"))
                .findFirst()
                .orElse(subject.first());
        List<String> known = schema.types().stream()
                .map(type -> QueryText.typeName(meant.contains(".") ? type.name() : schema.nameOf(type)))
                .toList();
        throw QuerySyntaxException.at(
                subject.column(), "no type is named " + Value.of(meant) + QueryNameHints.after(meant, known));
    }

    /** Checks steps as a path in a type. In an array component they may leave out {@code items}. */
    static QueryField below(Schema schema, TypeDef type, List<QuerySubject.Step> written) {
        List<QuerySubject.Step> steps = new ArrayList<>(written);
        if (isArray(type)
                && !steps.isEmpty()
                && (LENGTH.equals(steps.get(0).step()) || !(steps.get(0).step() instanceof FieldPath.Key))) {
            steps.add(
                    0,
                    new QuerySubject.Step(new FieldPath.Key(ITEMS), steps.get(0).column()));
        }
        Kind kind = schema.bare(new Kind.Named(type.name()));
        List<FieldPath.Step> path = new ArrayList<>();
        List<QuerySubject.Step> rest = new ArrayList<>();
        for (QuerySubject.Step step : steps) {
            FieldPath.Step plain = step.step();
            boolean counts = LENGTH.equals(plain) && (kind instanceof Kind.ListOf || kind instanceof Kind.SetOf);
            if (plain == null || counts || !rest.isEmpty() || (kind == Kind.Scalar.ANY && !path.isEmpty())) {
                rest.add(step);
            } else {
                path.add(plain);
            }
            kind = counts ? Kind.Scalar.INT : schema.bare(after(schema, kind, step));
            kind = kind.equals(SharedObjects.ENTRY) ? Kind.Scalar.ANY : kind;
        }
        return new QueryField(type, new FieldPath(path), rest, kind, KindQueries.typeOf(schema, kind), null);
    }

    private static boolean isArray(TypeDef type) {
        FieldDef items = type.field(ITEMS);
        return items != null && items.kind() instanceof Kind.ListOf && type.field(LENGTH.name()) == null;
    }

    private static Kind after(Schema schema, Kind kind, QuerySubject.Step step) {
        TypeDef type = KindQueries.typeOf(schema, kind);
        if (kind == Kind.Scalar.ANY) {
            return kind;
        }
        if (step.step() instanceof FieldPath.Key key) {
            if (kind instanceof Kind.MapOf map && map.key() == Kind.Scalar.STRING) {
                return map.value();
            }
            if (type != null && (type.form() == TypeDef.Form.STRUCT || type.form() == TypeDef.Form.SEALED)) {
                return field(schema, type, key.name(), step.column());
            }
        } else if (kind instanceof Kind.ListOf list) {
            return list.item();
        } else if (kind instanceof Kind.SetOf set) {
            return set.item();
        } else if (kind instanceof Kind.MapOf map && map.key() != Kind.Scalar.STRING) {
            return Kind.Scalar.ANY;
        }
        String part = step.step() instanceof FieldPath.Key ? "fields" : "items";
        throw QuerySyntaxException.at(step.column(), "a value of kind " + kind + " has no " + part);
    }

    /** A type has the fields of all its cases and subclasses. */
    private static Kind field(Schema schema, TypeDef type, String name, int column) {
        if (name.equals(ValueTrees.TYPE)) {
            return Kind.Scalar.STRING;
        }
        List<TypeDef> owners = new ArrayList<>(List.of(type));
        for (int i = 0; i < owners.size(); i++) {
            Stream.concat(owners.get(i).cases().stream(), owners.get(i).subtypes().stream())
                    .flatMap(option -> Stream.ofNullable(schema.find(option)))
                    .filter(option -> !owners.contains(option))
                    .forEach(owners::add);
        }
        owners.removeIf(owner -> owner.form() == TypeDef.Form.SEALED);
        if (name.equals("value") && owners.stream().anyMatch(owner -> owner.form() != TypeDef.Form.STRUCT)) {
            return Kind.Scalar.ANY;
        }
        List<FieldDef> fields =
                owners.stream().flatMap(owner -> owner.fields().stream()).toList();
        List<Kind> kinds = fields.stream()
                .filter(field -> field.name().equals(name))
                .map(FieldDef::kind)
                .distinct()
                .toList();
        if (kinds.isEmpty()) {
            List<String> known = fields.stream().map(FieldDef::name).distinct().toList();
            throw QuerySyntaxException.at(
                    column, type.shortName() + " has no field " + Value.of(name) + QueryNameHints.after(name, known));
        }
        return kinds.size() == 1 ? kinds.get(0) : Kind.Scalar.ANY;
    }

    /** The constants in declared order, if this is an enum. */
    List<String> constants() {
        return target != null && target.form() == TypeDef.Form.ENUM ? target.constants() : List.of();
    }

    /** The value here: the null value if the path leads nowhere, and null if the component cannot be read. */
    @Nullable
    Value read(PoolAccess pool, long entity) {
        // Most values are only tested. A caller that keeps one charges it to the memory budget.
        long mark = HeapBudget.mark();
        try {
            return pool.javaType() == null ? within(pool.read(entity)) : beyond(pool.read(entity, path), 0);
        } catch (ValueException e) {
            return Value.ofNull();
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            return null;
        } finally {
            HeapBudget.rewind(mark);
        }
    }

    /** A test of what {@link #read} gives, which after {@code [*]} passes if any item does. */
    Predicate<Value> any(Predicate<Value> test) {
        Predicate<Value> passes = test;
        for (QuerySubject.Step step : rest) {
            if (step.step() == null) {
                Predicate<Value> item = passes;
                passes = value -> value instanceof Value.Items list
                        && list.items().stream().anyMatch(item);
            }
        }
        return passes;
    }

    // Untyped components often lack a field, and an exception for each would be slow.
    Value within(Value whole) {
        Value at = whole;
        for (FieldPath.Step step : path.steps()) {
            at = part(at, step);
        }
        return beyond(at, 0);
    }

    /** Whether this is the name of a class, which may be written without its package. */
    boolean isClassName() {
        FieldPath.Step last = rest.isEmpty()
                ? (path.isRoot() ? null : path.steps().get(path.steps().size() - 1))
                : rest.get(rest.size() - 1).step();
        return new FieldPath.Key(ValueTrees.TYPE).equals(last);
    }

    private Value followed(Value at) {
        return shared != null && at instanceof Value.Struct struct && struct.has(ValueTrees.SHARED)
                ? Objects.requireNonNullElse(shared.valueOf(struct), Value.ofNull())
                : at;
    }

    /** Unwraps a shared-object reference or a class-name wrapper, and gives null for an empty entity reference. */
    private Value opened(Value given) {
        Value at = followed(given);
        if (at instanceof Value.Struct struct
                && struct.has(ValueTrees.BARE)
                && struct.get(ValueTrees.TYPE) instanceof Value.Text name
                && (struct.has(ValueTrees.KIND) || NameSuggestions.isOfPlatform(name.value()))) {
            at = followed(struct.get(ValueTrees.BARE));
            return ValueTrees.isShared(struct.get(ValueTrees.BARE))
                            && at instanceof Value.Struct entry
                            && entry.has(ValueTrees.TYPE)
                    ? entry.get(ValueTrees.BARE)
                    : at;
        }
        return ValueTrees.isAbsentEntity(at) ? Value.ofNull() : at;
    }

    private Value beyond(Value at, int done) {
        if (done == rest.size()) {
            return opened(at);
        }
        FieldPath.Step step = rest.get(done).step();
        if (step != null) {
            return beyond(part(at, step), done + 1);
        }
        return opened(at) instanceof Value.Items list
                ? Value.items(list.items().stream()
                        .map(item -> beyond(item, done + 1))
                        .toList())
                : Value.ofNull();
    }

    private Value part(Value whole, FieldPath.Step step) {
        Value at = opened(whole);
        if (step instanceof FieldPath.Key key
                && !(at instanceof Value.Struct inner && inner.has(key.name()))
                && followed(whole) instanceof Value.Struct wrapper
                && wrapper.has(key.name())) {
            return wrapper.get(key.name());
        }
        if (step instanceof FieldPath.Key key && at instanceof Value.Struct struct) {
            return struct.get(key.name());
        }
        if (!(at instanceof Value.Items list)) {
            return Value.ofNull();
        }
        if (step instanceof FieldPath.Index index
                && index.position() < list.items().size()) {
            return list.items().get(index.position());
        }
        return step.equals(LENGTH) ? Value.of(list.items().size()) : Value.ofNull();
    }
}
